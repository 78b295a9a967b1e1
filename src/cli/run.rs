//! `cgol run`: no drawing, full speed, and a report.

use std::path::PathBuf;

use super::{
    args::{self, SeedArgs, Threads},
    report::{Report, print_json},
};
use crate::{
    console::{self, Progress},
    error::Result,
    files::{Overwrite, WorldFile},
    life::Story,
    platform::interrupt,
};

const EXAMPLES: &str = "\
Examples:
  cgol run soup:20737779                       # What does it become?
  cgol run acorn --rows 300 --cols 300 --json
  cgol run diehard --ticks 100 --out late.rle  # Save tick 100, for cgol or Golly";
const USUAL_MAX_TICKS: u64 = 1_000_000;

/// Play a seed at full speed, with no drawing, and report what becomes of it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(id = "run")]
pub struct Args {
    #[command(flatten)]
    seed: SeedArgs,
    /// Give up looking for a repeat after this many ticks [default: 1000000]
    #[arg(long, value_name = "N", value_parser = args::ticks)]
    max_ticks: Option<u64>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Save the last world as .seed, .txt, .csv, .cells, .rle or .rle.gz
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub fn execute(args: &Args, overwrite: Overwrite) -> Result<()> {
    args.threads.apply()?;
    let seed = args.seed.open()?;
    if args.out.is_some() {
        interrupt::defer();
    }
    let file = args
        .out
        .as_ref()
        .map(|path| WorldFile::create(path, seed.grid.size(), overwrite))
        .transpose()?;

    let limit =
        args.seed.ticks().into_iter().chain(args.max_ticks).min().unwrap_or(USUAL_MAX_TICKS);
    let progress = Progress::new(limit, "ticks");
    // On one of the pool's threads, handing out each batch does not have to wake the pool.
    let story = rayon::scope(|_| match args.seed.ticks() {
        Some(_) => Story::of_ticks(seed.grid, limit, |made| progress.reach(made)),
        None => Story::to_first_repeat(seed.grid, limit, |made| progress.reach(made)),
    });
    drop(progress);
    if interrupt::requested() {
        console::note(format!("interrupted at tick {}; nothing was saved", story.end.tick()));
        return Ok(());
    }

    if let Some(file) = file {
        file.save(&story.end)?.into_iter().for_each(console::note);
    }
    let report = Report::new(seed.source, &story);
    if args.json { print_json(&report) } else { console::print(report) }
}
