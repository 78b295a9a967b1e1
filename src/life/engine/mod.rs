//! How cells are stored and stepped. It is private behind `Grid`.

pub mod general;
pub mod hashlife;
pub mod kernel;
pub mod layers;
pub mod painter;
pub mod row;
pub mod states;
pub mod stepper;
pub mod tile;
pub mod tiles;
