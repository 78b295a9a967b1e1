//! A line that has several wordings, and shows the first that fits its box.

use bevy::{camera::visibility::VisibilitySystems, prelude::*, ui::UiSystems};

use super::style::{Ink, Tone};

pub(super) fn plugin(app: &mut App) {
    let chosen = choose.after(UiSystems::Layout).before(VisibilitySystems::VisibilityPropagate);
    app.add_systems(Update, spawn_wordings.in_set(WordingSystems)).add_systems(PostUpdate, chosen);
}

/// Turns changed wordings into entities. Whatever sets them runs before it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WordingSystems;

/// Bevy lays out every wording, so the choice needs no measuring of ours and no second frame.
#[derive(Component, PartialEq)]
#[require(Node, SpareWidth)]
pub struct FirstThatFits {
    pub wordings: Vec<String>,
    pub font: TextFont,
    pub tone: Tone,
}

/// The physical pixels of the box that the wording on show leaves free.
#[derive(Component, Default, PartialEq)]
pub struct SpareWidth(pub f32);

impl FirstThatFits {
    pub fn new(size: f32, weight: FontWeight, tone: Tone) -> Self {
        let font = TextFont { font_size: FontSize::Px(size), weight, ..default() };
        Self { wordings: Vec::new(), font, tone }
    }

    pub fn set(line: &mut Mut<Self>, wordings: Vec<String>) {
        line.reborrow().map_unchanged(|line| &mut line.wordings).set_if_neq(wordings);
    }

    /// The text, and then ever shorter beginnings of it.
    pub fn shortened(text: &str) -> Vec<String> {
        let cut = [64, 48, 36, 26, 18, 12, 7].into_iter().filter_map(|length| {
            let (end, _) = text.char_indices().nth(length)?;
            Some(format!("{}…", text[..end].trim_end()))
        });
        std::iter::once(text.to_owned()).chain(cut).collect()
    }
}

fn spawn_wordings(
    mut commands: Commands,
    lines: Query<(Entity, &FirstThatFits), Changed<FirstThatFits>>,
) {
    for (entity, line) in &lines {
        commands.entity(entity).despawn_children().with_children(|parent| {
            for wording in &line.wordings {
                parent.spawn((
                    Node { position_type: PositionType::Absolute, ..default() },
                    Text::new(wording),
                    TextLayout::no_wrap(),
                    line.font.clone(),
                    Ink(line.tone),
                ));
            }
        });
    }
}

fn choose(
    mut lines: Query<(&ComputedNode, &Children, &mut SpareWidth)>,
    mut wordings: Query<(&ComputedNode, &mut Visibility)>,
) {
    for (line, children, mut spare) in &mut lines {
        let mut left_free = None;
        let mut wordings = wordings.iter_many_mut(children);
        while let Some((wording, mut visibility)) = wordings.fetch_next() {
            let room = line.size.x - wording.size.x;
            let is_chosen = left_free.is_none() && room >= 0.0;
            left_free = left_free.or(is_chosen.then_some(room));
            visibility.set_if_neq(if is_chosen {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            });
        }
        spare.set_if_neq(SpareWidth(left_free.unwrap_or(line.size.x)));
    }
}
