//! For teachers and students: a check of what a program printed, marks for it, and handouts. No I/O.

mod check;
pub(crate) mod grade;
mod sheet;

pub(crate) use self::{
    check::{Assessment, Doubt, Transcript},
    sheet::{Handout, Heading, MOST_STRIPS, Panel, Paper, Strip, soup_sheet},
};
