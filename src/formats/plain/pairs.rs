//! A body of coordinates, and the size, ticks and count that its heading may hold.

use super::{
    comments::Lines,
    heading::{Heading, Order},
    marks::Mark,
    numbers::{self, Announced, Label, Number},
    values::{integer, is_closing, is_opening, is_pair, is_quote, is_separator, values},
};
use crate::{
    formats::{
        error::{Fault, quoted},
        fields::{read_rule, rule_in_comment},
        pattern::{Hints, Pattern},
        text::offset_in,
    },
    life::{Cell, Rect, Size},
};

const LOOKS_LIKE: &str = "it looks like a list of coordinates, but";
const REMEDY: &str = "give two whole numbers for each live cell; above them may stand the size, the ticks and their count, in that order";

/// Whether coordinates follow this heading, well formed or not.
pub fn follow(heading: &Heading, hints: &Hints) -> bool {
    let lines = Lines::without_hashes(heading.body).filled();
    let Some(first) = lines.clone().find(|line| values(line).next().is_some()) else {
        return !heading.numbers.is_empty() && heading.body.trim_matches('\n').is_empty();
    };
    let sample: Vec<_> = lines.flat_map(values).take(200).collect();
    if sample.iter().all(|value| Mark::of(value).is_binary()) {
        // These are a grid, unless the heading says otherwise.
        let numbers = || heading.numbers.iter().map(|number| number.value);
        let is_of_no_grid = numbers().count() > 1 && numbers().all(|value| value != 2);
        return heading.has_column_names
            || is_pair(first) && (heading.order.is_some() || is_of_no_grid);
    }
    let opens_with_pairs = pairs(heading.body).take(3).all(|pair| pair.is_ok());
    let is_packed_row = |value: &str| value.chars().all(|digit| Mark::Char(digit).is_binary());
    if sample.iter().all(|value| is_packed_row(value)) {
        // `10 11` is a pair, but `11 11` is a picture's row, and `["10", "11"]` is two rows.
        let has_zero = sample.iter().any(|value| value.contains('0'));
        let has_leading_zero = sample.iter().any(|value| value.len() > 1 && value.starts_with('0'));
        return opens_with_pairs
            && (has_zero || first.contains(','))
            && !has_leading_zero
            && !first.contains(is_quote);
    }
    let numbers = sample.iter().filter(|value| {
        integer(value).is_some() && !is_packed_row(value) && !value.starts_with('0')
    });
    hints.live.is_none() && (opens_with_pairs || 3 * numbers.count() > sample.len())
}

pub fn read<'a>(mut heading: Heading<'a>, hints: &Hints) -> Result<Pattern, Fault<'a>> {
    drop_end_mark(&mut heading);
    if let Some(longer_body) = heading.longer_body {
        settle_first_line(&mut heading, longer_body)?;
    }
    let found = Found::in_body(heading.body)?;
    let Heading { mut numbers, mut notes, .. } = heading;
    let announced = take_size(&mut numbers, found);
    notes.extend(explain_rest(&numbers, found)?);

    let told = if hints.xy { Some(Order::ColFirst) } else { heading.order };
    let (order, world) = match announced {
        None => (told.unwrap_or(Order::RowFirst), None),
        Some(announced) => {
            let (order, size) =
                found.fit(announced, told).ok_or_else(|| outside(announced, found, told))?;
            (order, Some(size))
        }
    };
    let how = match (order, told) {
        (Order::RowFirst, _) => "row, then column; --xy swaps them",
        (Order::ColFirst, Some(_)) => "column (x), then row (y)",
        (Order::ColFirst, None) => "column (x), then row (y), since only so do they fit its size",
    };
    notes.push(format!("its pairs were read as {how}"));

    let mut pattern = world.map_or_else(Pattern::default, |size| {
        Pattern::within_walls(Default::default(), size.rect())
    });
    for pair in pairs(heading.body) {
        let (cell, at) = pair?;
        pattern.cells.add_run(order.cell(cell), 1).map_err(|limit| limit.at(at))?;
    }
    let rule = heading.above.lines().find_map(|line| rule_in_comment(line.trim(), "#R "));
    Ok(Pattern { rule: rule.map(read_rule).transpose()?, notes, ..pattern })
}

