//! A film's soundtrack. `listener` watches the pictures go by, `score` turns what it saw into
//! notes, and `synth` plays them.

mod listener;
mod score;
mod synth;
#[cfg(test)]
mod tests;

pub use self::synth::{SAMPLE_RATE, Soundtrack};
pub use self::{listener::Listener, score::Score};
