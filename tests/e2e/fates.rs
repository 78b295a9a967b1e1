//! What `cgol run` says that a world becomes, against published facts.

use serde_json::{Value, json};

use crate::support::Folder;

fn count(report: &Value, name: &str) -> u64 {
    let objects = report["objects"].as_array().unwrap();
    objects.iter().find(|kind| kind["name"] == name).unwrap()["count"].as_u64().unwrap()
}

#[test]
fn methuselahs_disperse_at_their_published_lifespans() {
    let folder = Folder::new();
    for (seed, since, cells, gliders) in [("R-pentomino", 1103, 116, 6), ("acorn", 5206, 633, 13)] {
        let report = folder.json(&format!("run {seed} --edges none"));
        assert_eq!(report["fate"], json!({"kind": "dispersing", "since": since, "period": 4}));
        assert_eq!((&report["tick"], &report["population"]), (&json!(since), &json!(cells)));
        assert_eq!(count(&report, "glider"), gliders);
    }
    let text = folder.cgol("run R-pentomino --edges none").ok().stdout;
    assert!(text.contains("Dispersing since tick 1103: 8 blocks, 6 gliders (c/4 diagonal), "));
}

#[test]
fn a_ship_is_moving_and_has_its_speed_on_a_torus_too() {
    let folder = Folder::new();
    let report = folder.json("run lightweight-spaceship --edges none");
    let fate = json!({"kind": "moving", "since": 0, "period": 4, "shift": [0, 2], "speed": "c/2 orthogonal"});
    assert_eq!((&report["fate"], &report["tick"]), (&fate, &json!(4)));
    for (edges, sentence) in [
        ("none", "Moving at c/2 orthogonal with period 4 since tick 0: 1 lightweight spaceship\n"),
        ("wrap", "period 80 since tick 0: 1 lightweight spaceship (c/2 orthogonal)\n"),
    ] {
        let text = folder.cgol(&format!("run lightweight-spaceship --edges {edges}")).ok().stdout;
        assert!(text.contains(sentence), "{text}");
    }
}

#[test]
fn guns_and_puffers_are_growing() {
    let folder = Folder::new();
    for (seed, growth, period) in [("gosper-gun", 5, 30), ("soup:22765623", 16, 144)] {
        let line = format!("run {seed} --edges none");
        let report = folder.json(&line);
        let since = report["fate"]["since"].as_u64().unwrap();
        let fate = json!({"kind": "growing", "since": since, "period": period, "growth": growth});
        assert_eq!((&report["fate"], &report["objects"]), (&fate, &json!([])));
        let population = |tick: u64| folder.json(&format!("{line} {tick}"))["population"].as_u64();
        assert_eq!(population(since + 100 * period), population(since).map(|n| n + 100 * growth));
        assert_eq!(report.get("note"), None);
    }
}

#[test]
fn growth_may_swing_but_a_sawtooth_does_not_grow() {
    let folder = Folder::new();
    // A middleweight spaceship has 11 cells and 15 by turns.
    for (seed, swing, period) in [("mwss-gun", [11, 15], 44), ("noahs-ark", [558, 560], 1344)] {
        let fate = &folder.json(&format!("run {seed}"))["fate"];
        assert_eq!((&fate["swing"], &fate["period"]), (&json!(swing), &json!(period)));
        assert_eq!(fate["growth"], (swing[0] + swing[1]) / 2);
        let population =
            |tick: u64| folder.json(&format!("run {seed} {tick}"))["population"].as_u64().unwrap();
        let mut gains = [0, 1]
            .map(|odd| 1_000_000_000 + odd)
            .map(|far| population(far + period) - population(far));
        gains.sort();
        assert_eq!(gains, swing);
    }
    assert!(folder.cgol("run mwss-gun").ok().stdout.contains("by 11 to 15 cells every 44 ticks"));
    assert_eq!(folder.json("run sawtooth --max-ticks 100000")["fate"]["kind"], "running");
}

