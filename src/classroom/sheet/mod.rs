//! Pages to print, as SVG: black on white, so that a photocopier loses nothing.

mod board;
mod chart;
mod handout;
mod page;
mod soups;

pub use self::{
    chart::{Chart, chart_sheet},
    handout::Handout,
    page::{Heading, Paper},
    soups::{MOST_STRIPS, Panel, Strip, soup_sheet},
};
