//! The background job that turns timed pictures into a file, behind a short queue.

use std::{
    fs, io,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    time::Duration,
};

use super::{
    apng::{self, Apng},
    destination::{Destination, Medium},
    gif::Gif,
    picture::Picture,
    sound::Score,
    video::{self, Codec, Video},
};
use crate::{
    error::{Error, Result},
    files::shown,
    life::Stop,
    platform::{Job, background, interrupt, saving::Draft},
};

const QUEUE: usize = 4;
/// Equal pictures are merged for this many seconds at most, so that the file keeps up with a still window.
const LONGEST_MERGE: f64 = 0.5;
/// How long the last picture lasts when the recorder never said, in seconds.
const UNTOLD_HOLD: f64 = 0.5;
/// After Ctrl-C, `cgol record` ends its film without a picture that takes longer than this.
const PATIENCE: Duration = Duration::from_millis(300);

pub enum Shot {
    /// A picture, and the second at which it appears.
    Picture(Picture, f64),
    /// The second at which the film ends, and its sound. Without an end, only a live film is saved.
    End(f64, Option<Score>),
}

/// Whether a picture equal to the one before is a frame of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeats {
    Keep,
    Merge,
}

/// A film being written. It ends with a line for the user, unless it was given up: the file, its
/// length and its size.
pub type Encoding = Arc<Job<Result<Option<String>>>>;

pub fn start(destination: Destination, fps: u32, repeats: Repeats) -> (SyncSender<Shot>, Encoding) {
    let (sender, shots) = mpsc::sync_channel(QUEUE);
    let job = Job::spawn(async move |stop| {
        Encoder { destination, fps, repeats, shots, stop }.run().await.map(Some)
    });
    (sender, Arc::new(job))
}

pub async fn outcome(encoding: &Encoding) -> Result<Option<String>> {
    encoding.finish().await.unwrap_or_else(|| Err(Error::unexpected("the encoder")))
}

enum Writer<'a> {
    Gif(Gif<'a>),
    Apng(Apng<'a>),
    Still,
    Video(Video),
}

struct Encoder<'a> {
    destination: Destination,
    fps: u32,
    repeats: Repeats,
    shots: Receiver<Shot>,
    stop: Stop<'a>,
}

impl Encoder<'_> {
    async fn run(self) -> Result<String> {
        let Destination { output, medium, is_live, .. } = &self.destination;
        let failure =
            |error: io::Error| error.downcast().unwrap_or_else(|error| output.failure(&error));
        let Ok(Shot::Picture(first, start)) = background::receive(&self.shots, Duration::MAX).await
        else {
            return Err(failure(io::Error::other("it ended before its first picture")));
        };
        let hold = interrupt::hold();
        let is_partial = *is_live && *medium != Medium::Still;
        let draft = if is_partial { output.partial() } else { output.draft() }.map_err(failure)?;
        let draft_path = draft.path().to_owned();
        let with_partial = |mut error: Error| {
            if is_partial && draft_path.metadata().is_ok_and(|file| file.len() > 0) {
                error.problem += &format!("; the film so far is in {}", shown(&draft_path));
            } else if is_partial {
                let _ = fs::remove_file(&draft_path);
            }
            error
        };

        let (length, score) =
            self.encode(&draft, first, start).await.map_err(failure).map_err(with_partial)?;
        let joined = match *medium {
            Medium::Video(codec) => video::finished_copy(
                &draft,
                self.video_settings(codec),
                score.as_ref(),
                self.stop,
                output,
            ),
            Medium::Gif | Medium::Apng | Medium::Still => None,
        };
        let is_joined = joined.is_some();
        let whole = joined.unwrap_or(draft);
        let bytes = indicatif::HumanBytes(whole.bytes());
        let _hold = Some(hold).filter(|_| !output.is_stream());
        let path = output.finish(whole).map_err(with_partial)?;
        if is_joined {
            let _ = fs::remove_file(&draft_path);
        }
        Ok(if *medium == Medium::Still {
            format!("{}: one picture, {bytes}", shown(&path))
        } else {
            format!("{}: {length:.2} s, {bytes}", shown(&path))
        })
    }

    fn video_settings(&self, codec: Codec) -> video::Settings {
        let Destination { is_live, is_capped, is_clear, .. } = self.destination;
        video::Settings { codec, fps: self.fps, is_live, is_capped, is_clear }
    }

    /// The shot after a picture that appeared at second `shown_at`.
    async fn next_shot(&self, shown_at: f64) -> io::Result<Shot> {
        let is_live = self.destination.is_live;
        loop {
            return match background::receive(&self.shots, PATIENCE).await {
                Ok(shot) => Ok(shot),
                Err(RecvTimeoutError::Timeout) if is_live || self.stop.check().is_ok() => continue,
                Err(RecvTimeoutError::Disconnected) if !is_live => {
                    Err(io::Error::other("the recording broke off"))
                }
                Err(_) => Ok(Shot::End(shown_at + UNTOLD_HOLD, None)),
            };
        }
    }

    /// Returns the film's length in seconds, and its sound. The first picture sets the size of all.
    async fn encode(
        &self,
        draft: &Draft,
        mut current: Picture,
        start: f64,
    ) -> io::Result<(f64, Option<Score>)> {
        let is_clear = self.destination.is_clear;
        let mut film = match self.destination.medium {
            Medium::Gif => Writer::Gif(Gif::new(draft.file(), current.size, is_clear)?),
            Medium::Apng => Writer::Apng(Apng::new(draft.file(), current.size, is_clear)?),
            Medium::Still => Writer::Still,
            Medium::Video(codec) => {
                Writer::Video(Video::new(draft, self.video_settings(codec), &current)?)
            }
        };
        // A picture is written when the next one tells how long it lasts.
        let (mut last, mut written_until, mut sound) = (None, 0.0, None);
        loop {
            let (next, mut until) = match self.next_shot(start + written_until).await? {
                Shot::Picture(picture, at) => (Some(picture.fitted(current.size)), at - start),
                Shot::End(at, score) => {
                    sound = score;
                    (None, at - start)
                }
            };
            let may_merge = self.repeats == Repeats::Merge && until - written_until < LONGEST_MERGE;
            match &mut film {
                Writer::Video(video) => until = video.add(&current, until, self.stop).await?,
                _ if may_merge && next.as_ref() == Some(&current) => continue,
                Writer::Gif(gif) => gif.add(&current.patch_over(last.as_ref()), until)?,
                Writer::Apng(apng) => apng.add(&current.patch_over(last.as_ref()), until)?,
                Writer::Still => {}
            }
            written_until = until;
            let Some(next) = next else { break };
            // A patch can cover what was there, but not take it away.
            last = Some(std::mem::replace(&mut current, next)).filter(|_| !is_clear);
        }
        // The sound lasts as long as the whole pictures that were written.
        let length = (written_until * f64::from(self.fps)).round().max(1.0) / f64::from(self.fps);
        let sound = sound.map(|score| Score { length, ..score });
        match film {
            Writer::Gif(_) | Writer::Apng(_) => {}
            Writer::Still => apng::write_still(draft.file(), &current, is_clear)?,
            Writer::Video(video) => video.finish(draft, sound.as_ref()).await?,
        }
        Ok((written_until, sound))
    }
}

