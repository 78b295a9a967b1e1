//! Life-like rules: which neighbour counts give birth and which let a cell survive.

use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit `n` is set if a dead cell with `n` neighbours is born. Bit 0 never is.
    birth: u16,
    survival: u16,
}

impl Rule {
    pub const CONWAY: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Whether a cell with this many live neighbours lives in the next tick.
    pub fn lives(self, alive: bool, neighbours: usize) -> bool {
        (if alive { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RuleError {
    #[error("rules with B0 are not supported: they fill empty space at every tick")]
    BirthFromNothing,
    #[error("{0} rules are not supported, only Life-like ones such as B36/S23")]
    Family(&'static str),
    #[error("it is not a Life-like rule such as B3/S23, b36s23 or 23/36")]
    Unknown,
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let text = match text.as_str() {
            "life" | "conway" => "b3/s23",
            "highlife" => "b36/s23",
            other => other,
        };
        let rule = halves(text)
            .and_then(|(birth, survival)| {
                Some(Self { birth: counts(birth)?, survival: counts(survival)? })
            })
            .ok_or_else(|| family(text).map_or(RuleError::Unknown, RuleError::Family))?;
        if rule.lives(false, 0) { Err(RuleError::BirthFromNothing) } else { Ok(rule) }
    }
}

/// The birth and survival digits of `b3/s23`, `s23b3` or `23/3`.
fn halves(text: &str) -> Option<(&str, &str)> {
    if let Some(rest) = text.strip_prefix('b') {
        let (birth, survival) = rest.split_once('s').or_else(|| rest.split_once('/'))?;
        Some((birth.strip_suffix('/').unwrap_or(birth), survival))
    } else if let Some(rest) = text.strip_prefix('s') {
        let (survival, birth) = rest.split_once('b')?;
        Some((birth, survival.strip_suffix('/').unwrap_or(survival)))
    } else {
        text.split_once('/').map(|(survival, birth)| (birth, survival))
    }
}

fn counts(digits: &str) -> Option<u16> {
    digits.chars().try_fold(0, |set, digit| Some(set | 1 << digit.to_digit(9)?))
}

/// Recognises the notations of other families, so that they can be refused by name.
fn family(text: &str) -> Option<&'static str> {
    let is_counts =
        |text: &str| halves(text).is_some_and(|(b, s)| counts(b).and(counts(s)).is_some());
    let has_counts = text.contains('/') && text.contains(|c: char| c.is_ascii_digit());
    if text.starts_with("map") {
        Some("MAP")
    } else if text.starts_with('r') && text.contains(",c") {
        Some("Larger than Life")
    } else if text.matches('/').count() == 2 {
        Some("Generations")
    } else if text.strip_suffix('h').is_some_and(is_counts) {
        Some("hexagonal")
    } else if text.strip_suffix('v').is_some_and(is_counts) {
        Some("von Neumann")
    } else if has_counts && text.contains(|c| "cekainyqjrtwz-".contains(c)) {
        Some("non-totalistic")
    } else {
        None
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = |alive| {
            (0..=8).filter(|&n| self.lives(alive, n)).map(|n| n.to_string()).collect::<String>()
        };
        write!(f, "B{}/S{}", digits(false), digits(true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_gives_the_same_rule() {
        for text in ["B36/S23", "b36s23", "23/36", "S23/B36", " b63 / s32 ", "HighLife"] {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), "B36/S23", "{text}");
        }
        assert_eq!("B2/S".parse::<Rule>().unwrap().to_string(), "B2/S");
    }

    #[test]
    fn other_families_are_refused_by_name() {
        for (text, error) in [
            ("B03/S23", RuleError::BirthFromNothing),
            ("345/2/4", RuleError::Family("Generations")),
            ("B2/S34H", RuleError::Family("hexagonal")),
            ("B2/S013V", RuleError::Family("von Neumann")),
            ("B2-a/S12", RuleError::Family("non-totalistic")),
            ("R5,C0,M1,S34..58,B34..45,NM", RuleError::Family("Larger than Life")),
            ("B9/S23", RuleError::Unknown),
            ("WireWorld", RuleError::Unknown),
        ] {
            assert_eq!(text.parse::<Rule>(), Err(error), "{text}");
        }
    }
}
