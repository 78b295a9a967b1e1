//! Every family of rules and every surface, with Golly as the judge.

use std::path::{Path, PathBuf};

use fastrand::Rng;

use crate::{
    golly::files_under,
    support::{Folder, Ran},
};

const GOLLY: &str = "/usr/share/golly";

/// An RLE's rule, and its cells as row, column and state, measured from their box's corner.
fn read(rle: &str) -> (String, Vec<[i64; 3]>) {
    let mut lines = rle.lines().filter(|line| !line.starts_with('#'));
    let rule = lines.next().unwrap().split_once("rule = ").unwrap().1.to_owned();
    let (mut cells, mut row, mut col, mut count, mut high) = (Vec::new(), 0, 0, 0, 0);
    for mark in lines.flat_map(str::bytes).take_while(|&mark| mark != b'!') {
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

/// Plays a file in both programs, and compares the cells and the population. Returns how each
/// spells the rule. Tables are in Golly's folder, unless the file is in ours.
#[track_caller]
fn compare(folder: &Folder, file: &Path, options: &str, ticks: u64) -> [String; 2] {
    let tables = if file.starts_with(GOLLY) { format!("{GOLLY}/Rules/") } else { "./".to_owned() };
    let file = file.to_str().unwrap();
    let report = folder.json(&format!("run {file} {ticks} {options} --out ours.rle --force"));
    let (rule, tick) = (report["rule"].as_str().unwrap(), &report["tick"]);
    let algorithm = match rule.strip_prefix("MAP") {
        Some(letters) if [6, 22, 86].contains(&letters.len()) => "QuickLife",
        _ if rule.contains(',') => "Larger than Life",
        _ if !rule.contains('/') => "RuleLoader",
        _ if file.ends_with(".mc") && rule.starts_with('B') => "HashLife",
        _ if rule.starts_with('B') => "QuickLife",
        _ => "Generations",
    };
    let mut golly = folder.command("bgolly", &format!("-q -q -s {tables} -m {tick} -o golly.rle"));
    Ran::of(golly.args(["-a", algorithm, file]).spawn().unwrap()).ok();
    let [ours, gollys] = ["ours.rle", "golly.rle"].map(|name| read(&folder.read(name)));
    std::fs::remove_file(folder.path("golly.rle")).unwrap();
    assert!(ours.1 == gollys.1, "{file} plays differently under {}", ours.0);
    assert_eq!(report["population"], gollys.1.len(), "{file} under {rule}");
    [ours.0, gollys.0]
}

/// Writes `start.rle`, with half its cells in any state below `states`.
fn write_soup(
    folder: &Folder,
    random: &mut Rng,
    rule: &str,
    [rows, cols]: [u32; 2],
    states: u8,
) -> PathBuf {
    let mut text = format!("x = {cols}, y = {rows}, rule = {rule}\n");
    for at in 1..=rows * cols {
        text.push(if random.bool() { '.' } else { char::from(b'@' + random.u8(1..states)) });
        text += if at % cols == 0 { "$\n" } else { "" };
    }
    folder.write("start.rle", text + "!\n");
    folder.path("start.rle")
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
        for world in [format!(":P{cols},{rows}"), format!(":T{cols},{rows}"), String::new()] {
            let file = write_soup(&folder, &mut random, &format!("{rule}{world}"), [rows, cols], 2);
            let [ours, gollys] = compare(&folder, &file, "", 35);
            assert_eq!(ours, gollys);
        }
        // Golly reads the states that cgol writes.
        folder.write("later.rle", folder.read("ours.rle"));
        compare(&folder, &folder.path("later.rle"), "", 2);
    }
}

#[test]
#[ignore = "needs Debian's golly"]
fn every_surface_plays_and_is_spelt_as_in_golly() {
    let (folder, mut random) = (Folder::new(), Rng::with_seed(19));
    let worlds = [
        "T30+7,20",
        "T30,20-3",
        "K30*,20",
        "K30,20*",
        "K30*+1,20",
        "K30,20*+1",
        "K31*,21",
        "C30,20",
        "C31,21",
        "S30",
        "S31",
        "T0,20",
        "T30,0",
        "P0,20",
        "P30,0",
    ];
    for world in worlds {
        let cols = if world.contains("31") { 31 } else { 30 };
        let rows = if world.starts_with('S') { cols } else { cols - 10 };
        // The last two tell each neighbour from the others, at the corners too.
        for rule in [
            "B3/S23",
            "B1357/S02468",
            "B026/S1",
            "345/2/4",
            "B135/S0246H",
            &any_map(&mut random, 86),
        ] {
            let file =
                write_soup(&folder, &mut random, &format!("{rule}:{world}"), [rows, cols], 2);
            let [ours, gollys] = compare(&folder, &file, "", 21);
            assert_eq!(ours.split_once(':').unwrap().1, gollys.split_once(':').unwrap().1);
        }
        // Golly goes on from what cgol saves, in either format.
        for name in ["saved.rle", "saved.mc"] {
            folder.cgol(&format!("run ours.rle 0 --rule B36/S23 --out {name} --force")).ok();
            compare(&folder, &folder.path(name), "", 4);
        }
    }
}

/// One that leaves empty space empty.
fn any_map(random: &mut Rng, letters: usize) -> String {
    let rest: String = (1..letters).map(|_| random.alphanumeric()).collect();
    format!("MAP{}{rest}", random.uppercase())
}

#[test]
#[ignore = "needs Debian's golly"]
fn random_b0_map_hexagonal_and_wide_rules_play_as_in_golly() {
    let (folder, mut random) = (Folder::new(), Rng::with_seed(20));
    for round in 0..40 {
        let mut halves =
            |last, has_letters| [1, 0].map(|first| any_half(&mut random, first, last, has_letters));
        let rule = match round % 5 {
            0 => format!("B0{}", halves(8, round % 2 == 0).join("/S")),
            1 => format!("B{}H", halves(6, false).join("/S")),
            2 => any_map(&mut random, [6, 22, 86][round % 3]),
            3 => format!("{}/4", any_map(&mut random, [6, 22, 86][round % 3])),
            _ => {
                let (range, shape) = (random.u32(1..9), ['M', 'N', 'C'][round % 3]);
                let most = 2 * range * (range + 1);
                let mut counts =
                    || format!("{}..{}", random.u32(1..=most / 2), random.u32(most / 2..=most));
                format!(
                    "R{range},C{},M{},S{},B{},N{shape}",
                    round % 4,
                    round % 2,
                    counts(),
                    counts()
                )
            }
        };
        for world in [":P70,50", ":T70,50", ""] {
            let file = write_soup(&folder, &mut random, &format!("{rule}{world}"), [50, 70], 2);
            compare(&folder, &file, "", 9);
        }
    }
}

#[test]
#[ignore = "needs Debian's golly"]
fn random_tables_play_as_in_golly_with_every_symmetry_on_either_engine() {
    let (folder, mut random) = (Folder::new(), Rng::with_seed(21));
    for (kind, around, symmetries) in [
        ("vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"),
        (
            "Moore",
            8,
            "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
        ),
        ("hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        ("oneDimensional", 2, "none reflect permute"),
    ] {
        for symmetry in symmetries.split(' ') {
            let states = if random.bool() { 3 } else { 7 };
            let mut table = format!(
                "@RULE Any\n@TABLE\nn_states:{states}\nneighborhood:{kind}\nsymmetries:{symmetry}\n"
            );
            table += &format!("var y={{2,1}}\nvar z={{{},0,y}}\n", states - 1);
            table.extend(('a'..='i').map(|name| format!("var {name}={{z}}\n")));
            for _ in 0..12 {
                let mut words: Vec<_> = ('a'..='i').take(around + 1).map(String::from).collect();
                let [fixed, bound] = [(); 2].map(|()| random.usize(..=around));
                words[random.usize(..=around)] = "z".to_owned();
                words[fixed] = random.u8(..states).to_string();
                words[bound] = "y".to_owned();
                words.push(if random.bool() {
                    "y".to_owned()
                } else {
                    random.u8(..states).to_string()
                });
                table += &(words.join(",") + "\n");
            }
            folder.write("Any.rule", table);
            let file = write_soup(&folder, &mut random, "Any", [30, 40], states);
            compare(&folder, &file, "--engine tiles", 11);
            compare(&folder, &file, "--engine hashlife", 11);
            folder.cgol("run ours.rle 0 --out saved.mc --force").ok();
            compare(&folder, &folder.path("saved.mc"), "", 3);
        }
    }
}

#[test]
#[ignore = "needs Debian's golly"]
fn gollys_own_patterns_play_alike_or_are_refused_by_name() {
    let (folder, mut played) = (Folder::new(), 0);
    let patterns = Path::new(GOLLY).join("Patterns");
    // `golly.rs` and `hashlife.rs` have these.
    let is_life = |file: &PathBuf| {
        ["Life", "HashLife"].iter().any(|name| file.starts_with(patterns.join(name)))
    };
    for file in files_under(&patterns).iter().filter(|file| !is_life(file)) {
        let opened = folder.cgol(&format!("run {} 0 --json", file.display()));
        let causes = ["von Neumann machines", "zip archive", "script"];
        if opened.status != Some(0) {
            assert!(causes.iter().any(|cause| opened.stderr.contains(cause)), "{opened:?}");
        } else if serde_json::from_str::<serde_json::Value>(&opened.stdout).unwrap()["population"]
            .as_u64()
            < Some(1 << 22)
        {
            compare(&folder, file, "", 100);
            played += 1;
        }
    }
    assert!(played >= 130, "only {played} patterns were compared");
}