impl Order {
    /// The cell of a pair that was read with its row first.
    fn cell(self, pair: Cell) -> Cell {
        match self {
            Self::RowFirst => pair,
            Self::ColFirst => Cell::new(pair.col, pair.row),
        }
    }
}

/// How many pairs there are, and their box with the row first.
#[derive(Clone, Copy, Default)]
struct Found {
    count: i64,
    span: Option<Rect>,
}

impl Found {
    fn in_body(body: &str) -> Result<Self, Fault<'_>> {
        pairs(body).try_fold(Self::default(), |Self { count, span }, pair| {
            let one = Size::new(1, 1).at(pair?.0);
            Ok(Self { count: count + 1, span: Some(span.map_or(one, |span| span.union(one))) })
        })
    }

    /// The first way to read the size and the pairs by which they all lie inside.
    fn fit(self, announced: Announced, told: Option<Order>) -> Option<(Order, Size)> {
        let orders = [Order::RowFirst, Order::ColFirst]
            .into_iter()
            .filter(|&order| told.is_none_or(|told| told == order));
        let mut ways =
            announced.readings().flat_map(|size| orders.clone().map(move |order| (order, size)));
        ways.find(|&(order, size)| {
            let last = |span: Rect| Cell::new(span.bottom - 1, span.right - 1);
            self.span.is_none_or(|span| {
                [span.corner(), last(span)].iter().all(|&end| size.rect().contains(order.cell(end)))
            })
        })
    }

    fn counted_from_1(self) -> Self {
        let span = self.span.map(|span| span.size().at(span.corner() - Cell::new(1, 1)));
        Self { span, ..self }
    }

    fn fits_in(self, numbers: &[Number]) -> bool {
        Announced::take(&mut numbers.to_vec()).is_some_and(|size| self.fit(size, None).is_some())
    }
}

/// Many programs end their list with `-1 -1`, which is a cell only among other negative numbers.
fn drop_end_mark(heading: &mut Heading) {
    let (above, last) = heading.body.trim_end().rsplit_once('\n').unwrap_or_default();
    let mut rows = Lines::without_hashes(above).all();
    if values(last).eq(["-1", "-1"]) && !rows.any(|row| row.contains('-')) {
        heading.longer_body = heading.longer_body.map(|body| &body[..offset_in(body, last)]);
        heading.body = above;
        heading.notes.push("its last pair, `-1 -1`, was read as the end of the list".to_owned());
    }
}

/// A first line that is written like the pairs is the size if it encloses them all. The next may then
/// be the ticks and the count.
fn settle_first_line<'a>(heading: &mut Heading<'a>, longer_body: &'a str) -> Result<(), Fault<'a>> {
    let (second, rest) = heading.body.trim_start().split_once('\n').unwrap_or_default();
    let below = Found::in_body(heading.body)?;
    if below.count == 0 || !below.fits_in(&heading.numbers) {
        let (more, others) = (numbers::read(second).unwrap_or_default(), Found::in_body(rest)?);
        if more.len() != 2 || more[1].value != others.count || !others.fits_in(&heading.numbers) {
            if below.count > 1 && below.counted_from_1().fits_in(&heading.numbers) {
                return Err(Fault::at(
                    heading.numbers[0].line,
                    "this may be a live cell, or the size of a world whose cells count from 1",
                    "if it is the size, count the cells from 0; if it is a cell, write `row col` above it",
                ));
            }
            (heading.body, heading.numbers) = (longer_body, Vec::new());
            return Ok(());
        }
        heading.body = rest;
        heading.numbers.extend(more);
    }
    heading.notes.push(format!(
        "{} was read as its size, since it encloses every pair below it",
        quoted(heading.numbers[0].line.trim())
    ));
    Ok(())
}