#[test]
fn a_pattern_gets_the_world_that_it_was_made_for() {
    let folder = Folder::new();
    let picture = ".O.\n..O\nOOO\n";
    for (name, text) in [
        ("a.rle", "bo$2bo$3o!"),
        ("a.lif", "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"),
        ("a.cells", picture),
        ("a.txt", picture),
        ("torus.rle", "x = 3, y = 3, rule = B3/S23:T9,9\nbo$2bo$3o!"),
        ("sized.txt", &format!("8 8\n{picture}")),
    ] {
        folder.write(name, text);
    }
    for (edges, seeds) in [
        (
            "none",
            "a.rle|a.lif|a.cells|glider|acorn|xq4_153/b3s23|a.rle --rows 9 --edges none|a.rle --at 1,1",
        ),
        ("dead", "a.txt|sized.txt|glider.seed|pulsar|soup:7|random:7|empty"),
        ("dead", "a.rle --rows 9|glider --cols 50|copperhead --rows 30|a.cells --edges dead"),
        ("wrap", "torus.rle"),
    ] {
        for seed in seeds.split('|') {
            assert_eq!(folder.json(&format!("run {seed} --ticks 0"))["edges"], edges, "{seed}");
        }
    }
    assert_eq!(folder.world("acorn --edges dead"), folder.world("acorn.seed"));
    assert!(folder.cgol("run a.rle").ok().stdout.contains("Moving at c/4 diagonal"));

    // A student's program has walls.
    let played = folder.cgol_with_input("a.rle 60 --edges dead --terminal --speed max", "y\n");
    folder.write("out.txt", played.ok().stdout);
    folder.cgol("check a.rle out.txt").ok();
}

#[test]
fn a_world_past_32_bits_is_saved_for_golly_or_says_that_it_is_not() {
    let folder = Folder::new();
    assert_eq!(folder.cgol("run glider 8e9 --out near.rle").ok().stderr, "");
    let note = folder.cgol("run glider 9e9 --out far.rle").ok().stderr;
    assert!(note.contains("Golly cannot read far.rle") && note.contains(".mc"), "{note}");
    assert_eq!(folder.json("run far.rle 0")["box"], folder.json("run glider 9e9")["box"]);
    folder.cgol("run glider 1e16").fails(1, ".mc;");
}

#[test]
fn an_explosion_ends_the_search_but_not_a_count_of_ticks() {
    let folder = Folder::new();
    let line = "run soup:4096 --rule B12345678/S012345678 --edges none";
    // One cell becomes a full square, 2t + 1 on a side, and the limit is checked every 16 ticks.
    let report = folder.json(line);
    assert_eq!(report["fate"], json!({"kind": "running", "since": null, "period": null}));
    assert_eq!((&report["tick"], &report["population"]), (&json!(512), &json!(1025 * 1025)));
    assert!(report["note"].as_str().unwrap().contains("population"));
    assert!(folder.cgol(line).ok().stdout.contains("The search ended because the population"));
    assert_eq!(folder.json(&format!("{line} --ticks 600"))["population"], 1201 * 1201);
}

#[test]
fn the_box_holds_the_live_cells_wherever_they_are() {
    let folder = Folder::new();
    folder.write("up.rle", "3o$o$bo!");
    for (line, expected) in [
        ("up.rle 0", json!({"top": 9, "left": 19, "rows": 3, "cols": 3})),
        ("up.rle 400 --edges none", json!({"top": -91, "left": -81, "rows": 3, "cols": 3})),
        ("diehard", Value::Null),
    ] {
        assert_eq!(folder.json(&format!("run {line}")).get("box"), Some(&expected), "{line}");
    }
}

#[test]
fn a_touched_wall_names_the_way_out_unless_it_was_meant() {
    let folder = Folder::new();
    folder.write("up.rle", "3o$o$bo!");
    let tick = &folder.json("run up.rle --edges dead")["edge_tick"];
    let words = format!("Touched a wall at tick {tick}: --edges none");
    for line in ["run up.rle --edges dead", "run up.rle 99 20 40", "run up.rle 99 20 40 --json"] {
        let text = folder.cgol(line).ok().stdout;
        assert!(text.contains(&words), "{text}");
    }
    assert!(folder.cgol("sheet up.rle 40 20 40 --every 10 --out up.svg").stderr.contains(&words));
    assert!(!folder.cgol("run up.rle 9 20 40").ok().stdout.contains("wall"));
    assert!(folder.cgol("run pulsar 9 13 13").ok().stdout.contains("Touched a wall"));
    let text = folder.cgol("run glider.seed").ok().stdout;
    assert!(text.contains("Reached the edge") && !text.contains("--edges"), "{text}");
}

