//! Keeps panics from the user. Bevy reports a missing display or driver by one, which callers catch
//! and explain; any other becomes an ordinary error.

use std::{
    panic::{self, UnwindSafe},
    sync::OnceLock,
};

use crate::{
    error::{Error, Result},
    formats::printable,
};

pub fn as_error<T>(work: impl FnOnce() -> Result<T> + UnwindSafe) -> Result<T> {
    // One failure in Bevy tends to set off others.
    static FIRST_CAUSE: OnceLock<String> = OnceLock::new();
    panic::set_hook(Box::new(|info| {
        let cause = printable(&info.to_string().replacen("panicked at ", "", 1).replace('\n', " "));
        bevy::log::error!("{cause}");
        FIRST_CAUSE.get_or_init(|| cause);
    }));
    panic::catch_unwind(work).unwrap_or_else(|_| {
        Err(Error::new(
            format!("cgol stopped unexpectedly: {}", FIRST_CAUSE.get().map_or("", String::as_str)),
            "please report this, with the output of the same command and --verbose",
        ))
    })
}
