//! Decodes films, and reads the cells back out of a picture in the default theme.

use std::{fs::File, io::BufReader, path::Path, process::Command};

use super::World;

pub const GROUND: [u8; 3] = [0x0b, 0x0f, 0x19];
pub const CELL: [u8; 3] = [0x5e, 0xea, 0xd4];
pub const ACCENT: [u8; 3] = [0xff, 0xc8, 0x61];
const BORDER: [u8; 3] = [0x3d, 0x4b, 0x6b];

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

pub fn is_near(a: [u8; 3], b: [u8; 3], tolerance: u8) -> bool {
    (0..3).all(|channel| a[channel].abs_diff(b[channel]) <= tolerance)
}

impl Picture {
    fn blank(width: usize, height: usize) -> Self {
        Self { width, pixels: vec![[0; 3]; width * height] }
    }

    /// Lays RGBA pixels over this picture.
    fn overlay(&mut self, [left, top, width]: [usize; 3], rgba: &[u8]) {
        for (index, &[r, g, b, _]) in
            rgba.as_chunks().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0)
        {
            self.pixels[(top + index / width) * self.width + left + index % width] = [r, g, b];
        }
    }

    /// The left, top, right and bottom of the border, found by its long straight sides.
    pub fn border(&self) -> Option<[usize; 4]> {
        let height = self.pixels.len() / self.width;
        let is_border = |x: usize, y: usize| is_near(self.pixels[y * self.width + x], BORDER, 14);
        let is_side = |length: usize, at: &dyn Fn(usize) -> bool| {
            (0..length).map(at).collect::<Vec<_>>().split(|on| !on).any(|run| run.len() > 30)
        };
        let across: Vec<_> =
            (0..self.width).filter(|&x| is_side(height, &|y| is_border(x, y))).collect();
        let (left, right) = (*across.first()?, *across.last()? + 1);
        let is_across = |&y: &usize| {
            (left..right).filter(|&x| is_border(x, y)).count() * 3 > (right - left) * 2
        };
        Some([left, (0..height).find(is_across)?, right, (0..height).rfind(is_across)? + 1])
    }

    /// The pixel in the middle of a cell, in a world of this many rows and columns that is all on show.
    pub fn middle_of(
        &self,
        (rows, cols): (usize, usize),
    ) -> Option<impl Fn(usize, usize) -> (usize, usize) + use<>> {
        let [left, top, right, bottom] = self.border()?;
        // The rim between the border and the cells is the same all round.
        let pitch = ((right - left) / cols).min((bottom - top) / rows);
        let pitch = (1..=pitch).rev().find(|pitch| {
            right - left - pitch * cols == bottom - top - pitch * rows
                && right - left - pitch * cols >= 6
        })?;
        let rim = (right - left - pitch * cols) / 2;
        Some(move |row, col| {
            (left + rim + col * pitch + pitch / 2, top + rim + row * pitch + pitch / 2)
        })
    }

    /// The cells on show, in a world of the size of `like`.
    pub fn cells(&self, like: &World) -> Option<World> {
        let (rows, cols) = (like.0.len(), like.0[0].len());
        let middle = self.middle_of((rows, cols))?;
        let is_alive = |(x, y): (usize, usize)| is_near(self.pixels[y * self.width + x], CELL, 24);
        Some(World(
            (0..rows)
                .map(|row| (0..cols).map(|col| is_alive(middle(row, col))).collect())
                .collect(),
        ))
    }

    /// The left, top, right and bottom of all that has this colour.
    pub fn extent_of(&self, colour: [u8; 3]) -> Option<[usize; 4]> {
        let found = self.pixels.iter().enumerate().filter(|&(_, &pixel)| is_near(pixel, colour, 2));
        let places = found.map(|(index, _)| (index % self.width, index / self.width));
        let boxes = places.map(|(x, y)| [x, y, x + 1, y + 1]);
        boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    }

    pub fn count(&self, colour: [u8; 3], tolerance: u8) -> usize {
        self.pixels.iter().filter(|&&pixel| is_near(pixel, colour, tolerance)).count()
    }
}

/// Each picture of a GIF, APNG or PNG, and the seconds that it lasts.
pub fn decode(path: &Path) -> Vec<(Picture, f64)> {
    let file = BufReader::new(File::open(path).unwrap());
    let mut pictures = Vec::new();
    if path.extension().unwrap() == "gif" {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(file).unwrap();
        assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
        let mut canvas = Picture::blank(decoder.width().into(), decoder.height().into());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            canvas.overlay([frame.left, frame.top, frame.width].map(usize::from), &frame.buffer);
            pictures.push((canvas.clone(), f64::from(frame.delay) / 100.0));
        }
        return pictures;
    }
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut canvas = Picture::blank(reader.info().width as usize, reader.info().height as usize);
    let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
    for _ in 0..reader.info().animation_control.map_or(1, |animation| animation.num_frames) {
        let frame = reader.next_frame(&mut buffer).unwrap();
        let control = reader.info().frame_control.unwrap_or_default();
        canvas.overlay(
            [control.x_offset, control.y_offset, frame.width].map(|n| n as usize),
            &buffer[..frame.buffer_size()],
        );
        pictures
            .push((canvas.clone(), f64::from(control.delay_num) / f64::from(control.delay_den)));
    }
    pictures
}

/// The pictures that ffmpeg gets from an input, given by its options.
pub fn through_ffmpeg(mut ffmpeg: Command, width: usize, height: usize) -> Vec<Picture> {
    let output = ffmpeg
        .args(
            "-v error -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -"
                .split(' '),
        )
        .output()
        .unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    output
        .stdout
        .chunks(3 * width * height)
        .map(|bytes| Picture { width, pixels: bytes.as_chunks().0.to_vec() })
        .collect()
}

/// The codec, width, height, pixel format and number of pictures of a video.
pub fn probe(path: &Path) -> String {
    let options = "-v error -select_streams v -count_frames -of csv=p=0 -show_entries stream=codec_name,width,height,pix_fmt,nb_read_frames";
    let output = Command::new("ffprobe").args(options.split(' ')).arg(path).output().unwrap();
    assert!(output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}
