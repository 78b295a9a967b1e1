//! What a file's comments call its pattern, who they say found it, and what else they say.

use super::error::{abridged, printable};

const TITLE_KEYS: [&str; 3] = ["#N ", "#D Name:", "!Name:"];
const FINDER_KEYS: [&str; 3] = ["#O ", "#D Author:", "!Author:"];
/// Comments that are addressed to a program.
const SETTING_KEYS: [&str; 9] =
    ["#CXRLE", "#G ", "#C cgol --", "#Life", "#P ", "#R ", "#r ", "!World ", "#@"];
const REMARK_KEYS: [&str; 5] = ["#C ", "#c ", "#D ", "#", "!"];
const EXTENSIONS: [&str; 5] = ["rle", "cells", "lif", "life", "txt"];
const LONGEST: usize = 200;
const MOST_COMMENTS: usize = 200;

/// All are safe to print.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Credits {
    pub title: Option<String>,
    pub finder: Option<String>,
    pub comments: Vec<String>,
}

impl Credits {
    /// Takes them from the comments with which the text opens.
    pub fn read(text: &str) -> Self {
        let is_comment = |line: &&str| {
            // In a picture, `#O O` is three cells.
            let is_drawn = line.contains(' ') && line.chars().all(|mark| "#XxOo. ".contains(mark));
            line.is_empty() || line.starts_with("[M2]") || line.starts_with(['#', '!']) && !is_drawn
        };
        // In an MCell file every line starts with `#`, and only these are for people.
        let is_mcell = text.starts_with("#MCell");
        let comments = || {
            let all = text.lines().map(str::trim).take_while(is_comment);
            all.filter(move |line| !is_mcell || line.starts_with("#D "))
        };
        let value = |keys: [&str; 3]| {
            comments().find_map(|line| {
                let value = keys.iter().find_map(|key| line.strip_prefix(key))?.trim();
                Some(value).filter(|value| value.contains(char::is_alphanumeric))
            })
        };
        let shown = |value: &str| printable(&abridged(value, LONGEST));
        let keys = || TITLE_KEYS.into_iter().chain(FINDER_KEYS).chain(SETTING_KEYS);
        let remarks = comments()
            .filter(|line| line.len() > 2 && !keys().any(|key| line.starts_with(key)))
            .filter_map(|line| REMARK_KEYS.iter().find_map(|key| line.strip_prefix(key)))
            .filter(|remark| remark.contains(char::is_alphanumeric))
            .map(|remark| shown(&remark.trim().replace('\t', " ")));
        Self {
            title: value(TITLE_KEYS).map(without_extension).map(shown),
            finder: value(FINDER_KEYS).map(shown),
            comments: remarks.take(MOST_COMMENTS).collect(),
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
