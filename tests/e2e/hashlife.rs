//! Far futures and macrocell files, with Golly as a second opinion.

use std::path::Path;

use serde_json::json;

use crate::support::{Folder, Ran};

const PATTERNS: &str = "/usr/share/golly/Patterns/HashLife";
const PRIME: u128 = (1 << 61) - 1;

/// What a square of a macrocell file holds, worked out with none of cgol's code.
#[derive(Clone, Copy)]
struct Square {
    population: u128,
    /// The first row and column with a live cell.
    first: [u128; 2],
    /// The sum of the weights of its live cells.
    weight: u128,
}

impl Square {
    const EMPTY: Self = Self { population: 0, first: [PRIME; 2], weight: 0 };
    const CELL: Self = Self { population: 1, first: [0; 2], weight: 1 };

    fn with(self, part: Self, corner: [u128; 2]) -> Self {
        Self {
            population: self.population + part.population,
            first: [0, 1].map(|axis| self.first[axis].min(part.first[axis] + corner[axis])),
            weight: (self.weight + part.weight * weight(corner)) % PRIME,
        }
    }
}

/// A number for a place, such that moving cells multiplies the weights of all alike.
fn weight(place: [u128; 2]) -> u128 {
    let mut product = 1;
    for (mut base, mut power) in [0x1234_5678_9abc, 0xfed_cba9_8765].into_iter().zip(place) {
        while power > 0 {
            product = if power % 2 == 1 { product * base % PRIME } else { product };
            (base, power) = (base * base % PRIME, power / 2);
        }
    }
    product
}

/// A file's population, and a fingerprint of its cells that does not depend on where they are.
fn fingerprint(text: &str) -> (u128, u128) {
    let mut squares = vec![Square::EMPTY];
    for line in text.lines().filter(|line| !line.starts_with(['[', '#'])) {
        let mut square = Square::EMPTY;
        let numbers: Vec<usize> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
        if let [level, quarters @ ..] = &numbers[..] {
            for (at, &number) in (0..).zip(quarters) {
                square = square.with(squares[number], [at / 2, at % 2].map(|at| at << (level - 1)));
            }
        }
        for (row, marks) in (0..).zip(line.split('$')) {
            for (col, _) in (0..).zip(marks.chars()).filter(|&(_, mark)| mark == '*') {
                square = square.with(Square::CELL, [row, col]);
            }
        }
        squares.push(square);
    }
    let Square { population, first, weight: sum } = squares[squares.len() - 1];
    (population, sum * weight(first.map(|first| (1 << 60) - first)) % PRIME)
}

/// Runs bgolly's HashLife on a file, and saves `out`.
fn golly(folder: &Folder, file: &Path, options: &str, out: &str) -> String {
    let line = format!("-q -q -a HashLife {options} -o {out}");
    Ran::of(folder.command("bgolly", &line).arg(file).spawn().unwrap()).ok();
    folder.read(out)
}

/// Blinkers 8 cells apart, over a square of 2^level cells a side.
fn blinkers(level: u32) -> String {
    let line = |level: u32| format!("{level}{}\n", format!(" {}", level - 3).repeat(4));
    format!("[M2]\n$$..***$\n{}", (4..=level).map(line).collect::<String>())
}

#[test]
#[ignore = "needs Debian's golly"]
fn gollys_macrocell_files_play_alike() {
    let (folder, mut played) = (Folder::new(), 0);
    for path in Path::new(PATTERNS).read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.to_str().unwrap();
        if name.ends_with("wolfram22.mc") {
            folder.cgol(&format!("run {name} 1")).fails(1, "line 2");
        } else if name.contains(".mc") {
            folder.cgol(&format!("run {name} 768 --engine hashlife --out ours.mc --force")).ok();
            let theirs = golly(&folder, &path, "-m 768 -i 256", "theirs.mc");
            assert_eq!(fingerprint(&folder.read("ours.mc")), fingerprint(&theirs), "{name}");
            played += 1;
        }
    }
    assert!(played >= 24, "{played}");
}

#[test]
#[ignore = "needs Debian's golly"]
fn golly_goes_on_from_a_saved_macrocell_and_cgol_from_gollys() {
    for world in ["--edges none", "--edges wrap", "--edges dead", "--edges none --rule B2-a/S12"] {
        let folder = Folder::new();
        let seed = format!("random:5 --rows 21 --cols 30 --density 30 {world}");
        folder.cgol(&format!("run {seed} --ticks 7 --out early.mc.gz")).ok();
        folder.cgol(&format!("run {seed} --ticks 33 --out late.mc")).ok();
        golly(&folder, &folder.path("early.mc.gz"), "-m 20", "golly.mc");
        assert_eq!(folder.json("run golly.mc 13 --out resumed.mc")["tick"], 33, "{world}");
        let [late, resumed] = ["late.mc", "resumed.mc"].map(|name| fingerprint(&folder.read(name)));
        assert_eq!(late, resumed, "{world}");
    }
}

#[test]
fn a_gun_goes_to_a_trillion_ticks() {
    let folder = Folder::new();
    let population = |options: &str| {
        folder.json(&format!("run gosper-gun --edges none {options}"))["population"]
            .as_u64()
            .unwrap()
    };
    // Five cells more every 30 ticks.
    let expected = population("--ticks 1000 --engine tiles") + (1_000_000_000_000 - 1000) / 6;
    for options in ["", "--engine hashlife --memory 1"] {
        assert_eq!(population(&format!("--ticks 1000000000000 {options}")), expected);
    }
}

#[test]
fn every_engine_gives_the_same_report_and_file() {
    for (seed, ticks) in [("acorn", 6001), ("diehard", 999_999_999)] {
        let folder = Folder::new();
        let [tiles, others @ ..] = ["tiles", "hashlife", "auto"].map(|engine| {
            let line =
                format!("run {seed} {ticks} --edges none --engine {engine} --out {engine}.rle");
            (folder.json(&line), folder.read(&format!("{engine}.rle")))
        });
        assert!(others.iter().all(|other| *other == tiles), "{seed}");
    }
}

#[test]
fn a_vast_pattern_is_played_and_saved_but_never_listed() {
    let folder = Folder::new();
    folder.write("vast.mc", blinkers(21));
    let report = folder.json("run vast.mc 1000001 --out later.mc");
    assert_eq!([&report["edges"], &report["population"]], [&json!("none"), &json!(3u64 << 36)]);
    assert_eq!(folder.json("run later.mc 1 --out again.mc")["tick"], 1_000_002);
    assert_eq!(fingerprint(&folder.read("again.mc")), fingerprint(&blinkers(21)));
    folder.cgol("run vast.mc 0 --out vast.rle").fails(1, ".mc");
    assert!(folder.cgol("run vast.mc").ok().stdout.contains("too large to search"));
}

#[test]
fn the_symmetry_of_a_large_pattern_is_found_from_its_tree() {
    let folder = Folder::new();
    folder.write("large.mc", blinkers(15));
    let report = folder.json("run large.mc 0");
    assert_eq!(report["symmetry"], json!(["left-right", "top-bottom", "half-turn"]));
}

#[test]
fn what_64_bits_cannot_hold_is_an_error() {
    let folder = Folder::new();
    folder.write("countless.mc", blinkers(35));
    folder.cgol("run countless.mc 0").fails(1, "64 bits");
    folder.write("diamond.rle", "x = 1, y = 1, rule = B1234/S01234V\no!");
    folder.cgol("run diamond.rle 10000000000 --edges none").fails(1, "64 bits");
    folder.cgol("run glider 9000000000000000 --edges none").fails(1, "end of the plane");
}
