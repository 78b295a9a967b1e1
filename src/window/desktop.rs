//! The player in a window of its own, from opening it to the last words after it has closed.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    prelude::*,
    window::{Monitor, MonitorSelection, PresentMode, PrimaryWindow, WindowCreated, WindowMode},
};

use super::{display, farewell, keeping::Folders, player::PlayerPlugin};
use crate::{
    capture::{Destination, LiveRecorder, Scene},
    error::{Error, Result},
    files::Output,
    game::GamePlugin,
    platform,
    scene::{self, Extras, Purpose, Readiness, Theme},
};

const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);

pub(crate) struct Options {
    pub theme: Theme,
    pub resolution: Option<UVec2>,
    pub fullscreen: bool,
    pub stay: bool,
    pub tower: bool,
    pub film: Option<Destination>,
    /// Where the take is saved at the end.
    pub take: Option<Output>,
    pub scenes: Vec<Scene>,
}

/// Plays until the window closes. Returns why, if none could be opened.
pub(crate) fn play(game: GamePlugin, options: Options) -> Result<Option<Error>> {
    let mut app = match scene::engine(Some(window(&game.seed.name(), &options))) {
        Ok(app) => app,
        Err(obstacle) => return Ok(Some(obstacle)),
    };
    let Options { theme, resolution, fullscreen, stay, tower, film, take, scenes } = options;
    app.insert_resource(match resolution {
        Some(size) if film.is_some() => FirstSize::Physical(size),
        Some(_) => FirstSize::AsAsked,
        None => FirstSize::FitScreen,
    });
    let player = PlayerPlugin {
        game,
        scenes,
        theme,
        purpose: Purpose::Window,
        stay,
        folders: Folders { copies: platform::state_folder(), ..default() },
    };
    app.add_plugins((player, display::plugin))
        .add_systems(Update, size_window.run_if(on_message::<WindowCreated>));
    app.world_mut().resource_mut::<Extras>().tower |= tower;
    let mut recorder = app.world_mut().resource_mut::<LiveRecorder>();
    if let Some(film) = film {
        recorder.start(film, resolution.or((!fullscreen).then_some(USUAL_SIZE)));
    }

    let readiness = app.world().resource::<Readiness>().clone();
    let farewell = farewell::arrange(&mut app, take);
    let exit = panic::catch_unwind(AssertUnwindSafe(move || app.run()));
    let outcome = farewell.try_recv().unwrap_or(Ok(()));
    match exit {
        Ok(AppExit::Success) => outcome.map(|()| None),
        _ if !readiness.is_ready() => Ok(Some(Error::new(
            "the graphics driver cannot draw on this display",
            "update the driver; --verbose shows what it said",
        ))),
        Ok(AppExit::Error(_)) => outcome.and(Err(Error::new(
            "the window failed",
            "--verbose shows what the graphics driver said; --terminal plays without one",
        ))),
        Err(cause) => panic::resume_unwind(cause),
    }
}

fn window(title: &str, options: &Options) -> Window {
    // Wayland holds back a Fifo present for as long as the window is hidden, and the game with it.
    let is_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some();
    Window {
        title: title.to_owned(),
        name: Some("cgol".to_owned()),
        resolution: options.resolution.unwrap_or(USUAL_SIZE).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 64.0,
            min_height: 64.0,
            ..default()
        },
        present_mode: if is_wayland { PresentMode::Mailbox } else { PresentMode::Fifo },
        mode: if options.fullscreen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        },
        ..default()
    }
}

/// How the window's first size is chosen.
#[derive(Resource, Clone, Copy)]
enum FirstSize {
    /// The usual size, or less on a small screen.
    FitScreen,
    /// As asked, in the desktop's scaled pixels.
    AsAsked,
    /// In real pixels, so that a film of this size needs no scaling.
    Physical(UVec2),
}

fn size_window(
    first_size: Res<FirstSize>,
    monitors: Query<&Monitor>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let size = match *first_size {
        _ if window.mode != WindowMode::Windowed => return,
        FirstSize::AsAsked => return,
        FirstSize::Physical(size) => size,
        FirstSize::FitScreen => {
            let size = window.physical_size().as_vec2();
            let fits = |monitor: &Monitor| (monitor.physical_size().as_vec2() / size).min_element();
            let share = monitors.iter().map(fits).filter(|&share| share > 0.0).fold(1.0, f32::min);
            // A window that must shrink also leaves room for its title bar and the desktop's panels.
            (size * if share < 1.0 { 0.9 * share } else { 1.0 }).as_uvec2()
        }
    };
    if window.physical_size() != size {
        window.resolution.set_physical_resolution(size.x, size.y);
    }
}
