//! A body of coordinates, and the size, ticks and count that its heading may hold.

use super::{
    comments::Lines,
    heading::Heading,
    list::{self, Extent, Order, Pair},
    marks::Mark,
    numbers::{self, Announced, Label, Number},
    values::{integer, is_closing, is_opening, is_pair, is_quote, is_separator, values},
};
use crate::{
    formats::{
        error::{Fault, quoted},
        fields::{read_rule, rule_in_comment},
        pattern::{Hints, Pattern, Reading},
        text::offset_in,
    },
    life::Cell,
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
        // These are a grid, unless the heading or their round brackets say otherwise.
        let numbers = || heading.numbers.iter().map(|number| number.value);
        let is_of_no_grid = numbers().count() > 1 && numbers().all(|value| value != 2);
        let is_told = heading.order.is_some() || hints.xy || hints.from_one;
        let tuple = first.split_once(')').and_then(|(before, _)| before.rsplit_once('('));
        let has_tuples = tuple.is_some_and(|(_, inside)| values(inside).count() == 2);
        return heading.has_column_names
            || has_tuples
            || is_pair(first) && (is_told || is_of_no_grid);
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
    if let Some(above) = above_end_mark(heading.body, hints.from_one) {
        heading.notes.push("its last pair was read as the end of the list".to_owned());
        heading.body = above;
    }
    if heading.numbers.is_empty() && !heading.has_column_names && hints.skip.is_none() {
        take_first_lines(&mut heading, hints)?;
    }
    let extent = Extent::of(pairs(heading.body))?;
    let size = take_size(&mut heading.numbers, extent);
    let ticks = ticks_beside_count(&heading, extent, hints)
        .map_err(|fault| fault.offering(readings(&heading, heading.body, size, hints)))?;
    let mut pattern = list::place(pairs(heading.body), extent, size, heading.order, hints)?;
    let above = &heading.text[..offset_in(heading.text, heading.body)];
    let rule = above.lines().find_map(|line| rule_in_comment(line.trim(), "#R "));
    pattern.notes.splice(..0, heading.notes.into_iter().chain(ticks.map(Number::skipped)));
    Ok(Pattern { rule: rule.map(read_rule).transpose()?, ..pattern })
}

/// The list without its closing `-1 -1`, or `0 0` if it counts from 1, unless other numbers are as low.
fn above_end_mark(body: &str, from_one: bool) -> Option<&str> {
    let (above, last) = body.trim_end().rsplit_once('\n')?;
    let end = i64::from(from_one) - 1;
    let is_higher = |pair: Pair| pair.is_ok_and(|(cell, _)| cell.row.min(cell.col) > end);
    (values(last).map(integer).eq([Some(end); 2]) && pairs(above).all(is_higher)).then_some(above)
}

/// A first line that is written like the pairs is the size if it encloses them, and would be absurd
/// as a cell. The second may then be the ticks and the count.
fn take_first_lines<'a>(heading: &mut Heading<'a>, hints: &Hints) -> Result<(), Fault<'a>> {
    let Some(first) = Opening::of(heading.body) else { return Ok(()) };
    let Some(size) = Announced::take(&mut first.numbers.clone()) else { return Ok(()) };
    let fits = |line: &Opening, from_one| line.rest.counted(from_one).fit(size, None).is_some();
    let second =
        Opening::of(first.below).filter(|line| line.is_stray && fits(line, hints.from_one));
    // Among ten cells in no order, the first is hardly ever past all the others.
    let is_absurd =
        first.rest.count >= 3 && first.is_stray || first.rest.count >= 10 && !first.descends();
    if fits(&first, hints.from_one) && is_absurd {
        (heading.numbers, heading.body) = (first.numbers, first.below);
    } else if let Some(second) = second.as_ref().filter(|it| it.numbers[1].value == it.rest.count) {
        (heading.numbers, heading.body) =
            ([&first.numbers[..], &second.numbers].concat(), second.below);
    } else if fits(&first, false) || fits(&first, true) || first.is_stray || second.is_some() {
        let as_cell = Reading::new("it is a cell", skipping_to(heading, heading.body));
        let others =
            readings(heading, second.map_or(first.below, |it| it.below), Some(size), hints);
        let fault = Fault::at(size.line, "this may be a live cell, or a heading", "say which");
        return Err(fault.offering([as_cell]).offering(others));
    }
    Ok(())
}

/// A first line that holds only a bare pair, with more pairs below it.
struct Opening<'a> {
    numbers: Vec<Number<'a>>,
    below: &'a str,
    rest: Extent,
    /// Whether it is too far past the rest to have a neighbour in common with one.
    is_stray: bool,
}

