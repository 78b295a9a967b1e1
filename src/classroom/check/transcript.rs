//! Finds the frames in what a program printed. Of all the layouts that its lines allow, the one
//! that shows the world best is taken.

use std::{
    borrow::Cow,
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
    ops::Range,
};

use super::{
    layout::{Layout, Spelling, is_patterned},
    numbers::numbers,
    picture::{KnownTicks, Picture},
    screen::{Line, Mark, Screens},
    stacking::{Stack, commonest, stack},
};
use crate::life::{Cell, Grid, Rect, Size};

/// Marks that may be looked at in choosing a layout for one spelling.
const MOST_WORK: usize = 1 << 24;

#[derive(Clone)]
pub struct Frame {
    /// Where its first row stands, counting from 1.
    pub line: usize,
    pub number: Option<i64>,
    pub picture: Picture,
    pub has_border: bool,
    /// Whether the number is in the lower right corner, where the assignment has it.
    pub has_corner_number: bool,
}

/// At least one frame, and all of one size.
#[derive(Clone)]
pub struct Transcript {
    pub size: Size,
    pub frames: Vec<Frame>,
    /// The first line of rows that make no whole frame.
    pub unread: Option<usize>,
    /// The first line of a last frame that was cut off.
    pub cut_off: Option<usize>,
    pub certainty: Certainty,
    /// How the cells were read, in words.
    pub marks: String,
}

/// How far cells that look wrong may only have been misread.
#[derive(Clone, Copy, PartialEq)]
pub enum Certainty {
    Sure,
    /// A frame may be half drawn.
    MayBeTorn,
    /// A frame may be out of place.
    Guessed,
}

/// One way to read the lines.
struct Reading<'a> {
    screens: &'a Screens,
    spelling: Spelling,
    layout: Layout,
    size: Size,
    /// The lines that it makes frames of, and the frames that are a tick of the world, in a sample.
    covered: usize,
    known: usize,
}

impl Transcript {
    /// The frames of `world`'s size or, if none of those shows it, of the size that most lines have.
    pub fn read(text: &str, world: &Grid) -> Option<Self> {
        let all = Screens::of(text, world.size());
        let reader = Reader { world, known: KnownTicks::of(world) };
        let (fitting, lines) = (reader.best(&all), reader.sample(&all[0]).len());
        let reading = match fitting {
            Some(reading) if reading.known > 0 || 2 * reading.covered > lines => reading,
            _ => {
                let other = reader.of_any_size(&all[0]).filter(|other| {
                    other.covered > fitting.as_ref().map_or(lines / 8, |fitting| fitting.covered)
                });
                other.or(fitting)?
            }
        };
        reader.transcript(&reading)
    }

    /// How far `seed` must be moved to give the first frame, if it has that shape.
    pub fn offset_of(&self, seed: &Grid) -> Option<Cell> {
        let first = &self.frames[0].picture;
        let by = Rect::around(first.live_cells())?.corner() - seed.live_box()?.corner();
        let is_same = seed.population() == first.live_cells().count() as u64
            && first.live_cells().all(|cell| seed.get(cell - by));
        is_same.then_some(by)
    }
}

struct Reader<'a> {
    world: &'a Grid,
    known: KnownTicks,
}

