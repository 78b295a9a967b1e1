//! `cgol hunt` and the census, against known answers and against `cgol run`.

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
        (14680952, "Reached the edge"),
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
        let has = |report: &Value, name: &str| {
            report["objects"].as_array().unwrap().iter().any(|object| object["name"] == name)
        };
        let filters: [(&str, &dyn Fn(&Value) -> bool); 5] = [
            ("--fate extinct", &|report| report["fate"]["kind"] == "extinct"),
            ("--fate running", &|report| report["fate"]["kind"] == "running"),
            ("--period 2", &|report| report["fate"]["period"] == 2),
            ("--clear-of-edges", &|report| report["edge_tick"].is_null()),
            ("--find Block --find xp2_7", &|report| has(report, "block") && has(report, "blinker")),
        ];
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

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_best_so_far() {
    use crate::support::{CGOL, Ran, eventually, press_ctrl_c};
    let folder = Folder::new();
    let child = folder.command(CGOL, "hunt --count all --sort symmetry --json").spawn().unwrap();
    // The 14th field is the processor time used, in hundredths of a second.
    let worked = || {
        std::fs::read_to_string(format!("/proc/{}/stat", child.id()))
            .unwrap()
            .split(' ')
            .nth(13)
            .unwrap()
            .parse::<u32>()
            .unwrap()
    };
    eventually(|| if worked() > 50 { Ok(()) } else { Err("the hunt did not start".to_owned()) });
    press_ctrl_c(&child);
    let ran = Ran::of(child);
    let so_far: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(ran.status, Some(130));
    assert_eq!(so_far["fates"], folder.json(&format!("hunt --count {}", so_far["soups"]))["fates"]);
}
