//! The lines and words of a rule file, and what can be wrong with them.

use std::ops::RangeInclusive;

#[derive(Debug)]
pub struct Mistake<'a> {
    /// A piece of the text that was read.
    pub at: &'a str,
    pub problem: String,
}

pub fn mistake<T>(at: &str, problem: impl Into<String>) -> Result<T, Mistake<'_>> {
    Err(Mistake { at, problem: problem.into() })
}

/// Those of a section below its heading, without comments. None is empty.
pub fn lines(section: &str) -> impl Iterator<Item = &str> {
    let bare = section.lines().skip(1).filter_map(|line| line.split('#').next());
    bare.map(str::trim).filter(|line| !line.is_empty())
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",=:{}".contains(c)).filter(|word| !word.is_empty())
}

pub fn number<'a>(
    word: &'a str,
    what: &str,
    allowed: RangeInclusive<usize>,
) -> Result<usize, Mistake<'a>> {
    match word.parse().ok().filter(|number| allowed.contains(number)) {
        Some(number) => Ok(number),
        None => {
            let (least, most) = allowed.into_inner();
            mistake(word, format!("this is not {what} from {least} to {most}"))
        }
    }
}
