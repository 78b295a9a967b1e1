//! Which of a body's marks are live: as the user says, or by convention, or else the far rarer.

use super::{
    layout::Layout,
    marks::{BLANK, Mark, ONE, ZERO},
    tally::{Kind, Tally},
};
use crate::formats::{
    error::{Fault, quoted},
    pattern::{Reading, is_far_rarer},
};

#[derive(Default)]
pub struct Legend<'a> {
    live: Vec<Mark<'a>>,
    /// A bit for each of those that is ASCII, which saves a search for each cell.
    live_ascii: u128,
    /// Whether the dead cells have a mark, as against being left blank.
    pub draws_dead: bool,
    /// Whether it is a grid of 0 and 1.
    pub is_grid: bool,
    pub note: Option<String>,
}

impl<'a> Legend<'a> {
    /// `named` is the mark that the user says is live.
    pub fn of(tally: &Tally<'a>, layout: Layout, named: Option<&str>) -> Result<Self, Fault<'a>> {
        let may_be_grid = !matches!(layout, Layout::Packed { .. });
        let is_grid = may_be_grid
            && tally.drawn().all(|kind| kind.mark.is_binary())
            && (tally.has(ZERO) || !tally.has(BLANK));
        // One odd mark does not make a picture of a grid.
        if may_be_grid && named.is_none() && !is_grid && tally.has(ZERO) && tally.has(ONE) {
            return Err(tally.stray());
        }
        let (faint, bold): (Vec<Kind>, Vec<Kind>) =
            tally.drawn().partition(|kind| kind.mark.is_faint());
        // Blanks that are no margin are dead cells, as faint marks are.
        let has_ground = !faint.is_empty() || tally.has(BLANK) && tally.is_ragged && !is_grid;
        // Among spaces or dots, `X` and `O` are both live. With nothing else, one of them is dead.
        let is_mix =
            bold.iter().all(|kind| kind.mark.is_classic()) && (has_ground || bold.len() > 2);
        let is_named = |kind: &Kind| Some(kind.mark) == named.map(Mark::of);
        if bold.iter().any(|kind| kind.mark.is_numeral() && !is_named(kind))
            || bold.len() + usize::from(has_ground) > 2 && !is_mix
        {
            return Err(tally.stray());
        }

        let legend = match (named, &bold[..]) {
            (Some(named), _) => {
                let kind = tally.drawn().find(is_named).ok_or_else(|| {
                    let problem = format!("none of its cells is marked {}", quoted(named));
                    Fault::new(problem, "give --live the mark that its live cells have")
                })?;
                Self::with_live(vec![kind.mark])
            }
            (None, [only]) if only.mark == ZERO && faint.is_empty() => Self::default(),
            (None, [a, b]) if a.mark.is_hollow() != b.mark.is_hollow() => {
                Self::with_live(vec![if a.mark.is_hollow() { b.mark } else { a.mark }])
            }
            (None, &[a, b]) if !is_mix => Self::with_rarer_live(a, b)?,
            (None, _) => {
                let marks: Vec<_> = bold.iter().map(|kind| quoted(kind.first)).collect();
                let note = format!(
                    "each of {} was read as live; --live names just one",
                    marks.join(" and ")
                );
                let note = (marks.len() > 1).then_some(note);
                Self { note, ..Self::with_live(bold.iter().map(|kind| kind.mark).collect()) }
            }
        };
        if is_grid || layout == Layout::Lists && !tally.has(BLANK) {
            tally.check_grid()?;
        }
        let draws_dead = tally.drawn().any(|kind| !legend.is_live(kind.mark));
        Ok(Self { draws_dead, is_grid, ..legend })
    }

    fn with_live(live: Vec<Mark<'a>>) -> Self {
        let live_ascii = live.iter().filter_map(|mark| Some(1_u128 << mark.ascii()?)).sum();
        Self { live, live_ascii, ..Self::default() }
    }

    fn with_rarer_live(a: Kind<'a>, b: Kind<'a>) -> Result<Self, Fault<'a>> {
        let (rarer, commoner) = if a.count < b.count { (a, b) } else { (b, a) };
        let [live, dead] = [rarer, commoner].map(|kind| quoted(kind.first));
        if !is_far_rarer(rarer.count, commoner.count) {
            let (few, many) = (rarer.count, commoner.count);
            let problem =
                format!("it has {few} of {live} and {many} of {dead}, so either could be live");
            let readings =
                [rarer, commoner].map(|kind| Reading::of_live(&quoted(kind.first), kind.first));
            return Err(Fault::new(problem, "say which").offering(readings));
        }
        let note = format!("{live} was read as live, since it is far rarer than {dead}");
        Ok(Self { note: Some(note), ..Self::with_live(vec![rarer.mark]) })
    }

    #[inline]
    pub fn is_live(&self, mark: Mark) -> bool {
        match mark.ascii() {
            Some(byte) => self.live_ascii >> byte & 1 == 1,
            None => self.live.contains(&mark),
        }
    }
}
