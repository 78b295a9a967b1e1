//! Sets of a tile's rows, in bands of four.

use std::ops::Range;

use crate::life::engine::row::TILE_ROWS;

/// One bit for each band of [`BAND`] rows, from the top.
pub type Bands = u64;
pub const BAND: usize = TILE_ROWS / Bands::BITS as usize;

/// The bands that hold `rows`, which must not be empty.
#[inline(always)]
pub fn bands_of(rows: Range<usize>) -> Bands {
    Bands::MAX << (rows.start / BAND) & Bands::MAX >> ((TILE_ROWS - rows.end) / BAND)
}

/// The rows from the first band to the last.
pub fn rows_of(bands: Bands) -> Range<usize> {
    bands.trailing_zeros() as usize * BAND..TILE_ROWS - bands.leading_zeros() as usize * BAND
}

/// The rows of each unbroken stretch of bands.
pub fn stretches(mut bands: Bands) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = (bands != 0).then(|| bands.trailing_zeros())?;
        let end = start + (bands >> start).trailing_ones();
        bands &= Bands::MAX.unbounded_shl(end);
        Some(start as usize * BAND..end as usize * BAND)
    })
}
