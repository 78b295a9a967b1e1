//! Splits a cycle into the groups of cells that would each live through it alone.
//!
//! Each starting cell gets a label, which its descendants inherit. Labels are joined when their
//! cells touch, or share a child. After that, one group can only affect another at a dead place
//! between them, by crowding out a birth that the other would have had alone.

use std::collections::{BTreeMap, BTreeSet};

use super::sparse::{Space, for_each_neighbourhood, state};
use crate::life::{Cell, Rule};

/// The objects' cells at the start of the cycle.
pub fn split(mut start: Vec<Cell>, space: Space, rule: Rule, period: u64) -> Vec<Vec<Cell>> {
    start.sort_unstable();
    let mut labels = Labels((0..start.len() as u32).collect());
    let mut cells: Vec<_> = start.iter().copied().zip(0..).collect();
    // The labels around each place where a birth may have been crowded out, one for each cell.
    let mut contested = BTreeSet::new();
    for _ in 0..period {
        let mut next = Vec::with_capacity(cells.len());
        for_each_neighbourhood(&cells, space, |touches| {
            let (alive, neighbours) = state(touches);
            let (lives, first) = (rule.lives(alive, neighbours), touches[0]);
            if alive || lives {
                for touch in touches {
                    labels.join(first.label, touch.label);
                }
            } else if (1..neighbours).any(|fewer| rule.lives(false, fewer))
                && touches.iter().any(|touch| touch.label != first.label)
            {
                contested.insert(touches.iter().map(|touch| touch.label).collect::<Vec<_>>());
            }
            if lives {
                next.push((first.place(), first.label));
            }
        });
        cells = next;
        for (_, label) in &mut cells {
            *label = labels.root(*label);
        }
    }

    // The cycle has closed, so the `n`th cell is back under `ends[n]`'s label.
    let ends: Vec<u32> = cells.iter().map(|&(_, label)| label).collect();
    loop {
        while join_across_the_cycle(&mut labels, &ends) {}
        // Where just two groups meet it is clear who depends on whom, so those go first.
        if !join_dependents(&mut labels, &contested, rule, 2)
            && !join_dependents(&mut labels, &contested, rule, 8)
        {
            break;
        }
    }

    let mut groups = BTreeMap::<u32, Vec<Cell>>::new();
    for (label, cell) in (0..).zip(start) {
        groups.entry(labels.root(label)).or_default().push(cell);
    }
    groups.into_values().collect()
}

/// Joins groups that are one group a cycle earlier or later. Twins that only swap places stay two.
fn join_across_the_cycle(labels: &mut Labels, ends: &[u32]) -> bool {
    let mut joined = false;
    let (mut later, mut earlier) = (vec![None; ends.len()], vec![None; ends.len()]);
    for (start, &end) in (0..).zip(ends) {
        let (start, end) = (labels.root(start), labels.root(end));
        joined |= labels.join(start, *later[end as usize].get_or_insert(start));
        joined |= labels.join(end, *earlier[start as usize].get_or_insert(end));
    }
    joined
}

/// Joins the groups, at most `most_groups`, around each place where one alone would give birth.
fn join_dependents(
    labels: &mut Labels,
    contested: &BTreeSet<Vec<u32>>,
    rule: Rule,
    most_groups: usize,
) -> bool {
    let mut dependents = Vec::new();
    for around in contested {
        let mut roots: Vec<_> = around.iter().map(|&label| labels.root(label)).collect();
        roots.sort_unstable();
        let groups = || roots.chunk_by(u32::eq);
        if groups().count() <= most_groups && groups().any(|group| rule.lives(false, group.len())) {
            dependents.extend(roots.iter().map(|&root| (roots[0], root)));
        }
    }
    dependents.into_iter().fold(false, |joined, (a, b)| labels.join(a, b) | joined)
}

/// A union-find forest: each label points towards the one that stands for its group.
struct Labels(Vec<u32>);

impl Labels {
    fn root(&mut self, mut label: u32) -> u32 {
        while self.0[label as usize] != label {
            self.0[label as usize] = self.0[self.0[label as usize] as usize];
            label = self.0[label as usize];
        }
        label
    }

    /// Returns whether the two were apart.
    fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}
