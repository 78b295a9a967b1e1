//! A film of the seed on show, or of the take so far, made in the background while the game goes on.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::prelude::*;

use crate::{
    capture::{
        self, Encoding, Film, LiveRecorder, Offscreen, PlanOptions, Scene, Script, Storyboard,
        prepare, save_take, text_of_take,
    },
    error::Result,
    files::{Output, Seed, SettingsFile, file_stem},
    game::{Take, Timeline},
    life::Progress,
    platform::{IS_BROWSER, Job, by_keys},
    scene::{Extras, Theme},
    window::{
        commands::{CancelFilm, FilmCommand, Tool},
        notice::Notice,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WayToPlay>().add_observer(cancel).add_systems(Update, report_progress);
}

/// What an end card tells a viewer to run or to open. It is given no seed for a drawing.
#[derive(Resource, Clone, Copy)]
pub struct WayToPlay(pub fn(Option<&Seed>) -> Option<String>);

impl Default for WayToPlay {
    fn default() -> Self {
        Self(|seed| seed?.command_for_anyone())
    }
}

/// It is there while the film is being made. If the window closes first, a shorter film is finished.
#[derive(Resource)]
pub struct Directing {
    job: Encoding,
    is_wanted: Arc<AtomicBool>,
}

impl Drop for Directing {
    fn drop(&mut self) {
        self.job.cancel();
    }
}

pub fn start_or_cancel(
    In(command): In<FilmCommand>,
    seed: Res<Seed>,
    timeline: Res<Timeline>,
    take: Res<Take>,
    theme: Res<Theme>,
    extras: Res<Extras>,
    recorder: Res<LiveRecorder>,
    directing: Option<Res<Directing>>,
    way_to_play: Res<WayToPlay>,
    mut commands: Commands,
) {
    if directing.is_some() {
        return commands.trigger(CancelFilm);
    }
    let mut name_files = || -> Result<_> {
        let (mut name, mut script) = (seed.name(), None);
        if command == FilmCommand::Replay {
            let (text, stem) = (text_of_take(&take)?, file_stem(&take.game.seed.name()));
            name = save_take(&text, Output::create_free(format!("{stem}-take.toml").as_ref())?)?;
            commands.trigger(Notice::announce(format!("Saved {name}")));
            script = Some(SettingsFile::new(&name, &text));
        }
        let (destination, note) = capture::default_destination(&name, Output::create_free)?;
        note.into_iter().for_each(|note| commands.trigger(Notice::announce(note)));
        Ok((destination.with_sound(), script))
    };
    let (destination, script) = match name_files() {
        Ok(prepared) => prepared,
        Err(error) => return commands.trigger(Notice::warn(&error)),
    };
    // A player who has chosen a theme expects to see it again.
    let theme = Some(theme.clone()).filter(|theme| script.is_some() && *theme != Theme::usual());
    let (history, mut seed, WayToPlay(way_to_play)) =
        (timeline.history().clone(), seed.clone(), *way_to_play);
    let is_tower = extras.tower;
    let is_wanted = Arc::new(AtomicBool::new(true));
    let still_wanted = Arc::clone(&is_wanted);
    let job = Arc::new(Job::spawn(async move |stop| {
        // In a page a GIF is made on the game's own thread, and grows in memory.
        let is_small = IS_BROWSER && destination.medium.is_animation();
        let resolution = capture::USUAL_RESOLUTION / if is_small { 2 } else { 1 };
        let scenes = if let Some(file) = script {
            let mut scenes = Script::read(file)?.scenes(None)?;
            let Ok(()) = scenes[0].tighten(stop) else { return Ok(None) };
            prepare::of_scenes(scenes, resolution, true, stop)?
        } else {
            // A drawing is filmed from its last stroke, and no command plays it again.
            let Ok(start) = history.world_at(history.last_disturbed(), stop) else {
                return Ok(None);
            };
            seed.grid = start;
            let way_to_play = way_to_play(history.follows_from_seed().then_some(&seed));
            let wanted = PlanOptions {
                seconds: capture::USUAL_SECONDS,
                resolution,
                bare: false,
                is_loop: false,
            };
            if is_tower {
                let board = Storyboard { tower: Some(true), ..Storyboard::lasting(wanted.seconds) };
                prepare::of_scenes(vec![Scene::of(seed, board)], resolution, true, stop)?
            } else {
                prepare::of_seed(seed, way_to_play, None, &wanted, stop)?
            }
        };
        let Some(scenes) = scenes else { return Ok(None) };
        let film = Film::directed(scenes, resolution, destination.medium, theme, None)?;
        film.render(Offscreen::new()?, destination, stop, || still_wanted.load(Relaxed)).await
    }));
    recorder.files.push(Arc::clone(&job));
    commands.insert_resource(Directing { job, is_wanted });
}

fn cancel(_: On<CancelFilm>, directing: If<Res<Directing>>, mut commands: Commands) {
    directing.is_wanted.store(false, Relaxed);
    commands.remove_resource::<Directing>();
    commands.trigger(Notice::Status("The film is cancelled".to_owned()));
}

fn report_progress(directing: If<Res<Directing>>, tool: Res<State<Tool>>, mut commands: Commands) {
    let words = match directing.job.progress() {
        _ if directing.job.has_ended() => return commands.remove_resource::<Directing>(),
        Some(Progress::Made { done, unit: Film::UNIT, .. }) => format!("Directing a film… {done}%"),
        _ => "Planning a film…".to_owned(),
    };
    // Esc would put the tool away first.
    let key = if *tool == Tool::Pan { "Esc" } else { "d" };
    commands.trigger(Notice::Status(by_keys(format!("{words} ({key} cancels)"), words)));
}
