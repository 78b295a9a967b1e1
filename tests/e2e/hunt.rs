//! `cgol hunt` and the census, against known answers and against `cgol run`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::Folder;

#[test]
fn known_soups() {
    let folder = Folder::new();
    for (soup, sentence) in [
        (3595611, "Died out at tick 34"),
        (23931949, "Settled at tick 27: 2 beehives"),
        (23049121, "period 2 since tick 218: 1 blinker"),
        (3362741, "period 3 since tick 42: 1 pulsar"),
        (14680952, "Touched a wall"),
    ] {
        assert!(folder.cgol(&format!("run soup:{soup}")).stdout.contains(sentence), "{soup}");
    }
    assert_eq!(folder.json("run soup:14680952 --rows 36 --cols 120")["fate"]["since"], 80);
}

#[test]
fn the_first_hundred_thousand() {
    let hunt = Folder::new().json("hunt");
    assert_eq!(
        hunt["fates"],
        json!({"extinct": 25485, "still": 45349, "oscillating": 29166, "running": 0})
    );
    assert_eq!(
        (&hunt["top"][0]["source"], &hunt["top"][0]["fate"]["since"]),
        (&json!("soup:14680952"), &json!(1012))
    );
}

/// Every filter and order must pick out of a full listing just what it picks by itself.
#[test]
fn filters_and_orders_agree_with_the_full_reports() {
    let folder = Folder::new();
    for world in [
        "--rows 12 --cols 15 --max-ticks 60",
        "--rows 9 --cols 9 --edges wrap",
        "--rows 201 --cols 201 --max-ticks 90",
        "--edges none --max-ticks 400",
    ] {
        let hunt = |options: &str| {
            folder.json(&format!("hunt --from 50 --count 200 --top 200 {world} {options}"))
        };
        let all = hunt("");
        let reports = all["top"].as_array().unwrap();
        assert_eq!(
            reports[7],
            folder.json(&format!("run {} {world}", reports[7]["source"].as_str().unwrap()))
        );
        for (kind, count) in all["fates"].as_object().unwrap() {
            let reported = reports.iter().filter(|report| report["fate"]["kind"] == *kind).count();
            assert_eq!(*count, reported, "{world} {kind}");
        }
        let mut objects = BTreeMap::<String, u64>::new();
        for object in reports.iter().flat_map(|report| report["objects"].as_array().unwrap()) {
            *objects.entry(object["apgcode"].to_string()).or_default() +=
                object["count"].as_u64().unwrap();
        }
        let census = hunt("--census");
        let counted = census["objects"].as_array().unwrap().iter();
        let counted = counted
            .map(|object| (object["apgcode"].to_string(), object["count"].as_u64().unwrap()));
        assert_eq!(counted.collect::<BTreeMap<_, _>>(), objects, "{world}");

        let has = |report: &Value, name: &str| {
            report["objects"].as_array().unwrap().iter().any(|object| object["name"] == name)
        };
        let has_both = |report: &Value| has(report, "block") && has(report, "blinker");
        let has_glider = |report: &Value| has(report, "glider");
        let mut filters: Vec<(&str, &dyn Fn(&Value) -> bool)> = vec![
            ("--fate extinct", &|report| report["fate"]["kind"] == "extinct"),
            ("--fate running", &|report| report["fate"]["kind"] == "running"),
            ("--period 2", &|report| report["fate"]["period"] == 2),
            ("--symmetric", &|report| report["symmetry"] != json!([])),
            ("--find Block --find xp2_7", &has_both),
            ("--find glider", &has_glider),
        ];
        if !world.contains("wrap") {
            filters.push(("--clear-of-edges", &|report| report["edge_tick"].is_null()));
        }
        if world.contains("none") {
            filters.push(("--fate moving", &|report| report["fate"]["kind"] == "moving"));
            filters.push(("--fate dispersing", &|report| report["fate"]["kind"] == "dispersing"));
        }
        for (options, passes) in filters {
            let (found, expected) =
                (hunt(options), reports.iter().filter(|report| passes(report)).collect::<Vec<_>>());
            assert_eq!(
                (&found["top"], &found["matches"], &found["fates"]),
                (&json!(expected), &json!(expected.len()), &all["fates"]),
                "{world} {options}"
            );
        }
        for (sort, score) in [
            ("population", "/population"),
            ("period", "/fate/period"),
            ("symmetry", "/symmetric_peak/population"),
        ] {
            let key = |report: &Value| {
                let number: u32 =
                    report["source"].as_str().unwrap()["soup:".len()..].parse().unwrap();
                (
                    std::cmp::Reverse(report.pointer(score).and_then(Value::as_u64).unwrap_or(0)),
                    number,
                )
            };
            assert!(
                hunt(&format!("--sort {sort}"))["top"].as_array().unwrap().is_sorted_by_key(key),
                "{world} {sort}"
            );
        }
    }
}

