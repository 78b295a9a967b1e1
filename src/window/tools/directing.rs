//! A directed film of the seed on show, made in the background while the game goes on.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::prelude::*;

use crate::{
    capture::{
        self, Destination, Dressing, Encoding, Film, LiveRecorder, Offscreen, PlanOptions,
        RunSummary,
    },
    error::Result,
    files::{Output, Seed},
    game::Timeline,
    life::{Progress, Stop},
    platform::{IS_BROWSER, Job},
    window::{
        commands::{CancelFilm, Tool},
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
    seed: Res<Seed>,
    timeline: Res<Timeline>,
    recorder: Res<LiveRecorder>,
    directing: Option<Res<Directing>>,
    way_to_play: Res<WayToPlay>,
    mut commands: Commands,
) {
    if directing.is_some() {
        return commands.trigger(CancelFilm);
    }
    let destination = match capture::default_destination(&seed.name(), Output::create_free) {
        Ok((destination, note)) => {
            note.into_iter().for_each(|note| commands.trigger(Notice::announce(note)));
            destination
        }
        Err(error) => return commands.trigger(Notice::warn(&error)),
    };
    let (history, mut seed) = (timeline.history().clone(), seed.clone());
    let WayToPlay(way_to_play) = *way_to_play;
    let is_wanted = Arc::new(AtomicBool::new(true));
    let still_wanted = Arc::clone(&is_wanted);
    let job = Arc::new(Job::spawn(async move |stop| {
        // A drawing is filmed from its last stroke, and no command plays it again.
        let Ok(start) = history.world_at(history.last_disturbed(), stop) else { return Ok(None) };
        seed.grid = start;
        let way_to_play = way_to_play(history.follows_from_seed().then_some(&seed));
        direct(&seed, way_to_play, destination, stop, || still_wanted.load(Relaxed)).await
    }));
    recorder.files.push(Arc::clone(&job));
    commands.insert_resource(Directing { job, is_wanted });
}

async fn direct(
    seed: &Seed,
    way_to_play: Option<String>,
    destination: Destination,
    stop: Stop<'_>,
    is_wanted: impl Fn() -> bool,
) -> Result<Option<String>> {
    let Ok(story) = RunSummary::of(&seed.grid, None, stop) else { return Ok(None) };
    let wanted = PlanOptions {
        seconds: capture::USUAL_SECONDS,
        // In a page the film shares one thread with the game, and grows in memory.
        resolution: capture::USUAL_RESOLUTION / if IS_BROWSER { 2 } else { 1 },
        bare: false,
        is_loop: false,
    };
    let Some(board) = capture::direct(seed, &story, &wanted, stop)? else { return Ok(None) };
    let (theme, fps) = (
        capture::default_theme(destination.medium)?,
        capture::default_fps(destination.medium, board.length()),
    );
    let film = Film {
        seed,
        board: &board,
        dressing: Dressing::Directed { story: Some(&story), way_to_play },
        theme,
        fps,
    };
    film.render(Offscreen::new()?, destination.with_sound(), stop, is_wanted).await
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
    commands.trigger(Notice::Status(format!("{words} ({key} cancels)")));
}
