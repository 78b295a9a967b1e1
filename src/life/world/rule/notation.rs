//! Reads every spelling of a rule that Golly does, and writes its canonical one.

use std::{fmt, str::FromStr, sync::Mutex};

use super::{
    arrangements::Arrangement,
    definition::{Law, Rule, forever},
    error::RuleError,
    map,
    named::{self, NAMED, NamedRule},
    near::{Near, Neighbourhoods, Neighbours},
    table::Table,
    wide::Wide,
};

impl Rule {
    pub const NAMED: &[NamedRule] = &NAMED;

    pub fn named(self) -> Option<&'static NamedRule> {
        let canonical = Some(self.to_string()).filter(|_| self.own_table().is_none())?;
        NAMED.iter().find(|known| known.rule == canonical)
    }

    /// What people call it, if that is not how it is written.
    pub fn name(self) -> Option<&'static str> {
        self.named().filter(|known| known.name != known.rule).map(|known| known.name)
    }

    /// Whether it is a table with this name.
    pub fn is_called(self, name: &str) -> bool {
        self.table().is_some_and(|table| table.name.eq_ignore_ascii_case(name))
    }

    /// Its table, if it has one that is not built in.
    pub fn own_table(self) -> Option<&'static Table> {
        self.table().filter(|table| !table.is_built_in())
    }

    /// A text that is read back as this rule anywhere: its notation, or the whole of its table.
    pub fn in_full(self) -> String {
        self.own_table().map_or_else(|| self.to_string(), |table| table.text.clone())
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = named::find(text).map_or(text, |known| known.rule);
        let text = Table::built_in(text).unwrap_or(text);
        if Table::opens(text) {
            return Table::read(text).map(Self::from).map_err(|it| RuleError::Table(it.problem));
        }
        if text.contains(':') {
            return Err(RuleError::Surface);
        }
        let text: String = text.split_whitespace().collect();
        let lower = text.to_ascii_lowercase();
        let rule = if lower.starts_with("map") && named::nearest(&text).is_none() {
            read_map(&text[3..])?
        } else if Wide::is_meant(&lower) {
            static KEPT: Mutex<Vec<&Wide>> = Mutex::new(Vec::new());
            let (wide, states) = Wide::read(&lower)?;
            Self { law: Law::Wide(forever(&KEPT, wide)), states }
        } else {
            read(&lower).map_err(|error| what_else(&lower).unwrap_or(error))?
        };
        let can_have_b0 = rule.is_near() && !rule.has_many_states();
        if rule.can_live(false, 0) && !can_have_b0 {
            return Err(RuleError::BirthFromNothing);
        }
        Ok(rule)
    }
}

/// A slash is a letter of base 64 too, so only the length tells whether states follow.
fn read_map(text: &str) -> Result<Rule, RuleError> {
    let with_states = || {
        let (letters, number) = text.rsplit_once('/')?;
        let states = states(number).ok()?;
        Some((map::read(letters, states)?, states))
    };
    let two_states = map::read(text, 2).map(|near| (near, 2));
    let (near, states) = two_states.or_else(with_states).ok_or(RuleError::Map)?;
    Ok(Rule { law: Law::Near(near), states })
}

fn read(text: &str) -> Result<Rule, RuleError> {
    let text = text.replace('_', "/");
    // Golly has the V or H after a number of states, and others have it before.
    let (text, last) = without_suffix(&text);
    let (text, states) = without_states(text)?;
    let (text, before) = without_suffix(text);
    let neighbours = last.or(before).unwrap_or(Neighbours::Moore);
    let (birth, survival) = halves(text).ok_or(RuleError::Unknown)?;
    let living = [
        neighbourhoods(&birth.replacen('b', "", 1), neighbours)?,
        neighbourhoods(&survival.replacen('s', "", 1), neighbours)?,
    ];
    Ok(Rule { law: Law::Near(Near { living, neighbours }), states })
}

fn without_suffix(text: &str) -> (&str, Option<Neighbours>) {
    match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(text), _) => (text, Some(Neighbours::VonNeumann)),
        (_, Some(text)) => (text, Some(Neighbours::Hexagonal)),
        _ => (text, None),
    }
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
    Ok((text, states(number)?))
}

fn states(number: &str) -> Result<u16, RuleError> {
    if number.is_empty() || !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(RuleError::Unknown);
    }
    let states = number.parse().ok().filter(|states| (2..=Rule::MOST_STATES).contains(states));
    states.ok_or(RuleError::States)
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
fn neighbourhoods(mut text: &str, neighbours: Neighbours) -> Result<Neighbourhoods, RuleError> {
    let mut set = Neighbourhoods::NONE;
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(10).ok_or(RuleError::Unknown)? as usize;
        let end = text[1..].find(|c: char| c.is_ascii_digit()).map_or(text.len(), |at| 1 + at);
        let letters = &text[1..end];
        text = &text[end..];

        let all = neighbours.counting(count);
        if all == Neighbourhoods::NONE {
            return Err(RuleError::Count { count, most: neighbours.offsets().len() });
        }
        let dropped = letters.strip_prefix('-');
        let mut lettered = Neighbourhoods::NONE;
        for letter in dropped.unwrap_or(letters).chars() {
            if !letter.is_ascii_alphabetic() {
                return Err(RuleError::Unknown);
            } else if neighbours == Neighbours::VonNeumann {
                return Err(RuleError::LettersInVonNeumann);
            } else if neighbours == Neighbours::Hexagonal {
                return Err(RuleError::Family("non-totalistic hexagonal"));
            }
            let found =
                Arrangement::all().find(|one| (one.count, one.letter) == (count, Some(letter)));
            lettered = lettered | found.ok_or(RuleError::Letter { count, letter })?.neighbourhoods;
        }
        let keeps_rest = letters.is_empty() || dropped.is_some();
        set = set | if keeps_rest { all & !lettered } else { lettered };
    }
    Ok(set)
}

/// Recognises names, and the notations of other families, so that they can be refused as such.
fn what_else(text: &str) -> Option<RuleError> {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let has_counts = text.contains(|c: char| c.is_ascii_digit())
        && (text.contains('/') || text.starts_with('b') && text[1..].starts_with(char::is_numeric));
    let family = if ["jvn29", "nobili32", "hutton32"].contains(&text) {
        return Some(RuleError::Machine);
    } else if text.strip_prefix('w').is_some_and(is_number) {
        "Wolfram's one-dimensional"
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
        let near = match self.law {
            Law::Near(near) => near,
            Law::Wide(wide) => return wide.write(self.states, f),
            Law::Table(table) => return f.write_str(&table.name),
        };
        if !self.goes_by_counts() {
            write!(f, "MAP{}", map::write(near, self.states))?;
            return if self.has_many_states() { write!(f, "/{}", self.states) } else { Ok(()) };
        }
        let [birth, survival] = [false, true].map(|alive| {
            let counts = (0..=8).filter(|&count| self.can_live(alive, count));
            counts.map(|count| format!("{count}{}", self.letters(alive, count))).collect::<String>()
        });
        let suffix = match near.neighbours {
            Neighbours::Moore => "",
            Neighbours::VonNeumann => "V",
            Neighbours::Hexagonal => "H",
        };
        match self.states {
            2 => write!(f, "B{birth}/S{survival}{suffix}"),
            states => write!(f, "{survival}/{birth}/{states}{suffix}"),
        }
    }
}
