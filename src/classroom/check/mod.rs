//! Holds what a student's program printed against the rule, and looks for its mistake.

mod advice;
mod assessment;
mod examination;
mod feedback;
mod fitting;
mod layout;
mod mistakes;
mod numbers;
mod picture;
mod replay;
mod screen;
mod stacking;
mod transcript;

pub use self::{
    assessment::{Assessment, Doubt},
    examination::Printed,
    feedback::prose,
    mistakes::Mistake,
    picture::Picture,
    transcript::{Frame, Transcript},
};
