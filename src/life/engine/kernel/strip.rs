//! Several ticks on one tile's rows while they sit in the processor's nearest cache.
//!
//! The rows are copied in with a halo of their neighbours' cells on all four sides. Each tick
//! spoils one more ring of the halo, from the outside in, so the middle is still exact at the end.

use std::ops::Range;

use super::{
    buffers::{Buffer, Buffers},
    circuit::{Circuit, with_logic},
    dying::Dying,
    lanes::Lanes,
    logic::Logic,
    memo::{Answer, Memo, POSED_BITS, Question},
    patch::{MOST_LIVE_ROWS, Patch},
    sizes::BUFFER,
    ticks::{Input, Ticks},
    weave::{self, Weave, Weaving, Woven},
};
use crate::life::{
    engine::row::{Row, hull, overlap},
    world::Rule,
};

/// Fewer ticks or live rows than these do not repay weaving, which skips no dead rows.
const TICKS_WORTH_WEAVING: usize = 6;
const ROWS_WORTH_WEAVING: usize = 96;

pub struct Strip {
    rule: Rule,
    circuit: Circuit,
    live: Buffers,
    dying: Dying,
    weave: Weave,
    /// Whether the last ticks left their results there.
    is_woven: bool,
    patch: Patch,
    memo: Memo,
}

