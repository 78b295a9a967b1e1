//! Key presses to commands, on any layout.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::FocusedInput,
    prelude::*,
};

use super::pacing::Modifiers;
use crate::window::commands::{BINDINGS, Chord};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(give_command);
}

/// A key, as it is written down, that has just given a command.
#[derive(Event)]
pub struct KeyUsed(pub &'static str);

/// A key reaches the window only if no panel or menu has taken it on the way.
fn give_command(
    key: On<FocusedInput<KeyboardInput>>,
    windows: Query<(), With<Window>>,
    modifiers: Res<Modifiers>,
    mut commands: Commands,
) {
    let is_for_window = windows.contains(key.focused_entity) && key.input.state.is_pressed();
    if let Some(chord) = chord(&key.input, *modifiers).filter(|_| is_for_window)
        && let Some(binding) = BINDINGS.iter().find(|binding| binding.chords.contains(&chord))
        && let Some(command) = &binding.command
        && (!key.input.repeat || command.repeats())
    {
        commands.trigger(KeyUsed(binding.first_key()));
        commands.trigger(command.clone());
    }
}

fn chord(input: &KeyboardInput, held: Modifiers) -> Option<Chord> {
    let typed = match (&input.logical_key, input.key_code) {
        // With Num Lock off, this key would be Insert.
        (_, KeyCode::Numpad0) => '0',
        (Key::Character(text), place) => {
            text.chars().next().and_then(|typed| as_latin(typed, place))?
        }
        (Key::Space, _) => return Some(Chord::Named(KeyCode::Space)),
        (Key::ArrowLeft, _) => return Some(Chord::Named(KeyCode::ArrowLeft)),
        (Key::ArrowRight, _) => return Some(Chord::Named(KeyCode::ArrowRight)),
        (Key::Home, _) => return Some(Chord::Named(KeyCode::Home)),
        (Key::Delete, _) => return Some(Chord::Named(KeyCode::Delete)),
        (Key::Escape, _) => return Some(Chord::Named(KeyCode::Escape)),
        (_, place) => return Some(Chord::Named(place)),
    };
    match (held.control, held.shift) {
        _ if held.alt => None,
        (true, true) => Some(Chord::ControlShift(typed)),
        (true, false) => Some(Chord::Control(typed)),
        (false, _) => Some(Chord::Typed(typed)),
    }
}

/// The character in lower case; or, from another script, the letter in that key's US place.
fn as_latin(typed: char, place: KeyCode) -> Option<char> {
    const END_OF_LATIN: char = '\u{370}';
    if typed < END_OF_LATIN {
        return Some(typed.to_ascii_lowercase());
    }
    format!("{place:?}").strip_prefix("Key")?.to_ascii_lowercase().parse().ok()
}
