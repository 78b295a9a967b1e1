//! The states of a world's cells, as layers of one bit a cell.
//!
//! | Layer | Holds |
//! |---|---|
//! | 0 | The cells in state 1. A world with two states has no other layer |
//! | 1 | Those in later states, such as dying ones |
//! | 2 and on | The binary digits of such a cell's age, which is its state less 2 |

/// A bit for each layer that holds a cell in this state.
#[inline(always)]
pub fn layers_of(state: u8) -> u16 {
    match state.checked_sub(2) {
        Some(age) => u16::from(age) << 2 | 0b10,
        None => state.into(),
    }
}

/// The state of a cell that these layers hold.
pub fn state_in(layers: u16) -> u8 {
    ((layers & 0b11) + (layers >> 2)) as u8
}
