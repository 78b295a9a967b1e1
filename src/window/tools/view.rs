//! Switches for how the game is seen, which the game never hears of.

use bevy::{
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode},
};

use crate::{
    life::{Census, Grid},
    scene::{Extras, RunFacts, Theme},
    window::{
        commands::{CameraCommand, ViewCommand},
        notice::Notice,
    },
};

pub(super) fn plugin(app: &mut App) {
    let chosen = app.world().resource::<Theme>().clone();
    let mut themes: Vec<_> = Theme::built_in().collect();
    if !themes.contains(&chosen) {
        themes.push(chosen);
    }
    app.insert_resource(Themes(themes)).add_observer(switch);
}

/// The built-in themes, and the user's own.
#[derive(Resource)]
struct Themes(Vec<Theme>);

fn switch(
    command: On<ViewCommand>,
    themes: Res<Themes>,
    grid: Res<Grid>,
    facts: Res<RunFacts>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut extras: ResMut<Extras>,
    mut theme: ResMut<Theme>,
    mut commands: Commands,
) {
    match command.event() {
        ViewCommand::ToggleFullscreen if window.mode == WindowMode::Windowed => {
            window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        }
        ViewCommand::ToggleFullscreen => window.mode = WindowMode::Windowed,
        ViewCommand::ToggleGraph => extras.graph = !extras.graph,
        ViewCommand::ToggleLabels => {
            extras.labels = !extras.labels;
            let later = facts.verdict.is_none().then_some("Labels appear once the fate is known");
            if let Some(why) = Census::why_not(&grid).or(later).filter(|_| extras.labels) {
                commands.trigger(Notice::Status(why.to_owned()));
            }
        }
        ViewCommand::ToggleExplaining => {
            extras.explain = !extras.explain;
            commands.trigger(if extras.explain {
                CameraCommand::CloseIn
            } else {
                CameraCommand::BackOut
            });
        }
        ViewCommand::ToggleTower => {}
        ViewCommand::NextTheme => {
            let place = themes.0.iter().position(|other| *other == *theme).unwrap_or(0);
            *theme = themes.0[(place + 1) % themes.0.len()].clone();
            commands.trigger(Notice::Status(format!("Theme: {}", theme.name)));
        }
    }
}
