//! Actions that change how the game is seen, and which the game never hears of.

use std::path::PathBuf;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode},
};

use super::{bindings::Command, ending::Leaving, notices::Notices};
use crate::{
    game::{GameAction, Outcome},
    life::Grid,
    scene::{Extras, Framing, Theme, Viewport},
};

pub(super) fn plugin(app: &mut App) {
    let chosen = app.world().resource::<Theme>().clone();
    let mut themes: Vec<_> = Theme::built_in().collect();
    if !themes.contains(&chosen) {
        themes.push(chosen);
    }
    app.add_message::<ViewAction>().insert_resource(Controls {
        has_pencil: false,
        panel: None,
        themes,
    });
}

#[derive(Message, Clone, PartialEq)]
pub enum ViewAction {
    Zoom {
        at: Vec2,
        factor: f64,
    },
    Pan(Vec2),
    Fit,
    ToggleFullscreen,
    ToggleGraph,
    ToggleLabels,
    TogglePencil,
    TogglePanel(Panel),
    /// Backs out of one thing: a panel, or else a replay and the pencil.
    Dismiss,
    NextTheme,
    Save,
    Copy,
    Paste,
    Open(PathBuf),
    OpenBundled(&'static str),
    FreshSoup,
    ToggleRecording,
    Screenshot,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Help,
    Seeds,
}

#[derive(Resource)]
pub struct Controls {
    pub has_pencil: bool,
    pub panel: Option<Panel>,
    themes: Vec<Theme>,
}

/// Turns commands into messages, and notes that the user has done more than answer prompts.
#[derive(SystemParam)]
pub struct Dispatcher<'w> {
    game: MessageWriter<'w, GameAction>,
    view: MessageWriter<'w, ViewAction>,
    pub leaving: ResMut<'w, Leaving>,
}

impl Dispatcher<'_> {
    pub fn send(&mut self, command: Command) {
        if !command.is_answer() {
            self.leaving.stay();
        }
        match command {
            Command::Game(action) => drop(self.game.write(action)),
            Command::View(action) => drop(self.view.write(action)),
        }
    }
}

pub fn apply(
    mut actions: MessageReader<ViewAction>,
    mut game: MessageWriter<GameAction>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut controls: ResMut<Controls>,
    mut framing: ResMut<Framing>,
    mut extras: ResMut<Extras>,
    mut theme: ResMut<Theme>,
    mut notices: ResMut<Notices>,
    viewport: Res<Viewport>,
    grid: Res<Grid>,
    outcome: Res<Outcome>,
) {
    for action in actions.read() {
        // Several moves may come in one frame, and each starts where the last one ended.
        let viewport = viewport.reframed(&framing, grid.size());
        match action {
            ViewAction::Zoom { at, factor } => framing.zoom(&viewport, *at, *factor),
            ViewAction::Pan(by) => framing.pan(&viewport, *by),
            ViewAction::Fit => *framing = Framing::default(),
            ViewAction::ToggleFullscreen if window.mode == WindowMode::Windowed => {
                window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current)
            }
            ViewAction::ToggleFullscreen => window.mode = WindowMode::Windowed,
            ViewAction::ToggleGraph => extras.graph = !extras.graph,
            ViewAction::ToggleLabels => {
                extras.labels = !extras.labels;
                if extras.labels && outcome.at(grid.tick()).is_none() {
                    notices.tell("Labels appear once the fate is known");
                }
            }
            ViewAction::TogglePencil => {
                controls.has_pencil = !controls.has_pencil;
                game.write_batch(controls.has_pencil.then_some(GameAction::Pause));
            }
            ViewAction::TogglePanel(panel) => {
                controls.panel = Some(*panel).filter(|_| controls.panel != Some(*panel))
            }
            ViewAction::Dismiss if controls.panel.is_some() => controls.panel = None,
            ViewAction::Dismiss => {
                controls.has_pencil = false;
                notices.dismiss();
                game.write(GameAction::CancelSeek);
            }
            ViewAction::NextTheme => {
                let place = controls.themes.iter().position(|other| *other == *theme).unwrap_or(0);
                *theme = controls.themes[(place + 1) % controls.themes.len()].clone();
                notices.tell(format!("Theme: {}", theme.name));
            }
            // The rest involve files, and `documents` sees to them.
            _ => {}
        }
    }
}
