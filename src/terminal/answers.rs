//! Lines typed or piped in answer to prompts, read without blocking Ctrl-C.

use std::{
    io::{self, BufRead, BufReader, IsTerminal, Read},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use crate::platform::terminal;

/// No answer is this long, and an endless line must not fill memory.
const LONGEST_LINE: u64 = 4096;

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
    /// The line being waited for. Only a prompt reads one, so that what is typed ahead stays with the
    /// terminal, where it can be dropped.
    awaited: Option<Receiver<String>>,
}

impl Answers {
    pub fn new(keyboard: Keyboard) -> Self {
        Self { keyboard, awaited: None }
    }

    /// Waits up to `patience` for a line. The end of input is a no.
    pub fn next(&mut self, patience: Duration) -> Option<Answer> {
        let awaited = self.awaited.get_or_insert_with(|| read_line(self.keyboard));
        let line = match awaited.recv_timeout(patience) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => return Some(Answer::No),
        };
        self.awaited = None;
        Some(match line.trim_start_matches('\u{feff}').trim().to_lowercase().as_str() {
            "y" | "yes" => Answer::Yes,
            "n" | "no" => Answer::No,
            _ => Answer::Unclear,
        })
    }

    /// Drops what a person typed before a prompt showed. Piped lines stay: they are meant for it.
    pub fn discard_typed(&self) {
        if self.keyboard == Keyboard::Terminal || io::stdin().is_terminal() {
            terminal::discard_typed();
        }
    }
}

fn read_line(keyboard: Keyboard) -> Receiver<String> {
    let (sender, awaited) = mpsc::channel();
    thread::spawn(move || -> Option<()> {
        let input: Box<dyn BufRead> = match keyboard {
            Keyboard::StandardInput => Box::new(io::stdin().lock()),
            Keyboard::Terminal => Box::new(BufReader::new(terminal::keyboard().ok()?)),
        };
        let mut line = Vec::new();
        input.take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
        sender.send(String::from_utf8_lossy(&line).into_owned()).ok()
    });
    awaited
}
