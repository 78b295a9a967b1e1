//! What a link asks for. Its settings are the command line's, and pass the same checks.

use std::{error::Error as _, path::PathBuf};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use clap::{CommandFactory, Parser, error::ContextKind};

use super::address::{self, CELLS, NAME, Pairs, SCRIPT, SEED};
use crate::{
    arguments::{self, GameArgs, SeedArgs},
    capture::{Scene, Script},
    error::{Error, Result},
    files::{Seed, SettingsFile, WorldOptions, nearest},
    formats::printable,
    game::{AtEnd, GamePlugin, Settings},
    life::{SOUP_COUNT, symmetries},
    scene::Theme,
};

/// What is on the board if a link's own seed cannot be.
const FALLBACK_SEED: &str = "glider";
/// The tab's memory is not a link's to give away, and it has no folders.
const NOT_FOR_LINKS: [&str; 2] = ["memory", "rule-dir"];
/// A message quotes no more letters of a link than this.
const LONGEST_VALUE: usize = 200;
const COPY_AGAIN: &str = "it may be cut short: copy all of it again";

#[derive(Parser, Default, PartialEq)]
#[command(no_binary_name = true, disable_help_flag = true, args_override_self = true)]
struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[arg(long)]
    theme: Option<PathBuf>,
    #[arg(long)]
    embed: bool,
    #[arg(long)]
    explain: bool,
    #[arg(long)]
    tower: bool,
    /// What the file of the link's cells called its pattern.
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    #[arg(long)]
    tour: bool,
    #[arg(long)]
    verbose: bool,
}

pub struct Link {
    pub game: GamePlugin,
    /// What plays by itself, if anything does.
    pub scenes: Vec<Scene>,
    pub theme: Theme,
    /// Whether it asks for nothing at all.
    pub is_bare: bool,
    pub explains: bool,
    pub is_tower: bool,
    pub is_embedded: bool,
    pub is_verbose: bool,
    /// What was wrong with the parts of it that were left out.
    pub errors: Vec<Error>,
}

impl Link {
    pub fn open(address: &str) -> Self {
        let (pairs, mut errors) = (address::parts(address).1, Vec::new());
        let options = pairs.iter().filter_map(|(name, value)| {
            option(name, value).unwrap_or_else(|error| {
                errors.push(error);
                None
            })
        });
        let seed = value_of(&pairs, SEED).filter(|seed| !seed.is_empty());
        let seed = seed.into_iter().flat_map(|seed| ["--".to_owned(), seed.to_owned()]);
        // Each option has passed by itself, and none conflicts with another.
        let args =
            Args::try_parse_from(options.chain(seed).collect::<Vec<_>>()).unwrap_or_default();

        let rest = Settings { at_end: AtEnd::Stay, ..Settings::default() };
        let is_bare = args == Args::default()
            && errors.is_empty()
            && [CELLS, SCRIPT].iter().all(|name| value_of(&pairs, name).is_none());
        let open =
            |seed: &SeedArgs| if is_bare { handsome_soup() } else { open_seed(seed, &pairs) };
        let mut game = args.game.game(open, rest).unwrap_or_else(|error| {
            errors.push(error);
            let game = GamePlugin::new(FALLBACK_SEED).expect("a test opens every bundled seed");
            GamePlugin { settings: rest, ..game }
        });
        game.seed.credits.title = args.title.as_deref().map(quoted).or(game.seed.credits.title);
        let theme = Theme::open(args.theme.as_deref()).unwrap_or_else(|error| {
            errors.push(error);
            Theme::usual()
        });
        let script =
            value_of(&pairs, SCRIPT).map(open_script).or(args.tour.then(|| Ok(Script::tour())));
        let scenes = script.map_or(Ok(Vec::new()), |script| script?.scenes(Some(&game.seed)));
        let scenes = scenes.unwrap_or_else(|error| {
            errors.push(error);
            Vec::new()
        });
        Self {
            game,
            scenes,
            theme,
            is_bare,
            explains: args.explain,
            is_tower: args.tower,
            is_embedded: args.embed,
            is_verbose: args.verbose,
            errors,
        }
    }
}

