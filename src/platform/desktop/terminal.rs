//! The terminal: its alternate screen, which signals take away at any moment, and its keyboard.

use std::{
    fs::File,
    io::{self, Write},
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc,
    },
    thread,
    time::Duration,
};

use crossterm::{
    cursor, execute,
    terminal::{EnterAlternateScreen, LeaveAlternateScreen},
};

#[derive(Clone, Copy, PartialEq)]
enum Showing {
    Shell,
    Game,
    /// The shell, since Ctrl-Z. After `bg` the game runs on unseen.
    ShellUntilForeground,
}

/// Locked while the screen is written to.
static SHOWING: Mutex<Showing> = Mutex::new(Showing::Shell);
static IS_SUSPENDED: AtomicBool = AtomicBool::new(false);
/// Whether another program may have written over the last frame.
static IS_STALE: AtomicBool = AtomicBool::new(false);

fn showing() -> MutexGuard<'static, Showing> {
    SHOWING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows the game in place of the shell's text, from the first frame until it is dropped.
#[derive(Default)]
pub struct AlternateScreen {
    frame: Vec<u8>,
}

impl AlternateScreen {
    /// Writes the text and escape codes of a whole frame, unless it is on show already.
    pub fn draw(&mut self, frame: Vec<u8>) -> io::Result<()> {
        let mut showing = showing();
        if IS_SUSPENDED.load(SeqCst)
            || *showing == Showing::ShellUntilForeground && !is_foreground()
        {
            return Ok(());
        }
        let is_stale = IS_STALE.swap(false, SeqCst);
        if std::mem::replace(&mut *showing, Showing::Game) != Showing::Game {
            execute!(io::stdout(), EnterAlternateScreen)?;
        } else if frame == self.frame && !is_stale {
            return Ok(());
        }
        self.frame = frame;
        io::stdout().write_all(&self.frame).and_then(|()| io::stdout().flush())
    }

    /// Makes the next frame be written even if it is the same.
    pub fn invalidate(&mut self) {
        self.frame.clear();
    }
}

impl Drop for AlternateScreen {
    fn drop(&mut self) {
        leave(Showing::Shell);
    }
}

fn leave(next: Showing) {
    let mut showing = showing();
    if *showing == Showing::Game {
        *showing = next;
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    }
}

/// Gives the screen back to the shell, and draws nothing until [`resume`].
pub(super) fn suspend() {
    // A terminal that has stopped reading must not hold up a signal.
    const PATIENCE: Duration = Duration::from_millis(200);
    IS_SUSPENDED.store(true, SeqCst);
    let (done, finished) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        leave(Showing::ShellUntilForeground);
        done.send(())
    });
    let _ = finished.recv_timeout(PATIENCE);
}

#[cfg(unix)]
pub(super) fn resume() {
    IS_STALE.store(true, SeqCst);
    IS_SUSPENDED.store(false, SeqCst);
}

fn is_foreground() -> bool {
    #[cfg(unix)]
    if let Ok(group) = rustix::termios::tcgetpgrp(io::stdout()) {
        return group == rustix::process::getpgrp();
    }
    true
}

/// What the user types, wherever standard input comes from.
pub fn keyboard() -> io::Result<File> {
    File::open(if cfg!(windows) { "CONIN$" } else { "/dev/tty" })
}

/// Drops all that has been typed and not yet read.
pub fn discard_typed() {
    #[cfg(unix)]
    if let (true, Ok(keyboard)) = (is_foreground(), keyboard()) {
        let _ = rustix::termios::tcflush(keyboard, rustix::termios::QueueSelector::IFlush);
    }
    #[cfg(windows)]
    if let Ok(keyboard) = crossterm_winapi::Handle::current_in_handle() {
        let _ = crossterm_winapi::Console::from(keyboard).read_console_input();
    }
}
