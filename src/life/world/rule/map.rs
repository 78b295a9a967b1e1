//! The MAP notation: a bit for each way that a cell and its neighbours can be, in base 64.

use base64::{
    Engine,
    alphabet::STANDARD,
    engine::{DecodePaddingMode, GeneralPurpose, general_purpose::NO_PAD},
};

use super::near::{Near, Neighbours};

const BASE_64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    NO_PAD
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

fn bytes_for(neighbours: Neighbours) -> usize {
    (2 << neighbours.offsets().len()) / 8
}

/// The cells that count, as a binary number. They come in reading order, but with two states
/// Golly takes the three rows of a hexagon's neighbours from the bottom up.
fn index(neighbours: Neighbours, states: u16, alive: bool, around: u8) -> usize {
    const MIDDLE: u8 = 8;
    let order: &[u8] = match neighbours {
        Neighbours::Moore => &[0, 1, 2, 3, MIDDLE, 4, 5, 6, 7],
        Neighbours::VonNeumann => &[1, 3, MIDDLE, 4, 6],
        Neighbours::Hexagonal if states == 2 => &[6, 7, 3, MIDDLE, 4, 0, 1],
        Neighbours::Hexagonal => &[0, 1, 3, MIDDLE, 4, 6, 7],
    };
    let block = usize::from(alive) << MIDDLE | usize::from(around);
    order.iter().fold(0, |index, bit| index << 1 | block >> bit & 1)
}

/// Reads what follows `MAP`.
pub fn read(letters: &str, states: u16) -> Option<Near> {
    let bytes = BASE_64.decode(letters).ok()?;
    let neighbours = Neighbours::ALL.into_iter().find(|&kind| bytes_for(kind) == bytes.len())?;
    Some(Near::of(neighbours, |alive, around| {
        let index = index(neighbours, states, alive, around);
        bytes[index / 8] << (index % 8) >= 0x80
    }))
}

pub fn write(near: Near, states: u16) -> String {
    let mut bytes = vec![0; bytes_for(near.neighbours)];
    for (alive, around) in (0..=u8::MAX).flat_map(|around| [(false, around), (true, around)]) {
        let index = index(near.neighbours, states, alive, around);
        bytes[index / 8] |= u8::from(near.lives(alive, around)) << 7 >> (index % 8);
    }
    BASE_64.encode(bytes)
}
