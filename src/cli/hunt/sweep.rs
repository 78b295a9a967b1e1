//! A hunt for each density of random world, and how their means compare.

use std::{io::Write, ops::RangeInclusive, path::Path};

use super::args::Args;
use crate::{
    classroom::{Chart, Heading, chart_sheet},
    cli::sheet::SheetFile,
    console,
    error::{Error, Result},
    files::{Output, Overwrite, shown},
    life::{Edges, FateKind, Hunt, Soups},
    platform::interrupt,
    words,
};

/// Of more densities than this, every fifth is printed.
const MOST_LINES: usize = 21;

/// The worlds of one density.
struct Means {
    density: u8,
    lifespan: f64,
    final_density: f64,
    extinct: u64,
    running: u64,
}

pub fn execute(
    mut hunt: Hunt,
    densities: RangeInclusive<u8>,
    args: &Args,
    overwrite: Overwrite,
) -> Result<()> {
    let worlds = hunt.places.end - hunt.places.start;
    if worlds == 0 {
        return Err(Error::usage("a sweep of no worlds has no means", "give --count 1 or more"));
    }
    let table = match &args.series {
        Some(path) if path == Path::new("-") => {
            return Err(Error::usage("--series writes a file", "name it like density.csv"));
        }
        Some(path) => Output::create(path, overwrite)?,
        None => Output::create_free(Path::new("density.csv"))?,
    };
    let chart = match &args.sheet {
        Some(path) if Output::is_same_place(path, table.target()) => {
            return Err(Error::usage("the chart would replace the table", "give them two names"));
        }
        Some(path) => SheetFile::create(path, overwrite)?,
        None => SheetFile::beside(table.target())?,
    };

    let (hold, stop, mut rows) = (interrupt::hold(), console::stop(), Vec::new());
    hunt.top = 0;
    for density in densities.clone() {
        stop.report(rows.len() as u64, densities.len() as u64, "densities");
        hunt.soups = Soups::Random(density);
        let found = hunt.run(stop.quiet());
        if found.soups() < worlds {
            console::note(format!("interrupted: there are no means from {density}% on"));
            break;
        }
        rows.push(Means {
            density,
            lifespan: found.ticks_lived as f64 / worlds as f64,
            final_density: 100.0 * found.cells_left as f64
                / (worlds as f64 * hunt.size.area() as f64),
            extinct: found.with_fate(FateKind::Extinct),
            running: found.with_fate(FateKind::Running),
        });
    }
    drop(hold);
    if rows.is_empty() {
        return Ok(());
    }

    let table = table.write_with(|out| {
        writeln!(out, "density,worlds,lifespan,final_density,extinct,running")?;
        rows.iter().try_for_each(|Means { density, lifespan, final_density, extinct, running }| {
            writeln!(out, "{density},{worlds},{lifespan:.2},{final_density:.4},{extinct},{running}")
        })
    })?;
    let start =
        if hunt.edges == Edges::None { format!(" of {}", hunt.size) } else { String::new() };
    let sample = format!(
        "Means of {}{start} at each density, in {}",
        words::counted(worlds, "random world"),
        words::world(&hunt.world(0))
    );
    let plot = |title, height: fn(&Means) -> f64| Chart {
        title,
        across: "Cells alive at the start (%)",
        points: rows.iter().map(|row| (row.density.into(), height(row))).collect(),
    };
    let charts = [
        plot("Lifespan (ticks)", |row| row.lifespan),
        plot("Cells alive at the end (%)", |row| row.final_density),
    ];
    let heading = Heading { title: "What does density do?".to_owned(), subtitle: sample.clone() };
    let chart = chart.save(&chart_sheet(&heading, args.paper.paper, &charts))?;

    let mut lines = vec![
        sample,
        String::new(),
        "Density  Lifespan  Final density  Extinct  Running".to_owned(),
    ];
    let ends = [rows[0].density, rows[rows.len() - 1].density];
    let is_printed =
        |density| rows.len() <= MOST_LINES || density % 5 == 0 || ends.contains(&density);
    lines.extend(rows.iter().filter(|row| is_printed(row.density)).map(|row| {
        let Means { density, lifespan, final_density, extinct, running } = row;
        format!(
            "{density:>6}%  {lifespan:>8.1}  {final_density:>12.2}%  {extinct:>7}  {running:>7}"
        )
    }));
    lines.push(format!("\nSaved {} and {}", shown(&table), shown(&chart)));
    console::print(lines.join("\n"))
}
