//! Each kind of file with its right result, each refusal with its place, and round trips.

use std::io::Write;

use super::{read::MOST_LINES, *};
use crate::life::{
    Cell, Edges, Grid, Rule, Size,
    naive::{any_rule, scattered},
};

const WORLD: &str = "0 0 0 0\n0 1 1 0\n0 0 0 1\n";

/// The file's own world, or the box of its live cells.
fn grid_of(pattern: &Pattern) -> Grid {
    let live = pattern.cells.live_box().unwrap_or(Size::new(1, 1).rect());
    let mut grid = Grid::new(
        pattern.world.unwrap_or(live.size()),
        pattern.rule.unwrap_or_default(),
        pattern.edges.unwrap_or_default(),
    );
    let corner = if pattern.world.is_some() { Cell::default() } else { live.corner() };
    let by = pattern
        .position
        .map_or(Cell::default() - corner, |position| grid.size().middle() + position);
    grid.paint_states(pattern.cells.words(by));
    if let Some(piece) = pattern.cells.piece() {
        grid.stamp(piece, by);
    }
    grid.set_tick(pattern.tick);
    grid
}

fn written(format: Format, grid: &Grid) -> Vec<u8> {
    let mut bytes = Vec::new();
    format.write(grid, &mut bytes).unwrap();
    bytes
}

fn check(file: impl AsRef<[u8]>, expected: &str) {
    let shown = String::from_utf8_lossy(file.as_ref()).into_owned();
    let pattern =
        read(file.as_ref().to_vec()).unwrap_or_else(|error| panic!("{shown:?}: {error:?}"));
    assert_eq!(
        String::from_utf8(written(Format::Seed, &grid_of(&pattern))).unwrap(),
        expected,
        "{shown:?}"
    );
}

const GRIDS: &[&str] = &[
    "0000\n0110\n0001",
    "\n 0\u{a0}0\t0  0 \n\n0 1 1 0 # two\n0 0 0 1\n\n",
    "# top\n####\n0,0,0,0\n0,1,1,0\n0,0,0,1\n",
    "sep=;\n0;0;0;0;\n0;1;1;0;\n0;0;0;1;\n;;;;\n",
    "sep=|\n0|0|0|0\n0|1|1|0\n0|0|0|1\n",
    "\"0\",\"0\",\"0\",\"0\"\n\"0\",\"1\",\"1\",\"0\"\n\"0\",\"0\",\"0\",\"1\"\n",
    "0,0;0,0;0,0;0,0\n0,0;1,0;1,0;0,0\n0,0;0,0;0,0;1,0\n",
    "0.0 0. 0e0 0\n0 1.0 1.000e+00 0\n0 0 0 1.\n",
    ",,,\n,1,1,\n,,,1\n",
    "\t\t\t\n\t1\t1\n\t\t\t1\n",
    "[[0,0,0,0],[0,1,1,0],[0,0,0,1]]",
    "[[0 0\n  0 0]\n [0 1\n  1 0]\n [0 0\n  0 1]]\n",
    "[0, 0, 0, 0]\n[0, 1, 1, 0]\n[0, 0, 0, 1]\n",
    "[0 0 0 0; 0 1 1 0; 0 0 0 1]",
    "[\"0000\", \"0110\", \"0001\"]",
    "int grid[3][4] = {{0, 0, 0, 0},\n {0, 1, 1, 0},\n {0, 0, 0, 1}};\n",
    "array([[0., 0., 0., 0.],\n [0., 1., 1., 0.],\n [0., 0., 0., 1.]])\n",
    "Week 10, group 1\n-----\n3 4\n0 0 0 0\n0 1 1 0\n0 0 0 1\n",
    "Try this:\n```text\n0 0 0 0\n0 1 1 0\n0 0 0 1\n```\nGood luck\n",
    "$ cgol mine --terminal\n ----\n|    |\n| XX |\n|   X|\n ----12\nPopulation 3\n",
    "!World 3x4\n\n.OO\n...O\n",
    "#CXRLE Pos=-1,0\nx = 3, y = 2, rule = B3/S23:P4,3\n2o$2bo!",
];

