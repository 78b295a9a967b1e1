//! `cgol run` and `cgol list`: seeds, placement, reports, saving and bad input.

use serde_json::json;

use crate::support::{CGOL, Folder, Ran};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

#[test]
fn the_report_has_the_promised_shape() {
    let expected = json!({"source": "soup:20737779", "rows": 20, "cols": 40, "rule": "B3/S23", "edges": "dead",
        "tick": 48, "start_population": 16, "population": 8, "box": {"top": 3, "left": 22, "rows": 7, "cols": 9},
        "fate": {"kind": "still", "since": 47, "period": 1},
        "objects": [{"name": "block", "apgcode": "xs4_33", "count": 2}], "symmetry": ["half-turn"], "edge_tick": null});
    let folder = Folder::new();
    assert_eq!(folder.json("run soup:20737779"), expected);
    assert!(
        folder
            .cgol("run soup:20737779")
            .stdout
            .contains("Settled at tick 47: 2 blocks, symmetric under a half turn")
    );
    let running = folder.json("run soup:20737779 20");
    assert_eq!((&running["tick"], &running["objects"]), (&json!(20), &json!([])));
    assert_eq!(running["fate"], json!({"kind": "running", "since": null, "period": null}));
}

#[test]
fn every_bundled_seed_does_what_the_list_says() {
    let folder = Folder::new();
    let list = folder.cgol("list").ok().stdout;
    for line in
        list.lines().take(std::fs::read_to_string("seeds/index.txt").unwrap().lines().count())
    {
        let name = line.split(' ').next().unwrap();
        let mut worlds = vec![folder.world(&format!("{}.SEED", name.to_uppercase()))];
        assert_eq!((worlds[0].0.len(), worlds[0].0[0].len()), (20, 40));
        let since = loop {
            let next = worlds[worlds.len() - 1].after(1);
            match worlds.iter().position(|world| *world == next) {
                Some(since) => break since,
                None => worlds.push(next),
            }
        };
        let fate = match worlds.len() - since {
            1 if worlds[since].live().is_empty() => format!("(dies out at tick {since})"),
            1 => format!("(settles at tick {since})"),
            period => format!("(period {period} since tick {since})"),
        };
        assert!(line.ends_with(&fate), "{line}: {fate}");
        assert_eq!(folder.json(&format!("run {name}"))["tick"], worlds.len());
    }
}

#[test]
fn published_lifespans_hold_with_room_to_grow() {
    let folder = Folder::new();
    assert_eq!(folder.json("run R-pentomino 1103 700 700")["population"], 116);
    assert_eq!(folder.json("run acorn 5206 3000 3000")["population"], 633);
}

#[test]
fn size_and_placement() {
    let folder = Folder::new();
    folder.write("g.rle", GLIDER);
    folder.write("wide.rle", "60o!");
    folder.write("world.txt", "0 0 0 0 0\n0 0 0 0 0\n0 0 0 1 1\n");
    folder.write("placed.rle", "#CXRLE Pos=-5,1\nx = 1, y = 1, rule = B3/S23:P11,7\no!");
    for (seed, size, first) in [
        ("g.rle", (20, 40), (9, 20)),
        ("g.rle --rows 3 --cols 4", (3, 4), (0, 2)),
        ("g.rle --at 2,0", (20, 40), (2, 1)),
        ("wide.rle", (31, 90), (15, 15)),
        ("world.txt", (3, 5), (2, 3)),
        ("world.txt --rows 9", (9, 5), (5, 3)),
        ("world.txt --rows 1 --cols 2", (1, 2), (0, 0)),
        ("placed.rle", (7, 11), (4, 0)),
        ("placed.rle --at 0,3", (7, 11), (0, 3)),
        ("soup:64", (20, 40), (9, 19)),
    ] {
        let world = folder.world(&format!("{seed} --edges dead"));
        assert_eq!(((world.0.len(), world.0[0].len()), world.live()[0]), (size, first), "{seed}");
    }
    assert_eq!(folder.json("run g.rle 9 65536 65536")["population"], 5);
}

