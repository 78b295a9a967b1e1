//! The font, and colours that follow the theme. An entity names a [`Tone`], never a colour.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, GlyphId};
use bevy::{
    ecs::change_detection::Mut,
    prelude::*,
    text::{ComputedTextBlock, FontFeatureTag, FontFeatures},
    ui::UiSystems,
};
use damascene_fonts_inter::INTER_VARIABLE;
use unicode_width::UnicodeWidthChar;

use super::theme::Theme;

/// A border that is still a whole pixel at the smallest scale.
pub const HAIRLINE: UiRect = UiRect::all(Val::Px(1.45));

pub(super) fn plugin(app: &mut App) {
    let font = Font::from_bytes(INTER_VARIABLE.to_vec());
    // The default handle cannot have been dropped.
    let _ = app.world_mut().resource_mut::<Assets<Font>>().insert(AssetId::default(), font);
    app.add_systems(PostUpdate, (recolour, even_out_figures).before(UiSystems::Prepare))
        .add_systems(Last, replace_missing_letters);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Clear,
    Ground,
    /// The ground, nearly opaque, to dim what lies behind.
    Veil,
    Board,
    /// The ground, raised this far towards the muted text.
    Raised(f32),
    Border,
    Muted,
    Text,
    Accent,
    BrightAccent,
    Cell,
    Recording,
}

impl Tone {
    pub fn of(self, theme: &Theme) -> Srgba {
        match self {
            Self::Clear => Srgba::NONE,
            Self::Ground => theme.ground,
            Self::Veil => theme.ground.with_alpha(0.94),
            Self::Board => theme.board,
            Self::Raised(amount) => theme.ground.mix(&theme.muted, 1.6 * amount),
            Self::Border => theme.border,
            Self::Muted => theme.muted,
            Self::Text => theme.text,
            Self::Accent => theme.accent,
            Self::BrightAccent => theme.accent.mix(&theme.text, 0.24),
            Self::Cell => theme.usual_cell(),
            Self::Recording => Srgba::rgb_u8(255, 69, 58),
        }
    }
}

/// The colour of text, or the tint of an image.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(Opacity)]
pub struct Ink(pub Tone);

/// The colour of a node's background.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(Opacity)]
pub struct Fill(pub Tone);

/// The colour of a node's border.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(Opacity)]
pub struct Stroke(pub Tone);

/// Fades this entity's own tones, from 0 to 1.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Opacity(pub f32);

impl Default for Opacity {
    fn default() -> Self {
        Self(1.0)
    }
}

/// One line of text.
pub fn text(words: impl Into<String>, size: f32, tone: Tone) -> (Text, TextFont, TextLayout, Ink) {
    let font = TextFont { font_size: FontSize::Px(size), ..default() };
    (Text::new(words), font, TextLayout::no_wrap(), Ink(tone))
}

pub fn bold(words: impl Into<String>, size: f32, tone: Tone) -> (Text, TextFont, TextLayout, Ink) {
    let (text, font, layout, ink) = text(words, size, tone);
    (text, TextFont { weight: FontWeight::SEMIBOLD, ..font }, layout, ink)
}

/// Text that wraps, even inside a long word.
pub fn paragraph(words: &str, size: f32, tone: Tone) -> (Text, TextFont, TextLayout, Ink) {
    let (text, font, _, ink) = text(words, size, tone);
    (text, font, TextLayout::linebreak(LineBreak::WordOrCharacter), ink)
}

/// A key of the keyboard. `place` says where it stands.
pub fn key_cap(key: &str, place: Node) -> impl Bundle + use<> {
    let node = Node {
        position_type: PositionType::Absolute,
        min_width: px(44),
        height: px(44),
        padding: UiRect::horizontal(px(11)),
        border: HAIRLINE,
        border_radius: BorderRadius::all(px(9)),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..place
    };
    (node, Fill(Tone::Raised(0.16)), Stroke(Tone::Muted), children![bold(key, 22.0, Tone::Text)])
}

/// The font's own tables, for what must be known before Bevy lays out the text.
pub fn font() -> &'static FontRef<'static> {
    static FONT: LazyLock<FontRef> = LazyLock::new(|| {
        FontRef::try_from_slice(INTER_VARIABLE).expect("the bundled font is sound")
    });
    &FONT
}

