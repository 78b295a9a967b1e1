//! Numbers and rules, as several formats write them.

use super::{
    error::{Fault, quoted},
    pattern::Pattern,
};
use crate::life::{Edges, Grid, Pair, Rule, RuleError, Size, Topology, find_named_rule};
use crate::platform::IS_BROWSER;

/// Counts and positions stay under this, which spans the plane and rules out overflow.
pub const FAR: i64 = 1 << 51;

pub fn coordinate(text: &str) -> Option<i64> {
    text.parse().ok().filter(|number| (-FAR..FAR).contains(number))
}

/// The tables that a file can name.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    /// That which the file holds. It goes before any rule that cgol knows by its name.
    pub own: Option<Rule>,
    /// Gives another by its name, if there is one to be had.
    pub find: &'a dyn Fn(&str) -> Option<Rule>,
}

pub const NO_TABLES: Tables = Tables { own: None, find: &|_| None };

pub fn read_rule(text: &str) -> Result<Rule, Fault<'_>> {
    find_rule(text, NO_TABLES)
}

/// A table that is found goes before a rule of the same name, unless that is Life.
pub fn find_rule<'a>(text: &'a str, tables: Tables) -> Result<Rule, Fault<'a>> {
    let read = text.parse::<Rule>();
    let is_name = find_named_rule(text).is_some() && read != Ok(Rule::CONWAY);
    let own = tables.own.filter(|own| own.is_called(text));
    match (own.or_else(|| (is_name || read.is_err()).then(|| (tables.find)(text))?), read) {
        (Some(rule), _) | (None, Ok(rule)) => Ok(rule),
        (None, Err(RuleError::Name)) => Err(Fault::at(
            text,
            format!("no rule is called {}, and no table of that name was found", quoted(text)),
            if IS_BROWSER {
                "open its .rule file first, and then this pattern"
            } else {
                "put its .rule file beside the pattern, or give --rule FILE or --rule-dir DIR"
            },
        )),
        (None, Err(error)) => Err(Fault::at(
            text,
            format!("the rule {} is not supported: {error}", quoted(text)),
            "correct the rule, or open it in Golly, which plays other families of rules",
        )),
    }
}

/// What the states in a file stand for.
#[derive(Clone, Copy, Default)]
pub enum States {
    #[default]
    OfRule,
    /// Golly's History and Super rules mark the cells of a two-state rule: odd states are live.
    Marked { count: u16 },
}

/// Golly's field for a rule, which may also give a world, as in `B3/S23:T40,20`.
pub fn read_rule_field<'a>(
    text: &'a str,
    pattern: &mut Pattern,
    tables: Tables,
) -> Result<States, Fault<'a>> {
    let (name, topology) =
        text.split_once(':').map_or((text, None), |(name, rest)| (name.trim(), Some(rest.trim())));
    let marked = [("history", 7), ("super", 26)].into_iter().find_map(|(suffix, count)| {
        let base = name.to_ascii_lowercase().strip_suffix(suffix)?.parse::<Rule>().ok()?;
        (base.is_near() && !base.has_many_states()).then_some((base, States::Marked { count }))
    });
    let is_own = tables.own.is_some_and(|own| own.is_called(name));
    let (rule, states) = match marked.filter(|_| !is_own) {
        Some(marked) => marked,
        None => (find_rule(name, tables)?, States::OfRule),
    };
    pattern.rule = Some(rule);
    let world = topology.filter(|text| !text.is_empty()).map(read_topology).transpose()?;
    if let Some((edges, size)) = world.filter(|&(edges, _)| edges != Edges::None) {
        (pattern.edges, pattern.world) = (Some(edges), Some(size));
    }
    Ok(states)
}

pub fn rule_field(grid: &Grid) -> String {
    let Size { rows, cols } = grid.size();
    let marked = |pair, mark: &str| match pair {
        Pair::TopAndBottom => format!("{cols}{mark},{rows}"),
        Pair::Sides => format!("{cols},{rows}{mark}"),
    };
    let endless =
        |pair| if pair == Pair::Sides { format!("{cols},0") } else { format!("0,{rows}") };
    let topology = match grid.edges() {
        Edges::None => String::new(),
        Edges::Dead => format!(":P{cols},{rows}"),
        Edges::Wrap => format!(":T{cols},{rows}"),
        Edges::Shifted(pair, by) => format!(":T{}", marked(pair, &format!("{by:+}"))),
        Edges::Klein { twisted, is_shifted } => {
            format!(":K{}", marked(twisted, if is_shifted { "*+1" } else { "*" }))
        }
        Edges::Cross => format!(":C{cols},{rows}"),
        Edges::Sphere => format!(":S{cols}"),
        Edges::Tube(pair) => format!(":T{}", endless(pair)),
        Edges::Strip(pair) => format!(":P{}", endless(pair)),
    };
    format!("{}{topology}", grid.rule())
}

