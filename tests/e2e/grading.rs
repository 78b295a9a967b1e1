//! `cgol grade` on the programs in `tests/students`, right and with each mistake.

use std::{
    fs,
    sync::{Mutex, PoisonError},
};

use serde_json::{Value, json};

use crate::support::{CGOL, Folder, Ran, World, eventually};

const C: &str = include_str!("../students/life.c");
const PYTHON: &str = include_str!("../students/life.py");

fn with_programs() -> Folder {
    let folder = Folder::new();
    folder.write("life.c", C);
    folder.write("game.py", PYTHON);
    assert!(folder.command("gcc", "life.c -o life").status().unwrap().success());
    folder
}

fn run(folder: &Folder, mistake: &str, line: &str) -> Ran {
    // A program has a limit of time, which other gradings must not use up.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut command = folder.command(CGOL, &format!("grade {line}"));
    Ran::of(command.env("MISTAKE", mistake).env("NUMBERS", folder.path("numbers")).spawn().unwrap())
}

/// The report, and the names of the checks that failed.
#[track_caller]
fn grade(folder: &Folder, mistake: &str, line: &str) -> (Value, String) {
    let ran = run(folder, mistake, &format!("--json {line}"));
    let report: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
    let failed =
        report["checks"].as_array().unwrap().iter().filter(|check| check["right"] == false);
    let failed: Vec<_> = failed.map(|check| check["name"].as_str().unwrap()).collect();
    assert_eq!(
        (ran.status, &report["right"]),
        (Some(if failed.is_empty() { 0 } else { 3 }), &json!(failed.is_empty()))
    );
    let failed = failed.join(", ");
    (report, failed)
}

#[test]
#[ignore = "needs gcc and Python"]
fn one_mistake_costs_one_check() {
    let folder = with_programs();
    let (c, python) = ("-- ./life", "--rows 10 --cols 14 -- python3 game.py");
    for (program, mistake, check, cause) in [
        (c, "", "", None),
        (c, "short read", "Reading", Some("last-row-or-column")),
        (c, "in place", "The four rules", Some("in-place")),
        (c, "wraps", "Edges", Some("wraps")),
        (c, "corner", "Edges", Some("neighbours")),
        (c, "no border", "The frame", None),
        (c, "counts from 1", "The frame", Some("counter")),
        (c, "counts to 20", "The frame", None),
        (c, "forty", "Prompts", None),
        (c, "deaf", "Prompts", None),
        (c, "no stasis", "Stasis", None),
        (c, "asks at stasis", "Stasis", None),
        ("--edges wrap -- ./life", "wraps", "", None),
        (python, "", "", None),
        ("--rows 6 --cols 6 -- python3 -m game", "none, with a line editor", "", None),
        (python, "aliased", "The four rules", Some("aliased")),
        (python, "negative index", "Edges", Some("wraps")),
        (python, "rule", "The four rules", Some("rule")),
    ] {
        let (report, failed) = grade(&folder, mistake, program);
        assert_eq!((&*failed, report["cause"].as_str()), (check, cause), "{mistake}: {report:#}");
    }
    assert!(grade(&folder, "compares counts", c).1.contains("Stasis"));
}

#[test]
#[ignore = "needs gcc"]
fn the_smallest_seed_shows_the_fault_and_is_saved() {
    let folder = with_programs();
    // Only a birth can go wrong on a torus with fewer than three cells, and that takes three.
    let (report, _) = grade(&folder, "wraps", "--save-seed small.seed -- ./life");
    let saved: World = folder.world("small.seed");
    assert_eq!((saved.live().len(), &report["smallest_seed"]), (3, &json!(saved.live())));
    let played = folder.cgol("run small.seed --edges wrap --ticks 1 --out torus.seed").ok();
    assert_ne!(folder.world("torus.seed"), saved.after(1), "{played:?}");

    let said = run(&folder, "short read", "-- ./life").stdout;
    assert!(said.contains("a seed of 1 live cell") && said.contains("Yours"), "{said}");
    run(&folder, "", "--save-seed small.seed -- ./life").fails(1, "already exists");
}

