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
    /// Stack the ticks in a tower, as z does
    #[arg(long, conflicts_with = "terminal")]
    tower: bool,
    /// End the program after this many ticks
    #[arg(long, value_name = "N", value_parser = arguments::ticks)]
    max_ticks: Option<u64>,
    #[command(flatten)]
    look: LookArgs,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Film the window as it is played, to .gif, .apng, .webm or .mp4; or keep the play as a take, in a .toml
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    record: Option<PathBuf>,
    /// Play this take or storyboard, until a key is pressed
    #[arg(long, value_name = "FILE", allow_hyphen_values = true, conflicts_with_all = ["terminal", "from", "yes", "speed", "max_ticks", "tower"])]
    script: Option<PathBuf>,
    #[arg(skip)]
    is_tour: bool,
}

/// Learn the Game of Life in three minutes, in a window
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cgol tour\n  cgol tour --theme paper --fullscreen   # For a projector"
)]
pub struct TourArgs {
    #[command(flatten)]
    look: LookArgs,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
}

impl From<TourArgs> for Args {
    fn from(TourArgs { look, fullscreen }: TourArgs) -> Self {
        Self { look, fullscreen, is_tour: true, ..Self::default() }
    }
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
    if args.script.is_some() || args.is_tour {
        return play_script(&args, rest, overwrite);
    }
    let mut game = args.game.game(SeedArgs::open, rest)?;
    console::rest();

    if !args.terminal {
        let Some(obstacle) = play_in_window(&args, &game, Vec::new(), overwrite)? else {
            return Ok(());
        };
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

#[cfg(feature = "window")]
fn play_script(args: &Args, settings: Settings, overwrite: Overwrite) -> Result<()> {
    use crate::{capture::Script, files::Seed};
    let mut script = args.script.as_deref().map_or_else(|| Ok(Script::tour()), Script::open)?;
    if args.game.seed.names_seed() {
        script.give_up_seed();
    }
    // A tour leaves the viewer with a soup.
    let seed = if script.needs_seed() {
        args.game.seed.open()?
    } else {
        let soup = Seed::built_in("soup".as_ref(), &Default::default());
        args.game.seed.refuse().and(soup)?
    };
    let scenes = script.scenes(Some(&seed))?;
    console::rest();
    let game = GamePlugin { settings, ..GamePlugin::of(seed) };
    play_in_window(args, &game, scenes, overwrite)?.map_or(Ok(()), Err)
}

/// Returns why, if no window could be opened.
#[cfg(feature = "window")]
fn play_in_window(
    args: &Args,
    game: &GamePlugin,
    scenes: Vec<crate::capture::Scene>,
    overwrite: Overwrite,
) -> Result<Option<Error>> {
    use crate::{
        capture::Destination,
        files::{Output, is_storyboard},
        platform::interrupt,
        scene::Theme,
        window,
    };
    interrupt::defer();
    let theme = Theme::open(args.look.theme.as_deref())?;
    let mut output =
        args.record.as_deref().map(|path| Output::create(path, overwrite)).transpose()?;
    let options = window::Options {
        theme,
        resolution: args.look.resolution.map(Into::into),
        fullscreen: args.fullscreen,
        stay: args.stay,
        tower: args.tower,
        take: output.take_if(|file| is_storyboard(file.target())).map(Output::or_next_name),
        film: output.map(Destination::live).transpose()?,
        scenes,
    };
    window::play(game.clone(), options)
}

#[cfg(not(feature = "window"))]
fn play_script(_: &Args, _: Settings, _: Overwrite) -> Result<()> {
    Err(Error::built_without_graphics("open a window"))
}

#[cfg(not(feature = "window"))]
fn play_in_window(_: &Args, _: &GamePlugin, _: Vec<()>, _: Overwrite) -> Result<Option<Error>> {
    Ok(Some(Error::built_without_graphics("open a window")))
}
