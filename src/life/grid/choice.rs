//! Which engine steps a world.

/// What steps a world. The cells come out the same on each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Whichever is measured to be faster
    #[default]
    Auto,
    /// Every busy cell at every tick, in vectors
    Tiles,
    /// Remembers what each square becomes; for the plane only
    HashLife,
}