const PATTERNS: &[&str] = &[
    "##\n..#\n",
    "!Name: o$o!\nxx\n__X\n\n\n",
    "!World's smallest\n**-\n  o\n",
    "2o$2bo!",
    "#C a comment\n2o$2bo",
    "x=9,y=9\n5$3b2o$\n5\nbo! and more $ text",
    "Found today\nx = 3, y = 2, rule = 23/3\n2 o $ 2 b o",
    "x = 3, y = 2, rule = LifeHistory\nACB$DBE!",
    "x = 3, y = 2\nxy$2bz!",
    "#CXRLE Pos=-900,77\nx = 3, y = 2\n2o$2bo!",
    "#Life 1.05\n#R 23/3\n#P -70 -1\n**\n#P -68 0\n*\n",
    "#P 0 0\n**\n..*\n",
    "#Life 1.06\n1 0\n-1 -1\n0 -1\n",
];

#[test]
fn every_kind_of_file_in_every_wrapping() {
    let grids = GRIDS.iter().map(|text| (text, WORLD));
    for (text, expected) in grids.chain(PATTERNS.iter().map(|text| (text, "1 1 0\n0 0 1\n"))) {
        check(text, expected);
        check(text.replace('\n', "\r"), expected);
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        check(&windows, expected);
        check(windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), expected);
        check(windows.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), expected);
        let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        zipped.write_all(text.as_bytes()).unwrap();
        check(zipped.finish().unwrap(), expected);
    }
    check(b"# Ren\xe9e\n1 0\n", "1 0\n");
    check(b"Ren\xe9e\x92s\n1\xa00\n", "1 0\n");
}

#[test]
fn a_rule_in_a_comment_counts_however_it_is_spaced() {
    let rule = |text: String| read(text.into()).map(|pattern| pattern.rule);
    let files = |line: &str| {
        [
            format!("{line}\nx = 1, y = 1\no!"),
            format!("#Life 1.05\n{line}\n#P 0 0\n*\n"),
            format!("#Life 1.06\n{line}\n0 0\n"),
        ]
    };
    for line in ["#r 23/36", "#r23/36", "#R23/36", "#R\t23/36", "#R b36s23", "#Rule: B36/S23"] {
        for file in files(line) {
            assert_eq!(rule(file).unwrap(), "B36/S23".parse::<Rule>().ok(), "{line}");
        }
    }
    for file in files("#Rotated by 1/4") {
        assert_eq!(rule(file).unwrap(), None);
    }
    for file in files("#R34/2H") {
        assert!(rule(file).unwrap_err().problem.contains("hexagonal"));
    }
    assert_eq!(rule("#R -22 -57\nx = 1, y = 1\no!".to_owned()).unwrap(), None);
}

#[test]
fn the_format_tells_what_a_file_was_made_for() {
    for (text, expected) in [
        ("x = 1, y = 1\no!", MadeFor::Plane),
        ("#Life 1.05\n#P 0 0\n*\n", MadeFor::Plane),
        ("#Life 1.06\n0 0\n", MadeFor::Plane),
        ("!Name: dot\nO\n", MadeFor::Plane),
        ("0 1\n", MadeFor::Walls),
        ("x = 1, y = 1, rule = B3/S23:P3,3\no!", MadeFor::Either),
        ("!Name: dot\n!World 2x2\nO\n", MadeFor::Either),
        (".O\n", MadeFor::Either),
    ] {
        assert_eq!(read(text.into()).unwrap().made_for, expected, "{text:?}");
    }
}

#[test]
fn comments_give_the_title_and_the_finder() {
    for (text, title, finder) in [
        ("#N Dot\n#O A. Nonymous\nx = 1, y = 1\no!", Some("Dot"), Some("A. Nonymous")),
        ("#N dot.RLE\nx = 1, y = 1, rule = B3/S23:T3,3\no!", Some("dot"), None),
        ("#Life 1.05\n#D Name: Dot v1.2\n#N\n#P 0 0\n*\n", Some("Dot v1.2"), None),
        ("!Name: \u{1b}[2J\n!Author: Ren\u{e9}e\nO\n", Some("\\u{1b}[2J"), Some("Ren\u{e9}e")),
        ("#O O\n", None, None),
    ] {
        let credits = read(text.into()).unwrap().credits;
        assert_eq!(
            (credits.title.as_deref(), credits.finder.as_deref()),
            (title, finder),
            "{text:?}"
        );
    }
}

