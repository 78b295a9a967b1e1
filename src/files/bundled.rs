//! The seeds in `seeds/`, which are built into the program.

use include_dir::{Dir, include_dir};

static SEEDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/seeds");

#[derive(Clone, Copy)]
pub struct BundledSeed {
    pub name: &'static str,
    pub description: &'static str,
    pub bytes: &'static [u8],
}

impl BundledSeed {
    /// In the order of `seeds/index.txt`, which holds a name and a description on each line.
    pub fn all() -> impl Iterator<Item = Self> {
        include_str!("../../seeds/index.txt").lines().filter_map(|line| {
            let (name, description) = line.split_once(' ')?;
            Some(Self {
                name,
                description: description.trim(),
                bytes: SEEDS.get_file(format!("{name}.seed"))?.contents(),
            })
        })
    }

    /// Takes a name in any letter case, with or without `seeds/` and `.seed`.
    pub fn find(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let name = name.strip_prefix("seeds/").unwrap_or(&name);
        Self::all()
            .find(|seed| seed.name.eq_ignore_ascii_case(name.strip_suffix(".seed").unwrap_or(name)))
    }
}