/// One of the two numbers of a topology, such as `30*+1`.
#[derive(Clone, Copy, Default)]
struct Edge {
    length: i64,
    is_twisted: bool,
    shift: i32,
}

fn read_edge(text: &str) -> Option<Edge> {
    let (rest, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    Some(Edge {
        length: coordinate(rest.trim().trim_end_matches('*'))?,
        is_twisted: rest.contains('*'),
        shift: if shift.is_empty() { 0 } else { shift.trim().parse().ok()? },
    })
}

/// A side without end has a length of 0.
fn read_topology(text: &str) -> Result<(Edges, Size), Fault<'_>> {
    let refuse = |problem: &str| {
        Fault::at(
            text,
            problem,
            "write a world as :P40,20 (walls), :T40,20, :T40+5,20 or :T0,20 (tori and tubes), :K40*,20, :C40,20 or :S40, with at most 65,536 cells a side; for the endless plane, remove this and give --edges none",
        )
    };
    let unknown = || refuse("this topology is not supported");
    let (letter, numbers) = text.split_at_checked(1).ok_or_else(unknown)?;
    let (first, second) = numbers.split_once(',').unwrap_or((numbers, ""));
    let top = read_edge(first).ok_or_else(unknown)?;
    let side = match second {
        "" => Edge { length: top.length, ..Edge::default() },
        _ => read_edge(second).ok_or_else(unknown)?,
    };
    let size = Size::new(side.length, top.length);
    if !Size::new(size.rows.max(1), size.cols.max(1)).is_within_limits() {
        return Err(refuse("a world of this size is not supported"));
    }
    let endless = match size {
        Size { cols: 0, .. } => Some(Pair::TopAndBottom),
        Size { rows: 0, .. } => Some(Pair::Sides),
        _ => None,
    };
    let (twists, shifts) = ((top.is_twisted, side.is_twisted), (top.shift, side.shift));
    const FLAT: (bool, bool) = (false, false);
    let edges = match (letter.to_ascii_uppercase().as_str(), endless, twists, shifts) {
        ("P" | "T", _, FLAT, (0, 0)) if size == Size::default() => Edges::None,
        ("P", _, FLAT, (0, 0)) => endless.map_or(Edges::Dead, Edges::Strip),
        ("T", _, FLAT, (0, 0)) => endless.map_or(Edges::Wrap, Edges::Tube),
        ("T", None, FLAT, (by, 0)) => Edges::Shifted(Pair::TopAndBottom, by),
        ("T", None, FLAT, (0, by)) => Edges::Shifted(Pair::Sides, by),
        ("K", None, (true, false), (by, 0)) => {
            Edges::Klein { twisted: Pair::TopAndBottom, is_shifted: by != 0 }
        }
        ("K", None, (false, _), (0, by)) => {
            Edges::Klein { twisted: Pair::Sides, is_shifted: by != 0 }
        }
        ("C", None, FLAT, (0, 0)) => Edges::Cross,
        ("S", None, FLAT, (0, 0)) if size.rows == size.cols => Edges::Sphere,
        _ => return Err(unknown()),
    };
    Ok((Topology::new(size, edges).edges, size))
}

/// Opens the comment in which a world that goes on without end keeps its starting rectangle.
const START_COMMENT: &str = "#C cgol --edges ";

pub fn start_comment(grid: &Grid) -> String {
    let Size { rows, cols } = grid.size();
    format!("{START_COMMENT}{} --rows {rows} --cols {cols}", grid.edges())
}

pub fn starting_rectangle(comment: &str) -> Option<Size> {
    let (_, sides) = comment.strip_prefix(START_COMMENT)?.split_once(" --rows ")?;
    let (rows, cols) = sides.split_once(" --cols ")?;
    Some(Size::new(coordinate(rows)?, coordinate(cols)?)).filter(|size| size.is_within_limits())
}

/// The rule in a comment such as `#r 23/36`, `#R23/36` or `#Rule: B36/S23`. After `#r`, other text is
/// an ordinary comment, or in an old RLE a position; but all that follows `keyword` is a rule.
pub fn rule_in_comment<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let rest = line.strip_prefix("#r").or_else(|| line.strip_prefix("#R"))?;
    let rest =
        rest.strip_prefix("ule").unwrap_or(rest).trim_start().trim_start_matches([':', '=']).trim();
    let has_counts = rest.contains('/')
        && rest.trim_start_matches(['B', 'b', 'S', 's']).starts_with(|c: char| c.is_ascii_digit());
    // `#Rules` is no rule, though `S` is one.
    let is_rule = rest.len() > 1 && rest.parse::<Rule>().is_ok();
    (line.starts_with(keyword) || has_counts || is_rule).then_some(rest)
}
