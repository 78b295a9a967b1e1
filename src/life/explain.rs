//! Why each cell lives or dies in the next tick, under the rule in force.

use super::{
    engine::{general::Block, kernel::InstructionSet},
    grid::Grid,
    world::{Cell, Rect, Rule, Size},
};

/// What the next tick holds for a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fortune {
    Born,
    Survives,
    /// It dies with fewer neighbours than any cell survives with.
    TooFew,
    TooMany,
    /// It dies with a count between those that survive, or with the wrong arrangement.
    Unsuited,
    StaysDead,
    /// It is in one of the later states of a Generations rule, whatever its neighbours.
    Dying,
    /// A table gives it another state.
    Changes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    pub state: u8,
    pub next: u8,
    /// Its live neighbours, or the new state that a table gives it. A wide rule's count is too long.
    pub figure: Option<u8>,
    pub fortune: Fortune,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbour {
    /// The place next to the cell, which may lie outside the world.
    pub beside: Cell,
    /// The cell that counts for that place: none beyond a wall, and the far side's on a torus.
    pub cell: Option<Cell>,
    pub is_alive: bool,
}

/// Explains the worlds whose [next tick](Grid::next_rule) one rule makes.
#[derive(Clone, Copy)]
pub struct Explainer {
    rule: Rule,
    /// The least and the greatest count with which a cell can survive, if that tells why it dies.
    survives_within: Option<(u8, u8)>,
}

impl Explainer {
    pub fn new(rule: Rule) -> Self {
        let counts = || counts(rule).filter(|&count| rule.can_live(true, count.into()));
        let within = || counts().min().zip(counts().max());
        Self { rule, survives_within: is_counted(rule).then(within).flatten() }
    }

    pub fn at(self, grid: &Grid, cell: Cell) -> Outlook {
        self.within(grid, Size::new(1, 1).at(cell))[0]
    }

    /// Row by row. Places beyond a wall stay dead, with no neighbours.
    pub fn within(self, grid: &Grid, rect: Rect) -> Vec<Outlook> {
        if rect.is_empty() {
            return Vec::new();
        }
        let mut block = Block::around(rect, self.rule);
        for part in grid.topology().parts(block.places) {
            for (cell, state) in grid.state_cells(part.cells()) {
                let index = block.index(part.place_of(cell));
                block.states[index] = state;
            }
        }
        let state = |place| block.states[block.index(place)];
        let outlook = |(cell, next): (Cell, u8)| match grid.topology().cell_at(cell) {
            Some(_) => self.outlook(state(cell), next, |by| state(cell + by) == 1),
            None => self.outlook(0, 0, |_| false),
        };
        rect.cells().zip(block.next(InstructionSet::chosen())).map(outlook).collect()
    }

    pub fn neighbours(self, grid: &Grid, cell: Cell) -> Vec<Neighbour> {
        let places = self.rule.neighbours().iter().map(|&by| cell + by);
        let neighbour = |beside| Neighbour {
            beside,
            cell: grid.topology().cell_at(beside),
            is_alive: self.rule.is_alive(state(grid, beside)),
        };
        places.map(neighbour).collect()
    }

