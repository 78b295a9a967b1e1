//! Larger than Life and HROT: rules that count the live cells within a range, and their notations.

use std::{fmt, ops::RangeInclusive, sync::OnceLock};

use super::error::RuleError;
use crate::life::world::geometry::Cell;

const LONGEST_RANGE: u32 = 500;

/// The neighbourhoods that Golly has besides.
const OTHER_SHAPES: [(char, &str); 14] = [
    ('2', "Euclidean"),
    ('b', "checkerboard"),
    ('d', "aligned checkerboard"),
    ('+', "cross"),
    ('x', "saltire"),
    ('*', "star"),
    ('#', "hash"),
    ('h', "hexagonal"),
    ('a', "asterisk"),
    ('3', "tripod"),
    ('l', "triangular"),
    ('g', "Gaussian"),
    ('w', "weighted"),
    ('@', "custom"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Square,
    Diamond,
    Circle,
}

type Counts = Vec<RangeInclusive<u32>>;

#[derive(Debug, Eq)]
pub struct Wide {
    pub range: i64,
    pub shape: Shape,
    /// The counts with which a dead cell is born, and those with which a live one survives. They
    /// leave the cell itself out, and are in order with gaps between them.
    pub living: [Counts; 2],
    offsets: OnceLock<Vec<Cell>>,
}

impl PartialEq for Wide {
    fn eq(&self, other: &Self) -> bool {
        (self.range, self.shape, &self.living) == (other.range, other.shape, &other.living)
    }
}

impl Wide {
    /// How far the neighbours reach to each side, so many rows from the cell.
    pub fn reach(&self, down: i64) -> i64 {
        match self.shape {
            Shape::Square => self.range,
            Shape::Diamond => self.range - down.abs(),
            Shape::Circle => (self.range * (self.range + 1) - down * down).isqrt(),
        }
    }

    pub fn is_square(&self) -> bool {
        self.shape == Shape::Square
    }

    pub fn lives(&self, alive: bool, count: u32) -> bool {
        let all = &self.living[usize::from(alive)];
        let first = all.partition_point(|counts| *counts.end() < count);
        all.get(first).is_some_and(|counts| counts.contains(&count))
    }

    pub(super) fn offsets(&self) -> &[Cell] {
        self.offsets.get_or_init(|| {
            let row =
                |row| (-self.reach(row)..=self.reach(row)).map(move |col| Cell::new(row, col));
            (-self.range..=self.range).flat_map(row).filter(|&by| by != Cell::default()).collect()
        })
    }

    /// Whether a text in lower case is meant as such a rule.
    pub(super) fn is_meant(text: &str) -> bool {
        let range = text.strip_prefix('r').unwrap_or(text).split_once(',');
        range.is_some_and(|(range, _)| range.parse::<u64>().is_ok())
    }

    /// Reads `r5,c0,m1,s34..58,b34..45,nm`, `r5,c2,s33-57,b34-45` or `5,34,45,34,58`, which are one
    /// rule. Also gives its number of states.
    pub(super) fn read(text: &str) -> Result<(Self, u16), RuleError> {
        let fields: Vec<_> = text.split(',').collect();
        if let [range, born, to, survives, until] = fields[..]
            && !text.starts_with('r')
        {
            return Self::read(&format!("r{range},m1,s{survives}..{until},b{born}..{to}"));
        }
        let number = |text: &str| text.parse::<u32>().map_err(|_| RuleError::Wide);
        let (mut range, mut states, mut middle, mut shape) = (0, 2, 0, Shape::Square);
        let (mut key, mut keys, mut living) = (' ', String::new(), [Vec::new(), Vec::new()]);
        for field in fields {
            let value = field.strip_prefix(char::is_alphabetic).unwrap_or(field);
            if value.len() < field.len() {
                key = field
                    .chars()
                    .next()
                    .filter(|&key| !keys.contains(key))
                    .ok_or(RuleError::Wide)?;
                keys.push(key);
            } else if !['b', 's'].contains(&key) {
                return Err(RuleError::Wide);
            }
            match (key, value) {
                ('r', _) => range = number(value)?,
                ('c', _) => states = number(value)?.max(2),
                ('m', "0" | "1") => middle = number(value)?,
                ('n', "m") => shape = Shape::Square,
                ('n', "n") => shape = Shape::Diamond,
                ('n', "c") => shape = Shape::Circle,
                ('n', _) => {
                    let other = OTHER_SHAPES.iter().find(|(letter, _)| value.starts_with(*letter));
                    return Err(other.map_or(RuleError::Wide, |it| RuleError::Neighbourhood(it.1)));
                }
                ('b' | 's', "") => {}
                ('b' | 's', _) => {
                    let ends = value.split_once("..").or_else(|| value.split_once('-'));
                    let (least, most) = ends.unwrap_or((value, value));
                    living[usize::from(key == 's')].push((number(least)?, number(most)?));
                }
                _ => return Err(RuleError::Wide),
            }
        }
        let is_backwards = living.iter().flatten().any(|(least, most)| least > most);
        if is_backwards || !keys.contains('b') || !keys.contains('s') {
            return Err(RuleError::Wide);
        } else if !(1..=LONGEST_RANGE).contains(&range) {
            return Err(RuleError::Range);
        } else if states > 256 {
            return Err(RuleError::States);
        }
        let (range, offsets) = (i64::from(range), OnceLock::new());
        let mut wide = Self { range, shape, living: Default::default(), offsets };
        let most = (-range..=range).map(|row| 2 * wide.reach(row) as u32 + 1).sum::<u32>() - 1;
        if let Some(&(_, count)) = living.iter().flatten().find(|ends| ends.1 > most + middle) {
            return Err(RuleError::Count { count: count as usize, most: most as usize });
        }
        let [birth, survival] = living;
        wide.living = [tidied(birth, 0, most), tidied(survival, middle, most)];
        Ok((wide, states as u16))
    }

    /// In the older notation where that can say it, since every Golly reads that one.
    pub(super) fn write(&self, states: u16, f: &mut fmt::Formatter) -> fmt::Result {
        let shape = match self.shape {
            Shape::Square => 'M',
            Shape::Diamond => 'N',
            Shape::Circle => 'C',
        };
        let (range, [birth, survival]) = (self.range, &self.living);
        if let ([birth], [] | [_]) = (&birth[..], &survival[..]) {
            let states = if states == 2 { 0 } else { states };
            let (least, most) = survival.first().map_or((0, 0), |s| (s.start() + 1, s.end() + 1));
            let (first, last) = (birth.start(), birth.end());
            return write!(f, "R{range},C{states},M1,S{least}..{most},B{first}..{last},N{shape}");
        }
        let [birth, survival] = [birth, survival].map(|all| {
            let spelt = all.iter().map(|counts| match (counts.start(), counts.end()) {
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least}-{most}"),
            });
            spelt.collect::<Vec<_>>().join(",")
        });
        write!(f, "R{range},C{states},S{survival},B{birth},N{shape}")
    }
}

/// Counts that took in the `middle` cell or not, as counts of at most `most` neighbours.
fn tidied(mut ends: Vec<(u32, u32)>, middle: u32, most: u32) -> Counts {
    ends.sort_unstable();
    let mut all = Counts::new();
    for (first, last) in ends.into_iter().filter(|&(_, last)| last >= middle) {
        let (first, last) = (first.saturating_sub(middle), (last - middle).min(most));
        match all.last_mut() {
            _ if first > last => {}
            Some(open) if first <= open.end() + 1 => *open = *open.start()..=last.max(*open.end()),
            _ => all.push(first..=last),
        }
    }
    all
}