#[test]
#[ignore = "needs gcc and Python"]
fn a_program_that_breaks_gets_a_plain_reason_and_leaves_nothing_running() {
    let folder = with_programs();
    for (program, mistake, reason) in [
        ("./life", "crashes", "crashed with SIGABRT"),
        ("./life", "floods", "printed without end"),
        ("./life", "hangs", "hung"),
        ("python3 game.py", "raises", "IndexError"),
    ] {
        let (report, _) = grade(&folder, mistake, &format!("-- {program}"));
        let [reading, rules] = [0, 1].map(|check| &report["checks"][check]);
        assert!(
            reading["right"] == true && rules["message"].as_str().unwrap().contains(reason),
            "{report:#}"
        );
    }
    let numbers = folder.read("numbers");
    assert!(numbers.lines().count() >= 2);
    for number in numbers.lines() {
        eventually(|| match fs::read_to_string(format!("/proc/{number}/stat")) {
            Ok(state) if state.contains("(life) S") => Err(state),
            _ => Ok(()),
        });
    }
    folder.cgol("grade -- ./missing").fails(1, "cannot start ./missing");
}

#[test]
#[ignore = "needs Python"]
fn an_assignment_suits_it_to_another_course() {
    let folder = Folder::new();
    folder.write(
        "last.py",
        "import sys\n\
         ticks, rows, cols = map(int, sys.argv[1:4])\n\
         lines = open(sys.argv[4]).read().splitlines()\n\
         live = {tuple(map(int, line.split(','))) for line in lines[1:]}\n\
         assert lines[0] == f'{len(live)} cells'\n\
         near = lambda r, c: sum(((r + i) % rows, (c + j) % cols) in live for i in (-1, 0, 1) for j in (-1, 0, 1))\n\
         for _ in range(ticks): live = {(r, c) for r in range(rows) for c in range(cols) if near(r, c) - ((r, c) in live) in ((2, 3) if (r, c) in live else (3, 6))}\n\
         for r in range(rows): print(''.join('.*'[(r, c) in live] for c in range(cols)))\n",
    );
    folder.write(
        "course.toml",
        "arguments = ['{ticks}', '{rows}', '{cols}', '{seed}']\nrows = 9\ncols = 11\nedges = 'wrap'\nrule = 'B36/S23'\n\
         [seed]\nheading = '{count} cells'\ncell = '{row},{col}'\n\
         [points]\nrules = 7.5\nreading = 0\nframe = 0\nprompts = 0\nstasis = 0\n",
    );
    let line = "--assignment course.toml --gradescope results.json --force -- python3 last.py";
    assert_eq!(grade(&folder, "", line).1, "");
    let results: Value = serde_json::from_str(&folder.read("results.json")).unwrap();
    assert_eq!((&results["score"], &results["tests"][0]["max_score"]), (&json!(8.5), &json!(7.5)));
    assert_eq!(grade(&folder, "", &format!("--rule B3/S23 {line}")).0["cause"], "rule");

    folder.write("bad.toml", "rows = 9\n[points]\nedge = 2\n");
    folder.cgol("grade --assignment bad.toml -- true").fails(1, "bad.toml, line 3");
}

#[test]
#[ignore = "needs gcc"]
fn a_class_gets_one_table_and_a_page_each() {
    let folder = Folder::new();
    let wraps = C.replace("wraps = makes(\"wraps\")", "wraps = 1");
    for (student, source) in [("=1+1", C), ("Ünal, <b>", &wraps), ("broken", "<script>")] {
        fs::create_dir_all(folder.path(&format!("class/{student}"))).unwrap();
        folder.write(&format!("class/{student}/life.c"), source);
    }
    folder.write("course.toml", "build = ['gcc', 'life.c', '-o', 'life']\n[points]\nedges = 2.5\n");
    let line = "--assignment course.toml --each class -- ./life";
    assert_eq!(run(&folder, "", line).status, Some(3));
    let table = "\u{feff}Student,Points,Out of,Reading,The four rules,Edges,The frame,Prompts,Stasis,Cause\n\
        '=1+1,7.5,7.5,1,1,2.5,1,1,1,\nbroken,0,7.5,0,0,0,0,0,0,not-built\n\"Ünal, <b>\",5,7.5,1,1,0,1,1,1,wraps\n";
    assert_eq!(folder.read("marks/marks.csv"), table);
    let (page, broken) = (folder.read("marks/Ünal, <b>.html"), folder.read("marks/broken.html"));
    assert!(
        page.contains("<h1>Ünal, &lt;b&gt;</h1>") && page.contains("wraps round the edges"),
        "{page}"
    );
    assert!(broken.contains("could not be built") && broken.contains("&lt;script&gt;"), "{broken}");
    assert!(!folder.path("class/=1+1/life").exists());
    run(&folder, "", line).fails(1, "already exists");
    folder.write("course.toml", "build = ['gccc']");
    run(&folder, "", &format!("--force {line}")).fails(1, "cannot start gccc");
    assert_eq!(folder.read("marks/marks.csv"), table);
}
