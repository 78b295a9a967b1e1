//! Bad files: each refusal names its cause and its place, and damage never panics.

use super::{courses, kinds, support::*};
use crate::{formats::read::MOST_LINES, life::Size};

#[test]
fn refusals_name_the_cause_and_the_place() {
    for (text, cause, place) in [
        (" \n", "empty", None),
        ("a\0b", "binary", None),
        ("PK\u{3}\u{4}\0\0", "zip archive", None),
        ("-- A wick\nlocal g = golly()\ng.putcells(g.parse(\"2o$2o!\"))\n", "Lua script", None),
        ("3D version=1 size=50\nx=1 y=1 z=1 rule=3D5..7/6\no!\n", "3D pattern", None),
        ("xq4_153/b9s8", "rule `b9s8`", Some((1, 9))),
        (
            r#"{"rows": 2.5, "cols": 2, "cells": [[0, 1]]}"#,
            "`2.5` in its JSON is not a number",
            None,
        ),
        ("Dear diary\n", "no rows", None),
        ("0 0 0\n0 1 0\n0 1\n", "has 2 values", Some((3, 4))),
        ("0 0\n0 1 0\n0 1 0\n", "has 2 values", Some((1, 4))),
        ("0 0 0\n0 1 0 1\n0 1 0\n", "has 4 values", Some((2, 7))),
        ("0 0 0\n0 1\n", "has 2 values", Some((2, 4))),
        ("0 0 0\n0 2 0\n", "`2` is not 0 or 1", Some((2, 3))),
        ("0 2 0\n0 1 0\n", "`2`", Some((1, 3))),
        ("1020\n0100\n0100\n", "`2`", Some((1, 3))),
        ("101\n0100\n0100\n", "has 3 values", Some((1, 4))),
        ("110\n0O0\n000\n", "`O`", Some((2, 2))),
        ("..%.\n.%%.\n.@..\n", "`@` is a third mark", Some((3, 2))),
        (".#..\n.#Q.\n#...\n", "`Q`", Some((2, 3))),
        ("X\n\tXX\n", "\\t", Some((2, 1))),
        (" @\n  @\n@@%\n", "`%`", Some((3, 3))),
        ("xo\nox\n", "either could be live", None),
        ("Mine\n2\n3\n....\n.XX.\n", "announces 2 rows and 3 columns", Some((2, 1))),
        ("rows 4 cols 2\n....\n.XX.\n", "picture has 2 and 4", Some((1, 1))),
        ("99999 x 9\n.X\n", "65,536", Some((1, 1))),
        ("8\n9\n7\n1 2\n2 3\n", "list of coordinates, but `7`", Some((3, 1))),
        ("8\n1 2\n2 3\n", "list of coordinates, but `8`", Some((1, 1))),
        ("4 x 4\n1 2\n2 4\n", "columns 2 to 4", Some((1, 1))),
        ("1 2\n2 3\n4\n5 6\n", "list of coordinates, but `4` stands alone", Some((3, 1))),
        ("1 2\n2 3\n4 5 6\n", "`6` is a third", Some((3, 5))),
        ("1,2\n2,3\n4,5.5\n", "`5.5` is not a whole", Some((3, 3))),
        ("x,y\nNaN,1\n2,3\n", "`NaN` is not a whole", Some((2, 1))),
        ("2,1,head\n3,2\n4,2\n", "`head` is not a whole", Some((1, 5))),
        ("7 8 9\n9 8 7\n7 7 7\n", "list of coordinates", Some((2, 5))),
        ("10 10\n1 2\n2 2\n3 10\n", "a live cell, or a heading", Some((1, 1))),
        ("x,y,alive\n0,0,0\n0,1,1\n", "third number", Some((2, 5))),
        ("0 1 0 first row here\n0 0 1\n1 1 1\n", "`f` is not 0 or 1", Some((1, 7))),
        (".O. head\n..O\nOOO\n", "`h`", Some((1, 5))),
        (".O.\n..O\nOOO tail\n", "`t`", Some((3, 5))),
        (r#"{"cells": [["three", 2], [1, 2]]}"#, "`three` is not", None),
        (r#"[{"x": 1, "y": 2, "state": "ill"}]"#, "is not a cell", None),
        ("40\n40\n", "list of coordinates", None),
        ("{\"a\": 1}", "no list of cells", None),
        ("{\"a\": [[1, 2]],\n \"b\": [[3, 4]]}", "`a` and `b`", None),
        ("{\"a\":\n [[1, 2}", "JSON is damaged", Some((2, 8))),
        ("[{\"x\": 1, \"y\": 2}, {\"x\": 1}]", "is not a cell", None),
        ("x = 3, y = 3, rule = B3/S23 bo$2b?o!", "header's line", Some((1, 31))),
        ("[code]o![/code] [code]2o![/code]", "second code block", Some((1, 17))),
        ("x = 1, y = 1\nB!", "state 2", Some((2, 1))),
        ("x = 1, y = 1, rule = /2/3\nABC!", "state 3", Some((2, 3))),
        ("x = 1, y = 1, rule = LifeSuper\nAF!", "state 6", Some((2, 2))),
        ("xs5_33", "says 5 cells", Some((1, 1))),
        (" --\n|X+|\n --0\n", "`+`", Some((2, 3))),
        ("0 0 0\n0 0.5 0\n", "`0.5`", Some((2, 3))),
        ("0 0 0\n0 10\n", "`10`", Some((2, 3))),
        ("0 O 0\n0 1 0\n", "`O`", Some((1, 3))),
        ("O O l\n0 1 0\n", "`O`", Some((1, 1))),
        ("0102\n0100\n", "`2`", Some((1, 4))),
        ("0,,1\n0,,1\n", "blank", Some((1, 3))),
        ("#DIV/0!;0\n0;1\n", "`#DIV/0!`", Some((1, 1))),
        (",1,\n,#N/A,1\n", "`#N/A`", Some((2, 2))),
        ("0 1 oops\n0 1 0\n", "`oops`", Some((1, 5))),
        ("4 3\n0 1 0\n", "announces 4 rows", Some((1, 1))),
        ("..O.\n.0O.\n", "`0`", Some((2, 2))),
        ("0 1\n0 \u{1b}[2J\n", "\\u{1b}", Some((2, 3))),
        (" --\n|X |\n|X|\n --0\n", "2 cells", Some((3, 1))),
        ("!World 1x1\nOO\n", "cannot hold", Some((1, 7))),
        ("x = 1, y = 1\n4294967297o!", "too large", Some((2, 1))),
        ("x = 1, y = 1\no99999999999999999999999$o!", "too large", Some((2, 25))),
        ("x = 1, y = 1\no?o!", "`?`", Some((2, 2))),
        ("x = 1, y = 1, rule = B3/S23:C0,9\no!", "topology", Some((1, 29))),
        ("x = 1, y = 1, rule = B3/S23:T9+1,9+1\no!", "topology", Some((1, 29))),
        ("x = 1, y = 1, rule = B3/S23:S9,8\no!", "topology", Some((1, 29))),
        ("#MCell 4.2\n#GAME Weighted Life\n#L A", "`Weighted Life`", Some((2, 7))),
        ("#MCell 4.2\n#BOARD 9x9\n#L 2A?", "`?` does not belong", Some((3, 6))),
        ("x = 1, y = 1, rule = A\no!\n@RULE A\n@TABLE\nn_states:1", "2 to 256", Some((5, 10))),
        ("x = 1, y = 1, rule = B2o/S34H\no!", "hexagonal", Some((1, 22))),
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
fn damaged_files_give_a_pattern_or_a_place_inside_them() {
    let mut random = fastrand::Rng::with_seed(10);
    let texts = [kinds::GRIDS, kinds::PATTERNS, courses::WORLDS, courses::PATTERNS].concat();
    let spare = texts.concat();
    for text in texts.iter().cycle().take(20_000) {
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