#[test]
fn a_saved_rle_resumes_exactly() {
    let folder = Folder::new();
    let seed = "random:7 --rows 31 --cols 50 --edges wrap --rule 23/36";
    assert_eq!(folder.cgol(&format!("run {seed} --ticks 30 --out half.rle.gz")).ok().stderr, "");
    folder.cgol("run half.rle.gz --ticks 12 --out resumed.rle").ok();
    folder.cgol(&format!("run {seed} --ticks 42 --out direct.rle")).ok();
    assert_eq!(folder.read("resumed.rle"), folder.read("direct.rle"));
    let note = folder.cgol("run half.rle.gz 0 --out lossy.cells").ok().stderr;
    assert!(note.contains("the rule or the wrapped edges or the tick"), "{note}");
    assert_eq!(folder.json("run half.rle.gz 0 --rule b3s23 --edges dead")["rule"], "B3/S23");
}

/// Each of these is a file as a release wrote it, which every later release must open.
#[test]
fn released_formats_still_open() {
    let folder = Folder::new();
    folder.write("a.rle", "#CXRLE Pos=-1,0 Gen=7\nx = 2, y = 1, rule = B36/S23:T4,2\n2o!\n");
    folder.write("a.cells", "!World 2x4\n....\n.OO.\n");
    folder.write("a.csv", "0,0,0,0\n0,1,1,0\n");
    folder.write("a.seed", "0 0 0 0\n0 1 1 0\n");
    for name in ["a.rle", "a.cells", "a.csv", "a.seed"] {
        folder.cgol(&format!("run a.rle 0 --out new-{name}")).ok();
        assert_eq!(folder.read(&format!("new-{name}")), folder.read(name));
        assert_eq!(folder.world(name).0, [[false; 4], [false, true, true, false]]);
    }
}

#[test]
fn a_fresh_generator_can_be_repeated_and_a_pipe_is_a_seed() {
    let folder = Folder::new();
    for generator in ["soup", "random"] {
        let first = folder.cgol(&format!("run {generator} 9")).ok();
        let source = first.stdout.split(' ').next().unwrap();
        assert!(first.stderr.contains(source));
        assert_eq!(folder.cgol(&format!("run {source} 9")).stdout, first.stdout);
    }
    assert!(
        folder
            .cgol_with_input("run - --edges wrap", GLIDER)
            .ok()
            .stdout
            .contains("period 160 since tick 0: 1 glider")
    );
}

