//! PBM and PNG images, a pixel a cell.

use std::io::Cursor;

use image::{ImageDecoder, codecs::pnm::PnmDecoder};

use super::{
    cells::{Cells, TooLarge},
    error::{Fault, quoted},
    pattern::{Hints, Pattern, Reading, is_far_rarer},
};
use crate::life::{Cell, Size};

/// A pixel's brightness, unless it is transparent. No two colours have the same.
type Shade = Option<u64>;

/// As many as in 16,384 by 16,384. Each is looked at three times.
const MOST_PIXELS: i64 = 1 << 28;
const WHITE: u64 = shade([0xffff; 3]);

const fn shade([red, green, blue]: [u64; 3]) -> u64 {
    (77 * red + 150 * green + 29 * blue) << 32 | red << 16 | green
}

/// The image in these bytes, unless they are no image.
pub fn read(bytes: &[u8], hints: &Hints) -> Option<Result<Pattern, Fault<'static>>> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(read_png(bytes, hints)),
        [b'P', b'4', b' ' | b'\t' | b'\r' | b'\n', ..] => read_pbm(bytes, hints),
        [b'P', b'1', b' ' | b'\t' | b'\r' | b'\n', ..] => {
            // The format allows comments among the pixels too, and the decoder does not.
            let lines = bytes.split(|byte| b"\r\n".contains(byte));
            let lines: Vec<_> =
                lines.filter_map(|line| line.split(|&byte| byte == b'#').next()).collect();
            read_pbm(&lines.join(&b'\n'), hints)
        }
        _ => None,
    }
}

/// `None` if no size follows, since a title can start with `P1` too.
fn read_pbm(bytes: &[u8], hints: &Hints) -> Option<Result<Pattern, Fault<'static>>> {
    let mut rest = bytes;
    let decoder = PnmDecoder::new(&mut rest).ok()?;
    let (cols, rows) = decoder.dimensions();
    let size = Size::new(rows.into(), cols.into());
    if !fits(size) {
        return Some(Err(too_large()));
    }
    let mut pixels = vec![0; size.area() as usize];
    if decoder.read_image(&mut pixels).is_err() || bytes[1] == b'1' && !rest.trim_ascii().is_empty()
    {
        let problem = format!(
            "this PBM image is {cols} wide and {rows} high, but it does not hold {} pixels of 0 or 1",
            size.area()
        );
        return Some(Err(Fault::new(problem, "correct its size, or save it again")));
    }
    // The format says that a 1 is ink, which the decoder gives as black.
    let hints = &Hints { live: hints.live.clone().or(Some("dark".into())), ..Hints::default() };
    Some(cells(size, pixels.iter().map(|&pixel| Some(if pixel == 0 { 0 } else { WHITE })), hints))
}

fn fits(size: Size) -> bool {
    size.is_within_limits() && size.area() <= MOST_PIXELS
}

fn too_large() -> Fault<'static> {
    Fault::new(
        "the image is too large, or empty: it may have 1 to 65,536 pixels a side, and 2^28 in all",
        "a pixel is a cell, so scale it to the size of the world",
    )
}

fn read_png(bytes: &[u8], hints: &Hints) -> Result<Pattern, Fault<'static>> {
    let damaged = |error: png::DecodingError| {
        Fault::new(
            format!("its PNG data cannot be read: {error}"),
            "it may be damaged or cut short: save it again",
        )
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let size = Size::new(reader.info().height.into(), reader.info().width.into());
    let length = reader.output_buffer_size().filter(|_| fits(size));
    let mut pixels = bytemuck::try_zeroed_vec(length.ok_or_else(too_large)?)
        .map_err(|()| TooLarge::Memory.at(""))?;
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let bytes = if frame.bit_depth == png::BitDepth::Sixteen { 2 } else { 1 };
    let samples = frame.color_type.samples();
    let shade = move |pixel: &[u8]| {
        // An 8-bit sample is taken twice, which spreads it over 16 bits.
        let sample =
            |at: usize| u64::from(pixel[at * bytes]) << 8 | u64::from(pixel[(at + 1) * bytes - 1]);
        let is_clear = matches!(samples, 2 | 4) && sample(samples - 1) < 0x8000;
        (!is_clear).then(|| shade(if samples < 3 { [0; 3] } else { [0, 1, 2] }.map(sample)))
    };
    let size = Size::new(frame.height.into(), frame.width.into());
    cells(size, pixels[..frame.buffer_size()].chunks(samples * bytes).map(shade), hints)
}

/// Parts the shades midway between the darkest and the lightest. The far rarer half is live.
fn cells(
    size: Size,
    shades: impl Iterator<Item = Shade> + Clone,
    hints: &Hints,
) -> Result<Pattern, Fault<'static>> {
    let drawn = || shades.clone().flatten();
    let (darkest, lightest) =
        drawn().fold((WHITE, 0), |(least, most), shade| (shade.min(least), shade.max(most)));
    let is_plain = darkest == lightest;
    let middle = if is_plain { WHITE / 2 } else { darkest.midpoint(lightest) };
    let (mut dark, mut light, mut has_more_shades) = (0, 0, false);
    for shade in drawn() {
        dark += i64::from(shade <= middle);
        light += i64::from(shade > middle);
        has_more_shades |= shade != darkest && shade != lightest;
    }
    let dark_is_live = match hints.live.as_deref().map(str::to_ascii_lowercase).as_deref() {
        Some("dark" | "black" | "1") => true,
        Some("light" | "white" | "0") => false,
        Some(other) => {
            let problem = format!("it is an image, whose cells are not marked {}", quoted(other));
            return Err(Fault::new(problem, "give --live dark or --live light"));
        }
        // One shade is the drawing, unless it is a blank page.
        None if is_plain => dark > 0 || light == size.area(),
        None if is_far_rarer(dark.min(light) as u64, dark.max(light) as u64) => dark < light,
        None => {
            let problem =
                format!("it has {dark} dark pixels and {light} light, so either could be live");
            let readings = ["dark", "light"].map(|shade| Reading::of_live(shade, shade));
            return Err(Fault::new(problem, "say which").offering(readings));
        }
    };

    let mut cells = Cells::default();
    let places = (0..size.rows).flat_map(|row| (0..size.cols).map(move |col| Cell::new(row, col)));
    for (cell, shade) in places.zip(shades) {
        if shade.is_some_and(|shade| (shade <= middle) == dark_is_live) {
            cells.add_run(cell, 1).map_err(|limit| limit.at(""))?;
        }
    }
    let notes = [
        has_more_shades.then(|| "its shades were parted into dark and light".to_owned()),
        (dark == size.area() && hints.live.is_none())
            .then(|| "it is all dark, which was read as live; --live light swaps that".to_owned()),
        (!dark_is_live && hints.live.is_none())
            .then(|| "its light pixels were read as live; --live dark swaps them".to_owned()),
    ];
    Ok(Pattern {
        notes: notes.into_iter().flatten().collect(),
        ..Pattern::whole_world(cells, size)
    })
}
