//! Results on standard output; notes and progress on standard error. Nothing here panics on a closed pipe.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{
    error::{Error, Result},
    life::{Progress, Stop, Supervisor},
    platform::{self, interrupt},
};

/// Writes a result and a line end.
pub fn print(text: impl Display) -> Result<()> {
    rest();
    writeln!(io::stdout(), "{text}").map_err(Error::output)
}

pub fn note(text: impl Display) {
    labelled("note", AnsiColor::BrightCyan, text);
}

pub fn error(error: &Error) {
    rest();
    labelled("error", AnsiColor::BrightRed, error);
}

fn labelled(label: &str, colour: AnsiColor, text: impl Display) {
    let style = colour.on_default().bold();
    let mut meter = meter();
    meter.bar = None;
    let _ = platform::notes().write_all(format!("{style}{label}{style:#}: {text}\n").as_bytes());
}

/// For a command's work: Ctrl-C stops it, and a terminal shows its progress once it has taken a moment.
pub fn stop() -> Stop<'static> {
    Stop::new(&Terminal)
}

/// Wipes the progress, until more is reported.
pub fn rest() {
    *meter() = Meter::AT_REST;
}

struct Terminal;

impl Supervisor for Terminal {
    fn wants_stop(&self) -> bool {
        interrupt::requested()
    }

    fn hear(&self, progress: Progress) {
        // A thread draws it, since some work reports only that it has begun.
        static IS_SHOWN: LazyLock<bool> = LazyLock::new(|| {
            let draw = || loop {
                thread::sleep(Meter::INTERVAL);
                meter().draw();
            };
            io::stderr().is_terminal() && thread::Builder::new().spawn(draw).is_ok()
        });
        if *IS_SHOWN {
            meter().progress = Some(progress);
        }
    }
}

struct Meter {
    progress: Option<Progress>,
    /// How long the work has taken.
    busy: Duration,
    /// It is wiped when it is dropped.
    bar: Option<ProgressBar>,
}

fn meter() -> MutexGuard<'static, Meter> {
    static METER: Mutex<Meter> = Mutex::new(Meter::AT_REST);
    METER.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Meter {
    const AT_REST: Self = Self { progress: None, busy: Duration::ZERO, bar: None };
    const INTERVAL: Duration = Duration::from_millis(100);
    const QUIET_FOR: Duration = Duration::from_millis(400);

    fn draw(&mut self) {
        let (template, words, done, total) = match self.progress {
            None => return,
            Some(Progress::Doing(doing)) => ("{spinner} {msg}…", doing, 0, 0),
            Some(Progress::Made { done, total, unit }) => {
                ("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left", unit, done, total)
            }
        };
        self.busy += Self::INTERVAL;
        self.bar.take_if(|bar| bar.message() != words || bar.length() != Some(total));
        if self.busy >= Self::QUIET_FOR {
            let bar = self.bar.get_or_insert_with(|| {
                let style =
                    ProgressStyle::with_template(template).expect("the templates are right");
                let bar = ProgressBar::new(total).with_style(style).with_position(done);
                bar.with_message(words).with_finish(ProgressFinish::AndClear)
            });
            bar.set_position(done);
            bar.tick();
        }
    }
}
