//! The library: each pattern does what is said of it, and is found, named and read back.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::{
    golly::{in_golly, shape},
    support::Folder,
};

/// The patterns beyond the bundled seeds, which `run.rs` holds to their own lines.
fn patterns(folder: &Folder) -> Vec<Value> {
    let seeds = std::fs::read_to_string("seeds/index.txt").unwrap().lines().count();
    folder.json("list").as_array().unwrap()[seeds..].to_vec()
}

fn text<'a>(pattern: &'a Value, key: &str) -> &'a str {
    pattern[key].as_str().unwrap()
}

/// What stands in the last brackets of a description, without the commas in its numbers.
fn fact(pattern: &Value) -> String {
    let (_, fact) = text(pattern, "description").split_once(" (").unwrap();
    fact.strip_suffix(')')
        .unwrap()
        .replace(", ", "; ")
        .replace(',', "")
        .replace("(21)", "(2,1)")
        .replace("(87)", "(8,7)")
}

/// The tick of a fact such as `192 cells at tick 180`.
fn tick_of_count(fact: &str) -> Option<u64> {
    Some(fact.split_once(" cells at tick ")?.1.parse().unwrap())
}

fn fact_in(report: &Value) -> String {
    let Value::Object(fate) = &report["fate"] else { panic!("{report}") };
    let (since, period, population) = (&fate["since"], &fate["period"], &report["population"]);
    match (fate["kind"].as_str().unwrap(), since == 0) {
        ("running", _) => format!("{population} cells at tick {}", report["tick"]),
        ("still", true) => format!("{population} cells"),
        ("oscillating", true) => format!("period {period}"),
        ("moving", true) => format!("{}; period {period}", fate["speed"].as_str().unwrap()),
        ("growing", _) if fate.contains_key("swing") => {
            format!("gains {} to {} cells every {period} ticks", fate["swing"][0], fate["swing"][1])
        }
        ("growing", _) => format!("gains {} cells every {period} ticks", fate["growth"]),
        ("extinct", _) => format!("dies out at tick {since}"),
        _ => format!("settles at tick {since}"),
    }
}

#[test]
fn every_pattern_does_what_the_list_says() {
    let folder = Folder::new();
    let patterns = patterns(&folder);
    assert!(patterns.len() >= 100);
    for pattern in &patterns {
        let (name, fact) = (text(pattern, "name"), fact(pattern));
        let ticks = tick_of_count(&fact).map(|ticks| format!("--ticks {ticks}"));
        let report = folder.json(&format!("run {name} {}", ticks.unwrap_or_default()));
        assert_eq!(fact_in(&report), fact, "{name}");
        assert_eq!((&report["edges"], &report["rule"]), (&json!("none"), &pattern["rule"]));
        let fates: &[_] = match text(pattern, "kind") {
            "still life" => &["still"],
            "oscillator" => &["oscillating"],
            "spaceship" => &["moving"],
            "gun" | "puffer" | "growth" => &["growing", "running"],
            "methuselah" => &["oscillating", "dispersing"],
            _ => &[report["fate"]["kind"].as_str().unwrap()],
        };
        assert!(fates.contains(&report["fate"]["kind"].as_str().unwrap()), "{name}");

        let line = text(pattern, "description");
        if let Some(code) = pattern["apgcode"].as_str() {
            let [object] = &report["objects"].as_array().unwrap()[..] else { panic!("{report}") };
            let called = text(object, "name").replace(' ', "-").replace('\'', "");
            assert_eq!((&*called, text(object, "apgcode")), (name, code));
        } else if let Some((soup, rest)) =
            line.split_once(", ").filter(|_| line.starts_with("soup:"))
        {
            let same = folder.cgol(&format!("run {soup} --edges none")).ok().stdout;
            assert_eq!(
                same.lines().nth(1),
                folder.cgol(&format!("run {name}")).stdout.lines().nth(1)
            );
            let left = rest.split(" (").next().unwrap().split("leaves ").nth(1).unwrap_or_default();
            assert!(!left.starts_with(char::is_numeric) || same.contains(left), "{name}: {same}");
        }
        let numbers = ["Six", "Seven", "Eight", "Nine", "Ten", "Thirteen", "Nineteen", "Twenty"];
        for (word, count) in numbers.into_iter().zip([6, 7, 8, 9, 10, 13, 19, 20]) {
            assert!(
                !line.starts_with(&format!("{word} ")) || pattern["population"] == count,
                "{name}"
            );
        }
    }
}

