//! The browser's dialogs. Each gives nothing if it is cancelled, or if there is none.

use std::path::PathBuf;

use super::page;

pub async fn choose_file() -> Option<PathBuf> {
    page::choose_file().await.as_string().map(PathBuf::from)
}

/// A download has no dialog, so the panel's own field names it.
pub fn choose_name(_: &str, _: &[&str]) -> impl Future<Output = Option<PathBuf>> + use<> {
    std::future::ready(None)
}

/// For a field that a finger has touched, since a phone shows no keyboard for a canvas.
pub fn ask_text(label: &str, first_text: &str) -> Option<String> {
    page::ask_text(label, first_text)
}
