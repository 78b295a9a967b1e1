//! A small TOML file that a user writes, such as a theme or a storyboard.

use std::{io::Read, path::Path};

use serde::de::DeserializeOwned;

use super::names::shown;
use crate::{
    error::{Error, Result},
    formats::{self, printable},
    platform,
};

const LARGEST: u64 = 4 << 20;

pub struct SettingsFile {
    pub name: String,
    text: String,
}

impl SettingsFile {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned() }
    }

    /// Returns why, if it cannot be read.
    pub fn open(path: &Path) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read = platform::open_file(path)
            .and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes));
        if read.map_err(|error| error.to_string())? as u64 > LARGEST {
            return Err(format!("it is larger than {} MiB", LARGEST >> 20));
        }
        Ok(Self { name: shown(path), text: formats::decode(bytes).map_err(|fault| fault.problem)? })
    }

    pub fn parse<T: DeserializeOwned>(&self, remedy: &str) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            self.mistake(error.span().map_or(0, |span| span.start), error.message(), remedy)
        })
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
