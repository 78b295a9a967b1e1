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

pub fn write_still(file: &File, picture: &Picture, is_clear: bool) -> io::Result<()> {
    let colour = if is_clear { ColorType::Rgba } else { ColorType::Rgb };
    let mut encoder = Encoder::new(file, picture.size.x, picture.size.y);
    encoder.set_color(colour);
    let mut writer = encoder.write_header()?;
    let levels = picture.pixels.iter().flat_map(|pixel| &pixel[..colour.samples()]);
    writer.write_image_data(&levels.copied().collect::<Vec<_>>())?;
    Ok(writer.finish()?)
}

pub struct Apng<'a> {
    file: GrowingFile<'a>,
    writer: Writer<GrowingFile<'a>>,
    delays: Delays,
    frames: u32,
    blend: BlendOp,
}

impl<'a> Apng<'a> {
    /// In a film that `is_clear`, each picture takes the place of the last.
    pub fn new(file: &'a File, size: UVec2, is_clear: bool) -> io::Result<Self> {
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
            blend: if is_clear { BlendOp::Source } else { BlendOp::Over },
        })
    }

    pub fn add(&mut self, patch: &Patch, until: f64) -> io::Result<()> {
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(patch.rect.width(), patch.rect.height())?;
        self.writer.set_frame_position(patch.rect.min.x, patch.rect.min.y)?;
        self.writer.set_blend_op(self.blend)?;
        for delay in self.delays.until(until) {
            self.writer.set_frame_delay(delay, DELAYS_PER_SECOND)?;
            self.writer.write_image_data(patch.pixels.as_flattened())?;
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
