//! The cells of a tree's smallest square, with their states.

use crate::life::engine::hashlife::leaf::Leaf;

/// Layer 0 holds the cells that are not dead, and the others the binary digits of their state less 1.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct States {
    pub occupied: Leaf,
    /// `None` where no state is above 1.
    digits: Option<Box<[Leaf; 8]>>,
}

impl From<Leaf> for States {
    fn from(occupied: Leaf) -> Self {
        Self { occupied, digits: None }
    }
}

impl States {
    pub(super) const DEAD: &Self = &Self { occupied: Leaf::DEAD, digits: None };

    /// Makes each layer from that of all the `sources`.
    pub(super) fn by_layer<const N: usize>(
        sources: [&Self; N],
        make: impl Fn([&Leaf; N]) -> Leaf,
    ) -> Self {
        let digit = |at: usize| {
            make(sources.map(|source| source.digits.as_ref().map_or(&Leaf::DEAD, |all| &all[at])))
        };
        let has_digits = sources.iter().any(|source| source.digits.is_some());
        let digits = has_digits.then(|| Box::new(std::array::from_fn(digit)));
        Self {
            occupied: make(sources.map(|source| &source.occupied)),
            digits: digits.filter(|all| **all != [Leaf::DEAD; 8]),
        }
    }

    pub fn state(&self, row: usize, col: usize) -> u8 {
        let bit = |leaf: &Leaf| (leaf.0[row] >> col) as u8 & 1;
        let digits = self.digits.iter().flat_map(|all| all.iter().rev());
        digits.fold(0, |number, digit| number << 1 | bit(digit)) + bit(&self.occupied)
    }

    /// Puts some cells of a row in a state, unless that is 0.
    pub fn add(&mut self, row: usize, cells: u16, state: u8) {
        let Some(number) = state.checked_sub(1).filter(|_| cells != 0) else { return };
        self.occupied.0[row] |= cells;
        if number > 0 || self.digits.is_some() {
            for (at, digit) in self.digits.get_or_insert_default().iter_mut().enumerate() {
                digit.0[row] = digit.0[row] & !cells | (cells * u16::from(number >> at & 1));
            }
            self.digits.take_if(|all| number == 0 && **all == [Leaf::DEAD; 8]);
        }
    }

    pub(super) fn mapped(&self, new: &impl Fn(u8) -> u8) -> Self {
        let mut mapped = Self::default();
        for (row, &cells) in self.occupied.0.iter().enumerate() {
            self.by_state(row, cells).for_each(|(cells, state)| mapped.add(row, cells, new(state)));
        }
        mapped
    }

    /// Some live `cells` of a row, parted by their state.
    pub(super) fn by_state(&self, row: usize, mut cells: u16) -> impl Iterator<Item = (u16, u8)> {
        std::iter::from_fn(move || {
            let first = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
            let digits = self.digits.iter().flat_map(|all| all.iter().map(|digit| digit.0[row]));
            let same = digits.fold(cells, |same, digit| {
                same & if digit >> first & 1 == 1 { digit } else { !digit }
            });
            cells &= !same;
            Some((same, self.state(row, first)))
        })
    }
}
