//! A assessment in words and pictures, for the student.

use std::fmt::{self, Display, Formatter};

use super::{
    assessment::Assessment,
    mistakes::{CountRule, Mistake},
    picture::Picture,
    replay::{Mismatch, is_frozen},
};
use crate::{
    life::{Cell, Grid, Rect, Rule, Size, explain::Explainer},
    words::{counted, wrapped},
};

/// Two pictures of this size fit side by side in 80 columns.
const LARGEST_PICTURE: Size = Size::new(20, 32);

impl Display for Assessment {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut paragraphs = match self.first_wrong {
            None => vec![prose(&self.praise())],
            Some(mismatch) => self.comparison(mismatch),
        };
        let remarks = if self.blames_counter {
            [self.counter(), self.later_cells(), self.stasis()]
        } else {
            [self.cause(), self.counter(), self.stasis()]
        };
        paragraphs.extend(remarks.iter().flatten().map(|remark| prose(remark)));
        f.write_str(&paragraphs.join("\n\n"))
    }
}

impl Assessment {
    fn praise(&self) -> String {
        let ticks = &self.ticks[..];
        let span = match ticks {
            [first, .., last] => {
                format!("All {} frames are right: ticks {first} to {last}", ticks.len())
            }
            [] | [0] => {
                "The only frame is right, but it is the seed: no tick was checked".to_owned()
            }
            [tick] => format!("The only frame is right: tick {tick}"),
        };
        let unchecked =
            if self.is_numbered() { "" } else { " No tick numbers were found to check." };
        format!("{span}.{unchecked}")
    }

    fn comparison(&self, mismatch: Mismatch) -> Vec<String> {
        let Mismatch { frame: index, tick } = mismatch;
        let frame = &self.frames[index];
        let place = format!("frame {} of {}, at line {}", index + 1, self.frames.len(), frame.line);
        let (Some(tick), Some(cell)) = (tick, self.wrong_cell(mismatch)) else {
            return vec![format!("Wrong at tick {} ({place}).", frame.number.unwrap_or_default())];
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
        let advice = match (self.mistake, self.first_wrong?.frame) {
            (Some(mistake), _) => return Some(format!("Cause: {}", self.describe(mistake))),
            (None, 0) if self.wrong_cells?.frame == 0 => {
                "The first frame is not the seed: check how the file is read and printed."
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
            Some(mistake) => format!("Cause: {}", self.describe(mistake)),
            None => "Mend the counter, and check again to see it.".to_owned(),
        };
        Some(format!(
            "Later a cell goes wrong too: row {row}, column {col} of tick {tick}, in the frame at \
             line {line}. {more}"
        ))
    }

    fn describe(&self, mistake: Mistake) -> String {
        const WHOLE_WORLD: &str = "They follow the rule too, with fewer neighbours: loop over every \
                                   cell, and check each neighbour's place.";
        let (what, advice): (&str, &str) = match mistake {
            Mistake::InPlace | Mistake::InPlaceByColumns => (
                "changes its cells in place",
                "Later cells count neighbours that have already changed. Write the next tick into a \
                 second array, and copy it back when it is whole.",
            ),
            Mistake::Wraps => (
                "wraps round the edges",
                "Cells outside the world must not be counted. If a torus is meant, check it with \
                 --edges wrap.",
            ),
            Mistake::WrapsBackwards => (
                "wraps round the top and left edges only",
                "In Python, index -1 is the last item: check a neighbour's row and column against 0 \
                 as well as against the size.",
            ),
            Mistake::RowsRunOn => (
                "wraps from the end of each row to the start of the next",
                "That is how an array lies in memory: check a neighbour's column as well as its row.",
            ),
            Mistake::CountsItself => {
                ("counts each cell among its own neighbours", "Skip the middle of the 3x3 block.")
            }
            Mistake::ClearsBorder => ("keeps the outermost rows and columns dead", WHOLE_WORLD),
            Mistake::FreezesBorder => ("never changes the outermost rows and columns", WHOLE_WORLD),
            Mistake::Walled => (
                "takes all beyond the edges for dead",
                "This world has no walls. If they are meant, check it with --edges dead.",
            ),
            Mistake::Rule(rule) => {
                let right = self.seed.rule();
                (&format!("plays {} instead of {right}", rule.name(right)), &slips(rule, right))
            }
        };
        format!("a program that {what} prints exactly these frames. {advice}")
    }

    fn counter(&self) -> Option<String> {
        let (number, tick) = self.misnumbered().next()?;
        let lead = |(number, tick): (i64, u64)| i128::from(number) - i128::from(tick);
        let is_steady = self.misnumbered().all(|other| lead(other) == lead((number, tick)));
        let how = match lead((number, tick)) {
            _ if !is_steady => "is wrong".to_owned(),
            1 => "runs one ahead".to_owned(),
            -1 => "runs one behind".to_owned(),
            ahead @ 0.. => format!("runs {ahead} ahead"),
            behind => format!("runs {} behind", -behind),
        };
        let opening =
            if self.blames_counter { "Cause: the cells are right, and" } else { "Besides," };
        Some(format!(
            "{opening} the counter {how}: the frame numbered {number} shows tick {tick}. The seed \
             is tick 0, and each evaluation of the grid adds 1."
        ))
    }

    fn stasis(&self) -> Option<String> {
        let tick = self.missed_stasis()?;
        Some(format!(
            "Tick {tick} changed nothing. That is stasis, where the game ends, but the program \
             played on."
        ))
    }
}

fn prose(text: &str) -> String {
    wrapped(text, |line| line.len() <= 78).join("\n")
}

/// What one rule does that the right one does not.
fn slips(played: CountRule, right: Rule) -> String {
    let mut slips = Vec::new();
    for (alive, subject) in [(false, "a dead cell"), (true, "a live cell")] {
        let [played, right] = [played, CountRule::of(right)].map(|rule| rule.0[usize::from(alive)]);
        for count in (0..9).filter(|&count| played[count] != right[count]) {
            let outcome = match (alive, played[count]) {
                (false, true) => "is born",
                (false, false) => "stays dead",
                (true, true) => "survives",
                (true, false) => "dies",
            };
            slips.push(format!("{subject} with {} {outcome}", counted(count as u64, "neighbour")));
        }
    }
    if slips.is_empty() {
        return "It goes by counts alone, and not by their arrangement.".to_owned();
    }
    format!("In it, {}.", slips.join(", and "))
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
