//! The thread that turns timed pictures into a file, behind a short queue.

use std::{
    io,
    sync::mpsc::{self, Receiver, SyncSender},
    thread::{self, JoinHandle},
};

use super::{
    Destination, Medium,
    apng::{self, Apng},
    gif::Gif,
    picture::Picture,
    video::Video,
};
use crate::{
    error::{Error, Result},
    files::{Output, shown},
};

const QUEUE: usize = 4;

pub enum Shot {
    /// A picture, and the second at which it appears.
    Picture(Picture, f64),
    /// The second at which the film ends. Without one, nothing is saved.
    End(f64),
}

/// Whether a picture equal to the one before is a frame of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeats {
    Keep,
    Merge,
}

/// A file being written. It ends with a line for the user: the file, its length and its size.
pub struct Encoding(JoinHandle<Result<String>>);

impl Encoding {
    pub fn start(destination: Destination, fps: u32, repeats: Repeats) -> (SyncSender<Shot>, Self) {
        let (sender, shots) = mpsc::sync_channel(QUEUE);
        let thread = thread::spawn(move || {
            let Destination { output, medium } = destination;
            let length = encode(&output, medium, fps, repeats, &shots)
                .map_err(|error| output.failure(&error))?;
            let path = output.finish()?;
            let bytes = indicatif::HumanBytes(path.metadata().map_or(0, |file| file.len()));
            Ok(if medium == Medium::Still {
                format!("{}: one picture, {bytes}", shown(&path))
            } else {
                format!("{}: {length:.2} s, {bytes}", shown(&path))
            })
        });
        (sender, Self(thread))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    pub fn wait(self) -> Result<String> {
        self.0.join().unwrap_or_else(|_| {
            Err(Error::new(
                "the encoder stopped unexpectedly",
                "please report this, with the output of --verbose",
            ))
        })
    }
}

enum Film<'a> {
    Gif(Gif<'a>),
    Apng(Apng<'a>),
    Still,
    Video(Video),
}

/// Returns the film's length in seconds. The first picture sets the size of all.
fn encode(
    output: &Output,
    medium: Medium,
    fps: u32,
    repeats: Repeats,
    shots: &Receiver<Shot>,
) -> io::Result<f64> {
    let Ok(Shot::Picture(mut current, start)) = shots.recv() else {
        return Err(io::Error::other("it ended before its first picture"));
    };
    let mut film = match medium {
        Medium::Gif => Film::Gif(Gif::new(output.file(), current.size)?),
        Medium::Apng => Film::Apng(Apng::new(output.file(), current.size)?),
        Medium::Still => Film::Still,
        Medium::Video(codec) => Film::Video(Video::new(
            output.draft_path(),
            codec,
            current.size,
            fps,
            current.pixels[0],
        )?),
    };
    // A picture is written when the next one tells how long it lasts.
    let mut last = None;
    loop {
        let (next, until) =
            match shots.recv().map_err(|_| io::Error::other("the recording broke off"))? {
                Shot::Picture(picture, at) => (Some(picture.fitted(current.size)), at - start),
                Shot::End(at) => (None, at - start),
            };
        match &mut film {
            Film::Video(video) => video.add(&current, until)?,
            _ if repeats == Repeats::Merge && next.as_ref() == Some(&current) => continue,
            Film::Gif(gif) => gif.add(&current.patch_over(last.as_ref()), until)?,
            Film::Apng(apng) => apng.add(&current.patch_over(last.as_ref()), until)?,
            Film::Still => {}
        }
        let Some(next) = next else {
            match film {
                Film::Gif(gif) => gif.finish()?,
                Film::Apng(apng) => apng.finish()?,
                Film::Still => apng::write_still(output.file(), &current)?,
                Film::Video(mut video) => video.finish()?,
            }
            return Ok(until);
        };
        last = Some(std::mem::replace(&mut current, next));
    }
}

/// Turns moments into whole-number delays whose rounding never adds up.
pub struct Delays {
    per_second: f64,
    shortest: u64,
    written: u64,
}

impl Delays {
    pub fn new(per_second: u16, shortest: u64) -> Self {
        Self { per_second: per_second.into(), shortest, written: 0 }
    }

    /// The delay that reaches `second`, in several pieces if one cannot hold it.
    pub fn until(&mut self, second: f64) -> impl Iterator<Item = u16> + use<> {
        let delay = ((second * self.per_second).round() as u64)
            .saturating_sub(self.written)
            .max(self.shortest);
        self.written += delay;
        let pieces = delay.div_ceil(u16::MAX.into());
        (0..pieces).map(move |piece| ((delay + piece) / pieces) as u16)
    }
}
