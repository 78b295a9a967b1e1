//! A rule table in a file: by itself, below an RLE, or in the comments of a macrocell file.

use super::error::Fault;
use crate::life::{Rule, Table};

/// Starts each line of a table that is kept in comments.
pub const TABLE_COMMENT: &str = "#@";

/// The text above a table, and the rule of that table if there is one.
pub fn split_off(text: &str) -> Result<(&str, Option<Rule>), Fault<'_>> {
    let starts_line = |&at: &usize| text[..at].trim_end_matches(' ').ends_with('\n') || at == 0;
    let start = text.match_indices(Table::HEADING).map(|(at, _)| at).find(starts_line);
    let Some((above, table)) = start.map(|start| text.split_at(start)) else {
        return Ok((text, in_comments(text)?));
    };
    let has_fence = above.contains("```") || above.contains("[code");
    let closes = ["\n```", "[/code]"].into_iter().filter_map(|fence| table.find(fence));
    let end = closes.min().filter(|_| has_fence).unwrap_or(table.len());
    Ok((above, Some(read(&table[..end])?)))
}

fn in_comments(text: &str) -> Result<Option<Rule>, Fault<'static>> {
    let comments = text.lines().skip(1).take_while(|line| line.starts_with('#'));
    let table: Vec<_> = comments.filter_map(|line| line.strip_prefix(TABLE_COMMENT)).collect();
    let table = Some(table.join("\n")).filter(|table| Table::opens(table));
    table.map(|table| read(&table).map_err(Fault::without_place)).transpose()
}

fn read(text: &str) -> Result<Rule, Fault<'_>> {
    let remedy = "correct the table; docs/tables.md describes its form";
    Table::read(text).map(Rule::from).map_err(|it| Fault::at(it.at, it.problem, remedy))
}
