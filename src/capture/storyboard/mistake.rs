//! A value that is wrong, and the way to it in its file.

use std::ops::RangeInclusive;

use crate::{
    error::Error,
    files::SettingsFile,
    life::{Cell, Rect},
};

pub const REMEDY: &str = "`cgol film SEED --plan FILE` and `cgol --record FILE.toml` write whole storyboards to start from";
pub const FURTHEST: f64 = Rect::PLANE.right as f64;

pub struct Mistake {
    /// Keys and indices, joined by dots.
    path: String,
    problem: String,
    remedy: String,
}

pub type Checked<T = ()> = Result<T, Mistake>;

impl Mistake {
    /// `rule` follows the field's name.
    pub fn new(field: &str, rule: &str) -> Self {
        let problem = format!("`{field}` {rule}");
        Self { path: field.to_owned(), problem, remedy: REMEDY.to_owned() }
    }

    pub fn of_error(field: &str, error: &Error) -> Self {
        Self {
            path: field.to_owned(),
            problem: error.problem.clone(),
            remedy: error.remedy.clone(),
        }
    }

    pub fn within(self, path: &str) -> Self {
        Self { path: format!("{path}.{}", self.path), ..self }
    }

    pub fn in_file(self, file: &SettingsFile) -> Error {
        file.mistake(file.offset_of(&self.path), &self.problem, &self.remedy)
    }
}

pub fn require(holds: bool, field: &str, rule: &str) -> Checked {
    if holds { Ok(()) } else { Err(Mistake::new(field, rule)) }
}

pub fn require_seconds(seconds: Option<f64>, field: &str, within: RangeInclusive<f64>) -> Checked {
    let rule = format!("is from {} to {} seconds", within.start(), within.end());
    require(seconds.is_none_or(|seconds| within.contains(&seconds)), field, &rule)
}

pub fn require_place(place: Option<[f64; 2]>, field: &str) -> Checked {
    let is_near = place.iter().flatten().all(|part| part.abs() <= FURTHEST);
    require(is_near, field, "is a row and a column within 10^15 of 0")
}

pub fn cell([row, col]: [i64; 2], field: &str) -> Checked<Cell> {
    require_place(Some([row as f64, col as f64]), field).map(|()| Cell::new(row, col))
}

/// What `read` makes of each entry of the list `field`.
pub fn each<T, U>(
    entries: &[T],
    field: &str,
    mut read: impl FnMut(usize, &T) -> Checked<U>,
) -> Checked<Vec<U>> {
    let within = |index, mistake: Mistake| mistake.within(&format!("{field}.{index}"));
    let entries = entries.iter().enumerate();
    entries.map(|(index, entry)| read(index, entry).map_err(|it| within(index, it))).collect()
}
