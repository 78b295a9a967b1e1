//! One run of a student's program: what it is given, and what it did.

use crate::{
    classroom::check::{Assessment, Frame, Picture, Transcript},
    formats::printable,
    life::Grid,
    words::counted,
};

#[derive(Clone)]
pub struct Trial {
    pub seed: Grid,
    /// None leaves the argument out.
    pub ticks: Option<u64>,
    /// How many prompts get a y. All later ones get an n.
    pub yeses: usize,
}

/// What a program printed, and how it ended.
pub struct Recording {
    pub output: Vec<u8>,
    /// How much it had printed at each prompt for a y or an n.
    pub prompts: Vec<usize>,
    pub exit: Exit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Status(i32),
    Signal(&'static str),
    Hung,
    TooSlow,
    OutOfMemory,
    Flooded,
    KeptAsking,
}

/// What a program wants to be told.
#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    YesOrNo,
    /// The same, where it offers only `yes` and `no`.
    WholeWord,
    Ticks,
}

impl Question {
    /// The question that this output ends with, if it plainly ends with one.
    pub fn ending(output: &[u8]) -> Option<Self> {
        let tail = String::from_utf8_lossy(&output[output.len().saturating_sub(400)..]);
        let tail = anstream::adapter::strip_str(&tail).to_string().to_lowercase();
        // A line such as `> ` may follow the question.
        let mut lines = tail.lines().rev().filter(|line| !line.trim().is_empty());
        let last = lines.next()?;
        let line = if last.trim().len() <= 3 { lines.next().unwrap_or(last) } else { last };
        let has_any = |words: &[&str]| words.iter().any(|word| line.contains(word));
        if has_any(&["y or n", "y/n", "'y'", "(y)", "[y]"]) {
            Some(Self::YesOrNo)
        } else if has_any(&["yes/no", "yes or no", "'yes'"]) {
            Some(Self::WholeWord)
        } else if has_any(&["how many", "enter the number", "enter number"]) {
            Some(Self::Ticks)
        } else {
            (line.contains('?') && line.contains(char::is_alphabetic)).then_some(Self::YesOrNo)
        }
    }
}

impl Recording {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.output).into_owned()
    }

    /// How it ended, if that was no ordinary end. Many right programs return a status other than 0.
    pub fn trouble(&self) -> Option<String> {
        Some(match self.exit {
            Exit::Status(1..) if self.has_traceback() => {
                format!("It crashed.{}", self.last_words())
            }
            Exit::Status(_) => return None,
            Exit::Signal("SIGSEGV") => "It crashed with a segmentation fault.".to_owned(),
            Exit::Signal(name) => format!("It crashed with {name}.{}", self.last_words()),
            Exit::Hung => "It hung, and was stopped.".to_owned(),
            Exit::TooSlow => {
                "It was still printing when its time ran out. It should play 4 ticks a second."
                    .to_owned()
            }
            Exit::OutOfMemory => "It used too much memory, and was stopped.".to_owned(),
            Exit::Flooded => "It printed without end, and was stopped.".to_owned(),
            Exit::KeptAsking => "It went on asking, whatever the answer.".to_owned(),
        })
    }

    /// As Python and Java print one.
    fn has_traceback(&self) -> bool {
        let text = self.text();
        ["Traceback (most recent", "Exception in thread"].iter().any(|words| text.contains(words))
    }

    /// Whether a prompt offers a new game.
    pub fn offers_another_game(&self, prompt: usize) -> bool {
        let before = String::from_utf8_lossy(&self.output[..self.prompts[prompt]]).to_lowercase();
        let line = before.trim_end().lines().last().unwrap_or_default();
        ["again", "restart", "another", "new game"].iter().any(|words| line.contains(words))
    }

    /// Why it did less than was asked.
    pub fn excuse(&self) -> String {
        self.trouble().unwrap_or_else(|| match self.exit {
            Exit::Status(status @ 1..) => {
                format!("It ended with status {status}.{}", self.last_words())
            }
            _ => format!("It ended early.{}", self.last_words()),
        })
    }

    fn last_words(&self) -> String {
        let text = anstream::adapter::strip_str(&self.text()).to_string();
        let is_worded =
            |line: &&str| line.chars().filter(|c| c.is_lowercase() && *c != 'x').count() > 3;
        let last = text.lines().rev().find(|line| line.trim().len() > 1).filter(is_worded);
        last.map_or(String::new(), |line| {
            let line: String = line.trim().chars().take(200).collect();
            format!(" Its last line was: {}", printable(&line))
        })
    }
}

/// A trial, with the frames that were found in its recording.
pub struct Outcome {
    pub trial: Trial,
    pub recording: Recording,
    pub transcript: Option<Transcript>,
    /// Against the seed as it was given.
    pub assessment: Option<Assessment>,
}

impl Outcome {
    pub fn new(trial: Trial, recording: Recording) -> Self {
        let transcript = Transcript::read(&recording.text(), &trial.seed);
        let assessment = transcript.clone().map(|found| Assessment::of(found, trial.seed.clone()));
        Self { trial, recording, transcript, assessment }
    }

    pub fn frames(&self) -> &[Frame] {
        self.transcript.as_ref().map_or(&[], |transcript| &transcript.frames)
    }

    /// The tick of each frame, told by how often the picture has changed. So wrong cells do not
    /// spoil the count.
    pub fn ticks(&self) -> Vec<u64> {
        // Where ticks are left out, only right cells can tell which are shown.
        if let Some(known) = self.assessment.as_ref().filter(|one| one.skips_ticks())
            && known.ticks().len() == self.frames().len()
        {
            return known.ticks().to_vec();
        }
        let starts_later = self.assessment.as_ref().is_some_and(|one| !one.starts_with_seed());
        let mut last: Option<&Picture> = None;
        let mut tick = u64::from(starts_later);
        let ticks = self.frames().iter().map(|frame| {
            tick +=
                u64::from(last.replace(&frame.picture).is_some_and(|last| *last != frame.picture));
            tick
        });
        ticks.collect()
    }

    /// Whether it asked often enough to be told to stop.
    pub fn got_a_no(&self) -> bool {
        self.recording.prompts.len() > self.trial.yeses
    }

    pub fn last_tick(&self) -> u64 {
        self.ticks().last().copied().unwrap_or(0)
    }

    /// The tick on show at each prompt.
    pub fn ticks_at_prompts(&self) -> Vec<u64> {
        let at_prompt = |&length: &usize| {
            let output = self.recording.output[..length].to_vec();
            let before = Recording { output, prompts: Vec::new(), exit: Exit::Status(0) };
            Self::new(self.trial.clone(), before).last_tick()
        };
        self.recording.prompts.iter().take(self.trial.yeses + 1).map(at_prompt).collect()
    }

    /// How many frames at the end are the same as the one before.
    pub fn still_frames(&self) -> usize {
        let mut runs = self.frames().chunk_by(|a, b| a.picture == b.picture);
        runs.next_back().map_or(0, |run| run.len() - 1)
    }

    /// Why there is nothing to judge, if there is not.
    pub fn why_no_frames(&self) -> Option<String> {
        self.transcript.is_none().then(|| {
            let lines = self.recording.text().lines().count() as u64;
            format!(
                "No frame was found in its {} of output. {}",
                counted(lines, "line"),
                self.recording.excuse()
            )
        })
    }
}
