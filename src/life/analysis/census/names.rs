//! The common names of objects: those entries of the library that have an apgcode.

use crate::life::{
    Rule,
    library::{ENTRIES, Entry},
};

fn objects() -> impl Iterator<Item = &'static Entry> {
    ENTRIES.iter().filter(|entry| entry.apgcode().is_some())
}

/// With the rule under which it got that name.
pub(super) fn name_of(apgcode: &str) -> Option<(&'static str, Rule)> {
    objects().find(|entry| entry.cells == apgcode).map(|entry| (entry.name, entry.rule))
}

pub fn known_names() -> impl Iterator<Item = &'static str> {
    objects().map(|entry| entry.name)
}

/// The census's name for the object that `text` names, whatever its case and punctuation.
pub fn name_for(text: &str) -> Option<&'static str> {
    Entry::called(text).filter(|entry| entry.apgcode().is_some()).map(|entry| entry.name)
}
