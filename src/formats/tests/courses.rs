//! The conventions of other courses and of forums.

use super::support::*;
use crate::{
    formats::{self, Hints},
    life::Size,
};

/// Each is [`WORLD`].
pub const WORLDS: &[&str] = &[
    // Headings
    "3 4\n....\n.OO.\n...O\n",
    "4x3\n0000\n0110\n0001\n",
    "3,4,,\n0,0,0,0\n0,1,1,0\n0,0,0,1\n",
    "4\n3\n    \n ## \n   #\n",
    "Hook\n3\n4\n\n.xx\n...x\n",
    "Rows: 3\nColumns: 4\n\n....\n.@@.\n...@\n",
    "width = 4, height = 3\n\n.**\n...*\n",
    "3 rows by 4 columns\n- - - -\n- X X -\n- - - X\n",
    "#####\n# A hook\n#####\n3 # rows\n4 // columns\n----\n-XX-\n---X\n\n# It dies.\n#\n# Soon.\n",
    "100\n3 4\n....\n.##.\n...#\nDrawn on Monday\n",
    "Zeilen: 3\nSpalten: 4\n\n.xx\n...x\n",
    ">10\n0 0 0 0\n0 1 1 0\n0 0 0 1\n",
    "4 3\n0 0 0 0\n0 1 1 0\n0 0 0 1\np\nt\nt 5\n",
    // Rows that are closed
    "0000$\n0110$\n0001$\n",
    "#C a hook\n0000$\n0110$\n0001$\n",
    "0 0 0 0 x\n0 1 1 0 x\n0 0 0 1 x\n",
    // Sheets and lists
    ",,,\n,x,x,\n,,,x\n",
    "A;B;C;D\n.;.;.;.\n.;@;@;.\n.;.;.;@\n",
    "1,2,3,4\n0,0,0,0\n0,1,1,0\n0,0,0,1\n",
    "\t\t\t\n\tX\tX\t\n\t\t\tX\n",
    "FALSE,FALSE,FALSE,FALSE\nFALSE,TRUE,TRUE,FALSE\nFALSE,FALSE,FALSE,TRUE\n",
    "false false false false\nfalse true true false\nfalse false false true\n",
    "\t0 0 0 0\n\t0 1 1 0\n\t0 0 0 1\n",
    "board = [['', '', '', ''], [' ', 'X', 'X', ' '], [' ', ' ', ' ', 'X']]",
    "[ ][ ][ ][ ]\n[ ][X][X][ ]\n[ ][ ][ ][X]\n",
    "[0] [0] [0] [0]\n[0] [1] [1] [0]\n[0] [0] [0] [1]\n",
    // Coordinates
    "3 x 4\n1 1\n1 2\n2 3\n",
    "3\n4\n1 1\n1 2\n2 3\n-1 -1\n",
    "3\n4\n3\n1,1\n1,2\n2,3\n",
    "3\n4\n100\n3\n1 1\n1 2\n2 3\n",
    "# The size, then each cell as x y\n4x3\n1 1\n2 1\n3 2\n",
    "3 4\n100 3\n1 1\n1 2\n2 3\n",
    "3 4 100 3\n(1, 1) (1, 2) (2, 3)\n",
    "width 4\nheight 3\nticks 9\nx,y\n1,1\n2,1\n3,2\n",
    r#"{"width": 4, "rows": 3.0, "speed": 2, "cells": [[1, 1], [1, 2], [2, 3]]}"#,
    r#"{"fieldX": 4, "fieldY": "3", "all": [{"xpos": 1, "ypos": 1}, {"xpos": 2, "ypos": 1}, {"xpos": 3, "ypos": 2}]}"#,
    r#"{"size": {"x": 4, "y": 3}, "board": [[".", ".", ".", "."], [".", "@", "@", "."], [".", ".", ".", "@"]]}"#,
    "{\"grid\": [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 1]], \"tags\": [\"small\"]}",
    "{\"size\": [3, 4], \"rows\": [\"\", \".##\", \"...#\"]}",
    "P1\n# a hook\n4 3\n0000 0110\n0001\n",
];

