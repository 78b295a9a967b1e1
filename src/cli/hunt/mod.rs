//! `cgol hunt`: tries many soups and lists the best.

mod args;
mod command;
mod describe;
mod sheet;
mod sweep;
mod table;

pub use self::{args::Args, command::execute};
