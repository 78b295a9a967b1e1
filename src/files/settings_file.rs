//! A TOML file that a user writes, such as a theme or a storyboard.

use std::{io::Read, path::Path};

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use super::names::shown;
use crate::{
    error::{Error, Result},
    formats::{self, printable},
    platform,
};

/// Where a seed or a film could be meant too, the extension tells.
pub fn is_storyboard(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub struct SettingsFile {
    pub name: String,
    text: String,
}

impl SettingsFile {
    /// In bytes. A take holds its seeds.
    pub const LARGEST: usize = 16 << 20;

    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned() }
    }

    /// Returns why, if it cannot be read.
    pub fn open(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read = platform::open_file(path)
            .and_then(|file| file.take(Self::LARGEST as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| error.to_string())?;
        Self::of_bytes(shown(path), bytes)
    }

    pub fn of_bytes(name: String, bytes: Vec<u8>) -> Result<Self, String> {
        let text = (bytes.len() <= Self::LARGEST).then(|| formats::decode(bytes));
        let text = text.transpose().map_err(|fault| fault.problem)?;
        let text = text.filter(|text| text.len() <= Self::LARGEST);
        let text = text.ok_or_else(|| format!("it is larger than {} MiB", Self::LARGEST >> 20))?;
        Ok(Self { name, text })
    }

    pub fn parse<T: DeserializeOwned>(&self, remedy: &str) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            self.mistake(error.span().map_or(0, |span| span.start), error.message(), remedy)
        })
    }

    /// The byte at which a value starts, or else the nearest table around it. `path` is its keys and
    /// indices, joined by dots.
    pub fn offset_of(&self, path: &str) -> usize {
        let Ok(top) = DeTable::parse(&self.text) else { return 0 };
        let top = DeValue::Table(top.into_inner());
        let (mut value, mut offset) = (&top, 0);
        for step in path.split('.') {
            let inner = step.parse::<usize>().map_or_else(|_| value.get(step), |at| value.get(at));
            let Some(inner) = inner else { break };
            (value, offset) = (inner.get_ref(), inner.span().start);
        }
        offset
    }

    /// An error that names the line and column of a byte.
    pub fn mistake(&self, offset: usize, problem: &str, remedy: &str) -> Error {
        let before = self.text.get(..offset).unwrap_or_default();
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Error::new(
            format!("{}, line {line}, column {column}: {}", self.name, printable(problem)),
            remedy,
        )
    }
}
