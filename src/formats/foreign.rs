//! Files that people take for patterns, each refused as what it is.

use super::error::Fault;

const FROM_GOLLY: &str = "open it in Golly, and save the pattern as RLE";
const WEB_PAGE: (&str, &str) = (
    "it is a web page (HTML), not a pattern",
    "download the pattern file itself, or paste its text into a new file",
);

/// How each opens, what it is, and what to do.
const SIGNATURES: [(&str, (&str, &str)); 5] = [
    (
        "PK\u{3}\u{4}",
        (
            "it is a zip archive, or a document such as .xlsx that is one",
            "unpack it and open the pattern inside; from a spreadsheet, export CSV",
        ),
    ),
    (
        "3D version=",
        ("it is a 3D pattern (.rle3), and cgol plays flat worlds", "Golly's 3D.lua plays it"),
    ),
    ("<!DOCTYPE", WEB_PAGE),
    ("<html", WEB_PAGE),
    ("<?xml", WEB_PAGE),
];

pub fn refuse(text: &str) -> Result<(), Fault<'static>> {
    let signed = SIGNATURES.into_iter().find(|(signature, _)| opens_with(text, signature));
    // A script often holds an RLE, which is only a part of what it builds.
    let has_line = |is_it: fn(&str) -> bool| text.lines().take(1000).any(is_it);
    let (problem, remedy) = match signed {
        Some((_, words)) => words,
        None if has_line(|line| line.starts_with("local ") && line.contains('=')) => {
            ("it is a Lua script, not a pattern", FROM_GOLLY)
        }
        None if has_line(|line| {
            line.starts_with("import golly") || line.starts_with("from glife")
        }) =>
        {
            ("it is a Python script, not a pattern", FROM_GOLLY)
        }
        None if text.contains('\0') => {
            ("it is a binary file, not text", "save the pattern as plain text in UTF-8")
        }
        None => return Ok(()),
    };
    Err(Fault::new(problem, remedy))
}

pub fn opens_with(text: &str, signature: &str) -> bool {
    let start = text.trim_start().get(..signature.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(signature))
}
