//! What a world becomes and what it holds: fates, objects and symmetry.

mod ancestry;
mod census;
mod checkpoints;
mod colony;
mod edit;
mod edit_log;
mod fate;
mod rhythm;
mod ring;
mod run;
mod run_log;
mod ship;
mod stop;
mod symmetry;
#[cfg(test)]
mod tests;
mod velocity;
mod watcher;

pub use self::{
    ancestry::{Ancestry, Origin},
    census::{
        Census, Object, ObjectCounts, Species, apgcode_of, known_names, name_for, read_apgcode,
    },
    colony::colony,
    edit::{Change, Edit, Impact},
    edit_log::EditLog,
    fate::{Cycle, Fate, FateKind},
    rhythm::has_rhythm,
    run::{Halt, Run, Search},
    run_log::RunLog,
    ship::Ship,
    stop::{Progress, Stop, Stopped, Supervisor},
    symmetry::{all_symmetries, symmetries},
    watcher::{Answer, Courses, Finding, Forecast, POPULATION_LIMIT, Question, Watcher},
};
