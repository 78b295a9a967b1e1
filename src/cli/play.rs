//! `cgol SEED`: watches a seed in a window, or in the terminal.

use std::path::PathBuf;

use super::args::{self, LookArgs, SeedArgs};
use crate::{
    console,
    error::{Error, Result},
    files::{Overwrite, RecoveryFile},
    game::{GamePlugin, Pace, Settings, Speed},
    platform,
    terminal::{self, Keyboard},
};

#[derive(clap::Args, Default, PartialEq)]
#[group(id = "play")]
pub struct Args {
    #[command(flatten)]
    seed: SeedArgs,
    /// Insist on a window: fail if none can be opened
    #[arg(long, conflicts_with = "terminal")]
    window: bool,
    /// Play in the terminal
    #[arg(long)]
    terminal: bool,
    /// Go to this tick before the Start prompt
    #[arg(long, value_name = "T", value_parser = args::ticks, allow_negative_numbers = true)]
    from: Option<u64>,
    /// Answer y to every prompt
    #[arg(long)]
    yes: bool,
    /// Ticks a second [default: 4]
    #[arg(long, value_name = "HZ|max", allow_negative_numbers = true)]
    speed: Option<Speed>,
    /// Keep the window open when nothing changes any more
    #[arg(long)]
    stay: bool,
    /// End the program after this many ticks
    #[arg(long, value_name = "N", value_parser = args::ticks)]
    max_ticks: Option<u64>,
    #[command(flatten)]
    look: LookArgs,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Film the window as it is played, to .gif, .apng, .webm or .mp4
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    record: Option<PathBuf>,
}

pub fn execute(args: Args, overwrite: Overwrite) -> Result<()> {
    if args.seed.ticks() == Some(0) {
        return Err(Error::usage(
            "TICKS is 0, so nothing would play",
            "give 1 or more; `cgol run SEED --ticks 0` reports on a seed without playing it",
        ));
    }
    let film_remedy = "use `cgol record SEED --out FILE`, which needs no display";
    if args.terminal && args.record.is_some() {
        return Err(Error::usage(
            "--record films a window, and the terminal view has none",
            film_remedy,
        ));
    }
    let seed = args.seed.open()?;
    let first = seed.grid.tick();
    if let Some(from) = args.from.filter(|&from| from < first) {
        return Err(Error::usage(
            format!("--from is {from}, but {} starts at tick {first}", seed.name()),
            format!("give {first} or more"),
        ));
    }
    let settings = Settings {
        ticks_per_set: args.seed.ticks().unwrap_or(Settings::default().ticks_per_set),
        always_yes: args.yes,
        from: args.from.unwrap_or(first),
        max_ticks: args.max_ticks,
        pace: Pace::Background,
    };
    let mut game = GamePlugin { seed, settings, speed: args.speed.unwrap_or(Speed::NORMAL) };

    if !args.terminal {
        let Some(obstacle) = play_in_window(&args, &game, overwrite)? else { return Ok(()) };
        if args.window {
            return Err(obstacle);
        } else if args.record.is_some() {
            return Err(Error::new(
                format!("--record films a window, but {}", obstacle.problem),
                film_remedy,
            ));
        }
        let note = format!(
            "{}; playing in the terminal. For a window, {}",
            obstacle.problem, obstacle.remedy
        );
        console::note(&note);
        game.seed.notes.push(note);
    }
    for note in
        platform::state_folder().iter().flat_map(|folder| RecoveryFile::notes_on_lost(folder))
    {
        console::note(&note);
        game.seed.notes.push(note);
    }
    terminal::play(
        game,
        if args.seed.reads_standard_input() { Keyboard::Terminal } else { Keyboard::StandardInput },
    )
}

/// Returns why, if no window could be opened.
#[cfg(feature = "window")]
fn play_in_window(args: &Args, game: &GamePlugin, overwrite: Overwrite) -> Result<Option<Error>> {
    use crate::{capture::Destination, files::Output, platform::interrupt, scene::Theme, window};
    interrupt::defer();
    let options = window::Options {
        theme: Theme::open(args.look.theme.as_deref())?,
        resolution: args.look.resolution.map(Into::into),
        fullscreen: args.fullscreen,
        stay: args.stay,
        world: args.seed.options(),
        film: args
            .record
            .as_deref()
            .map(|path| Destination::live(Output::create(path, overwrite)?))
            .transpose()?,
    };
    window::play(game.clone(), options)
}

#[cfg(not(feature = "window"))]
fn play_in_window(_: &Args, _: &GamePlugin, _: Overwrite) -> Result<Option<Error>> {
    Ok(Some(Error::built_without_graphics("open a window")))
}
