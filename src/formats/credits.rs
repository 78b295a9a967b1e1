//! What a file's comments call its pattern, and who they say found it.

use super::error::{abridged, printable};

const TITLE_KEYS: [&str; 3] = ["#N ", "#D Name:", "!Name:"];
const FINDER_KEYS: [&str; 3] = ["#O ", "#D Author:", "!Author:"];
const EXTENSIONS: [&str; 5] = ["rle", "cells", "lif", "life", "txt"];
const LONGEST: usize = 200;

/// Both are safe to print.
#[derive(Debug, Default)]
pub struct Credits {
    pub title: Option<String>,
    pub finder: Option<String>,
}

impl Credits {
    /// Takes them from the comments with which the text opens.
    pub fn read(text: &str) -> Self {
        let comments = || {
            text.lines()
                .map(str::trim)
                .take_while(|line| line.is_empty() || line.starts_with(['#', '!']))
        };
        let value = |keys: [&str; 3]| {
            comments().find_map(|line| {
                let value = keys.iter().find_map(|key| line.strip_prefix(key))?.trim();
                Some(value).filter(|value| value.contains(char::is_alphanumeric))
            })
        };
        let shown = |value: &str| printable(&abridged(value, LONGEST));
        Self {
            title: value(TITLE_KEYS).map(without_extension).map(shown),
            finder: value(FINDER_KEYS).map(shown),
        }
    }
}

/// Many files give their own name as the title.
fn without_extension(title: &str) -> &str {
    match title.rsplit_once('.') {
        Some((stem, extension))
            if !stem.is_empty() && EXTENSIONS.contains(&&*extension.to_lowercase()) =>
        {
            stem
        }
        _ => title,
    }
}