impl<'a> Opening<'a> {
    fn of(body: &'a str) -> Option<Self> {
        let line = Lines::without_hashes(body).filled().next()?;
        let numbers =
            numbers::read(line).filter(|_| is_pair(line) && !line.contains(is_opening))?;
        let (_, below) = body[offset_in(body, line)..].split_once('\n')?;
        let rest = Extent::of(pairs(below)).ok()?;
        let near = rest.span?.grown(2);
        let is_stray = numbers[0].value >= near.bottom || numbers[1].value >= near.right;
        Some(Self { numbers, below, rest, is_stray })
    }

    /// Whether the rest start from their far end, as if they were sorted downwards.
    fn descends(&self) -> bool {
        let [_, last] = self.rest.ends(Order::RowFirst);
        pairs(self.below)
            .flatten()
            .take(1)
            .any(|(next, _)| next.row == last.row || next.col == last.col)
    }
}

fn take_size<'a>(numbers: &mut Vec<Number<'a>>, extent: Extent) -> Option<Announced<'a>> {
    let mut rest = numbers.clone();
    let size = Announced::take(&mut rest)?;
    // Two numbers alone are a size, unless they make more sense as the ticks and the count.
    if let [first, second] = numbers[..]
        && first.label.or(second.label).is_none()
        && !std::ptr::eq(first.line, second.line)
        && second.value == extent.count
        && (first.value > 2 * second.value || extent.fit(size, None).is_none())
    {
        return None;
    }
    *numbers = rest;
    Some(size)
}

/// Beside the size, the last bare number must be the count, and one before it is the ticks.
fn ticks_beside_count<'a>(
    heading: &Heading<'a>,
    extent: Extent,
    hints: &Hints,
) -> Result<Option<Number<'a>>, Fault<'a>> {
    let (mut rest, pairs) = (heading.numbers.clone(), extent.count);
    let mut take = |label| {
        let with = |label| rest.iter().rposition(|number| number.label == label);
        with(Some(label)).or(with(None)).map(|at| Number { label: Some(label), ..rest.remove(at) })
    };
    let (count, ticks) = (take(Label::Count), take(Label::Ticks));
    let is_told = count.is_some() || hints.from_one || hints.skip.is_some();
    if let Some(Number { value, line, .. }) = count.filter(|it| it.value != pairs).or(rest.pop()) {
        let problem =
            format!("`{value}` is not part of a size, nor the count of its {pairs} pairs");
        Err(Fault::at(line, format!("{LOOKS_LIKE} {problem}"), REMEDY))
    } else if pairs == 0 && count.is_none() {
        Err(Fault::new(format!("{LOOKS_LIKE} no pairs follow its heading"), REMEDY))
    } else if let Some(above) = above_end_mark(heading.body, true).filter(|_| !is_told) {
        let problem = "this may be a live cell, or the end of a list that counts from 1";
        Err(Fault::at(heading.body[above.len()..].trim(), problem, "say which"))
    } else {
        Ok(ticks)
    }
}

/// The ways to read the pairs from `body` on, with no heading. Each keeps the size if it fits.
fn readings(heading: &Heading, body: &str, size: Option<Announced>, given: &Hints) -> Vec<Reading> {
    let reading = |from_one: bool| {
        let above_zeros = above_end_mark(body, true).filter(|_| from_one);
        let extent =
            Extent::of(pairs(above_zeros.unwrap_or(body))).ok().filter(|it| it.count > 0)?;
        let hints = Hints { from_one, ..skipping_to(heading, body) };
        let order = if given.xy || hints.xy { Order::ColFirst } else { Order::RowFirst };
        let fit = |from_one| Some(extent.counted(from_one).fit(size?, Some(order))?.1);
        // Counting from 1 only moves the cells, so it is offered where something speaks for it.
        let is_likely = above_zeros.is_some() || fit(true).is_some() && fit(false).is_none();
        let counted = if from_one { ", and count from 1" } else { "" };
        let meaning = format!("the cells start at line {}{counted}", hints.skip? + 1);
        let world = fit(from_one).zip(Some(extent.counted(from_one).ends(order)[0]));
        (from_one == given.from_one || from_one && is_likely).then_some(Reading {
            meaning,
            hints,
            world,
        })
    };
    [false, true].into_iter().filter_map(reading).collect()
}

fn skipping_to(heading: &Heading, body: &str) -> Hints {
    let (skip, xy) = (Some(heading.lines_above(body)), heading.order == Some(Order::ColFirst));
    Hints { skip, xy, ..Hints::default() }
}

fn pairs(body: &str) -> impl Iterator<Item = Pair<'_>> {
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
