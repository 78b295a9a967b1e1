//! The controls of a panel that is filled in: fields, switches, a line for remarks and its button.

use std::time::Duration;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::{FocusCause, FocusedInput, InputFocus, tab_navigation::TabIndex},
    prelude::*,
    text::{EditableText, TextCursorStyle, TextEdit},
    ui_widgets::{Activate, SelectAllOnFocus, observe},
};

use super::card::Overlay;
use crate::{
    platform::dialogs,
    scene::{Fill, HAIRLINE, SceneSystems, Stroke, Theme, Tone, paragraph, text},
    window::{
        buttons::{Style, button},
        commands::Command,
        input::{LEAST_DRAG, Modifiers},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(end_typing)
        .add_observer(keep_letters)
        .add_observer(ask_after_a_tap)
        .add_systems(Update, restyle.after(SceneSystems::Draw));
}

/// Enter in a field, or the panel's button. It goes up to the card.
#[derive(EntityEvent)]
#[entity_event(propagate, auto_propagate)]
pub struct Submit {
    pub entity: Entity,
}

/// The line that says what is wrong with a form, or what it is about to do.
#[derive(Component)]
pub struct Remark;

/// `name` says what it is for, where it is typed out of sight of its panel.
pub fn field(name: &'static str, first_text: &str, width: f32) -> impl Bundle + use<> {
    /// A field must hold the longest path.
    const MOST_LETTERS: usize = 4096;
    let editable = EditableText {
        max_characters: Some(MOST_LETTERS),
        cursor_width: 0.1,
        // A cursor that blinked would keep the window from sleeping.
        cursor_blink_period: Duration::from_secs(1_000_000),
        ..EditableText::new(first_text)
    };
    let node = Node {
        width: px(width),
        max_width: percent(100),
        padding: UiRect::axes(px(10), px(6)),
        border: HAIRLINE,
        border_radius: BorderRadius::all(px(7)),
        ..default()
    };
    let (_, font, layout, ink) = text("", 17.0, Tone::Text);
    let look = (node, font, layout, ink, Fill(Tone::Ground), Stroke(Tone::Border));
    (
        (editable, Name::new(name)),
        TextCursorStyle::default(),
        SelectAllOnFocus,
        TabIndex(0),
        Pickable::default(),
        look,
    )
}

pub fn typed(field: &EditableText) -> String {
    field.value().to_string().trim().to_owned()
}

pub fn retype(field: &mut EditableText, words: &str) {
    field.queue_edit(TextEdit::SelectAll);
    field.queue_edit(TextEdit::Insert(words.into()));
}

/// The name of a control, to its left.
pub fn label(words: &str) -> impl Bundle + use<> {
    (text(words, 16.0, Tone::Muted), Node { min_width: px(52), ..default() })
}

/// One of several choices, of which the chosen one is lit.
pub fn switch(words: &str) -> impl Bundle + use<> {
    (button(Style::Switch, words), TabIndex(0))
}

pub fn submit_button(words: &str) -> impl Bundle + use<> {
    let submit = |activate: On<Activate>, mut commands: Commands| {
        commands.trigger(Submit { entity: activate.entity })
    };
    (button(Style::Primary, words), TabIndex(0), observe(submit))
}

pub fn remark(words: &str) -> impl Bundle + use<> {
    (Remark, paragraph(words, 15.5, Tone::Muted))
}

/// A finger that has scrolled the panel has not tapped.
fn ask_after_a_tap(tap: On<Pointer<Release>>, touches: Res<Touches>, mut commands: Commands) {
    if let Some(id) = tap.pointer_id.get_touch_id()
        && let Some(touch) = touches.get_released(id).or(touches.get_pressed(id))
        && touch.distance().length() < LEAST_DRAG
    {
        commands.run_system_cached_with(ask_for_text, tap.entity);
    }
}

/// Does nothing unless the entity is a field.
pub fn ask_for_text(In(entity): In<Entity>, mut fields: Query<(&mut EditableText, &Name)>) {
    if let Ok((mut field, name)) = fields.get_mut(entity)
        && let Some(words) = dialogs::ask_text(name, &typed(&field))
    {
        retype(&mut field, &words);
    }
}

fn end_typing(
    key: On<FocusedInput<KeyboardInput>>,
    fields: Query<&EditableText>,
    mut commands: Commands,
) {
    let is_typing = fields.get(key.focused_entity).is_ok_and(|field| !field.is_composing());
    match key.input.logical_key {
        _ if !is_typing || !key.input.state.is_pressed() || key.input.repeat => {}
        Key::Enter => commands.trigger(Submit { entity: key.focused_entity }),
        Key::Escape => commands.trigger(Command::Dismiss),
        _ => {}
    }
}

/// In a panel with a field, a letter is never a command: `n` would end the game. If there is just
/// one field, the letter goes there.
fn keep_letters(
    mut key: On<FocusedInput<KeyboardInput>>,
    overlay: Single<Entity, With<Overlay>>,
    mut fields: Query<(Entity, &mut EditableText)>,
    modifiers: Res<Modifiers>,
    mut focus: ResMut<InputFocus>,
) {
    let is_for_game = key.focused_entity == *overlay && key.input.logical_key != Key::Escape;
    let edit = match (&key.input.logical_key, &key.input.text) {
        _ if !is_for_game || fields.is_empty() => return,
        (Key::Character(_), Some(letters)) => Some(TextEdit::Insert(letters.clone())),
        (Key::Backspace, _) => Some(TextEdit::Backspace),
        _ => None,
    };
    key.propagate(false);
    if let Some(edit) = edit.filter(|_| key.input.state.is_pressed() && !modifiers.control)
        && let Ok((entity, mut field)) = fields.single_mut()
    {
        // As a click would, it leaves the text unselected.
        focus.set(entity, FocusCause::Pressed);
        field.queue_edit(TextEdit::TextEnd(false));
        field.queue_edit(edit);
    }
}

fn restyle(
    theme: Res<Theme>,
    focus: Res<InputFocus>,
    mut fields: Query<(Entity, &mut TextCursorStyle, &mut Stroke)>,
) {
    for (entity, mut cursor, mut stroke) in &mut fields {
        let has_focus = focus.get() == Some(entity);
        stroke.set_if_neq(Stroke(if has_focus { Tone::Accent } else { Tone::Border }));
        cursor.set_if_neq(TextCursorStyle {
            color: theme.text.into(),
            selection_color: Tone::Raised(0.3).of(&theme).into(),
            unfocused_selection_color: Color::NONE,
            selected_text_color: None,
        });
    }
}
