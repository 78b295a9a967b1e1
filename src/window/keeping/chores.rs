//! The writing of a run's recovery copy and of its drawings. Any of it may take long.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{
    error::{Error, Result},
    files::{RecoveryFile, Seed, WorldFile, kept_text, shown},
    formats::{Credits, Format},
    game::History,
    life::{Change, Grid, Stop},
    platform::IS_BROWSER,
    words,
};

/// A page's storage is too small for a larger world, which is tried only if it has a drawing.
const MOST_BYTES_TO_RELOAD: usize = 4 << 20;

#[derive(Clone, Default)]
pub struct Folders {
    /// Where a save that names no file goes.
    pub saves: PathBuf,
    /// Where the recovery copies go, if the system has a place for them.
    pub copies: Option<PathBuf>,
}

/// A run as it stood after its last edit. Clones share its recovery copy.
#[derive(Clone)]
pub struct Work {
    name: String,
    credits: Credits,
    pub history: History,
    /// The last drawing that was on show, with the id of its last edit. It spares a replay.
    at_hand: Option<(u64, Grid)>,
    /// Whether it came with edits, from a recovery copy.
    is_reopened: bool,
    /// Whether it took the place of the seed that the program began with.
    pub was_opened: bool,
    /// Whether a storyboard made its last edit, so that it is nobody's work to keep.
    pub is_scripted: bool,
    copy: Arc<Mutex<Option<RecoveryFile>>>,
}

impl Work {
    pub fn new(seed: &Seed, history: History) -> Self {
        let (name, credits) = (seed.name(), seed.credits.clone());
        let is_reopened = history.revision().is_some();
        Self {
            name,
            credits,
            history,
            at_hand: None,
            is_reopened,
            was_opened: false,
            is_scripted: false,
            copy: Arc::default(),
        }
    }

    pub fn revise(&mut self, history: &History) {
        if history.revision() != self.history.revision() {
            self.history = history.clone();
        }
    }

    pub fn note_shown(&mut self, grid: &Grid) {
        let last = self.history.edits().done.last().filter(|edit| edit.tick == grid.tick());
        if let Some(edit) = last.filter(|edit| edit.leaves_drawing())
            && self.at_hand.as_ref().is_none_or(|(id, _)| *id != edit.id)
        {
            self.at_hand = Some((edit.id, grid.clone()));
        }
    }

    fn drawing(&self, place: usize, stop: Stop) -> Result<Grid> {
        let at_hand = self
            .at_hand
            .clone()
            .filter(|(id, _)| *id == self.history.edits().done[place].id)
            .map(|(_, drawing)| drawing);
        at_hand.or_else(|| self.history.world_after(place, stop).ok()).ok_or_else(|| {
            let tick = words::number(self.history.edits().done[place].tick);
            Error::new(
                format!("there is no memory to replay your drawing of tick {tick}"),
                "close other programs",
            )
        })
    }
}

pub enum Chore {
    /// Brings the recovery copy up to date.
    Copy,
    /// Saves one of its worlds, under a new name unless a file is given.
    Save(Box<(Grid, Option<WorldFile>)>),
    /// Saves each drawing that is in no file yet.
    Rescue,
}

/// What every chore needs.
pub struct Desk {
    pub folders: Folders,
    /// The last edit of each drawing that is in a file. An undo can bring one back.
    saved: Mutex<HashSet<u64>>,
}

impl Desk {
    pub fn new(folders: Folders) -> Self {
        Self { folders, saved: Mutex::default() }
    }

    /// The places in the log of the drawings that are in no file.
    pub fn unsaved(&self, work: &Work) -> Vec<usize> {
        let (edits, saved) = (work.history.edits(), lock(&self.saved));
        edits
            .drawings()
            .into_iter()
            .filter(|&place| !saved.contains(&edits.done[place].id))
            .collect()
    }

    /// Returns what to tell the user.
    pub fn perform(&self, chore: Chore, work: &Work, stop: Stop) -> Result<Vec<String>> {
        match chore {
            Chore::Copy | Chore::Rescue if work.is_scripted => Ok(Vec::new()),
            Chore::Copy => {
                let edits = work.history.edits();
                let is_news = work.was_opened || !edits.done.is_empty() || !edits.undone.is_empty();
                let reloads = IS_BROWSER && is_news && edits.start.bytes() <= MOST_BYTES_TO_RELOAD;
                let (text, written) = self.copy(work, reloads, stop);
                RecoveryFile::keep_for_reload(&work.name, text.as_deref());
                written.map(|()| Vec::new())
            }
            Chore::Save(save) => self.save(work, &save.0, save.1),
            Chore::Rescue => self.rescue(work, stop).map_err(|error| {
                match lock(&work.copy).as_ref().and_then(RecoveryFile::place) {
                    Some(place) => {
                        Error::new(error.problem, format!("your drawing is kept {place}"))
                    }
                    None => error,
                }
            }),
        }
    }