impl Reader<'_> {
    fn spelt<'a>(&self, lines: &'a [Line], spelling: Spelling) -> Vec<Cow<'a, [Mark]>> {
        let has_dying_cells = self.world.rule().has_dying_states();
        lines.iter().map(|line| spelling.spell(&line.marks, has_dying_cells)).collect()
    }

    /// Enough lines to hold several frames, from the first that may be a row.
    fn sample<'a>(&self, screens: &'a Screens) -> &'a [Line] {
        let (lines, Size { rows, cols }) = (&screens.lines, self.world.size());
        let first = lines.iter().position(|line| is_patterned(&line.marks, cols as usize));
        let start = first.unwrap_or(0).saturating_sub(rows as usize);
        &lines[start..lines.len().min(start + 12 * rows as usize + 400)]
    }

    /// The layouts for rows of `cols`, each with the rows that it makes of the sample.
    fn layouts(
        &self,
        lines: &[Cow<[Mark]>],
        cols: usize,
    ) -> impl Iterator<Item = (Layout, Vec<Option<Vec<bool>>>)> {
        // Most lines of a sparse world are alike.
        let (mut seen, mut distinct) = (HashMap::new(), Vec::new());
        let kinds = lines.iter().map(|line| {
            *seen.entry(&line[..]).or_insert_with(|| {
                distinct.push(&line[..]);
                distinct.len() - 1
            })
        });
        let kinds: Vec<_> = kinds.collect();
        let most = (MOST_WORK / (lines.len() * cols).max(1)).max(8);
        let proposals = Layout::proposals(&distinct[..distinct.len().min(160)], cols);
        proposals.into_iter().take(most).map(move |layout| {
            let rows: Vec<_> = distinct.iter().map(|line| layout.row(line, cols)).collect();
            (layout, kinds.iter().map(|&kind| rows[kind].clone()).collect())
        })
    }

    fn best<'a>(&self, all: &'a [Screens]) -> Option<Reading<'a>> {
        let size = self.world.size();
        let mut best = None;
        for screens in all {
            let sample = self.sample(screens);
            let letters = self.spelt(sample, Spelling::Letters);
            for spelling in Spelling::ALL {
                let lines = self.spelt(sample, spelling);
                if spelling != Spelling::Letters && lines == letters {
                    continue;
                }
                for (layout, rows) in self.layouts(&lines, size.cols as usize) {
                    let is_boxed = |(_, best): &(_, Reading)| {
                        best.layout.has_sides() && best.covered > size.rows as usize
                    };
                    if layout.is_ragged() && best.as_ref().is_some_and(is_boxed) {
                        break;
                    }
                    let frames = stack(&rows, sample, &layout, size, &self.known).frames;
                    let Some((_, first)) = frames.first() else { continue };
                    let known = frames.iter().filter(|(_, one)| self.known.holds(one)).count();
                    // Only the world can vouch for a guess.
                    if known == 0 && (layout.is_ragged() || spelling == Spelling::Anything) {
                        continue;
                    }
                    let is_torn = screens.is_placed && known < frames.len();
                    // A program may echo its seed in one layout, and play it in another.
                    let score = (
                        (known > 0 && frames.len() > 1, !is_torn && known > 1),
                        (frames.len(), known),
                        (known == 0).then(|| layout.deadness().signum()),
                        Reverse(self.known.nearest(first).1),
                        (!layout.is_loose(), layout.has_sides()),
                    );
                    if best.as_ref().is_none_or(|(other, _)| score > *other) {
                        let covered = frames.len() * size.rows as usize;
                        let reading = Reading { screens, spelling, layout, size, covered, known };
                        if known > 2
                            && known == frames.len()
                            && !screens.went_up
                            && !reading.layout.is_loose()
                        {
                            return Some(reading);
                        }
                        best = Some((score, reading));
                    }
                }
            }
        }
        best.map(|(_, reading)| reading)
    }

    /// With no world to go by, only custom tells the dead mark, and only a break ends a frame.
    fn of_any_size<'a>(&self, screens: &'a Screens) -> Option<Reading<'a>> {
        let spelling = Spelling::Letters;
        let lines = self.spelt(self.sample(screens), spelling);
        let width = commonest(lines.iter().filter(|line| is_patterned(line, 2)).map(|l| l.len()))?;
        let widths = (1..=4).flat_map(|pitch| (0..=4).map(move |sides| (pitch, sides)));
        let widths = widths.map(|(pitch, sides)| width.saturating_sub(sides).div_ceil(pitch));
        let mut best = None;
        for cols in widths.filter(|&cols| cols > 2).collect::<BTreeSet<_>>() {
            for (layout, rows) in self.layouts(&lines, cols) {
                let runs = || rows.split(Option::is_none).filter(|run| run.len() > 2);
                let Some(height) = commonest(runs().flat_map(|run| run.iter().map(|_| run.len())))
                else {
                    continue;
                };
                let covered = runs().filter(|run| run.len() == height).count() * height;
                let cells = || runs().flatten().flatten().flatten();
                let live = cells().filter(|&&is_alive| is_alive).count();
                let score = (
                    covered,
                    layout.deadness().signum(),
                    live > 0,
                    layout.pitch(),
                    cols,
                    Reverse(live),
                );
                if !layout.is_loose() && best.as_ref().is_none_or(|(other, _)| score > *other) {
                    let size = Size::new(height as i64, cols as i64);
                    best = Some((
                        score,
                        Reading { screens, spelling, layout, size, covered, known: 0 },
                    ));
                }
            }
        }
        best.map(|(_, reading)| reading)
    }

    fn transcript(&self, reading: &Reading) -> Option<Transcript> {
        let &Reading { screens, spelling, ref layout, size, known, .. } = reading;
        let (lines, cols) = (&screens.lines[..], size.cols as usize);
        let has_dying_cells = self.world.rule().has_dying_states();
        let row = |line: &Line| layout.row(&spelling.spell(&line.marks, has_dying_cells), cols);
        let rows: Vec<_> = lines.iter().map(row).collect();
        let Stack { frames, is_guessed } = stack(&rows, lines, layout, size, &self.known);
        let places: Vec<_> = frames.iter().map(|(place, _)| place.clone()).collect();

        // Rows that are in no frame, or a block of lines that may be rows in another layout.
        let is_mixed = |row: &Vec<bool>| row.contains(&true) && row.contains(&false);
        let stray = |gap: Range<usize>| {
            let fresh = gap.filter(|&at| !lines[at].is_stale);
            let like: Vec<_> = fresh.filter(|&at| is_patterned(&lines[at].marks, cols)).collect();
            let is_stray = like.len() >= (size.rows as usize / 2).max(5)
                || like.iter().any(|&at| rows[at].as_ref().is_some_and(is_mixed));
            let first_row = like.iter().find(|&&at| rows[at].is_some()).or(like.first());
            first_row.filter(|_| is_stray).map(|&at| lines[at].number)
        };
        let end = places.last()?.end;
        let before = (known == 0).then(|| 0..places[0].start);
        let between = places.windows(2).map(|pair| pair[0].end..pair[1].start);
        let unread = before.into_iter().chain(between).find_map(stray);
        let is_cut_off = lines.len() - end < places[0].len() + 8
            && rows[end.max(lines.len().saturating_sub(2))..].iter().any(Option::is_some)
            && rows[end..].iter().flatten().count() < size.rows as usize;
        let after = stray(end..lines.len());

        let is_rule = |at: Option<usize>| {
            let marks = at.and_then(|at| lines.get(at)).map_or(&[][..], |line| &line.marks);
            2 * marks.iter().filter(|mark| !mark.letter().is_whitespace()).count() > cols
                && marks.windows(3).any(|three| three[0] == three[2] && three[0] != Mark::BLANK)
        };
        let frames = frames.into_iter().zip(numbers(lines, &places));
        let frames = frames.map(|((place, picture), number)| Frame {
            line: lines[place.start].number,
            number: number.map(|number| number.value),
            picture,
            has_border: layout.has_sides()
                && is_rule(place.start.checked_sub(1))
                && is_rule(Some(place.end)),
            has_corner_number: number.is_some_and(|number| {
                (place.end - 1..place.end + 2).contains(&number.line)
                    && is_rule(Some(place.end))
                    && 2 * number.column > cols * layout.pitch()
            }),
        });
        Some(Transcript {
            size,
            frames: frames.collect(),
            unread: unread.or(after.filter(|_| !is_cut_off)).or(screens.cut_at),
            cut_off: after.filter(|_| is_cut_off),
            certainty: match (is_guessed || spelling == Spelling::Anything, known) {
                (true, _) => Certainty::Guessed,
                (_, 0) if layout.is_loose() || screens.is_placed => Certainty::Guessed,
                _ if screens.is_placed => Certainty::MayBeTorn,
                _ => Certainty::Sure,
            },
            marks: layout.describe(),
        })
    }
}
