//! All that differs between a desktop and a browser.

pub mod clock;
pub mod interrupt;
