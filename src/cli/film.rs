//! `cgol film`: directs a film of a seed, with no display.

use std::{convert::Infallible, path::PathBuf};

use crate::{
    arguments::{self, Choices, LookArgs, SeedArgs},
    console,
    error::Result,
    files::Overwrite,
    formats::printable,
    life::Cell,
};

const EXAMPLES: &str = "\
Examples:
  cgol film acorn                                  # 20 s, as acorn.mp4
  cgol film soup:3362741 --shape tall --title 'A pulsar is born'
  cgol film gosper-gun --loop --duration 4 --out gun.gif
  cgol film diehard --plan plan.toml               # Edit it, and then:
  cgol film diehard --script plan.toml
  cgol film diehard --flip 4,22                    # What one cell changes
  cgol film soup:5490683 --tower --shape tall      # Time as height
  cgol film --script play.toml --tighten --fps 60  # A take, from `cgol --record play.toml`";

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
    /// Film this storyboard, or this take, instead of directing one
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, conflicts_with = "duration")]
    script: Option<PathBuf>,
    /// Cut from a take the time in which nothing happened
    #[arg(long, requires = "script")]
    tighten: bool,
    /// Film the seed side by side with a copy in which this cell is changed
    #[arg(long, value_name = "ROW,COL", value_parser = arguments::place, allow_hyphen_values = true, conflicts_with_all = ["script", "is_loop", "card"])]
    flip: Option<Cell>,
    /// Stack the ticks in a tower, and circle it as it rises
    #[arg(long, conflicts_with_all = ["script", "is_loop", "card", "flip"])]
    tower: bool,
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
            self, Destination, Film, Offscreen, PlanOptions, Scene, Script, Storyboard, prepare,
        },
        files::{Output, shown},
        platform::interrupt,
        scene::Theme,
    };
    let mut script = args.script.as_deref().map(Script::open).transpose()?;
    script.iter_mut().filter(|_| args.seed.names_seed()).for_each(Script::give_up_seed);
    let seed = match &script {
        Some(script) if !script.needs_seed() => args.seed.refuse().map(|()| None)?,
        _ => Some(args.seed.open()?),
    };
    let seconds = args.duration.unwrap_or(capture::USUAL_SECONDS);
    let mut scenes = match (&script, &seed, args.flip) {
        (Some(script), ..) => script.scenes(seed.as_ref())?,
        (None, Some(seed), Some(cell)) => {
            let board =
                Storyboard { flip: Some([cell.row, cell.col]), ..Storyboard::lasting(seconds) };
            vec![Scene { beside: Some(seed.flipped(cell)?), ..Scene::of(seed.clone(), board) }]
        }
        (None, Some(seed), None) if args.tower => {
            vec![Scene::of(
                seed.clone(),
                Storyboard { tower: Some(true), ..Storyboard::lasting(seconds) },
            )]
        }
        _ => Vec::new(),
    };
    let top = script.map(|script| script.top).unwrap_or_default();
    let resolution =
        args.picture.resolution().or(top.resolution).map_or(capture::USUAL_RESOLUTION, Into::into);
    let (fps, PictureArgs { look, title, bare, .. }) = (args.fps.or(top.fps), args.picture);
    let theme_name = look.theme.or(top.theme.map(PathBuf::from));
    let theme = theme_name.as_deref().map(|name| Theme::open(Some(name))).transpose()?;
    if args.is_loop && scenes.iter().any(|scene| scene.board.keys.is_empty() || scenes.len() > 1) {
        return Err(crate::Error::usage(
            "only one scene with keys of its own can loop",
            "leave out --loop",
        ));
    }

    // Every file is checked before the long work starts.
    enum Product {
        Plan(Output),
        Film(Destination),
    }
    let product = match (&args.plan, &args.out) {
        (Some(plan), _) => Product::Plan(Output::create(plan, overwrite)?),
        (None, Some(out)) => Product::Film(Destination::new(Output::create(out, overwrite)?)?),
        (None, None) => {
            let own_name = || {
                args.script
                    .as_deref()
                    .and_then(|path| path.file_name())
                    .map(|name| shown(name.as_ref()))
            };
            let name = seed.as_ref().map(|seed| seed.name()).or_else(own_name).unwrap_or_default();
            let (film, note) =
                capture::default_destination(&name, |path| Output::create(path, overwrite))?;
            note.into_iter().for_each(console::note);
            Product::Film(film)
        }
    };
    interrupt::defer();
    let stop = console::stop();

    let apply_options = |board: &mut Storyboard| {
        board.title = title.clone().or(board.title.take());
        board.card = args.card.clone().or(board.card.take());
        board.ticks = args.seed.ticks().or(board.ticks);
        (board.bare, board.is_loop) = (bare || board.bare, args.is_loop || board.is_loop);
    };
    let has_sound =
        !args.mute && matches!(&product, Product::Film(film) if film.medium.can_have_sound());
    let prepared = match seed.filter(|_| scenes.is_empty()) {
        Some(seed) => {
            let wanted = PlanOptions { seconds, resolution, bare, is_loop: args.is_loop };
            let way_to_play = seed.command_for_anyone();
            prepare::of_seed(seed, way_to_play, args.seed.ticks(), &wanted, stop)?
        }
        None if args.tighten && scenes.iter_mut().any(|scene| scene.tighten(stop).is_err()) => None,
        None => {
            scenes.iter_mut().for_each(|scene| apply_options(&mut scene.board));
            prepare::of_scenes(scenes, resolution, has_sound, stop)?
        }
    };
    let Some(mut scenes) = prepared else { return report_interruption() };
    apply_options(&mut scenes[0].0.board);

    match product {
        Product::Plan(output) => {
            let (scene, _) = scenes.swap_remove(0);
            let (path, command) = (shown(output.target()), scene.seed().command());
            let seed = command
                .as_deref()
                .and_then(|command| command.strip_prefix("cgol "))
                .unwrap_or("SEED");
            let theme = theme_name.map(|name| name.to_string_lossy().into_owned());
            let board = scene.board.naming(&scene.game.seed);
            let board = Storyboard { resolution: Some(resolution.into()), fps, theme, ..board };
            board.save(output, &format!("Film it with: cgol film {seed} --script FILE"))?;
            console::print(format!("{path}: {:.2} s in {} keys", board.length(), board.keys.len()))
        }
        Product::Film(destination) => {
            let destination = if has_sound { destination.with_sound() } else { destination };
            let film = Film::directed(scenes, resolution, destination.medium, theme, fps)?;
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
