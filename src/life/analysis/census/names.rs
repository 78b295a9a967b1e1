//! The common names of objects: those entries of the library that have an apgcode.

use crate::life::{
    Rule,
    library::{ENTRIES, Entry, letters},
};

/// What a gun is called when it is told from its eaters.
pub(super) const GLIDER_GUN: &str = "glider gun";
pub(super) const GUN: &str = "gun";

fn objects() -> impl Iterator<Item = &'static Entry> {
    ENTRIES.iter().filter(|entry| entry.apgcode().is_some())
}

/// With the rule under which it got that name.
pub(super) fn name_of(apgcode: &str) -> Option<(&'static str, Rule)> {
    objects().find(|entry| entry.cells == apgcode).map(|entry| (entry.name, entry.rule))
}

pub fn known_names() -> impl Iterator<Item = &'static str> {
    objects().map(|entry| entry.name).chain([GLIDER_GUN, GUN])
}

/// The census's name for the object that `text` names, whatever its case and punctuation.
pub fn name_for(text: &str) -> Option<&'static str> {
    let entry = Entry::called(text).filter(|entry| entry.apgcode().is_some());
    let gun = [GLIDER_GUN, GUN].into_iter().find(|name| letters(name) == letters(text));
    entry.map(|entry| entry.name).or(gun)
}
