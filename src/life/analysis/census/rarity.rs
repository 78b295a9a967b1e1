//! How seldom soups leave each kind of object, as `assets/rarity.txt` has measured it.

use std::sync::LazyLock;

use bevy::platform::collections::HashMap;

use super::object::Species;

/// For each apgcode, how many soups it took to find one, in hundredths.
static MEASURED: LazyLock<HashMap<&str, u64>> = LazyLock::new(|| {
    let lines = include_str!("../../../../assets/rarity.txt").lines();
    let mut counts = lines.filter(|line| !line.starts_with('#')).filter_map(|line| {
        let (count, what) = line.split_once(' ')?;
        Some((what, count.parse::<u64>().ok()?))
    });
    let (_, soups) = counts.next().expect("the first count is of the soups");
    counts.map(|(apgcode, count)| (apgcode, 100 * soups / count)).collect()
});

impl Species {
    /// Higher for what soups yield less often. Nothing is commoner than debris on a wall. Of kinds
    /// that are too rare to be measured, the larger counts as the rarer.
    pub fn rarity(&self) -> u64 {
        const UNMEASURED: u64 = 1 << 60;
        match &self.apgcode {
            Some(code) => MEASURED.get(&**code).copied().unwrap_or(UNMEASURED + code.len() as u64),
            None if self.is_too_large || self.name.is_some() => u64::MAX,
            None => 0,
        }
    }

    /// How many of Catagolue's C1 soups it takes to find one, unless it is too rare to tell.
    pub fn soups_for_one(&self) -> Option<u64> {
        MEASURED.get(self.apgcode.as_deref()?).map(|hundredths| ((hundredths + 50) / 100).max(1))
    }
}
