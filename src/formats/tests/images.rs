//! PBM and PNG, dark on light or the reverse.

use png::{BitDepth, ColorType};

use super::support::*;
use crate::formats::{self, Hints};

/// [`WORLD`], with these bytes for a live pixel and a dead one.
fn png(colour: ColorType, depth: BitDepth, live: &[u8], dead: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 4, 3);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[250, 240, 200, 200, 0, 0][..]);
    }
    let pixels = WORLD.split_whitespace().map(|cell| if cell == "1" { live } else { dead });
    encoder.write_header().unwrap().write_image_data(&pixels.collect::<Vec<_>>().concat()).unwrap();
    bytes
}

#[test]
fn the_far_rarer_shade_is_live_and_in_a_pbm_the_1() {
    for (colour, live, dead) in [
        (ColorType::Grayscale, &[0][..], &[255][..]),
        (ColorType::Grayscale, &[1], &[0]),
        (ColorType::Indexed, &[1], &[0]),
        (ColorType::Rgb, &[0, 200, 0], &[20, 20, 30]),
        (ColorType::Rgb, &[150, 0, 0], &[0, 77, 0]),
        (ColorType::GrayscaleAlpha, &[255, 255], &[255, 0]),
        (ColorType::Rgba, &[0, 0, 0, 255], &[0, 0, 0, 0]),
    ] {
        check(png(colour, BitDepth::Eight, live, dead), WORLD);
    }
    check(png(ColorType::Grayscale, BitDepth::Sixteen, &[9, 9], &[200, 0]), WORLD);
    check(png(ColorType::Grayscale, BitDepth::Sixteen, &[0, 1], &[0, 0]), WORLD);
    check(b"P1 2 1 1 1", "1 1\n");
    check(b"P1 2 1\n# a row\n1 0 # ends\n", "1 0\n");
    check(b"P1 2 1 0 0", "0 0\n");
    check(b"P4 4 3\n\x00\x60\x1f", WORLD);
    check(b"P1 4 3 1111 1001 1110", "1 1 1 1\n1 0 0 1\n1 1 1 0\n");
    check(b"P4\n# The first row looks like a line end.\n8 1\n\n", "0 0 0 0 1 0 1 0\n");
}

#[test]
fn the_user_settles_the_live_shade() {
    let hints = Hints { live: Some("light".into()), ..Hints::default() };
    assert_eq!(as_text(&formats::read(b"P1 3 1 100".into(), &hints).unwrap()), "0 1 1\n");
    let mut half_dark = Vec::new();
    let encoder = png::Encoder::new(&mut half_dark, 3, 1);
    encoder.write_header().unwrap().write_image_data(&[0, 255, 255]).unwrap();
    assert_eq!(read(half_dark.clone()).err().unwrap().readings.len(), 2);
    assert_eq!(as_text(&formats::read(half_dark, &hints).unwrap()), "0 1 1\n");
}

#[test]
fn a_damaged_image_is_refused() {
    let whole = png(ColorType::Grayscale, BitDepth::Eight, &[0], &[255]);
    for (bytes, cause) in [
        (&whole[..50], "PNG data"),
        (b"P1 2 2 101", "hold 4 pixels"),
        (b"P1 2 1 101", "hold 2 pixels"),
        (b"P1 2 1 12", "0 or 1"),
        (b"P4 9 2 \0\0\0", "2 high"),
        (b"P4 70000 1 \0", "too large"),
    ] {
        let problem = read(bytes.into()).err().unwrap().problem;
        assert!(problem.contains(cause), "{problem}");
    }
}
