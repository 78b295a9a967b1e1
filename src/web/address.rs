//! A page's address, as pairs of a name and a value.

/// The cells of a world, as a gzipped file in base64, and what that world is called. They go after
/// the `#`, which no server sees or limits.
pub const CELLS: &str = "cells";
pub const NAME: &str = "name";
pub const TITLE: &str = "title";
/// A storyboard, in the same form as cells.
pub const SCRIPT: &str = "script";
pub const SEED: &str = "seed";
pub const EMBED: &str = "embed";

pub type Pairs = Vec<(String, String)>;

/// The page itself, and the pairs after its `?` and its `#`. Names are in lower case.
pub fn parts(address: &str) -> (&str, Pairs) {
    let (before, fragment) = address.split_once('#').unwrap_or((address, ""));
    let (page, query) = before.split_once('?').unwrap_or((before, ""));
    let pairs =
        [query, fragment].into_iter().flat_map(|part| form_urlencoded::parse(part.as_bytes()));
    (page, pairs.map(|(name, value)| (name.to_lowercase(), value.into_owned())).collect())
}

pub fn joined(page: &str, pairs: &[(String, String)]) -> String {
    let mut parts = [String::new(), String::new()];
    for (name, value) in pairs {
        let is_hidden = [NAME, TITLE, CELLS, SCRIPT].contains(&name.as_str());
        let mut part = form_urlencoded::Serializer::new(&mut parts[usize::from(is_hidden)]);
        if value.is_empty() {
            part.append_key_only(name)
        } else {
            part.append_pair(name, value)
        };
    }
    // These three need no escape, and a rule or a soup is easier to read without.
    let [query, fragment] =
        parts.map(|part| part.replace("%2F", "/").replace("%3A", ":").replace("%2C", ","));
    let marked = |mark, part: String| if part.is_empty() { part } else { format!("{mark}{part}") };
    format!("{page}{}{}", marked('?', query), marked('#', fragment))
}