#[test]
fn threads_and_splits_do_not_change_the_result() {
    let folder = Folder::new();
    let whole = folder.json("hunt --count 3000 --census --threads 1");
    assert_eq!(whole, folder.json("hunt --count 3000 --census --threads 5"));
    let [first, second] = ["--count 1001", "--from 1001 --count 1999"]
        .map(|part| folder.json(&format!("hunt {part}"))["fates"]["still"].as_u64().unwrap());
    assert_eq!(whole["fates"]["still"], first + second);
}

#[test]
fn the_table_names_what_was_hunted_first() {
    let table = Folder::new().cgol("hunt --count 3000 --find ship").ok().stdout;
    let rows: Vec<_> = table.lines().filter(|line| line.starts_with("soup:")).collect();
    assert!(rows.iter().any(|row| row.contains("other")), "{table}");
    assert!(
        rows.iter().all(|row| row.contains("  1 ship") || row.contains("  2 ships")),
        "{table}"
    );
}

#[test]
fn an_unknown_object_suggests_the_nearest() {
    Folder::new().cgol("hunt --find pulser").fails(2, "did you mean `pulsar`");
}

fn sources(hunt: &Value) -> Vec<&str> {
    hunt["top"]
        .as_array()
        .unwrap()
        .iter()
        .map(|report| report["source"].as_str().unwrap())
        .collect()
}

/// Until a soup reaches the outermost ring, it cannot tell a torus from a box.
#[test]
fn a_torus_has_the_same_soups_clear_of_its_edges_as_a_box() {
    let folder = Folder::new();
    for size in
        ["--rows 14 --cols 17 --count 600", "--rows 13 --cols 2000 --count 100 --max-ticks 300"]
    {
        let [walls, torus] = ["dead", "wrap"].map(|edges| {
            folder.json(&format!("hunt {size} --top 600 --clear-of-edges --edges {edges}"))
        });
        assert_eq!(sources(&torus), sources(&walls), "{size}");
        assert!(
            (1..torus["soups"].as_u64().unwrap()).contains(&torus["matches"].as_u64().unwrap())
        );
    }
}

#[test]
fn the_planes_fates_are_only_on_the_plane() {
    let folder = Folder::new();
    folder.cgol("hunt --fate moving").fails(2, "--edges none");
    // Paul Callahan's 5x5 is soup 22,765,623.
    let place = (0..1u64 << 25).find(|k| k * 20_737_779 % (1 << 25) == 22_765_623).unwrap();
    let hunt = folder.json(&format!("hunt --edges none --from {place} --count 1 --fate growing"));
    assert_eq!(
        hunt["fates"],
        json!({"extinct": 0, "still": 0, "oscillating": 0, "moving": 0, "dispersing": 0, "growing": 1, "running": 0})
    );
    assert_eq!(hunt["top"][0]["fate"]["growth"], 16);
}

/// The ranking takes most lifespans from an earlier soup of the same colony; a report plays its own.
#[test]
fn soups_of_one_colony_keep_their_own_lifespans() {
    let hunt = Folder::new()
        .json("hunt --edges none --count 2500 --fate dispersing --top 2500 --threads 1");
    let reports = hunt["top"].as_array().unwrap();
    let rank = |report: &Value| {
        let number: u32 = report["source"].as_str().unwrap()["soup:".len()..].parse().unwrap();
        (std::cmp::Reverse(report["fate"]["since"].as_u64()), number)
    };
    assert!(reports.len() > 300 && reports.iter().is_sorted_by_key(rank));
    assert!(reports.iter().all(|report| report["fate"]["kind"] == "dispersing"));
}

#[test]
fn a_soup_that_explodes_on_the_plane_is_left_running() {
    let hunt = Folder::new().json("hunt --edges none --rule B2/S --count 4 --from 1 --top 1");
    let best = &hunt["top"][0];
    assert_eq!(best["fate"]["kind"], "running");
    let gain = best["population"].as_u64().unwrap() - best["start_population"].as_u64().unwrap();
    assert!((20_001..30_000).contains(&gain), "{gain}");
}

#[test]
fn objects_are_found_by_their_short_names() {
    let folder = Folder::new();
    for (options, apgcode) in [
        ("--find lwss --edges none --count 3000", "xq4_6frc"),
        ("--find eater --count 50000", "xs7_178c"),
    ] {
        let hunt = folder.json(&format!("hunt {options}"));
        let objects = hunt["top"][0]["objects"].as_array().unwrap();
        assert!(objects.iter().any(|object| object["apgcode"] == apgcode), "{options}");
    }
}

