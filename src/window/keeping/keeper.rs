//! Follows the game, and has the chores done in the background, one at a time.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::{prelude::*, tasks::block_on};

use super::chores::{Chore, Desk, Folders, Work, lock};
use crate::{
    console,
    error::{Error, Result},
    files::{RecoveryFile, Seed, WorldFile},
    game::{GameNews, Leash, Timeline},
    life::{Grid, Stop},
    platform::{IS_BROWSER, Job},
    window::{notice::Notice, wake::Wake},
};

/// The shortest time between two copies. A reload can come sooner than a crash is likely to.
const INTERVAL: Duration = Duration::from_millis(if IS_BROWSER { 50 } else { 500 });
/// A chore that takes longer is said to be under way.
const MOMENT: Duration = Duration::from_millis(400);

pub fn plugin(folders: Folders) -> impl Fn(&mut App) {
    move |app: &mut App| {
        let world = app.world();
        let work = Work::new(world.resource(), world.resource::<Timeline>().history().clone());
        let (desk, queue) = (Arc::new(Desk::new(folders.clone())), VecDeque::new());
        let state = State {
            desk,
            work,
            is_stale: true,
            queue,
            running: None,
            unrescued: Vec::new(),
            is_failing: false,
        };
        app.insert_resource(Keeper(Arc::new(Mutex::new(state))))
            .add_systems(Startup, tell_of_lost_drawings)
            .add_systems(PreUpdate, follow_game.after(crate::game::GameSystems))
            .add_systems(PostUpdate, do_chores);
    }
}

/// Clones are the same keeper, so that it can finish after the app is gone.
#[derive(Resource, Clone)]
pub struct Keeper(Arc<Mutex<State>>);

struct State {
    desk: Arc<Desk>,
    /// The run on show, and whether its copy has yet to be written.
    work: Work,
    is_stale: bool,
    queue: VecDeque<(Chore, Work)>,
    running: Option<Running>,
    /// Runs that were left, and are to be tried again on the way out.
    unrescued: Vec<Work>,
    /// Whether the last try at a copy failed. The user is told once for a run of failures.
    is_failing: bool,
}

struct Running {
    job: Job<Result<Vec<String>>>,
    is_copy: bool,
    rescued: Option<Work>,
}

impl Keeper {
    /// Saves a world of the run on show, under a new name unless a file is given.
    pub fn save(&self, grid: &Grid, file: Option<WorldFile>) {
        let state = &mut *lock(&self.0);
        state.queue.push_back((Chore::Save(Box::new((grid.clone(), file))), state.work.clone()));
    }

    /// Whether all that has been asked of it is written.
    pub fn is_idle(&self) -> bool {
        let state = lock(&self.0);
        !state.is_stale && state.queue.is_empty() && state.running.is_none()
    }

    /// Whether a drawing would be lost if the program ended now, with no time to save it.
    #[cfg(target_family = "wasm")]
    pub fn has_work_at_risk(&self) -> bool {
        let is_idle = self.is_idle();
        let state = lock(&self.0);
        (state.is_failing || !is_idle) && !state.work.history.edits().drawings().is_empty()
    }

    /// Saves all that is unsaved, however long that takes, and prints where.
    pub fn finish(&self, stop: Stop) -> Result<()> {
        let (state, stop) = (&mut *lock(&self.0), stop.unstoppable());
        let mut outcomes = Vec::new();
        if let Some(Running { job, is_copy, rescued }) = state.running.take() {
            stop.begin("saving your drawing");
            // A rescue is tried again, and a copy is about to be outdated.
            outcomes.extend(
                block_on(job.finish()).filter(|it| it.is_ok() || !is_copy && rescued.is_none()),
            );
            state.unrescued.extend(rescued);
        }
        let rescues =
            state.unrescued.drain(..).chain([state.work.clone()]).map(|work| (Chore::Rescue, work));
        for (chore, work) in state.queue.drain(..).chain(rescues) {
            let is_rescue = matches!(chore, Chore::Rescue);
            let outcome = state.desk.perform(chore, &work, stop);
            if is_rescue
                && outcome.is_err()
                && let Some(text) = state.desk.as_text(&work, stop)
            {
                console::note(format!("your drawing could not be saved, so here it is:\n{text}"));
            }
            outcomes.push(outcome);
        }
        outcomes.iter().flatten().flatten().for_each(console::note);
        let mut failures: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
        let last = failures.pop();
        failures.iter().for_each(console::note);
        last.map_or(Ok(()), Err)
    }
}

