//! Plays a hunt's best soups again, to report on them and draw them.

use std::{sync::OnceLock, time::Duration};

use rayon::prelude::*;

use super::sheet;
use crate::{
    classroom::{MOST_STRIPS, Strip},
    cli::report::Report,
    life::{Census, Findings, Hunt, Ranking, Stop, Stopped, SymmetricPeak},
    platform::clock::Instant,
};

/// After Ctrl-C, the time left for replaying the best soups to describe them.
const TIME_FOR_REPORTS: Duration = Duration::from_millis(500);

pub struct Described {
    pub top: Vec<Report>,
    /// For as many of those as a sheet holds, if one is wanted.
    pub strips: Vec<Strip>,
    /// The names of the soups after them, which Ctrl-C left no time for.
    pub undescribed: Vec<String>,
}

pub fn describe(hunt: &Hunt, findings: &Findings, has_sheet: bool, stop: Stop) -> Described {
    stop.begin("describing the best");
    let interrupted = OnceLock::new();
    let is_overdue = || {
        stop.check().is_err() && interrupted.get_or_init(Instant::now).elapsed() > TIME_FOR_REPORTS
    };
    let stop = Stop::new(&is_overdue);
    let name = |soup: u32| hunt.soups.name(soup);
    let report = |census: &mut Census, rank, soup| {
        stop.check()?;
        let run = hunt.play(hunt.world(soup), census, stop)?;
        let mut report = Report::new(name(soup), &run, census, stop)?;
        if hunt.ranking == Ranking::Symmetry {
            report.symmetric_peak =
                Some(SymmetricPeak::of(hunt.world(soup), run.end.tick(), 0, stop)?);
        }
        let strip = (has_sheet && rank < MOST_STRIPS)
            .then(|| sheet::strip(hunt.world(soup), &report, stop))
            .transpose()?;
        Ok::<_, Stopped>((report, strip))
    };
    // A bridge hands the soups out best first, so the reports that get done are those at the top.
    let mut done: Vec<_> = (findings.best().enumerate().par_bridge())
        .map_init(
            || Census::new(hunt.rule),
            |census, (rank, soup)| Some((rank, report(census, rank, soup).ok()?)),
        )
        .flatten()
        .collect();
    done.sort_unstable_by_key(|&(rank, _)| rank);
    let unbroken =
        (0..).zip(done).map_while(|(wanted, (rank, report))| (rank == wanted).then_some(report));
    let (top, strips): (Vec<_>, Vec<_>) = unbroken.unzip();
    let undescribed = findings.best().skip(top.len()).map(name).collect();
    Described { top, strips: strips.into_iter().flatten().collect(), undescribed }
}