#[test]
fn the_terminal_plays_on_and_ends_with_the_verdict_of_run() {
    let folder = Folder::new();
    for (seed, ticks) in [("R-pentomino", 1103), ("glider", 9), ("gosper-gun", 2040)] {
        let run = folder.cgol(&format!("run {seed} --edges none")).ok().stdout;
        let line = format!("{seed} --edges none --terminal --yes --speed max --max-ticks {ticks}");
        let played = folder.cgol(&line).ok().stdout;
        assert!(played.contains(&format!("-{ticks}\n")));
        assert!(played.contains(run.lines().nth(1).unwrap()), "{seed}");
    }
}

#[test]
fn a_long_apgcode_is_whole_in_json_and_short_in_a_sentence() {
    let folder = Folder::new();
    folder.write("line.rle", "100o!");
    let code = folder.json("run line.rle --rule B/S12")["objects"][0]["apgcode"].clone();
    assert_eq!(code, format!("xs100_{}v", "vz".repeat(19)));
    assert!(folder.cgol("run line.rle --rule B/S12").stdout.contains("1 xs100_vzvzvzvzvzvzvzv..."));
}

#[test]
fn generations_has_fates_and_says_that_it_has_no_census() {
    let folder = Folder::new();
    folder.write("ship.rle", "x = 2, y = 2, rule = /2/3\n2A$2B!");
    let report = folder.json("run ship.rle --edges none");
    assert_eq!(
        (&report["fate"]["kind"], &report["fate"]["shift"]),
        (&json!("moving"), &json!([-1, 0]))
    );
    assert_eq!((&report["objects"], &report["symmetry"]), (&json!([]), &json!(["left-right"])));
    assert_eq!(report["note"], "There is no census under a Generations rule");

    // Two cells are born ahead, and the two that were dying leave the population.
    folder.cgol("run ship.rle 1 --series ship.csv").ok();
    assert!(folder.read("ship.csv").ends_with("\n0,4,0,0\n1,4,2,2\n"));
    let frames = folder.cgol_with_input("ship.rle 1 --terminal --speed max", "y\n").ok().stdout;
    assert_eq!((frames.matches(" XX ").count(), frames.matches(" ++ ").count()), (2, 2));
}

#[test]
fn a_world_at_the_end_of_the_plane_is_saved_and_not_lost() {
    let folder = Folder::new();
    folder.write("up.rle", "3o$o$bo!");
    folder.cgol("run up.rle 0 --edges none --out near.rle").ok();
    let near = folder.read("near.rle");
    let position = near.split_whitespace().find(|word| word.starts_with("Pos=")).unwrap();
    folder.write("far.rle", near.replace(position, "Pos=0,-999999999999900"));
    folder.cgol("run far.rle 9999 --out last.rle").fails(1, "saved as last.rle");
    let last = folder.json("run last.rle 0");
    assert!(last["population"] == 5 && last["tick"].as_u64() > Some(0));
    folder.cgol("run far.rle 9999").fails(1, "the end of the plane");
    assert!(folder.files().iter().any(|name| name.contains(&format!("tick{}", last["tick"]))));
}

#[test]
fn a_vast_world_is_played_but_not_searched() {
    let folder = Folder::new();
    let far = folder.json("run gosper-gun --edges none --ticks 1200000000000 --out far.mc");
    assert_eq!((&far["population"], &far["symmetry"]), (&json!(200_000_000_036u64), &json!([])));
    assert_eq!(far["note"], "The world is too large for a census or a test of symmetry");
    let searched = folder.cgol("run far.mc").ok().stdout;
    assert!(searched.contains("Still running at tick 1,200,000,000,000"), "{searched}");
    assert!(searched.contains("too large to search for a fate"), "{searched}");
    let played = folder.cgol_with_input("far.mc 30 --terminal --speed max", "y\n").ok().stdout;
    assert!(played.ends_with("1,200,000,000,030 with 200,000,000,041 live cells\n"), "{played}");
}
