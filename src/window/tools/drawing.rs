//! A drawing that has not been saved. A copy is kept on disk, so that no way of ending loses it.

use std::{path::PathBuf, time::Duration};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{IoTaskPool, Task, block_on, futures::check_ready},
};

use crate::{
    error::Result,
    files::{Output, RecoveryFile, shown},
    formats::Format,
    game::{GameTimeline, Session, Timeline},
    life::Grid,
    window::{notice::Notice, wake::Wake},
};

/// The shortest time between two copies.
const INTERVAL: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Saving>()
        .add_systems(Startup, tell_of_lost_drawings)
        .add_systems(Update, keep_a_copy);
}

/// Where the copies go, if the system has a place for them.
#[derive(Resource)]
pub struct RecoveryFolder(pub Option<PathBuf>);

#[derive(Resource, Default)]
pub struct Saving {
    /// The world at its last edit, unless there is none or it is empty.
    drawing: Option<Grid>,
    /// The history's revision when that was taken, when the user last saved it, and when it was last copied.
    taken: u64,
    saved: u64,
    copied: u64,
    copy: Option<RecoveryFile>,
    /// The task that has the copy while it is being written.
    copying: Option<Task<Result<Option<RecoveryFile>>>>,
    next_copy: Duration,
}

impl Saving {
    /// Waits for a replay to end, and keeps what it has if the world has outgrown the memory.
    fn take_drawing(&mut self, timeline: &Timeline) {
        let (history, grid) = (timeline.history(), timeline.grid());
        if history.revision() == self.taken
            || timeline.is_replaying()
            || grid.limit_reached().is_some()
        {
            return;
        }
        let drawing = history.last_edit().and_then(|tick| {
            if tick == grid.tick() {
                Some(grid.clone())
            } else {
                history.world_at(tick).or(self.drawing.take())
            }
        });
        (self.drawing, self.taken) =
            (drawing.filter(|drawing| drawing.population() > 0), history.revision());
    }

    fn discard_copy(&mut self) {
        let written = self.copying.take().and_then(|task| block_on(task).ok().flatten());
        written.into_iter().chain(self.copy.take()).for_each(RecoveryFile::discard);
    }
}

#[derive(SystemParam)]
pub struct Drawing<'w> {
    saving: ResMut<'w, Saving>,
    session: Res<'w, Session>,
    timeline: Res<'w, GameTimeline>,
}

impl Drawing<'_> {
    /// Saves a world of this run. Only the tick of the last edit counts as saving the drawing.
    pub fn save(&mut self, grid: &Grid) -> Result<PathBuf> {
        let output = Output::create_named(self.session.name(), grid.tick(), "rle")?;
        let path = output.save(grid, Format::Rle)?;
        if self.unsaved().is_some_and(|drawing| drawing.tick() == grid.tick()) {
            self.saving.discard_copy();
            (self.saving.saved, self.saving.copied) = (self.saving.taken, self.saving.taken);
        }
        Ok(path)
    }

    pub fn unsaved(&mut self) -> Option<Grid> {
        self.saving.take_drawing(&self.timeline);
        self.saving.drawing.clone().filter(|_| self.saving.taken != self.saving.saved)
    }

    /// Before the world is left: saves an unsaved drawing, and returns the words that say where.
    pub fn rescue(&mut self) -> Result<Option<String>> {
        let path = self.unsaved().map(|drawing| self.save(&drawing)).transpose()?;
        self.saving.discard_copy();
        Ok(path.map(|path| format!("Saved your drawing as {}", shown(&path))))
    }
}

fn tell_of_lost_drawings(folder: Res<RecoveryFolder>, mut commands: Commands) {
    for note in folder.0.iter().flat_map(|folder| RecoveryFile::notes_on_lost(folder)) {
        commands.trigger(Notice::announce(note));
    }
}

fn keep_a_copy(
    folder: Res<RecoveryFolder>,
    session: Res<Session>,
    timeline: Res<GameTimeline>,
    time: Res<Time<Real>>,
    mut saving: ResMut<Saving>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    if session.is_changed() {
        *saving = Saving::default();
    }
    if let Some(result) = saving.copying.as_mut().and_then(check_ready) {
        saving.copying = None;
        match result {
            Ok(copy) => saving.copy = copy,
            Err(error) => {
                commands.trigger(Notice::warn(&error));
                // Once is enough to say so.
                commands.insert_resource(RecoveryFolder(None));
                return;
            }
        }
    }
    saving.take_drawing(&timeline);
    let Some(folder) = folder.0.clone().filter(|_| saving.taken != saving.copied) else {
        return;
    };
    if saving.copying.is_some() || time.elapsed() < saving.next_copy {
        return wake.within(INTERVAL / 4);
    }
    (saving.copied, saving.next_copy) = (saving.taken, time.elapsed() + INTERVAL);
    let (drawing, copy) = (saving.drawing.clone(), saving.copy.take());
    saving.copying = Some(IoTaskPool::get().spawn(async move {
        let Some(drawing) = drawing else {
            copy.into_iter().for_each(RecoveryFile::discard);
            return Ok(None);
        };
        let copy = copy.map_or_else(|| RecoveryFile::create(&folder), Ok)?;
        copy.write(&drawing).map(|()| Some(copy))
    }));
}