/// On the plane, soups that grow into one colony end with the same objects, and these others do not.
#[test]
fn distinct_keeps_the_best_soup_of_each_colony() {
    let folder = Folder::new();
    let hunt = |options: &str| folder.json(&format!("hunt --edges none --count 1500 {options}"));
    let all = hunt("--top 150");
    let mut firsts = all["top"].as_array().unwrap().clone();
    let mut seen = std::collections::HashSet::new();
    firsts.retain(|report| seen.insert(report["objects"].to_string()));
    assert!((20..140).contains(&firsts.len()), "{}", firsts.len());
    for threads in [1, 3] {
        let distinct = hunt(&format!("--top 20 --distinct --threads {threads}"));
        assert_eq!(sources(&distinct), sources(&json!({"top": firsts[..20]})));
        assert_eq!(distinct["matches"], all["matches"]);
    }
}

#[cfg(target_os = "linux")]
mod ctrl_c {
    use super::*;
    use crate::support::{CGOL, Ran, eventually, press_ctrl_c};

    /// Interrupts a hunt once it has worked for half a second.
    fn interrupted(folder: &Folder, options: &str) -> (Value, String) {
        let child = folder.command(CGOL, &format!("hunt --json {options}")).spawn().unwrap();
        // The 14th field is the processor time used, in hundredths of a second.
        let worked = || {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            stat.split(' ').nth(13).unwrap().parse::<u32>().unwrap()
        };
        eventually(
            || if worked() > 50 { Ok(()) } else { Err("the hunt did not start".to_owned()) },
        );
        press_ctrl_c(&child);
        let ran = Ran::of(child);
        assert_eq!(ran.status, Some(130));
        (serde_json::from_str(&ran.stdout).unwrap(), ran.stderr)
    }

    #[test]
    fn prints_the_first_soups_and_a_place_to_go_on_from() {
        let folder = Folder::new();
        let options = "--from 33554431 --sort symmetry --census";
        let (so_far, note) = interrupted(&folder, &format!("--count all {options}"));
        let soups = so_far["soups"].as_u64().unwrap();
        let whole = folder.json(&format!("hunt --count {soups} {options}"));
        assert_eq!((&so_far["fates"], &so_far["objects"]), (&whole["fates"], &whole["objects"]));
        // On a busy machine the last of the best are only named.
        let named = sources(&so_far)
            .into_iter()
            .chain(note.split_whitespace().filter(|word| word.starts_with("soup:")));
        assert_eq!(named.collect::<Vec<_>>(), sources(&whole));
        let from = (33_554_431 + soups) % (1 << 25);
        assert!(note.contains(&format!("--from {from} --count {} ", (1 << 25) - soups)), "{note}");
    }

    #[test]
    fn does_not_wait_for_a_soup_that_would_take_hours() {
        for world in ["--rows 100 --cols 100", "--rows 3000 --cols 3000"] {
            let options =
                format!("{world} --from 1 --rule B2/S --sort symmetry --max-ticks 100000000000");
            let (so_far, _) = interrupted(&Folder::new(), &options);
            assert_eq!(so_far["soups"], 0, "{world}");
        }
    }
}

#[test]
fn a_sheet_shows_each_of_the_best_at_its_start_peak_and_end() {
    let folder = Folder::new();
    let hunt = folder.json("hunt --count 300 --top 3 --sheet best.svg");
    let svg = folder.read("best.svg");
    assert_eq!(svg.matches("Start: tick 0").count(), 3);
    for report in hunt["top"].as_array().unwrap() {
        let (source, since) =
            (report["source"].as_str().unwrap(), report["fate"]["since"].as_u64().unwrap());
        let worlds =
            std::iter::successors(Some(folder.world(source)), |world| Some(world.after(1)));
        let ticks = report["tick"].as_u64().unwrap() as usize;
        let populations: Vec<_> = worlds.take(ticks + 1).map(|world| world.live().len()).collect();
        let most = populations.iter().max().unwrap();
        let peak = populations.iter().position(|population| population == most).unwrap();
        let end = format!("End: tick {since}, {} cells", populations[since as usize]);
        for text in [source, &format!("Peak: tick {peak}, {most} cells"), &end] {
            assert!(svg.contains(text), "no {text}");
        }
    }

    folder.cgol("hunt --count all --sheet best.svg").fails(1, "--force");
    folder.cgol("hunt --count all --sheet best.pdf").fails(2, ".svg");
    let none = folder.cgol("hunt --count 9 --period 77 --sheet none.svg").ok();
    assert!(none.stderr.contains("no sheet"), "{none:?}");
    assert_eq!(folder.files(), ["best.svg"]);
}
