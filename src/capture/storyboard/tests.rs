//! Storyboards from their files.

use super::*;
use crate::{
    error::Result,
    files::{Seed, SettingsFile},
    game::{Act, Deed, Rehearsal},
    life::{Cell, Edges, Stop},
};

const TWO_KEYS: &str = "title = \"Acorn\"\n\n[[key]]\nat = 0\ntick = 5\ncentre = [10.0, 20]\nspan = 12.0\n\n\
                            [[key]]\nat = 2.5\ntick = 9\ncentre = [1, 2]\nspan = 30\ncaption = \"Nine\"\n\
                            [[label]]\ntext = \"Here\"\nat = 1\nseconds = 1\ncentre = [3, 4]\nradius = 2\n";

fn scenes(text: &str) -> Result<Vec<Scene>> {
    let mut seed = Seed::open("acorn".as_ref(), &Default::default())?;
    seed.grid.set_tick(5);
    Script::read(SettingsFile::new("a.toml", text))?.scenes(Some(&seed))
}

fn parse(text: &str) -> Result<Storyboard> {
    scenes(text).map(|mut scenes| scenes.remove(0).board)
}

#[test]
fn a_storyboard_comes_back_from_its_file() {
    let board = parse(TWO_KEYS).unwrap();
    assert_eq!((board.length(), board.at(0.0).camera.centre.x), (2.5, 20.0));
    assert_eq!(parse(&toml::to_string(&board).unwrap()).unwrap(), board);
}

#[test]
fn each_mistake_gets_its_line_and_column() {
    for (right, wrong, problem) in [
        ("span = 30", "spam = 30", "line 13, column 1: unknown field `spam`"),
        ("title", "titel", "line 1, column 1: unknown field `titel`"),
        ("at = 2.5", "at = 0.0", "line 10, column 6: `at` of the last key"),
        ("at = 0\n", "at = 7\n", "line 10, column 6: `at` must be later"),
        ("at = 2.5", "at = nan", "line 10, column 6: `at` is from 0"),
        ("tick = 9", "tick = 4", "line 11, column 8: `tick` cannot go back"),
        ("tick = 5", "tick = 0", "line 5, column 8: `tick` is before"),
        ("tick = 5", "tick = -1", "line 5, column 8: invalid value"),
        ("span = 30", "span = 0", "line 13, column 8: `span` is from 1"),
        ("[1, 2]", "[1, inf]", "line 12, column 10: `centre`"),
        ("radius = 2", "radius = -2", "line 20, column 10: `radius` is from 0"),
        ("[3, 4]", "[nan, 4]", "line 19, column 10: `centre`"),
        ("title", "version = 3\ntitle", "line 1, column 11: this cgol knows versions"),
        ("title", "marks = 0\ntitle", "line 1, column 9: `marks` is from 1"),
        ("tick = 9\n", "", "line 9, column 1: missing field `tick`"),
        ("\n\n[[key]]\nat = 0", "\nfps = 0\n[[key]]\nat = 0", "line 2, column 7: `fps`"),
    ] {
        let error = parse(&TWO_KEYS.replace(right, wrong)).unwrap_err();
        assert!(error.problem.starts_with(&format!("a.toml, {problem}")), "{error}");
    }
}

const TAKE: &str = r#"seed = "empty"
set = 8
play = [
  { at = 1, draw = [[5, 5], [5, 6], [5, 7]], seconds = 1 },
  { at = 30, stamp = "glider", place = [10, 20], caption = "A glider" },
  { at = 31, do = "yes", key = "y" },
  { at = 50, go = 2, seconds = 1 },
  { at = 52, world = { edges = "wrap" } },
  { at = 53, open = { seed = "block" } },
]
"#;

#[test]
fn a_damaged_take_is_refused_with_its_line() {
    for (right, wrong, line, problem) in [
        ("at = 30", "at = -3", 5, "`at` is from 0"),
        ("at = 31, ", "", 6, "missing field `at`"),
        ("\"yes\"", "\"maybe\"", 6, "unknown variant `maybe`"),
        ("go = 2", "og = 2", 7, "unknown field `og`"),
        ("go = 2", "go = 2, do = \"no\"", 7, "several things"),
        ("go = 2", "speed = \"fast\"", 7, "`speed` is ticks a second"),
        ("go = 2", "look = [1, 2, 0, 4]", 7, "`look` is"),
        ("go = 2", "point = [1, nan]", 7, "`point` is a row"),
        ("[5, 6]", "[5]", 4, "invalid length 1"),
        ("[5, 6]", "[5, 9000000000000000]", 4, "`draw` is a row"),
        ("\"glider\"", "\"glidr\"", 5, "`glidr` is not"),
        ("\"glider\"", "\"x = 1, y = 1\\nb?o!\"", 5, "the piece"),
        (", place = [10, 20]", "", 5, "`stamp` needs a `place`"),
        ("edges = \"wrap\"", "rows = 0", 8, "`rows` is from 1"),
        ("edges = \"wrap\"", "rule = \"B9\"", 8, "`rule` cannot be read"),
        ("\"block\"", "\"-\"", 9, "`-` is not"),
        ("seconds = 1 },\n  { at = 30", "seconds = 1 }\n  { at = 30", 5, "missing comma"),
        ("set = 8", "set = 0", 2, "`set` is 1"),
        ("set = 8", "flip = [1, 1]", 2, "cannot go with `play`"),
    ] {
        let error = scenes(&TAKE.replace(right, wrong)).err().expect(wrong).problem;
        assert!(
            error.starts_with(&format!("a.toml, line {line},")) && error.contains(problem),
            "{error}"
        );
    }
}

