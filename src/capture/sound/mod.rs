//! A film's soundtrack. `listener` watches the pictures go by, `score` turns what it saw into
//! notes, and `synth` plays them.

mod listener;
mod score;
#[cfg(not(target_family = "wasm"))]
mod synth;
#[cfg(all(test, not(target_family = "wasm")))]
mod tests;

#[cfg(not(target_family = "wasm"))]
pub use self::synth::{SAMPLE_RATE, Soundtrack};
pub use self::{listener::Listener, score::Score};
