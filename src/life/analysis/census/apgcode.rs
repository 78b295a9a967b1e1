//! Catagolue's apgcode: one spelling for all the phases and orientations of an object.

use super::motion::{Motion, normalise};
use crate::life::{
    Cell, Orientation,
    analysis::{
        stop::{Stop, Stopped},
        velocity::Velocity,
    },
};

pub fn apgcode(motion: &Motion, stop: Stop) -> Result<String, Stopped> {
    let mut best: Option<String> = None;
    for cells in &motion.phases {
        for way in Orientation::ALL {
            stop.check()?;
            let text = wechsler(cells.iter().map(|&cell| way.apply(cell)).collect());
            if best.as_ref().is_none_or(|best| (text.len(), &text) < (best.len(), best)) {
                best = Some(text);
            }
        }
    }
    let kind = match motion.period() {
        period if motion.velocity != Velocity::ZERO => format!("xq{period}"),
        1 => format!("xs{}", motion.phases[0].len()),
        period => format!("xp{period}"),
    };
    Ok(format!("{kind}_{}", best.unwrap_or_default()))
}

/// The extended Wechsler format: strips of five rows parted by `z`, a digit for each column of a
/// strip, and `w`, `x` and `y0` to `yz` for 2, 3 and 4 to 39 empty columns.
fn wechsler(mut cells: Vec<Cell>) -> String {
    let digit = |value: i64| char::from_digit(value as u32, 36).unwrap_or('?');
    let column_of = |cell: &Cell| (cell.row / 5, cell.col);
    normalise(&mut cells);
    cells.sort_unstable_by_key(column_of);
    let (mut text, mut at) = (String::new(), (0, 0));
    for column in cells.chunk_by(|a, b| column_of(a) == column_of(b)) {
        let (strip, col) = column_of(&column[0]);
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
        text.push(digit(column.iter().map(|cell| 1 << (cell.row % 5)).sum()));
        at.1 += 1;
    }
    text
}
