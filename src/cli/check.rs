//! `cgol check`: holds a student's program to the rule, by what it printed.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
    process::ExitCode,
};

use super::report::print_json;
use crate::{
    arguments::{self, SeedOptions},
    classroom::Printed,
    console,
    error::{Error, Kind, Result},
    files::{WorldOptions, shown},
    formats,
    platform::interrupt,
};

const EXAMPLES: &str = "\
Examples:
  printf 'y\\nn\\n' | ./a.out my.seed | cgol check my.seed -  # Answer its prompts, and check it
  cgol check my.seed output.txt --json                      # For a marking script
  cgol check my.seed output.txt --edges wrap                # Where the course asks for a torus";
const WRONG: u8 = 3;

/// Check what your own Life program printed, and find its mistake
///
/// The exit status is 0 if every frame is right, 3 if one is wrong, and 1 if cgol cannot tell.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(id = "check")]
pub struct Args {
    /// The seed that the program was given
    #[arg(value_hint = clap::ValueHint::FilePath)]
    seed: OsString,
    /// What the program printed: a file, or - for standard input
    transcript: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: SeedOptions,
}

pub fn execute(args: &Args) -> Result<ExitCode> {
    if args.seed == "-" && args.transcript == Path::new("-") {
        return Err(Error::usage(
            "the seed and the transcript cannot both be standard input",
            "name the seed's file, as in `./a.out my.seed | cgol check my.seed -`",
        ));
    }
    let options = WorldOptions { prefers_walls: true, ..args.options.for_seed(&args.seed) };
    let seed = arguments::open_seed(&args.seed, &options)?;
    Printed::can_show(&seed)?;
    // The program that is piped in may be asking for an answer.
    console::rest();

    let output = read(&args.transcript)?;
    console::stop().begin("checking");
    let frames = output.frames(&seed).map_err(|error| match interrupt::requested() {
        true => Error::new(
            error.problem,
            "what a program has not flushed is lost when it is stopped: flush after each frame",
        ),
        false => error,
    })?;
    let assessment = output.assess(frames, seed, console::note)?;
    let printed =
        if args.json { print_json(&assessment.summary()) } else { console::print(&assessment) };
    exit_status(printed, assessment.is_right())
}

/// The verdict stands even if nobody was left to read it.
pub fn exit_status(printed: Result<()>, is_right: bool) -> Result<ExitCode> {
    match printed {
        Err(error) if error.kind != Kind::ClosedPipe => Err(error),
        _ if is_right => Ok(ExitCode::SUCCESS),
        _ => Ok(ExitCode::from(WRONG)),
    }
}

fn read(path: &Path) -> Result<Printed> {
    let (name, input): (_, io::Result<Box<dyn Read>>) = if path == Path::new("-") {
        if io::stderr().is_terminal() {
            console::note(
                "reading until the program ends; its prompts are hidden. Ctrl-C checks what it has printed",
            );
        }
        // Ctrl-C ends the program at the other end of the pipe, and with that the input.
        interrupt::defer();
        ("standard input".to_owned(), Ok(Box::new(io::stdin())))
    } else {
        (shown(path), File::open(path).map(|file| Box::new(file) as _))
    };
    let mut bytes = Vec::new();
    input
        .and_then(|input| input.take(Printed::MOST_BYTES as u64).read_to_end(&mut bytes))
        .map_err(|error| {
            Error::new(
                format!("cannot read {name}: {error}"),
                "save the program's output first, as in `./a.out my.seed > output.txt`",
            )
        })?;
    let is_cut = bytes.len() == Printed::MOST_BYTES;
    let bytes = formats::unzip(bytes).map_err(|error| {
        Error::new(format!("{name}: {}", error.problem), "give the text that the program printed")
    })?;
    Ok(Printed::new(name, &bytes, is_cut))
}
