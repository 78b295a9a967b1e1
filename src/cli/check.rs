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
    classroom::{Assessment, Doubt, Transcript},
    console,
    error::{Error, Kind, Result},
    files::{Seed, WorldOptions, shown},
    formats,
    life::Grid,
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
    if seed.grid.size().area() > MOST_BYTES as i64 {
        return Err(Error::new(
            format!(
                "a frame of {} is more than the {} MiB that cgol checks",
                seed.grid.size(),
                MOST_BYTES >> 20
            ),
            "try the program on a smaller world",
        ));
    }
    // The program that is piped in may be asking for an answer.
    console::rest();

    let (name, text, cut_at) = read(&args.transcript)?;
    console::stop().begin("checking");
    let mut transcript = Transcript::read(&text, &seed.grid).ok_or_else(|| {
        let size = seed.grid.size();
        Error::new(
            match text.lines().count() as u64 {
                _ if text.trim().is_empty() => format!("{name} is empty"),
                lines => format!("{name} holds no frame in its {}", words::counted(lines, "line")),
            },
            if interrupt::requested() {
                "what a program has not flushed is lost when it is stopped: flush after each frame"
                    .into()
            } else {
                format!(
                    "a frame is {size}, with one mark or colour for live cells and one for dead"
                )
            },
        )
    })?;
    let world = world_of(&transcript, seed);
    if let Some(line) = transcript.cut_off {
        console::note(format!("the last frame, from line {line} on, is cut off"));
    }
    transcript.unread = transcript.unread.or(cut_at);

    let size = world.size();
    let mut assessment = Assessment::of(transcript, world);
    assessment.blame(Assessment::find_mistake(&[&assessment]));
    if let Some(doubt) = assessment.doubt() {
        let (problem, remedy) = match doubt {
            Doubt::Unread { line } if Some(line) == cut_at => (
                format!("its first {} MiB are right, but the rest was not read", MOST_BYTES >> 20),
                "let the program play fewer ticks".to_owned(),
            ),
            doubt => doubt.in_words(size),
        };
        return Err(Error::new(format!("{name}: {problem}"), remedy));
    }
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

/// What to call the transcript, its text, and the line at which that was cut if it is too long.
fn read(path: &Path) -> Result<(String, String, Option<usize>)> {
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
    let mut is_cut = bytes.len() == MOST_BYTES;
    let mut bytes = formats::unzip(bytes).map_err(|error| {
        Error::new(format!("{name}: {}", error.problem), "give the text that the program printed")
    })?;
    is_cut |= bytes.len() > MOST_BYTES;
    bytes.truncate(MOST_BYTES);
    // A carriage return moves the cursor here, where in a pattern's file it ends a line.
    let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    let cut_at = is_cut.then(|| text.lines().count());
    Ok((name, text, cut_at))
}

/// The seed in the program's world. A pattern with no world of its own goes where the program put it.
fn world_of(transcript: &Transcript, seed: Seed) -> Grid {
    let (size, grid, options) = (transcript.size, &seed.grid, &seed.options);
    let is_free = !seed.walls_are_meant() && options.at.is_none() && options.size_or(size) == size;
    match transcript.offset_of(grid).filter(|_| is_free && size.is_within_limits()) {
        Some(by) if by != Default::default() || size != grid.size() => {
            let mut world =
                Seed::empty_like(grid, options).grid.reshaped(size, grid.rule(), grid.edges());
            world.stamp(grid, by);
            world.set_tick(grid.tick());
            console::note(format!("the seed is placed as in the first frame, which is {size}"));
            world
        }
        _ => seed.grid,
    }
}
