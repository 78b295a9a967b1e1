//! Catagolue's soups, rarity and sweeps of density.

use serde_json::{Value, json};

use crate::support::Folder;

fn count_of(objects: &Value, name: &str) -> u64 {
    let kind = objects.as_array().unwrap().iter().find(|kind| kind["name"] == name);
    kind.map_or(0, |kind| kind["count"].as_u64().unwrap())
}

/// The figures are those of apgluxe 4.2, with the root `cgol`.
#[test]
fn catagolues_soups_and_their_totals_are_those_of_apgluxe() {
    let folder = Folder::new();
    for (symmetry, first_population, objects, kinds, blocks, gliders) in [
        ("C1", 130, 2349, 16, 717, 189),
        ("C2_4", 260, 4102, 16, 1270, 318),
        ("D2_+1", 251, 2193, 16, 764, 114),
        ("C4_1", 505, 3268, 13, 960, 160),
        ("D4_x4", 520, 1746, 16, 458, 28),
        ("D8_1", 485, 1954, 21, 648, 16),
    ] {
        let first = folder.json(&format!("run soup:{symmetry}/cgol0 --ticks 0"));
        assert_eq!(
            (&first["population"], &first["edges"]),
            (&json!(first_population), &json!("none"))
        );
        let census =
            &folder.json(&format!("hunt --soups {symmetry} --count 100 --census"))["objects"];
        let counts = census.as_array().unwrap().iter().map(|kind| kind["count"].as_u64().unwrap());
        assert_eq!(
            (counts.len(), counts.sum(), count_of(census, "block"), count_of(census, "glider")),
            (kinds, objects, blocks, gliders),
            "{symmetry}"
        );
    }
    folder.cgol("run soup:C3/cgol0").fails(2, "D8_1");
}

#[test]
fn a_list_is_the_same_from_either_end_and_names_soups_that_open() {
    let folder = Folder::new();
    let lifespans = |options: &str| {
        let hunt =
            folder.json(&format!("hunt --soups D4_+2 --root a/b --count 40 --top 40 {options}"));
        let best = &hunt["top"][0];
        assert_eq!(
            folder.json(&format!("run {}", best["source"].as_str().unwrap()))["fate"],
            best["fate"]
        );
        let top = hunt["top"].as_array().unwrap().iter();
        top.map(|report| report["fate"]["since"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    let shortest = lifespans("--reverse");
    assert!(shortest.is_sorted() && shortest.iter().rev().eq(&lifespans("")));
}

#[test]
fn the_rarest_object_is_named_first_with_its_odds() {
    let folder = Folder::new();
    let hunt = folder.json("hunt --soups C1 --count 100 --census --sort rarity --top 1");
    let rarest = hunt["objects"].as_array().unwrap().iter().filter(|kind| kind["count"] == 1);
    let table = folder.cgol("hunt --soups C1 --count 100 --sort rarity --top 1").stdout;
    let (_, line) = table.split_once("1 in ").unwrap();
    let (odds, objects) = line.split_once(' ').unwrap();
    assert!(odds.replace(',', "").parse::<u64>().unwrap() > 50, "{table}");
    let names = rarest.map(|kind| format!("1 {}", kind["name"].as_str().unwrap_or_default()));
    assert!(names.into_iter().any(|name| objects.trim_start().starts_with(&name)), "{table}");
}

#[test]
fn a_sweep_holds_the_means_of_its_worlds_and_replaces_no_file() {
    let folder = Folder::new();
    let sweep = "hunt --soups random --density 0..30 --count 4 --rows 10 --cols 20";
    folder.cgol(sweep).ok();
    let runs =
        (0..4).map(|n| folder.json(&format!("run random:{n} --density 30 --rows 10 --cols 20")));
    let (ticks, cells) = runs.fold((0.0, 0.0), |(ticks, cells), run| {
        (
            ticks + run["fate"]["since"].as_f64().unwrap(),
            cells + run["population"].as_f64().unwrap(),
        )
    });
    let table = folder.read("density.csv");
    let rows: Vec<_> = table.lines().collect();
    assert_eq!((rows.len(), rows[1]), (32, "0,4,0.00,0.0000,4,0"));
    assert!(
        rows[31].starts_with(&format!("30,4,{:.2},{:.4},", ticks / 4.0, cells / 8.0)),
        "{table}"
    );
    assert!(folder.read("density.svg").contains("Lifespan (ticks)"));

    folder.cgol(sweep).ok();
    assert_eq!(folder.files(), ["density-2.csv", "density-2.svg", "density.csv", "density.svg"]);
    folder.cgol(&format!("{sweep} --series density.csv")).fails(1, "already exists");
    folder.cgol(&format!("{sweep} --find block")).fails(2, "give one density");
    folder.cgol("hunt --density 5..95").fails(2, "--soups random");
}

#[test]
fn a_gun_and_its_eater_are_named_apart() {
    let folder = Folder::new();
    assert_eq!(folder.json("hunt --count 10 --find Glider-Gun")["matches"], 0);
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";
    for (gap, left) in [(12, 34), (34, 56)] {
        let eater = format!("{left}b2o${left}bobo${0}bo${0}b2o", left + 2);
        folder.write("eaten.rle", format!("x = 0, y = 0\n{gun}{gap}${eater}!"));
        for world in ["", "--rows 60 --cols 70", "--rows 60 --cols 70 --edges wrap"] {
            let objects = &folder.json(&format!("run eaten.rle {world}"))["objects"];
            assert_eq!(
                objects,
                &json!([
                    {"name": "eater 1", "apgcode": "xs7_178c", "count": 1},
                    {"name": "glider gun", "apgcode": null, "count": 1},
                ]),
                "{gap} {world}"
            );
        }
    }
}
