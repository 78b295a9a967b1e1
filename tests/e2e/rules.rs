//! Non-totalistic, von Neumann and Generations rules, with Golly as the judge.

use std::path::{Path, PathBuf};

use fastrand::Rng;

use crate::support::{Folder, Ran};

const PATTERNS: &str = "/usr/share/golly/Patterns";

/// An RLE's rule, and its cells as row, column and state, measured from their box's corner.
fn read(rle: &str) -> (String, Vec<[i64; 3]>) {
    let mut lines = rle.lines().filter(|line| !line.starts_with('#'));
    let rule = lines.next().unwrap().split_once("rule = ").unwrap().1.to_owned();
    let (mut cells, mut row, mut col, mut count, mut high) = (Vec::new(), 0, 0, 0, 0);
    for mark in lines.flat_map(str::bytes) {
        let length = count.max(1);
        match mark {
            b'0'..=b'9' => count = count * 10 + i64::from(mark - b'0'),
            b'p'..=b'y' => high = 24 * i64::from(mark - b'o'),
            b'$' => (row, col, count) = (row + length, 0, 0),
            b'o' | b'A'..=b'X' => {
                let state = if mark == b'o' { 1 } else { high + i64::from(mark - b'@') };
                cells.extend((col..col + length).map(|col| [row, col, state]));
                (col, count, high) = (col + length, 0, 0);
            }
            _ => (col, count) = (col + length, 0),
        }
    }
    let [top, left] = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
    (rule, cells.into_iter().map(|[row, col, state]| [row - top, col - left, state]).collect())
}

/// Plays a file in both programs, and compares the cells, the population and the rule's spelling.
#[track_caller]
fn compare(folder: &Folder, file: &Path, options: &str, ticks: u64) {
    let file = file.to_str().unwrap();
    let report = folder.json(&format!("run {file} {ticks} {options} --out ours.rle --force"));
    let (rule, tick) = (report["rule"].as_str().unwrap(), &report["tick"]);
    let algorithm = if rule.starts_with('B') { "QuickLife" } else { "Generations" };
    let line = format!("-q -q -a {algorithm} -m {tick} -o golly.rle {file}");
    Ran::of(folder.command("bgolly", &line).spawn().unwrap()).ok();
    let [ours, gollys] = ["ours.rle", "golly.rle"].map(|name| read(&folder.read(name)));
    std::fs::remove_file(folder.path("golly.rle")).unwrap();
    assert_eq!(ours.0, gollys.0, "{file}");
    assert!(ours.1 == gollys.1, "{file} plays differently under {}", ours.0);
    assert_eq!(report["population"], gollys.1.len(), "{file} under {rule}");
}

/// Counts from `first` to `last`, with letters or without, in no canonical form.
fn any_half(random: &mut Rng, first: usize, last: usize, has_letters: bool) -> String {
    const LETTERS: [&str; 5] = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz"];
    let mut half = String::new();
    for count in first..=last {
        let all = if has_letters { LETTERS[count.min(8 - count)] } else { "" };
        let letters: String = all.chars().filter(|_| random.bool()).collect();
        if !letters.is_empty() {
            half += &format!("{count}{}{letters}", if random.bool() { "-" } else { "" });
        } else if random.bool() {
            half += &count.to_string();
        }
    }
    half
}

#[test]
#[ignore = "needs Debian's golly"]
fn random_rules_of_each_family_play_and_are_spelt_as_in_golly() {
    let (folder, mut random) = (Folder::new(), Rng::with_seed(18));
    for round in 0..24 {
        let (last, has_letters, suffix) =
            [(8, true, ""), (8, false, ""), (8, true, ""), (4, false, "V")][round % 4];
        let [birth, survival] = [1, 0].map(|first| any_half(&mut random, first, last, has_letters));
        let rule = match round / 4 % 3 {
            0 => format!("B{birth}/S{survival}{suffix}"),
            1 => format!("{survival}/{birth}/{}{suffix}", random.u16(3..8)),
            _ => format!("{survival}/{birth}/{}{suffix}", random.u16(8..=256)),
        };
        // So many cells at even odds show every arrangement, around live and dead cells alike.
        let (rows, cols) = (random.u32(70..90), random.u32(90..130));
        let cells: String = (1..=rows * cols)
            .flat_map(|at| {
                [Some(if random.bool() { 'o' } else { 'b' }), (at % cols == 0).then_some('$')]
            })
            .flatten()
            .collect();
        let lines: Vec<_> = cells.as_bytes().chunks(70).map(String::from_utf8_lossy).collect();
        for (world, options) in [
            (format!(":P{cols},{rows}"), ""),
            (format!(":T{cols},{rows}"), ""),
            (String::new(), "--edges none"),
        ] {
            let header = format!("x = {cols}, y = {rows}, rule = {rule}{world}");
            folder.write("start.rle", format!("{header}\n{}!\n", lines.join("\n")));
            compare(&folder, &folder.path("start.rle"), options, 35);
        }
        // Golly reads the states that cgol writes.
        folder.write("later.rle", folder.read("ours.rle"));
        compare(&folder, &folder.path("later.rle"), "", 2);
    }
}

fn rles_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { rles_under(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rle")).collect()
}

#[test]
#[ignore = "needs Debian's golly"]
fn gollys_own_patterns_of_these_families_play_alike() {
    let folder = Folder::new();
    let files =
        ["Non-Totalistic", "Generations"].map(|name| rles_under(&Path::new(PATTERNS).join(name)));
    assert!(files.iter().all(|files| files.len() >= 2), "{files:?}");
    for file in files.iter().flatten() {
        let text = String::from_utf8_lossy(&std::fs::read(file).unwrap()).into_owned();
        let header = text.lines().find(|line| line.starts_with('x')).unwrap();
        compare(&folder, file, if header.contains(':') { "" } else { "--edges none" }, 100);
    }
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
        ("B03/S23", "B0"),
        ("B2/S34H", "hexagonal"),
        ("WireWorld", "rule tables"),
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
