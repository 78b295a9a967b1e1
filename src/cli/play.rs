//! `cgol SEED`: watches a seed in a window, or in the terminal.

use std::path::PathBuf;

use crate::{
    arguments::{self, GameArgs, LookArgs, SeedArgs},
    console,
    error::{Error, Result},
    files::{Overwrite, RecoveryFile},
    game::{GamePlugin, Settings, Timing},
    platform,
    terminal::{self, Keyboard},
};

#[derive(clap::Args, Default, PartialEq)]
#[group(id = "play")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Insist on a window: fail if none can be opened
    #[arg(long, conflicts_with = "terminal")]
    window: bool,
    /// Play in the terminal
    #[arg(long)]
    terminal: bool,
    /// Keep the window open when nothing changes any more
    #[arg(long)]
    stay: bool,
    /// End the program after this many ticks
    #[arg(long, value_name = "N", value_parser = arguments::ticks)]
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
    let film_remedy = "use `cgol record SEED --out FILE`, which needs no display";
    if args.terminal && args.record.is_some() {
        return Err(Error::usage(
            "--record films a window, and the terminal view has none",
            film_remedy,
        ));
    }
    let rest =
        Settings { max_ticks: args.max_ticks, timing: Timing::Background, ..Settings::default() };
    let mut game = args.game.game(SeedArgs::open, rest)?;
    console::rest();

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
        if args.game.seed.reads_standard_input() {
            Keyboard::Terminal
        } else {
            Keyboard::StandardInput
        },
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
