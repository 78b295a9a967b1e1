//! `cgol check` on programs written here as students write them.

use serde_json::{Value, json};

use crate::support::{Folder, World};

const SEED: &str = "random:7 --rows 8 --cols 10";

/// A tick of a student's program, which has the named mistake.
fn step(world: &World, mistake: &str) -> World {
    let (rows, cols) = (world.0.len() as i32, world.0[0].len() as i32);
    let mut next = world.clone();
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        let source = if mistake == "in place" { &next } else { world };
        let is_live = |row: i32, col: i32| {
            let (row, col) = match mistake {
                "torus" => (row.rem_euclid(rows), col.rem_euclid(cols)),
                "python" => (row + rows * i32::from(row < 0), col + cols * i32::from(col < 0)),
                "flat" => (row + col.div_euclid(cols), col.rem_euclid(cols)),
                "clamped" => (row.clamp(0, rows - 1), col.clamp(0, cols - 1)),
                "square" if col >= rows => (-1, -1),
                "lost" if row == rows - 1 => (-1, -1),
                _ => (row, col),
            };
            source.0.get(row as usize).and_then(|cells| cells.get(col as usize)) == Some(&true)
        };
        let skipped = match mistake {
            "itself" => &[][..],
            "no corner" => &[0, 4],
            "short loops" => &[2, 4, 5, 6, 7, 8],
            "bottom edge" if row == rows - 1 && col % (cols - 1) != 0 => &[1, 4],
            _ => &[4],
        };
        let block = (0..9).filter(|place| !skipped.contains(place));
        let count = block.filter(|place| is_live(row + place / 3 - 1, col + place % 3 - 1)).count();
        let (alive, is_border) =
            (world.0[row as usize][col as usize], row % (rows - 1) == 0 || col % (cols - 1) == 0);
        next.0[row as usize][col as usize] = match mistake {
            "cleared" if is_border => false,
            "frozen" if is_border => alive,
            "no copy" => alive,
            "one cell" if (row, col) == (4, 4) => !alive,
            "B23/S234" => (2..=3).contains(&count) || alive && count == 4,
            "B03/S23" => count == 3 || count == if alive { 2 } else { 0 },
            _ => count == 3 || alive && count == 2,
        };
    }
    next
}

fn play(folder: &Folder, seed: &str, mistake: &str, ticks: usize) -> Vec<World> {
    let start = Some(folder.world(seed));
    std::iter::successors(start, |world| Some(step(world, mistake))).take(ticks + 1).collect()
}

fn rows(world: &World, [dead, live]: [&str; 2], [left, between, right]: [&str; 3]) -> String {
    let row = |cells: &Vec<bool>| {
        let marks: Vec<_> = cells.iter().map(|&alive| if alive { live } else { dead }).collect();
        format!("{left}{}{right}\n", marks.join(between))
    };
    world.0.iter().map(row).collect()
}

/// As the course's own solution prints it.
fn framed(world: &World, number: impl std::fmt::Display) -> String {
    let border = "-".repeat(world.0[0].len());
    format!(
        "\x1b[H\x1b[2J {border}\n{} {border}{number}\n",
        rows(world, [" ", "X"], ["|", "", "|"])
    )
}

fn numbered(worlds: &[World], number: impl Fn(usize) -> i64) -> String {
    worlds.iter().enumerate().map(|(tick, world)| framed(world, number(tick))).collect()
}

#[track_caller]
fn verdict(folder: &Folder, seed: &str, transcript: &str) -> Value {
    let ran = folder.cgol_with_input(&format!("check {seed} - --json"), transcript);
    let verdict: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
    assert_eq!(ran.status, Some(if verdict["right"] == true { 0 } else { 3 }));
    verdict
}

type Style = fn(&World, usize) -> String;

/// Sends the cursor to each live cell, as ncurses does.
fn placed(world: &World, tick: usize) -> String {
    let cells = world.live().into_iter();
    let cells = cells.map(|(row, col)| format!("\x1b[{};{}H@", row + 4, 2 * col + 30));
    format!("\x1b[2J\x1b[1;30HTick {tick}{}\x1b[14;1H", cells.collect::<String>())
}

