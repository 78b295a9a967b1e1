//! A storyboard as it is written. Each of its scenes is a storyboard too.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{
    even::EvenPace,
    keys::Key,
    label::Label,
    lines::{Line, Rate},
    seeds::SeedTable,
};
use crate::{
    files::Seed,
    life::Edges,
    scene::{Framing, Staging},
};

/// In seconds.
pub const LONGEST_FILM: f64 = 3600.0;

/// The field names are the keys of its file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Storyboard {
    /// Opening a file fills it in.
    pub version: Option<Version>,
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub resolution: Option<[u32; 2]>,
    pub fps: Option<u32>,
    pub theme: Option<String>,
    /// The parts of a [`SeedTable`]. Flattening one would lose the places of mistakes.
    pub seed: Option<String>,
    pub rows: Option<i64>,
    pub cols: Option<i64>,
    pub edges: Option<Edges>,
    pub rule: Option<String>,
    pub at: Option<[i64; 2]>,
    pub density: Option<u8>,
    pub cells: Option<String>,
    /// A second world, side by side with the first: another seed, or the same with this cell changed.
    pub beside: Option<String>,
    pub flip: Option<[i64; 2]>,
    /// How a take's game is set up: the ticks between prompts, and as the options of these names.
    pub set: Option<u64>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub yes: bool,
    pub from: Option<u64>,
    pub speed: Option<Rate>,
    /// Its length, unless keys give that, and how long it takes to fade in over the scene before.
    pub seconds: Option<f64>,
    pub fade: Option<f64>,
    /// They share its time evenly.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub captions: Vec<String>,
    pub explain: Option<bool>,
    /// Whether its ticks are stacked in a tower.
    pub tower: Option<bool>,
    pub wait: Option<Wait>,
    /// Whether to leave out all words.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub bare: bool,
    /// Whether the last key comes round to the first, so that there is no counter.
    #[serde(default, rename = "loop", skip_serializing_if = "Not::not")]
    pub is_loop: bool,
    /// The three parts of its [`Staging`].
    #[serde(default, rename = "turn", skip_serializing_if = "Not::not")]
    pub is_turned: bool,
    #[serde(default, rename = "tile", skip_serializing_if = "Not::not")]
    pub is_tiled: bool,
    pub marks: Option<u32>,
    /// What the end card says in place of the way to play the seed.
    pub card: Option<String>,
    /// The second at which the end card appears.
    pub end_card: Option<f64>,
    /// The most ticks of the story that the end card knows of.
    pub ticks: Option<u64>,
    /// For `cgol record`, which saves no storyboard: its pace, and between walls its one frame.
    #[serde(skip)]
    pub even: Option<EvenPace>,
    #[serde(skip)]
    pub fixed: Option<Framing>,
    #[serde(default, rename = "label", skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<Label>,
    /// In order of time, with ticks that go back only at a cut. The director gives keys to a scene with none.
    #[serde(default, rename = "key", skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<Key>,
    /// The camera's own keys, which the director writes unless every key has a camera.
    #[serde(skip)]
    pub path: Vec<Key>,
    pub play: Option<Vec<Line>>,
    #[serde(default, rename = "scene", skip_serializing_if = "Vec::is_empty")]
    pub scenes: Vec<Self>,
}

/// A storyboard's camera leaves room for the words, so they must stay where its version had them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub enum Version {
    First = 1,
    /// A tall film has all its words above the cells.
    Second = 2,
}

impl TryFrom<i64> for Version {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        let known = [Self::First, Self::Second].into_iter().find(|&known| known as i64 == number);
        known.ok_or("this cgol knows versions 1 and 2")
    }
}

impl From<Version> for i64 {
    fn from(version: Version) -> Self {
        version as Self
    }
}

/// What a scene in the window waits for the viewer to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wait {
    pub ask: String,
    /// To say whether this cell is alive at the next tick.
    pub predict: Option<[i64; 2]>,
    /// To draw this pattern, or any of this kind, perhaps in the cells that are outlined.
    pub draw: Option<String>,
    #[serde(default)]
    pub outline: Vec<[i64; 2]>,
}

impl Storyboard {
    /// One that leaves all else to the director.
    pub fn lasting(seconds: f64) -> Self {
        Self { version: Some(Version::Second), seconds: Some(seconds), ..Self::default() }
    }

    pub fn explains(&self) -> bool {
        self.explain == Some(true)
    }

    pub fn is_tower(&self) -> bool {
        self.tower == Some(true)
    }

    /// The same, naming its seed if a name gives that.
    pub fn naming(self, seed: &Seed) -> Self {
        match SeedTable::of(seed) {
            Ok(table) if table.cells.is_none() => self.with_seed(table),
            _ => self,
        }
    }

    pub fn length(&self) -> f64 {
        self.keys.last().map(|key| key.at).or(self.seconds).unwrap_or_default()
    }

    pub fn staging(&self) -> Staging {
        Staging { is_turned: self.is_turned, is_tiled: self.is_tiled, marks: self.marks }
    }

    pub(super) fn seed_table(&self) -> SeedTable {
        let Self { rows, cols, edges, at, density, .. } = *self;
        let [seed, cells, rule] = [&self.seed, &self.cells, &self.rule].map(Clone::clone);
        SeedTable { seed, rows, cols, edges, rule, at, density, cells }
    }

    pub(super) fn with_seed(self, table: SeedTable) -> Self {
        let SeedTable { seed, rows, cols, edges, rule, at, density, cells } = table;
        Self { seed, rows, cols, edges, rule, at, density, cells, ..self }
    }
}
