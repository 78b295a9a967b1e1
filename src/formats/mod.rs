//! Bytes to patterns and worlds to bytes.

mod cells;
mod credits;
mod error;
mod fields;
mod foreign;
mod frame;
mod image;
mod life10x;
mod macrocell;
mod mcell;
mod pattern;
mod plain;
mod read;
mod rle;
mod rule_file;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub(crate) use self::{
    cells::Cells,
    credits::Credits,
    error::{FormatError, printable},
    frame::write as write_frame,
    pattern::{Hints, MadeFor, Pattern, Reading},
    read::{read, read_with},
    text::{MAX_TEXT, MAX_TEXT_BYTES, decode, unzip},
    write::Format,
};
