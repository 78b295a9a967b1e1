//! Runs a student's program in a scratch folder, and answers its prompts.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs, io,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use crate::{
    classroom::grade::{Assignment, Exit, Question, Recording, Runner, Trial},
    error::{Error, Result},
    files::shown,
    platform::{
        cleanup::Cleanup,
        process::killed_by,
        pty::{Event, Hosted},
    },
};

/// For all the trials of one program. Fifty ticks take 12.5 s where it sleeps by itself.
const TIME_TO_PLAY: Duration = Duration::from_secs(24);
/// No trial of a smaller seed starts after this.
const TIME_TO_SHRINK: Duration = Duration::from_secs(18);
const TIME_TO_BUILD: Duration = Duration::from_secs(120);
const MOST_MEMORY: u64 = 1 << 30;
/// A question is answered once the program has been quiet for this long.
const MOMENT: Duration = Duration::from_millis(20);
/// After this, it is taken to be waiting at a prompt that is not worded as a question.
const LONG_SILENCE: Duration = Duration::from_secs(4);
/// Longer than a tick's sleep.
const TIME_TO_REACT: Duration = Duration::from_millis(600);
const MOST_ANSWERS: usize = 12;

/// A folder that is removed, however cgol ends.
pub struct Scratch {
    pub path: PathBuf,
    _cleanup: Cleanup,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let made = Cleanup::after(|| {
            let folder = tempfile::Builder::new().prefix("cgol-").tempdir()?;
            Ok((folder.path().to_owned(), move || drop(folder)))
        });
        let (path, _cleanup) = made.map_err(Self::failure)?;
        Ok(Self { path, _cleanup })
    }

    pub fn failure(error: io::Error) -> Error {
        Error::new(
            format!("cannot write in {}: {error}", shown(&env::temp_dir())),
            "set TMPDIR to a folder with room in it",
        )
    }
}

/// A `sleep` that returns at once, for the shell and for Python.
pub struct Sleepless(Scratch);

impl Sleepless {
    pub fn new() -> Result<Self> {
        let folder = Scratch::new()?;
        let write = || {
            fs::write(folder.path.join("sleep"), "#!/bin/sh\n")?;
            #[cfg(unix)]
            fs::set_permissions(
                folder.path.join("sleep"),
                std::os::unix::fs::PermissionsExt::from_mode(0o755),
            )?;
            fs::write(
                folder.path.join("sitecustomize.py"),
                "import time\ntime.sleep = lambda _: None\n",
            )
        };
        write().map_err(Scratch::failure)?;
        Ok(Self(folder))
    }
}

pub struct Program<'a> {
    /// The program and the arguments that come before the assignment's.
    words: Vec<OsString>,
    /// As it was typed.
    name: &'a OsStr,
    assignment: &'a Assignment,
    sleepless: &'a Sleepless,
    home: PathBuf,
    began: Instant,
}

impl<'a> Program<'a> {
    /// The words that name files in `home` get their whole paths, since it runs elsewhere.
    pub fn new(
        words: &'a [OsString],
        home: &Path,
        assignment: &'a Assignment,
        sleepless: &'a Sleepless,
    ) -> Self {
        let whole = |(index, word): (usize, &OsString)| {
            let path = home.join(word);
            let is_meant =
                if index == 0 { path.is_file() } else { !word.is_empty() && path.exists() };
            std::path::absolute(path).ok().filter(|_| is_meant).map_or(word.clone(), Into::into)
        };
        let (name, words) = (&words[0], words.iter().enumerate().map(whole).collect());
        let home = std::path::absolute(home).unwrap_or_default();
        Self { words, name, assignment, sleepless, home, began: Instant::now() }
    }

    /// `java Life` and `python3 -m life` would look in the folder that they run in.
    fn set_paths(&self, command: &mut Command) {
        let (sleepless, home) = (&self.sleepless.0.path, &self.home);
        let firsts = [
            ("PATH", vec![sleepless]),
            ("PYTHONPATH", vec![sleepless, home]),
            ("CLASSPATH", vec![home]),
        ];
        for (name, first) in firsts {
            let others = env::var_os(name);
            let others = others.iter().flat_map(env::split_paths);
            if let Ok(paths) = env::join_paths(first.into_iter().cloned().chain(others)) {
                command.env(name, paths);
            }
        }
    }
}

