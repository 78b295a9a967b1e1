//! For teachers and students: a check of what a program printed, marks for it, and handouts. No I/O.

mod check;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod grade;
mod sheet;

pub(crate) use self::{
    check::Printed,
    sheet::{Chart, Handout, Heading, MOST_STRIPS, Panel, Paper, Strip, chart_sheet, soup_sheet},
};