/// Each is [`PATTERN`], with no world.
pub const PATTERNS: &[&str] = &[
    // Marks
    "@@-\n--@\n",
    "OO.$\n..O$\n",
    "**.$\n..*$\n",
    "00_\n__0\n",
    "$$.\n..$\n",
    "11\n  1\n",
    "##0\n00#\n000\n",
    "xxoo\nooxo\noooo\n",
    "o o x x\nx x o x\nx x x x\n",
    "- - - -\n- X X -\n- - - X\n",
    "██░\n░░█\n",
    "■ ■ □\n□ □ ■\n",
    "⬛️⬛⬜️\n⬜⬜️⬛\n⬜⬜⬜\n⬜⬜⬜\n",
    "👩‍🔬👩‍🔬👩\n👩👩👩‍🔬\n👩👩👩\n👩👩👩\n",
    "# A hook\n########\nXX.\n..X\n",
    "~~~~\n~XX~\n~~~X\n",
    "# A hook\n#\n ##\n   #\n# The end\n",
    "\t**\n\t  *\n",
    "Hook\n====\nXO\n  X\n",
    "Hook\n******\nOO.\n..O\n",
    "Hooked\n******\n**.\n..*\n",
    "------\nGlider\n------\nOO.\n..O\n",
    "*** The small hook ***\n**.\n..*\n",
    "# ---\n##.\n..#\n# ***\n",
    "#-----\nOO.\n..O\n",
    "#N a\n#O b\nOO.\n..O\n",
    "!Name: hook\n!!.\n..!\n...\n",
    "O O .\n    O\n",
    "O  O .\n. . O\n",
    // Coordinates
    "cell_x,cell_y\n0,0\n1,0\n2,1\n",
    "0 1\n-1 0\n-1 -1\n",
    r#"[{"x": 0, "y": 0, "status": 1}, {"x": 1, "y": 0, "dead": false}, {"x": 2, "y": 1, "state": "Live"},
        {"x": 5, "y": 0, "state": "DEAD"}, {"x": 6, "y": 0, "alive": "false"}, {"x": 7, "y": 0, "active": false},
        {"x": 8, "y": 0, "dead": true}, {"x": 9, "y": 0, "status": 0}]"#,
    "5 5\n5 6\n6 7\n",
    "-1 -1\n-1 0\n0 1\n",
    "10 10\n10 11\n11 12\n",
    "3\n0 0\n0 1\n1 2\n",
    "500\n3\n0 0\n0 1\n1 2\n",
    "# x y of each live cell\n0 0\n1 0\n2 1\n",
    "# x y\n0.0 0.0\n1.0 0.0\n2.0 1.0\n",
    "\"row\";\"col\"\n0;0\n0;1\n1;2\n",
    "Hook,\n,\nx,y\n0,0\n1,0\n2,1\n",
    "0,0 0,1 1,2",
    "4,4 4,5\n5,6\n",
    "(4, 4)\n(4, 5), (5, 6)\n",
    "cells = {(0, 0), (0, 1),\n (1, 2)}\n",
    "[\n  [\n    0,\n    0\n  ],\n  [0, 1], [1, 2]\n]",
    "[{\"y\": 0, \"x\": 0}, {\"x\": 1, \"y\": 0}, {\"x\": 2, \"y\": 1}, {\"x\": 9, \"y\": 9, \"alive\": false}]",
    "{\"live\": [\"4,4\", \"4,5\", \"5,6\"]}",
    // Posts
    "Look! It costs $5:\nx = 3, y = 2\n2o$2bo!\nNice?",
    "Mine:\n[CODE]\n#C hook\nx = 3, y = 2\n2o$2bo!\n[/CODE]",
    "Try `x = 3, y = 2, rule = B3/S23 2o$2bo!` at home",
    "Is 2o$2bo! known?",
    "#N Hook #C small x = 3, y = 2, rule = Life 2o$ 2bo!",
    "x = 3, y = 2, rule = B3/S232o$2bo!",
    "x=3,y=22o$2bo!",
];

fn read_with(text: &str, live: Option<&str>, xy: bool) -> Result<String, String> {
    let hints = Hints { live: live.map(str::to_owned), xy, ..Hints::default() };
    formats::read(text.into(), &hints)
        .map(|pattern| as_text(&pattern))
        .map_err(|error| error.problem)
}

