//! Names of files and seeds: shown, guessed and numbered.

use std::path::{Path, PathBuf};

/// A path, fit to stand in a message.
pub fn shown(path: &Path) -> String {
    crate::formats::printable(&path.to_string_lossy())
}

/// A seed's name as the start of a file's name.
pub fn file_stem(seed: &str) -> String {
    let stem = seed.split('.').next().unwrap_or_default();
    let stem: String =
        stem.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    Some(stem.trim_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("cgol").to_owned()
}

/// The candidate that `wanted` is most likely a slip for.
pub fn nearest<T: AsRef<str>>(wanted: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let likeness = |candidate: &T| {
        strsim::jaro_winkler(&wanted.to_lowercase(), &candidate.as_ref().to_lowercase())
    };
    candidates
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|best| likeness(best) > 0.75)
}

/// `a.gif` with `addition` before its extension, of which `.rle.gz` is one.
pub fn with_addition(path: &Path, addition: &str) -> PathBuf {
    let Some(extension) = path.extension() else {
        let mut name = path.as_os_str().to_owned();
        name.push(addition);
        return name.into();
    };
    let stem = path.with_extension("");
    let mut name = if extension.eq_ignore_ascii_case("gz") {
        with_addition(&stem, addition).into_os_string()
    } else {
        let mut name = stem.into_os_string();
        name.push(addition);
        name
    };
    name.push(".");
    name.push(extension);
    name.into()
}

/// `a.rle` or `a.rle.gz` with another extension.
pub fn with_extension(path: &Path, extension: &str) -> PathBuf {
    match path.extension() {
        Some(last) if last.eq_ignore_ascii_case("gz") => {
            path.with_extension("").with_extension(extension)
        }
        _ => path.with_extension(extension),
    }
}

/// `a.gif`, `a-2.gif`, `a-3.gif` and so on.
pub fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let later = (2_u64..).map(|copy| with_addition(path, &format!("-{copy}")));
    std::iter::once(path.to_owned()).chain(later)
}