#[cfg(test)]
mod tests {
    use std::{path::Path, process::Command, thread, time::Instant};

    use bevy::{math::UVec2, tasks::block_on};

    use super::*;
    use crate::files::{Output, Overwrite};

    fn picture(shade: u8) -> Picture {
        Picture { size: UVec2::splat(64), pixels: vec![[shade, 0, 0, 255]; 64 * 64] }
    }

    /// The seconds of film that ffprobe can decode, if it has no complaint.
    fn playable_seconds(path: &Path) -> Option<f64> {
        let options = "-v error -of csv=p=0 -show_entries frame=best_effort_timestamp_time";
        let probe = Command::new("ffprobe").args(options.split(' ')).arg(path).output().unwrap();
        let times = String::from_utf8(probe.stdout).unwrap();
        let times = times.lines().filter_map(|line| line.trim_matches(',').parse().ok());
        times.reduce(f64::max).filter(|_| probe.status.success())
    }

    #[test]
    #[ignore = "needs ffmpeg"]
    fn a_live_film_is_playable_as_it_grows_and_yields_its_name() {
        for extension in ["gif", "apng", "webm", "mp4"] {
            let folder = tempfile::tempdir().unwrap();
            let path = |stem: &str| folder.path().join(format!("{stem}.{extension}"));
            let output = Output::create(&path("a"), Overwrite::Refuse).unwrap();
            let (shots, encoding) = start(Destination::live(output).unwrap(), 30, Repeats::Merge);
            // The window changes for a second, and then stands still for five.
            for tenth in 0..60 {
                shots
                    .send(Shot::Picture(picture(20 * tenth.min(10)), f64::from(tenth) / 10.0))
                    .unwrap();
            }
            // A copy is what would be left if every process were killed now.
            let began = Instant::now();
            while fs::copy(path("a.partial"), path("copy")).is_err()
                || playable_seconds(&path("copy")).is_none_or(|seconds| seconds < 3.0)
            {
                assert!(began.elapsed().as_secs() < 60, "the {extension} never became playable");
                thread::sleep(Duration::from_millis(50));
            }

            fs::write(path("a"), "theirs").unwrap();
            shots.send(Shot::End(7.0, None)).unwrap();
            let summary = block_on(outcome(&encoding)).unwrap().unwrap();
            assert!(summary.contains(&format!("a-2.{extension}: 7.00 s")), "{summary}");
            assert!(playable_seconds(&path("a-2")).unwrap() > 5.4, "{extension}");
            assert_eq!(fs::read_to_string(path("a")).unwrap(), "theirs");
            assert_eq!(folder.path().read_dir().unwrap().count(), 3, "{extension}");
        }
    }

    #[test]
    fn only_a_live_film_outlasts_its_recorder() {
        let folder = tempfile::tempdir().unwrap();
        let film = |name: &str, destination: fn(Output) -> Result<Destination>| {
            let output = Output::create(&folder.path().join(name), Overwrite::Refuse).unwrap();
            let (shots, encoding) = start(destination(output).unwrap(), 30, Repeats::Keep);
            shots.send(Shot::Picture(picture(9), 0.0)).unwrap();
            drop(shots);
            block_on(outcome(&encoding))
        };
        assert!(film("live.gif", Destination::live).is_ok());
        assert!(film("other.gif", Destination::new).is_err());
        let names = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(names.collect::<Vec<_>>(), ["live.gif"]);
    }
}