#[test]
fn size_lines_of_0s_and_1s_are_no_grid() {
    let rows = |row: &str| format!("{row}\n").repeat(10);
    for (text, size) in [
        (format!("10\n11\n{}", rows("01000000000")), Size::new(10, 11)),
        (format!("11\n10\n{}", rows("1 0 0 0 0 0 0 0 0 0 0")), Size::new(10, 11)),
        (format!("10\n5\n{}", rows("10010")), Size::new(10, 5)),
        (format!("10 10\n{}", rows("1000000000")), Size::new(10, 10)),
        (format!("11\n11\n{}", rows("-1---------")), Size::new(11, 11)),
        ("width height\n8 5\n1 2\n2 2\n".to_owned(), Size::new(5, 8)),
        ("10\n11\n\n..x\n".to_owned(), Size::new(10, 11)),
        ("10\n11\n\n  ##\n ##\n".to_owned(), Size::new(10, 11)),
        ("9 12\n1 2\n2 2\n3 2\n".to_owned(), Size::new(9, 12)),
        ("10\n10\n100\n1\n3 4\n".to_owned(), Size::new(10, 10)),
        ("10\n11\n4\n0 0\n0 1\n1 0\n1 1\n".to_owned(), Size::new(10, 11)),
    ] {
        let pattern =
            read(text.clone().into()).unwrap_or_else(|error| panic!("{text:?}: {error:?}"));
        assert_eq!(pattern.world, Some(size), "{text:?}");
    }
}

#[test]
fn every_small_grid_of_0s_and_1s_is_a_grid() {
    for (rows, cols) in [(1, 1), (1, 2), (2, 1), (2, 2), (3, 2), (4, 2), (2, 3), (3, 3), (2, 4)] {
        for cells in 0..1_u32 << (rows * cols) {
            let text = |separator: &str| {
                let row = |row: u32| {
                    (0..cols)
                        .map(|col| (cells >> (row * cols + col) & 1).to_string())
                        .collect::<Vec<_>>()
                };
                (0..rows).map(|index| row(index).join(separator) + "\n").collect::<String>()
            };
            for separator in ["", " ", ",", "\t"] {
                check(text(separator), &text(" "));
            }
        }
    }
}

#[test]
fn spaces_are_dead_cells_unless_another_mark_is() {
    check("X X\n X \n", "1 0 1\n0 1 0\n");
    check("X . X\n. X .\n", "1 0 1\n0 1 0\n");
    check(" 11\n1  1\n 11\n", "0 1 1 0\n1 0 0 1\n0 1 1 0\n");
    check("# A comment\n #\n#\n", "0 1\n1 0\n");
    check("* *\n O\n* *\n", "1 0 1\n0 1 0\n1 0 1\n");
    check("X   X\n  X  \nX . X\n", "1 0 1\n0 1 0\n1 0 1\n");
    check(" 1 1\n 1 1\n", "1 1\n1 1\n");
    check("1  1\n1  1\n", "1 1\n1 1\n");
    check("11 11\n11 11\n", "1 1 0 1 1\n1 1 0 1 1\n");
    check("111\n1\n 1\n", "1 1 1\n1 0 0\n0 1 0\n");
    check("11\n11\n  11\n  11\n", "1 1 0 0\n1 1 0 0\n0 0 1 1\n0 0 1 1\n");
}

#[test]
fn what_was_assumed_gets_a_note() {
    for (text, note) in [
        ("xxoo\nooxo\noooo\n", "`x` was read as live"),
        (
            "4 2\n0 1 1 0\n0 0 0 0\n",
            "its size was taken as 2 rows and 4 columns, with the width first",
        ),
        ("{\"fps\": 2, \"grid\": [[0, 1]]}", "nothing was taken from `fps`"),
        ("```\nHook\n0 1\n```", "line 2, `Hook`, was skipped"),
        ("0 2\n3 1\n", "row, then column; --xy"),
        ("x,y\n0,2\n3,1\n", "column (x), then row (y)"),
        ("Hello\nthere\nx = 1, y = 1\no!", "around its RLE"),
        ("See:\n[code]x = 1, y = 1, rule = B3/S23 o![/code]", "outside its code block"),
        ("x = 1, y = 1, rule = B3/S23 o!", "line ends"),
    ] {
        let notes = read(text.into()).unwrap().notes;
        assert!(notes.len() == 1 && notes[0].contains(note), "{text:?}: {notes:?}");
    }
    let notes = read("8\n9\n40\n1\n2 3\n".into()).unwrap().notes;
    assert!(notes[0].contains("40 ticks were ignored"), "{notes:?}");
    assert!(read("2 x 4\n0 1\n3 1\n".into()).unwrap().notes[1].contains("only so do they fit"));
    for plain in ["..@\n", "00*\n", "TRUE,FALSE\n"] {
        assert_eq!(read(plain.into()).unwrap().notes, [""; 0], "{plain:?}");
    }
}

