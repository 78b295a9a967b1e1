//! A storyboard as a TOML file.

use std::{collections::BTreeMap, io::Write, ops::Range, path::Path};

use serde::Deserialize;
use toml::{Spanned, Value};

use super::{
    keys::{Key, LONGEST_FILM, Storyboard},
    label::Label,
};
use crate::{
    error::{Error, Result},
    files::{Output, SettingsFile, shown},
    formats::printable,
    life::Rect,
};

const REMEDY: &str = "each [[key]] has at, tick, centre and span; `cgol film SEED --plan FILE` writes a whole storyboard to start from";

const FURTHEST: f64 = Rect::PLANE.right as f64;

type Fields = BTreeMap<String, Spanned<Value>>;

/// The same file again, for where each value stands.
#[derive(Deserialize)]
struct Places {
    key: Vec<Fields>,
    #[serde(default)]
    label: Vec<Fields>,
}

impl Storyboard {
    /// `first_tick` is that of the seed that it is to film.
    pub fn open(path: &Path, first_tick: u64) -> Result<Self> {
        let file = SettingsFile::open(path).map_err(|why| {
            Error::new(format!("cannot read the storyboard {}: {why}", shown(path)), REMEDY)
        })?;
        Self::parse(&file, first_tick)
    }

    /// `comment` heads the file.
    pub fn save(&self, output: Output, comment: &str) -> Result<()> {
        let text = toml::to_string(self)
            .map_err(|error| Error::new(error.to_string(), "please report this"))?;
        output.write_with(|file| write!(file, "# {comment}\n{text}")).map(drop)
    }

    fn parse(file: &SettingsFile, first_tick: u64) -> Result<Self> {
        let mut board: Self = file.parse(REMEDY)?;
        let (fields, places): (Fields, Places) = (file.parse(REMEDY)?, file.parse(REMEDY)?);
        let mistake = |fields: &Fields, (name, rule): (&str, String)| {
            let place = fields.get(name).map_or(Range::default(), Spanned::span);
            file.mistake(place.start, &format!("`{name}` {rule}"), REMEDY)
        };
        for (index, (key, fields)) in board.keys.iter().zip(&places.key).enumerate() {
            let is_last = index + 1 == board.keys.len();
            let before = index.checked_sub(1).map(|before| &board.keys[before]);
            key.check(before, is_last, first_tick).map_err(|broken| mistake(fields, broken))?;
        }
        for (label, fields) in board.labels.iter().zip(&places.label) {
            label.check().map_err(|broken| mistake(fields, broken))?;
        }
        board.check().map_err(|broken| mistake(&fields, broken))?;

        let captions = board.keys.iter_mut().map(|key| &mut key.caption);
        let texts = [&mut board.title, &mut board.subtitle, &mut board.card].into_iter();
        let labels = board.labels.iter_mut().map(|label| &mut label.text);
        for text in texts.chain(captions).flatten().chain(labels) {
            *text = printable(&text.replace('\n', " "));
        }
        Ok(board)
    }

    fn check(&self) -> Broken {
        require(!self.keys.is_empty(), "key", || "needs at least one entry".to_owned())?;
        let is_side = |side: &u32| (64..=8192).contains(side);
        require(self.resolution.iter().flatten().all(is_side), "resolution", || {
            "is a width and a height from 64 to 8192".to_owned()
        })?;
        require(self.fps.is_none_or(|fps| (1..=240).contains(&fps)), "fps", || {
            "is from 1 to 240".to_owned()
        })?;
        require(self.marks.is_none_or(|apart| (1..=4096).contains(&apart)), "marks", || {
            "is from 1 to 4096 cells".to_owned()
        })?;
        require(
            self.end_card.is_none_or(|at| (0.0..=self.length()).contains(&at)),
            "end_card",
            || format!("is a second of the film, from 0 to {}", self.length()),
        )
    }
}

/// A field, and the rule that it breaks.
type Broken = Result<(), (&'static str, String)>;

fn require(holds: bool, field: &'static str, rule: impl Fn() -> String) -> Broken {
    if holds { Ok(()) } else { Err((field, rule())) }
}

fn require_place(place: [f64; 2], field: &'static str) -> Broken {
    require(place.iter().all(|part| part.abs() <= FURTHEST), field, || {
        "is a row and a column within 10^15 of 0".to_owned()
    })
}

impl Label {
    fn check(&self) -> Broken {
        for (seconds, field) in [(self.at, "at"), (self.seconds, "seconds")] {
            require((0.0..=LONGEST_FILM).contains(&seconds), field, || {
                format!("is from 0 to {LONGEST_FILM} seconds")
            })?;
        }
        require((0.0..=FURTHEST).contains(&self.radius), "radius", || {
            "is from 0 to 10^15 cells".to_owned()
        })?;
        require_place(self.centre, "centre").and(require_place(self.velocity, "velocity"))
    }
}

impl Key {
    fn check(&self, before: Option<&Self>, is_last: bool, first_tick: u64) -> Broken {
        require((0.0..=LONGEST_FILM).contains(&self.at), "at", || {
            format!("is from 0 to {LONGEST_FILM} seconds")
        })?;
        require(!is_last || self.at > 0.0, "at", || {
            "of the last key is the film's length, and cannot be 0".to_owned()
        })?;
        if let Some(before) = before {
            require(self.at > before.at, "at", || {
                format!("must be later than the key before, at {}", before.at)
            })?;
            require(self.is_cut || self.tick >= before.tick, "tick", || {
                format!(
                    "cannot go back from the key before, at tick {}, unless `cut = true`",
                    before.tick
                )
            })?;
        }
        require(self.tick >= first_tick, "tick", || {
            format!("is before this seed's first tick, {first_tick}")
        })?;
        require_place(self.centre, "centre")?;
        require((1.0..=FURTHEST).contains(&self.span), "span", || {
            "is from 1 to 10^15 cells".to_owned()
        })?;
        require(self.caption_seconds.is_none_or(|seconds| seconds > 0.0), "caption_seconds", || {
            "must be more than 0".to_owned()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO_KEYS: &str = "title = \"Acorn\"\n\n[[key]]\nat = 0\ntick = 5\ncentre = [10.0, 20]\nspan = 12.0\n\n\
                            [[key]]\nat = 2.5\ntick = 9\ncentre = [1, 2]\nspan = 30\ncaption = \"Nine\"\n\
                            [[label]]\ntext = \"Here\"\nat = 1\nseconds = 1\ncentre = [3, 4]\nradius = 2\n";

    fn parse(text: &str) -> Result<Storyboard> {
        Storyboard::parse(&SettingsFile::new("a.toml", text), 5)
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
            ("span = 30\n", "", "line 9, column 1: missing field `span`"),
            ("\n\n[[key]]\nat = 0", "\nfps = 0\n[[key]]\nat = 0", "line 2, column 7: `fps`"),
        ] {
            let error = parse(&TWO_KEYS.replace(right, wrong)).unwrap_err();
            assert!(error.problem.starts_with(&format!("a.toml, {problem}")), "{error}");
        }
    }
}