#[test]
fn bad_input_is_explained_and_harms_nothing() {
    let folder = Folder::new();
    folder.write("short.seed", "0 1 0\n0 1 0\n0 1\n");
    folder.write("old.rle", "precious");
    folder.write("odd\u{1b}.seed", "");
    for (line, status, words) in [
        ("dihard", 1, "did you mean `diehard`"),
        ("shrot.seed", 1, "did you mean `short.seed`"),
        ("short.seed", 1, "short.seed, line 3, column 4"),
        ("odd\u{1b}.seed", 1, "odd\\u{1b}.seed"),
        ("block 0", 2, "TICKS is 0"),
        ("block ten", 2, "whole number"),
        ("block -3", 2, "whole number"),
        ("block 5 30", 2, "--rows or --cols"),
        ("block 5 --ticks 6", 2, "cannot be used"),
        ("block 5 65537 9", 2, "65536"),
        ("pulsar 5 9 9", 1, "need 13x13"),
        ("run block --at 19,0", 1, "need 21x2"),
        ("run soup:33554432", 2, "33554431"),
        ("run block --rule B03/S23/C3", 2, "B0"),
        ("run block --out old.rle", 1, "--force"),
        ("run block --out x.doc", 2, ".rle"),
        ("run block --out nowhere/x.rle", 1, "folder"),
        ("run block 0 40000 40000 --out x.seed", 1, "1 GiB"),
        ("--yes run block", 2, "command first"),
        ("block --terminal --record x.gif", 2, "cgol record"),
    ] {
        folder.cgol(line).fails(status, words);
    }
    assert_eq!(folder.read("old.rle"), "precious");
    assert_eq!(folder.files().len(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn a_world_too_large_for_memory_is_refused() {
    let mut limited = Folder::new().command("sh", "-c");
    limited
        .args(["ulimit -v 900000; exec \"$0\" run random:1 1 65536 65536", CGOL])
        .current_dir(".");
    Ran::of(limited.spawn().unwrap()).fails(1, "memory");
}

#[test]
fn every_help_ends_with_examples_and_completions_know_the_commands() {
    let folder = Folder::new();
    for command in
        ["", "run", "film", "record", "hunt", "check", "grade", "sheet", "list", "completions"]
    {
        let help = folder.cgol(&format!("{command} --help")).ok().stdout;
        assert!(help.rsplit("\n\n").next().unwrap().starts_with("Examples:\n"), "{help}");
    }
    assert!(folder.cgol("completions bash").ok().stdout.contains("--clear-of-edges"));
}

#[test]
fn an_error_that_repeats_an_argument_escapes_it() {
    let folder = Folder::new();
    for line in [
        "run block --rule @",
        "run block --edges @",
        "run --@",
        "run block @",
        "hunt --find @",
        "run @",
    ] {
        let said = folder.cgol(&line.replace('@', "a\u{9b}b\u{202e}c")).stderr;
        assert!(said.starts_with("error") && !said.contains(['\u{9b}', '\u{202e}']), "{said:?}");
    }
}

#[test]
fn two_outputs_cannot_be_one_file_by_any_name() {
    let folder = Folder::new();
    folder.cgol("run block --series ./a.rle --out a.rle --force").fails(2, "the same file");
    assert!(folder.files().is_empty());
}

#[test]
fn a_cycle_within_edges_is_skipped_and_ends_in_the_right_phase() {
    let folder = Folder::new();
    // A glider is back after crossing both sides of a 20x40 torus, in 160 ticks.
    for (seed, period) in [("pulsar", 3), ("glider --edges wrap", 160)] {
        let far = 1_000_000_000_007_u64;
        folder.cgol(&format!("run {seed} --ticks {far} --out far.seed --force")).ok();
        folder.cgol(&format!("run {seed} --ticks {} --out near.seed --force", far % period)).ok();
        assert_eq!(folder.read("far.seed"), folder.read("near.seed"), "{seed}");
    }
}

#[cfg(not(feature = "window"))]
#[test]
fn a_build_without_graphics_says_what_it_lacks() {
    Folder::new().cgol("block --window").fails(1, "built without graphics");
    Folder::new().cgol("record block --out x.gif").fails(1, "built without graphics");
}

#[test]
fn a_series_has_every_tick_with_its_births_and_deaths() {
    let folder = Folder::new();
    let mut world = folder.world("diehard");
    let mut expected = "tick,population,births,deaths\n0,7,0,0\n".to_owned();
    for tick in 1..=131 {
        let next = world.after(1);
        let pairs = || world.0.iter().flatten().zip(next.0.iter().flatten());
        let count = |was, is| pairs().filter(|&pair| pair == (&was, &is)).count();
        let (births, deaths) = (count(false, true), count(true, false));
        expected += &format!("{tick},{},{births},{deaths}\n", births + count(true, true));
        world = next;
    }
    folder.cgol("run diehard --series all.csv").ok();
    assert_eq!(folder.read("all.csv"), expected);
    folder.cgol("run diehard 2 --series few.csv").ok();
    assert!(folder.read("few.csv").lines().eq(expected.lines().take(4)));
    folder.cgol("run diehard --series few.csv").fails(1, "already exists");
    folder.cgol("run diehard --series a.csv --out a.csv").fails(2, "the same file");
}

#[test]
fn saving_the_last_world_says_which_tick_it_is() {
    let folder = Folder::new();
    let note = folder.cgol("run diehard --out last.rle").ok().stderr;
    assert!(note.contains("tick 131") && note.contains("--ticks 0"), "{note}");
    assert_eq!(folder.cgol("run diehard --ticks 9 --out ninth.rle").ok().stderr, "");
}
