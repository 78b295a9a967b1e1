//! A captured picture, and what changed since the one before.

use bevy::math::{IVec2, URect, UVec2};
use image::{RgbaImage, imageops};

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub size: UVec2,
    /// Row by row.
    pub pixels: Vec<Pixel>,
}

/// The smallest rectangle that holds every change, and at least one pixel.
pub struct Patch {
    pub rect: URect,
    /// Row by row; transparent where the last picture shows through.
    pub pixels: Vec<Pixel>,
}

impl Picture {
    fn rows(&self) -> impl DoubleEndedIterator<Item = &[Pixel]> + ExactSizeIterator {
        self.pixels.chunks_exact(self.size.x as usize)
    }

    pub fn patch_over(&self, last: Option<&Self>) -> Patch {
        let Some(last) = last else {
            return Patch {
                rect: URect::from_corners(UVec2::ZERO, self.size),
                pixels: self.pixels.clone(),
            };
        };
        let changed_rows = (0..)
            .zip(self.rows().zip(last.rows()))
            .filter(|(_, (new, old))| new != old)
            .filter_map(|(y, (new, old))| {
                let differs = |(new, old): (&Pixel, &Pixel)| new != old;
                let (left, right) = (
                    new.iter().zip(old).position(differs)?,
                    new.iter().zip(old).rposition(differs)?,
                );
                Some(URect::new(left as u32, y, right as u32 + 1, y + 1))
            });
        let rect = changed_rows.reduce(|all, row| all.union(row)).unwrap_or(URect::new(0, 0, 1, 1));
        let mut pixels = Vec::with_capacity(rect.size().element_product() as usize);
        for (new, old) in
            self.rows().zip(last.rows()).take(rect.max.y as usize).skip(rect.min.y as usize)
        {
            let columns = rect.min.x as usize..rect.max.x as usize;
            pixels.extend(
                new[columns.clone()]
                    .iter()
                    .zip(&old[columns])
                    .map(|(new, old)| if new == old { [0; 4] } else { *new }),
            );
        }
        Patch { rect, pixels }
    }

    /// Covers a rectangle with the colour of the picture's corner, which is the ground.
    pub fn blank(&mut self, rect: URect) {
        let (rect, colour) =
            (rect.intersect(URect::from_corners(UVec2::ZERO, self.size)), self.pixels[0]);
        for y in rect.min.y..rect.max.y {
            self.pixels[(y * self.size.x + rect.min.x) as usize..][..rect.width() as usize]
                .fill(colour);
        }
    }

    /// Lays a translucent picture on it, with its top left at `corner`.
    pub fn lay(&mut self, other: &Self, corner: IVec2) {
        for (y, row) in (corner.y..).zip(other.rows()) {
            for (x, over) in (corner.x..).zip(row) {
                if x.min(y) >= 0 && IVec2::new(x, y).as_uvec2().cmplt(self.size).all() {
                    let under = &mut self.pixels[y as usize * self.size.x as usize + x as usize];
                    *under = mixed(*under, *over, over[3]);
                }
            }
        }
    }

    /// Gives another of its size this share of each pixel, out of 255.
    pub fn mix(&mut self, other: &Self, share: u8) {
        self.pixels
            .iter_mut()
            .zip(&other.pixels)
            .for_each(|(own, other)| *own = mixed(*own, *other, share));
    }

    /// Takes all that lies below and to the right of `corner` from another of its size.
    pub fn take_from(&mut self, other: &Self, corner: UVec2) {
        let rows = self.pixels.chunks_exact_mut(self.size.x as usize).zip(other.rows());
        for (own, other) in rows.skip(corner.y as usize) {
            own[corner.x as usize..].copy_from_slice(&other[corner.x as usize..]);
        }
    }

    /// This picture scaled to fit `size`, on a ground of the colour of its corner.
    pub fn fitted(self, size: UVec2) -> Self {
        if self.size == size {
            return self;
        }
        let inner = (self.size.as_vec2() * (size.as_vec2() / self.size.as_vec2()).min_element())
            .as_uvec2()
            .clamp(UVec2::ONE, size);
        let mut canvas = RgbaImage::from_pixel(size.x, size.y, self.pixels[0].into());
        if let Some(source) =
            RgbaImage::from_raw(self.size.x, self.size.y, self.pixels.into_flattened())
        {
            let corner = (size - inner) / 2;
            imageops::replace(
                &mut canvas,
                &imageops::resize(&source, inner.x, inner.y, imageops::FilterType::Triangle),
                corner.x.into(),
                corner.y.into(),
            );
        }
        Self { size, pixels: canvas.as_chunks().0.to_vec() }
    }
}

/// It keeps the opacity of `under`.
fn mixed(under: Pixel, over: Pixel, share: u8) -> Pixel {
    let share = u16::from(share);
    let level = |at: usize| {
        ((u16::from(under[at]) * (255 - share) + u16::from(over[at]) * share + 127) / 255) as u8
    };
    [level(0), level(1), level(2), under[3]]
}
