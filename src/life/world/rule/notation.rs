//! Reads every spelling of a rule that Golly does, and writes its canonical one.

use std::{fmt, str::FromStr};

use super::{
    arrangements::{Arrangement, Arrangements, Neighbours},
    definition::Rule,
    named::{self, NAMED, NamedRule},
};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RuleError {
    #[error("rules with B0 are not supported: they fill empty space at every tick")]
    BirthFromNothing,
    #[error("{0} rules are not supported")]
    Family(&'static str),
    #[error(
        "no rule has that name, and rule tables are not supported; `cgol list --rules` has the names"
    )]
    Name,
    #[error("no rule has that name; did you mean {0}?")]
    Misspelt(&'static str),
    #[error("a cell cannot have {count} of its {most} neighbours alive")]
    Count { count: usize, most: usize },
    #[error("there is no arrangement `{letter}` of {count} neighbours")]
    Letter { count: usize, letter: char },
    #[error("von Neumann rules go by counts alone, and take no letters")]
    LettersInVonNeumann,
    #[error("a Generations rule has from 2 to {} states", Rule::MOST_STATES)]
    States,
    #[error("it is not a rule such as B3/S23, 23/36, B2-a/S12 or 345/2/4")]
    Unknown,
}

impl Rule {
    pub const NAMED: &[NamedRule] = &NAMED;

    pub fn name(self) -> Option<&'static str> {
        let canonical = self.to_string();
        NAMED.iter().find(|known| known.rule == canonical).map(|known| known.name)
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = named::find(text).map_or(text, |known| known.rule);
        let text = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let rule = read(&text).map_err(|error| what_else(&text).unwrap_or(error))?;
        if rule.can_live(false, 0) { Err(RuleError::BirthFromNothing) } else { Ok(rule) }
    }
}

fn read(text: &str) -> Result<Rule, RuleError> {
    let text = text.replace('_', "/");
    // Golly has the V after a number of states, and others have it before.
    let (text, is_von_neumann) = without_suffix(&text, 'v');
    let (text, states) = without_states(text)?;
    let (text, neighbours) = match without_suffix(text, 'v') {
        (text, false) if !is_von_neumann => (text, Neighbours::Moore),
        (text, _) => (text, Neighbours::VonNeumann),
    };
    let (birth, survival) = halves(text).ok_or(RuleError::Unknown)?;
    Ok(Rule {
        birth: arrangements(&birth.replacen('b', "", 1), neighbours)?,
        survival: arrangements(&survival.replacen('s', "", 1), neighbours)?,
        neighbours,
        states,
    })
}

fn without_suffix(text: &str, suffix: char) -> (&str, bool) {
    text.strip_suffix(suffix).map_or((text, false), |text| (text, true))
}

/// Takes the number of states from `345/2/4`, `b2/s345/c4`, `b2/s345/g4` or `g4b2s345`.
fn without_states(text: &str) -> Result<(&str, u16), RuleError> {
    let (text, number) = if let Some(rest) = text.strip_prefix('g') {
        let (number, text) = rest.split_at(rest.find(['b', 's', '/']).ok_or(RuleError::Unknown)?);
        (text.strip_prefix('/').unwrap_or(text), number)
    } else if let Some((text, number)) = text.rsplit_once('/')
        && (text.contains('/') || number.starts_with(['c', 'g']))
    {
        (text, number.strip_prefix(['c', 'g']).unwrap_or(number))
    } else {
        return Ok((text, 2));
    };
    if number.is_empty() || !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(RuleError::Unknown);
    }
    let states = number.parse().ok().filter(|states| (2..=Rule::MOST_STATES).contains(states));
    Ok((text, states.ok_or(RuleError::States)?))
}

/// The birth and the survival half, each with its `b` or `s` if it has one.
fn halves(text: &str) -> Option<(&str, &str)> {
    let (first, second) = match (text.split_once('/'), text.find('b'), text.find('s')) {
        (Some(halves), ..) => halves,
        (None, Some(b), Some(s)) => text.split_at(b.max(s)),
        (None, None, None) => return None,
        (None, ..) => (text, ""),
    };
    let is_birth_first = first.contains('b') || second.contains('s');
    Some(if is_birth_first { (first, second) } else { (second, first) })
}

/// Reads counts, each alone, with the letters that it keeps, or with a minus and those it drops.
fn arrangements(mut text: &str, neighbours: Neighbours) -> Result<Arrangements, RuleError> {
    let mut set = 0;
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(10).ok_or(RuleError::Unknown)? as usize;
        let end = text[1..].find(|c: char| c.is_ascii_digit()).map_or(text.len(), |at| 1 + at);
        let letters = &text[1..end];
        text = &text[end..];

        let all = neighbours.counting(count);
        if all == 0 {
            return Err(RuleError::Count { count, most: neighbours.offsets().len() });
        }
        let dropped = letters.strip_prefix('-');
        let mut lettered = 0;
        for letter in dropped.unwrap_or(letters).chars() {
            if !letter.is_ascii_alphabetic() {
                return Err(RuleError::Unknown);
            } else if neighbours == Neighbours::VonNeumann {
                return Err(RuleError::LettersInVonNeumann);
            }
            let found =
                Arrangement::all().find(|one| one.bit & all != 0 && one.letter == Some(letter));
            lettered |= found.ok_or(RuleError::Letter { count, letter })?.bit;
        }
        set |= if letters.is_empty() || dropped.is_some() { all & !lettered } else { lettered };
    }
    Ok(set)
}

/// Recognises names, and the notations of other families, so that they can be refused as such.
fn what_else(text: &str) -> Option<RuleError> {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let has_counts = text.contains(|c: char| c.is_ascii_digit())
        && (text.contains('/') || text.starts_with('b') && text[1..].starts_with(char::is_numeric));
    let family = if text.starts_with("map") && text.len() > 8 {
        "MAP"
    } else if text.matches(',').count() >= 2
        && text.trim_start_matches('r').split(',').next().is_some_and(is_number)
    {
        "Larger than Life"
    } else if text.strip_prefix('w').is_some_and(is_number) {
        "Wolfram's one-dimensional"
    } else if has_counts && text.split('/').any(|part| part.ends_with('h')) {
        "hexagonal"
    } else if has_counts && text.ends_with('l') {
        "triangular"
    } else if !has_counts && text.contains(char::is_alphabetic) {
        return Some(named::nearest(text).map_or(RuleError::Name, RuleError::Misspelt));
    } else {
        return None;
    };
    Some(RuleError::Family(family))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [birth, survival] = [false, true].map(|alive| {
            let counts = (0..=8).filter(|&count| self.can_live(alive, count));
            counts.map(|count| format!("{count}{}", self.letters(alive, count))).collect::<String>()
        });
        let suffix = match self.neighbours {
            Neighbours::Moore => "",
            Neighbours::VonNeumann => "V",
        };
        match self.states {
            2 => write!(f, "B{birth}/S{survival}{suffix}"),
            states => write!(f, "{survival}/{birth}/{states}{suffix}"),
        }
    }
}
