//! Where a seed came from.

use std::{fmt, path::Path};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A bundled seed's name, an apgcode or one of Catagolue's soups, which gives the same cells to anyone.
    Named(String),
    /// A path. It is safe to print.
    File(String),
    Empty,
    Soup(u32),
    Random(u64),
    StandardInput,
    Clipboard,
}

impl Source {
    pub fn is_generated(&self) -> bool {
        matches!(self, Self::Soup(_) | Self::Random(_))
    }

    /// Without its folders.
    pub fn name(&self) -> String {
        let whole = self.to_string();
        let is_path = matches!(self, Self::File(_));
        Path::new(&whole)
            .file_name()
            .filter(|_| is_path)
            .map_or(whole.clone(), |name| name.to_string_lossy().into())
    }
}

impl From<&str> for Source {
    fn from(name: &str) -> Self {
        Self::File(name.to_owned())
    }
}

/// As a SEED that gives the same cells again, if there is one.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Named(name) | Self::File(name) => f.write_str(name),
            Self::Empty => f.write_str("empty"),
            Self::Soup(number) => write!(f, "soup:{number}"),
            Self::Random(number) => write!(f, "random:{number}"),
            Self::StandardInput => f.write_str("stdin"),
            Self::Clipboard => f.write_str("clipboard"),
        }
    }
}
