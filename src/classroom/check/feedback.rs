//! An assessment in words and pictures, for the student.

use std::fmt::{self, Display, Formatter};

use super::{
    assessment::Assessment,
    picture::Picture,
    replay::{Mismatch, is_frozen},
};
use crate::{
    life::{Cell, Grid, Rect, Size, explain::Explainer},
    words::{counted, wrapped},
};

/// Two pictures of this size fit side by side in 80 columns.
const LARGEST_PICTURE: Size = Size::new(20, 32);

impl Display for Assessment {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (mut paragraphs, remarks) = match (self.wrong_counter, self.wrong_cells) {
            (Some(mismatch), _) => {
                let opening = format!("The cells are right, but {}", self.counter(mismatch));
                (vec![prose(&opening)], [self.later_cells(), self.stasis()])
            }
            (None, Some(mismatch)) => (self.comparison(mismatch), [self.cause(), self.counting()]),
            (None, None) => (vec![prose(&self.praise())], [self.counting(), self.stasis()]),
        };
        paragraphs.extend(remarks.iter().flatten().map(|remark| prose(remark)));
        f.write_str(&paragraphs.join("\n\n"))
    }
}

impl Assessment {
    /// The first wrong cells and their cause, with no word of the counter.
    pub fn fault_in_words(&self) -> Option<String> {
        let mut paragraphs = self.comparison(self.wrong_cells?);
        paragraphs.extend(self.cause().as_deref().map(prose));
        Some(paragraphs.join("\n\n"))
    }

    fn praise(&self) -> String {
        let (count, first, last) =
            (self.ticks.len(), self.ticks[0], self.ticks[self.ticks.len() - 1]);
        let span = match count {
            1 => format!("The only frame is right: tick {first}"),
            _ => format!("All {count} frames are right: ticks {first} to {last}"),
        };
        let gaps = if count > 1 && last.saturating_sub(first) >= count as u64 {
            ", with some left out"
        } else {
            ""
        };
        let unchecked =
            if self.is_numbered() { "" } else { " No tick numbers were found to check." };
        format!("{span}{gaps}.{unchecked}")
    }

    fn place(&self, frame: usize) -> String {
        format!("frame {} of {}, at line {}", frame + 1, self.frames.len(), self.frames[frame].line)
    }

    fn comparison(&self, mismatch: Mismatch) -> Vec<String> {
        let Mismatch { frame: index, tick } = mismatch;
        let (frame, place) = (&self.frames[index], self.place(index));
        let (Some(tick), Some(cell)) = (tick, self.wrong_cell(mismatch)) else {
            return vec![format!("Wrong at {place}.")];
        };
        let right = Picture::of(&self.right_world(tick));
        let wrong = frame.picture.differences(&right).count() as u64;
        let verb = if wrong == 1 { "differs" } else { "differ" };
        let printed = if frame.picture.get(cell) { "alive" } else { "dead" };
        let Cell { row, col } = cell;
        let explained = if tick == self.seed.tick() {
            format!("Row {row}, column {col} is {printed} in your frame, but not in the seed.")
        } else {
            let before = self.right_world(tick - 1);
            format!(
                "Row {row}, column {col} is {printed} in your frame. Here it is at tick {}:\n\n{}",
                tick - 1,
                close_up(&before, cell)
            )
        };
        vec![
            format!("Wrong at tick {tick} ({place}): {} {verb}.", counted(wrong, "cell")),
            side_by_side(&frame.picture, &right, cell),
            explained,
        ]
    }

    fn cause(&self) -> Option<String> {
        let advice = match self.mistake {
            Some(mistake) => return Some(format!("Cause: {}", mistake.describe(self.seed.rule()))),
            None if self.is_misread => {
                "The first frame is not the seed, nor any later tick: check how the file is read and \
                 printed."
            }
            _ if is_frozen(&self.frames) => {
                "Every frame is the same: check that the new cells are copied back into the array \
                 that is printed."
            }
            _ => {
                "No classic mistake on its own gives this output. Print the count that your program \
                 gets for that cell, and compare it."
            }
        };
        Some(advice.to_owned())
    }

    /// What is left to mend once the counter is.
    fn later_cells(&self) -> Option<String> {
        let wrong = self.wrong_cells?;
        let (tick, Cell { row, col }) = (wrong.tick?, self.wrong_cell(wrong)?);
        let line = self.frames[wrong.frame].line;
        let more = match self.mistake {
            Some(mistake) => format!("Cause: {}", mistake.describe(self.seed.rule())),
            None => "Mend the counter, and check again to see it.".to_owned(),
        };
        Some(format!(
            "Later a cell goes wrong too: row {row}, column {col} of tick {tick}, in the frame at \
             line {line}. {more}"
        ))
    }