#[test]
fn a_late_tick_is_saved_so_that_it_can_be_read() {
    let mut grid = grid_of(&read(b"3o!".to_vec()).unwrap());
    for (tick, kept) in [((1 << 62) + 5, (1 << 62) + 5), (1 << 63, 0)] {
        grid.set_tick(tick);
        assert_eq!(read(written(Format::Rle, &grid)).unwrap().tick, kept);
        assert_eq!(Format::Rle.losses(&grid).is_empty(), tick == kept);
    }
}

#[test]
fn a_picture_is_as_large_as_its_marks() {
    for (text, size) in [(".O  \nOO \n  \n", Size::new(2, 2)), (" X  \n\nXX\n\n", Size::new(3, 4))]
    {
        assert_eq!(read(text.into()).unwrap().outline, Some(size.rect()), "{text:?}");
    }
}

#[test]
fn a_skipped_title_is_reported() {
    assert_eq!(
        read(b"\nMy seed\n0 1\n".to_vec()).unwrap().notes,
        ["line 2, `My seed`, was skipped as a title"]
    );
}

#[test]
fn refusals_name_the_cause_and_the_place() {
    for (text, cause, place) in [
        (" \n", "empty", None),
        ("a\0b", "binary", None),
        ("Dear diary\n", "no rows", None),
        ("0 0 0\n0 1 0\n0 1\n", "has 2 values", Some((3, 4))),
        ("0 0\n0 1 0\n0 1 0\n", "has 2 values", Some((1, 4))),
        ("0 0 0\n0 1 0 1\n0 1 0\n", "has 4 values", Some((2, 7))),
        ("0 0 0\n0 1\n", "has 2 values", Some((2, 4))),
        ("0 0 0\n0 2 0\n", "`2`", Some((2, 3))),
        ("0 0 0\n0 0.5 0\n", "`0.5`", Some((2, 3))),
        ("0 0 0\n0 10\n", "`10`", Some((2, 3))),
        ("0 O 0\n0 1 0\n", "`O`", Some((1, 3))),
        ("O O l\n0 1 0\n", "`O`", Some((1, 1))),
        ("0102\n0100\n", "`2`", Some((1, 4))),
        ("0,,1\n0,,1\n", "blank", Some((1, 3))),
        ("#DIV/0!;0\n0;1\n", "`#DIV/0!`", Some((1, 1))),
        (",1,\n,#N/A,1\n", "`#N/A`", Some((2, 2))),
        ("0 1 oops\n0 1 0\n", "`oops`", Some((1, 5))),
        ("4 2\n0 1\n", "announces 4 rows", Some((1, 1))),
        ("..O.\n.0O.\n", "`0`", Some((2, 2))),
        ("0 1\n0 \u{1b}[2J\n", "\\u{1b}", Some((2, 3))),
        (" --\n|X |\n|X|\n --0\n", "2 cells", Some((3, 1))),
        ("!World 1x1\nOO\n", "cannot hold", Some((1, 7))),
        ("x = 1, y = 1\n4294967297o!", "too large", Some((2, 1))),
        ("x = 1, y = 1\no99999999999999999999999$o!", "too large", Some((2, 25))),
        ("x = 1, y = 1\no?o!", "`?`", Some((2, 2))),
        ("x = 1, y = 1, rule = B3/S23:T0,9\no!", "size of 0", Some((1, 29))),
        ("x = 1, y = 1, rule = B3/S23:T9+1,9\no!", "shifted", Some((1, 29))),
        ("x = 1, y = 1, rule = B3/S23:K9*,9\no!", "Klein", Some((1, 29))),
        ("x = 1, y = 1, rule = B2/S34H\no!", "hexagonal", Some((1, 22))),
        ("x = 1, y = 1, rule = LifeHistory\nAF!", "state 6", Some((2, 2))),
        ("#Life 1.06\n0 0\n-7000000000000000 0\n", "not a place", Some((3, 1))),
    ] {
        let error = read(text.into()).err().unwrap_or_else(|| panic!("{text:?} was accepted"));
        assert!(error.problem.contains(cause), "{text:?}: {error:?}");
        assert_eq!(error.place.map(|place| (place.line, place.column)), place, "{text:?}");
    }
}

