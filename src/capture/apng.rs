//! PNG stills, and APNG, in which each picture stores only what changed.

use std::io;

use bevy::math::UVec2;
use png::{BlendOp, ColorType, Encoder, Writer};

use super::{
    animation::{Delays, GrowingFile},
    picture::{Patch, Picture},
};
use crate::platform::saving::File;

const DELAYS_PER_SECOND: u16 = 1000;
/// The animation chunk's name follows the signature, the header chunk and its own length.
const ANIMATION_CHUNK: u64 = 8 + 25 + 4;
const END_CHUNK: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

pub fn write_still(file: &File, picture: &Picture) -> io::Result<()> {
    let mut encoder = Encoder::new(file, picture.size.x, picture.size.y);
    encoder.set_color(ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(
        &picture.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>(),
    )?;
    Ok(writer.finish()?)
}

pub struct Apng<'a> {
    file: GrowingFile<'a>,
    writer: Writer<GrowingFile<'a>>,
    delays: Delays,
    frames: u32,
}

impl<'a> Apng<'a> {
    pub fn new(file: &'a File, size: UVec2) -> io::Result<Self> {
        let file = GrowingFile::new(file, END_CHUNK);
        let mut encoder = Encoder::new(file.clone(), size.x, size.y);
        encoder.set_color(ColorType::Rgba);
        encoder.set_filter(png::Filter::Up);
        // The number of frames comes first in the file, and is put right after each one.
        encoder.set_animated(u32::MAX, 0)?;
        Ok(Self {
            file,
            writer: encoder.write_header()?,
            delays: Delays::new(DELAYS_PER_SECOND, 1),
            frames: 0,
        })
    }

    pub fn add(&mut self, patch: &Patch, until: f64) -> io::Result<()> {
        let pixels: Vec<_> = patch
            .pixels
            .iter()
            .map(|pixel| pixel.map_or([0; 4], |[r, g, b]| [r, g, b, u8::MAX]))
            .collect();
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(patch.rect.width(), patch.rect.height())?;
        self.writer.set_frame_position(patch.rect.min.x, patch.rect.min.y)?;
        self.writer.set_blend_op(BlendOp::Over)?;
        for delay in self.delays.until(until) {
            self.writer.set_frame_delay(delay, DELAYS_PER_SECOND)?;
            self.writer.write_image_data(pixels.as_flattened())?;
            self.frames += 1;
        }
        self.file.commit()?;
        self.write_frame_count()
    }

    fn write_frame_count(&self) -> io::Result<()> {
        let loops_for_ever = [0; 4];
        let chunk = [*b"acTL", self.frames.to_be_bytes(), loops_for_ever].concat();
        let mut checksum = flate2::Crc::new();
        checksum.update(&chunk);
        self.file.write_at(ANIMATION_CHUNK, &[&chunk[..], &checksum.sum().to_be_bytes()].concat())
    }
}
