//! `cgol grade`: runs a student's program, or each of a class's, and marks it.

mod class;
mod runner;

use std::{
    ffi::OsString,
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use self::runner::{Program, Sleepless};
use super::{check::exit_status, report::print_json};
use crate::{
    arguments::WorldArgs,
    classroom::grade::{Assignment, Exit, Report, SIDES},
    console,
    error::{Error, Result},
    files::{Output, Overwrite, SettingsFile, shown},
    formats::printable,
    life::Edges,
    words::counted,
};

const EXAMPLES: &str = "\
Examples:
  cgol grade -- ./a.out                                         # Try one program
  cgol grade --save-seed bug.seed -- python3 life.py            # Keep the seed that it fails on
  cgol grade --assignment course.toml --each class -- ./cgol    # Build and mark a whole class";
const MOST_LINES_OF_BUILD: usize = 40;

/// Run a student's Life program on seeds of cgol's own, and mark it
///
/// The program is run as PROGRAM SEED TICKS, and its prompts are answered. It runs with all your
/// rights: this is no sandbox. The exit status is 0 if every check holds, 3 if one does not, and 1 if
/// the program cannot be started.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(id = "grade")]
pub struct Args {
    /// The program, and any arguments that come before the seed
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true, value_hint = clap::ValueHint::CommandWithArguments)]
    program: Vec<OsString>,
    /// Your course's build command, arguments, seed format, world and points
    #[arg(long, value_name = "FILE.toml")]
    assignment: Option<PathBuf>,
    /// Grade every folder in this one, and write the marks and a page for each student
    #[arg(long, value_name = "DIR")]
    each: Option<PathBuf>,
    /// The folder that --each writes to [default: marks]
    #[arg(long, value_name = "DIR", requires = "each")]
    out: Option<PathBuf>,
    /// Save the smallest seed that the program goes wrong on
    #[arg(long, value_name = "FILE", conflicts_with = "each")]
    save_seed: Option<PathBuf>,
    /// Write Gradescope's results.json
    #[arg(long, value_name = "FILE", conflicts_with = "each")]
    gradescope: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long, conflicts_with = "each")]
    json: bool,
    #[command(flatten)]
    world: WorldArgs,
}

pub fn execute(args: &Args, overwrite: Overwrite) -> Result<ExitCode> {
    let (assignment, sleepless) = (assignment(args)?, Sleepless::new()?);
    let grade = |home: &Path| match runner::build(&assignment, home)? {
        Some(build) if build.exit != Exit::Status(0) => {
            let said = anstream::adapter::strip_str(&build.text()).to_string();
            let lines =
                said.lines().take(MOST_LINES_OF_BUILD).map(printable).chain(build.trouble());
            let said = lines.collect::<Vec<_>>().join("\n");
            Ok(Report::unbuilt(&assignment, said))
        }
        _ => Report::of(&assignment, &Program::new(&args.program, home, &assignment, &sleepless)),
    };
    if let Some(class) = &args.each {
        let marks = args.out.as_deref().unwrap_or("marks".as_ref());
        let reports = class::grade_each(class, marks, overwrite, &assignment, grade)?;
        let right = reports.iter().filter(|(_, report)| report.is_right()).count();
        let printed = console::print(format!(
            "Graded {}, of which {right} passed every check. The marks are in {}, beside a page for each student.",
            counted(reports.len() as u64, "submission"),
            shown(&marks.join("marks.csv"))
        ));
        return exit_status(printed, right == reports.len());
    }

    let create = |path: &Option<PathBuf>| {
        path.as_ref().map(|path| Output::create(path, overwrite)).transpose()
    };
    let (seed_file, results) = (create(&args.save_seed)?, create(&args.gradescope)?);
    let graded = grade(".".as_ref());
    if let Some(results) = results {
        // The service shows a student nothing unless there is a file.
        let json = graded.as_ref().map_or_else(
            |error| Report::unstarted(&assignment, error).for_gradescope(),
            Report::for_gradescope,
        );
        results.write_with(|out| writeln!(out, "{json:#}"))?;
    }
    let report = graded?;
    match (seed_file, &report.smallest_seed) {
        (Some(file), Some(seed)) => {
            let saved =
                file.write_with(|out| out.write_all(assignment.seed_text(seed).as_bytes()))?;
            console::note(format!("saved the seed as {}", shown(&saved)));
        }
        (Some(_), None) => console::note("no cell went wrong, so there is no seed to save"),
        (None, _) => {}
    }
    let printed = if args.json { print_json(&report.summary()) } else { console::print(&report) };
    exit_status(printed, report.is_right())
}

/// The file's, with the world as the options change it.
fn assignment(args: &Args) -> Result<Assignment> {
    const REMEDY: &str =
        "its keys are build, arguments, rows, cols, edges, rule, ticks, [seed] and [points]";
    let mut assignment = match &args.assignment {
        None => Assignment::default(),
        Some(path) => SettingsFile::open(path)
            .map_err(|why| {
                Error::new(format!("cannot read {}: {why}", shown(path)), "name a TOML file")
            })?
            .parse(REMEDY)?,
    };
    let world = args.world.options();
    assignment.rows = world.rows.unwrap_or(assignment.rows);
    assignment.cols = world.cols.unwrap_or(assignment.cols);
    assignment.edges = world.edges.unwrap_or(assignment.edges);
    assignment.rule = world.rule.unwrap_or(assignment.rule);
    if !SIDES.contains(&assignment.rows) || !SIDES.contains(&assignment.cols) {
        Err(Error::usage(
            format!("a program cannot be graded on a world of {}", assignment.size()),
            format!("give it from {} to {} rows, and as many columns", SIDES.start(), SIDES.end()),
        ))
    } else if !matches!(assignment.edges, Edges::Dead | Edges::Wrap)
        || !assignment.rule.has_census()
    {
        Err(Error::usage(
            "a program is graded only within walls or on a torus, under a rule like Life with two states",
            "for others, give what it prints to `cgol check`",
        ))
    } else {
        Ok(assignment)
    }
}
