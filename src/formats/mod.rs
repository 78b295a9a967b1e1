//! Bytes to patterns and worlds to bytes.

mod cells;
mod credits;
mod error;
mod fields;
mod frame;
mod life10x;
mod macrocell;
mod pattern;
mod picture;
mod read;
mod rle;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub(crate) use self::{
    cells::Cells,
    error::printable,
    frame::write as write_frame,
    pattern::{Hints, MadeFor, Pattern},
    read::read,
    text::{MAX_TEXT_BYTES, decode},
    write::Format,
};
