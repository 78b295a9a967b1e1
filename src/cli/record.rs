//! `cgol record`: films a seed, with no display.

use std::path::PathBuf;

use super::film::PictureArgs;
use crate::{
    arguments::{self, SeedArgs},
    error::Result,
    files::Overwrite,
    game::Speed,
};

const EXAMPLES: &str = "\
Examples:
  cgol record diehard --out diehard.gif                 # The whole story
  cgol record soup:3362741 --labels --graph --out pulsar.webm
  cgol record pulsar --loop --crop --resolution 480x480 --out loop.gif
  cgol record glider --explain --crop --ticks 4 --speed 0.5 --out lesson.gif
  cgol record acorn --from end --ticks 0 --out ash.png
  cgol record diehard --tower --out poster.png          # The whole life in one picture";

/// Film a seed as GIF, APNG, WebP, WebM, MP4 or PNG, with no display
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(id = "record")]
pub struct Args {
    #[command(flatten)]
    seed: SeedArgs,
    /// The film: .gif, .apng, .png, or through ffmpeg .webp, .webm or .mp4
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    out: PathBuf,
    /// The first tick to film; `end` is where the final cycle, or another fate, starts
    #[arg(long, value_name = "T|end", value_parser = start)]
    from: Option<Start>,
    /// Film one period of the final cycle, so that it loops seamlessly
    #[arg(long = "loop", conflicts_with_all = ["ticks", "bare_ticks"])]
    is_loop: bool,
    /// Ticks a second
    #[arg(long, value_name = "HZ", default_value = "4", value_parser = hertz, allow_negative_numbers = true)]
    speed: f64,
    /// Pictures a second in video
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: u32,
    #[command(flatten)]
    picture: PictureArgs,
    /// Frame the cells that live during the film, not the whole world
    #[arg(long)]
    crop: bool,
    /// Name each object once the fate is known
    #[arg(long, conflicts_with = "bare")]
    labels: bool,
    /// Show a graph of the population
    #[arg(long, conflicts_with = "bare")]
    graph: bool,
    /// Show each cell's count of neighbours, and who will live or die
    #[arg(long, conflicts_with = "bare")]
    explain: bool,
    /// Stack the ticks in a tower, in neon; a .png is then a poster of the whole life, of 1600x2400
    #[arg(long, conflicts_with_all = ["is_loop", "crop", "explain"])]
    tower: bool,
    /// Add a soundtrack to an MP4 or a WebM
    #[arg(long)]
    sound: bool,
}

#[derive(Clone, Copy)]
enum Start {
    Tick(u64),
    End,
}

fn start(text: &str) -> Result<Start, &'static str> {
    if text == "end" {
        Ok(Start::End)
    } else {
        arguments::ticks(text).map(Start::Tick).map_err(|_| "give a tick, or `end`")
    }
}

fn hertz(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(Speed::Hertz(hertz)) => Ok(hertz),
        _ => Err("a film needs a number of ticks a second, from 0.01 to 1000000"),
    }
}

#[cfg(feature = "window")]
pub fn execute(args: Args, overwrite: Overwrite) -> Result<()> {
    use crate::{
        capture::{self, Destination, Request, Span},
        scene::{Extras, Theme},
    };
    let from = match args.from {
        None => capture::Start::Beginning,
        Some(Start::Tick(tick)) => capture::Start::Tick(tick),
        Some(Start::End) => capture::Start::End,
    };
    let theme = args.picture.look.theme.as_deref().or(args.tower.then(|| "neon".as_ref()));
    let (seed, theme) = (args.seed.open()?, Theme::open(theme)?);
    crate::platform::interrupt::defer();
    let destination = Destination::new(crate::files::Output::create(&args.out, overwrite)?)?;
    if args.sound && !destination.medium.can_have_sound() {
        return Err(crate::Error::usage(
            "this kind of file holds no sound",
            "record an .mp4 or a .webm",
        ));
    }
    let destination = if args.sound { destination.with_sound() } else { destination };
    let is_poster = args.tower && destination.medium == capture::Medium::Still;
    let usual = if is_poster { [1600, 2400].into() } else { capture::USUAL_RESOLUTION };
    let request = Request {
        from,
        span: if args.is_loop {
            Span::Loop
        } else {
            args.seed.ticks().map_or(Span::WholeStory, Span::Ticks)
        },
        speed: args.speed,
        medium: destination.medium,
        fps: args.fps,
        theme,
        resolution: args.picture.resolution().map_or(usual, Into::into),
        title: args.picture.title,
        // Counts need large cells, and there are none far from the live ones.
        crop: args.crop || args.explain && (seed.grid.rows() > 24 || seed.grid.cols() > 48),
        extras: Extras {
            labels: args.labels,
            graph: args.graph,
            explain: args.explain,
            tower: args.tower,
            counters: !args.is_loop,
            is_bare: args.picture.bare,
            narration: false,
        },
    };
    bevy::tasks::block_on(capture::record(seed, request, destination, crate::console::stop()))?
        .map_or_else(super::film::report_interruption, crate::console::print)
}

#[cfg(not(feature = "window"))]
pub fn execute(_: Args, _: Overwrite) -> Result<()> {
    Err(crate::Error::built_without_graphics("record a film"))
}
