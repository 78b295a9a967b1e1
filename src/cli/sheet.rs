//! `cgol sheet`: a handout to print, and what `hunt --sheet` shares with it.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use crate::{
    arguments::{self, Choices, SeedArgs, one_of},
    classroom::{Handout, Heading, Paper},
    console,
    error::{Error, Result},
    files::{Output, Overwrite, shown, stopped_by},
    life::{Halt, Run},
    words,
};

const EXAMPLES: &str = "\
Examples:
  cgol sheet glider --ticks 4 --out glider.svg                   # Ticks 0 to 4, side by side
  cgol sheet glider --ticks 4 --blank --explain --out task.svg   # For a class to fill in
  cgol sheet diehard --ticks 130 --every 10 --paper letter --out diehard.svg";
/// Grids after the first, unless the ticks are given.
const USUAL_STEPS: u64 = 5;

const PAPERS: Choices<Paper> =
    &[(Paper::A4, "a4", "210 by 297 mm"), (Paper::Letter, "letter", "8.5 by 11 inches")];

/// Make a handout of a seed's ticks, side by side on one page
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("ticks", |ticks| ticks.help("The last tick to show, counting from the seed's [default: 5, times --every]")))]
#[group(id = "sheet")]
pub struct Args {
    #[command(flatten)]
    seed: SeedArgs,
    /// The .svg file to write; print it from a browser
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    out: PathBuf,
    /// Show only every Kth tick
    #[arg(long, value_name = "K", default_value = "1", value_parser = every, allow_negative_numbers = true)]
    every: u64,
    /// Leave all but the first grid for the class to fill in
    #[arg(long)]
    blank: bool,
    /// Show each cell's count of neighbours, and mark who is born, survives or dies
    #[arg(long)]
    explain: bool,
    /// The heading [default: the seed's name]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    #[command(flatten)]
    paper: PaperArg,
}

#[derive(clap::Args)]
pub struct PaperArg {
    /// The size of the sheet
    #[arg(long, value_name = "SIZE", default_value = "a4", value_parser = one_of(PAPERS), ignore_case = true)]
    pub paper: Paper,
}

/// A place for an SVG, which has been checked for writing.
pub struct SheetFile(Output);

impl SheetFile {
    pub fn create(path: &Path, overwrite: Overwrite) -> Result<Self> {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            return Err(Error::usage(
                format!("a sheet is an SVG file, and {} does not end in .svg", shown(path)),
                "name it like sheet.svg; a browser can print that, or save it as a PDF",
            ));
        }
        Output::create(path, overwrite).map(Self)
    }

    /// A new file that is named after another.
    pub fn beside(other: &Path) -> Result<Self> {
        Output::create_free(&other.with_extension("svg")).map(Self)
    }

    /// Returns the name that the file got.
    pub fn save(self, svg: &str) -> Result<PathBuf> {
        self.0.write_with(|out| out.write_all(svg.as_bytes()))
    }
}

pub fn execute(args: &Args, overwrite: Overwrite) -> Result<()> {
    let ticks = args.seed.ticks().unwrap_or(args.every.saturating_mul(USUAL_STEPS).min(1 << 62));
    let steps = ticks / args.every;
    if steps >= Handout::MOST_GRIDS {
        return Err(Error::usage(
            format!(
                "that is {} grids, and a page holds {}",
                words::grouped(steps + 1),
                Handout::MOST_GRIDS
            ),
            format!("show fewer ticks, or give --every {}", ticks.div_ceil(20)),
        ));
    }
    let file = SheetFile::create(&args.out, overwrite)?;
    let seed = args.seed.open()?;

    let stop = console::stop();
    let (mut worlds, mut wall_touch) = (vec![seed.grid.clone()], None);
    for step in 0..steps {
        let last = &worlds[step as usize];
        let Run { mut end, halt, edge_tick, .. } = Run::of_ticks(last.clone(), args.every, stop);
        match halt {
            Some(Halt::Limit(limit)) => return Err(stopped_by(limit, &seed.name(), &end)),
            Some(_) => return Ok(()),
            // A world that has stopped changing is shown all the same.
            None => end.set_tick(last.tick() + args.every),
        }
        wall_touch = wall_touch.or(edge_tick);
        worlds.push(end);
    }
    stop.begin("drawing the sheet");

    let grids = words::counted(worlds.len() as u64, "grid");
    let (heading, paper) = (Heading::of(&seed, args.title.as_deref()), args.paper.paper);
    let handout = Handout { heading, paper, worlds, is_blank: args.blank, explains: args.explain };
    let (svg, note) = handout.draw()?;
    let path = file.save(&svg)?;
    let wall_touch = wall_touch.filter(|_| !seed.walls_are_meant());
    let wall_note = wall_touch.map(|tick| words::wall_note(tick, words::WallRemedy::Option));
    note.into_iter().chain(wall_note).for_each(console::note);
    console::print(format!("Saved {} with {grids}", shown(&path)))
}

fn every(text: &str) -> Result<u64, &'static str> {
    arguments::ticks(text)
        .ok()
        .filter(|&ticks| ticks > 0)
        .ok_or("give a whole number of ticks from 1 to 2^62")
}
