//! Each kind of file with its right result, each refusal with its place, and round trips.

mod courses;
mod images;
mod kinds;
mod refusals;
mod saving;
mod support;
