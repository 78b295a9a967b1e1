//! Themes: colours and a cell's shape, from `assets/themes/` or from a user's file.

use std::path::Path;

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, de::Error as _};

use crate::{
    error::{Error, Result},
    files::{SettingsFile, shown},
    platform::IS_BROWSER,
};

const BUILT_IN: [(&str, &str); 5] = [
    ("default", include_str!("../../assets/themes/default.toml")),
    ("ember", include_str!("../../assets/themes/ember.toml")),
    ("paper", include_str!("../../assets/themes/paper.toml")),
    ("classic", include_str!("../../assets/themes/classic.toml")),
    ("neon", include_str!("../../assets/themes/neon.toml")),
];

#[derive(Resource, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    #[serde(skip)]
    pub name: String,
    /// Whether films leave out the ground and the board, which then have one colour.
    #[serde(skip)]
    pub is_transparent: bool,
    #[serde(deserialize_with = "colour_or_none")]
    pub ground: Srgba,
    #[serde(deserialize_with = "colour")]
    pub board: Srgba,
    #[serde(deserialize_with = "colour")]
    pub grid: Srgba,
    #[serde(deserialize_with = "colour")]
    pub border: Srgba,
    #[serde(deserialize_with = "colour")]
    pub text: Srgba,
    #[serde(deserialize_with = "colour")]
    pub muted: Srgba,
    #[serde(deserialize_with = "colour")]
    pub accent: Srgba,
    /// From newborn to old; never empty.
    #[serde(deserialize_with = "colours")]
    pub cells: Vec<Srgba>,
    /// What a cell leaves behind when it dies.
    #[serde(default, deserialize_with = "some_colour")]
    pub trail: Option<Srgba>,
    /// The dying states of a Generations rule, from first to last.
    #[serde(default, deserialize_with = "colours")]
    dying: Vec<Srgba>,
    /// How much light cells shed around them, from 0 to 1.
    #[serde(default, deserialize_with = "share")]
    pub glow: f32,
    #[serde(default)]
    pub sprite: Shape,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    #[default]
    Rounded,
    Cross,
}

impl Shape {
    /// A grey PNG that is white where the cell is.
    pub(super) fn png(self) -> &'static [u8] {
        match self {
            Self::Rounded => include_bytes!("../../assets/sprites/rounded.png"),
            Self::Cross => include_bytes!("../../assets/sprites/cross.png"),
        }
    }
}

impl Theme {
    /// A built-in theme by name, a theme file, or the default.
    pub fn open(choice: Option<&Path>) -> Result<Self> {
        let Some(path) = choice else { return Ok(Self::usual()) };
        if let Some((name, text)) =
            BUILT_IN.iter().find(|(name, _)| path.as_os_str().eq_ignore_ascii_case(name))
        {
            return Self::parse(SettingsFile::new(name, text));
        }
        let file = SettingsFile::open(path).map_err(|why| {
            let names = BUILT_IN.map(|(name, _)| name).join(", ");
            Error::new(
                format!("cannot read the theme {}: {why}", shown(path)),
                format!(
                    "give one of {names}{}",
                    if IS_BROWSER { "" } else { ", or the path of a theme file" }
                ),
            )
        })?;
        Self::parse(file)
    }

    pub fn usual() -> Self {
        Self::built_in().next().expect("a test opens every built-in theme")
    }

    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.iter().filter_map(|(name, text)| Self::parse(SettingsFile::new(name, text)).ok())
    }

    /// Whether a cell's look depends on its past.
    pub fn has_memory(&self) -> bool {
        self.cells.len() > 1 || self.trail.is_some()
    }

    /// The colour that stands for cells in graphs and small pictures.
    pub fn usual_cell(&self) -> Srgba {
        self.cells[self.cells.len() / 2]
    }

    /// Of a cell that is this share of the way from newborn to old.
    pub fn aged(&self, share: f32) -> Srgba {
        along(&self.cells, share)
    }

    /// Of a cell that is this share of the way from its first dying state to its last.
    pub fn dying(&self, share: f32) -> Srgba {
        let faded = [0.6, 0.2].map(|strength| self.board.mix(&self.usual_cell(), strength));
        along(if self.dying.is_empty() { &faded } else { &self.dying }, share)
    }

    /// Of a tower's layer that is this share of the way from its top to its bottom.
    pub fn sunk(&self, share: f32) -> Srgba {
        let first_dying = (self.cells.len() == 1).then(|| self.dying(0.0));
        let last = [0.35, 0.62].map(|share| self.dying(share));
        // Of several colours, the first is the top's own.
        let cells = self.cells.iter().copied().skip(usize::from(self.cells.len() > 1));
        along(&cells.chain(first_dying).chain(last).collect::<Vec<_>>(), share)
    }

    fn parse(file: SettingsFile) -> Result<Self> {
        let remedy = "a theme sets ground, board, grid, border, text, muted and accent as in `grid = \"#2c3752\"`, and `cells = [\"#5eead4\"]`";
        let theme: Self = file.parse(remedy)?;
        let is_transparent = theme.ground.alpha == 0.0;
        let ground = if is_transparent { theme.board } else { theme.ground };
        Ok(Self { name: file.name, is_transparent, ground, ..theme })
    }
}