/// Ways to print a tick, and whether they number it in the assignment's corner.
const STYLES: [(Style, bool); 25] = [
    // As a line editor prints its prompt.
    (|world, tick| format!("\x1b[1G\x1b[0JOn? \x1b[5Gy\r\r\n{}", &framed(world, tick)[7..]), true),
    (
        |world, tick| {
            let inside = rows(world, [" ", "#"], ["\x1b(0x\x1b(B", "", "\x1b(0x\x1b(B"]);
            format!("\x1b(0lqqqqqqqqqqk\x1b(B\n{inside}\x1b(0mqqqqqqqqqqj\x1b(B Count: {tick}\n")
        },
        true,
    ),
    (
        |world, tick| {
            format!("Generation {tick}{}", framed(world, format!(" {} alive", world.live().len())))
        },
        false,
    ),
    (|world, tick| framed(world, tick), true),
    (|world, _| framed(world, "") + "Continue? (y or n): ", false),
    (
        |world, tick| format!("Generation {tick}:\n{}\n", rows(world, ["0", "1"], ["", " ", " "])),
        false,
    ),
    (
        |world, tick| {
            format!("{}Alive: 5, tick = {tick}\r\n", rows(world, ["0", "1"], ["", "", "\r"]))
        },
        false,
    ),
    (|world, _| rows(world, ["0", "1"], ["[", ", ", "]"]), false),
    (|world, _| format!("Go on? {}", rows(world, ["0", "1"], ["", " ", ""])), false),
    (
        |world, tick| format!("== Step #{tick} ==\n{}", rows(world, [" ", "*"], ["| ", " ", " |"])),
        false,
    ),
    (|world, _| format!("┌─┐\n{}└─┘\n", rows(world, ["  ", "██"], ["│", "", "│"])), false),
    (|world, _| rows(world, ["⬛", "🟩"], ["|", "", "|"]) + "\n", false),
    (|world, _| rows(world, ["o", "\x1b[1;32mx\x1b[0m"], ["|", "|", "|"]) + "\n", false),
    (|world, tick| format!("--- {tick} ---\n{}", rows(world, [".", "#"], ["", "", ""])), false),
    (|world, _| rows(world, ["0", "1"], ["|", " ", "|"]) + "Population 12\n", false),
    (placed, false),
    (
        |world, _| {
            format!("\x1b[H{}", rows(world, ["\x1b[40m  ", "\x1b[42m  "], ["", "", "\x1b[0m"]))
        },
        false,
    ),
    (|world, _| rows(world, ["\x1b[90m■", "\x1b[33m■"], ["", " ", "\x1b[0m"]) + "\n", false),
    (|world, _| rows(world, ["   ", " X "], ["|", "|", "|\n+---+---+---+"]) + "\n", false),
    (|world, _| rows(world, ["False", "True"], ["[", ", ", "]"]) + "\n", false),
    (
        |world, _| format!("[{}]\n", rows(world, ["0", "1"], ["[", ", ", "], "]).replace('\n', "")),
        false,
    ),
    (|world, _| rows(world, ["0", "1"], ["", "\t", ""]) + "\n", false),
    (|world, _| rows(world, ["[ ]", "[*]"], ["", "", ""]) + "\n", false),
    (
        |world, _| {
            format!("{0}\n{1}{0}\n\n", "#".repeat(12), rows(world, [" ", "#"], ["#", "", "#"]))
        },
        false,
    ),
    (
        |world, tick| {
            let rows = rows(world, [" ", "o"], ["", "", ""]);
            rows.lines().fold(format!("Round {tick}\n"), |text, row| text + row.trim_end() + "\n")
        },
        false,
    ),
];

#[test]
fn a_right_program_passes_however_it_prints() {
    let folder = Folder::new();
    let worlds = play(&folder, SEED, "", 12);
    for (style, has_counter) in STYLES {
        let printed = |worlds: &[World], ticks: &[usize], ahead| {
            let frames: String =
                ticks.iter().map(|&tick| style(&worlds[tick], tick + ahead)).collect();
            format!("Life, 50 ticks\n1\n{frames}\nStopped at tick 12\n")
        };
        let all: Vec<_> = (0..=12).collect();
        for ticks in [&all[..], &all[1..], &[0, 0, 1, 2, 2, 3], &[0, 4, 8], &[9]] {
            let printed = printed(&worlds, ticks, 0);
            let verdict = verdict(&folder, SEED, &printed);
            let found = (&verdict["right"], &verdict["frames"]);
            assert_eq!(found, (&json!(true), &json!(ticks.len())), "{printed}");
        }
        let from_one = verdict(&folder, SEED, &printed(&worlds, &all, 1));
        assert_eq!(
            from_one["cause"],
            if has_counter { json!("counter") } else { json!(null) },
            "{}",
            printed(&worlds, &all, 1)
        );
        let wrong = printed(&play(&folder, SEED, "itself", 4), &all[..5], 0);
        assert_eq!(verdict(&folder, SEED, &wrong)["cause"], "counts-itself", "{wrong}");
    }
}

