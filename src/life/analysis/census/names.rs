//! The common names of B3/S23's objects, from `assets/objects.txt`.

use std::sync::LazyLock;

pub(super) struct Entry {
    pub apgcode: &'static str,
    pub name: &'static str,
    aliases: Vec<&'static str>,
}

/// Commonest first.
pub(super) static TABLE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let lines = include_str!("../../../../assets/objects.txt").lines();
    let entries = lines.filter(|line| !line.starts_with('#')).filter_map(|line| {
        let (apgcode, names) = line.split_once(' ')?;
        let mut names = names.split(", ");
        Some(Entry { apgcode, name: names.next()?, aliases: names.collect() })
    });
    entries.collect()
});

pub(super) fn name_of(apgcode: &str) -> Option<&'static str> {
    TABLE.iter().find(|entry| entry.apgcode == apgcode).map(|entry| entry.name)
}

/// How many named objects are commoner than this one.
pub(super) fn rank_of(name: &str) -> Option<usize> {
    TABLE.iter().position(|entry| entry.name == name)
}

pub fn known_names() -> impl Iterator<Item = &'static str> {
    TABLE.iter().map(|entry| entry.name)
}

/// The census's name for the object that `text` names, whatever its case and punctuation.
pub fn name_for(text: &str) -> Option<&'static str> {
    let letters = |text: &str| text.to_lowercase().replace([' ', '-', '_'], "");
    let wanted = letters(text.trim());
    let is_called = |entry: &&Entry| {
        entry.aliases.iter().chain([&entry.name]).any(|name| letters(name) == wanted)
    };
    TABLE.iter().find(is_called).map(|entry| entry.name)
}
