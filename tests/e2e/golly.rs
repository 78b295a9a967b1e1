//! Golly as a second opinion: its own patterns, random worlds, and its lexicon's names.

use std::path::{Path, PathBuf};

use crate::support::{Folder, Ran};

const GOLLY: &str = "/usr/share/golly";

/// The runs of live cells in an RLE, as row, column and length, measured from their box's corner.
pub fn shape(rle: &str) -> Vec<[i64; 3]> {
    let (mut runs, mut row, mut col, mut count) = (Vec::<[i64; 3]>::new(), 0, 0, 0);
    for mark in rle.lines().filter(|line| !line.starts_with(['#', 'x'])).flat_map(str::chars) {
        if let Some(digit) = mark.to_digit(10) {
            count = count * 10 + i64::from(digit);
            continue;
        }
        let length = std::mem::take(&mut count).max(1);
        match (mark, runs.last_mut()) {
            ('o' | 'A' | 'C' | 'E', Some(last)) if [last[0], last[1] + last[2]] == [row, col] => {
                last[2] += length
            }
            ('o' | 'A' | 'C' | 'E', _) => runs.push([row, col, length]),
            _ => {}
        }
        (row, col) = if mark == '$' { (row + length, 0) } else { (row, col + length) };
    }
    let [top, left] = [0, 1].map(|axis| runs.iter().map(|run| run[axis]).min().unwrap_or(0));
    runs.into_iter().map(|[row, col, length]| [row - top, col - left, length]).collect()
}

/// What bgolly has at tick `until`.
pub fn in_golly(folder: &Folder, file: &Path, options: &str, until: u64) -> Vec<[i64; 3]> {
    Ran::of(
        folder
            .command("bgolly", &format!("-q -q -m {until} -o golly.rle {options}"))
            .arg(file)
            .spawn()
            .unwrap(),
    )
    .ok();
    let rle = folder.read("golly.rle");
    std::fs::remove_file(folder.path("golly.rle")).unwrap();
    shape(&rle)
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs Debian's golly"]
fn gollys_own_patterns_load_and_play_alike() {
    let folder = Folder::new();
    let mut played = 0;
    for path in files_under(&Path::new(GOLLY).join("Patterns/Life")) {
        let name = path.to_str().unwrap();
        if name.ends_with(".zip") || name.ends_with(".lua") {
            continue;
        }
        folder.cgol(&format!("run {name} 0 --out start.rle --force")).ok();
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let header = text.lines().find(|line| line.starts_with("x =")).unwrap_or_default();
        let options = if header.contains("LifeHistory") {
            format!("-a RuleLoader -s {GOLLY}/Rules/")
        } else {
            String::new()
        };
        let start = shape(&folder.read("start.rle"));
        assert!(start == in_golly(&folder, &path, &options, 0), "{name} loads differently");

        let edges = if header.contains(':') { "" } else { "--edges none" };
        let report = folder.json(&format!("run {name} 100 {edges} --out end.rle --force"));
        assert!(
            shape(&folder.read("end.rle"))
                == in_golly(&folder, &path, &options, report["tick"].as_u64().unwrap()),
            "{name} plays differently"
        );
        played += 1;
    }
    assert!(played > 120, "only {played} patterns were compared");
}

#[test]
#[ignore = "needs Debian's golly"]
fn golly_resumes_our_worlds_exactly() {
    let folder = Folder::new();
    let mut random = fastrand::Rng::with_seed(12);
    for rule in ["B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B1357/S1357", "B35678/S5678"] {
        for edges in ["dead", "wrap", "none", "dead", "wrap", "none"] {
            let seed = format!(
                "random:{} 3 {} {} --density 30 --rule {rule} --edges {edges}",
                random.u32(..),
                random.u32(3..70),
                random.u32(3..600)
            );
            folder.cgol(&format!("run {seed} --out saved.rle --force")).ok();
            let tick =
                folder.json("run saved.rle 50 --out later.rle --force")["tick"].as_u64().unwrap();
            assert!(
                shape(&folder.read("later.rle"))
                    == in_golly(&folder, &folder.path("saved.rle"), "", tick),
                "{seed}"
            );
        }
    }
}
