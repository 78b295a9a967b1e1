//! The bytes of a file or a stream, up to the limit.

use std::{
    io::{self, Read},
    path::Path,
};

use super::names::shown;
use crate::{
    error::{Error, Result},
    formats::MAX_TEXT_BYTES,
    platform,
};

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let name = shown(path);
    read_all(platform::open_file(path).map_err(|error| unreadable(&name, &error))?, &name)
}

/// Reads one byte past the limit at most, which is enough for the reader to refuse it.
pub fn read_all(input: impl Read, name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input
        .take(MAX_TEXT_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(name, &error))?;
    Ok(bytes)
}

fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::new(format!("cannot read {name}: {error}"), "check that it is a file that you may read")
}
