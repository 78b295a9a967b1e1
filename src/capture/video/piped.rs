//! WebM, MP4 and WebP, by piping raw pictures to `ffmpeg`.

use std::{
    ffi::OsString,
    io,
    time::{Duration, Instant},
};

use bevy::math::UVec2;

use super::ffmpeg::{Codec, Ffmpeg, file_argument};
use crate::{
    capture::{
        picture::Picture,
        sound::{SAMPLE_RATE, Score, Soundtrack},
    },
    console,
    files::Output,
    life::Stop,
    platform::saving::Draft,
};

/// After Ctrl-C, the time that may go into repeating pictures so that they last.
const TIME_TO_REPEAT: Duration = Duration::from_millis(200);
/// And into its soundtrack.
const TIME_FOR_SOUND: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy)]
pub struct Settings {
    pub codec: Codec,
    pub fps: u32,
    /// Whether the file must be playable while it grows.
    pub is_live: bool,
    pub is_capped: bool,
    pub is_clear: bool,
}

impl Settings {
    /// Whether the file comes in fragments, which [`finished_copy`] joins.
    fn is_fragmented(self) -> bool {
        self.is_live && self.codec.is_h264()
    }

    fn output_options(self, size: UVec2) -> String {
        let pixels = u64::from(size.element_product()) * u64::from(self.fps);
        let rate = |pixels_to_a_bit: u64| (pixels / pixels_to_a_bit).clamp(500_000, 200_000_000);
        // A tenth of a bit for each pixel makes 20 s at 1280x720 less than 8 MB.
        let cap = rate(10);
        let quality = match self.codec {
            Codec::Vp9 => {
                let most = if self.is_capped { cap } else { 0 };
                format!(
                    "-deadline realtime -cpu-used 8 -row-mt 1 -tune-content screen -lag-in-frames 0 -crf 20 -b:v {most}"
                )
            }
            // Under a cap, only one thread gives the same file every time.
            Codec::X264 if self.is_capped => {
                format!(
                    "-preset veryfast -tune animation -crf 18 -maxrate {cap} -bufsize {} -threads 1 -refs 1 -subq 1 -bf 3",
                    2 * cap
                )
            }
            Codec::X264 => "-preset veryfast -tune animation -crf 18".to_owned(),
            // It has no setting for constant quality. A fifth of a bit for each pixel keeps cells sharp.
            Codec::OpenH264 => format!("-b:v {}", if self.is_capped { cap } else { rate(5) }),
            // A moving camera changes every pixel, which is too much to keep exactly.
            Codec::WebP if self.is_capped => "-quality 70 -compression_level 2".to_owned(),
            Codec::WebP => "-lossless 1 -quality 25 -compression_level 1".to_owned(),
        };
        let container = match (self.codec, self.is_live) {
            (Codec::WebP, _) => "-loop 0 -f webp",
            (Codec::Vp9, false) => "-f webm",
            (Codec::Vp9, true) => "-cluster_time_limit 500 -flush_packets 1 -f webm",
            (Codec::X264 | Codec::OpenH264, false) => WHOLE_MP4,
            (Codec::X264 | Codec::OpenH264, true) => {
                "-bf 0 -movflags +empty_moov+default_base_moof -frag_duration 500000 -flush_packets 1 -f mp4"
            }
        };
        format!("-c:v {} {quality} -fflags +bitexact {container}", self.codec.encoder())
    }

    /// Whether H.264's largest level, 6.2, is too small for this film.
    fn exceeds_h264_levels(self, size: UVec2) -> bool {
        const MOST_MACROBLOCKS: u32 = 139_264;
        const MOST_MACROBLOCKS_A_SECOND: u32 = 16_711_680;
        let macroblocks = size.x.div_ceil(16) * size.y.div_ceil(16);
        self.codec.is_h264()
            && macroblocks > MOST_MACROBLOCKS.min(MOST_MACROBLOCKS_A_SECOND / self.fps)
    }
}

const WHOLE_MP4: &str = "-movflags +faststart -f mp4";

fn words(options: &str) -> impl Iterator<Item = OsString> {
    options.split_whitespace().map(OsString::from)
}

pub struct Video {
    ffmpeg: Ffmpeg,
    settings: Settings,
    frames: u64,
    interrupted_at: Option<Instant>,
}