fn take_size<'a>(numbers: &mut Vec<Number<'a>>, found: Found) -> Option<Announced<'a>> {
    // Two numbers alone are a size, unless they make more sense as the ticks and the count.
    if let [first, second] = numbers[..]
        && first.label.or(second.label).is_none()
        && !std::ptr::eq(first.line, second.line)
        && second.value == found.count
        && (first.value > 2 * second.value || !found.fits_in(numbers))
    {
        return None;
    }
    Announced::take(numbers)
}

/// Beside the size, the last bare number must be the count, and one before it is the ticks.
fn explain_rest<'a>(numbers: &[Number<'a>], found: Found) -> Result<Option<String>, Fault<'a>> {
    let mut rest = numbers.to_vec();
    let mut take = |label| {
        let with = |label| rest.iter().rposition(|number| number.label == label);
        with(Some(label)).or(with(None)).map(|at| rest.remove(at))
    };
    let (count, ticks) = (take(Label::Count), take(Label::Ticks));
    let unexplained = count.filter(|count| count.value != found.count).or(rest.first().copied());
    match unexplained {
        Some(Number { value, line, .. }) => Err(Fault::at(
            line,
            format!(
                "{LOOKS_LIKE} `{value}` is not part of a size, nor the count of its {} pairs",
                found.count
            ),
            REMEDY,
        )),
        None if found.count == 0 && count.is_none() => {
            Err(Fault::new(format!("{LOOKS_LIKE} no pairs follow its heading"), REMEDY))
        }
        None => Ok(ticks.map(Number::ignored_as_ticks)),
    }
}

fn outside(announced: Announced<'_>, found: Found, told: Option<Order>) -> Fault<'_> {
    let (span, order) = (found.span.unwrap_or_default(), told.unwrap_or(Order::RowFirst));
    let [first, last] =
        [span.corner(), Cell::new(span.bottom - 1, span.right - 1)].map(|end| order.cell(end));
    announced.refuted(&format!(
        "the list of coordinates has rows {} to {} and columns {} to {}, which count from 0",
        first.row, last.row, first.col, last.col
    ))
}

/// Each pair as row and column, with the text of its first number.
fn pairs(body: &str) -> impl Iterator<Item = Result<(Cell, &str), Fault<'_>>> {
    let mut numbers = Lines::without_hashes(body).filled().flat_map(values);
    let between = move |a: &str, b: &str| &body[offset_in(body, a) + a.len()..offset_in(body, b)];
    let is_list = body.trim_start().starts_with(is_opening);
    let mut previous: Option<(&str, &str)> = None;
    std::iter::from_fn(move || {
        let (first, second) = (numbers.next()?, numbers.next());
        let refuse = |at, problem: &str| {
            Some(Err(Fault::at(at, format!("{LOOKS_LIKE} {} {problem}", quoted(at)), REMEDY)))
        };
        let Some(row) = integer(first) else { return refuse(first, "is not a whole number") };
        // As in `1 2 3`, against `1,2 3,4` or `(1, 2), (3, 4)`.
        if let Some((end, joint)) = previous {
            let gap = between(end, first);
            if !gap.contains(|c| c == '\n' || is_closing(c)) && gap.trim() == joint.trim() {
                return refuse(first, "is a third number in a pair");
            }
        }
        let is_joined = |second: &&str| {
            let joint = between(first, second);
            joint.chars().all(|c| is_separator(c) && !is_opening(c) && !is_closing(c))
                && (is_list && joint.contains(',') || !joint.contains('\n'))
        };
        let Some(second) = second.filter(is_joined) else { return refuse(first, "stands alone") };
        let Some(col) = integer(second) else { return refuse(second, "is not a whole number") };
        previous = Some((second, between(first, second)));
        Some(Ok((Cell::new(row, col), first)))
    })
}
