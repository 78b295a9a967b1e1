//! Ctrl-C. It ends the program at once, unless there is something to finish or restore first.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::SeqCst};

pub const EXIT_STATUS: u8 = 130;
/// Someone who presses it this often will not wait any longer.
const PRESSES_TO_INSIST: u8 = 3;

static PRESSES: AtomicU8 = AtomicU8::new(0);
static DEFERRED: AtomicBool = AtomicBool::new(false);

pub fn install() {
    let on_press = || {
        if PRESSES.fetch_add(1, SeqCst) + 1 >= PRESSES_TO_INSIST || !DEFERRED.load(SeqCst) {
            std::process::exit(EXIT_STATUS.into());
        }
    };
    // If no handler can be set, the signal still ends the program in the usual way.
    #[cfg(unix)]
    {
        use signal_hook::{consts::*, iterator::Signals};
        if let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGHUP]) {
            std::thread::spawn(move || signals.forever().for_each(|_| on_press()));
        }
    }
    #[cfg(windows)]
    let _ = ctrlc::set_handler(on_press);
}

/// From now on the caller watches [`requested`] and winds up by itself.
pub fn defer() {
    DEFERRED.store(true, SeqCst);
}

pub fn requested() -> bool {
    PRESSES.load(SeqCst) > 0
}
