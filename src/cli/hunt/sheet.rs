//! `hunt --sheet`: the best soups on one page, each at its start, its peak and its end.

use crate::{
    classroom::{Heading, Panel, Strip},
    cli::report::Report,
    life::{FateKind, Grid, Hunt, Ranking, Stop, Stopped},
    words::{self, counted, number},
};

pub fn heading(hunt: &Hunt, soups: u64) -> Heading {
    let order = match hunt.ranking {
        Ranking::Lifespan => "longest life",
        Ranking::Population => "final population",
        Ranking::Symmetry => "largest symmetric colony",
        Ranking::Rarity => "rarest object",
        Ranking::Period => "longest period",
    };
    let reversed = if hunt.is_reversed { ", from the other end" } else { "" };
    Heading {
        title: format!("The best of {}", counted(soups, "soup")),
        subtitle: format!("By {order}{reversed} · Game of Life · {}", words::world(&hunt.world(0))),
    }
}

/// Plays the soup again from `start`. Its peak is its largest population, or the symmetric one
/// that it was ranked by.
pub fn strip(start: Grid, report: &Report, stop: Stop) -> Result<Strip, Stopped> {
    // Growth shows only well after it has begun.
    let settled = report.fate.filter(|fate| fate.kind != FateKind::Growing);
    let end_tick = settled.map_or(report.tick, |fate| fate.since);
    let ranked_by = report.symmetric_peak.flatten().map(|peak| peak.tick);

    let (mut world, mut peak, mut end) = (start.clone(), start.clone(), start.clone());
    for tick in 1..=report.tick {
        stop.check()?;
        world.advance_to(tick);
        if ranked_by.map_or(world.population() > peak.population(), |wanted| tick == wanted) {
            peak = world.clone();
        }
        if tick == end_tick {
            end = world.clone();
        }
    }
    let panel = |(moment, grid): (&str, Grid)| {
        let cells = counted(grid.population(), "cell");
        Panel { caption: format!("{moment}: tick {}, {cells}", number(grid.tick())), grid }
    };
    let fate = words::fate_name(report.fate);
    Ok(Strip {
        heading: format!("{}: {fate}", report.source),
        panels: [("Start", start), ("Peak", peak), ("End", end)].map(panel).into(),
    })
}