#[test]
fn a_take_that_is_cut_short_anywhere_is_refused_or_plays() {
    for end in 0..TAKE.len() {
        match scenes(&TAKE[..end]) {
            Ok(_) => assert!(end < 24 || end + 1 >= TAKE.len(), "{end}"),
            Err(error) => assert!(error.problem.starts_with("a.toml, line "), "{error}"),
        }
    }
}

/// The tick and the population at each of these seconds.
fn seen<const N: usize>(scene: &Scene, seconds: [f64; N]) -> [(u64, u64); N] {
    let mut game = Rehearsal::new(&scene.game, scene.moves());
    seconds.map(|second| {
        game.go_to(second, Stop::NEVER).unwrap();
        (game.grid().tick(), game.grid().population())
    })
}

#[test]
fn a_take_written_by_hand_plays_by_its_times() {
    let scene = scenes(TAKE).unwrap().remove(0);
    assert_eq!(
        seen(&scene, [0.9, 1.0, 1.5, 2.0, 30.0, 31.2, 32.0, 49.0, 50.5, 51.0, 53.0]),
        [(0, 0), (0, 1), (0, 2), (0, 3), (0, 8), (0, 8), (4, 8), (8, 8), (5, 8), (2, 8), (0, 4)]
    );
    assert_eq!((scene.board.length(), scene.captions()[0].at), (55.0, 30.0));
}

#[test]
fn tightening_cuts_only_the_time_in_which_nothing_happens() {
    let mut scene = scenes(TAKE).unwrap().remove(0);
    scene.tighten(Stop::NEVER).unwrap();
    assert!((10.0..14.0).contains(&scene.board.length()), "{}", scene.board.length());
    let yes = scene.moves().iter().find(|one| matches!(one.deed, Deed::Act(Act::Yes))).unwrap().at;
    assert_eq!(seen(&scene, [yes, yes + 1.0, yes + 2.0]), [(0, 8), (4, 8), (8, 8)]);
    let caption = &scene.captions()[0];
    assert!(caption.until - caption.at > 2.49);
}

#[test]
fn scenes_take_what_they_lack_from_the_top_and_mistakes_have_their_lines() {
    let text = "title = \"Both\"\nedges = \"wrap\"\n[[scene]]\nseed = \"glider\"\nseconds = 2\n\
                [[scene]]\nseed = \"pulsar\"\ntitle = \"Own\"\nflip = [0, 0]\n\
                [[scene.key]]\nat = 3\ntick = 4\n";
    let [first, second] = &scenes(text).unwrap()[..] else { panic!() };
    let told = |scene: &Scene| (scene.board.title.clone().unwrap(), scene.board.length());
    assert_eq!([first, second].map(told), [("Both".into(), 2.0), ("Own".into(), 3.0)]);
    assert_eq!(second.seed().grid.edges(), Edges::Wrap);
    assert!(second.beside.as_ref().unwrap().grid.get(Cell::new(0, 0)));
    for (right, wrong, problem) in [
        ("pulsar", "pulsr", "line 7, column 8: `pulsr`"),
        ("[0, 0]", "[-1, 0]", "line 9, column 8: row -1, column 0 lies outside"),
        ("at = 3", "at = 0", "line 11, column 6: `at` of the last key"),
        ("seconds = 2", "fps = 2", "line 5, column 7: `fps` belongs at the top"),
        ("edges = \"wrap\"", "seconds = 9", "line 2, column 11: `seconds` belongs to one scene"),
        ("seconds = 2", "wait = { ask = \"?\", draw = \"gun\" }", "line 5, column 28: `draw` is"),
    ] {
        let error = scenes(&text.replace(right, wrong)).err().expect(wrong);
        assert!(error.problem.starts_with(&format!("a.toml, {problem}")), "{error}");
    }
}
