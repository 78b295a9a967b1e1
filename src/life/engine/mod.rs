//! How cells are stored and stepped. It is private behind `Grid`.

pub mod kernel;
pub mod stepper;
pub mod tile;
