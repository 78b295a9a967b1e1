//! Well-known patterns and what is known of them, from `assets/library.txt`.

use std::sync::LazyLock;

use super::world::Rule;

/// In the order in which lists show them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    /// Rakes count as puffers.
    Puffer,
    Methuselah,
    Growth,
    Soup,
    /// Whatever plays under another rule than Conway's.
    OtherRule,
}

impl Kind {
    pub const ALL: [Self; 9] = [
        Self::StillLife,
        Self::Oscillator,
        Self::Spaceship,
        Self::Gun,
        Self::Puffer,
        Self::Methuselah,
        Self::Growth,
        Self::Soup,
        Self::OtherRule,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Methuselah => "methuselah",
            Self::Growth => "growth",
            Self::Soup => "soup",
            Self::OtherRule => "other rule",
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    /// As a census says it: `sir robin`.
    pub name: &'static str,
    /// As a command line takes it: `sir-robin`.
    pub seed_name: String,
    /// As it is written, if that has capitals which the name lacks: `Sir Robin`.
    pub proper_name: Option<&'static str>,
    pub aliases: Vec<&'static str>,
    pub kind: Kind,
    pub finder: Option<&'static str>,
    pub year: Option<u16>,
    pub rule: Rule,
    /// An apgcode or the body of an RLE. This and the line may be left out where `seeds/` has them.
    pub cells: &'static str,
    pub line: &'static str,
}

pub static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let lines: Vec<_> = include_str!("../../assets/library.txt").lines().collect();
    let paragraphs = lines.split(|line| line.is_empty() || line.starts_with('#'));
    let read = |lines| Entry::read(lines).expect("a test reads the whole library");
    paragraphs.filter(|lines| !lines.is_empty()).map(read).collect()
});

impl Entry {
    fn read(lines: &[&'static str]) -> Option<Self> {
        let mut fields = lines[0].split('|').map(str::trim);
        let mut field = || fields.next().filter(|field| !field.is_empty());
        let mut names = field()?.split(", ");
        let (name, kind) = (names.next()?, field()?);
        // Only the line about a pattern has spaces in it.
        let below = |has_spaces| lines[1..].iter().find(|line| line.contains(' ') == has_spaces);
        Some(Self {
            name,
            seed_name: name.replace(' ', "-").replace('\'', ""),
            aliases: names.collect(),
            kind: Kind::ALL.into_iter().find(|known| known.name() == kind)?,
            finder: field(),
            year: field().map(str::parse).transpose().ok()?,
            rule: field().map_or(Ok(Rule::CONWAY), str::parse).ok()?,
            proper_name: field(),
            cells: below(false).unwrap_or(&""),
            line: below(true).unwrap_or(&""),
        })
    }

    /// The entry with this name or other name, whatever its case and punctuation.
    pub fn called(text: &str) -> Option<&'static Self> {
        let wanted = letters(text);
        ENTRIES.iter().find(|entry| entry.names().any(|name| letters(name) == wanted))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// It has one if a census knows it.
    pub fn apgcode(&self) -> Option<&'static str> {
        self.cells.starts_with('x').then_some(self.cells)
    }
}

/// What is compared of a name: `Kok's Galaxy` and `koks-galaxy` are one.
pub fn letters(text: &str) -> String {
    text.trim().to_lowercase().replace([' ', '-', '_', '\'', '’'], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_leads_to_its_own_entry() {
        assert!(ENTRIES.len() >= 100);
        for entry in ENTRIES.iter() {
            for name in entry.names().chain([&*entry.seed_name]) {
                assert!(std::ptr::eq(Entry::called(name).unwrap(), entry), "{name}");
            }
        }
    }
}
