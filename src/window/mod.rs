//! The OS window: keyboard, mouse, prompt, bar and panels around the scene.

mod bar;
mod bindings;
mod buttons;
mod controls;
mod documents;
mod ending;
mod frames;
mod input;
mod keyboard;
mod notices;
mod panels;
mod pointer;
mod prompt;

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode},
};

use self::ending::LastWords;
use crate::{
    capture::{self, Camcorder, Destination, Finishing},
    console,
    error::{Error, Result},
    files::WorldOptions,
    game::{GamePlugin, GameSystems, Phase, Playback, Session},
    life::Grid,
    scene::{self, Canvas, Extras, Readiness, ScenePlugin, SceneSystems, Theme},
};

pub(crate) struct Options {
    pub theme: Theme,
    pub resolution: UVec2,
    pub fullscreen: bool,
    pub stay: bool,
    /// The command line's world options, for seeds opened later.
    pub world: WorldOptions,
    pub film: Option<Destination>,
}

/// Plays until the window closes. Returns why, if none could be opened.
pub(crate) fn play(game: GamePlugin, options: Options) -> Result<Option<Error>> {
    let window = Window {
        title: game.seed.name().to_owned(),
        name: Some("cgol".to_owned()),
        resolution: options.resolution.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 64.0,
            min_height: 64.0,
            ..default()
        },
        mode: if options.fullscreen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        },
        ..default()
    };
    let mut app = match scene::engine(Some(window)) {
        Ok(app) => app,
        Err(obstacle) => return Ok(Some(obstacle)),
    };
    let (finishing, last_words) = (Finishing::default(), LastWords::default());
    let mut camcorder = Camcorder::new(finishing.clone());
    if let Some(film) = options.film {
        camcorder.start(film);
    }
    let canvas = Canvas { size: options.resolution, has_controls: true };
    let extras = Extras { labels: false, graph: false, counters: true };
    app.add_plugins((
        game,
        ScenePlugin { target: RenderTarget::default(), canvas, theme: options.theme, extras },
    ))
    .insert_resource(camcorder)
    .insert_resource(last_words.clone())
    .insert_resource(documents::Documents::new(options.world))
    .insert_resource(ending::Leaving::new(options.stay))
    .add_plugins((capture::live_plugin, controls::plugin, frames::plugin))
    .init_resource::<buttons::Targets>()
    .init_resource::<input::Input>()
    .init_resource::<notices::Notices>()
    .init_resource::<pointer::Pointer>()
    .add_systems(OnEnter(Phase::Finished), notices::make_way_for_outcome)
    .add_systems(
        Update,
        (
            follow_window,
            input::admit,
            keyboard::read,
            pointer::read,
            controls::apply,
            documents::apply,
            ending::watch_for_exit,
        )
            .chain()
            .in_set(GameSystems::Input),
    )
    .add_systems(
        Update,
        (
            buttons::forget,
            ending::leave,
            prompt::draw,
            bar::draw,
            panels::draw,
            notices::draw,
            write_title,
        )
            .chain()
            .in_set(SceneSystems::Overlay),
    );

    let readiness = app.world().resource::<Readiness>().clone();
    let exit = panic::catch_unwind(AssertUnwindSafe(move || app.run()));
    // Whatever became of the window, the films are completed.
    let films = finishing.wait_for_all();
    let last_words = last_words.take();
    if last_words.is_none() && !readiness.is_ready() {
        return Ok(Some(Error::new(
            "the graphics driver cannot draw on this display",
            "update the driver; --verbose shows what it said",
        )));
    }
    films.iter().flatten().for_each(|film| console::note(format!("saved {film}")));
    if let Some(words) = &last_words {
        console::print(words)?;
    }
    films.into_iter().try_for_each(|film| film.map(drop))?;
    match exit {
        _ if last_words.is_some() => Ok(None),
        Ok(_) => Err(Error::new(
            "the window failed",
            "--verbose shows what the graphics driver said; --terminal plays without one",
        )),
        Err(cause) => panic::resume_unwind(cause),
    }
}

fn follow_window(
    window: Single<&Window, With<PrimaryWindow>>,
    mut canvas: ResMut<Canvas>,
    mut ui_scale: ResMut<UiScale>,
) {
    // A minimised window has no size.
    if window.physical_size().min_element() > 0 {
        canvas.set_if_neq(Canvas { size: window.physical_size(), has_controls: true });
    }
    // The scene measures in physical pixels, so the UI's own scaling is undone.
    if ui_scale.0 != 1.0 / window.scale_factor() {
        ui_scale.0 = 1.0 / window.scale_factor();
    }
}

fn write_title(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    session: Res<Session>,
    grid: Res<Grid>,
    phase: Res<State<Phase>>,
    playback: Option<Res<State<Playback>>>,
) {
    let is_paused = playback.is_some_and(|playback| *playback == Playback::Paused);
    let state = phase
        .prompt()
        .or(is_paused.then_some("Paused"))
        .or((*phase == Phase::Finished).then_some("Finished"));
    let title = format!(
        "cgol - {} - tick {}{}",
        session.name,
        grid.tick(),
        state.map(|state| format!(" - {state}")).unwrap_or_default()
    );
    if window.title != title {
        window.title = title;
    }
}
