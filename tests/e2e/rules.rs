//! Naming a rule, finding its table, and what each command makes of rules and surfaces.

use crate::support::Folder;

const SWAP: &str =
    "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n200001\n";

#[test]
fn a_table_is_found_in_each_place_and_travels_with_a_save() {
    let folder = Folder::new();
    let pattern = "x = 3, y = 1, rule = Swap\nA.B!\n";
    let period = |line: &str| folder.json(&format!("run {line}"))["fate"]["period"].clone();
    std::fs::create_dir(folder.path("tables")).unwrap();
    folder.write("a.rle", pattern);
    folder.cgol("run a.rle").fails(1, "no rule is called `Swap`");
    folder.write("inside.rle", format!("{pattern}\n{SWAP}"));
    folder.write("post.txt", format!("Try this:\n[code]{pattern}{SWAP}[/code]\nThanks"));
    folder.write("tables/swap.rule", SWAP.replace('\n', "\r\n"));
    folder.write("tables/b.rle", pattern);
    for line in [
        "inside.rle",
        "post.txt",
        "tables/b.rle",
        "a.rle --rule-dir tables",
        "a.rle --rule tables/swap.rule",
    ] {
        assert_eq!(period(line), 2, "{line}");
    }
    for name in ["saved.rle", "saved.mc"] {
        folder.cgol(&format!("run tables/b.rle 1 --out {name}")).ok();
        assert_eq!(period(name), 2, "{name}");
    }
    folder.cgol("run tables/b.rle 1 --out saved.cells").fails(1, "cannot hold the 3 states");

    // A table that is saved comes back, whatever else has its name.
    for name in ["Life", "Maze", "LifeHistory", "WireWorld"] {
        folder.write("own.rule", format!("# Mine\n{}", SWAP.replace("Swap", name)));
        folder.cgol("run a.rle 0 --rule own.rule --out own.rle --force").ok();
        assert_eq!(period("own.rle"), 2, "{name}");
    }
    // A name is no path.
    folder.write("path.rle", pattern.replace("Swap", "tables/swap"));
    assert_eq!(folder.cgol("run path.rle").status, Some(1));
    folder.write("tables/swap.rule", SWAP.replace("200001", "200003"));
    folder.cgol("run tables/b.rle").fails(1, "swap.rule, line 7, column 6");
    folder.cgol("run glider --rule tables/swap.rule").fails(2, "line 7, column 6");
}

#[test]
fn another_rule_keeps_coloured_cells_and_says_which_states_it_drops() {
    let folder = Folder::new();
    for name in ["a.rle", "a.mc"] {
        let coloured = folder.json(&format!("run acorn 300 --rule QuadLife --out {name}"));
        for rule in ["Life", "Immigration"] {
            let report = folder.json(&format!("run {name} 0 --rule {rule}"));
            assert_eq!(report["population"], coloured["population"]);
        }
        folder.cgol(&format!("run wireworld-clocks 0 --out {name} --force")).ok();
        assert!(folder.cgol(&format!("run {name} 0 --rule Life")).stderr.contains("left out"));
    }
    assert_eq!(folder.json("run blinker 1e12 --edges tube")["population"], 3);
}

#[test]
fn fates_are_found_on_every_surface_and_the_census_says_where_it_declines() {
    let folder = Folder::new();
    // A glider comes home mirrored after one turn of a Klein bottle, and so needs two.
    for (edges, period) in [("wrap", 40), ("klein", 80)] {
        let report = folder.json(&format!("run glider --rows 10 --cols 10 --edges {edges}"));
        assert_eq!((&report["edges"], &report["fate"]["period"]), (&edges.into(), &period.into()));
    }
    let tube = folder.cgol("run glider --rows 10 --edges tube").ok().stdout;
    assert!(tube.contains("10-row tube") && tube.contains("Moving at c/4 orthogonal"), "{tube}");
    assert!(tube.contains("no census on this surface"), "{tube}");
    assert_eq!(folder.json("run glider 0 --rows 12 --edges sphere")["cols"], 12);
    folder.cgol("run glider --rows 12 --cols 13 --edges sphere").fails(2, "a sphere is square");
    folder.cgol("hunt --edges cross --census").fails(2, "on a cross-surface objects are not");
    folder.write("frames.txt", "");
    folder.cgol("check glider frames.txt --rule HexLife").fails(1, "cannot be checked");
}

#[test]
fn rules_work_by_name_and_others_are_refused_by_family() {
    let folder = Folder::new();
    for (rule, canonical) in
        [("day&night", "B3678/S34678"), ("BriansBrain", "/2/3"), ("S23/3", "B3/S23")]
    {
        assert_eq!(folder.json(&format!("run soup:9 0 --rule {rule}"))["rule"], canonical);
    }
    for (rule, words) in [
        ("/02/3", "B0"),
        ("B2o/S2m34H", "hexagonal"),
        ("R2,C2,S2,B3,NX", "saltire"),
        ("Nobili32", "von Neumann machines"),
        ("Seds", "Seeds?"),
    ] {
        folder.cgol(&format!("run soup:9 0 --rule {rule}")).fails(2, words);
    }
}

#[test]
fn a_hunt_under_any_rule_agrees_with_run() {
    let folder = Folder::new();
    for world in [
        "--rule tlife --rows 12 --cols 15",
        "--rule B2/S013V --rows 9 --cols 9 --edges wrap",
        "--rule B2-a/S12 --edges none",
        "--rule 23/3/4 --rows 12 --cols 15",
        "--rule 23/3/3 --edges none",
        "--rule B2/S34H --rows 9 --cols 12",
        "--rule B026/S1 --rows 9 --cols 12 --edges wrap",
        "--rule QuadLife --rows 9 --cols 12 --edges klein",
    ] {
        let world = format!("{world} --max-ticks 300");
        let hunt = folder.json(&format!("hunt --count 60 --top 60 {world}"));
        let reports = hunt["top"].as_array().unwrap();
        for (kind, count) in hunt["fates"].as_object().unwrap() {
            let reported = reports.iter().filter(|report| report["fate"]["kind"] == *kind).count();
            assert_eq!(*count, reported, "{world} {kind}");
        }
        let source = reports[20]["source"].as_str().unwrap();
        assert_eq!(reports[20], folder.json(&format!("run {source} {world}")));
    }
    let blocks = folder.json("hunt --count 200 --rule tlife --find block --top 1");
    assert!(
        blocks["top"][0]["objects"]
            .as_array()
            .unwrap()
            .iter()
            .any(|object| object["name"] == "block")
    );
    assert!(folder.cgol("hunt --count 3 --rule /2/3").ok().stdout.contains("no census"));
    for option in ["--census", "--find block"] {
        folder.cgol(&format!("hunt --rule /2/3 {option}")).fails(2, "Generations");
    }
}
