//! A `@TABLE`: transitions, of which the first that fits a cell and its neighbours gives its new
//! state. A cell that none fits stays as it is.

use std::collections::{BTreeMap, HashMap};

use super::lines::{Mistake, lines, mistake, number, words};
use crate::life::world::rule::near::Neighbours;

/// How many a table may come to, once its symmetries and the variables that repeat are written out.
const MOST_TRANSITIONS: usize = 1 << 20;
/// The same, times the number of states.
const MOST_BITS: usize = 1 << 25;

/// Each with the place in reading order of the neighbours that a transition lists.
const NEIGHBOURHOODS: [(&str, Neighbours, &[usize]); 4] = [
    ("moore", Neighbours::Moore, &[1, 2, 4, 7, 6, 5, 3, 0]),
    ("vonneumann", Neighbours::VonNeumann, &[1, 4, 6, 3]),
    ("hexagonal", Neighbours::Hexagonal, &[1, 4, 7, 6, 3, 0]),
    ("onedimensional", Neighbours::VonNeumann, &[3, 4]),
];

pub struct Transitions {
    pub states: usize,
    pub neighbours: Neighbours,
    ring: &'static [usize],
    /// For each 64 transitions, for the cell and then each neighbour, for each state: which allow it.
    allowing: Vec<u64>,
    outputs: Vec<u8>,
}

/// How the neighbours of a transition may change places.
#[derive(Clone, Copy)]
enum Symmetry {
    Ring { turns: usize, is_mirrored: bool },
    Any,
}

/// A set of states, by its place in [`Reader::sets`].
type Set = u32;

struct Reader<'a> {
    states: usize,
    around: usize,
    symmetry: Symmetry,
    /// The states of each, in the order given. The first 256 are the single states.
    sets: Vec<Vec<u8>>,
    known_sets: HashMap<Vec<u8>, Set>,
    variables: HashMap<&'a str, Set>,
    /// What the cell and its neighbours may be, and the new state.
    written_out: Vec<([Set; 9], u8)>,
}

impl Transitions {
    pub fn read(section: &str) -> Result<Self, Mistake<'_>> {
        let setting = |key: &str| {
            let mut values = lines(section).filter_map(|line| setting_in(line, key));
            let Some(value) = values.next() else {
                return mistake(section, format!("the table has no line `{key}:`"));
            };
            match values.find(|other| !other.eq_ignore_ascii_case(value)) {
                Some(other) => mistake(other, format!("a table has one `{key}:` throughout")),
                None => Ok(value),
            }
        };
        let keys = ["n_states", "neighborhood", "symmetries"];
        let states = number(setting(keys[0])?, "a number of states", 2..=256)?;
        let name = setting(keys[1])?;
        let known = NEIGHBOURHOODS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name));
        let Some(&(_, neighbours, ring)) = known else {
            return mistake(name, "this is not Moore, vonNeumann, hexagonal or oneDimensional");
        };
        let mut reader = Reader::new(states, ring.len(), symmetry(setting(keys[2])?, ring.len())?);
        for line in lines(section).filter(|it| keys.iter().all(|key| setting_in(it, key).is_none()))
        {
            match words(line).next() {
                Some(word) if word.eq_ignore_ascii_case("var") => reader.variable(line)?,
                _ => reader.transition(line)?,
            }
        }

        let Reader { sets, written_out, .. } = reader;
        let each = (1 + ring.len()) * states;
        let mut allowing = vec![0; written_out.len().div_ceil(64) * each];
        for (index, (inputs, _)) in written_out.iter().enumerate() {
            let words = allowing[index / 64 * each..][..each].chunks_mut(states);
            for (words, &set) in words.zip(inputs) {
                for &state in &sets[set as usize] {
                    words[usize::from(state)] |= 1 << (index % 64);
                }
            }
        }
        let outputs = written_out.into_iter().map(|(_, output)| output).collect();
        Ok(Self { states, neighbours, ring, allowing, outputs })
    }

    pub fn next_state(&self, state: u8, around: [u8; 8]) -> u8 {
        let groups = self.allowing.chunks((1 + self.ring.len()) * self.states);
        let first = groups.enumerate().find_map(|(group, words)| {
            let mut neighbours = self.ring.iter().zip(words.chunks(self.states).skip(1));
            let fitting =
                neighbours.try_fold(words[usize::from(state)], |fitting, (&at, words)| {
                    Some(fitting & words[usize::from(around[at])]).filter(|&fitting| fitting != 0)
                })?;
            Some(64 * group + fitting.trailing_zeros() as usize)
        });
        first.map_or(state, |first| self.outputs[first])
    }
}

fn setting_in<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = line.split_once(':')?;
    name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

fn symmetry(name: &str, around: usize) -> Result<Symmetry, Mistake<'_>> {
    let lower = name.to_ascii_lowercase();
    let (turns, is_mirrored) = match (lower.as_str(), around) {
        ("permute", _) | ("reflect", 2) => return Ok(Symmetry::Any),
        ("none", _) => (Some(1), false),
        ("reflect_horizontal", 4 | 8) => (Some(1), true),
        (other, _) => {
            let turning = other.strip_suffix("reflect");
            let turns = turning.unwrap_or(other).strip_prefix("rotate");
            (turns.and_then(|turns| turns.parse().ok()), turning.is_some())
        }
    };
    match turns.filter(|&turns| around.is_multiple_of(turns)) {
        Some(turns) => Ok(Symmetry::Ring { turns, is_mirrored }),
        None => mistake(name, "this neighbourhood has no such symmetry"),
    }
}

