//! Catagolue's apgcode: what a shape does in open space, and one spelling for all its phases and turns.

use super::sparse::{Space, for_each_neighbourhood, normalise, state};
use crate::life::{Cell, Rect, Rule};

/// What a shape does with nothing around it.
#[derive(Clone)]
pub struct Behaviour {
    pub apgcode: String,
    pub period: u64,
    pub travel: Cell,
    /// The box of all its phases; of the first alone if it travels.
    pub extent: Rect,
}

/// Runs a normalised shape on the plane until it returns, for at most `ticks`.
pub fn observe(shape: &[Cell], rule: Rule, ticks: u64) -> Option<Behaviour> {
    // Without the edge that held it in, a shape may grow for ever.
    let too_many = 1000 + 20 * shape.len();
    let first = Rect::around(shape.iter().copied())?;
    let (mut cells, mut extent) = (shape.to_vec(), first);
    for period in 1..=ticks {
        cells = step(&cells, rule);
        if cells.is_empty() || cells.len() > too_many {
            return None;
        }
        let (place, phase) = normalise(cells.clone());
        extent = extent.union(place);
        if phase == shape {
            let travel = place.corner();
            let (kind, extent) = match period {
                _ if travel != Cell::default() => (format!("xq{period}"), first),
                1 => (format!("xs{}", shape.len()), extent),
                _ => (format!("xp{period}"), extent),
            };
            let phases = std::iter::successors(Some(phase), |cells| Some(step(cells, rule)))
                .take(period as usize);
            let spelling = phases
                .flat_map(orientations)
                .map(wechsler)
                .min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))?;
            return Some(Behaviour {
                apgcode: format!("{kind}_{spelling}"),
                period,
                travel,
                extent,
            });
        }
    }
    None
}

fn step(cells: &[Cell], rule: Rule) -> Vec<Cell> {
    let labelled: Vec<_> = cells.iter().map(|&cell| (cell, 0)).collect();
    let mut next = Vec::new();
    for_each_neighbourhood(&labelled, Space::Plane, |touches| {
        let (alive, neighbours) = state(touches);
        if rule.lives(alive, neighbours) {
            next.push(touches[0].place());
        }
    });
    next
}

fn orientations(cells: Vec<Cell>) -> impl Iterator<Item = Vec<Cell>> {
    (0..8).map(move |way| {
        let turn = |&Cell { row, col }| {
            let (row, col) = if way & 4 == 0 { (row, col) } else { (col, row) };
            Cell::new(if way & 1 == 0 { row } else { -row }, if way & 2 == 0 { col } else { -col })
        };
        cells.iter().map(turn).collect()
    })
}

/// The extended Wechsler format: strips of five rows parted by `z`, a digit for each column of a
/// strip, and `w`, `x` and `y0` to `yz` for 2, 3 and 4 to 39 empty columns.
fn wechsler(cells: Vec<Cell>) -> String {
    let digit = |value: i64| char::from_digit(value as u32, 36).unwrap_or('?');
    let mut columns = std::collections::BTreeMap::<(i64, i64), i64>::new();
    for cell in normalise(cells).1 {
        *columns.entry((cell.row / 5, cell.col)).or_default() |= 1 << (cell.row % 5);
    }
    let (mut text, mut at) = (String::new(), (0, 0));
    for ((strip, col), bits) in columns {
        while at.0 < strip {
            text.push('z');
            at = (at.0 + 1, 0);
        }
        while at.1 < col {
            let gap = (col - at.1).min(39);
            match gap {
                1 => text.push('0'),
                2 => text.push('w'),
                3 => text.push('x'),
                _ => text.extend(['y', digit(gap - 4)]),
            }
            at.1 += gap;
        }
        text.push(digit(bits));
        at.1 += 1;
    }
    text
}