#[test]
fn the_user_settles_the_live_mark_and_the_order() {
    let cells = |text: &str| Ok(text.to_owned());
    assert_eq!(read_with("oox\nxxo\nxxx\n", Some("x"), false), cells("0 0 1\n1 1 0\n1 1 1\n"));
    assert_eq!(read_with("xo\nox\n", Some("o"), false), cells("0 1\n1 0\n"));
    assert_eq!(read_with("0 1 1\n", Some("0"), false), cells("1 0 0\n"));
    assert_eq!(read_with("0 8 0\n8 0 8\n", Some("8"), false), cells("0 1 0\n1 0 1\n"));
    assert_eq!(read_with("1 2\n2 1\n", Some("2"), false), cells("0 1\n1 0\n"));
    assert!(read_with(".X\n", Some("@"), false).unwrap_err().contains("marked `@`"));
    assert_eq!(read_with("5 5\n6 5\n7 6\n", None, true), cells(PATTERN));
    assert_eq!(read_with("4x3\n1 1\n2 1\n3 2\n", None, true), cells(WORLD));
}

#[test]
fn a_file_in_doubt_is_refused_and_one_of_its_readings_is_right() {
    let listed = "2 2\n2 3\n3 4\n";
    for (text, offered, right) in [
        ("xxo\noox\n".to_owned(), 2, 1),
        ("ooxx\nxxox\n".to_owned(), 2, 0),
        (format!("5\n7\n40\n{listed}"), 1, 0),
        (format!("5\n7\n{listed}0 0\n"), 2, 1),
        (format!("9\n{listed}"), 1, 0),
        (format!("1\n\n40\n5 7\n3\n{listed}"), 1, 0),
        (format!("3 x 4\n{listed}"), 1, 0),
        (format!("4 5\n{listed}"), 2, 1),
        ("3 4\n2 3\n2 2\n".to_owned(), 2, 0),
        (format!("100 3\n{listed}"), 3, 1),
        (format!("9 9\n3 100\n{listed}"), 2, 1),
        ("6 7\n5 6\n5 5\n".to_owned(), 2, 0),
        ("3 x 4\n1 1\n2 1\n3 2\n".to_owned(), 2, 1),
        ("x,y\n2,2\n3,2\n4,3\n0,0\n".to_owned(), 2, 1),
        ("Mine:\n```\n9 9\n110\n001\n```".to_owned(), 1, 0),
    ] {
        let error = read(text.clone().into()).err().unwrap_or_else(|| panic!("{text:?} was read"));
        let is_right = |reading: &formats::Reading| {
            let pattern = formats::read(text.clone().into(), &reading.hints).unwrap();
            as_text(&formats::Pattern { world: None, ..pattern }) == PATTERN
        };
        let found = (error.readings.len(), error.readings.iter().position(is_right));
        assert_eq!(found, (offered, Some(right)), "{text:?}: {error:?}");
    }
}

#[test]
fn pairs_in_round_brackets_are_no_grid_even_if_they_are_all_0_and_1() {
    for text in ["(0,0)\n(0,1)\n(1,0)\n(1,1)", "[(0,0),(0,1),(1,0),(1,1)]"] {
        check(text, "1 1\n1 1\n");
    }
    check("((0,0,0,0),(0,1,1,0),(0,0,0,1))", WORLD);
}

#[test]
fn a_mix_of_live_marks_is_told() {
    let framed = read("#####\n# * #\n#####".into()).unwrap();
    assert!(framed.notes.concat().contains("`#` and `*`"), "{:?}", framed.notes);
}

#[test]
fn json_or_a_comment_may_give_the_rule() {
    for text in ["!Rule: B36/S23\n.O\nOO", "# rule = HighLife\n0 1 1\n1 1 0"] {
        assert_eq!(read(text.into()).unwrap().rule, "B36/S23".parse().ok(), "{text}");
    }
    let pattern = read(r#"{"rule": "B36/S23", "cells": [[1, 2]]}"#.into()).unwrap();
    assert_eq!(pattern.rule.unwrap().to_string(), "B36/S23");
}

#[test]
fn an_rle_without_line_ends_keeps_its_rule_world_and_tick() {
    let saved = "#CXRLE Pos=-1,0 Gen=7\nx = 3, y = 2, rule = B36/S23:T4,3\nb2o$o!\n";
    for joint in [" ", ""] {
        let pattern = read(saved.replace('\n', joint).into()).unwrap();
        assert_eq!(
            written(formats::Format::Rle, &grid_of(&pattern)),
            saved.as_bytes(),
            "{joint:?}"
        );
    }
}
