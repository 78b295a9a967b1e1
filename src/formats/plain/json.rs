//! JSON with one list in it: of cells, or of rows.

use serde_json::{Map, Value};

use super::{
    drawing,
    heading::Heading,
    layout::{Layout, Reader, Rows},
    list::{self, Extent, Order},
    marks::{Mark, ONE, ZERO},
    numbers::{Announced, FILLERS, Label, Number, is_among, label_of},
    read::read_body,
    values::{integer, is_padding},
};
use crate::{
    formats::{
        error::{Fault, quoted},
        fields::read_rule,
        pattern::{Hints, Pattern},
    },
    life::Cell,
};

/// A tree of values takes many times the memory of its text.
const LONGEST: usize = 32 << 20;
const REMEDY: &str = r#"give one list of cells, such as [[1, 2], [2, 3]] or [{"x": 2, "y": 1}], or one list of rows"#;
/// Under these keys, rows of two 0s and 1s are a grid and not coordinates.
const GRID_KEYS: &str = "grid board matrix world rows";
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
    read_value(&root, hints).map_err(Fault::without_place)
}

fn read_value<'a>(root: &'a Value, hints: &Hints) -> Result<Pattern, Fault<'a>> {
    let mut fields = Fields::default();
    fields.search("", "", root)?;
    let (key, items) = match fields.lists[..] {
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
    let mut rest = fields.sides.clone();
    let size = Announced::take(&mut rest);
    let mut pattern = if items[0].is_string() {
        // Rows in quotes are the lines of a drawing.
        let body = items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n");
        let sides = size.map(|_| fields.sides).unwrap_or_default();
        read_body(Heading::of_numbers(sides, &body), hints).map_err(Fault::without_place)?
    } else if items[0].is_object() || pair(&items[0]).is_some() && !is_among(key, GRID_KEYS) {
        let pairs = || {
            items.iter().filter_map(|item| live_cell(item).transpose()).map(|cell| Ok((cell?, "")))
        };
        let named = items[0].is_object().then_some(Order::RowFirst);
        list::place(pairs(), Extent::of(pairs())?, size, named, hints)?
    } else {
        drawing::read_rows(items, Layout::Lists, size, "", hints)?
    };
    let skipped = rest.iter().map(|side| side.line).chain(fields.others);
    let skipped: Vec<_> = skipped.take(10).map(quoted).collect();
    pattern.notes.extend(
        (!skipped.is_empty())
            .then(|| format!("in its JSON, nothing was taken from {}", skipped.join(", "))),
    );
    Ok(Pattern { rule: fields.rule.map(read_rule).transpose()?, ..pattern })
}

#[derive(Default)]
struct Fields<'a> {
    /// The lists that may be cells, with their keys.
    lists: Vec<(&'a str, &'a [Value])>,
    /// The numbers that give a size, each at its key.
    sides: Vec<Number<'a>>,
    rule: Option<&'a str>,
    others: Vec<&'a str>,
}

impl<'a> Fields<'a> {
    fn search(&mut self, parent: &str, key: &'a str, value: &'a Value) -> Result<(), Fault<'a>> {
        let side = |value, label| Number { value, label, line: key };
        let is_size = !key.is_empty() && core_of(key).is_empty();
        match (value, side_named(parent, key)) {
            (Value::Null, _) => {}
            _ if is_among(key, "rule rulestring") => {
                self.rule = Some(value.as_str().ok_or_else(|| not("a rule", value))?)
            }
            (Value::Object(fields), _) => {
                fields.iter().try_for_each(|(inner, value)| self.search(key, inner, value))?
            }
            (Value::Array(items), _) if is_cells(items) => self.lists.push((key, items)),
            (Value::Array(items), _)
                if items.iter().any(|item| item.is_array() || item.is_object()) =>
            {
                items.iter().try_for_each(|item| self.search(parent, key, item))?
            }
            (_, Some(label)) => self.sides.push(side(
                whole(value).ok_or_else(|| not("a number of cells", value))?,
                Some(label),
            )),
            _ => match pair(value).filter(|_| is_size) {
                Some(Cell { row, col }) => self.sides.extend([side(row, None), side(col, None)]),
                None if self.others.last() == Some(&key) => {}
                None => self.others.push(key),
            },
        }
        Ok(())
    }
}