impl Video {
    /// The colour of the first picture's corner pads an odd size, which these codecs cannot hold.
    pub fn new(draft: &Draft, settings: Settings, first: &Picture) -> io::Result<Self> {
        let (size, fps, [r, g, b, _]) = (first.size, settings.fps, first.pixels[0]);
        if settings.exceeds_h264_levels(size) {
            console::note(format!(
                "{}x{} at {fps} pictures a second is beyond H.264's largest level, so few players will open this file; try a smaller --resolution or --fps",
                size.x, size.y
            ));
        }
        let (given, kept, opacity) =
            if settings.is_clear { ("rgba", "yuva420p", 0) } else { ("rgb0", "yuv420p", 1) };
        // Players take HD video for BT.709, which ffmpeg would neither convert to nor declare by itself.
        let filters = match settings.codec {
            Codec::WebP => "format=bgra".to_owned(),
            Codec::Vp9 | Codec::X264 | Codec::OpenH264 => format!(
                "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{r:02x}{g:02x}{b:02x}@{opacity},\
                 scale=out_color_matrix=bt709:out_range=tv:flags=bilinear+accurate_rnd,format={kept},\
                 setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
            ),
        };
        let options = format!(
            "-f rawvideo -pixel_format {given} -video_size {}x{} -framerate {fps} -i pipe:0 -vf {filters} {}",
            size.x,
            size.y,
            settings.output_options(size),
        );
        let ffmpeg = Ffmpeg::start(words(&options).chain([file_argument(draft.path())]))?;
        Ok(Self { ffmpeg, settings, frames: 0, interrupted_at: None })
    }

    /// Returns the second up to which the film now goes: `until`, unless Ctrl-C has cut that short.
    pub async fn add(&mut self, picture: &Picture, until: f64, stop: Stop<'_>) -> io::Result<f64> {
        let fps = f64::from(self.settings.fps);
        while self.frames < ((until * fps).round() as u64).max(1) {
            self.ffmpeg.send(picture.pixels.as_flattened())?;
            self.frames += 1;
            if stop.check().is_err()
                && self.interrupted_at.get_or_insert_with(Instant::now).elapsed() > TIME_TO_REPEAT
            {
                return Ok(self.frames as f64 / fps);
            }
        }
        Ok(until)
    }

    /// The sound is added to a copy.
    pub async fn finish(mut self, _: &Draft, _: Option<&Score>) -> io::Result<()> {
        self.ffmpeg.finish()
    }
}

/// What takes the place of the file as it was written, if anything does. A film is worth more than
/// its sound, so it is kept without if that cannot be added.
pub fn finished_copy(
    pictures: &Draft,
    settings: Settings,
    score: Option<&Score>,
    stop: Stop,
    output: &Output,
) -> Option<Draft> {
    let Some(score) = score else { return defragmented(pictures, settings, output) };
    let copy = with_sound(pictures, settings, score, stop, output);
    copy.inspect_err(|error| {
        let why = error.to_string();
        console::note(format!("the film has no sound: {}", why.lines().next().unwrap_or_default()));
    })
    .ok()
}

fn with_sound(
    pictures: &Draft,
    settings: Settings,
    score: &Score,
    stop: Stop,
    output: &Output,
) -> io::Result<Draft> {
    let mut interrupted_at = None;
    let mut go_on = || {
        let is_late = stop.check().is_err()
            && interrupted_at.get_or_insert_with(Instant::now).elapsed() > TIME_FOR_SOUND;
        if is_late { Err(io::Error::other("it was interrupted")) } else { Ok(()) }
    };
    let (soundtrack, copy) = (Soundtrack::of(score, &mut go_on)?, output.draft()?);
    let (encoder, container) =
        if settings.codec.is_h264() { ("aac", WHOLE_MP4) } else { ("libopus", "-f webm") };
    let options = format!(
        "-f f32le -ar {SAMPLE_RATE} -ac 2 -i pipe:0 -c:v copy -c:a {encoder} -b:a 160k -fflags +bitexact -flags:a +bitexact {container}"
    );
    let input = words("-i").chain([file_argument(pictures.path())]);
    let mut ffmpeg =
        Ffmpeg::start(input.chain(words(&options)).chain([file_argument(copy.path())]))?;
    soundtrack.send(|samples| go_on().and_then(|()| ffmpeg.send(samples)))?;
    ffmpeg.finish().map(|()| copy)
}

/// An ordinary copy of a fragmented MP4, which more players and editors can seek in. If none can be
/// made, the fragments play as they are.
fn defragmented(fragments: &Draft, settings: Settings, output: &Output) -> Option<Draft> {
    let copy = settings.is_fragmented().then(|| output.draft())?.ok()?;
    let options = format!("-c copy -fflags +bitexact {WHOLE_MP4}");
    let input = words("-nostdin -f mp4 -i").chain([file_argument(fragments.path())]);
    let arguments = input.chain(words(&options)).chain([file_argument(copy.path())]);
    Ffmpeg::start(arguments).and_then(|mut ffmpeg| ffmpeg.finish()).ok().map(|()| copy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_level_of_h264_holds_8k_at_120_pictures_a_second() {
        let exceeds = |codec, width, height, fps| {
            Settings { codec, fps, is_live: false, is_capped: false, is_clear: false }
                .exceeds_h264_levels(UVec2::new(width, height))
        };
        assert!(!exceeds(Codec::X264, 8192, 4320, 120));
        assert!(exceeds(Codec::X264, 8192, 4320, 121));
        assert!(exceeds(Codec::OpenH264, 6000, 6000, 1));
        assert!(!exceeds(Codec::Vp9, 8192, 8192, 240));
    }
}