/// The last two ticks of one layer.
pub enum Output<'a> {
    Rows([&'a [Row]; 2]),
    Woven(Woven<'a>),
}

impl Strip {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            rule: Rule::CONWAY,
            circuit: Circuit::Conway,
            live: Buffers::new(),
            dying: Dying::default(),
            weave: Weave::EMPTY,
            is_woven: false,
            patch: Patch::EMPTY,
            memo: Memo::default(),
        })
    }

    pub fn set_rule(&mut self, rule: Rule) {
        if rule != self.rule {
            (self.rule, self.circuit) = (rule, Circuit::of(rule));
            (self.dying, self.memo) = (Dying::new(rule.states()), Memo::default());
        }
    }

    #[inline(always)]
    fn layer(&mut self, layer: usize) -> &mut Buffers {
        match layer {
            0 => &mut self.live,
            _ => &mut self.dying.layers[layer - 1],
        }
    }

    /// Where a layer's cells go for [`Input::Rows`].
    #[inline(always)]
    pub fn input(&mut self, layer: usize) -> &mut [Row] {
        &mut self.layer(layer).rows[..BUFFER]
    }

    /// Says which of the rows `inside` were filled in, after a layer's [`input`](Self::input).
    #[inline(always)]
    pub fn filled(&mut self, layer: usize, filled: &Range<usize>, inside: &Range<usize>) {
        if !self.dying.layers.is_empty() {
            self.layer(layer).clear_around(0, filled, inside);
        }
    }

    /// Whether a tile with so many live rows is never patched, and so can have a [`Link`](super::Link).
    #[inline(always)]
    pub fn is_busy(&self, live_rows: usize) -> bool {
        live_rows > MOST_LIVE_ROWS && self.dying.layers.is_empty()
    }

    /// Where a busy tile's cells go for [`Input::Woven`], if it will be woven.
    #[inline(always)]
    pub fn woven_input<L: Lanes>(&mut self, l: L, count: usize) -> Option<Weaving<'_, L>> {
        if self.can_weave::<L>(count) { Some(self.weave.input(l)) } else { None }
    }

    #[inline(always)]
    fn can_weave<L: Lanes>(&self, count: usize) -> bool {
        L::WORDS == weave::WORDS
            && count >= TICKS_WORTH_WEAVING
            && self.dying.layers.is_empty()
            && !matches!(self.circuit, Circuit::ByDiagram(_))
    }

    /// Makes the ticks, and returns the wanted rows that may be live before the last one or after it.
    #[inline(always)]
    pub fn run<L: Lanes>(&mut self, l: L, asked: &Ticks) -> Range<usize> {
        self.is_woven = false;
        let live = match &asked.input {
            // A seam is read from fixed rows, so none may be skipped as dead.
            Input::Rows(filled) if asked.link.is_some() => {
                self.live.clear_around(0, filled, &asked.given());
                asked.given()
            }
            Input::Rows(filled) if self.dying.layers.is_empty() => {
                self.live.trim(0, filled.clone())
            }
            Input::Rows(filled) => filled.clone(),
            Input::Woven => asked.given(),
        };
        if live.is_empty() {
            for layer in 0..=self.dying.layers.len() {
                self.layer(layer).results = Default::default();
            }
            return asked.wanted.start..asked.wanted.start;
        }
        let (rows, top) = (&self.live.rows[live.clone()], live.start);
        let may_be_small = Patch::may_suit(asked, &live) && self.dying.layers.is_empty();
        let bits = if may_be_small { Row::union(rows).live_bits() } else { None };
        let question =
            bits.as_ref().and_then(|bits| Some((Question::of(rows, bits, asked)?, bits.start)));

        // One call serves both cases, because each copy of it is compiled for every instruction set.
        let posed;
        let (ticks, live, bits) = match question {
            None => (asked, live, bits),
            Some((question, bit)) => {
                if let Some(answer) = self.memo.get(&question) {
                    let live = answer.write(top, bit, &asked.wanted, &mut self.live.rows);
                    self.live.results = Buffer::both(live.clone());
                    return live;
                }
                let filled;
                (posed, filled) = question.pose(&mut self.live.rows);
                (&posed, self.live.trim(0, filled), Some(POSED_BITS))
            }
        };
        let live = with_logic!(self.circuit, |logic| self.run_logic(l, &logic, ticks, live, bits));
        let live = overlap(&live, &ticks.wanted);
        let Some((question, bit)) = question else { return live };
        let answer = Answer::new(live.clone(), self.live.output(&live));
        let live = answer.write(top, bit, &asked.wanted, &mut self.live.rows);
        self.live.results = Buffer::both(live.clone());
        self.memo.insert(question, answer);
        live
    }

    /// A layer's last two ticks, for reading `rows`, which must be among those wanted.
    #[inline(always)]
    pub fn output<L: Lanes>(&mut self, layer: usize, rows: &Range<usize>) -> Output<'_> {
        if const { L::WORDS == weave::WORDS } && self.is_woven {
            Output::Woven(self.weave.output())
        } else {
            Output::Rows(self.layer(layer).output(rows))
        }
    }

    /// Returns the rows that may be live in the last two ticks. `bits` is the live rows' extent, if
    /// a patch may suit.
    #[inline(always)]
    fn run_logic<L: Lanes, G: Logic<L>>(
        &mut self,
        l: L,
        logic: &G,
        ticks: &Ticks,
        live: Range<usize>,
        bits: Option<Range<usize>>,
    ) -> Range<usize> {
        if let Some(bits) = bits
            && let Some(live) = self.patch.run(l, logic, ticks, &live, &bits, &mut self.live.rows)
        {
            self.live.results = Buffer::both(live.clone());
            live
        } else if G::IS_LARGE || ticks.columns.is_some() {
            self.run_wide::<L, G, true>(l, logic, ticks, live)
        } else {
            self.run_wide::<L, G, false>(l, logic, ticks, live)
        }
    }

    /// Makes the ticks on the strip's whole width.
    #[inline(always)]
    fn run_wide<L: Lanes, G: Logic<L>, const MASKED: bool>(
        &mut self,
        l: L,
        logic: &G,
        ticks: &Ticks,
        mut live: Range<usize>,
    ) -> Range<usize> {
        if const { L::WORDS == weave::WORDS && G::IS_ISOTROPIC }
            && self.can_weave::<L>(ticks.count)
            && live.len() >= ROWS_WORTH_WEAVING
        {
            if let Input::Rows(filled) = &ticks.input {
                self.live.clear_around(0, filled, &ticks.inside);
                self.weave.input(l).put_rows(&ticks.inside, &self.live.rows);
            }
            self.weave.run::<L, MASKED>(l, logic, ticks);
            self.is_woven = true;
            return ticks.wanted.clone();
        }

        let (columns, has_dying) =
            (ticks.columns.unwrap_or(&Row::FULL), !self.dying.layers.is_empty());
        let (mut from, mut live_before) = (0, live.clone());
        for tick in 0..ticks.count {
            let upcoming = ticks.begin_fetching(l, tick, &self.live.rows[from]);
            self.live.fence(from, &live);
            let (rows, to_go) = (&mut self.live.rows[from..], ticks.count - 1 - tick);
            let seam_row = ticks.link.and_then(|link| link.pass_rows(rows, to_go));
            live.start = seam_row.unwrap_or(live.start);
            // Only rows that are still needed, and that a live cell can reach.
            let (needed, is_last) = (ticks.needed_after(tick), to_go == 0);
            let first = seam_row.unwrap_or(needed.start.max(live.start - 1));
            let rows = first..needed.end.min(live.end + 1).max(first);
            // A vector as wide as a row can overwrite it, which halves the cache that this needs.
            let is_in_place = L::WORDS == Row::WORDS && !is_last && !has_dying;
            let to = if is_in_place { from } else { BUFFER - from };
            self.live.tick::<L, MASKED>(l, logic, [from, to], &rows, columns, upcoming);
            if is_last {
                self.dying.remember(&rows);
            }
            self.dying.age(l, &mut self.live, [from, to], &rows);
            // A row with no live cell may have dying ones.
            let now =
                if has_dying || ticks.link.is_some() { rows } else { self.live.trim(to, rows) };
            (live_before, from) = (std::mem::replace(&mut live, now), to);
        }
        let either = hull(&live_before, &live);
        self.live.results =
            [Buffer { start: BUFFER - from, live: live_before }, Buffer { start: from, live }];
        either
    }
}
