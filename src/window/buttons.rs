//! What the prompt, the bar and the panels draw with, and where their clicks go.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{bindings::Command, pointer::Pointer};
use crate::scene::{Layout, Theme, Widget, Widgets};

pub enum Target {
    Commands(Vec<Command>),
    Timeline,
}

/// The clickable places of the frame on show, back to front.
#[derive(Resource, Default)]
pub struct Targets(Vec<(Rect, Target)>);

impl Targets {
    pub fn at(&self, position: Vec2) -> Option<&(Rect, Target)> {
        self.0.iter().rfind(|(rect, _)| is_under(*rect, position))
    }
}

/// A line that two places share belongs to only one of them.
fn is_under(rect: Rect, position: Vec2) -> bool {
    position.cmpge(rect.min).all() && position.cmplt(rect.max).all()
}

pub fn forget(mut targets: ResMut<Targets>) {
    targets.0.clear();
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Only a word, until the pointer is over it.
    Quiet,
    /// A setting that is on.
    Lit,
    Solid,
    /// The likely choice.
    Primary,
}

#[derive(SystemParam)]
pub struct Ui<'w> {
    pub layout: Res<'w, Layout>,
    pub theme: Res<'w, Theme>,
    pub widgets: ResMut<'w, Widgets>,
    targets: ResMut<'w, Targets>,
    pointer: Res<'w, Pointer>,
}

impl Ui<'_> {
    /// Makes a place clickable, and returns whether the pointer is over it.
    pub fn target(&mut self, rect: Rect, target: Target) -> bool {
        self.targets.0.push((rect, target));
        self.pointer.position.is_some_and(|position| is_under(rect, position))
    }

    pub fn button(&mut self, rect: Rect, label: &str, size: f32, style: Style, command: Command) {
        let glow = if self.target(rect, Target::Commands(vec![command])) { 0.08 } else { 0.0 };
        let theme = &self.theme;
        let (fill, ink) = match style {
            Style::Quiet if glow == 0.0 => (None, theme.muted),
            Style::Quiet | Style::Solid => (Some(theme.raised(0.12 + glow)), theme.text),
            Style::Lit => (Some(theme.raised(0.12 + glow)), theme.accent),
            Style::Primary => (Some(theme.accent.mix(&theme.text, 3.0 * glow)), theme.ground),
        };
        let button = Widget::new(rect).text(label, size, ink);
        let button =
            if matches!(style, Style::Solid | Style::Primary) { button.bold() } else { button };
        self.widgets.add(match fill {
            Some(fill) => button.fill(fill, size * 0.45),
            None => button,
        });
    }
}