#[test]
fn what_is_in_doubt_is_called_neither_right_nor_wrong() {
    let folder = Folder::new();
    let worlds = play(&folder, SEED, "", 3);
    let check = |printed: &str| folder.cgol_with_input(&format!("check {SEED} -"), printed);
    check(&framed(&worlds[0], 0)).fails(1, "no tick was checked");
    check(&framed(&worlds[0], "").repeat(2)).fails(1, "no tick was checked");
    let mut half_drawn = worlds[2].clone();
    half_drawn.0[4..].clone_from_slice(&worlds[1].0[4..]);
    let screens = [&worlds[0], &worlds[1], &half_drawn, &worlds[3]].map(|world| placed(world, 0));
    check(&screens.concat()).fails(1, "may have been misread");
    let later = rows(&worlds[3], ["-", "o"], ["", " ", ""]);
    check(&(numbered(&worlds[..3], |tick| tick as i64) + &later)).fails(1, "cannot be read");
}

#[test]
fn a_row_that_has_lost_a_mark_is_not_read_out_of_place() {
    let folder = Folder::new();
    let padded = |world| rows(world, [" ", "X"], ["| ", "", " |"]) + "\n";
    let frames: Vec<_> = play(&folder, SEED, "", 3).iter().map(padded).collect();
    // C prints a NUL for a cell that was never set.
    let with = |mark| {
        [&frames[0], &frames[1].replacen("|  ", &format!("| {mark}"), 1), &frames[2]]
            .map(String::as_str)
            .concat()
    };
    assert_eq!(verdict(&folder, SEED, &with("\0"))["right"], true);
    for spoilt in [with(""), with("  ")] {
        folder.cgol_with_input(&format!("check {SEED} -"), &spoilt).fails(1, "cannot be read");
    }
}

#[test]
fn an_empty_world_before_the_game_and_the_seed_after_it_are_no_ticks() {
    let folder = Folder::new();
    let worlds = play(&folder, SEED, "", 4);
    let empty = World(vec![vec![false; 10]; 8]);
    let shown = [&empty].into_iter().chain(&worlds[1..]).chain([&worlds[0]]);
    let verdict = verdict(&folder, SEED, &shown.map(|world| framed(world, "")).collect::<String>());
    assert_eq!((&verdict["right"], &verdict["frames"]), (&json!(true), &json!(4)));
}

#[test]
fn the_reader_is_blamed_only_for_cells_that_fit_no_tick() {
    let folder = Folder::new();
    let said = |worlds: &[World]| {
        let printed: String = worlds.iter().map(|world| framed(world, "")).collect();
        folder.cgol_with_input(&format!("check {SEED} -"), &printed).stdout.replace('\n', " ")
    };
    let mut worlds = play(&folder, SEED, "", 3);
    worlds[1].0[5][0] ^= true;
    let late = said(&worlds[1..]);
    assert!(late.starts_with("Wrong at tick 1") && !late.contains("file is read"), "{late}");
    let other = said(&play(&folder, "random:8 --rows 8 --cols 10", "", 3));
    assert!(other.starts_with("Wrong at tick 0") && other.contains("file is read"), "{other}");
}

#[test]
fn frames_that_are_turned_or_short_are_named_as_such() {
    let folder = Folder::new();
    let worlds = play(&folder, SEED, "", 5);
    let cause = |change: fn(&World) -> World| {
        let worlds: Vec<_> = worlds.iter().map(change).collect();
        verdict(&folder, SEED, &numbered(&worlds, |tick| tick as i64))["cause"].take()
    };
    assert_eq!(cause(|world| World(world.0[..7].to_vec())), "last-row-or-column");
    assert_eq!(
        cause(|world| World(world.0.iter().map(|row| row[..9].to_vec()).collect())),
        "last-row-or-column"
    );
    let turned = |world: &World| {
        World((0..10).map(|col| world.0.iter().map(|row| row[col]).collect()).collect())
    };
    assert_eq!(cause(turned), "rows-for-columns");
}