    /// `Alive with 4 neighbours: dies of overpopulation.`
    pub fn sentence(self, grid: &Grid, cell: Cell) -> String {
        let Outlook { state: own, next, fortune, .. } = self.at(grid, cell);
        if let Some(table) = self.rule.table() {
            let [now, then] = [own, next].map(|state| table.state_in_words(state));
            let verb = if own == next { "stays" } else { "becomes" };
            return format!("Now {now}: with these neighbours it {verb} {then}.");
        }
        let neighbours = self.neighbours(grid, cell);
        let count = neighbours.iter().filter(|one| one.is_alive).count();
        let is_settled =
            self.rule.can_live(own == 1, count) == self.rule.must_live(own == 1, count);
        let neighbourhood = || neighbourhood(self.rule, |by| state(grid, cell + by) == 1);
        let has_letter = !is_settled && is_counted(self.rule);
        let arranged = match has_letter.then(neighbourhood).and_then(Rule::arrangement) {
            Some(letter) => format!(", arranged as {count}{letter}"),
            None => String::new(),
        };
        let what = match fortune {
            Fortune::Dying => return self.dying(own),
            Fortune::Unsuited if !is_settled => format!("{} in that arrangement", self.dies()),
            Fortune::Unsuited if self.survives_within.is_some() || self.rule.wide().is_some() => {
                format!("{} with that count", self.dies())
            }
            _ => self.happens(fortune),
        };
        let outside = neighbours.iter().filter(|one| one.cell.is_none()).count();
        let wall = match outside {
            0 => String::new(),
            1 => " (the cell beyond the wall is not counted)".to_owned(),
            _ => format!(" (the {outside} cells beyond the wall are not counted)"),
        };
        let now = if own == 1 { "Alive" } else { "Dead" };
        format!("{now} with {}{arranged}: {what}{wall}.", self.so_many(&count.to_string()))
    }

    /// A line for each fortune that the rule has, but for staying dead. Conway's rule has four.
    pub fn legend(self) -> Vec<(Fortune, String)> {
        let rule = self.rule;
        if rule.table().is_some() {
            return vec![(
                Fortune::Changes,
                "Changes in the next tick, to the state shown".to_owned(),
            )];
        } else if !is_counted(rule) {
            return self.short_legend();
        }
        let with = |alive| {
            let lively = counts(rule).filter(|&count| rule.can_live(alive, count.into()));
            let named = lively.map(|count| format!("{count}{}", rule.letters(alive, count.into())));
            one_of(&named.collect::<Vec<_>>()).map(|counts| self.so_many(&counts))
        };
        let alive = |counts: String| format!("Alive with {}", self.so_many(&counts));
        let within = self.survives_within;
        let too_few = within.filter(|&(least, _)| least > 0).map(|(least, _)| match least {
            1 => alive("no".to_owned()),
            _ => alive(format!("fewer than {least}")),
        });
        let too_many = within.filter(|&(_, most)| Some(most) < counts(rule).max());
        let unsuited = match within {
            None => Some(alive("any number of".to_owned())),
            Some((least, most)) => {
                let unsafe_counts = (least..=most).filter(|&n| !rule.must_live(true, n.into()));
                let named = unsafe_counts.map(|count| match rule.can_live(true, count.into()) {
                    true => format!("any other {count}"),
                    false => count.to_string(),
                });
                one_of(&named.collect::<Vec<_>>()).map(alive)
            }
        };
        let cases = [
            (Fortune::TooFew, too_few),
            (Fortune::Survives, with(true).map(|counts| format!("Alive with {counts}"))),
            (Fortune::TooMany, too_many.map(|(_, most)| alive(format!("more than {most}")))),
            (Fortune::Unsuited, unsuited),
            (Fortune::Born, with(false).map(|counts| format!("Dead with {counts}"))),
        ];
        self.lines(cases)
    }

    /// For a rule whose counts are too many to list, or do not say what it does.
    fn short_legend(self) -> Vec<(Fortune, String)> {
        let with = |alive: bool| {
            let stretches = self.rule.wide().map(|wide| &wide.living[usize::from(alive)]);
            let named = stretches.filter(|all| all.len() <= 3).map(|all| {
                let named = all.iter().map(|counts| match (counts.start(), counts.end()) {
                    (least, most) if least == most => least.to_string(),
                    (least, most) => format!("{least} to {most}"),
                });
                one_of(&named.collect::<Vec<_>>())
            });
            named.unwrap_or(Some("the right".to_owned())).map(|counts| self.so_many(&counts))
        };
        self.lines([
            (Fortune::Survives, with(true).map(|counts| format!("Alive with {counts}"))),
            (Fortune::Unsuited, Some("Alive with any others".to_owned())),
            (Fortune::Born, with(false).map(|counts| format!("Dead with {counts}"))),
        ])
    }

