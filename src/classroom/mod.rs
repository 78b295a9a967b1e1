//! For teachers and students: a check of what a program printed, and handouts. No I/O.

mod check;
mod sheet;

pub(crate) use self::{
    check::{Assessment, Transcript},
    sheet::{Handout, Heading, MOST_STRIPS, Panel, Paper, Strip, soup_sheet},
};
