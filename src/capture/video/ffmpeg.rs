//! The program `ffmpeg`: which encoders it has, running it, and what its end means.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use crate::{
    error::{Error, Result},
    formats::printable,
    platform::{cleanup::Cleanup, process},
};

const INSTALL: &str = "install ffmpeg (on Debian or Ubuntu: `sudo apt install ffmpeg`), or record a .gif or .apng, which need nothing else";

#[derive(Clone, Copy, PartialEq)]
pub enum Codec {
    Vp9,
    X264,
    OpenH264,
    WebP,
}

impl Codec {
    pub fn encoder(self) -> &'static str {
        match self {
            Self::Vp9 => "libvpx-vp9",
            Self::X264 => "libx264",
            Self::OpenH264 => "libopenh264",
            Self::WebP => "libwebp_anim",
        }
    }

    pub fn is_animation(self) -> bool {
        self == Self::WebP
    }

    pub fn can_have_sound(self) -> bool {
        !self.is_animation()
    }

    pub fn has_alpha(self) -> bool {
        !self.is_h264()
    }

    pub fn is_h264(self) -> bool {
        matches!(self, Self::X264 | Self::OpenH264)
    }

    pub fn for_webp() -> Result<Self> {
        Self::first_installed(&[Self::WebP])?
            .ok_or_else(|| Error::new("this ffmpeg has no libwebp_anim encoder", INSTALL))
    }

    pub fn for_webm() -> Result<Self> {
        Self::first_installed(&[Self::Vp9])?
            .ok_or_else(|| Error::new("this ffmpeg has no libvpx-vp9 encoder", INSTALL))
    }

    pub fn for_mp4() -> Result<Self> {
        Self::first_installed(&[Self::X264, Self::OpenH264])?.ok_or_else(|| {
            Error::new(
                "this ffmpeg has no libx264 or libopenh264 encoder, which an .mp4 needs",
                "record a .webm, .gif or .apng instead, or install an ffmpeg that has one",
            )
        })
    }

    /// With its extension.
    pub fn for_a_directed_film() -> Result<(Self, &'static str)> {
        Self::for_mp4().map(|codec| (codec, "mp4"))
    }

    fn first_installed(codecs: &[Self]) -> Result<Option<Self>> {
        let listing = Command::new("ffmpeg")
            .args(["-hide_banner", "-encoders"])
            .stdin(Stdio::null())
            .output();
        let listing = listing.map_err(|error| {
            Error::new(
                format!("video needs the program ffmpeg, which could not be run: {error}"),
                INSTALL,
            )
        })?;
        let listing = String::from_utf8_lossy(&listing.stdout);
        let is_listed =
            |codec: &Self| listing.split_whitespace().any(|word| word == codec.encoder());
        Ok(codecs.iter().copied().find(is_listed))
    }
}

/// A running ffmpeg, which is killed if it is dropped or cgol ends first.
pub struct Ffmpeg {
    child: Arc<Mutex<Child>>,
    input: Option<ChildStdin>,
    complaints: File,
    _kill: Cleanup,
}

/// With this prefix, no character of the path can make it an option or a protocol.
pub fn file_argument(path: &Path) -> OsString {
    let mut argument = OsString::from("file:");
    argument.push(path);
    argument
}

fn locked(child: &Mutex<Child>) -> MutexGuard<'_, Child> {
    child.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Ffmpeg {
    pub fn start(arguments: impl IntoIterator<Item = OsString>) -> io::Result<Self> {
        let complaints = tempfile::tempfile()?;
        let mut command = Command::new("ffmpeg");
        command
            .args(["-v", "error", "-y"])
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(complaints.try_clone()?);
        // Ctrl-C is for cgol, which then lets ffmpeg finish the film.
        process::shield_from_ctrl_c(&mut command);
        let (child, _kill) = Cleanup::after(|| {
            let child = Arc::new(Mutex::new(command.spawn()?));
            Ok((Arc::clone(&child), move || {
                let mut child = locked(&child);
                let _ = child.kill().and_then(|()| child.wait());
            }))
        })?;
        let input = locked(&child).stdin.take();
        Ok(Self { child, input, complaints, _kill })
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.input.as_mut().is_some_and(|pipe| pipe.write_all(bytes).is_ok()) {
            return Ok(());
        }
        self.finish().and(Err(stopped("stopped before the end")))
    }

    /// Ends its input, and waits for it.
    pub fn finish(&mut self) -> io::Result<()> {
        self.input = None;
        let status = self.wait()?;
        if let Some(signal) = process::killed_by(status) {
            return Err(stopped(&format!("was killed by {signal}")));
        }
        let mut complaints = Vec::new();
        self.complaints.rewind()?;
        (&self.complaints).take(4096).read_to_end(&mut complaints)?;
        // Some versions report a full disk and still exit with 0, but not every remark is an error.
        let complaints = String::from_utf8_lossy(&complaints);
        match complaints.lines().find(|line| !status.success() || line.contains("Error")) {
            Some(line) => Err(io::Error::other(format!("ffmpeg failed: {}", printable(line)))),
            None if status.success() => Ok(()),
            None => Err(stopped(&format!("was stopped from outside ({status})"))),
        }
    }

    /// Polls, so that the child is free to be killed meanwhile.
    fn wait(&self) -> io::Result<ExitStatus> {
        loop {
            if let Some(status) = locked(&self.child).try_wait()? {
                return Ok(status);
            }
            thread::sleep(Duration::from_millis(5));
        }
    }
}

/// A failure that is no fault of the file, and so brings its own remedy.
fn stopped(how: &str) -> io::Error {
    io::Error::other(Error::new(
        format!("ffmpeg {how}"),
        "if nobody stopped it, memory may have run out: try a smaller --resolution",
    ))
}