    fn lines<const N: usize>(
        self,
        cases: [(Fortune, Option<String>); N],
    ) -> Vec<(Fortune, String)> {
        let dying = (Fortune::Dying, self.rule.has_dying_states().then(|| "Dying".to_owned()));
        let line = |(fortune, case): (_, Option<String>)| {
            Some((fortune, format!("{}: {}", case?, self.happens(fortune))))
        };
        cases.into_iter().chain([dying]).filter_map(line).collect()
    }

    /// `is_alive` gets offsets.
    fn outlook(self, state: u8, next: u8, is_alive: impl Fn(Cell) -> bool) -> Outlook {
        let count = || neighbourhood(self.rule, &is_alive).count_ones() as u8;
        let is_table = self.rule.table().is_some();
        let fortune = match (state, next) {
            (0, 0) => Fortune::StaysDead,
            _ if state == next => Fortune::Survives,
            _ if is_table => Fortune::Changes,
            (0, _) => Fortune::Born,
            (1, _) => match self.survives_within {
                Some((least, _)) if count() < least => Fortune::TooFew,
                Some((_, most)) if count() > most => Fortune::TooMany,
                _ => Fortune::Unsuited,
            },
            _ => Fortune::Dying,
        };
        let figure = if is_table { Some(next) } else { self.rule.is_near().then(count) };
        Outlook { state, next, figure, fortune }
    }

    fn happens(self, fortune: Fortune) -> String {
        match fortune {
            Fortune::Born => "is born".to_owned(),
            Fortune::Survives => "survives".to_owned(),
            Fortune::TooFew => format!("{} of underpopulation", self.dies()),
            Fortune::TooMany => format!("{} of overpopulation", self.dies()),
            Fortune::Unsuited => self.dies().to_owned(),
            Fortune::StaysDead => "stays dead".to_owned(),
            Fortune::Dying => "fades, is no neighbour and cannot be born".to_owned(),
            Fortune::Changes => "changes".to_owned(),
        }
    }

    fn dies(self) -> &'static str {
        if self.rule.has_dying_states() { "starts to die" } else { "dies" }
    }

    fn dying(self, state: u8) -> String {
        match self.rule.states() - u16::from(state) {
            1 => "Dying: dead in the next tick, whatever its neighbours.".to_owned(),
            ticks => format!("Dying: dead in {ticks} ticks, whatever its neighbours."),
        }
    }

    /// `1 neighbour`, `2 or 3 neighbours`.
    fn so_many(self, counts: &str) -> String {
        let side =
            if self.rule.is_near() && self.rule.neighbours().len() == 4 { "side " } else { "" };
        let is_one = counts == "1" || counts.ends_with("than 1");
        format!("{counts} {side}neighbour{}", if is_one { "" } else { "s" })
    }
}

/// A bit for each live neighbour that counts, as [`Rule::lives`] takes them. `is_alive` gets offsets.
pub fn neighbourhood(rule: Rule, is_alive: impl Fn(Cell) -> bool) -> u8 {
    let is_counted = |by: &Cell| is_alive(*by) && rule.neighbours().contains(by);
    (0..).zip(&Rule::AROUND).filter(|(_, by)| is_counted(by)).map(|(bit, _)| 1u8 << bit).sum()
}

/// Whether a few counts, perhaps with their letters, state the rule.
fn is_counted(rule: Rule) -> bool {
    rule.is_near() && rule.goes_by_counts()
}

fn counts(rule: Rule) -> impl Iterator<Item = u8> {
    0..=rule.neighbours().len() as u8
}

/// `3, 6 or 8`.
fn one_of(items: &[String]) -> Option<String> {
    let (last, others) = items.split_last()?;
    Some(if others.is_empty() { last.clone() } else { format!("{} or {last}", others.join(", ")) })
}

