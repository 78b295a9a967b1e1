//! Key presses to commands, on any layout.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::FocusedInput,
    prelude::*,
};

use super::pacing::Modifiers;
use crate::{
    life::Cell,
    window::{
        bindings::{Chord, Effect, SECTIONS},
        commands::{Command, Panel},
        piece::Floating,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(give_command);
}

/// A key, as it is written down, that has just given a command.
#[derive(Event)]
pub struct KeyUsed(pub &'static str);

/// Shows a key, as if it had been used.
#[derive(Event)]
pub struct ShowKey(pub String);

/// A key reaches the window only if no panel or menu has taken it on the way.
fn give_command(
    key: On<FocusedInput<KeyboardInput>>,
    windows: Query<(), With<Window>>,
    modifiers: Res<Modifiers>,
    floating: Res<Floating>,
    panel: Res<State<Panel>>,
    mut commands: Commands,
) {
    if !windows.contains(key.focused_entity) || !key.input.state.is_pressed() {
        return;
    }
    let has_piece = floating.is_some() && *panel == Panel::None;
    let bound = |chord: Chord, needs_piece: bool| {
        let sections = SECTIONS.iter().filter(|section| section.needs_piece == needs_piece);
        let mut bindings = sections.flat_map(|section| section.bindings());
        bindings.find(|binding| binding.chords.contains(&chord))
    };
    let chords = chords(&key.input, *modifiers);
    let first_bound = |needs_piece| chords.iter().find_map(|&chord| bound(chord, needs_piece));
    let Some(binding) = first_bound(true).filter(|_| has_piece).or(first_bound(false)) else {
        return;
    };
    let (command, written) = match (&binding.effect, arrow(&key.input.logical_key)) {
        (Effect::Gives(command), _) => (command.clone(), binding.first_key()),
        (Effect::Towards(command), Some((step, sign))) => (command(step), sign),
        (Effect::Towards(_), None) | (Effect::Listed, _) => return,
    };
    if !key.input.repeat || command.repeats() {
        // The key that ends a film would stand in its last picture, which lasts longest.
        if !matches!(command, Command::Film(_) | Command::Page(_)) {
            commands.trigger(KeyUsed(written));
        }
        commands.trigger(command);
    }
}

/// What a press may stand for, the most exact first.
fn chords(input: &KeyboardInput, held: Modifiers) -> Vec<Chord> {
    let typed = match (&input.logical_key, input.key_code) {
        // With Num Lock off, this key would be Insert.
        (_, KeyCode::Numpad0) => Some('0'),
        (Key::Character(text), place) => {
            text.chars().next().and_then(|typed| as_latin(typed, place))
        }
        (key, _) if arrow(key).is_some() && held.control => return vec![Chord::ControlArrow],
        (key, _) if arrow(key).is_some() && held.shift => return vec![Chord::ShiftArrow],
        (key, place) => {
            let any_arrow = arrow(key).map(|_| Chord::Arrow);
            return [Chord::Named(named(key, place))].into_iter().chain(any_arrow).collect();
        }
    };
    match (typed.filter(|_| !held.alt), held.control, held.shift) {
        (None, ..) => Vec::new(),
        (Some(typed), true, true) => vec![Chord::ControlShift(typed)],
        (Some(typed), true, false) => vec![Chord::Control(typed)],
        (Some(typed), false, true) => vec![Chord::Shift(typed), Chord::Typed(typed)],
        (Some(typed), false, false) => vec![Chord::Typed(typed)],
    }
}

/// A key goes by what it does, so that the keypad's and remapped ones work.
fn named(key: &Key, place: KeyCode) -> KeyCode {
    match key {
        Key::Space => KeyCode::Space,
        Key::Enter => KeyCode::Enter,
        Key::ArrowLeft => KeyCode::ArrowLeft,
        Key::ArrowRight => KeyCode::ArrowRight,
        Key::Home => KeyCode::Home,
        // A Mac and a Chromebook have no other.
        Key::Delete | Key::Backspace => KeyCode::Delete,
        Key::Escape => KeyCode::Escape,
        _ => place,
    }
}

/// The step that an arrow key points along, and its sign.
fn arrow(key: &Key) -> Option<(Cell, &'static str)> {
    match key {
        Key::ArrowUp => Some((Cell::new(-1, 0), "↑")),
        Key::ArrowDown => Some((Cell::new(1, 0), "↓")),
        Key::ArrowLeft => Some((Cell::new(0, -1), "←")),
        Key::ArrowRight => Some((Cell::new(0, 1), "→")),
        _ => None,
    }
}

/// The character in lower case; or, from another script, the letter in that key's US place.
fn as_latin(typed: char, place: KeyCode) -> Option<char> {
    const END_OF_LATIN: char = '\u{370}';
    if typed < END_OF_LATIN {
        return Some(typed.to_ascii_lowercase());
    } else if place == KeyCode::Period {
        return Some('.');
    }
    format!("{place:?}").strip_prefix("Key")?.to_ascii_lowercase().parse().ok()
}