#[test]
fn each_classic_mistake_is_named_at_its_first_wrong_cell() {
    let folder = Folder::new();
    let right = play(&folder, SEED, "", 12);
    for (mistake, cause) in [
        ("in place", Some("in-place")),
        ("torus", Some("wraps")),
        ("python", Some("wraps")),
        ("flat", Some("wraps")),
        ("itself", Some("counts-itself")),
        ("cleared", Some("dead-border")),
        ("frozen", Some("dead-border")),
        ("B23/S234", Some("rule")),
        ("B03/S23", Some("rule")),
        ("clamped", Some("outside")),
        ("square", Some("rows-for-columns")),
        ("lost", Some("last-row-or-column")),
        ("no corner", Some("neighbours")),
        ("short loops", Some("neighbours")),
        ("bottom edge", Some("neighbours")),
        ("one cell", None),
        ("no copy", None),
    ] {
        let worlds = play(&folder, SEED, mistake, 12);
        let tick = (0..).find(|&tick| worlds[tick] != right[tick]).unwrap();
        let mut cells = (0..8).flat_map(|row| (0..10).map(move |col| (row, col)));
        let differs =
            |&(row, col): &(usize, usize)| worlds[tick].0[row][col] != right[tick].0[row][col];
        let (row, col) = cells.find(differs).unwrap();
        let expected = json!({
            "frames": 13, "right": false, "first_wrong": {"tick": tick, "row": row, "col": col},
            "cause": cause, "rule": (cause == Some("rule")).then_some(mistake), "past_stasis": null,
        });
        for (style, _) in &STYLES[..2] {
            let printed: String =
                (0..).zip(&worlds).map(|(tick, world)| style(world, tick)).collect();
            assert_eq!(verdict(&folder, SEED, &printed), expected, "{mistake}");
        }
    }
}

#[test]
fn the_check_follows_the_rule_and_the_edges_in_force() {
    let folder = Folder::new();
    let printed = |mistake| numbered(&play(&folder, SEED, mistake, 6), |tick| tick as i64);
    let check =
        |options, mistake| verdict(&folder, &format!("{SEED} {options}"), &printed(mistake));
    assert_eq!(check("--edges wrap", "torus")["right"], true);
    assert_eq!(check("--edges wrap", "")["cause"], "dead-border");
    assert_eq!(check("--rule B23/S234", "B23/S234")["right"], true);
    assert_eq!(check("--rule B23/S234", "")["rule"], "B3/S23");
    for seed in ["diehard", "random:3 --rule starwars", "random:3 --rule tlife --edges wrap"] {
        let own = folder.cgol(&format!("{seed} --terminal --yes --max-ticks 9 --speed max")).ok();
        assert_eq!(verdict(&folder, seed, &own.stdout)["right"], true, "{seed}");
    }
}

#[test]
fn a_wrong_counter_is_told_from_wrong_cells() {
    let folder = Folder::new();
    let worlds = play(&folder, SEED, "", 8);
    let again_after_start = framed(&worlds[0], 0) + &numbered(&worlds, |tick| tick as i64 + 1);
    for (printed, tick, words) in [
        (again_after_start, 1, "runs one ahead"),
        (numbered(&worlds[1..], |tick| tick as i64), 0, "runs one behind"),
        (numbered(&worlds, |tick| tick as i64 % 5), 0, "numbered 0 shows tick 5"),
        (numbered(&worlds, |tick| tick as i64 + 1431655765), 1431655765, "runs 1431655765 ahead"),
    ] {
        let verdict = verdict(&folder, SEED, &printed);
        assert_eq!(
            (&verdict["cause"], &verdict["first_wrong"]["tick"]),
            (&json!("counter"), &json!(tick))
        );
        let said = folder.cgol_with_input(&format!("check {SEED} -"), &printed).stdout;
        assert!(
            said.starts_with("The cells are right") && said.replace('\n', " ").contains(words),
            "{said}"
        );
    }
    let both = numbered(&play(&folder, SEED, "in place", 8), |tick| tick as i64 + 1);
    assert_eq!(verdict(&folder, SEED, &both)["cause"], "in-place");
    // The counter is to blame for the first wrong frame, even if cells go wrong later.
    let late = numbered(&play(&folder, "glider.seed", "torus", 70), |tick| tick as i64 + 1);
    assert_eq!(verdict(&folder, "glider", &late)["cause"], "counter");
    let said = folder.cgol_with_input("check glider -", &late).stdout.replace('\n', " ");
    assert!(said.contains("Later a cell goes wrong too") && said.contains("wraps round"), "{said}");
}