type Cells = BTreeSet<(i64, i64)>;

fn cells_of(folder: &Folder, seed: &str) -> Cells {
    folder.cgol(&format!("run {seed} --ticks 0 --out cells.rle --force")).ok();
    let runs = shape(&folder.read("cells.rle")).into_iter();
    runs.flat_map(|[row, col, length]| (col..col + length).map(move |col| (row, col))).collect()
}

/// B3/S23 on the plane, as the textbook has it.
fn next(cells: &Cells) -> Cells {
    let mut in_block = HashMap::<_, u8>::new();
    for (row, col) in cells {
        (0..9).for_each(|place| {
            *in_block.entry((row + place / 3 - 1, col + place % 3 - 1)).or_default() += 1
        });
    }
    in_block.retain(|cell, count| *count == 3 || *count == 4 && cells.contains(cell));
    in_block.into_keys().collect()
}

#[test]
fn every_apgcode_is_a_seed_that_comes_round_as_its_prefix_says() {
    let folder = Folder::new();
    let patterns = patterns(&folder).into_iter().filter(|pattern| pattern["rule"] == "B3/S23");
    let codes: Vec<_> =
        patterns.filter_map(|pattern| pattern["apgcode"].as_str().map(str::to_owned)).collect();
    assert!(codes.len() >= 100);
    for code in codes {
        let start = cells_of(&folder, &code);
        let mut cells = start.clone();
        let (period, shift) = (1..=200)
            .find_map(|period| {
                cells = next(&cells);
                let (from, to) = (start.first()?, cells.first()?);
                let by = (to.0 - from.0, to.1 - from.1);
                let moved = start.iter().map(|(row, col)| (row + by.0, col + by.1));
                moved.eq(cells.iter().copied()).then_some((period, by))
            })
            .expect(&code);
        let prefix = match (period, shift) {
            (1, (0, 0)) => format!("xs{}_", start.len()),
            (_, (0, 0)) => format!("xp{period}_"),
            _ => format!("xq{period}_"),
        };
        assert!(code.starts_with(&prefix), "{code} is {prefix}");
    }
}

