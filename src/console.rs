//! Results on standard output; notes and progress on standard error. Nothing here panics on a closed pipe.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use anstyle::AnsiColor;
use indicatif::{HumanCount, HumanDuration};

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
    meter.show("");
    let _ = platform::notes().write_all(format!("{style}{label}{style:#}: {text}\n").as_bytes());
}

/// For a command's work: Ctrl-C stops it, and a terminal shows its progress once it has taken a moment.
pub fn stop() -> Stop<'static> {
    Stop::new(&Terminal)
}

/// Wipes the progress, until more is reported.
pub fn rest() {
    let mut meter = meter();
    meter.show("");
    *meter = Meter::AT_REST;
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
            platform::notes_width() > 0 && thread::Builder::new().spawn(draw).is_ok()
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
    /// What is being counted, and the count and the time at which that was first seen.
    began: Option<(&'static str, u64, Duration)>,
    is_on_show: bool,
}

fn meter() -> MutexGuard<'static, Meter> {
    static METER: Mutex<Meter> = Mutex::new(Meter::AT_REST);
    METER.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Meter {
    const AT_REST: Self =
        Self { progress: None, busy: Duration::ZERO, began: None, is_on_show: false };
    const INTERVAL: Duration = Duration::from_millis(100);
    const QUIET_FOR: Duration = Duration::from_millis(400);

    /// The line stays short, so that the `^C` which a terminal echoes cannot wrap it.
    fn draw(&mut self) {
        const BAR: u128 = 16;
        let Some(progress) = self.progress else { return };
        self.busy += Self::INTERVAL;
        let line = match progress {
            // The program may end at any moment.
            _ if interrupt::requested() || self.busy < Self::QUIET_FOR => String::new(),
            Progress::Doing(doing) => format!("{doing}… {} s", self.busy.as_secs()),
            Progress::Made { done, total, unit } => {
                self.began.take_if(|&mut (counted, first, _)| counted != unit || first > done);
                let &mut (_, first, since) = self.began.get_or_insert((unit, done, self.busy));
                let left = (self.busy - since).as_secs_f64() * total.saturating_sub(done) as f64
                    / (done - first) as f64;
                let left = Duration::try_from_secs_f64(left)
                    .map(|left| format!(", {} left", HumanDuration(left)));
                let bar = "█".repeat(
                    (BAR * u128::from(done.min(total)) / u128::from(total.max(1))) as usize,
                );
                format!(
                    "{bar:░<16} {}/{} {unit}{}",
                    HumanCount(done),
                    HumanCount(total),
                    left.unwrap_or_default()
                )
            }
        };
        self.show(&line);
    }

    fn show(&mut self, line: &str) {
        if std::mem::replace(&mut self.is_on_show, !line.is_empty()) || !line.is_empty() {
            let line: String =
                line.chars().take(platform::notes_width().saturating_sub(4)).collect();
            let _ = io::stderr().write_all(format!("\r{line}\x1b[K").as_bytes());
        }
    }
}
