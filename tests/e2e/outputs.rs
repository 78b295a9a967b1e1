//! Saving: links, modes, FIFOs and poor file systems; the plane; and what memory allows.

use std::{
    fs,
    os::unix::fs::{FileTypeExt, PermissionsExt, symlink},
};

use crate::support::{CGOL, Folder, Ran};

const BLOCK: &str = "#CXRLE Pos=-1,-1 Gen=0\nx = 2, y = 2, rule = B3/S23:P40,20\n2o$2o!\n";
const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

fn save_block(folder: &Folder, name: &str) -> Ran {
    folder.write("block.rle", BLOCK);
    folder.cgol(&format!("run block.rle 0 --force --out {name}"))
}

#[test]
fn force_writes_through_links_and_keeps_the_mode() {
    let folder = Folder::new();
    fs::create_dir(folder.path("far")).unwrap();
    symlink("far/link.rle", folder.path("near.rle")).unwrap();
    symlink("real.rle", folder.path("far/link.rle")).unwrap();
    folder.cgol("run block --out near.rle").fails(1, "--force");
    // The first save makes the file that the links lead to.
    save_block(&folder, "near.rle").ok();
    for mode in [0o600, 0o444, 0o775] {
        let real = folder.path("far/real.rle");
        fs::remove_file(&real).unwrap();
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, PermissionsExt::from_mode(mode)).unwrap();
        save_block(&folder, "near.rle").ok();
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o7777, mode);
        assert_eq!(folder.read("far/real.rle"), BLOCK);
    }
    assert!(folder.path("near.rle").is_symlink() && folder.path("far/link.rle").is_symlink());
    assert_eq!(folder.path("far").read_dir().unwrap().count(), 2);

    symlink("loop.rle", folder.path("loop.rle")).unwrap();
    save_block(&folder, "loop.rle").fails(1, "cannot write loop.rle");
}

