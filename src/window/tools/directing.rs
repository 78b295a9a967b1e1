//! A directed film of the seed on show, made in the background while the game goes on.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use bevy::prelude::*;

use crate::{
    capture::{self, Destination, FilmJob, LiveRecorder, PlanOptions, RunSummary},
    error::Result,
    files::{Output, Seed},
    game::{Flow, GameTimeline, Session},
    life::Stop,
    platform::IS_BROWSER,
    window::notice::Notice,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Directing>().add_systems(Update, report_progress);
}

#[derive(Resource, Default)]
pub struct Directing {
    /// The job holds the only other reference, for as long as it runs.
    shared: Arc<Shared>,
    told: Option<u64>,
}

#[derive(Default)]
struct Shared {
    per_cent: AtomicU64,
    is_stopped: AtomicBool,
}

impl Directing {
    fn is_running(&self) -> bool {
        Arc::strong_count(&self.shared) > 1
    }
}

pub fn start(
    session: Res<Session>,
    timeline: Res<GameTimeline>,
    recorder: Res<LiveRecorder>,
    mut directing: ResMut<Directing>,
    mut commands: Commands,
) {
    if directing.is_running() {
        return commands.trigger(Notice::Show("The last film is not finished yet".to_owned()));
    }
    let destination = match capture::default_destination(session.name(), Output::create_free) {
        Ok((destination, note)) => {
            note.into_iter().for_each(|note| commands.trigger(Notice::announce(note)));
            destination
        }
        Err(error) => return commands.trigger(Notice::warn(&error)),
    };
    *directing = Directing::default();
    let (history, mut seed) = (timeline.history().clone(), Seed::clone(&session));
    let shared = Arc::clone(&directing.shared);
    recorder.files.add(async move || {
        // A drawing is filmed from its last stroke, and no command plays it again.
        let start = history.world_at(history.last_edit().unwrap_or(history.first_tick()));
        seed.grid = start.unwrap_or(seed.grid);
        let command = seed.command().filter(|_| history.last_edit().is_none());
        let film = direct(&seed, command, destination, &shared).await?;
        Ok(film
            .unwrap_or_else(|| "no film, since it was stopped before its first picture".to_owned()))
    });
}

async fn direct(
    seed: &Seed,
    command: Option<String>,
    destination: Destination,
    shared: &Shared,
) -> Result<Option<String>> {
    let is_stopped = || shared.is_stopped.load(Relaxed);
    let stop = Stop::new(&is_stopped);
    let Ok(story) = RunSummary::of(&seed.grid, None, stop) else { return Ok(None) };
    let wanted = PlanOptions {
        seconds: capture::USUAL_SECONDS,
        // In a page the film shares one thread with the game, and grows in memory.
        resolution: capture::USUAL_RESOLUTION / if IS_BROWSER { 2 } else { 1 },
        bare: false,
        is_loop: false,
    };
    let Some(board) = capture::direct(seed, &story, &wanted, stop)? else { return Ok(None) };
    let (theme, fps) =
        (capture::default_theme(destination.medium)?, capture::default_fps(destination.medium));
    let job = FilmJob { seed, board: &board, story: Some(&story), command, theme, fps };
    job.render(destination, stop, |made, all| shared.per_cent.store(100 * made / all, Relaxed))
        .await
}

fn report_progress(flow: Res<Flow>, mut directing: ResMut<Directing>, mut commands: Commands) {
    // Leaving finishes a shorter film.
    directing.shared.is_stopped.store(flow.is_over(), Relaxed);
    let per_cent = directing.is_running().then(|| directing.shared.per_cent.load(Relaxed));
    if let Some(per_cent) = per_cent.filter(|_| directing.told != per_cent) {
        commands.trigger(Notice::Status(format!("Directing a film… {per_cent}%")));
    }
    directing.told = per_cent;
}
