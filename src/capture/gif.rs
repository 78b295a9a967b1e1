//! GIF: each picture stores only what changed, with a palette of its own.

use std::io;

use bevy::{math::UVec2, platform::collections::HashMap};
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::{
    animation::{Delays, GrowingFile},
    picture::{Patch, Pixel},
};
use crate::platform::saving::File;

/// Browsers stretch anything shorter than two hundredths of a second to ten.
const SHORTEST_DELAY: u64 = 2;
const TRAILER: &[u8] = b";";
const TRANSPARENT: u8 = 0;
/// A colour with this many pixels is a flat one.
const FLAT_PIXELS: usize = 9;
/// A squared distance in RGB that cannot be seen in a few stray pixels.
const LOOKS_THE_SAME: u32 = 3 * 12 * 12;

pub struct Gif<'a> {
    encoder: Encoder<GrowingFile<'a>>,
    delays: Delays,
    dispose: DisposalMethod,
}

impl<'a> Gif<'a> {
    /// In a film that `is_clear`, each picture is wiped away before the next.
    pub fn new(file: &'a File, size: UVec2, is_clear: bool) -> io::Result<Self> {
        let mut encoder =
            Encoder::new(GrowingFile::new(file, TRAILER), size.x as u16, size.y as u16, &[])
                .map_err(as_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        let dispose = if is_clear { DisposalMethod::Background } else { DisposalMethod::Keep };
        Ok(Self { encoder, delays: Delays::new(100, SHORTEST_DELAY), dispose })
    }

    pub fn add(&mut self, patch: &Patch, until: f64) -> io::Result<()> {
        let (palette, indices) = index(&patch.pixels);
        let mut frame = Frame {
            left: patch.rect.min.x as u16,
            top: patch.rect.min.y as u16,
            width: patch.rect.width() as u16,
            height: patch.rect.height() as u16,
            dispose: self.dispose,
            transparent: Some(TRANSPARENT),
            palette: Some(palette.into_flattened()),
            buffer: indices.into(),
            ..Frame::default()
        };
        for delay in self.delays.until(until) {
            frame.delay = delay;
            self.encoder.write_frame(&frame).map_err(as_io)?;
        }
        self.encoder.get_ref().commit()
    }
}

/// Flat colours are kept exactly. A rare one, from the edge of a letter, takes a kept colour that
/// looks the same if there is one, since a short palette makes a much smaller picture.
fn index(pixels: &[Pixel]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let runs = || pixels.chunk_by(Pixel::eq);
    let shown = |[r, g, b, alpha]: Pixel| (alpha > 0).then_some([r, g, b]);
    let mut counts = HashMap::<[u8; 3], usize>::new();
    for run in runs() {
        if let Some(colour) = shown(run[0]) {
            *counts.entry(colour).or_default() += run.len();
        }
    }
    let mut colours: Vec<_> = counts.keys().copied().collect();
    colours.sort_by_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    let distance = |a: [u8; 3], b: [u8; 3]| {
        (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum::<u32>()
    };
    let palette_with = |apart: u32| {
        let mut palette = vec![[0; 3]];
        for &colour in &colours {
            let least =
                if counts[&colour] >= FLAT_PIXELS { apart } else { apart.max(LOOKS_THE_SAME) };
            if least == 0 || palette[1..].iter().all(|&kept| distance(kept, colour) > least) {
                palette.push(colour);
            }
            if palette.len() > 256 {
                return None;
            }
        }
        Some(palette)
    };
    // A glow has too many colours to keep, so they are thinned evenly until the rest fit.
    let palette = (0..).map(|step: u32| 3 * step.pow(3)).find_map(palette_with).unwrap_or_default();

    let nearest = |colour| {
        (1..palette.len()).min_by_key(|&index| distance(palette[index], colour)).unwrap_or(0) as u8
    };
    let places: HashMap<_, _> = colours.iter().map(|&colour| (colour, nearest(colour))).collect();
    let mut indices = Vec::with_capacity(pixels.len());
    for run in runs() {
        indices.resize(
            indices.len() + run.len(),
            shown(run[0]).map_or(TRANSPARENT, |colour| places[&colour]),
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