#[test]
fn a_wrong_tick_is_shown_beside_the_right_one_and_explained() {
    let folder = Folder::new();
    folder.write("line.seed", "0 0 0 0\n1 1 1 0\n0 0 0 0\n");
    folder.write("out.txt", numbered(&play(&folder, "line.seed", "itself", 1), |tick| tick as i64));
    let ran = folder.cgol("check line.seed out.txt");
    let expected = "\
Wrong at tick 1 (frame 2 of 2, at line 7): 2 cells differ.

       Yours       Right
       0 1 2 3     0 1 2 3
    0  . X . .     . X . .
    1  ! X ! .     . X . .
    2  . X . .     . X . .

  Columns 0 to 3.  ! should be dead   ? should be alive

Row 1, column 0 is alive in your frame. Here it is at tick 0:

         . .
        [X]X   Alive with 1 neighbour: dies of underpopulation (the 3 cells
         . .   beyond the wall are not counted).

Cause: a program that counts each cell among its own neighbours prints exactly
these frames. Skip the middle of the 3x3 block.
";
    assert_eq!((ran.status, &*ran.stdout), (Some(3), expected));
}

#[test]
fn playing_on_past_stasis_is_remarked_but_not_wrong() {
    let folder = Folder::new();
    let check = |ticks| {
        verdict(&folder, "block", &numbered(&play(&folder, "block", "", ticks), |tick| tick as i64))
    };
    assert_eq!((&check(1)["right"], &check(1)["past_stasis"]), (&json!(true), &json!(null)));
    assert_eq!((&check(2)["right"], &check(2)["past_stasis"]), (&json!(true), &json!(1)));
}

#[test]
fn frames_of_another_size_are_refused_unless_the_seed_has_no_world() {
    let folder = Folder::new();
    folder.write("glider.rle", "x = 3, y = 3\nbo$2bo$3o!");
    let worlds = play(&folder, "glider.rle --rows 9 --cols 12 --at 1,1", "", 30);
    let printed = numbered(&worlds, |tick| tick as i64);
    assert_eq!(verdict(&folder, "glider.rle", &printed)["right"], true);
    folder.cgol_with_input("check glider -", &printed).fails(1, "add --rows 9 --cols 12");

    let cut_short = &printed[..printed.len() - 40];
    let ran = folder.cgol_with_input("check glider.rle -", cut_short).ok();
    assert!(ran.stdout.starts_with("All 30 frames") && ran.stderr.contains("line 332"), "{ran:?}");
    folder.cgol_with_input("check glider -", "Segmentation fault\n").fails(1, "holds no frame");
    folder.cgol("check glider missing.txt").fails(1, "cannot read missing.txt");
    folder.cgol("check glider - --rows 60000 --cols 60000").fails(1, "smaller world");
    folder.cgol("check - -").fails(2, "both be standard input");
}

#[test]
fn a_program_does_not_pass_on_the_frames_that_happen_to_be_readable() {
    let folder = Folder::new();
    let worlds = play(&folder, SEED, "", 4);
    let printed = |spoil: fn(usize, String) -> String| -> String {
        let frame = |(tick, world)| {
            format!("Tick {tick}\n{}", spoil(tick, rows(world, ["0", "1"], ["", " ", ""])))
        };
        worlds.iter().enumerate().map(frame).collect()
    };
    for spoilt in [
        printed(|tick, rows| if tick == 3 { rows.replace('1', "2") } else { rows }),
        printed(
            |tick, rows| if tick == 2 { rows.split_once('\n').unwrap().1.into() } else { rows },
        ),
    ] {
        folder.cgol_with_input(&format!("check {SEED} -"), &spoilt).fails(1, "cannot be read");
    }
}

#[test]
fn other_numbers_are_not_taken_for_the_counter() {
    let folder = Folder::new();
    let worlds = play(&folder, SEED, "", 4);
    for words in ["Cells alive this tick: 25", "\x0cPress 1 for next generation 2 to quit", "\x0c"]
    {
        let frame = |world| format!("{words}\n{}", rows(world, ["0", "1"], ["", "", ""]));
        let printed: String = worlds.iter().map(frame).collect();
        assert_eq!(verdict(&folder, SEED, &printed)["right"], true, "{words}");
    }
}

#[test]
fn a_file_named_like_a_command_plays_by_its_path() {
    let folder = Folder::new();
    folder.write("check", "1 1\n1 1\n");
    folder.cgol("check").fails(2, "required arguments");
    assert!(folder.cgol("./check --terminal --yes").ok().stdout.contains("XX"));
}
