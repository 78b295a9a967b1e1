//! Grades a program by trials. Whoever calls it runs them.

mod assignment;
mod checks;
mod gradebook;
mod report;
mod seeds;
mod shrinking;
mod trial;

pub use self::{
    assignment::{Assignment, SIDES},
    gradebook::{feedback_page, write_gradebook},
    report::{Report, Runner},
    trial::{Exit, Question, Recording, Trial},
};
