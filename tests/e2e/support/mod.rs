//! A scratch folder to run cgol in, and a naive Life to judge it by.

#[cfg(all(feature = "window", unix))]
pub mod browser;
#[cfg(feature = "window")]
pub mod desktop;
#[cfg(feature = "window")]
pub mod pictures;

use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

pub const CGOL: &str = env!("CARGO_BIN_EXE_cgol");

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!stderr.contains("panicked") && !stderr.contains("unexpectedly"), "{stderr}");
        Self { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.status, Some(0), "{self:?}");
        self
    }

    #[track_caller]
    pub fn fails(self, status: i32, words: &str) {
        assert!(
            self.status == Some(status) && self.stderr.contains(words) && self.stdout.is_empty(),
            "wanted {status} and {words:?}: {self:?}"
        );
    }
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file here, hidden ones too, in order.
    pub fn files(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .0
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// A program to run here, with no display. `line` is its arguments, parted by spaces.
    pub fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        // Tests run in the background or under `nohup` would pass on the signals that they ignore.
        if program == CGOL && signal_mask(std::process::id(), "SigIgn") & 0b111 != 0 {
            command = Command::new("/usr/bin/env");
            command.args(["--default-signal", program]);
        }
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        // A test must not use up the notes about the real user's lost drawings.
        command.env("XDG_STATE_HOME", self.path("state"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn cgol(&self, line: &str) -> Ran {
        self.cgol_with_input(line, "")
    }

    pub fn cgol_with_input(&self, line: &str, input: &str) -> Ran {
        let mut child = self.command(CGOL, line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        Ran::of(child)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.cgol(&format!("{line} --json")).ok().stdout).unwrap()
    }

    /// The world that a seed and its options start with.
    #[track_caller]
    pub fn world(&self, seed: &str) -> World {
        self.cgol(&format!("run {seed} --ticks 0 --out world.seed --force")).ok();
        let text = self.read("world.seed");
        fs::remove_file(self.path("world.seed")).unwrap();
        World(text.lines().map(|line| line.split(' ').map(|cell| cell == "1").collect()).collect())
    }
}

#[derive(Clone, PartialEq)]
pub struct World(pub Vec<Vec<bool>>);

impl World {
    /// B3/S23 with dead edges, as the textbook has it.
    pub fn after(&self, ticks: usize) -> Self {
        (0..ticks).fold(self.clone(), |Self(rows), _| {
            let next = |row: usize, col: usize| {
                let around = rows[row.saturating_sub(1)..rows.len().min(row + 2)].iter();
                let block = around
                    .flat_map(|cells| &cells[col.saturating_sub(1)..cells.len().min(col + 2)]);
                matches!(
                    (rows[row][col], block.filter(|&&alive| alive).count()),
                    (_, 3) | (true, 4)
                )
            };
            Self(
                (0..rows.len())
                    .map(|row| (0..rows[0].len()).map(|col| next(row, col)).collect())
                    .collect(),
            )
        })
    }

    /// Rows and columns, in reading order.
    pub fn live(&self) -> Vec<(usize, usize)> {
        let rows = self.0.iter().enumerate();
        rows.flat_map(|(row, cells)| {
            (0..cells.len()).filter(|&col| cells[col]).map(move |col| (row, col))
        })
        .collect()
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.iter().try_for_each(|row| {
            write!(
                f,
                "\n{}",
                row.iter().map(|&alive| if alive { 'X' } else { '.' }).collect::<String>()
            )
        })
    }
}

/// Waits for `check` to pass. The limit only keeps a failure from hanging: no test depends on speed.
#[track_caller]
pub fn eventually<T>(mut check: impl FnMut() -> Result<T, String>) -> T {
    let began = Instant::now();
    loop {
        match check() {
            Ok(value) => return value,
            Err(why) => assert!(began.elapsed() < Duration::from_secs(60), "{why}"),
        }
        std::thread::sleep(Duration::from_millis(40));
    }
}

#[track_caller]
pub fn wait_for_text(wanted: &str, mut text: impl FnMut() -> String) -> String {
    eventually(|| {
        Some(text())
            .filter(|text| text.contains(wanted))
            .ok_or_else(|| format!("wanted {wanted:?} in:\n{}", text()))
    })
}

pub fn press_ctrl_c(child: &Child) {
    send_signal(child, "INT");
}

pub fn send_signal(child: &Child, name: &str) {
    let mut kill = Command::new("sh");
    assert!(
        kill.args(["-c", "kill -$0 $1", name, &child.id().to_string()]).status().unwrap().success()
    );
}

/// A bit for each signal that Linux lists under `key` for a process, from signal 1 up.
pub fn signal_mask(process: u32, key: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(':'));
    mask.map_or(0, |mask| u64::from_str_radix(mask.trim(), 16).unwrap())
}
