//! The command line: arguments, checked into typed settings, to a command, to an exit status.

mod check;
mod crash;
mod film;
mod grade;
mod hunt;
mod list;
mod play;
mod record;
mod report;
mod run;
mod series;
mod sheet;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand, error::ContextValue};

use crate::{
    console,
    error::{Error, Kind, Result},
    files::{Overwrite, shell_word},
    formats::printable,
    platform::{cleanup, interrupt},
};

const ABOUT: &str = "\
Conway's Game of Life: watch a seed, find out what becomes of it, and film it

  cgol diehard 20          # Watch a bundled seed, 20 ticks at a time
  cgol my.seed 50 30 60    # Watch your own rows of 0 and 1, in 30 rows by 60 columns

It shows the seed and asks `Start? (y or n):`. After each y it plays TICKS ticks, 4 a second, and it
stops when nothing changes. That is the whole game: all that follows is optional.";

const EXAMPLES: &str = "\
Examples:
  cgol                            # Watch a random 5x5 colony
  cgol tour                       # Learn the rules, in three minutes
  cgol run soup:3362741           # Say what a colony becomes
  cgol film acorn                 # Make a film of it, ready to post";

#[derive(Parser)]
#[command(version, about = ABOUT, after_help = EXAMPLES, max_term_width = 100, override_usage = "cgol [SEED] [TICKS] [ROWS COLS] [OPTIONS]\n       cgol <COMMAND> ...")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
    /// Replace an output file that already exists
    #[arg(long, global = true, display_order = 100)]
    force: bool,
    /// Show the engine's logs
    #[arg(long, global = true, display_order = 101)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Film(film::Args),
    Record(record::Args),
    Hunt(hunt::Args),
    Check(check::Args),
    Grade(grade::Args),
    Sheet(sheet::Args),
    List(list::Args),
    Tour(play::TourArgs),
    /// Print a script that completes cgol's commands in a shell
    #[command(
        after_help = "Examples:\n  source <(cgol completions bash)\n  cgol completions fish > ~/.config/fish/completions/cgol.fish"
    )]
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
}

/// Runs the `cgol` program on this process's arguments, and returns its exit status.
///
/// It takes over the process's signal handlers and panic hook.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| escaped(error).exit());
    interrupt::install();
    if cli.verbose {
        bevy::app::App::new().add_plugins(bevy::log::LogPlugin::default());
    }
    let result = crash::as_error(|| dispatch(cli));
    console::rest();
    // After a failure, another thread may still be writing a file.
    drop(cleanup::run_all());
    match result {
        Err(mut error) if error.kind != Kind::ClosedPipe => {
            error.offers.iter_mut().for_each(|offer| offer.command = command_line());
            console::error(&error);
            ExitCode::from(if error.kind == Kind::Usage { 2 } else { 1 })
        }
        _ if interrupt::requested() => ExitCode::from(interrupt::EXIT_STATUS),
        result => result.unwrap_or(ExitCode::SUCCESS),
    }
}

/// Clap repeats what was typed as it is.
fn escaped(mut error: clap::Error) -> clap::Error {
    let context: Vec<_> = error.context().map(|(kind, value)| (kind, value.clone())).collect();
    let is_safe = |tip: &clap::builder::StyledStr| printable(&tip.to_string()) == tip.to_string();
    for (kind, value) in context {
        error.insert(
            kind,
            match value {
                ContextValue::String(text) => ContextValue::String(printable(&text)),
                ContextValue::StyledStrs(tips) => {
                    ContextValue::StyledStrs(tips.into_iter().filter(is_safe).collect())
                }
                other => other,
            },
        );
    }
    error
}

/// This command as it could be typed again with more options after it.
fn command_line() -> String {
    let (mut words, mut is_past_options) = (vec!["cgol".to_owned()], false);
    for argument in std::env::args_os().skip(1) {
        match &*argument.to_string_lossy() {
            "--" if !is_past_options => is_past_options = true,
            name if is_past_options && name.len() > 1 && name.starts_with('-') => {
                words.push(shell_word(&format!("./{name}")))
            }
            word => words.push(shell_word(word)),
        }
    }
    words.join(" ")
}

fn dispatch(cli: Cli) -> Result<ExitCode> {
    let overwrite = if cli.force { Overwrite::Allow } else { Overwrite::Refuse };
    let done = match cli.command {
        None => play::execute(cli.play, overwrite),
        Some(_) if cli.play != play::Args::default() => Err(Error::usage(
            "there are arguments before the command",
            "put the command first, as in `cgol run SEED --rows 30`",
        )),
        Some(Command::Run(args)) => run::execute(&args, overwrite),
        Some(Command::Film(args)) => film::execute(args, overwrite),
        Some(Command::Record(args)) => record::execute(args, overwrite),
        Some(Command::Hunt(args)) => hunt::execute(args, overwrite),
        Some(Command::Check(args)) => return check::execute(&args),
        Some(Command::Grade(args)) => return grade::execute(&args, overwrite),
        Some(Command::Sheet(args)) => sheet::execute(&args, overwrite),
        Some(Command::List(args)) => list::execute(&args),
        Some(Command::Tour(args)) => play::execute(args.into(), overwrite),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cgol", &mut script);
            io::stdout().write_all(&script).map_err(Error::output)
        }
    };
    done.map(|()| ExitCode::SUCCESS)
}
