//! Lets window events through a press at a time.
//!
//! A slow frame can bring a stroke, a key and a click together. Each must act on what the one before
//! it left, so the later ones wait a frame.

use std::collections::VecDeque;

use bevy::{prelude::*, window::WindowEvent};

use super::{frames::Wake, keyboard::is_modifier};

#[derive(Resource, Default)]
pub struct Input {
    waiting: VecDeque<WindowEvent>,
    /// This frame's events. Nothing that acts comes before a press.
    pub events: Vec<WindowEvent>,
}

pub fn admit(
    mut arrived: MessageReader<WindowEvent>,
    mut input: ResMut<Input>,
    mut wake: ResMut<Wake>,
) {
    let Input { waiting, events } = &mut *input;
    waiting.extend(arrived.read().cloned());
    let acts = |event: &WindowEvent| {
        is_press(event) || matches!(event, WindowEvent::CursorMoved(_) | WindowEvent::MouseWheel(_))
    };
    let after_first = waiting.iter().position(acts).map_or(waiting.len(), |first| first + 1);
    let count =
        after_first + waiting.range(after_first..).take_while(|event| !is_press(event)).count();
    *events = waiting.drain(..count).collect();
    if !waiting.is_empty() {
        wake.within(std::time::Duration::ZERO);
    }
}

fn is_press(event: &WindowEvent) -> bool {
    match event {
        WindowEvent::KeyboardInput(key) => {
            key.state.is_pressed() && !key.repeat && !is_modifier(&key.logical_key)
        }
        WindowEvent::MouseButtonInput(click) => click.state.is_pressed(),
        _ => matches!(event, WindowEvent::FileDragAndDrop(_)),
    }
}
