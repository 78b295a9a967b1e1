//! `cgol film`: directs a film of a seed, with no display.

use std::{convert::Infallible, path::PathBuf};

use crate::{
    arguments::{self, Choices, LookArgs, SeedArgs},
    console,
    error::Result,
    files::Overwrite,
    formats::printable,
};

const EXAMPLES: &str = "\
Examples:
  cgol film acorn                                  # 20 s, as acorn.mp4
  cgol film soup:3362741 --shape tall --title 'A pulsar is born'
  cgol film gosper-gun --loop --duration 4 --out gun.gif
  cgol film diehard --plan plan.toml               # Edit it, and then:
  cgol film diehard --script plan.toml";

const SHAPES: Choices<[u32; 2]> = &[
    ([1280, 720], "wide", "1280x720"),
    ([720, 1280], "tall", "720x1280, for a phone"),
    ([1080, 1080], "square", "1080x1080"),
];

/// What `film` and `record` both take about their picture.
#[derive(clap::Args)]
pub struct PictureArgs {
    /// The picture's shape, unless --resolution gives one [default: wide]
    #[arg(long, value_parser = arguments::one_of(SHAPES), ignore_case = true)]
    shape: Option<[u32; 2]>,
    #[command(flatten)]
    pub look: LookArgs,
    /// The title [default: from the pattern's name]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = one_line)]
    pub title: Option<String>,
    /// Leave out all words
    #[arg(long)]
    pub bare: bool,
}

impl PictureArgs {
    pub fn resolution(&self) -> Option<[u32; 2]> {
        self.look.resolution.or(self.shape)
    }
}

fn one_line(text: &str) -> Result<String, Infallible> {
    Ok(printable(&text.replace('\n', " ")))
}

/// Direct a film of a seed, with a moving camera, a title and captions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(id = "film")]
pub struct Args {
    #[command(flatten)]
    seed: SeedArgs,
    /// The film: .mp4, .webm, .gif, .apng, .webp or .png [default: the seed's name, as .mp4]
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    out: Option<PathBuf>,
    /// The film's length [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    duration: Option<f64>,
    #[command(flatten)]
    picture: PictureArgs,
    /// Pictures a second [default: 30, or up to 20 in a GIF, APNG or WebP]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: Option<u32>,
    /// The end card's last words [default: the command that plays the seed]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = one_line, conflicts_with_all = ["bare", "is_loop"])]
    card: Option<String>,
    /// Film whole periods of an oscillator, a ship or a gun, so that it loops seamlessly
    #[arg(long = "loop")]
    is_loop: bool,
    /// Leave the soundtrack out of an MP4 or a WebM
    #[arg(long)]
    mute: bool,
    /// Save the storyboard instead of filming it
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, conflicts_with = "script")]
    plan: Option<PathBuf>,
    /// Film this storyboard instead of directing one
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, conflicts_with = "duration")]
    script: Option<PathBuf>,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.5..=3600.0).contains(seconds))
        .ok_or("give seconds from 0.5 to 3600")
}

pub fn report_interruption() -> Result<()> {
    console::note("interrupted before the first picture; nothing was saved");
    Ok(())
}

#[cfg(feature = "window")]
pub fn execute(args: Args, overwrite: Overwrite) -> Result<()> {
    use crate::{
        capture::{
            self, Destination, Dressing, Film, Offscreen, PlanOptions, RunSummary, Storyboard,
        },
        files::{Output, shown},
        platform::interrupt,
        scene::Theme,
    };
    let seed = args.seed.open()?;
    let given =
        args.script.as_deref().map(|path| Storyboard::open(path, seed.grid.tick())).transpose()?;
    let (resolution, PictureArgs { look, title, bare, .. }) =
        (args.picture.resolution(), args.picture);
    let theme_name = look.theme.or_else(|| given.as_ref()?.theme.as_ref().map(PathBuf::from));
    let theme = theme_name.as_deref().map(|name| Theme::open(Some(name))).transpose()?;

    // Every file is checked before the long work starts.
    enum Product {
        Plan(Output),
        Film(Destination),
    }
    let product = match (&args.plan, &args.out) {
        (Some(plan), _) => Product::Plan(Output::create(plan, overwrite)?),
        (None, Some(out)) => Product::Film(Destination::new(Output::create(out, overwrite)?)?),
        (None, None) => {
            let (film, note) =
                capture::default_destination(&seed.name(), |path| Output::create(path, overwrite))?;
            note.into_iter().for_each(console::note);
            Product::Film(film)
        }
    };
    interrupt::defer();
    let stop = console::stop();

    let ticks = args.seed.ticks().or_else(|| given.as_ref()?.ticks);
    let has_sound =
        !args.mute && matches!(&product, Product::Film(film) if film.medium.can_have_sound());
    let needs_story = has_sound || given.as_ref().is_none_or(|given| given.end_card.is_some());
    let Ok(story) = needs_story.then(|| RunSummary::of(&seed.grid, ticks, stop)).transpose() else {
        return report_interruption();
    };
    let wanted = PlanOptions {
        seconds: args.duration.unwrap_or(capture::USUAL_SECONDS),
        resolution: resolution.map_or(capture::USUAL_RESOLUTION, Into::into),
        bare,
        is_loop: args.is_loop,
    };
    let board = match (given, &story) {
        (None, Some(story)) => capture::direct(&seed, story, &wanted, stop)?,
        (given, _) => given,
    };
    let Some(board) = board else { return report_interruption() };
    let board = Storyboard {
        title: title.or(board.title),
        card: args.card.or(board.card),
        resolution: resolution.or(board.resolution),
        fps: args.fps.or(board.fps),
        ticks,
        theme: theme_name.map(|name| name.to_string_lossy().into_owned()),
        bare: bare || board.bare,
        is_loop: args.is_loop || board.is_loop,
        ..board
    };

    match product {
        Product::Plan(output) => {
            let (path, command) = (shown(output.target()), seed.command());
            let seed = command
                .as_deref()
                .and_then(|command| command.strip_prefix("cgol "))
                .unwrap_or("SEED");
            board.save(output, &format!("Film it with: cgol film {seed} --script FILE"))?;
            console::print(format!("{path}: {:.2} s in {} keys", board.length(), board.keys.len()))
        }
        Product::Film(destination) => {
            let destination = if has_sound { destination.with_sound() } else { destination };
            let theme = theme.map_or_else(|| capture::default_theme(destination.medium), Ok)?;
            let fps = board.fps.unwrap_or(capture::default_fps(destination.medium, board.length()));
            let dressing = Dressing::Directed {
                story: story.as_ref(),
                way_to_play: seed.command_for_anyone(),
            };
            let film = Film { seed: &seed, board: &board, dressing, theme, fps };
            let summary =
                bevy::tasks::block_on(film.render(Offscreen::new()?, destination, stop, || true))?;
            summary.map_or_else(report_interruption, console::print)
        }
    }
}

#[cfg(not(feature = "window"))]
pub fn execute(_: Args, _: Overwrite) -> Result<()> {
    Err(crate::Error::built_without_graphics("direct a film"))
}
