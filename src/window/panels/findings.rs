//! The rows of the About panel that take time: a pattern's fate, its census and its apgcode.

use crate::{
    game::Verdict,
    life::{Cell, Census, Edges, FateKind, Grid, Search, Stop, Stopped, apgcode_of},
    words,
};

const MOST_KINDS: usize = 40;

pub struct Findings {
    pub rows: Vec<(&'static str, String)>,
    pub apgcode: Option<String>,
}

pub fn work_out(grid: &Grid, known: Option<Verdict>, stop: Stop) -> Result<Findings, Stopped> {
    let census = &mut Census::new(grid.rule());
    let mut judge = |grid: Grid| -> Result<_, Stopped> {
        let run = Search::affordable(&grid).run(grid, census, stop);
        let verdict = Verdict::of(&run, stop)?;
        let sentence = verdict.as_ref().map_or_else(
            || words::still_running(run.end.tick(), &[]),
            |verdict| words::fate(&verdict.fate),
        );
        Ok((sentence, verdict))
    };
    let (fate, verdict) = match known {
        Some(verdict) => (words::fate(&verdict.fate), Some(verdict)),
        None => judge(grid.clone())?,
    };
    // Walls hide what a ship or a gun is.
    let whole = on_the_plane(grid);
    let unbounded = grid.bounds().map(|_| judge(whole.clone())).transpose()?;
    let free = unbounded.as_ref().map_or(&verdict, |(_, verdict)| verdict).as_ref();
    let speed =
        free.filter(|free| free.fate.kind == FateKind::Moving).map(|free| free.fate.velocity());
    let objects =
        verdict.as_ref().map(|verdict| words::objects(&verdict.counts.ranked(), MOST_KINDS));
    let rows = [
        ("Fate", Some(fate.clone())),
        (
            "Census",
            objects
                .filter(|objects| !objects.is_empty())
                .or(Census::why_not(grid).map(str::to_owned)),
        ),
        ("No walls", unbounded.map(|(sentence, _)| sentence).filter(|other| *other != fate)),
        ("Speed", speed.map(|speed| speed.to_string())),
    ];
    let rows = rows.into_iter().filter_map(|(name, words)| Some((name, words?))).collect();
    Ok(Findings { rows, apgcode: apgcode_of(&whole) })
}

/// A torus is cut open along its widest empty bands, so that nothing on its edge is torn apart.
fn on_the_plane(grid: &Grid) -> Grid {
    let Some(size) = grid.topology().torus() else {
        return grid.with_edges(Edges::None);
    };
    let (mut rows, mut cols) = (vec![false; size.rows as usize], vec![false; size.cols as usize]);
    for cell in grid.live_cells(size.rect()).take(1 << 20) {
        (rows[cell.row as usize], cols[cell.col as usize]) = (true, true);
    }
    let after_widest_gap = |is_live: Vec<bool>| {
        let live: Vec<_> =
            (0..).zip(&is_live).filter_map(|(line, &is)| is.then_some(line)).collect();
        let before =
            live.last().map(|last| last - is_live.len() as i64).into_iter().chain(live.clone());
        live.iter()
            .zip(before)
            .max_by_key(|&(line, before)| line - before)
            .map_or(0, |(&line, _)| line)
    };
    grid.part(size.at(Cell::new(after_widest_gap(rows), after_widest_gap(cols))))
}
