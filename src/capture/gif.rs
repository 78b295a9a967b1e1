//! GIF: each picture stores only what changed, with a palette of its own.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
};

use bevy::{math::UVec2, platform::collections::HashMap};
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::{encoder::Delays, picture::Patch};

/// Browsers stretch anything shorter than two hundredths of a second to ten.
const SHORTEST_DELAY: u64 = 2;
const TRANSPARENT: u8 = 0;

pub struct Gif<'a> {
    encoder: Encoder<BufWriter<&'a File>>,
    delays: Delays,
}

impl<'a> Gif<'a> {
    pub fn new(file: &'a File, size: UVec2) -> io::Result<Self> {
        let mut encoder =
            Encoder::new(BufWriter::new(file), size.x as u16, size.y as u16, &[]).map_err(as_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        Ok(Self { encoder, delays: Delays::new(100, SHORTEST_DELAY) })
    }

    pub fn add(&mut self, patch: &Patch, until: f64) -> io::Result<()> {
        let (palette, indices) = index(&patch.pixels);
        let mut frame = Frame {
            left: patch.rect.min.x as u16,
            top: patch.rect.min.y as u16,
            width: patch.rect.width() as u16,
            height: patch.rect.height() as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            palette: Some(palette.into_flattened()),
            buffer: indices.into(),
            ..Frame::default()
        };
        for delay in self.delays.until(until) {
            frame.delay = delay;
            self.encoder.write_frame(&frame).map_err(as_io)?;
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(as_io)?.flush()
    }
}

/// The commonest 255 colours are kept exactly. Any others, which are edges of letters, take the nearest.
fn index(pixels: &[Option<[u8; 3]>]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let runs = || pixels.chunk_by(Option::eq);
    let mut counts = HashMap::<[u8; 3], usize>::new();
    for run in runs() {
        if let Some(colour) = run[0] {
            *counts.entry(colour).or_default() += run.len();
        }
    }
    let mut colours: Vec<_> = counts.keys().copied().collect();
    colours.sort_by_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    let palette: Vec<_> =
        std::iter::once([0; 3]).chain(colours.iter().copied()).take(256).collect();

    let distance = |a: [u8; 3], b: [u8; 3]| {
        (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum::<u32>()
    };
    let nearest = |colour| {
        (1..palette.len()).min_by_key(|&index| distance(palette[index], colour)).unwrap_or(0) as u8
    };
    let places: HashMap<_, _> = colours.iter().map(|&colour| (colour, nearest(colour))).collect();
    let mut indices = Vec::with_capacity(pixels.len());
    for run in runs() {
        indices.resize(
            indices.len() + run.len(),
            run[0].map_or(TRANSPARENT, |colour| places[&colour]),
        );
    }
    (palette, indices)
}

fn as_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