/// WCAG's ratio, which rests on lightness alone and so holds for colour-blind viewers too.
pub(super) fn contrast(a: Srgba, b: Srgba) -> f32 {
    let (a, b) = (a.luminance() + 0.05, b.luminance() + 0.05);
    a.max(b) / a.min(b)
}

fn along(ramp: &[Srgba], share: f32) -> Srgba {
    let place = share * (ramp.len() - 1) as f32;
    ramp[place.floor() as usize].mix(&ramp[place.ceil() as usize], place.fract())
}

fn colour<'de, D: Deserializer<'de>>(input: D) -> Result<Srgba, D::Error> {
    opaque(&String::deserialize(input)?)
}

fn colour_or_none<'de, D: Deserializer<'de>>(input: D) -> Result<Srgba, D::Error> {
    let text = String::deserialize(input)?;
    let is_none = text == "transparent" || Srgba::hex(&text).is_ok_and(|it| it.alpha == 0.0);
    if is_none { Ok(Srgba::NONE) } else { opaque(&text) }
}

fn opaque<E: serde::de::Error>(text: &str) -> Result<Srgba, E> {
    Srgba::hex(text)
        .ok()
        .filter(|colour| colour.alpha == 1.0)
        .ok_or_else(|| E::custom(format!("`{text}` is not a colour such as #5eead4")))
}

fn share<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    Some(f32::deserialize(input)?)
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| D::Error::custom("give a number from 0 to 1"))
}

fn some_colour<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Srgba>, D::Error> {
    colour(input).map(Some)
}

fn colours<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Srgba>, D::Error> {
    #[derive(Deserialize)]
    struct One(#[serde(deserialize_with = "colour")] Srgba);
    let colours: Vec<_> = Vec::<One>::deserialize(input)?.into_iter().map(|one| one.0).collect();
    if colours.is_empty() { Err(D::Error::custom("give at least one colour")) } else { Ok(colours) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_theme_is_legible_without_telling_hues_apart() {
        assert_eq!(Theme::built_in().count(), BUILT_IN.len());
        for theme in Theme::built_in() {
            for ink in [theme.text, theme.muted, theme.accent].iter().chain(&theme.cells) {
                assert!(
                    contrast(*ink, theme.board).min(contrast(*ink, theme.ground)) >= 4.5,
                    "{}",
                    theme.name
                );
            }
            assert!(
                theme.trail.is_none_or(|trail| theme
                    .cells
                    .iter()
                    .all(|&cell| contrast(cell, trail) >= 3.0))
            );
            assert!(contrast(theme.grid, theme.board) >= 1.5, "{}: a faint grid", theme.name);
            let ramp = [theme.cells[0], theme.dying(0.0), theme.dying(0.5), theme.dying(1.0)];
            let strengths = ramp.map(|colour| contrast(colour, theme.board));
            assert!(
                strengths.is_sorted_by(|a, b| *a > 1.15 * b) && strengths[3] >= 1.4,
                "{strengths:?}"
            );
            assert!(theme.cells.is_sorted_by(|young, old| young.luminance() > old.luminance()));
        }
    }

    #[test]
    fn a_bad_theme_names_the_place() {
        let error =
            Theme::parse(SettingsFile::new("mine.toml", &BUILT_IN[0].1.replace("#2c3752", "blue")))
                .err()
                .unwrap();
        assert_eq!(
            error.problem,
            "mine.toml, line 4, column 8: `blue` is not a colour such as #5eead4"
        );
    }
}
