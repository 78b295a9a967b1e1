//! `cgol hunt`: tries many soups and lists the best.

mod command;
mod describe;
mod sheet;
mod table;

pub use self::command::{Args, execute};
