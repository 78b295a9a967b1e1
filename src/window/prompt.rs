//! The line under the board: the question with its two buttons, or what the game is doing.

use bevy::prelude::*;

use super::{
    bindings::Command,
    buttons::{Style, Ui},
    controls::Controls,
    ending::Leaving,
};
use crate::{
    game::{Ending, GameAction, Phase, Playback, Replay, Session},
    scene::{Align, Widget},
};

pub fn draw(
    mut ui: Ui,
    phase: Res<State<Phase>>,
    playback: Option<Res<State<Playback>>>,
    session: Res<Session>,
    replay: Res<Replay>,
    leaving: Res<Leaving>,
    controls: Res<Controls>,
) {
    let (row, unit) = (ui.layout.prompt, ui.layout.unit);
    let status = if let Some(progress) = replay.progress() {
        format!("Replaying… {:.0}%. Esc cancels", 100.0 * progress)
    } else if let Some(question) = phase.prompt() {
        let (size, button, gap) = (21.0 * unit, Vec2::new(72.0, 34.0) * unit, 10.0 * unit);
        let width =
            Widget::width(question, size).min(row.width() - 2.0 * (button.x + gap)).max(0.0);
        let left = row.center().x - width / 2.0 - button.x - gap;
        let ink = ui.theme.text;
        ui.widgets.add(
            Widget::new(Rect::new(left, row.min.y, left + width, row.max.y))
                .text(question, size, ink)
                .align(Align::Left),
        );
        for (place, label, style, answer) in [
            (0.5, "Yes", Style::Primary, GameAction::Yes),
            (1.5, "No", Style::Solid, GameAction::No),
        ] {
            let middle =
                Vec2::new(left + width + gap / 2.0 + place * (button.x + gap), row.center().y);
            ui.button(
                Rect::from_center_size(middle, button),
                label,
                17.0 * unit,
                style,
                Command::Game(answer),
            );
        }
        return;
    } else if session.ending == Some(Ending::Stasis) {
        match leaving.time_left() {
            Some(left) => format!(
                "Nothing changes any more. Closing in {}; any key stays",
                left.as_secs_f32().ceil().max(1.0)
            ),
            None => "Finished. r replays, s grows a fresh soup, q quits".to_owned(),
        }
    } else if playback.is_some_and(|playback| *playback == Playback::Paused) {
        if controls.has_pencil {
            "Paused. Drag to draw or erase; Space resumes"
        } else {
            "Paused. Space resumes"
        }
        .to_owned()
    } else {
        return;
    };
    let ink = ui.theme.muted;
    ui.widgets.add(Widget::new(row).text(&status, 17.0 * unit, ink));
}
