//! The formats with a signature, grids and classic pictures, in every encoding.

use std::io::Write;

use super::{courses, support::*};
use crate::{
    formats::MadeFor,
    life::{Rule, Size},
};

pub const GRIDS: &[&str] = &[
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

pub const PATTERNS: &[&str] = &[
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
    "x = 3, y = 2, rule = B3/S23History\nAEB$2.C!",
    "x = 3, y = 2, rule = LifeSuper\nApAN$XBM!",
    "xp2_112\n",
    "xp2_112/b3s23",
];

#[test]
fn every_kind_of_file_in_every_wrapping() {
    let worlds = GRIDS.iter().chain(courses::WORLDS).map(|text| (text, WORLD));
    let patterns = PATTERNS.iter().chain(courses::PATTERNS).map(|text| (text, PATTERN));
    for (text, expected) in worlds.chain(patterns) {
        check(text, expected);
        assert!(
            expected == WORLD || read(text.as_bytes().into()).unwrap().world.is_none(),
            "{text:?}"
        );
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
    check(b"Ren\xe9e\x92s\n1 0\n", "1 0\n");
    // Two such marks would be read as one.
    assert!(read(b"\xb7\xa4\n".into()).err().unwrap().problem.contains("not UTF-8"));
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
    for file in files("#R34/2L") {
        assert!(rule(file).unwrap_err().problem.contains("triangular"));
    }
    assert_eq!(rule("#R -22 -57\nx = 1, y = 1\no!".to_owned()).unwrap(), None);
}

#[test]
fn an_apgcode_may_bring_its_rule_and_a_macrocell_its_comments_first() {
    for text in
        ["xq4_153/b36s23", "#N Dot\n\n#C Small\n[M2] (golly 4.0)\n#R B36/S23\n*$\n4 0 0 0 1\n"]
    {
        assert_eq!(read(text.into()).unwrap().rule, "B36/S23".parse::<Rule>().ok(), "{text}");
    }
}

#[test]
fn the_format_tells_what_a_file_was_made_for() {
    for (text, expected) in [
        ("x = 1, y = 1\no!", MadeFor::Plane),
        ("#Life 1.05\n#P 0 0\n*\n", MadeFor::Plane),
        ("#Life 1.06\n0 0\n", MadeFor::Plane),
        ("!Name: dot\nO\n", MadeFor::Plane),
        ("0 1\n", MadeFor::Walls),
        ("4 4\n.O\n", MadeFor::Walls),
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
        ("#O O\n..O\n", None, None),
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
fn other_comments_are_kept_without_their_keys() {
    let text = "#CXRLE Gen=3\n#N Dot\n#C It is\tsmall.\n#C\n#C \u{1b}[2J\nx = 1, y = 1\no!";
    assert_eq!(read(text.into()).unwrap().credits.comments, ["It is small.", "\\u{1b}[2J"]);
}

#[test]
fn a_rule_may_be_given_by_name() {
    for (name, rule) in
        [("Day & Night", "B3678/S34678"), ("BriansBrain", "/2/3"), ("HighLifeHistory", "B36/S23")]
    {
        let pattern = read(format!("x = 1, y = 1, rule = {name}:T9,9\nA!").into()).unwrap();
        assert_eq!(pattern.rule.unwrap().to_string(), rule);
    }
    assert_eq!(read("#Rules\nx = 1, y = 1\no!".into()).unwrap().rule, None);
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
