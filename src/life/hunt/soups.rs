//! The kinds of soup that a hunt can try.

use crate::life::{
    grid::Grid,
    hashed_soup::SoupSymmetry,
    soup::{SOUP_SIDE, fill_randomly, nth_soup, soup_cells},
    world::{Cell, Size},
};

/// Each has a number.
#[derive(Clone, PartialEq)]
pub enum Soups {
    /// All of 5x5.
    Small,
    /// Catagolue's, each named by this root and its number.
    Hashed(SoupSymmetry, String),
    /// Whole worlds, with this percentage of cells alive.
    Random(u8),
}

impl Soups {
    pub const USUAL_ROOT: &str = "cgol";

    /// `None` if they fill any world.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Small => Some(Size::new(SOUP_SIDE, SOUP_SIDE)),
            Self::Hashed(symmetry, _) => Some(symmetry.outline().size()),
            Self::Random(_) => None,
        }
    }

    pub fn usual_world(&self) -> Size {
        if matches!(self, Self::Hashed(..)) { Size::new(64, 64) } else { Size::DEFAULT }
    }

    /// As a SEED.
    pub fn name(&self, soup: u32) -> String {
        match self {
            Self::Small => format!("soup:{soup}"),
            Self::Hashed(symmetry, root) => symmetry.seed_name(&format!("{root}{soup}")),
            Self::Random(_) => format!("random:{soup}"),
        }
    }

    /// The soup at this place in a hunt's order.
    pub fn at(&self, place: u64) -> u32 {
        if *self == Self::Small { nth_soup(place) } else { place as u32 }
    }

    /// The live cells, around `middle`, of a soup that has a size.
    pub(super) fn cells(&self, soup: u32, middle: Cell) -> impl Iterator<Item = Cell> + use<> {
        let cells = match self {
            Self::Small => soup_cells(soup).collect(),
            Self::Hashed(symmetry, root) => symmetry.cells(&format!("{root}{soup}")),
            Self::Random(_) => Vec::new(),
        };
        let corner = middle - self.size().unwrap_or_default().middle();
        cells.into_iter().map(move |cell| corner + cell)
    }

    pub(super) fn sow(&self, soup: u32, empty: &mut Grid) {
        match *self {
            Self::Random(percent) => fill_randomly(empty, soup.into(), percent),
            Self::Small | Self::Hashed(..) => {
                empty.set(self.cells(soup, empty.size().middle()), true)
            }
        }
    }
}
