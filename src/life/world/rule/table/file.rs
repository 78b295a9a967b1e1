//! A rule file as a whole: its sections, its name, and the colours and names of its states.

use super::{
    lines::{Mistake, lines, mistake, words},
    transitions::Transitions,
    tree::Tree,
};
use crate::life::world::rule::near::Neighbours;

const MOST_BYTES: usize = 8 << 20;
const LONGEST_NAME: usize = 200;
const LONGEST_STATE_NAME: usize = 40;

/// Each with its name, and whether it is Life with its live cells in colours.
const BUILT_IN: [(&str, &str, bool); 3] = [
    ("WireWorld", include_str!("../../../../../assets/rules/WireWorld.rule"), false),
    ("Immigration", include_str!("../../../../../assets/rules/Immigration.rule"), true),
    ("QuadLife", include_str!("../../../../../assets/rules/QuadLife.rule"), true),
];

pub struct Table {
    /// It holds nothing that could end a field of an RLE's header, or steer a terminal.
    pub name: String,
    /// The file without its icons, which cgol does not draw.
    pub text: String,
    /// For each state, the red, green and blue that the file gives it.
    pub colours: Vec<Option<[u8; 3]>>,
    pub(in crate::life::world::rule) states: u16,
    pub(in crate::life::world::rule) neighbours: Neighbours,
    names: Vec<Option<String>>,
    form: Form,
}

enum Form {
    Transitions(Transitions),
    Tree(Tree),
}

impl Table {
    /// The word with which a table begins.
    pub const HEADING: &str = "@RULE";

    pub fn opens(text: &str) -> bool {
        text.trim_start().starts_with(Self::HEADING)
    }

    /// The text of the one that has exactly this name.
    pub(in crate::life::world::rule) fn built_in(name: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|(own, ..)| *own == name).map(|&(_, text, _)| text)
    }

    pub fn is_built_in(&self) -> bool {
        Self::built_in(&self.name).is_some_and(|text| text.lines().eq(self.text.lines()))
    }

    /// Whether any two-state seed can be played in it, with its cells in any colours.
    pub fn is_coloured_life(&self) -> bool {
        BUILT_IN.iter().any(|&(name, _, is_life)| is_life && name == self.name)
            && self.is_built_in()
    }

    /// Its name, or else `state 3`.
    pub fn state_in_words(&self, state: u8) -> String {
        let name = self.names.get(usize::from(state)).cloned().flatten();
        name.unwrap_or_else(|| format!("state {state}"))
    }

    /// `around` is in reading order.
    pub fn next_state(&self, state: u8, around: [u8; 8]) -> u8 {
        match &self.form {
            Form::Transitions(transitions) => transitions.next_state(state, around),
            Form::Tree(tree) => tree.next_state(state, around),
        }
    }

    /// Reads a text that [`Self::opens`].
    pub fn read(text: &str) -> Result<Self, Mistake<'_>> {
        let text = text.trim();
        let heading = text.lines().next().unwrap_or(text);
        let name = heading.split_whitespace().nth(1).unwrap_or_default();
        let is_plain = |c: char| c.is_alphanumeric() || "-_+.".contains(c);
        if name.is_empty() || name.len() > LONGEST_NAME || !name.chars().all(is_plain) {
            return mistake(heading, "@RULE needs a name of letters, digits, `-` and `_`");
        }
        let kept = || sections(text).filter(|section| !section.starts_with("@ICONS"));
        if kept().map(str::len).sum::<usize>() > MOST_BYTES {
            return mistake(heading, "it is larger than the limit of 8 MiB");
        }
        let section = |word: &str| kept().find(|section| section.starts_with(word));
        let body = kept().find(|it| it.starts_with("@TABLE") || it.starts_with("@TREE"));
        let Some(body) = body else {
            return mistake(heading, "no line of it starts with @TABLE or @TREE");
        };
        let (states, neighbours, form) = if body.starts_with("@TABLE") {
            Transitions::read(body).map(|it| (it.states, it.neighbours, Form::Transitions(it)))?
        } else {
            Tree::read(body).map(|tree| (tree.states, tree.neighbours, Form::Tree(tree)))?
        };
        let table = Self {
            name: name.to_owned(),
            text: kept().collect::<String>().trim_end().to_owned(),
            colours: colours(section("@COLORS").unwrap_or_default(), states),
            states: states as u16,
            neighbours,
            names: names(section("@NAMES").unwrap_or_default(), states),
            form,
        };
        if table.next_state(0, [0; 8]) != 0 {
            return mistake(body, "it brings empty space to life, which cgol does not play");
        }
        Ok(table)
    }
}

/// Each starts with a line that starts with `@`.
fn sections(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (section, rest) = text.split_at(text.find("\n@").map_or(text.len(), |at| at + 1));
        text = rest;
        (!section.is_empty()).then_some(section)
    })
}

/// A line is a state and its colour, or the two ends of a gradient over the live states. Golly
/// passes over any other, so real files have them.
fn colours(section: &str, states: usize) -> Vec<Option<[u8; 3]>> {
    let mut colours = vec![None; states];
    for line in lines(section) {
        let numbers: Vec<_> =
            words(line).map_while(|word| word.parse::<u8>().ok()).take(6).collect();
        match numbers[..] {
            [r, g, b, last_r, last_g, last_b] => {
                for (step, colour) in colours[1..].iter_mut().enumerate() {
                    let share = step as f32 / (states - 2).max(1) as f32;
                    let mix = |(from, to): (u8, u8)| {
                        (f32::from(from) * (1.0 - share) + f32::from(to) * share).round() as u8
                    };
                    *colour = Some([(r, last_r), (g, last_g), (b, last_b)].map(mix));
                }
            }
            [state, r, g, b, ..] if usize::from(state) < states => {
                colours[usize::from(state)] = Some([r, g, b]);
            }
            _ => {}
        }
    }
    colours
}

fn names(section: &str, states: usize) -> Vec<Option<String>> {
    let mut names = vec![None; states];
    for (state, name) in lines(section).filter_map(|line| line.split_once(char::is_whitespace)) {
        if let Some(place) = state.parse().ok().and_then(|state: usize| names.get_mut(state)) {
            let is_shown = |c: &char| c.is_alphanumeric() || c.is_ascii_graphic() || *c == ' ';
            *place = Some(name.trim().chars().filter(is_shown).take(LONGEST_STATE_NAME).collect());
        }
    }
    names
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.text == other.text
    }
}

impl Eq for Table {}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}
