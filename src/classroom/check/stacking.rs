//! Stacks rows into frames.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use super::{
    layout::Layout,
    picture::{KnownTicks, Picture},
    screen::Line,
};
use crate::life::Size;

/// Lines from one row to the next, where rules or empty lines part them.
const WIDEST_STRIDE: usize = 4;
/// Cells that may be compared in looking for the top of one frame.
const MOST_WORK: usize = 1 << 22;

pub struct Stack {
    /// The lines and the cells of each frame.
    pub frames: Vec<(Range<usize>, Picture)>,
    /// Some frame could have begun on another line, and no tick of the world told which.
    pub is_guessed: bool,
}

/// `rows` has the cells of each of the `lines` that is a row.
pub fn stack(
    rows: &[Option<Vec<bool>>],
    lines: &[Line],
    layout: &Layout,
    size: Size,
    known: &KnownTicks,
) -> Stack {
    let height = size.rows as usize;
    let at: Vec<_> = (0..rows.len()).filter(|&line| rows[line].is_some()).collect();
    let stride = commonest(at.windows(2).map(|pair| pair[1] - pair[0])).unwrap_or(1);
    let stride = stride.min(WIDEST_STRIDE);
    let cells = |line: &usize| rows[*line].as_deref().unwrap_or_default();
    // A border or an empty line may pass for a row, but only for one whose cells are all alike.
    let is_plain = |line: &usize| cells(line).windows(2).all(|pair| pair[0] == pair[1]);
    let picture = |window: &[usize]| Picture {
        size,
        alive: window.iter().map(cells).collect::<Vec<_>>().concat(),
    };

    let mut stack = Stack { frames: Vec::new(), is_guessed: false };
    // The plain rows before the first frame of a run, and before each later one.
    let mut gaps = [0, 0];
    for run in at.chunk_by(|a, b| b - a == stride) {
        let (mut rest, mut is_later) = (run, false);
        while rest.len() >= height {
            let is_tight = !layout.is_ragged() && rest.len() % height == 0 && gaps == [0, 0];
            let plain = rest.iter().take_while(|line| is_plain(line)).count();
            if layout.is_ragged() && plain == rest.len() {
                break;
            }
            let most = plain.min(rest.len() - height);
            let window = |gap: usize| &rest[gap..gap + height];
            let least = if layout.is_ragged() { (plain + 1).saturating_sub(height) } else { 0 };
            let gap = &mut gaps[usize::from(is_later)];
            let usual = (*gap).clamp(least.min(most), most);
            let others = (least..=most).take(if is_tight && stack.frames.len() > 1 {
                0
            } else {
                height + 4
            });
            let vouched = [usual].into_iter().chain(others);
            let vouched = vouched
                .take(MOST_WORK / size.area() as usize + 1)
                .find(|&gap| is_tight && most == 0 || known.holds(&picture(window(gap))));
            let is_spare = rest.len() % height != 0 || layout.is_ragged();
            if vouched.is_none() && is_spare && !is_later && stack.frames.is_empty() {
                // Nothing says that these rows are frames of this height.
                break;
            }
            stack.is_guessed |= vouched.is_none() && !is_tight;
            *gap = vouched.unwrap_or(usual);
            let (frame, later) = rest[*gap..].split_at(height);
            // What is left of a longer block is no border.
            if later.len() < height && !later.iter().all(is_plain) && later.last() != at.last() {
                break;
            }
            if frame.iter().any(|&line| !lines[line].is_stale) {
                stack.frames.push((frame[0]..frame[height - 1] + 1, picture(frame)));
            }
            (rest, is_later) = (later, true);
        }
    }
    stack
}

/// The smallest, if several are as common.
pub fn commonest(items: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::<_, usize>::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().max_by_key(|&(item, count)| (count, Reverse(item))).map(|(item, _)| item)
}
