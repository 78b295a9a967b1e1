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
    classroom::{Assessment, Transcript},
    console,
    error::{Error, Kind, Result},
    files::{Seed, WorldOptions, shown},
    formats,
    life::{Grid, Size},
    platform::interrupt,
    words,
};

const EXAMPLES: &str = "\
Examples:
  printf 'y\\nn\\n' | ./a.out my.seed | cgol check my.seed -  # Answer its prompts, and check it
  cgol check my.seed output.txt --json                      # For a marking script
  cgol check my.seed output.txt --edges wrap                # Where the course asks for a torus";
const WRONG: u8 = 3;
/// Some programs never stop printing. This is about 17,000 frames of 20x40.
const MOST_BYTES: usize = 16 << 20;

/// Check what your own Life program printed, and find its mistake
///
/// The exit status is 0 if every frame is right, 3 if one is wrong, and 1 if they cannot be read.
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
    // The program that is piped in may be asking for an answer.
    console::rest();

    let (name, text) = read(&args.transcript)?;
    console::stop().begin("checking");
    let transcript =
        Transcript::read(&text, seed.grid.size(), seed.grid.rule()).ok_or_else(|| {
            Error::new(
                format!(
                    "{name} {}",
                    if text.trim().is_empty() { "is empty" } else { "holds no frame" }
                ),
                if interrupt::requested() {
                    "what a program has not flushed is lost when it is stopped: flush after each frame"
                } else {
                    "the program must print each tick as rows between two `|`, or as rows of 0 and 1"
                },
            )
        })?;
    let world = world_of(&transcript, seed)?;
    if let [first, ..] = transcript.misfits[..] {
        let blocks = words::counted(transcript.misfits.len() as u64, "block");
        let size = transcript.size;
        console::note(format!(
            "skipped {blocks} of rows, from line {first} on, for not being a whole frame of {size}"
        ));
    }

    let (unreadable, size) = (transcript.unreadable, transcript.size);
    let assessment = Assessment::of(transcript, world)?;
    if let Some(line) = unreadable.filter(|_| assessment.is_right()) {
        return Err(Error::new(
            format!(
                "{name}, line {line}: this frame cannot be read, though those that can be are right"
            ),
            format!("every frame must be {size}, with one mark for live cells and one for dead"),
        ));
    }
    match if args.json { print_json(&assessment.summary()) } else { console::print(&assessment) } {
        Err(error) if error.kind != Kind::ClosedPipe => Err(error),
        _ if assessment.is_right() => Ok(ExitCode::SUCCESS),
        _ => Ok(ExitCode::from(WRONG)),
    }
}

/// What to call the transcript, and its text.
fn read(path: &Path) -> Result<(String, String)> {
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
    input.and_then(|input| input.take(MOST_BYTES as u64).read_to_end(&mut bytes)).map_err(
        |error| {
            Error::new(
                format!("cannot read {name}: {error}"),
                "save the program's output first, as in `./a.out my.seed > output.txt`",
            )
        },
    )?;
    let is_cut = bytes.len() == MOST_BYTES;
    if is_cut {
        bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').unwrap_or(MOST_BYTES));
    }
    let mut text = formats::decode(bytes).map_err(|error| {
        Error::new(format!("{name}: {}", error.problem), "give the text that the program printed")
    })?;
    if is_cut || text.len() > MOST_BYTES {
        text.truncate(text.floor_char_boundary(MOST_BYTES));
        console::note(format!("only the first {} MiB of {name} are checked", MOST_BYTES >> 20));
    }
    Ok((name, text))
}

/// The seed in the program's world. A pattern with no world of its own goes where the program put it.
fn world_of(transcript: &Transcript, seed: Seed) -> Result<Grid> {
    let (size, grid, options) = (transcript.size, &seed.grid, &seed.options);
    let is_free = !seed.walls_are_meant() && options.at.is_none() && options.size_or(size) == size;
    match transcript.offset_of(grid).filter(|_| is_free && size.is_within_limits()) {
        Some(by) if by != Default::default() || size != grid.size() => {
            let mut world =
                Seed::empty_like(grid, options).grid.reshaped(size, grid.rule(), grid.edges());
            world.stamp(grid, by);
            world.set_tick(grid.tick());
            console::note(format!("the seed is placed as in the first frame, which is {size}"));
            Ok(world)
        }
        _ if size == grid.size() => Ok(seed.grid),
        _ => {
            let Size { rows, cols } = size;
            Err(Error::new(
                format!(
                    "the frames are {size}, but the world of {} is {}",
                    seed.source,
                    grid.size()
                ),
                format!(
                    "check the program's loops; if {size} is meant, add --rows {rows} --cols {cols}, \
                     and --at 0,0 if the seed goes at the top left"
                ),
            ))
        }
    }
}