fn tell_of_lost_drawings(keeper: Res<Keeper>, mut commands: Commands) {
    let folder = lock(&keeper.0).desk.folders.copies.clone();
    for note in folder.iter().flat_map(|folder| RecoveryFile::notes_on_lost(folder)) {
        commands.trigger(Notice::announce(note));
    }
}

fn follow_game(
    keeper: Res<Keeper>,
    seed: Res<Seed>,
    grid: Res<Grid>,
    timeline: Res<Timeline>,
    leash: Option<Res<Leash>>,
    mut news: MessageReader<GameNews>,
) {
    let (state, history) = (&mut *lock(&keeper.0), timeline.history());
    let mut games_left = news.read().filter_map(|news| match news {
        GameNews::Left(left) => Some(left),
        GameNews::OtherWorld { .. } => None,
    });
    if let Some(first) = games_left.next() {
        let mut left = std::mem::replace(&mut state.work, Work::new(&seed, history.clone()));
        left.revise(&first.1);
        let passed = games_left.map(|game| Work::new(&game.0, game.1.clone()));
        state.queue.extend([left].into_iter().chain(passed).map(|work| (Chore::Rescue, work)));
        (state.work.was_opened, state.is_stale) = (true, true);
        state.work.is_scripted = leash.is_some();
    }
    if history.revision() != state.work.history.revision() {
        (state.is_stale, state.work.is_scripted) = (true, leash.is_some());
    }
    state.work.revise(history);
    if !timeline.is_replaying() {
        state.work.note_shown(&grid);
    }
}

fn do_chores(
    keeper: Res<Keeper>,
    time: Res<Time<Real>>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
    mut last_began: Local<Duration>,
) {
    if !keeper.is_idle() {
        wake.within(INTERVAL.min(MOMENT / 8));
    }
    let (state, since) = (&mut *lock(&keeper.0), time.elapsed() - *last_began);
    if let Some(Running { job, is_copy, rescued }) = state.running.take_if(|it| it.job.has_ended())
    {
        let outcome = job.result().unwrap_or_else(|| Err(Error::unexpected("saving")));
        let was_failing = state.is_failing;
        state.is_failing = if is_copy { outcome.is_err() } else { was_failing };
        // A drawing that is now in a file needs no copy.
        state.is_stale |= !is_copy;
        match outcome {
            Ok(words) => {
                words.into_iter().for_each(|words| commands.trigger(Notice::announce(words)))
            }
            Err(_) if is_copy && was_failing => {}
            Err(error) => {
                commands.trigger(Notice::warn(&error));
                state.unrescued.extend(rescued);
            }
        }
    }
    if let Some(running) = &state.running {
        let is_blank = |work: &Work| work.history.edits().drawings().is_empty();
        if !running.is_copy && since > MOMENT && !running.rescued.as_ref().is_some_and(is_blank) {
            commands.trigger(Notice::Status("Saving…".to_owned()));
        }
        return;
    }
    let is_copy_due = state.is_stale && since >= INTERVAL;
    let copy = || is_copy_due.then(|| (Chore::Copy, state.work.clone()));
    let Some((chore, work)) = state.queue.pop_front().or_else(copy) else { return };
    let (is_copy, desk) = (matches!(chore, Chore::Copy), Arc::clone(&state.desk));
    let rescued = matches!(chore, Chore::Rescue).then(|| work.clone());
    let job = Job::spawn(async move |stop| desk.perform(chore, &work, stop.unstoppable()));
    state.is_stale &= !is_copy;
    (state.running, *last_began) = (Some(Running { job, is_copy, rescued }), time.elapsed());
}