    /// The last resort, for a run that could be neither saved nor copied.
    pub fn as_text(&self, work: &Work, stop: Stop) -> Option<String> {
        let has_copy = lock(&work.copy).as_ref().and_then(RecoveryFile::place).is_some();
        (!has_copy).then(|| text_of(work, stop).ok().map(|(text, _)| text))?
    }

    /// Returns the copy's text too, if there is one or it `needs_text`.
    fn copy(&self, work: &Work, needs_text: bool, stop: Stop) -> (Option<String>, Result<()>) {
        // A download may be cancelled or blocked, so a page cannot tell that a drawing is in a file.
        let drawings =
            if IS_BROWSER { work.history.edits().drawings() } else { self.unsaved(work) };
        let Some(folder) = self.folders.copies.as_deref().filter(|_| !drawings.is_empty()) else {
            // In a page the copy is the only one, and undoing is also the way back to the last seed.
            if !(IS_BROWSER && work.is_reopened) {
                lock(&work.copy).take().into_iter().for_each(RecoveryFile::discard);
            }
            return (
                needs_text.then(|| text_of(work, stop).ok()).flatten().map(|(text, _)| text),
                Ok(()),
            );
        };
        match text_of(work, stop) {
            Ok((text, format)) => {
                let written = write_copy(work, folder, &text, format);
                (Some(text), written)
            }
            Err(error) => (None, Err(error)),
        }
    }

    fn save(&self, work: &Work, grid: &Grid, file: Option<WorldFile>) -> Result<Vec<String>> {
        let has_tick_in_name = file.is_none();
        let (path, loss) = match file {
            Some(file) => (file.path().to_owned(), file.save(grid)?),
            None => (WorldFile::save_named(&self.folders.saves, &work.name, grid)?, None),
        };
        let (edits, tick) = (work.history.edits(), grid.tick());
        let last = edits.in_force(edits.done.len()).into_iter().rfind(|edit| edit.tick == tick);
        // Once the walls are gone, a later tick is no longer the one that was drawn on.
        let mut since = edits
            .done
            .iter()
            .rev()
            .take_while(|edit| Some(edit.id) != last.as_ref().map(|last| last.id));
        if tick == edits.start.tick() || !since.any(|edit| matches!(*edit.change, Change::NoWalls))
        {
            lock(&self.saved).extend(last.map(|edit| edit.id));
        }
        let saved = match grid.tick() {
            tick if has_tick_in_name || tick == work.history.first_tick() => {
                format!("Saved {}", shown(&path))
            }
            tick => format!(
                "Saved tick {} as {}. To save the start, go back to it first",
                words::number(tick),
                shown(&path)
            ),
        };
        Ok(loss.into_iter().chain([saved]).collect())
    }

    fn rescue(&self, work: &Work, stop: Stop) -> Result<Vec<String>> {
        stop.begin("saving your drawing");
        // First, in case the user will not wait for the rest.
        let _ = self.copy(work, false, stop);
        let mut names = Vec::new();
        for place in self.unsaved(work) {
            let path = WorldFile::save_named(
                &self.folders.saves,
                &work.name,
                &work.drawing(place, stop)?,
            )?;
            lock(&self.saved).insert(work.history.edits().done[place].id);
            names.push(shown(&path));
        }
        if !IS_BROWSER {
            let _ = self.copy(work, false, stop);
        }
        Ok(match &names[..] {
            [first, _, _, .., last] => {
                vec![format!("Saved your drawing at {} ticks, from {first} to {last}", names.len())]
            }
            few => few.iter().map(|name| format!("Saved your drawing as {name}")).collect(),
        })
    }
}

/// It shows the last drawing, and has the log for the rest.
fn text_of(work: &Work, stop: Stop) -> Result<(String, Format)> {
    let edits = work.history.edits();
    let drawing = edits.drawings().pop().and_then(|place| work.drawing(place, stop).ok());
    let shown = drawing.as_ref().unwrap_or(&edits.start);
    match kept_text(shown, &work.credits, edits) {
        Ok(text) => Ok((text, Format::holding(shown))),
        Err(error) => Err(Error::new(
            format!("cannot keep a copy of your drawing: {error}"),
            "save it as a file",
        )),
    }
}

fn write_copy(work: &Work, folder: &Path, text: &str, format: Format) -> Result<()> {
    let mut copy = lock(&work.copy);
    let file = copy.take().map_or_else(|| RecoveryFile::create(folder), Ok)?;
    copy.insert(file).write(&work.name, text, format)
}

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