#[test]
fn endless_text_is_refused_but_a_long_list_is_read() {
    let problem = |text: String| read(text.into()).err().unwrap().problem;
    assert!(problem("\n".repeat(MOST_LINES) + "0\n1\n").contains("more lines"));
    assert!(problem("0".repeat(5 << 20)).contains("too large"));
    check(format!("{{{{0, 1}},{}{{1, 0}}}}", " ".repeat(5 << 20)), "0 1\n1 0\n");
}

#[test]
fn every_writer_round_trips() {
    let mut random = fastrand::Rng::with_seed(9);
    for round in 0..200 {
        let most = if round % 10 == 0 { 600 } else { 5 };
        let size = Size::new(random.i64(1..5), random.i64(1..most));
        let (rule, edges) =
            (any_rule(&mut random), if random.bool() { Edges::Wrap } else { Edges::Dead });
        let mut grid = scattered(&mut random, size, rule, edges);
        grid.set_tick(random.u64(..1000));
        for (_, format) in Format::EXTENSIONS {
            let back = grid_of(&read(written(format, &grid)).unwrap());
            assert!(back.size() == size && back.same_cells(&grid), "{format:?} in round {round}");
            assert_eq!(
                (back.rule(), back.edges(), back.tick()) == (rule, edges, grid.tick()),
                format.losses(&grid).is_empty()
            );
        }
    }
}

#[test]
fn the_plane_round_trips_however_far_apart_its_cells_are() {
    let mut random = fastrand::Rng::with_seed(11);
    for round in 0..100 {
        let mut grid =
            Grid::new(Size::new(random.i64(1..99), 7), any_rule(&mut random), Edges::None);
        let reach = [9, 900, 999_999_999_999_000][round % 3];
        for _ in 0..random.usize(..20) {
            let first = Cell::new(random.i64(-reach..reach), random.i64(-reach..reach));
            grid.set((0..random.i64(1..200)).map(|col| first + Cell::new(0, col)), true);
        }
        grid.set_tick(random.u64(..1000));
        let back = grid_of(&read(written(Format::Rle, &grid)).unwrap());
        let settings = |grid: &Grid| (grid.size(), grid.rule(), grid.edges(), grid.tick());
        assert!(back.same_cells(&grid) && settings(&back) == settings(&grid), "round {round}");

        let Some(live) = grid.live_box().filter(|_| reach < 1000) else { continue };
        for format in [Format::Seed, Format::Csv, Format::Cells] {
            let mut back = Grid::new(grid.size(), grid.rule(), Edges::None);
            back.paint_states(read(written(format, &grid)).unwrap().cells.words(live.corner()));
            assert!(back.same_cells(&grid), "{format:?} in round {round}");
        }
    }
}

#[test]
fn damaged_files_give_a_pattern_or_a_place_inside_them() {
    let mut random = fastrand::Rng::with_seed(10);
    let spare = GRIDS.concat() + &PATTERNS.concat();
    for text in GRIDS.iter().chain(PATTERNS).cycle().take(20_000) {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            let (at, from) = (random.usize(..=bytes.len()), random.usize(..spare.len() - 9));
            match random.u8(..4) {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, random.u8(..)),
                _ => drop(bytes.splice(
                    at..bytes.len().min(at + random.usize(..3)),
                    spare.as_bytes()[from..][..random.usize(..9)].to_vec(),
                )),
            }
        }
        let lines = bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() + 1;
        match read(bytes) {
            Ok(pattern) => {
                assert!(pattern.world.is_none_or(Size::is_within_limits))
            }
            Err(error) => assert!(error.place.is_none_or(|place| place.line <= lines)),
        }
    }
}
