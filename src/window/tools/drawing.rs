//! A drawing that has not been saved. A copy is kept on disk, so that no way of ending loses it.

use std::{collections::HashSet, path::PathBuf, time::Duration};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{IoTaskPool, Task, block_on, futures::check_ready},
};

use crate::{
    error::Result,
    files::{RecoveryFile, WorldFile, shown},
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
    /// The history's name for that drawing, and its revision.
    taken: (Option<u64>, u64),
    /// The drawings that the user has saved. An undo can bring one back.
    saved: HashSet<u64>,
    /// The drawing that the copy holds.
    copied: Option<u64>,
    copy: Option<RecoveryFile>,
    /// The task that has the copy while it is being written.
    copying: Option<Task<(Option<RecoveryFile>, Result<()>)>>,
    next_copy: Duration,
    /// Whether the last try at a copy failed. The user is told once for a run of failures.
    is_failing: bool,
}

impl Saving {
    /// Waits for a replay to end, and keeps what it has if the world has outgrown the memory.
    fn take_drawing(&mut self, timeline: &Timeline) {
        let (history, grid) = (timeline.history(), timeline.grid());
        let now = (history.drawing(), history.revision());
        if now == self.taken || timeline.is_replaying() || grid.limit_reached().is_some() {
            return;
        }
        let drawing = history.last_edit().and_then(|tick| {
            if tick == grid.tick() {
                Some(grid.clone())
            } else {
                history.world_at(tick).or(self.drawing.take())
            }
        });
        (self.drawing, self.taken) = (drawing.filter(|drawing| drawing.population() > 0), now);
    }

    fn unsaved(&self) -> Option<(u64, &Grid)> {
        self.taken.0.filter(|name| !self.saved.contains(name)).zip(self.drawing.as_ref())
    }

    fn discard_copy(&mut self) {
        let written = self.copying.take().and_then(|task| block_on(task).0);
        written.into_iter().chain(self.copy.take()).for_each(RecoveryFile::discard);
        self.copied = None;
    }
}

#[derive(SystemParam)]
pub struct Drawing<'w> {
    saving: ResMut<'w, Saving>,
    session: Res<'w, Session>,
    timeline: Res<'w, GameTimeline>,
}

impl Drawing<'_> {
    /// Saves a world of this run under a new name.
    pub fn save(&mut self, grid: &Grid) -> Result<PathBuf> {
        let path = WorldFile::save_named(self.session.name(), grid)?;
        self.note_saved(grid);
        Ok(path)
    }

    /// Only the tick of the last edit counts as saving the drawing.
    pub fn note_saved(&mut self, grid: &Grid) {
        if self.unsaved().is_some_and(|drawing| drawing.tick() == grid.tick()) {
            let saving = &mut *self.saving;
            saving.discard_copy();
            saving.saved.extend(saving.taken.0);
        }
    }

    pub fn unsaved(&mut self) -> Option<Grid> {
        self.saving.take_drawing(&self.timeline);
        self.saving.unsaved().map(|(_, drawing)| drawing.clone())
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
    timeline: Res<GameTimeline>,
    time: Res<Time<Real>>,
    mut saving: ResMut<Saving>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    if let Some((copy, result)) = saving.copying.as_mut().and_then(check_ready) {
        (saving.copying, saving.copy) = (None, copy);
        let was_failing = std::mem::replace(&mut saving.is_failing, result.is_err());
        if let Some(error) = result.err().filter(|_| !was_failing) {
            commands.trigger(Notice::warn(&error));
        }
    }
    saving.take_drawing(&timeline);
    let (name, drawing) = saving.unsaved().unzip();
    let Some(folder) = folder.0.clone().filter(|_| name != saving.copied) else {
        return;
    };
    if saving.copying.is_some() || time.elapsed() < saving.next_copy {
        return wake.within(INTERVAL / 4);
    }
    let (drawing, copy) = (drawing.cloned(), saving.copy.take());
    (saving.copied, saving.next_copy) = (name, time.elapsed() + INTERVAL);
    saving.copying = Some(IoTaskPool::get().spawn(async move {
        let Some(drawing) = drawing else {
            copy.into_iter().for_each(RecoveryFile::discard);
            return (None, Ok(()));
        };
        match copy.map_or_else(|| RecoveryFile::create(&folder), Ok) {
            Ok(copy) => {
                let written = copy.write(&drawing);
                (Some(copy), written)
            }
            Err(error) => (None, Err(error)),
        }
    }));
}