#[test]
fn the_list_keeps_the_seeds_first_and_filters_by_words() {
    let folder = Folder::new();
    let list = folder.cgol("list").ok().stdout;
    assert!(list.starts_with(&std::fs::read_to_string("seeds/index.txt").unwrap()));
    assert_eq!(list.lines().count(), folder.json("list").as_array().unwrap().len());

    let names = |words: &str| {
        let list = folder.cgol(&format!("list {words}")).ok().stdout;
        list.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(names("Sir Robin"), ["sir-robin"]);
    assert_eq!(names("LWSS"), ["lightweight-spaceship"]);
    assert_eq!(names("copperhead"), ["copperhead", "fireship"]);
    assert_eq!(names("guns gosper 1971"), ["new-gun"]);
    assert_eq!(names("c/7 orthogonal"), ["loafer"]);
    let none = folder.cgol("list coperhead").ok();
    assert!(none.stdout.is_empty() && none.stderr.contains("did you mean `copperhead`?"));
    assert_eq!(folder.json("list nothing-at-all"), json!([]));
    assert_eq!(
        folder.json("list loafer")[0],
        json!({
            "name": "loafer", "aliases": [], "kind": "spaceship", "finder": "Josh Ball", "year": 2013,
            "description": "Pushes a loaf ahead of itself (c/7 orthogonal, period 7)",
            "rule": "B3/S23", "population": 21, "apgcode": "xq7_3nw17862z6952",
        })
    );
}

#[test]
fn a_pattern_answers_to_its_names_and_takes_options() {
    let folder = Folder::new();
    assert_eq!(folder.json("run Koks_Galaxy")["source"], "koks-galaxy");
    assert_eq!(folder.json("run lwss.seed")["edges"], "dead");
    assert_eq!(folder.json("run copperhead --edges wrap")["objects"][0]["name"], "copperhead");
    // A student's missing file must not be taken for a pattern that has none.
    folder.cgol("run loop.seed").fails(1, "did you mean `loop`?");
    folder.write("loop", "1 1\n1 1\n");
    assert_eq!(folder.json("run loop")["population"], 4);
}

#[test]
fn every_listed_rule_plays_what_shows_it_best() {
    let folder = Folder::new();
    let rules = folder.json("list --rules");
    assert_eq!(folder.cgol("list --rules").stdout.lines().count(), rules.as_array().unwrap().len());
    assert_eq!(folder.json("list --rules brians")[0]["rule"], "/2/3");
    for rule in rules.as_array().unwrap() {
        let soup = || format!("random:1 --density {} --rows 200 --cols 200", rule["density"]);
        let seed = rule["pattern"].as_str().map_or_else(soup, str::to_owned);
        let name = text(rule, "name").replace(' ', "");
        let report = folder.json(&format!("run {seed} --rule {name} --ticks 5"));
        assert!(report["rule"] == rule["rule"] && report["population"] != 0, "{report}");
    }
}

#[test]
#[ignore = "needs Debian's golly"]
fn patterns_with_no_apgcode_go_as_in_golly() {
    let folder = Folder::new();
    let patterns = patterns(&folder).into_iter().filter(|pattern| pattern["apgcode"].is_null());
    for pattern in patterns.filter(|pattern| text(pattern, "rule").starts_with('B')) {
        let (name, tick) = (text(&pattern, "name"), tick_of_count(&fact(&pattern)).unwrap_or(500));
        folder.cgol(&format!("run {name} --ticks 0 --out start.rle --force")).ok();
        let end = folder.json(&format!("run {name} --ticks {tick} --out end.rle --force"));
        let theirs =
            in_golly(&folder, &folder.path("start.rle"), "", end["tick"].as_u64().unwrap());
        assert!(shape(&folder.read("end.rle")) == theirs, "{name}");
    }
}

#[test]
#[ignore = "needs Debian's golly"]
fn objects_are_named_as_in_the_life_lexicon() {
    let folder = Folder::new();
    let pages = std::fs::read_dir("/usr/share/golly/Help/Lexicon").unwrap();
    let lexicon: String = pages
        .map(|page| std::fs::read(page.unwrap().path()).unwrap())
        .map(|page| String::from_utf8_lossy(&page).to_lowercase())
        .collect();
    let mut checked = 0;
    let patterns = folder.json("list");
    let patterns = patterns.as_array().unwrap().iter().filter(|one| one["rule"] == "B3/S23");
    for code in patterns.filter_map(|pattern| pattern["apgcode"].as_str()) {
        let name = folder.json(&format!("run {code}"))["objects"][0]["name"].clone();
        let heading = format!(":</a><b>{}</b>", name.as_str().unwrap());
        let entry =
            lexicon.split_once(&heading).and_then(|(_, rest)| rest.split("<a name=").next());
        let Some((_, picture)) = entry.and_then(|entry| entry.split_once("lexpatt:")) else {
            continue;
        };
        let rows = picture.lines().map(|line| line.trim().trim_end_matches('$')).skip(1);
        let is_row = |line: &&str| !line.is_empty() && line.chars().all(|mark| ".o".contains(mark));
        folder.write("object.cells", rows.take_while(is_row).collect::<Vec<_>>().join("\n"));
        let found = &folder.json("run object.cells --edges none")["objects"][0]["name"];
        assert_eq!(*found, name);
        checked += 1;
    }
    assert!(checked >= 80, "only {checked} names were found");
}
