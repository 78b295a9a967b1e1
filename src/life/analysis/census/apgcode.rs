//! Catagolue's apgcode: one spelling for all the phases and orientations of an object.

use super::motion::{Behaviour, Motion, normalise, observe};
use crate::life::{
    Cell, Grid, Orientation, Rect,
    analysis::{
        stop::{Stop, Stopped},
        velocity::Velocity,
    },
};

/// Longer codes are refused. This is room for any that a census prints.
const MOST_CHARACTERS: usize = 1 << 22;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ApgcodeError {
    #[error(
        "this apgcode only names a class of patterns; those that begin xs, xp or xq hold cells"
    )]
    HoldsNoCells,
    #[error("apgcodes with more than two states are not supported")]
    States,
    #[error("this apgcode is cut short")]
    CutShort,
    #[error("an apgcode cannot hold {0:?}")]
    Stray(char),
    #[error("this apgcode says {said} cells and spells {spelled}, so it is cut short or mistyped")]
    Population { said: usize, spelled: usize },
    #[error("this apgcode is longer than {MOST_CHARACTERS} characters")]
    TooLong,
}

/// The cells of an apgcode in any letter case, or `None` if the text does not begin like one.
pub fn read_apgcode(text: &str) -> Option<Result<Vec<Cell>, ApgcodeError>> {
    let (prefix, body) = text.trim().split_once('_')?;
    let (kind, number) = prefix.split_at_checked(2)?;
    let population = match (&*kind.to_ascii_lowercase(), number.parse::<usize>().ok()) {
        ("xs", Some(population)) => Some(population),
        ("xp" | "xq", Some(_)) => None,
        ("yl", Some(_)) => return Some(Err(ApgcodeError::HoldsNoCells)),
        _ => return None,
    };
    Some(read_wechsler(body).and_then(|cells| match (population, cells.len()) {
        (Some(said), spelled) if said != spelled => Err(ApgcodeError::Population { said, spelled }),
        (None, 0) => Err(ApgcodeError::CutShort),
        _ => Ok(cells),
    }))
}

/// The code of a world that is, as a whole and with no edges, a still life, an oscillator or a ship.
/// It gives up within a fraction of a second.
pub fn apgcode_of(grid: &Grid) -> Option<String> {
    const MOST_CELLS: u64 = 5000;
    const LONGEST_PERIOD: u64 = 2000;
    const MOST_WORK: u64 = 1 << 17;
    const MOST_CELLS_IN_ALL_PHASES: usize = 1 << 18;
    // Empty space is spelled out too.
    const LONGEST_SIDE: i64 = 4096;
    let size = grid.live_box()?.size();
    let is_large = grid.population() > MOST_CELLS || size.longer_side() > LONGEST_SIDE;
    if is_large || !grid.rule().has_census() {
        return None;
    }
    let mut cells: Vec<_> = grid.live_cells(Rect::PLANE).collect();
    cells.sort_unstable();
    normalise(&mut cells);
    match observe(&cells, grid.rule(), LONGEST_PERIOD, MOST_WORK, Stop::NEVER).ok()? {
        Behaviour::Repeats(motion) => {
            let cells: usize = motion.phases.iter().map(Vec::len).sum();
            (cells <= MOST_CELLS_IN_ALL_PHASES).then(|| apgcode(&motion, Stop::NEVER).ok())?
        }
        Behaviour::Changes | Behaviour::TooLarge => None,
    }
}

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

fn read_wechsler(text: &str) -> Result<Vec<Cell>, ApgcodeError> {
    if text.len() > MOST_CHARACTERS {
        return Err(ApgcodeError::TooLong);
    } else if text.ends_with("...") {
        return Err(ApgcodeError::CutShort);
    }
    let mut values = text.chars().map(|digit| match digit {
        '_' => Err(ApgcodeError::States),
        _ => digit.to_digit(36).map(i64::from).ok_or(ApgcodeError::Stray(digit)),
    });
    let (mut cells, mut at) = (Vec::new(), Cell::default());
    while let Some(value) = values.next() {
        match value? {
            column @ 0..32 => {
                let rows = (0..5).filter(|row| column >> row & 1 == 1);
                cells.extend(rows.map(|row| at + Cell::new(row, 0)));
                at.col += 1;
            }
            32 => at.col += 2,
            33 => at.col += 3,
            34 => at.col += 4 + values.next().ok_or(ApgcodeError::CutShort)??,
            _ => at = Cell::new(at.row + 5, 0),
        }
    }
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{
        Edges, Size,
        library::ENTRIES,
        naive::{NaivePlane, drawn},
    };

    #[test]
    fn codes_are_read_in_any_case_and_faults_are_named() {
        let glider = [(0, 0), (0, 1), (2, 1), (0, 2), (1, 2)].map(|(row, col)| Cell::new(row, col));
        assert_eq!(read_apgcode(" XQ4_153\n"), Some(Ok(glider.to_vec())));
        for text in ["xs_33", "xp2", "my_seed", "x_1", "é_1", "xé4_33"] {
            assert_eq!(read_apgcode(text), None, "{text}");
        }
        for (text, error) in [
            ("xs5_33", ApgcodeError::Population { said: 5, spelled: 4 }),
            ("xp2_", ApgcodeError::CutShort),
            ("xp2_7y", ApgcodeError::CutShort),
            ("xp3_co9nas0san9oczgol...", ApgcodeError::CutShort),
            ("xq4_15!3", ApgcodeError::Stray('!')),
            ("xq1_3_03", ApgcodeError::States),
            ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", ApgcodeError::HoldsNoCells),
        ] {
            assert_eq!(read_apgcode(text), Some(Err(error)), "{text}");
        }
    }

    #[test]
    fn every_named_object_gives_its_code_back_in_any_phase_and_orientation() {
        let objects = ENTRIES.iter().filter_map(|entry| Some((entry.apgcode()?, entry.rule)));
        for (ticks, (code, rule)) in (0..).zip(objects) {
            let way = Orientation::ALL[ticks % 8];
            let cells = read_apgcode(code).unwrap().unwrap();
            let mut grid = Grid::new(Size::DEFAULT, rule, Edges::None);
            grid.set(cells.into_iter().map(|cell| way.apply(cell)), true);
            let mut naive = NaivePlane::of(&grid);
            (0..ticks % 7).for_each(|_| _ = naive.step());
            grid.clear();
            grid.set(naive.cells.iter().copied(), true);
            assert_eq!(apgcode_of(&grid).as_deref(), Some(code));
        }
    }

    #[test]
    fn what_never_comes_round_has_no_code() {
        for picture in ["", ".OO OO. .O.", "O"] {
            let grid = drawn(Size::DEFAULT, Edges::None, Cell::default(), picture);
            assert_eq!(apgcode_of(&grid), None, "{picture}");
        }
    }
}
