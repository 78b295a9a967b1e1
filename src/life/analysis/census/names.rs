//! The common names of B3/S23's objects, from `assets/objects.txt`.

/// Each apgcode with its name.
pub(super) fn table() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../../../../assets/objects.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(' '))
}

pub(super) fn name_of(apgcode: &str) -> Option<&'static str> {
    static NAMES: std::sync::LazyLock<std::collections::HashMap<&str, &str>> =
        std::sync::LazyLock::new(|| table().collect());
    NAMES.get(apgcode).copied()
}

pub fn known_names() -> impl Iterator<Item = &'static str> {
    table().map(|(_, name)| name)
}
