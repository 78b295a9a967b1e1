//! What `cgol record` shows and when: worked out from the world's fate before anything is drawn.

mod cues;
mod shots;
#[cfg(test)]
mod tests;
mod ticks;

pub use self::ticks::Script;