fn state(grid: &Grid, place: Cell) -> u8 {
    grid.topology().cell_at(place).map_or(0, |cell| grid.state(cell))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{
        Edges,
        naive::{drawn, scattered},
    };

    #[test]
    fn each_fortune_comes_true_under_every_named_rule_and_edge() {
        let random = &mut fastrand::Rng::with_seed(16);
        for rule in Rule::NAMED.iter().map(|named| named.rule).chain([
            "B2/S013V",
            "B026/S1",
            "MAPARYXfhZofugWaH7oaIDogA",
        ]) {
            for edges in [Edges::Dead, Edges::Wrap, Edges::None, Edges::Cross, Edges::Sphere] {
                let size = Size::new(random.i64(1..20), random.i64(1..80));
                let mut grid = scattered(random, size, rule.parse().unwrap(), edges);
                grid.advance(random.u64(..3));
                let explainer = Explainer::new(grid.next_rule());
                let (legend, mut next) = (explainer.legend(), grid.clone());
                next.advance(1);
                // Beyond a twisted edge, a rule that is not isotropic would be mirrored.
                let rect = size.rect().grown(if edges.is_plain() { 2 } else { 0 });
                for (cell, outlook) in rect.cells().zip(explainer.within(&grid, rect)) {
                    let (fortune, then) = (outlook.fortune, state(&next, cell));
                    assert_eq!(outlook.next, then, "{rule} {edges:?} {cell:?}");
                    if grid.rule().table().is_none() {
                        assert_eq!(matches!(fortune, Fortune::Born | Fortune::Survives), then == 1);
                        let is_listed = legend.iter().any(|(listed, _)| *listed == fortune);
                        assert_eq!(is_listed, fortune != Fortune::StaysDead, "{rule} {fortune:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn sentences_give_the_count_the_cause_and_the_wall() {
        let grid = drawn(Size::new(5, 5), Edges::Dead, Cell::default(), "O.... ..OO. .OO.. ..O..");
        let under = |rule: &str, row, col| {
            Explainer::new(rule.parse().unwrap()).sentence(&grid, Cell::new(row, col))
        };
        assert_eq!(under("B3/S23", 2, 2), "Alive with 4 neighbours: dies of overpopulation.");
        assert_eq!(under("B3/S23", 3, 1), "Dead with 3 neighbours: is born.");
        assert_eq!(under("B3/S35", 2, 2), "Alive with 4 neighbours: dies with that count.");
        assert_eq!(under("R2,C2,S2-3,B3", 2, 2), "Alive with 5 neighbours: dies with that count.");
        assert_eq!(under("WireWorld", 2, 2), "Now head: with these neighbours it becomes tail.");
        assert_eq!(under("B2/S013V", 1, 3), "Alive with 1 side neighbour: survives.");
        assert_eq!(
            under("B3/S2-a", 1, 3),
            "Alive with 2 neighbours, arranged as 2a: dies in that arrangement."
        );
        assert_eq!(
            under("B3/S23", 0, 0),
            "Alive with 0 neighbours: dies of underpopulation \
             (the 5 cells beyond the wall are not counted)."
        );
    }

    #[test]
    fn legends_state_the_rule() {
        let lines = |rule: &str| {
            let legend = Explainer::new(rule.parse().unwrap()).legend();
            legend.into_iter().map(|(_, line)| line).collect::<Vec<_>>()
        };
        assert_eq!(
            lines("B3/S23"),
            [
                "Alive with fewer than 2 neighbours: dies of underpopulation",
                "Alive with 2 or 3 neighbours: survives",
                "Alive with more than 3 neighbours: dies of overpopulation",
                "Dead with 3 neighbours: is born",
            ]
        );
        assert_eq!(
            lines("/2/3"),
            [
                "Alive with any number of neighbours: starts to die",
                "Dead with 2 neighbours: is born",
                "Dying: fades, is no neighbour and cannot be born",
            ]
        );
        assert_eq!(lines("tlife")[3], "Alive with any other 2 or any other 4 neighbours: dies");
    }
}