fn value_of<'a>(pairs: &'a Pairs, wanted: &str) -> Option<&'a str> {
    pairs.iter().rfind(|(name, _)| name == wanted).map(|(_, value)| value.trim())
}

fn open_seed(args: &SeedArgs, pairs: &Pairs) -> Result<Seed> {
    let Some(cells) = value_of(pairs, CELLS) else { return args.open() };
    let file = unpacked(cells, "the cells in this link are damaged")?;
    let name = value_of(pairs, NAME).filter(|name| !name.is_empty()).unwrap_or("link");
    Seed::from_bytes(&*quoted(name), file, &args.options())
}

/// One that is symmetric, large and still changing after two sets of ticks.
fn handsome_soup() -> Result<Seed> {
    loop {
        let soup = Seed::soup(fastrand::u32(..SOUP_COUNT), &WorldOptions::default())?;
        let mut world = soup.grid.clone();
        world.advance(30);
        if symmetries(&world).next().is_some() {
            world.advance(70);
            let mut later = world.clone();
            later.advance(30);
            if world.population() >= 40 && !later.same_cells(&world) {
                return Ok(soup);
            }
        }
    }
}

fn open_script(packed: &str) -> Result<Script> {
    const DAMAGED: &str = "the storyboard in this link is damaged";
    let file =
        SettingsFile::of_bytes("this link's storyboard".to_owned(), unpacked(packed, DAMAGED)?);
    Script::read(file.map_err(|why| Error::new(format!("{DAMAGED}: {why}"), COPY_AGAIN))?)
}

fn unpacked(packed: &str, problem: &str) -> Result<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(packed).map_err(|_| Error::new(problem, COPY_AGAIN))
}

/// The command line's word for a setting, if it is one and passes its check. The value is joined
/// to a known name, so it can never be an option itself.
fn option(name: &str, value: &str) -> Result<Option<String>> {
    let command = Args::command();
    let settings = || {
        command
            .get_arguments()
            .filter(|it| it.get_long().is_some_and(|long| !NOT_FOR_LINKS.contains(&long)))
    };
    let Some(setting) = settings().find(|setting| setting.get_long() == Some(name)) else {
        let names = settings().filter_map(clap::Arg::get_long).chain([SEED, CELLS, NAME, SCRIPT]);
        // Other sites add names of their own to a link, and those mean nothing here.
        let is_slip = |meant: &&str| {
            name.len() > 2
                && (1..=1 + meant.len() / 6).contains(&strsim::damerau_levenshtein(name, meant))
        };
        return match nearest(name, names).filter(is_slip) {
            Some(meant) => Err(Error::new(
                format!("this link's `{}` is not a setting", quoted(name)),
                format!("did you mean `{meant}`?"),
            )),
            None => Ok(None),
        };
    };
    let refusal = |remedy: String| {
        Error::new(format!("this link's {name} cannot be `{}`", quoted(value)), remedy)
    };
    if !setting.get_action().takes_values() {
        return match value.to_lowercase().as_str() {
            "" | "1" | "true" | "yes" => Ok(Some(format!("--{name}"))),
            "0" | "false" | "no" => Ok(None),
            _ => Err(refusal(format!("give `{name}` alone, with no value"))),
        };
    }
    if name == "ticks" && arguments::ticks(value) == Ok(0) {
        return Err(refusal("give 1 or more".to_owned()));
    }
    let word = format!("--{name}={value}");
    let Err(error) = Args::try_parse_from([&word]) else { return Ok(Some(word)) };
    let choices = error.get(ContextKind::ValidValue).map(ToString::to_string);
    let choices = choices.filter(|all| !all.is_empty()).map(|all| format!("give one of {all}"));
    let reason = error.source().map(|reason| quoted(&reason.to_string()));
    Err(refusal(reason.or(choices).unwrap_or_else(|| "give it a value".to_owned())))
}

fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_VALUE) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text),
    }
}
