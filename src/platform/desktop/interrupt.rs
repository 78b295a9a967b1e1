//! Ctrl-C and the other signals, for every command.
//!
//! Ctrl-C, SIGTERM and SIGHUP ask the program to end. It does so at once, unless a command has called
//! [`defer`] to wind up by itself; and then after a moment anyway, unless there is a [`hold`]. Each
//! way out restores the terminal and runs the pending [`cleanup`].

use std::{
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    thread,
    time::{Duration, Instant},
};

use super::{cleanup, terminal};

pub const EXIT_STATUS: u8 = 130;
/// Someone who asks this often will not wait for a hold.
const REQUESTS_TO_INSIST: usize = 3;
/// What is left of a second is for cleaning up.
const TIME_TO_WIND_UP: Duration = Duration::from_millis(600);

static REQUESTS: AtomicUsize = AtomicUsize::new(0);
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static HOLDS: AtomicUsize = AtomicUsize::new(0);

/// From now on the caller polls [`requested`], and gets a moment to wind up.
pub fn defer() {
    IS_DEFERRED.store(true, SeqCst);
}

pub fn requested() -> bool {
    REQUESTS.load(SeqCst) > 0
}

/// While it lives, winding up may take any time.
#[must_use]
pub struct Hold(());

/// For work that would otherwise be lost. Drop it before writing to a pipe, which may never drain.
pub fn hold() -> Hold {
    HOLDS.fetch_add(1, SeqCst);
    defer();
    Hold(())
}

impl Drop for Hold {
    fn drop(&mut self) {
        HOLDS.fetch_sub(1, SeqCst);
    }
}

fn request_end() {
    let requests = REQUESTS.fetch_add(1, SeqCst) + 1;
    if requests >= REQUESTS_TO_INSIST
        || !IS_DEFERRED.load(SeqCst)
        || thread::Builder::new().spawn(end_when_overdue).is_err()
    {
        end();
    }
}

fn end_when_overdue() {
    let mut last_held = Instant::now();
    while last_held.elapsed() < TIME_TO_WIND_UP {
        thread::sleep(Duration::from_millis(10));
        if HOLDS.load(SeqCst) > 0 {
            last_held = Instant::now();
        }
    }
    end();
}

fn end() -> ! {
    terminal::suspend();
    let _no_new_files = cleanup::run_all();
    system::exit(EXIT_STATUS.into())
}

pub use system::install;

#[cfg(unix)]
mod system {
    use std::{
        ffi::c_int,
        io::{self, IsTerminal},
        thread,
    };

    use rustix::process::{getpgrp, getsid};
    // Unlike `std::process::exit`, it flushes no output and runs no driver's exit handler, which can block.
    pub use signal_hook::low_level::exit;
    use signal_hook::{consts::*, iterator::Signals, low_level::emulate_default_handler};

    use super::{cleanup, request_end, terminal};

    const REQUESTS: [c_int; 3] = [SIGINT, SIGTERM, SIGHUP];
    const FATAL: [c_int; 6] = [SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGXCPU];

    /// If no handler can be set, signals keep their usual effects.
    pub fn install() {
        let wanted = REQUESTS.into_iter().chain(FATAL).chain([SIGTSTP, SIGCONT, SIGXFSZ]);
        let ignored = ignored_signals();
        let Ok(mut signals) = Signals::new::<_, c_int>([]) else { return };
        let handle = signals.handle();
        if thread::Builder::new().spawn(move || signals.forever().for_each(act_on)).is_ok() {
            for signal in wanted.filter(|signal| ignored >> (signal - 1) & 1 == 0) {
                let _ = handle.add_signal(signal);
            }
        }
    }

    /// A bit for each signal that the parent told this process to ignore, from signal 1 up.
    fn ignored_signals() -> u128 {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        // Only Linux tells. Elsewhere `nohup` shows in that it never leaves standard error on a terminal.
        mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok())
            .unwrap_or_else(|| u128::from(!io::stderr().is_terminal()) << (SIGHUP - 1))
    }

    fn act_on(signal: c_int) {
        match signal {
            _ if REQUESTS.contains(&signal) => request_end(),
            // A session's leader has no shell above it to continue it.
            SIGTSTP if getsid(None) == Ok(getpgrp()) => {}
            SIGTSTP => {
                terminal::suspend();
                let _ = emulate_default_handler(signal);
                terminal::resume();
            }
            SIGCONT => terminal::resume(),
            // The write that passed the size limit fails, and is reported like a full disk.
            SIGXFSZ => {}
            _ => {
                terminal::suspend();
                let _no_new_files = cleanup::run_all();
                let _ = emulate_default_handler(signal);
            }
        }
    }
}

#[cfg(windows)]
mod system {
    pub use std::process::exit;

    use tokio::signal::windows;

    /// If no handler can be set, Ctrl-C keeps its usual effect.
    pub fn install() {
        // Windows ends the process once a handler for the console's closing returns. Tokio's never
        // does, which leaves the 5 s that Windows allows for saving.
        macro_rules! listen {
            ($($event:ident),*) => {$(
                tokio::spawn(async {
                    let Ok(mut events) = windows::$event() else { return };
                    while events.recv().await.is_some() {
                        super::request_end();
                    }
                });
            )*};
        }
        let Ok(runtime) = tokio::runtime::Builder::new_current_thread().enable_all().build() else {
            return;
        };
        let _ = std::thread::Builder::new().spawn(move || {
            runtime.block_on(async {
                listen!(ctrl_c, ctrl_break, ctrl_close, ctrl_logoff, ctrl_shutdown);
                std::future::pending::<()>().await;
            });
        });
    }
}
