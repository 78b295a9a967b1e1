//! From a SEED argument to a world, and from a world to a file.

mod bundled;
mod output;
mod placement;
mod seed;

use std::path::Path;

pub(crate) use bundled::BundledSeed;
pub(crate) use output::{Output, Overwrite, WorldFile};
pub(crate) use placement::WorldOptions;
pub(crate) use seed::Seed;

/// A path, fit to stand in a message.
pub(crate) fn shown(path: &Path) -> String {
    crate::formats::printable(&path.to_string_lossy())
}

/// The candidate that `wanted` is most likely a slip for.
pub(crate) fn nearest<T: AsRef<str>>(
    wanted: &str,
    candidates: impl IntoIterator<Item = T>,
) -> Option<T> {
    let likeness = |candidate: &T| {
        strsim::jaro_winkler(&wanted.to_lowercase(), &candidate.as_ref().to_lowercase())
    };
    candidates
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|best| likeness(best) > 0.75)
}
