//! The system's dialogs for files. Each gives nothing if it is cancelled, or if there is none.

use std::path::PathBuf;

use rfd::AsyncFileDialog;

pub fn choose_file() -> impl Future<Output = Option<PathBuf>> {
    let chosen = in_this_folder().set_title("Open a pattern").pick_file();
    async { chosen.await.map(PathBuf::from) }
}

/// The dialog itself asks before it gives the name of a file that exists.
pub fn choose_name(
    name: &str,
    extensions: &[&str],
) -> impl Future<Output = Option<PathBuf>> + use<> {
    let dialog = in_this_folder().set_title("Save the world").set_file_name(name);
    let dialog = extensions.iter().fold(dialog, |dialog, &one| dialog.add_filter(one, &[one]));
    let chosen = dialog.save_file();
    async { chosen.await.map(PathBuf::from) }
}

/// There is no need: a field takes the keyboard's letters.
pub fn ask_text(_: &str, _: &str) -> Option<String> {
    None
}

fn in_this_folder() -> AsyncFileDialog {
    std::env::current_dir().into_iter().fold(AsyncFileDialog::new(), AsyncFileDialog::set_directory)
}
