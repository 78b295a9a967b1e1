//! A `@TREE`: each node chooses the next by the state of one cell, and the last gives the new state.

use super::lines::{Mistake, lines, mistake, number, words};
use crate::life::world::rule::near::Neighbours;

pub struct Tree {
    pub states: usize,
    pub neighbours: Neighbours,
    /// For each node, what each state leads to. The root is last.
    choices: Vec<u32>,
}

impl Tree {
    pub fn read(section: &str) -> Result<Self, Mistake<'_>> {
        let (mut states, mut depth, mut nodes) = (None, None, None);
        let (mut levels, mut choices, mut last) = (Vec::new(), Vec::new(), section);
        for line in lines(section) {
            let mut words = words(line);
            let first = words.next().unwrap_or(line);
            let mut value = || words.next().unwrap_or(line);
            match (first, states, depth) {
                ("num_states", None, _) => states = Some(number(value(), "a number", 2..=256)?),
                ("num_neighbors", _, None) => match value() {
                    "4" => depth = Some(5),
                    "8" => depth = Some(9),
                    other => return mistake(other, "a tree has 4 neighbours or 8"),
                },
                ("num_nodes", ..) => nodes = Some(number(value(), "a number", 1..=1 << 22)?),
                (_, Some(states), Some(depth)) => {
                    let level = number(first, "a level", 1..=depth)?;
                    let end = choices.len() + states;
                    for word in words {
                        choices.push(choice(word, level, &levels, states)? as u32);
                    }
                    if choices.len() != end {
                        return mistake(line, format!("a node is its level and {states} numbers"));
                    }
                    levels.push(level);
                    last = line;
                }
                _ => return mistake(line, "num_states and num_neighbors come first, once each"),
            }
        }
        match states {
            Some(states) if nodes == Some(levels.len()) && levels.last() == depth.as_ref() => {
                let is_moore = depth == Some(9);
                let neighbours = if is_moore { Neighbours::Moore } else { Neighbours::VonNeumann };
                Ok(Self { states, neighbours, choices })
            }
            _ => mistake(last, "the tree does not end with its root, after num_nodes nodes"),
        }
    }

    pub fn next_state(&self, state: u8, [nw, n, ne, w, e, sw, s, se]: [u8; 8]) -> u8 {
        let skipped = if self.neighbours == Neighbours::Moore { 0 } else { 4 };
        let root = self.choices.len() / self.states - 1;
        [nw, ne, sw, se, n, w, e, s, state][skipped..].iter().fold(root, |node, &state| {
            self.choices[node * self.states + usize::from(state)] as usize
        }) as u8
    }
}

/// A state at the lowest level, and otherwise a node of the level below.
fn choice<'a>(
    word: &'a str,
    level: usize,
    levels: &[usize],
    states: usize,
) -> Result<usize, Mistake<'a>> {
    if level == 1 {
        return number(word, "a state", 0..=states - 1);
    }
    match word.parse().ok().filter(|&node: &usize| levels.get(node) == Some(&(level - 1))) {
        Some(node) => Ok(node),
        None => mistake(word, format!("this is no earlier node of level {}", level - 1)),
    }
}
