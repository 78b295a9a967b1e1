//! The ways in which a world can end, or its edges meet, and their names.

use std::{fmt, str::FromStr};

/// Two opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    TopAndBottom,
    Sides,
}

/// What lies beyond the last row and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Edges {
    /// Cells outside the world do not exist.
    #[default]
    Dead,
    /// Opposite edges meet: a torus.
    Wrap,
    /// There are no edges: the endless plane.
    None,
    /// A torus on which one pair meets so many cells along.
    Shifted(Pair, i32),
    /// A torus on which one pair meets with a twist, and perhaps a cell along.
    Klein { twisted: Pair, is_shifted: bool },
    /// Both pairs meet with a twist.
    Cross,
    /// The top meets the left side, and the bottom the right.
    Sphere,
    /// One pair meets, and the world goes on without end between them.
    Tube(Pair),
    /// The same between two walls.
    Strip(Pair),
}

impl Edges {
    pub const KLEIN: Self = Self::Klein { twisted: Pair::TopAndBottom, is_shifted: false };
    pub const TUBE: Self = Self::Tube(Pair::TopAndBottom);

    /// Whether it is a box, a torus or the plane, which the bit engines and the census know.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Dead | Self::Wrap | Self::None)
    }

    /// Whether the world goes on for ever in some direction.
    pub fn is_endless(self) -> bool {
        matches!(self, Self::None | Self::Tube(_) | Self::Strip(_))
    }

    /// What people call such a world.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Dead => "box",
            Self::Wrap => "torus",
            Self::None => "plane",
            Self::Shifted(..) => "shifted torus",
            Self::Klein { .. } => "Klein bottle",
            Self::Cross => "cross-surface",
            Self::Sphere => "sphere",
            Self::Tube(_) => "tube",
            Self::Strip(_) => "strip",
        }
    }
}

/// As `--edges` takes it: a name, `-sides` if it is that pair which is special, and a shift.
impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let usual = Pair::TopAndBottom;
        let (name, pair, shift) = match *self {
            Self::Dead => ("dead", usual, 0),
            Self::Wrap => ("wrap", usual, 0),
            Self::None => ("none", usual, 0),
            Self::Shifted(pair, shift) => ("wrap", pair, shift),
            Self::Klein { twisted, is_shifted } => ("klein", twisted, is_shifted.into()),
            Self::Cross => ("cross", usual, 0),
            Self::Sphere => ("sphere", usual, 0),
            Self::Tube(pair) => ("tube", pair, 0),
            Self::Strip(pair) => ("strip", pair, 0),
        };
        write!(f, "{name}{}", if pair == usual { "" } else { "-sides" })?;
        if shift == 0 { Ok(()) } else { write!(f, "{shift:+}") }
    }
}

impl FromStr for Edges {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const NAMES: &str = "give dead, wrap, none, klein, cross, sphere, tube or strip";
        let text = text.to_ascii_lowercase();
        let (name, rest) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let (pair, shift) = match rest.strip_prefix("-sides") {
            Some(shift) => (Pair::Sides, shift),
            None => (Pair::TopAndBottom, rest),
        };
        let shift = if shift.is_empty() { 0 } else { shift.parse().map_err(|_| NAMES)? };
        Ok(match (name, shift) {
            ("dead", _) if rest.is_empty() => Self::Dead,
            ("none", _) if rest.is_empty() => Self::None,
            ("cross", _) if rest.is_empty() => Self::Cross,
            ("sphere", _) if rest.is_empty() => Self::Sphere,
            ("wrap", 0) => Self::Wrap,
            ("wrap", _) => Self::Shifted(pair, shift),
            ("klein", 0 | 1) => Self::Klein { twisted: pair, is_shifted: shift == 1 },
            ("tube", 0) => Self::Tube(pair),
            ("strip", 0) => Self::Strip(pair),
            _ => return Err(NAMES),
        })
    }
}

impl From<Edges> for String {
    fn from(edges: Edges) -> Self {
        edges.to_string()
    }
}

impl TryFrom<String> for Edges {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