#[test]
fn force_streams_into_a_fifo() {
    let folder = Folder::new();
    Ran::of(folder.command("mkfifo", "pipe.rle").spawn().unwrap()).ok();
    let reader = folder.command("cat", "pipe.rle").spawn().unwrap();
    save_block(&folder, "pipe.rle").ok();
    assert!(folder.path("pipe.rle").metadata().unwrap().file_type().is_fifo());
    assert_eq!(Ran::of(reader).ok().stdout, BLOCK);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn a_file_system_with_no_links_or_fsync_will_do_but_a_failing_one_will_not() {
    let folder = Folder::new();
    folder.write("block.rle", BLOCK);
    let save = |fsync: &str, out: &str| {
        let faults = format!(
            "-f -o trace -e inject=linkat:error=EPERM -e inject=renameat2:error=EINVAL -e inject=fsync:error={fsync}"
        );
        let mut strace = folder.command("strace", &faults);
        Ran::of(
            strace
                .arg(CGOL)
                .args(format!("run block.rle 0 --out {out}").split(' '))
                .spawn()
                .unwrap(),
        )
    };
    save("EINVAL", "a.rle").ok();
    assert_eq!(folder.read("trace").matches("(INJECTED)").count(), 2);
    save("EOPNOTSUPP", "a.rle --force").ok();
    save("EIO", "b.rle").fails(1, "cannot write b.rle");
    assert_eq!(folder.read("a.rle"), BLOCK);
    assert_eq!(folder.files(), ["a.rle", "block.rle", "trace"]);
}

#[test]
fn a_late_tick_is_saved_and_read_back() {
    let folder = Folder::new();
    folder.write("late.rle", format!("#CXRLE Gen={}\nx = 3, y = 1\n3o!", 1_u64 << 62));
    folder.cgol("run late.rle 3 --out later.rle").ok();
    assert_eq!(folder.json("run later.rle 0")["tick"], (1_u64 << 62) + 3);
}

#[test]
fn the_plane_is_saved_with_its_position_and_resumes_by_itself() {
    let folder = Folder::new();
    folder.write("g.rle", GLIDER);
    // The glider starts at 9,19, which is -1,-1 from the middle, and goes one cell in four ticks.
    assert_eq!(folder.cgol("run g.rle 400 --edges none --out a.rle").ok().stderr, "");
    assert_eq!(
        folder.read("a.rle"),
        "#CXRLE Pos=99,99 Gen=400\n#C cgol --edges none --rows 20 --cols 40\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
    assert_eq!(folder.json("run a.rle 41 --out resumed.rle")["edges"], "none");
    folder.cgol("run g.rle 441 --edges none --out direct.rle").ok();
    assert_eq!(folder.read("resumed.rle"), folder.read("direct.rle"));
    assert_eq!(folder.world("a.rle --edges dead"), folder.world("g.rle --edges dead"));

    folder.cgol("run g.rle 0 --edges none --at -5000000000,-7 --out far.rle").ok();
    assert!(folder.read("far.rle").starts_with("#CXRLE Pos=-27,-5000000010 Gen=0\n"));
    folder.cgol("run g.rle --edges dead --at -1,0").fails(2, "--edges none");
    folder.cgol("run g.rle --edges none --at 0,999999999999999").fails(1, "does not fit");
}

#[test]
fn on_the_plane_a_seed_stands_where_it_would_within_walls() {
    let folder = Folder::new();
    folder.write("g.rle", format!("#CXRLE Pos=7,7\n{GLIDER}"));
    folder.write("p.rle", "#CXRLE Pos=-5,1\nx = 1, y = 1, rule = B3/S23:P11,7\no!");
    for seed in ["g.rle", "p.rle", "acorn", "acorn --at 2,3", "soup:64 --rows 9", "random:1"] {
        let [walled, endless] = ["dead", "none"].map(|edges| {
            folder.cgol(&format!("run {seed} --ticks 0 --edges {edges} --out a.rle --force")).ok();
            let rle = folder.read("a.rle");
            let lines =
                rle.lines().filter(|line| !line.starts_with("#C ") && !line.starts_with('x'));
            lines.collect::<String>()
        });
        assert_eq!(walled, endless, "{seed}");
    }
}

#[test]
fn grids_and_pictures_hold_the_live_box_of_the_plane() {
    let folder = Folder::new();
    folder.write("g.rle", GLIDER);
    let note = folder.cgol("run g.rle 400 --edges none --out a.seed").ok().stderr;
    assert!(note.contains("the box of the live cells, 3x3 at 109,119"), "{note}");
    assert_eq!(folder.read("a.seed"), "0 1 0\n0 0 1\n1 1 1\n");
    folder.cgol("run g.rle 400 --edges none --out a.cells").ok();
    assert_eq!(folder.world("a.cells"), folder.world("g.rle"));

    folder.write("wide.rle", "2o70000b2o$2o70000b2o!");
    folder.cgol("run wide.rle 3 --out wide.csv").fails(1, "saved as wide-2.rle");
    assert_eq!(folder.json("run wide-2.rle 0")["population"], 8);
}

#[test]
fn a_pattern_too_large_for_a_box_opens_on_the_plane() {
    let folder = Folder::new();
    folder.write("a.rle", "3o900000000000b3o900000000000$3o!");
    folder.write("a.lif", "#Life 1.06\n0 0\n1 0\n2 0\n0 -70000\n1 -70000\n2 -70000\n");
    folder.write("a.cells", format!("OOO{}OOO\n", ".".repeat(70_000)));
    for (name, population) in [("a.rle", 9), ("a.lif", 6), ("a.cells", 6)] {
        assert!(
            folder.cgol(&format!("run {name} 0 --rows 9")).ok().stderr.contains("endless plane")
        );
        let report = folder.json(&format!("run {name} 101"));
        assert_eq!((&report["edges"], &report["population"]), (&"none".into(), &population.into()));
        folder.cgol(&format!("run {name} --edges dead")).fails(1, "--edges none");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_judged_by_the_cells_and_not_by_their_box() {
    let folder = Folder::new();
    let within_600_mb = |line: &str| {
        let script = format!("ulimit -v 600000; exec \"$0\" {line} --threads 2");
        Ran::of(folder.command("sh", "-c").args([&script, CGOL]).spawn().unwrap())
    };
    folder.write("apart.rle", "o65000$65000bo!");
    within_600_mb("run apart.rle 1").ok();
    folder.write("line.rle", "4000000000o!");
    within_600_mb("run line.rle 0").fails(1, "memory");

    // Each of these cells grows into a square, far from the others.
    let row = format!("{}2000$", "o2000b".repeat(60));
    folder.write("dots.rle", format!("x = 0, y = 0, rule = B1/S012345678\n{}!", row.repeat(60)));
    within_600_mb("run dots.rle 9999").fails(1, "saved as dots-tick");
    let saved = folder.files().into_iter().find(|name| name.starts_with("dots-tick")).unwrap();
    assert!(folder.json(&format!("run {saved} 0"))["population"].as_u64().unwrap() > 3600);
}

/// 2^40 blocks, one in each square of 8x8.
fn vast_macrocell() -> String {
    let levels = (4..=23).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2] (test)\n#R B3/S23\n$$..**$..**$\n{}", levels.collect::<String>())
}

#[test]
fn a_vast_world_is_saved_only_as_a_macrocell() {
    let folder = Folder::new();
    folder.write("vast.mc", vast_macrocell());
    for name in ["a.rle", "a.rle.gz", "a.seed", "a.cells"] {
        folder.cgol(&format!("run vast.mc 0 --out {name}")).fails(1, "save it as .mc");
    }
    assert_eq!(folder.files(), ["vast.mc"]);

    // A world that grows too large on the way is not lost.
    let ran = folder.cgol("run gosper-gun 4000000000 --edges none --out gun.rle.gz");
    ran.fails(1, "saved as gun.mc");
    assert_eq!(folder.json("run gun.mc 0")["tick"], 4_000_000_000_u64);
}

#[test]
fn dying_states_are_saved_only_where_they_can_be_told_apart() {
    let folder = Folder::new();
    folder.write("a.rle", "x = 3, y = 2, rule = Star Wars\nABC$ABC!");
    for name in ["b.seed", "b.csv", "b.cells"] {
        folder.cgol(&format!("run a.rle 1 --out {name}")).fails(1, "the 4 states");
    }
    let levels: String =
        (4..=30).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    folder.write("vast.mc", format!("[M2]\n#R /2/3\n*\n{levels}"));
    folder.cgol("run vast.mc 1").fails(1, "memory");
    // This is a ship that moves one cell to the left at each tick.
    folder.cgol("run a.rle 2 --edges dead --out b.mc").ok();
    folder.cgol("run b.mc 3 --out b.rle").ok();
    assert_eq!(
        folder.read("b.rle"),
        "#CXRLE Pos=-6,-1 Gen=5\nx = 3, y = 2, rule = 345/2/4:P40,20\nABC$ABC!\n"
    );
    assert!(folder.cgol("run a.rle 0 --rule Life").ok().stderr.contains("were left out"));
    assert_eq!(folder.json("run a.rle 0 --rule Life")["population"], 2);
}
