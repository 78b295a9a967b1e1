//! The front door in a browser: an address, checked into the command line's settings, to the player.

mod address;
mod lessons;
mod link;
#[cfg(target_family = "wasm")]
mod resuming;
mod share;
#[cfg(target_family = "wasm")]
mod start;
#[cfg(test)]
mod tests;

#[cfg(target_family = "wasm")]
pub use self::start::main;
