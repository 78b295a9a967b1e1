//! What a SEED may be beside a classic file: other courses' files, the library, apgcodes and `empty`.

use crate::support::Folder;

const GLIDER: [(usize, usize); 5] = [(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)];

#[test]
fn a_size_makes_a_world_and_its_absence_a_pattern() {
    let folder = Folder::new();
    let rows = "\n  X\n   X\n XXX\n";
    folder.write("sized.txt", format!("Glider\n6\n7\n{rows}"));
    folder.write("spaced.txt", "7 x 6\n\n- - - - - - -\n- - @ - - - -\n- - - @ - - -\n- @ @ @ - - -\n- - - - - - -\n- - - - - - -\n");
    folder.write("pairs.txt", "6\n7\n30\n5\n1 2\n2 3\n3 1\n3 2\n3 3\n");
    folder.write("image.pbm", b"P4 7 6\n\x00\x20\x10\x70\x00\x00");
    for name in ["sized.txt", "spaced.txt", "pairs.txt", "image.pbm"] {
        let world = folder.world(name);
        assert_eq!(
            (world.0.len(), world.0[0].len(), world.live()),
            (6, 7, GLIDER.into()),
            "{name}"
        );
    }
    folder.write("far.csv", "col,row\n102,51\n103,52\n101,53\n102,53\n103,53\n");
    assert_eq!(folder.world("far.csv").live(), GLIDER.map(|(row, col)| (row + 8, col + 18)));
}

#[test]
fn live_and_xy_settle_what_a_note_says_was_assumed() {
    let folder = Folder::new();
    folder.write("marks.txt", "3 4\nxxxx\nxoxx\nxxxx\n");
    assert!(folder.cgol("run marks.txt 0").ok().stderr.contains("`o` was read as live"));
    assert!(!folder.cgol("run marks.txt 0 --live x").ok().stderr.contains("as live"));
    assert_eq!(folder.world("marks.txt").live(), [(1, 1)]);
    assert_eq!(folder.world("marks.txt --live x").live().len(), 11);
    folder.cgol("run marks.txt --live -").fails(1, "marked `-`");

    folder.write("pairs.txt", "9 x 9\n(1, 7)\n");
    assert!(folder.cgol("run pairs.txt 0").ok().stderr.contains("--xy"));
    assert_eq!(folder.world("pairs.txt").live(), [(1, 7)]);
    assert_eq!(folder.world("pairs.txt --xy").live(), [(7, 1)]);
}

#[test]
fn a_refusal_prints_whole_commands_that_open_the_file() {
    let folder = Folder::new();
    folder.write("a.txt", "6\n7\n40\n2 3\n3 4\n4 2\n4 3\n4 4\n0 0\n");
    let refusal = folder.cgol("run --ticks 0 --force --out a.seed -- a.txt").stderr;
    let commands: Vec<_> = refusal.lines().filter_map(|line| line.split_once(": cgol ")).collect();
    let [_, (meaning, command)] = commands[..] else { panic!("{refusal}") };
    assert!(meaning.contains("count from 1") && command.contains("--skip 3 --from-one"));
    folder.cgol(command).ok();
    let world = folder.world("a.seed");
    assert_eq!((world.0.len(), world.0[0].len(), world.live()), (6, 7, GLIDER.into()));
    // An option that was given is not offered again.
    assert!(!folder.cgol("run a.txt --rows 9").stderr.contains("--rows 6"));
    folder.cgol("run a.txt --skip 99").fails(1, "nothing stands below");

    folder.write("none.seed", "0 0\n0 0\n");
    assert!(folder.cgol("run none.seed").ok().stderr.contains("no live cell"));
}

#[test]
fn empty_is_a_seed_that_its_synonyms_suggest() {
    let folder = Folder::new();
    let report = folder.json("run empty 0 12 13");
    assert_eq!([&report["rows"], &report["cols"], &report["population"]], [12, 13, 0]);
    for (typed, meant) in [("blank", "empty"), ("New", "empty"), ("coperhead", "copperhead")] {
        folder.cgol(&format!("run {typed}")).fails(1, &format!("did you mean `{meant}`?"));
    }
}

#[test]
fn an_apgcode_is_a_seed_on_the_plane() {
    let folder = Folder::new();
    folder.write("pasted", "xq4_153\n");
    for seed in ["xq4_153", "XQ4_153", "pasted"] {
        let report = folder.json(&format!("run {seed}"));
        assert_eq!([&report["edges"], &report["objects"][0]["apgcode"]], ["none", "xq4_153"]);
    }
    assert_eq!(folder.json("run xs4_33 --edges wrap")["edges"], "wrap");
    folder.cgol("run xs9_33").fails(1, "says 9 cells");
}

#[test]
fn a_fresh_random_world_suits_a_rule_that_is_given_by_name() {
    let folder = Folder::new();
    let note = folder.cgol("run random 0 --rule seeds --out fresh.rle").ok().stderr;
    let again = note.split_once("this is ").and_then(|(_, rest)| rest.split_once(';')).unwrap().0;
    assert!(again.contains("--density"), "{note}");
    folder.cgol(&format!("run {again} --ticks 0 --rule B2/S --out again.rle")).ok();
    assert_eq!(folder.read("fresh.rle"), folder.read("again.rle"));
    assert_eq!(folder.json("run random:1 0 --rule seeds")["population"], 403);
}
