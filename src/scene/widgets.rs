//! Text, boxes and pictures over the board. Systems list what this frame shows, back to front, and
//! only the differences from the last frame reach Bevy's UI entities.

use std::sync::LazyLock;

use bevy::{
    prelude::*,
    text::{FontFeatureTag, FontFeatures},
};
use damascene_fonts_inter::INTER_VARIABLE;

use super::SceneSystems;

pub(super) fn plugin(app: &mut App) {
    let font = app
        .world_mut()
        .resource_mut::<Assets<Font>>()
        .add(Font::from_bytes(INTER_VARIABLE.to_vec()));
    app.insert_resource(Widgets { font, wanted: Vec::new(), shown: Vec::new() })
        .add_systems(Update, present.in_set(SceneSystems::Present));
}

#[derive(Resource)]
pub struct Widgets {
    font: Handle<Font>,
    wanted: Vec<Widget>,
    /// Each with its box's entity and its text's.
    shown: Vec<(Widget, [Entity; 2])>,
}

impl Widgets {
    pub fn add(&mut self, widget: Widget) {
        if !widget.rect.is_empty() {
            self.wanted.push(widget);
        }
    }

    /// Takes back what was added in exactly this place.
    pub fn withdraw(&mut self, place: Rect) {
        let place = Widget::new(place).rect;
        self.wanted.retain(|widget| widget.rect != place);
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Align {
    Left,
    #[default]
    Centre,
    Right,
}

/// A box that may hold one line of text or a picture.
#[derive(Clone, Default, PartialEq)]
pub struct Widget {
    rect: Rect,
    fill: Option<Srgba>,
    outline: Option<Srgba>,
    radius: f32,
    image: Option<Handle<Image>>,
    text: String,
    size: f32,
    ink: Srgba,
    is_bold: bool,
    align: Align,
}

impl Widget {
    pub fn new(rect: Rect) -> Self {
        Self { rect: Rect { min: rect.min.round(), max: rect.max.round() }, size: 1.0, ..default() }
    }

    pub fn fill(self, colour: Srgba, radius: f32) -> Self {
        Self { fill: Some(colour), radius, ..self }
    }

    pub fn outline(self, colour: Srgba) -> Self {
        Self { outline: Some(colour), ..self }
    }

    pub fn image(self, image: Handle<Image>) -> Self {
        Self { image: Some(image), ..self }
    }

    /// Text that is too long for the box loses its end.
    pub fn text(self, text: &str, size: f32, ink: Srgba) -> Self {
        let mut text = text.to_owned();
        if Self::width(&text, size) > self.rect.width() + 1.0 {
            let mut room = self.rect.width() - Self::width("…", size);
            let fits = |c: &char| {
                room -= Self::width(c.encode_utf8(&mut [0; 4]), size);
                room >= 0.0
            };
            text = text.chars().take_while(fits).chain(['…']).collect();
        }
        Self { text, size: size.round(), ink, ..self }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The pixels that a line takes, erring a little on the wide side so that it holds in bold too.
    pub fn width(text: &str, size: f32) -> f32 {
        static FACE: LazyLock<Option<ttf_parser::Face>> =
            LazyLock::new(|| ttf_parser::Face::parse(INTER_VARIABLE, 0).ok());
        let ems = |c: char| {
            // Digits are all drawn as wide as the widest, so that numbers do not jitter.
            let (face, c) = (FACE.as_ref()?, if c.is_ascii_digit() { '4' } else { c });
            Some(
                f32::from(face.glyph_hor_advance(face.glyph_index(c)?)?)
                    / f32::from(face.units_per_em()),
            )
        };
        text.chars().map(|c| ems(c).unwrap_or(1.0)).sum::<f32>() * size.round() * 1.04
    }
}

fn present(mut commands: Commands, mut widgets: ResMut<Widgets>) {
    let Widgets { font, wanted, shown } = &mut *widgets;
    for (_, [entity, _]) in shown.drain(wanted.len().min(shown.len())..) {
        commands.entity(entity).despawn();
    }
    for (index, widget) in wanted.drain(..).enumerate() {
        if index == shown.len() {
            let outer = commands
                .spawn((Name::new("Widget"), Node::default(), GlobalZIndex(index as i32)))
                .id();
            shown.push((
                Widget::default(),
                [
                    outer,
                    commands.spawn((Text::default(), TextLayout::no_wrap(), ChildOf(outer))).id(),
                ],
            ));
        }
        let (old, [outer, inner]) = &mut shown[index];
        if *old == widget {
            continue;
        }
        let node = Node {
            position_type: PositionType::Absolute,
            left: px(widget.rect.min.x),
            top: px(widget.rect.min.y),
            width: px(widget.rect.width()),
            height: px(widget.rect.height()),
            border: UiRect::all(px(u8::from(widget.outline.is_some()))),
            border_radius: BorderRadius::all(px(widget.radius)),
            align_items: AlignItems::Center,
            justify_content: match widget.align {
                Align::Left => JustifyContent::Start,
                Align::Centre => JustifyContent::Center,
                Align::Right => JustifyContent::End,
            },
            ..default()
        };
        let or_clear = |colour: Option<Srgba>| colour.map_or(Color::NONE, Color::from);
        let mut outer = commands.entity(*outer);
        outer.insert((
            node,
            BackgroundColor(or_clear(widget.fill)),
            BorderColor::all(or_clear(widget.outline)),
        ));
        match &widget.image {
            Some(image) => {
                outer.insert(ImageNode::new(image.clone()).with_mode(NodeImageMode::Stretch))
            }
            None => outer.remove::<ImageNode>(),
        };
        // Even-width figures also widen the hyphen, which only looks right among numbers.
        let even_figures = u32::from(!widget.text.contains('-'));
        let style = TextFont {
            font: font.clone().into(),
            font_size: FontSize::Px(widget.size),
            weight: if widget.is_bold { FontWeight::SEMIBOLD } else { FontWeight::NORMAL },
            font_features: FontFeatures::builder()
                .set(FontFeatureTag::TABULAR_FIGURES, even_figures)
                .build(),
            ..default()
        };
        commands.entity(*inner).insert((
            Text::new(&widget.text),
            style,
            TextColor(widget.ink.into()),
        ));
        *old = widget;
    }
}
