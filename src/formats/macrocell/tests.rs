use fastrand::Rng;

use super::write;
use crate::formats::{Pattern, error::Fault, fields::NO_TABLES};
use crate::life::{
    Cell, Edges, Grid, Rect, Size,
    naive::{Family, any_rule_of, scattered},
};

const GLIDER: &str = "[M2] (golly 2.0)\n#R B3/S23\n$$..*$...*$.***$$$$\n4 0 0 0 1\n5 0 0 0 2\n";

fn read(text: &str) -> Result<(Pattern, Grid), Fault<'_>> {
    let pattern = super::read(text, NO_TABLES)?;
    let grid = pattern.cells.piece().unwrap().clone();
    Ok((pattern, grid))
}

fn written(grid: &Grid) -> String {
    let mut text = Vec::new();
    write(grid, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// 8x8 cells over and over, in a square of `level`.
fn wallpaper(cells: &str, level: u32) -> String {
    let line = |level: u32| format!("{level}{}\n", format!(" {}", level - 3).repeat(4));
    format!("[M2]\n{cells}\n{}", (4..=level).map(line).collect::<String>())
}

#[test]
fn cells_lie_about_the_middle_of_a_tree_of_any_depth() {
    for (text, corner) in [
        (GLIDER, Cell::new(10, 9)),
        (&GLIDER.replace('\n', " \r\n\n"), Cell::new(10, 9)),
        ("[M2]\n$$..*$...*$.***\n4 1 0 0 0", Cell::new(-6, -7)),
        ("[M2]\n$$..*$...*$.***", Cell::new(-2, -3)),
        (
            "[M2]\n#R LifeHistory\n1 2 3 0 0\n1 0 0 5 4\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4",
            Cell::new(-2, -2),
        ),
    ] {
        let (pattern, grid) = read(text).unwrap();
        let mut cells: Vec<_> = grid.live_cells(Rect::PLANE).collect();
        cells.sort();
        let glider = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];
        assert_eq!(cells, glider.map(|(row, col)| corner + Cell::new(row, col)), "{text}");
        assert_eq!(pattern.edges, Some(Edges::None));
    }
}

#[test]
fn dying_states_are_read() {
    let (_, grid) = read("[M2]\n#R 345/2/4\n1 0 1 2 3").unwrap();
    let states =
        [(-1, -1), (-1, 0), (0, -1), (0, 0)].map(|(row, col)| grid.state(Cell::new(row, col)));
    assert_eq!(states, [0, 1, 2, 3]);
}

#[test]
fn a_world_comes_back_with_its_rule_edges_place_and_tick() {
    let mut random = Rng::with_seed(41);
    for edges in [Edges::Dead, Edges::Wrap, Edges::None].repeat(4) {
        let size = Size::new(random.i64(1..70), random.i64(1..70));
        let rule = any_rule_of(Family::NonTotalistic, &mut random);
        let mut grid = scattered(&mut random, size, rule, edges);
        grid.advance(random.u64(..9));
        let (pattern, cells) = read(&written(&grid)).unwrap();
        assert_eq!((pattern.rule, pattern.edges), (Some(rule), Some(edges)));
        assert_eq!((pattern.world, pattern.tick), (Some(size), grid.tick()));
        assert!(cells.moved(size.middle() + pattern.position.unwrap()).same_cells(&grid));
    }
}

#[test]
fn a_vast_pattern_is_read_and_written_line_for_line() {
    let text = wallpaper("**$**$", 22);
    let (_, grid) = read(&text).unwrap();
    assert_eq!(grid.population(), 1 << 40);
    assert!(written(&grid).ends_with(text.trim_start_matches("[M2]")));
}

#[test]
fn damage_is_named_with_its_line() {
    let changed = |from, to| GLIDER.replace(from, to);
    for (text, line, problem) in [
        (changed("4 0 0 0 1", "4 0 0 2 1"), 4, "used before it is defined"),
        (changed("4 0 0 0 1", "4 0 0 99999999999999999999 1"), 4, "used before it is defined"),
        (changed("5 0 0 0 2", "5 0 0 1 2"), 5, "no quarter"),
        (changed("5 0 0 0 2", "4000000000 0 0 0 2"), 5, "depths go from"),
        (changed("5 0 0 0 2", "0 0 0 0 0"), 5, "depths go from"),
        (changed("5 0 0 0 2", "5 0 0"), 5, "five numbers"),
        (changed("5 0 0 0 2", "5 0 0 -1 2"), 5, "not a number"),
        (changed("5 0 0 0 2", "*$"), 5, "cut short"),
        (changed("5 0 0 0 2", "1 0 0 0 2"), 5, "no state"),
        (changed("...*", "........*"), 3, "outside its square"),
        (changed("$$$$", "$$$$*"), 3, "outside its square"),
        (changed("...*", "..é*"), 3, "does not belong"),
        (changed("B3/S23", "Codd"), 2, "no rule is called"),
        (changed("#R B3/S23", "#G soon"), 2, "not a tick"),
        (wallpaper("*", 36), 35, "64 bits"),
        (wallpaper("*", 55), 54, "end of the plane"),
        (wallpaper("*", 100), 61, "depths go from"),
    ] {
        let error = read(&text).err().unwrap().locate(&text);
        assert!(error.problem.contains(problem), "{}: {text}", error.problem);
        assert_eq!(error.place.unwrap().line, line, "{problem}");
    }
}

#[test]
fn a_mangled_file_is_refused_or_read_as_something_that_can_be_saved() {
    let mut random = Rng::with_seed(42);
    let soup = scattered(&mut random, Size::new(20, 40), Default::default(), Edges::None);
    let states = "[M2]\n#R /2/3\n#G 7\n1 0 1 2 0\n2 1 1 0 1\n3 2 0 2 2\n4 3 3 0 3\n5 4 0 0 4\n";
    let files = [written(&soup), wallpaper("$.***", 34), states.to_owned()];
    let mut accepted = 0;
    for _ in 0..5000 {
        let mut bytes = files[random.usize(..3)].clone().into_bytes();
        for _ in 0..random.usize(1..4) {
            let (at, marks) = (random.usize(..bytes.len()), b"0123456789 \n.*$#RG-:T,");
            let mark = marks[random.usize(..marks.len())];
            match random.u8(..7) {
                0 => bytes.truncate(at + 1),
                1 | 2 => bytes.insert(at, mark),
                _ => bytes[at] = mark,
            }
        }
        let text = String::from_utf8(bytes).unwrap();
        match read(&text) {
            Ok((_, grid)) if !grid.rule().has_dying_states() => {
                assert!(read(&written(&grid)).unwrap().1.same_cells(&grid), "{text}");
                accepted += 1;
            }
            Ok(_) => {}
            Err(fault) => assert!(fault.locate(&text).place.is_some(), "{text}"),
        }
    }
    assert!(accepted > 100, "{accepted}");
}