impl<'a> Reader<'a> {
    fn new(states: usize, around: usize, symmetry: Symmetry) -> Self {
        let sets: Vec<_> = (0..=u8::MAX).map(|state| vec![state]).collect();
        let known_sets = sets.iter().cloned().zip(0..).collect();
        let (variables, written_out) = Default::default();
        Self { states, around, symmetry, sets, known_sets, variables, written_out }
    }

    fn set(&self, word: &'a str) -> Result<Set, Mistake<'a>> {
        match self.variables.get(word) {
            Some(&set) => Ok(set),
            None => Ok(number(word, "a variable, or a state", 0..=self.states - 1)? as Set),
        }
    }

    /// `var a = {1, 2, b}`.
    fn variable(&mut self, line: &'a str) -> Result<(), Mistake<'a>> {
        let mut words = words(line).skip(1);
        let (name, mut states, mut is_in) = (words.next(), Vec::new(), [false; 256]);
        for word in words {
            let more = self.sets[self.set(word)? as usize].iter();
            states.extend(
                more.filter(|&&one| !std::mem::replace(&mut is_in[usize::from(one)], true)),
            );
        }
        let Some(name) = name.filter(|_| !states.is_empty()) else {
            return mistake(line, "a variable needs a name and states, as in `var a={0,1}`");
        };
        let set = *self.known_sets.entry(states).or_insert_with_key(|states| {
            self.sets.push(states.clone());
            self.sets.len() as Set - 1
        });
        self.variables.insert(name, set);
        Ok(())
    }

    fn transition(&mut self, line: &'a str) -> Result<(), Mistake<'a>> {
        let length = self.around + 2;
        if let Some(at) = line.find('{') {
            return mistake(&line[at..], "a set of states needs a name, from a `var` line above");
        }
        // With few states, the commas may be left out. A remark may follow without its `#`.
        let first = words(line).next().unwrap_or(line);
        let is_packed = self.states <= 10
            && first.len() >= length
            && first.bytes().all(|it| it.is_ascii_digit());
        let mut words: Vec<_> = match is_packed {
            true => (0..first.len().min(length + 1)).map(|at| &first[at..=at]).collect(),
            false => words(line).take(length + 1).collect(),
        };
        if words.len() > length && self.set(words[length]).is_err() {
            words.pop();
        }
        if words.len() != length {
            let neighbours = self.around;
            return mistake(
                line,
                format!(
                    "a transition is a state, those of {neighbours} neighbours, and the new one"
                ),
            );
        }
        let mut sets = words.iter().map(|word| self.set(word)).collect::<Result<Vec<_>, _>>()?;

        // A variable that comes twice is the same state both times. Golly takes them by name.
        let mut bound = BTreeMap::<&str, (Set, Vec<usize>)>::new();
        for (at, &word) in words.iter().enumerate().filter(|&(at, _)| sets[at] >= 256) {
            bound.entry(word).or_insert((sets[at], Vec::new())).1.push(at);
        }
        bound.retain(|_, (_, places)| places.len() > 1);
        let output = words[length - 1];
        if sets[length - 1] >= 256 && !bound.contains_key(output) {
            return mistake(output, "the new state is a variable that does not stand before it");
        }
        let sizes = bound.values().map(|(set, _)| self.sets[*set as usize].len());
        let most = MOST_TRANSITIONS.min(MOST_BITS / self.states);
        for mut choice in 0..sizes.product() {
            for (set, places) in bound.values() {
                let states = &self.sets[*set as usize];
                places.iter().for_each(|&at| sets[at] = states[choice % states.len()].into());
                choice /= states.len();
            }
            let mut inputs = [0; 9];
            inputs[..length - 1].copy_from_slice(&sets[..length - 1]);
            self.write_out(inputs, sets[length - 1] as u8);
            if self.written_out.len() > most {
                return mistake(
                    line,
                    format!("written out, the table here passes the limit of {most} transitions"),
                );
            }
        }
        Ok(())
    }

    fn write_out(&mut self, mut inputs: [Set; 9], output: u8) {
        let (ring, first) = (1..=self.around, self.written_out.len());
        let Symmetry::Ring { turns, is_mirrored } = self.symmetry else {
            inputs[ring.clone()].sort_unstable();
            self.written_out.push((inputs, output));
            while next_order(&mut inputs[ring.clone()]) {
                self.written_out.push((inputs, output));
            }
            return;
        };
        for _ in 0..=u8::from(is_mirrored) {
            for _ in 0..turns {
                if !self.written_out[first..].contains(&(inputs, output)) {
                    self.written_out.push((inputs, output));
                }
                inputs[ring.clone()].rotate_left(self.around / turns);
            }
            inputs[2..=self.around].reverse();
        }
    }
}

/// Goes on to the next of their different orders, as in a dictionary, unless this is the last.
fn next_order(sets: &mut [Set]) -> bool {
    let Some(at) = sets.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    sets[at + 1..].reverse();
    let larger = at + 1 + sets[at + 1..].partition_point(|&set| set <= sets[at]);
    sets.swap(at, larger);
    true
}