impl Runner for Program<'_> {
    fn run(&self, trial: &Trial) -> Result<Recording> {
        let (folder, assignment) = (Scratch::new()?, self.assignment);
        let seed = folder.path.join(Assignment::SEED_FILE);
        fs::write(seed, assignment.seed_text(&trial.seed)).map_err(Scratch::failure)?;
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .args(assignment.arguments(trial.ticks))
            .current_dir(&folder.path);
        command.env("PYTHONDONTWRITEBYTECODE", "1");
        self.set_paths(&mut command);

        let ticks = trial.ticks.unwrap_or(assignment.ticks);
        let limits = Limits {
            deadline: self.began + TIME_TO_PLAY,
            // Enough to give each cell a colour, and to print each frame twice.
            bytes: 48
                * (assignment.rows + 4) as usize
                * (assignment.cols + 4) as usize
                * (ticks as usize * trial.yeses + 4),
            terminal: [2 * assignment.rows + 20, 4 * assignment.cols + 40].map(|side| side as u16),
        };
        let reply = |question, prompts: usize| match question {
            Question::Ticks => ticks.to_string(),
            Question::WholeWord => if prompts < trial.yeses { "yes" } else { "no" }.to_owned(),
            Question::YesOrNo => if prompts < trial.yeses { "y" } else { "n" }.to_owned(),
        };
        record(command, &limits, Some(&reply)).map_err(|error| cannot_start(self.name, &error))
    }

    fn has_time(&self) -> bool {
        self.began.elapsed() < TIME_TO_SHRINK
    }
}

/// Runs the assignment's build command in `home`, if it has one.
pub fn build(assignment: &Assignment, home: &Path) -> Result<Option<Recording>> {
    let [program, arguments @ ..] = &assignment.build[..] else { return Ok(None) };
    let mut command = Command::new(program);
    command.args(arguments).current_dir(home);
    let limits =
        Limits { deadline: Instant::now() + TIME_TO_BUILD, bytes: 4 << 20, terminal: [50, 200] };
    record(command, &limits, None).map(Some).map_err(|error| Error {
        remedy: "check `build` in the assignment: it has the program and each argument as words of their own".into(),
        ..cannot_start(program.as_ref(), &error)
    })
}

fn cannot_start(program: &OsStr, error: &io::Error) -> Error {
    Error::new(
        format!("cannot start {}: {error}", shown(program.as_ref())),
        "name it as you would to run it, as in `cgol grade -- ./a.out` or `cgol grade -- python3 life.py`",
    )
}

struct Limits {
    deadline: Instant,
    bytes: usize,
    /// Its rows and columns.
    terminal: [u16; 2],
}

/// `reply` gets a question, and how many prompts for a y or an n came before it.
fn record(
    mut command: Command,
    limits: &Limits,
    reply: Option<&dyn Fn(Question, usize) -> String>,
) -> io::Result<Recording> {
    command.env("TERM", "xterm").env_remove("LINES").env_remove("COLUMNS");
    let mut program = Hosted::start(command, limits.terminal[0], limits.terminal[1])?;
    let (mut output, mut prompts, mut answers) = (Vec::new(), Vec::new(), 0);
    let (mut answered, mut last_heard, mut last_weighed) = (0, Instant::now(), Instant::now());
    // The length of an answer that was typed with no Enter, and has had no effect yet.
    let mut unentered = None;
    let exit = loop {
        match program.listen(&mut output, MOMENT)? {
            Event::Ended(status) => {
                break killed_by(status)
                    .map_or(Exit::Status(status.code().unwrap_or(1)), Exit::Signal);
            }
            Event::Printed => last_heard = Instant::now(),
            Event::Quiet => {
                let fresh = &output[answered..];
                if let Some(length) = unentered.take_if(|_| last_heard.elapsed() > TIME_TO_REACT)
                    && anstream::adapter::strip_bytes(fresh).into_vec().trim_ascii().len() <= length
                {
                    // It takes single keys, but only to edit a line.
                    program.press("\r");
                }
                // The echo of an answer is no new prompt.
                let is_waiting =
                    last_heard.elapsed() > LONG_SILENCE && fresh.trim_ascii().len() > 3;
                let question = Question::ending(fresh).or(is_waiting.then_some(Question::YesOrNo));
                if let Some((question, reply)) = question.zip(reply) {
                    let (answer, takes_lines) =
                        (reply(question, prompts.len()), program.takes_lines());
                    unentered = (!takes_lines).then_some(answer.len());
                    program.press(&(answer + if takes_lines { "\n" } else { "" }));
                    prompts.extend((question != Question::Ticks).then_some(output.len()));
                    (answered, answers, last_heard) = (output.len(), answers + 1, Instant::now());
                }
            }
        }
        if last_weighed.elapsed() > 10 * MOMENT {
            last_weighed = Instant::now();
            if program.memory() > MOST_MEMORY {
                break Exit::OutOfMemory;
            }
        }
        if output.len() > limits.bytes {
            // Its start holds all the frames that were asked for, unless each cell has a colour.
            output.truncate(limits.bytes / 4);
            prompts.retain(|&length| length <= output.len());
            break Exit::Flooded;
        } else if answers > MOST_ANSWERS {
            break Exit::KeptAsking;
        } else if Instant::now() > limits.deadline {
            break if last_heard.elapsed() < LONG_SILENCE { Exit::TooSlow } else { Exit::Hung };
        }
    };
    Ok(Recording { output, prompts, exit })
}