/// What is left of a key without words such as `grid` and `size`: the `width` of `gridWidth`.
fn core_of(key: &str) -> String {
    let fillers = FILLERS.split(' ').filter(|filler| filler.len() > 2).chain(["_of_", "_", "-"]);
    fillers.fold(key.to_lowercase(), |key, filler| key.replace(filler, ""))
}

/// The side that a key gives, as `rows`, `gridWidth` and `fieldX` do, or `y` in `size`.
fn side_named(parent: &str, key: &str) -> Option<Label> {
    let is_of_size = key.len() > 1 || is_among(parent, "size dimensions dims");
    match &*core_of(key) {
        "x" if is_of_size => Some(Label::Cols),
        "y" if is_of_size => Some(Label::Rows),
        word => label_of(word).filter(|label| matches!(label, Label::Rows | Label::Cols)),
    }
}

/// Whether these are cells or rows, going by the first. Rows as strings use few characters.
fn is_cells(list: &[Value]) -> bool {
    match list.first() {
        Some(Value::Object(fields)) => place(fields).is_some(),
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

/// `5`, `5.0` or `"5"`.
fn whole(value: &Value) -> Option<i64> {
    integer(value.to_string().trim_matches('"'))
}

/// `[3, 4]` or `"3x4"`.
fn pair(value: &Value) -> Option<Cell> {
    match (value.as_array().map(Vec::as_slice), value.as_str()) {
        (Some([row, col]), _) => Some(Cell::new(whole(row)?, whole(col)?)),
        (_, text) => text?
            .split_once('x')
            .and_then(|(row, col)| Some(Cell::new(integer(row.trim())?, integer(col.trim())?))),
    }
}

/// The row and the column in an object.
fn place(fields: &Map<String, Value>) -> Option<[&Value; 2]> {
    let named = |order| fields.iter().find(|(key, _)| Order::opened_by(key) == Some(order));
    Some([named(Order::RowFirst)?.1, named(Order::ColFirst)?.1])
}

/// A cell is live unless it says otherwise.
fn live_cell(item: &Value) -> Result<Option<Cell>, Fault<'static>> {
    let of_object = |fields: &Map<String, Value>| {
        let [row, col] = place(fields)?.map(whole);
        let under = |keys| {
            fields
                .iter()
                .find(|(key, _)| is_among(key, keys))
                .map(|(_, state)| text_of(state).map(Mark::of))
        };
        let is_true = |state| match state {
            Some(ONE) => Some(true),
            Some(ZERO) => Some(false),
            Some(Mark::Text(word)) if is_among(word, "live on yes") => Some(true),
            Some(Mark::Text(word)) if is_among(word, "off no") => Some(false),
            _ => None,
        };
        let is_live = match under(DEAD_KEYS) {
            Some(state) => !is_true(state)?,
            None => under(LIVE_KEYS).map_or(Some(true), is_true)?,
        };
        Some(is_live.then_some(Cell::new(row?, col?)))
    };
    item.as_object()
        .map_or_else(|| pair(item).map(Some), of_object)
        .ok_or_else(|| not("a cell", item))
}

/// The text of a mark. No other number than 0 and 1 is one.
fn text_of(value: &Value) -> Option<&str> {
    match value {
        Value::String(text) => Some(if text.is_empty() { " " } else { text }),
        _ => [false, true].into_iter().zip(["0", "1"]).find_map(|(is_live, text)| {
            (*value == is_live || value.as_f64() == Some(is_live.into())).then_some(text)
        }),
    }
}

impl<'a> Rows<'a> for &'a [Value] {
    fn scan(self, reader: &mut impl Reader<'a>) -> Result<(), Fault<'a>> {
        self.iter().try_for_each(|row| {
            for item in row.as_array().ok_or_else(|| not("a row", row))? {
                let at = text_of(item).ok_or_else(|| not("a cell", item))?;
                reader.mark(Mark::of(at), at)?;
            }
            reader.end_row("")
        })
    }
}

fn not(what: &str, value: &Value) -> Fault<'static> {
    Fault::new(format!("{} in its JSON is not {what}", quoted(&value.to_string())), REMEDY)
}
