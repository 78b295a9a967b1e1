//! Brief messages over the board: where a file went, what went wrong, and in a film which key was pressed.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{buttons::Ui, frames::Wake};
use crate::{capture::Camcorder, console, error::Error, game::Session, scene::Widget, words};

const KEY_TIME: Duration = Duration::from_millis(900);
const MOST_LINES: usize = 6;

#[derive(Resource)]
pub struct Notices {
    /// Each with the moment it goes.
    message: Option<(String, Instant)>,
    key: Option<(&'static str, Instant)>,
}

impl FromWorld for Notices {
    fn from_world(world: &mut World) -> Self {
        let mut notices = Self { message: None, key: None };
        let session = world.resource::<Session>();
        // A generator's note only repeats the name above the board.
        if !session.is_generated {
            notices.tell(session.notes.join("\n"));
        }
        notices
    }
}

impl Notices {
    /// Shows a message for about as long as it takes to read.
    pub fn tell(&mut self, text: impl Into<String>) {
        let text = text.into();
        let time = Duration::from_millis(1200 + 70 * text.len().min(150) as u64);
        self.message = (!text.is_empty()).then(|| (text, Instant::now() + time));
    }

    /// Also prints it, for after the window has gone.
    pub fn announce(&mut self, text: String) {
        console::note(&text);
        self.tell(text);
    }

    pub fn warn(&mut self, error: &Error) {
        console::note(error);
        self.tell(format!("{}\n{}", error.problem, error.remedy));
    }

    pub fn dismiss(&mut self) {
        self.message = None;
    }

    pub fn show_key(&mut self, key: &'static str) {
        self.key = Some((key, Instant::now() + KEY_TIME));
    }
}

pub fn make_way_for_outcome(mut notices: ResMut<Notices>) {
    notices.dismiss();
}

pub fn draw(
    mut ui: Ui,
    mut notices: ResMut<Notices>,
    mut wake: ResMut<Wake>,
    camcorder: Res<Camcorder>,
) {
    let (now, unit, frame, theme) =
        (Instant::now(), ui.layout.unit, ui.layout.frame, ui.theme.clone());
    notices.message.take_if(|(_, until)| *until <= now);
    notices.key.take_if(|(_, until)| *until <= now);

    if let Some((message, until)) = &notices.message {
        wake.within(*until - now);
        let (size, line_height) = (15.0 * unit.max(0.8), 22.0 * unit.max(0.8));
        let room = ui.layout.prompt.width() - 2.0 * size;
        let lines: Vec<_> = message
            .lines()
            .flat_map(|line| words::wrapped(line, |line| Widget::width(line, size) <= room))
            .take(MOST_LINES)
            .collect();
        let width =
            lines.iter().map(|line| Widget::width(line, size)).fold(0.0, f32::max).min(room);
        // One line takes the outcome's place, clear of the cells; more grow upwards over them.
        let (row, padding) = (ui.layout.outcome, Vec2::new(0.8 * size, 2.0 * unit));
        let (bottom, height) = (row.max.y - padding.y, line_height * lines.len() as f32);
        ui.widgets.withdraw(row);
        let text = Rect::new(
            frame.center().x - width / 2.0,
            bottom - height,
            frame.center().x + width / 2.0,
            bottom,
        );
        ui.widgets.add(
            Widget::new(Rect { min: text.min - padding, max: text.max + padding })
                .fill(theme.raised(0.12), 0.6 * size)
                .outline(theme.border),
        );
        for (index, line) in lines.iter().enumerate() {
            let top = text.min.y + index as f32 * line_height;
            ui.widgets.add(
                Widget::new(Rect::new(text.min.x, top, text.max.x, top + line_height))
                    .text(line, size, theme.text),
            );
        }
    }

    if let Some((key, until)) = notices.key.filter(|_| camcorder.is_recording()) {
        wake.within(until - now);
        let size = 22.0 * unit;
        let corner = Vec2::new(frame.min.x + 18.0 * unit, frame.max.y - 18.0 * unit - 2.0 * size);
        let cap = Rect::from_corners(
            corner,
            corner + Vec2::new((Widget::width(key, size) + size).max(2.0 * size), 2.0 * size),
        );
        ui.widgets.add(
            Widget::new(cap)
                .fill(theme.raised(0.16), 0.4 * size)
                .outline(theme.muted)
                .text(key, size, theme.text)
                .bold(),
        );
    }
}
