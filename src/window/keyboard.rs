//! Key presses to commands, on any layout.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashSet,
    prelude::*,
    window::WindowEvent,
};

use super::{
    bindings::{BINDINGS, Chord, Command},
    controls::Dispatcher,
    input::Input,
    notices::Notices,
};
use crate::game::GameAction;

/// Events are read in their order, since a whole chord may come and go within one frame.
pub fn read(
    input: Res<Input>,
    mut dispatcher: Dispatcher,
    mut notices: ResMut<Notices>,
    mut held: Local<HashSet<Key>>,
) {
    for event in &input.events {
        let input = match event {
            WindowEvent::KeyboardInput(input) => input,
            WindowEvent::WindowFocused(_) => {
                held.clear();
                continue;
            }
            _ => continue,
        };
        if is_modifier(&input.logical_key) {
            let _ = if input.state.is_pressed() {
                held.insert(input.logical_key.clone())
            } else {
                held.remove(&input.logical_key)
            };
        } else if input.state.is_pressed() {
            let chord = chord(input, &held);
            let binding = BINDINGS
                .iter()
                .find(|binding| chord.is_some_and(|chord| binding.chords.contains(&chord)));
            let command = binding.and_then(|binding| binding.command.clone());
            if !input.repeat {
                dispatcher.leaving.cancel_countdown();
            } else if !matches!(
                command,
                Some(Command::Game(GameAction::StepForward | GameAction::StepBack))
            ) {
                continue;
            }
            if let Some((binding, command)) = binding.zip(command) {
                notices.show_key(binding.keys.split(" or ").next().unwrap_or_default());
                dispatcher.send(command);
            }
        }
    }
}

pub fn is_modifier(key: &Key) -> bool {
    matches!(key, Key::Control | Key::Super | Key::Shift | Key::Alt)
}

fn chord(input: &KeyboardInput, held: &HashSet<Key>) -> Option<Chord> {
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
    match (held.contains(&Key::Control) || held.contains(&Key::Super), held.contains(&Key::Shift)) {
        _ if held.contains(&Key::Alt) => None,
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
