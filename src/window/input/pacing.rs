//! Lets window events through a press at a time.
//!
//! A sleeping window or a slow frame gets a move, a press, a release and a key all together. Each
//! must act on what the one before it left, and Bevy's picking loses a click that comes in one
//! frame with its move. So the later ones wait for frames of their own.

use std::collections::VecDeque;

use bevy::{
    ecs::message::{MessageCursor, MessageUpdateSystems},
    input::{keyboard::KeyboardInput, touch::TouchPhase},
    picking::PickingSystems,
    prelude::*,
    window::WindowEvent,
};

use crate::window::wake::Wake;

pub(super) fn plugin(app: &mut App) {
    let admit =
        admit.in_set(PacingSystems).after(MessageUpdateSystems).before(PickingSystems::Input);
    app.init_resource::<Modifiers>()
        .init_resource::<ModifiersOfPresses>()
        .add_systems(First, admit);
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PacingSystems;

/// What the window system says was held for this frame's key press.
#[derive(Resource, Clone, Copy, Default)]
pub struct Modifiers {
    /// Ctrl, or Cmd or Super in its place.
    pub control: bool,
    pub shift: bool,
    pub alt: bool,
}

/// The modifiers of each key press that has arrived and not been let through, in order.
#[derive(Resource, Default)]
pub struct ModifiersOfPresses(pub VecDeque<Modifiers>);

fn admit(
    mut events: ResMut<Messages<WindowEvent>>,
    mut keys: ResMut<Messages<KeyboardInput>>,
    mut touches: ResMut<Messages<TouchInput>>,
    mut presses: ResMut<ModifiersOfPresses>,
    mut modifiers: ResMut<Modifiers>,
    mut wake: ResMut<Wake>,
    mut arrivals: Local<MessageCursor<WindowEvent>>,
    mut waiting: Local<VecDeque<WindowEvent>>,
) {
    waiting.extend(arrivals.read(&events).cloned());
    events.clear();
    keys.clear();
    touches.clear();
    let count = match waiting.iter().position(is_press) {
        Some(press) if waiting.range(..press).any(is_motion) => press,
        Some(press) => press + 1,
        None => waiting.len(),
    };
    for mut event in waiting.drain(..count) {
        if let WindowEvent::KeyboardInput(key) = &mut event {
            // Bevy's buttons know only the main one.
            if key.key_code == KeyCode::NumpadEnter {
                key.key_code = KeyCode::Enter;
            }
            if key.state.is_pressed() {
                *modifiers = presses.0.pop_front().unwrap_or_default();
            }
            keys.write(key.clone());
        } else if let WindowEvent::TouchInput(touch) = event {
            touches.write(touch);
        }
        // Menus take a second frame to move the focus, and tooltips to appear.
        if is_press(&event) || is_motion(&event) {
            wake.at_once();
        }
        events.write(event);
    }
    arrivals.clear(&events);
}

/// Whether a key, a button or a finger has just gone down.
pub fn is_fresh_press(event: &WindowEvent) -> bool {
    matches!(event, WindowEvent::KeyboardInput(key) if key.state.is_pressed() && !key.repeat)
        || matches!(event, WindowEvent::MouseButtonInput(click) if click.state.is_pressed())
        || matches!(event, WindowEvent::TouchInput(touch) if touch.phase == TouchPhase::Started)
}

/// A held key's repeats do not count: on a slow machine they would queue up and act after its release.
fn is_press(event: &WindowEvent) -> bool {
    matches!(event, WindowEvent::KeyboardInput(key) if key.state.is_pressed() && !key.repeat)
        || matches!(event, WindowEvent::MouseButtonInput(_) | WindowEvent::FileDragAndDrop(_))
        || matches!(event, WindowEvent::TouchInput(touch) if touch.phase != TouchPhase::Moved)
}

fn is_motion(event: &WindowEvent) -> bool {
    matches!(event, WindowEvent::CursorMoved(_) | WindowEvent::MouseWheel(_))
        || matches!(event, WindowEvent::TouchInput(touch) if touch.phase == TouchPhase::Moved)
}
