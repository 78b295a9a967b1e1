//! Places a list of coordinates: which number is the row, what they count from, and in what world.

use super::numbers::{Announced, is_among};
use crate::{
    formats::{
        error::Fault,
        pattern::{Hints, Pattern, Reading},
    },
    life::{Cell, Rect, Size},
};

/// A pair with its first number as the row, and the text that it stands at.
pub type Pair<'a> = Result<(Cell, &'a str), Fault<'a>>;

/// Which number of a pair comes first.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    RowFirst,
    ColFirst,
}

impl Order {
    /// What two names in a row say, as in `x,y`, `cell_x,cell_y` or `# (row, col) of each cell`.
    pub fn named_in(line: &str) -> Option<Self> {
        let words = line.split(|c: char| !c.is_alphanumeric());
        let names = words.filter(|word| !word.is_empty() && !is_among(word, ASIDES));
        let orders: Vec<_> = names.take(50).map(Self::opened_by).collect();
        orders
            .windows(2)
            .find_map(|pair| pair[0].filter(|&one| pair[1].is_some_and(|it| it != one)))
    }

    /// The order of the pairs in which a number of this name, such as `xpos`, comes first.
    pub fn opened_by(name: &str) -> Option<Self> {
        let mut name = Some(name).filter(|name| name.len() < 20)?.to_ascii_lowercase();
        ASIDES.split(' ').chain(["_"]).for_each(|aside| name = name.replace(aside, ""));
        match &*name {
            "y" | "row" | "r" | "i" | "line" => Some(Self::RowFirst),
            "x" | "col" | "column" | "c" | "j" => Some(Self::ColFirst),
            _ => None,
        }
    }

    fn cell(self, pair: Cell) -> Cell {
        match self {
            Self::RowFirst => pair,
            Self::ColFirst => Cell::new(pair.col, pair.row),
        }
    }
}

/// Words that may go with the name of a coordinate.
const ASIDES: &str = "cell position pos coordinate coord index idx";

/// How many pairs there are, and their box with the row first.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub count: i64,
    pub span: Option<Rect>,
}

impl Extent {
    pub fn of<'a>(mut pairs: impl Iterator<Item = Pair<'a>>) -> Result<Self, Fault<'a>> {
        pairs.try_fold(Self::default(), |Self { count, span }, pair| {
            let one = Size::new(1, 1).at(pair?.0);
            Ok(Self { count: count + 1, span: Some(span.map_or(one, |span| span.union(one))) })
        })
    }

    /// As they would be if they counted from 0.
    pub fn counted(self, from_one: bool) -> Self {
        let back = -i64::from(from_one);
        Self { span: self.span.map(|span| span.moved(Cell::new(back, back))), ..self }
    }

    /// The least and the greatest row and column.
    pub fn ends(self, order: Order) -> [Cell; 2] {
        let span = self.span.unwrap_or(Size::new(1, 1).rect());
        [span.corner(), Cell::new(span.bottom - 1, span.right - 1)].map(|end| order.cell(end))
    }

    /// The first way to read the size and the pairs by which they all lie inside.
    pub fn fit(self, announced: Announced, told: Option<Order>) -> Option<(Order, Size)> {
        let orders = told.map_or([Order::RowFirst, Order::ColFirst], |told| [told; 2]);
        let mut ways = announced.readings().flat_map(|size| orders.map(|order| (order, size)));
        ways.find(|&(order, size)| self.ends(order).iter().all(|&end| size.rect().contains(end)))
    }
}

/// `extent` is that of the `pairs`, and `named` what the file says of their order.
pub fn place<'a>(
    pairs: impl Iterator<Item = Pair<'a>>,
    extent: Extent,
    announced: Option<Announced<'a>>,
    named: Option<Order>,
    hints: &Hints,
) -> Result<Pattern, Fault<'a>> {
    let told = hints.xy.then_some(Order::ColFirst).or(named);
    let (first, [least, _]) = (i64::from(hints.from_one), extent.ends(Order::RowFirst));
    if hints.from_one && extent.count > 0 && least.row.min(least.col) < 1 {
        return Err(Fault::new("its pairs go below 1", "leave out --from-one"));
    }
    let (order, mut pattern) = match announced {
        None => (told.unwrap_or(Order::RowFirst), Pattern::default()),
        Some(announced) => {
            let (order, size) = fit(extent, announced, told, hints)?;
            let world = Pattern::within_walls(Default::default(), size.rect());
            (order, Pattern { notes: vec![announced.note(size)], ..world })
        }
    };
    let how = match (order, told) {
        (Order::RowFirst, None) => "row, then column; --xy swaps them",
        (Order::RowFirst, Some(_)) => "their names say",
        (Order::ColFirst, Some(_)) => "column (x), then row (y)",
        (Order::ColFirst, None) => "column (x), then row (y), since only so do they fit its size",
    };
    pattern.notes.push(format!("its pairs were counted from {first}, and read as {how}"));
    for pair in pairs {
        let (pair, at) = pair?;
        let cell = order.cell(pair) - Cell::new(first, first);
        pattern.cells.add_run(cell, 1).map_err(|limit| limit.at(at))?;
    }
    Ok(pattern)
}

fn fit<'a>(
    extent: Extent,
    announced: Announced<'a>,
    told: Option<Order>,
    hints: &Hints,
) -> Result<(Order, Size), Fault<'a>> {
    let way = extent.counted(hints.from_one).fit(announced, told);
    let way_from_one = extent.counted(true).fit(announced, told).filter(|_| !hints.from_one);
    // Swapping the numbers is no better a guess than counting them from 1.
    let is_in_doubt =
        matches!((way, way_from_one), (Some((Order::ColFirst, _)), Some((Order::RowFirst, _))));
    way.filter(|_| !is_in_doubt).ok_or_else(|| {
        let [least, most] = extent.ends(told.unwrap_or(Order::RowFirst));
        let from_one =
            Reading::new("they count from 1", Hints { from_one: true, ..Hints::default() });
        let swapped =
            Reading::new("the column comes first", Hints { xy: true, ..Hints::default() });
        let has = format!(
            "the list of coordinates has rows {} to {} and columns {} to {}",
            least.row, most.row, least.col, most.col
        );
        announced
            .refuted(&has)
            .offering(way_from_one.map(|_| from_one))
            .offering(way.map(|_| swapped))
    })
}
