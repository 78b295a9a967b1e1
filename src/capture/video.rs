//! WebM and MP4, by piping raw pictures to `ffmpeg`.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
    process::{Child, Command, Stdio},
};

use bevy::math::UVec2;

use super::picture::Picture;
use crate::{
    error::{Error, Result},
    formats::printable,
};

const INSTALL: &str = "install ffmpeg (on Debian or Ubuntu: `sudo apt install ffmpeg`), or record a .gif or .apng, which need nothing else";

#[derive(Clone, Copy, PartialEq)]
pub enum Codec {
    Vp9,
    H264,
}

impl Codec {
    fn encoder(self) -> &'static str {
        match self {
            Self::Vp9 => "libvpx-vp9",
            Self::H264 => "libx264",
        }
    }

    fn options(self) -> &'static str {
        match self {
            Self::Vp9 => {
                "-deadline realtime -cpu-used 8 -row-mt 1 -tune-content screen -lag-in-frames 0 -crf 20 -b:v 0 -f webm"
            }
            Self::H264 => "-preset veryfast -tune animation -crf 18 -movflags +faststart -f mp4",
        }
    }

    /// Whether there is an ffmpeg that has this encoder.
    pub fn check(self) -> Result<()> {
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
        if String::from_utf8_lossy(&listing.stdout)
            .split_whitespace()
            .any(|word| word == self.encoder())
        {
            return Ok(());
        }
        Err(Error::new(format!("this ffmpeg has no {} encoder", self.encoder()), INSTALL))
    }
}

pub struct Video {
    ffmpeg: Child,
    complaints: File,
    fps: u32,
    frames: u64,
}

impl Video {
    /// `ground` pads an odd size, which these codecs cannot hold.
    pub fn new(
        path: &Path,
        codec: Codec,
        size: UVec2,
        fps: u32,
        [r, g, b, _]: [u8; 4],
    ) -> io::Result<Self> {
        // Players take HD video for BT.709, which ffmpeg would neither convert to nor declare by itself.
        let filters = format!(
            "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{r:02x}{g:02x}{b:02x},scale=out_color_matrix=bt709:out_range=tv:flags=bilinear+accurate_rnd,format=yuv420p"
        );
        let options = format!(
            "-v error -y -f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate {fps} -i pipe:0 -vf {filters} \
             -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv -fflags +bitexact -c:v {} {}",
            size.x,
            size.y,
            codec.encoder(),
            codec.options(),
        );
        // With this prefix, no character of the path can make it an option or a protocol.
        let mut target = OsString::from("file:");
        target.push(path);
        let complaints = tempfile::tempfile()?;
        let mut command = Command::new("ffmpeg");
        command
            .args(options.split_whitespace())
            .arg(target)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(complaints.try_clone()?);
        // Ctrl-C is for cgol, which then lets ffmpeg finish the film.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(Self { ffmpeg: command.spawn()?, complaints, fps, frames: 0 })
    }

    pub fn add(&mut self, picture: &Picture, until: f64) -> io::Result<()> {
        while self.frames < ((until * f64::from(self.fps)).round() as u64).max(1) {
            if self
                .ffmpeg
                .stdin
                .as_ref()
                .is_none_or(|mut pipe| pipe.write_all(picture.pixels.as_flattened()).is_err())
            {
                return self.finish().and(Err(io::Error::other("ffmpeg stopped before the end")));
            }
            self.frames += 1;
        }
        Ok(())
    }

    pub fn finish(&mut self) -> io::Result<()> {
        let status = self.ffmpeg.wait()?;
        let mut complaints = Vec::new();
        self.complaints.rewind()?;
        (&self.complaints).take(4096).read_to_end(&mut complaints)?;
        // Some versions report a full disk and still exit with 0, but not every remark is an error.
        let complaints = String::from_utf8_lossy(&complaints);
        match complaints.lines().find(|line| !status.success() || line.contains("Error")) {
            None if status.success() => Ok(()),
            complaint => Err(io::Error::other(format!(
                "ffmpeg failed: {}",
                complaint.map_or(status.to_string(), printable)
            ))),
        }
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        let _ = self.ffmpeg.kill().and_then(|()| self.ffmpeg.wait());
    }
}
