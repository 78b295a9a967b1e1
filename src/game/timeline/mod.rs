//! The record of one run: its edits, the way back to any tick, and what became of it. No systems.

mod fate_watch;
mod graph;
mod history;
mod state;
#[cfg(test)]
mod tests;
mod verdict;

pub use self::{
    fate_watch::Conclusion,
    graph::Graph,
    history::History,
    state::{Stride, Timeline},
    verdict::Verdict,
};