    /// How far every number is ahead of its tick, if all are alike in that.
    fn steady_lead(&self) -> Option<i128> {
        let mut leads =
            self.misnumbered().map(|(number, tick)| i128::from(number) - i128::from(tick));
        let first = leads.next()?;
        leads.all(|lead| lead == first).then_some(first)
    }

    fn counter(&self, Mismatch { frame, .. }: Mismatch) -> String {
        let how = match self.steady_lead() {
            None => "is wrong".to_owned(),
            Some(1) => "runs one ahead".to_owned(),
            Some(-1) => "runs one behind".to_owned(),
            Some(ahead @ 0..) => format!("runs {ahead} ahead"),
            Some(behind) => format!("runs {} behind", -behind),
        };
        format!(
            "the counter {how}: the frame numbered {} shows tick {} ({}). The seed is tick 0, and \
             each evaluation of the grid adds 1.",
            self.frames[frame].number.unwrap_or_default(),
            self.ticks[frame],
            self.place(frame)
        )
    }

    /// A remark on numbers that are not the ticks, where that is not the fault.
    fn counting(&self) -> Option<String> {
        let (number, tick) = self.misnumbered().next()?;
        Some(match self.steady_lead() {
            Some(lead) if tick <= 1 => {
                format!("The program counts from {lead}, where cgol calls the seed tick 0.")
            }
            _ => format!("The program has its own way to count: its {number} is tick {tick}."),
        })
    }

    fn stasis(&self) -> Option<String> {
        let tick = self.missed_stasis()?;
        Some(format!(
            "Tick {tick} changed nothing. That is stasis, where the game ends, but the program \
             played on."
        ))
    }
}

pub fn prose(text: &str) -> String {
    wrapped(text, |line| line.len() <= 78).join("\n")
}

/// The part of both that has cells in it, or as much of that as fits around `wrong`.
fn side_by_side(yours: &Picture, right: &Picture, wrong: Cell) -> String {
    let busy = Rect::around(yours.live_cells().chain(right.live_cells())).unwrap_or_default();
    let busy = busy.grown(1).intersect(right.size.rect());
    let span = |whole: std::ops::Range<i64>, middle: i64, most: i64| {
        let start = (middle - most / 2).min(whole.end - most).max(whole.start);
        start..whole.end.min(start + most)
    };
    let rows = span(busy.rows(), wrong.row, LARGEST_PICTURE.rows);
    let cols = span(busy.cols(), wrong.col, LARGEST_PICTURE.cols);
    // A space after each cell keeps a small picture square.
    let pitch = if 2 * (cols.end - cols.start) <= LARGEST_PICTURE.cols { 2 } else { 1 };
    let width = (pitch * (cols.end - cols.start) as usize).max("Yours".len());
    let drawn = |row, picture: &Picture| {
        let mark = |cell| match (picture.get(cell), right.get(cell)) {
            (true, true) => 'X',
            (false, false) => '.',
            (true, false) => '!',
            (false, true) => '?',
        };
        cols.clone().map(|col| format!("{:pitch$}", mark(Cell::new(row, col)))).collect::<String>()
    };
    let line = |label: &str, left: &str, right: &str| {
        format!("{label:>5}  {left:width$}    {right}").trim_end().to_owned()
    };
    let digits: String = cols.clone().map(|col| format!("{:<pitch$}", col % 10)).collect();
    let mut lines = vec![line("", "Yours", "Right"), line("", &digits, &digits)];
    lines.extend(rows.map(|row| line(&row.to_string(), &drawn(row, yours), &drawn(row, right))));
    lines.push(format!(
        "\n  Columns {} to {}.  ! should be dead   ? should be alive",
        cols.start,
        cols.end - 1
    ));
    lines.join("\n")
}

/// A cell in brackets among its neighbours, and what becomes of it.
fn close_up(before: &Grid, cell: Cell) -> String {
    let explainer = Explainer::new(before.rule());
    let mark = |is_alive| if is_alive { 'X' } else { '.' };
    let mut block = [[' '; 7]; 3];
    block[1][2..5].copy_from_slice(&['[', mark(before.get(cell)), ']']);
    for neighbour in explainer.neighbours(before, cell).iter().filter(|one| one.cell.is_some()) {
        let by = neighbour.beside - cell;
        block[(1 + by.row) as usize][(3 + 2 * by.col) as usize] = mark(neighbour.is_alive);
    }
    let sentence = wrapped(&explainer.sentence(before, cell), |line| line.len() <= 62);
    // One line stands beside the cell itself.
    let beside =
        [""].into_iter().filter(|_| sentence.len() < 3).chain(sentence.iter().map(|s| &**s));
    let lines = block.iter().zip(beside.chain(std::iter::repeat(""))).map(|(marks, words)| {
        format!("      {}  {words}", String::from_iter(marks)).trim_end().to_owned()
    });
    lines.collect::<Vec<_>>().join("\n")
}
