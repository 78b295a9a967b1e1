//! Lines typed or piped in answer to prompts, read without blocking Ctrl-C.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, IsTerminal, Read},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

/// No answer is this long, and an endless line must not fill memory.
const LONGEST_LINE: u64 = 4096;
const TERMINAL: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

/// Where answers come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Keyboard {
    StandardInput,
    /// The terminal itself, since standard input carried the seed.
    Terminal,
}

pub enum Answer {
    Yes,
    No,
    Unclear,
}

pub struct Answers {
    keyboard: Keyboard,
    /// Opened at the first prompt, so that a game with none never reads its input.
    lines: Option<Receiver<String>>,
}

impl Answers {
    pub fn new(keyboard: Keyboard) -> Self {
        Self { keyboard, lines: None }
    }

    /// Waits up to `patience` for a line. The end of input is a no.
    pub fn next(&mut self, patience: Duration) -> Option<Answer> {
        let line = match self
            .lines
            .get_or_insert_with(|| read_lines(self.keyboard))
            .recv_timeout(patience)
        {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => return Some(Answer::No),
        };
        Some(match line.trim_start_matches('\u{feff}').trim().to_lowercase().as_str() {
            "y" | "yes" => Answer::Yes,
            "n" | "no" => Answer::No,
            _ => Answer::Unclear,
        })
    }

    /// Drops what a person typed before a prompt showed. Piped lines stay: they are meant for it.
    pub fn discard_typed(&mut self) {
        if self.keyboard == Keyboard::StandardInput && !io::stdin().is_terminal() {
            return;
        }
        #[cfg(unix)]
        if let Ok(terminal) = File::open(TERMINAL) {
            let _ = rustix::termios::tcflush(terminal, rustix::termios::QueueSelector::IFlush);
        }
        self.lines.iter().flat_map(Receiver::try_iter).for_each(drop);
    }
}

fn read_lines(keyboard: Keyboard) -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(256);
    thread::spawn(move || -> Option<()> {
        let mut input: Box<dyn BufRead> = match keyboard {
            Keyboard::StandardInput => Box::new(io::stdin().lock()),
            Keyboard::Terminal => Box::new(BufReader::new(File::open(TERMINAL).ok()?)),
        };
        loop {
            let mut line = Vec::new();
            input
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .ok()
                .filter(|&length| length > 0)?;
            sender.send(String::from_utf8_lossy(&line).into_owned()).ok()?;
        }
    });
    lines
}
