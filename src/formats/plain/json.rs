//! JSON, which is put into the form of a heading and a body and then read as one.

use std::fmt::Write;

use serde_json::{Map, Value};

use super::{
    heading::Heading,
    marks::{Mark, ONE, ZERO},
    numbers, pairs,
    read::read as read_plain,
    values::{integer, is_padding, values},
};
use crate::formats::{
    error::{Fault, quoted},
    fields::read_rule,
    pattern::{Hints, Pattern},
};

/// A tree of values takes many times the memory of its text.
const LONGEST: usize = 32 << 20;
const REMEDY: &str = r#"give one list of cells, such as [[1, 2], [2, 3]] or [{"x": 2, "y": 1}], or one list of rows"#;
const NAMES: [[&str; 2]; 5] =
    [["x", "y"], ["row", "col"], ["row", "column"], ["r", "c"], ["i", "j"]];
/// Under these keys, rows of two 0s and 1s are a grid and not coordinates.
const GRID_KEYS: [&str; 5] = ["grid", "board", "matrix", "world", "rows"];
/// The keys under which a cell says whether it is live, or else whether it is dead.
const LIVE_KEYS: &str =
    "alive isAlive is_alive live living active isActive is_active on state status value";
const DEAD_KEYS: &str = "dead isDead is_dead";

/// Lists of bare numbers are left to the readers of lists, which also take what is not quite JSON.
pub fn is_json(text: &str) -> bool {
    let inside = text.trim_start().trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let key = inside.strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.and_then(|rest| rest.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

pub fn read<'a>(text: &'a str, hints: &Hints) -> Result<Pattern, Fault<'a>> {
    if text.len() > LONGEST {
        return Err(Fault::new(
            "it is more than 32 MiB of JSON",
            "save a pattern this large as RLE",
        ));
    }
    let root: Value = serde_json::from_str(text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let at = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        let why = error.to_string();
        let why = why.split(" at line").next().unwrap_or_default();
        Fault::at(at, format!("its JSON is damaged: {why}"), "correct it, or export it again")
    })?;
    let mut found = Found::default();
    found.search("", &root);
    let (key, list) = match found.lists[..] {
        [only] => only,
        [] => return Err(Fault::new("its JSON holds no list of cells", REMEDY)),
        [(a, _), (b, _), ..] => {
            let problem = format!(
                "its JSON holds several lists of cells, such as {} and {}",
                quoted(a),
                quoted(b)
            );
            return Err(Fault::new(problem, REMEDY));
        }
    };
    let is_pairs =
        list[0].is_object() || is_pair(&list[0]) && !GRID_KEYS.contains(&&*key.to_lowercase());
    let mut plain = found.heading;
    if let Some([first, second]) = list[0].as_object().and_then(names_in) {
        let _ = writeln!(plain, "{first},{second}");
    }
    for item in list {
        plain += &line_of(item)?;
        plain.push('\n');
    }
    let pattern = if is_pairs {
        pairs::read(Heading::read(&plain, hints), hints)
    } else {
        read_plain(&plain, hints)
    };
    let rule = found.rule.as_deref().map(read_rule).transpose().map_err(Fault::without_place)?;
    Ok(Pattern { rule, ..pattern.map_err(Fault::without_place)? })
}

#[derive(Default)]
struct Found<'a> {
    /// The lists that may be cells, with their keys.
    lists: Vec<(&'a str, &'a [Value])>,
    /// A line for each field that gives a size.
    heading: String,
    rule: Option<String>,
}

impl<'a> Found<'a> {
    fn search(&mut self, key: &'a str, value: &'a Value) {
        match value {
            Value::Null => {}
            _ if numbers::is_among(key, "rule rulestring") => self.rule = Some(text_of(value)),
            Value::Object(fields) => fields.iter().for_each(|(key, value)| self.search(key, value)),
            Value::Array(list) if is_cells(list) => self.lists.push((key, list)),
            Value::Array(list) if !is_pair(value) => {
                list.iter().for_each(|item| self.search(key, item))
            }
            _ => {
                let line = format!("{key} {value}\n");
                if numbers::read(&line)
                    .is_some_and(|found| found.iter().all(numbers::Number::may_be_size))
                {
                    self.heading += &line;
                }
            }
        }
    }
}

fn is_pair(value: &Value) -> bool {
    value.as_array().is_some_and(|pair| pair.len() == 2 && pair.iter().all(Value::is_number))
}

/// Whether these are cells or rows, going by the first. Rows as strings use few characters.
fn is_cells(list: &[Value]) -> bool {
    match list.first() {
        Some(Value::Object(fields)) => names_in(fields).is_some(),
        Some(Value::Array(row)) => {
            row.first().is_some_and(|cell| !cell.is_array() && !cell.is_object())
        }
        Some(Value::String(_)) => list.iter().all(|row| {
            row.as_str().is_some_and(|row| {
                row.chars().all(|c| is_padding(c) || !c.is_alphabetic() || "XxOo".contains(c))
            })
        }),
        _ => false,
    }
}

fn field<'a>(fields: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
    fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

fn names_in(fields: &Map<String, Value>) -> Option<[&'static str; 2]> {
    NAMES.into_iter().find(|names| names.iter().all(|name| field(fields, name).is_some()))
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A cell is live unless it says otherwise. `None` if what it says is not understood.
fn is_live(fields: &Map<String, Value>) -> Option<bool> {
    let under = |keys: &str| keys.split(' ').find_map(|key| field(fields, key));
    let is_true = |state| match Mark::of(&text_of(state)) {
        ONE => Some(true),
        ZERO => Some(false),
        Mark::Text(word) if numbers::is_among(word, "live on yes") => Some(true),
        Mark::Text(word) if numbers::is_among(word, "off no") => Some(false),
        _ => None,
    };
    match under(DEAD_KEYS) {
        Some(state) => is_true(state).map(|is_dead| !is_dead),
        None => under(LIVE_KEYS).map_or(Some(true), is_true),
    }
}

/// Only a line of cells or numbers will do, since another would pass for a title.
fn line_of(item: &Value) -> Result<String, Fault<'static>> {
    let line = match item {
        Value::String(row) => return Ok(row.clone()),
        Value::Object(fields) => names_in(fields).and_then(|names| {
            let [first, second] = names.map(|name| field(fields, name));
            Some(if is_live(fields)? { format!("({},{})", first?, second?) } else { String::new() })
        }),
        row => Some(row.to_string()),
    };
    let is_cell = |value: &str| !Mark::of(value).is_text() || integer(value).is_some();
    line.filter(|line| values(line).all(is_cell)).ok_or_else(|| {
        Fault::new(format!("{} in its JSON is not a cell", quoted(&item.to_string())), REMEDY)
    })
}
