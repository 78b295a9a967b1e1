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

/// The cells that count, in reading order with the middle one among them, as a binary number.
fn index(neighbours: Neighbours, alive: bool, around: u8) -> usize {
    let add = |index: usize, bit: u8| match neighbours.bits() >> bit & 1 {
        1 => index << 1 | usize::from(around >> bit & 1),
        _ => index,
    };
    (4..8).fold((0..4).fold(0, add) << 1 | usize::from(alive), add)
}

/// Reads what follows `MAP`.
pub fn read(letters: &str) -> Option<Near> {
    let bytes = BASE_64.decode(letters).ok()?;
    let neighbours = Neighbours::ALL.into_iter().find(|&kind| bytes_for(kind) == bytes.len())?;
    Some(Near::of(neighbours, |alive, around| {
        let index = index(neighbours, alive, around);
        bytes[index / 8] << (index % 8) >= 0x80
    }))
}

pub fn write(near: Near) -> String {
    let mut bytes = vec![0; bytes_for(near.neighbours)];
    for (alive, around) in (0..=u8::MAX).flat_map(|around| [(false, around), (true, around)]) {
        let index = index(near.neighbours, alive, around);
        bytes[index / 8] |= u8::from(near.lives(alive, around)) << 7 >> (index % 8);
    }
    BASE_64.encode(bytes)
}
