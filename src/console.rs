//! Results on standard output; notes and progress on standard error. Nothing here panics on a closed pipe.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    time::Duration,
};

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::{
    error::{Error, Result},
    platform::{self, interrupt},
};

/// Writes a result and a line end.
pub fn print(text: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{text}").map_err(Error::output)
}

pub fn note(text: impl Display) {
    labelled("note", AnsiColor::BrightCyan, text);
}

pub fn error(error: &Error) {
    labelled("error", AnsiColor::BrightRed, error);
}

fn labelled(label: &str, colour: AnsiColor, text: impl Display) {
    let style = colour.on_default().bold();
    let _ = platform::notes().write_all(format!("{style}{label}{style:#}: {text}\n").as_bytes());
}

/// A bar that shows on a terminal once the work has taken a moment, and is wiped when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    const QUIET_FOR: Duration = Duration::from_millis(400);

    pub fn new(total: u64, unit: &'static str) -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        Self(bar.with_style(style).with_message(unit).with_finish(ProgressFinish::AndClear))
    }

    /// Shows that `done` are done, and says whether Ctrl-C has asked to stop.
    pub fn reach(&self, done: u64) -> ControlFlow<()> {
        self.0.set_position(done);
        self.check()
    }

    pub fn add(&self, more: u64) -> ControlFlow<()> {
        self.0.inc(more);
        self.check()
    }

    fn check(&self) -> ControlFlow<()> {
        static HAS_TERMINAL: std::sync::LazyLock<bool> =
            std::sync::LazyLock::new(|| io::stderr().is_terminal());
        if *HAS_TERMINAL && self.0.is_hidden() && self.0.elapsed() > Self::QUIET_FOR {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        if interrupt::requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
