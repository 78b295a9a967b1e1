//! The slim bar along the bottom: the controls for the mouse, and the timeline.

use bevy::prelude::*;

use super::{
    bindings::Command::{self, Game, View},
    buttons::{Style, Target, Ui},
    controls::{Controls, Panel, ViewAction},
};
use crate::{
    game::{GameAction, History, Phase, Playback, Speed},
    life::Grid,
    scene::{Extras, Widget},
};

struct Button {
    label: String,
    /// The text whose width it takes, so that it keeps its place when its label changes.
    widest: &'static str,
    is_lit: bool,
    command: Command,
}

fn button(label: &'static str, command: Command) -> Button {
    Button { label: label.to_owned(), widest: label, is_lit: false, command }
}

fn switch(label: &'static str, is_lit: bool, action: ViewAction) -> Button {
    Button { is_lit, ..button(label, View(action)) }
}

pub fn draw(
    mut ui: Ui,
    controls: Res<Controls>,
    extras: Res<Extras>,
    phase: Res<State<Phase>>,
    playback: Option<Res<State<Playback>>>,
    speed: Res<Speed>,
    grid: Res<Grid>,
    history: Res<History>,
) {
    let (bar, unit) = (ui.layout.bar, ui.layout.unit);
    if bar.is_empty() {
        return;
    }
    let is_playing = playback.is_some_and(|playback| *playback == Playback::Playing);
    let play = if phase.prompt().is_some() { GameAction::Yes } else { GameAction::TogglePause };
    let transport = [
        button("↺", Game(GameAction::Restart)),
        button("←", Game(GameAction::StepBack)),
        Button { widest: "Pause", ..button(if is_playing { "Pause" } else { "Play" }, Game(play)) },
        button("→", Game(GameAction::StepForward)),
    ];
    let mut tools = vec![
        button("−", Game(GameAction::Slower)),
        Button { label: speed.to_string(), ..button("0000 Hz", Game(GameAction::NormalSpeed)) },
        button("+", Game(GameAction::Faster)),
    ];
    tools.extend(if controls.has_pencil {
        [
            button("Undo", Game(GameAction::Undo)),
            button("Redo", Game(GameAction::Redo)),
            button("Clear", Game(GameAction::Clear)),
            button("Save", View(ViewAction::Save)),
        ]
    } else {
        [
            switch(
                "Seeds",
                controls.panel == Some(Panel::Seeds),
                ViewAction::TogglePanel(Panel::Seeds),
            ),
            button("Soup", View(ViewAction::FreshSoup)),
            switch("Graph", extras.graph, ViewAction::ToggleGraph),
            switch("Labels", extras.labels, ViewAction::ToggleLabels),
        ]
    });
    tools.extend([
        switch("Draw", controls.has_pencil, ViewAction::TogglePencil),
        button("Fit", View(ViewAction::Fit)),
        button("Theme", View(ViewAction::NextTheme)),
        // It is never lit, since the film must not show that it is being filmed.
        button("Film", View(ViewAction::ToggleRecording)),
        switch("Help", controls.panel == Some(Panel::Help), ViewAction::TogglePanel(Panel::Help)),
    ]);

    // In a narrow window tools give way to the timeline. Help stays, and its rows can be clicked.
    let (size, padding) = (14.0 * unit.max(0.8), 8.0 * unit);
    let width = |button: &Button| Widget::width(button.widest, size).max(size) + 2.0 * padding;
    while tools.len() > 1
        && transport.iter().chain(&tools).map(width).sum::<f32>() + 160.0 * unit > bar.width()
    {
        let dropped = if tools.len() == 4 { 3 } else { 1 };
        tools.drain(tools.len() - 1 - dropped..tools.len() - 1);
    }

    let ground = ui.theme.raised(0.045);
    ui.widgets.add(Widget::new(bar).fill(ground, 0.0));
    ui.target(bar, Target::Commands(Vec::new()));
    let tools_left = bar.max.x - padding - tools.iter().map(width).sum::<f32>();
    let mut row = |mut left: f32, buttons: &[Button]| {
        for button in buttons {
            let rect = Rect::new(
                left + 1.0,
                bar.min.y + 6.0 * unit,
                left + width(button) - 1.0,
                bar.max.y - 6.0 * unit,
            );
            ui.button(
                rect,
                &button.label,
                size,
                if button.is_lit { Style::Lit } else { Style::Quiet },
                button.command.clone(),
            );
            left += width(button);
        }
        left
    };
    let transport_right = row(padding, &transport);
    row(tools_left, &tools);

    let share = (grid.tick() - history.first_tick()) as f32
        / (history.furthest() - history.first_tick()).max(1) as f32;
    timeline(
        &mut ui,
        Rect::new(
            transport_right + 2.0 * padding,
            bar.min.y,
            tools_left - 2.0 * padding,
            bar.max.y,
        ),
        share.min(1.0),
    );
}

fn timeline(ui: &mut Ui, track: Rect, share: f32) {
    let unit = ui.layout.unit;
    let is_hovered = ui.target(track, Target::Timeline);
    let line = Rect::from_center_size(track.center(), Vec2::new(track.width(), 4.0 * unit));
    let knob = Vec2::new(line.min.x + share * line.width(), line.center().y);
    let (rail, played, ink) = (ui.theme.raised(0.18), ui.theme.muted, ui.theme.text);
    ui.widgets.add(Widget::new(line).fill(rail, 2.0 * unit));
    ui.widgets
        .add(Widget::new(Rect { max: line.max.with_x(knob.x), ..line }).fill(played, 2.0 * unit));
    ui.widgets.add(
        Widget::new(Rect::from_center_size(
            knob.round(),
            Vec2::splat((if is_hovered { 8.0 } else { 6.0 } * unit).round() * 2.0),
        ))
        .fill(ink, 8.0 * unit),
    );
}