pub fn width_in_ems(text: &str) -> f32 {
    let em = font().units_per_em().unwrap_or(1.0);
    // Digits are all drawn as wide as the widest.
    let width =
        |letter: char| match font().glyph_id(if letter.is_ascii_digit() { '4' } else { letter }) {
            // Another font will have it.
            GlyphId(0) => 0.56 * em * letter.width().unwrap_or(0) as f32,
            glyph => font().h_advance_unscaled(glyph),
        };
    text.chars().map(width).sum::<f32>() / em
}

/// The largest size, up to `largest`, at which the words fit on a line.
pub fn size_to_fit(words: &str, largest: f32, weight: FontWeight, width: f32) -> f32 {
    let boldness = if weight == FontWeight::NORMAL { 1.0 } else { 1.05 };
    (width / boldness / width_in_ems(words).max(1.0)).min(largest).floor().max(6.0)
}

/// Leaves equal text alone, so that it is not laid out again.
pub fn set_text(text: &mut Mut<Text>, words: &str) {
    if text.0 != words {
        words.clone_into(&mut text.0);
    }
}

/// Puts a node into the layout, or takes it out.
pub fn set_shown(node: &mut Mut<Node>, is_shown: bool) {
    let display = if is_shown { Display::Flex } else { Display::None };
    node.reborrow().map_unchanged(|node| &mut node.display).set_if_neq(display);
}

fn recolour(
    theme: Res<Theme>,
    mut texts: Query<(Ref<Ink>, Ref<Opacity>, &mut TextColor)>,
    mut images: Query<(Ref<Ink>, Ref<Opacity>, &mut ImageNode)>,
    mut fills: Query<(Ref<Fill>, Ref<Opacity>, &mut BackgroundColor)>,
    mut strokes: Query<(Ref<Stroke>, Ref<Opacity>, &mut BorderColor)>,
) {
    let fresh = |tone: Tone, is_changed: bool, opacity: Ref<Opacity>| {
        let colour = tone.of(&theme);
        (is_changed || opacity.is_changed() || theme.is_changed())
            .then(|| Color::from(colour.with_alpha(colour.alpha * opacity.0)))
    };
    for (ink, opacity, mut text) in &mut texts {
        if let Some(colour) = fresh(ink.0, ink.is_changed(), opacity) {
            text.0 = colour;
        }
    }
    for (ink, opacity, mut image) in &mut images {
        if let Some(colour) = fresh(ink.0, ink.is_changed(), opacity) {
            image.color = colour;
        }
    }
    for (fill, opacity, mut background) in &mut fills {
        if let Some(colour) = fresh(fill.0, fill.is_changed(), opacity) {
            background.0 = colour;
        }
    }
    for (stroke, opacity, mut border) in &mut strokes {
        if let Some(colour) = fresh(stroke.0, stroke.is_changed(), opacity) {
            border.set_all(colour);
        }
    }
}

/// Figures of one width keep a changing number from jittering. In this font they also widen the
/// hyphen, which looks wrong in a name.
fn even_out_figures(mut texts: Query<(&Text, &mut TextFont), Changed<Text>>) {
    for (text, font) in &mut texts {
        let is_even = u32::from(!text.contains('-'));
        let features = FontFeatures::builder().set(FontFeatureTag::TABULAR_FIGURES, is_even);
        // It would also join the two hyphens of an option.
        let features = features.set(FontFeatureTag::CONTEXTUAL_ALTERNATES, is_even);
        font.map_unchanged(|font| &mut font.font_features).set_if_neq(features.build());
    }
}

/// A letter that neither the font nor the system has would be drawn as a box.
fn replace_missing_letters(
    mut texts: Query<(&mut Text, &ComputedTextBlock), Changed<ComputedTextBlock>>,
) {
    for (mut text, block) in texts.iter_mut().filter(|(text, _)| !text.is_ascii()) {
        let mut missing = Vec::new();
        for line in block.buffer().lines() {
            for run in line.runs() {
                let boxes =
                    run.clusters().filter(|cluster| cluster.glyphs().any(|glyph| glyph.id == 0));
                missing.extend(boxes.map(|cluster| cluster.text_range()));
            }
        }
        if !missing.is_empty() {
            let letter = |(at, letter)| {
                if missing.iter().any(|range| range.contains(&at)) { '?' } else { letter }
            };
            text.0 = text.char_indices().map(letter).collect();
        }
    }
}
