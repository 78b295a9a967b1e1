//! `cgol run`: no drawing, full speed, and a report.

use std::path::PathBuf;

use super::{
    report::{Report, print_json},
    series,
};
use crate::{
    arguments::{self, SeedArgs, Threads},
    console,
    error::{Error, Result},
    files::{Output, Overwrite, WorldFile, shown, stopped_by},
    life::{Census, Halt, Run, Search},
    platform::interrupt,
    words,
};

const EXAMPLES: &str = "\
Examples:
  cgol run soup:20737779                       # What does it become?
  cgol run acorn --json                        # The same, for a script
  cgol run diehard --ticks 100 --out late.rle  # Save tick 100, for cgol or Golly
  cgol run R-pentomino --series growth.csv     # Every tick's numbers, for a spreadsheet";
const USUAL_MAX_TICKS: u64 = 1_000_000;

/// Play a seed at full speed, with no drawing, and report what becomes of it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(id = "run")]
pub struct Args {
    #[command(flatten)]
    seed: SeedArgs,
    /// Give up looking for its fate after this many ticks [default: 1000000]
    #[arg(long, value_name = "N", value_parser = arguments::ticks)]
    max_ticks: Option<u64>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Save the last world as .seed, .txt, .csv, .cells, .rle, .rle.gz, .mc or .mc.gz
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    out: Option<PathBuf>,
    /// Write the population, births and deaths of every tick as CSV
    #[arg(long, value_name = "FILE.csv", allow_hyphen_values = true)]
    series: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub fn execute(args: &Args, overwrite: Overwrite) -> Result<()> {
    args.threads.apply()?;
    let seed = args.seed.open()?;
    interrupt::defer();
    let file = args
        .out
        .as_ref()
        .map(|path| WorldFile::for_world(path, &seed.grid, overwrite))
        .transpose()?;

    if args.series.iter().zip(&args.out).any(|(series, out)| Output::is_same_place(series, out)) {
        return Err(Error::usage("--series and --out name the same file", "give each its own"));
    }
    if args.series.as_ref().is_some_and(|path| path.as_os_str() == "-") {
        return Err(Error::usage(
            "--series needs the name of a file",
            "give one such as series.csv",
        ));
    }
    let series = args.series.as_ref().map(|path| Output::create(path, overwrite)).transpose()?;
    let series = series.map(|output| (output, seed.grid.clone()));

    let (name, first_tick) = (seed.name(), seed.grid.tick());
    let walls_are_meant = seed.walls_are_meant();
    let limit =
        args.seed.ticks().into_iter().chain(args.max_ticks).min().unwrap_or(USUAL_MAX_TICKS);
    let (census, stop) = (&mut Census::new(seed.grid.rule()), console::stop());
    // On one of the pool's threads, handing out each batch does not have to wake the pool.
    let run = rayon::scope(|_| match args.seed.ticks() {
        Some(_) => Run::of_ticks(seed.grid, limit, stop),
        None => Search::new(limit).run(seed.grid, census, stop),
    });
    let tick = run.end.tick();
    let written = series
        .filter(|_| stop.check().is_ok())
        .map(|(output, start)| output.write_with(|out| series::write(&start, tick, stop, out)));
    if stop.check().is_err() && !matches!(written, Some(Ok(_))) {
        console::note(format!("interrupted at tick {}; nothing was saved", words::number(tick)));
        return Ok(());
    }

    if let Some(file) = file {
        stop.begin("saving");
        file.save(&run.end)?.into_iter().for_each(console::note);
        if args.seed.ticks().is_none() && tick > first_tick {
            console::note(format!(
                "saved the last world, tick {}; --ticks 0 saves the first",
                words::number(tick)
            ));
        }
    }
    written.transpose()?;
    if let Some(Halt::Limit(limit)) = run.halt {
        return Err(match &args.out {
            Some(path) => Error::new(
                words::out_of_room(limit, tick),
                format!("the last world was saved as {}", shown(path)),
            ),
            None => stopped_by(limit, &name, &run.end),
        });
    }
    let report = rayon::scope(|_| Report::new(seed.source.to_string(), &run, census, stop));
    let Ok(mut report) = report else {
        console::note(format!(
            "interrupted while describing the world of tick {}",
            words::number(tick)
        ));
        return Ok(());
    };
    report.remark_on_walls(walls_are_meant);
    if args.seed.ticks().is_some() {
        report.leave_out_edge_tick();
    }
    if args.json { print_json(&report) } else { console::print(report) }
}
