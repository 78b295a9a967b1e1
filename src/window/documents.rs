//! Worlds and captures in and out of the window: open, paste, copy, save, film.

use std::path::PathBuf;

use bevy::{clipboard::Clipboard, ecs::system::SystemParam, prelude::*};

use super::{controls::ViewAction, notices::Notices};
use crate::{
    capture::{Camcorder, Destination},
    console,
    error::{Error, Result},
    files::{BundledSeed, Output, Seed, WorldOptions, shown},
    formats::Format,
    game::{History, LoadSeed, Session},
    life::{Grid, SOUP_COUNT, SOUP_SIDE},
    scene::Framing,
};

/// More live cells than this belong in a file, not on the clipboard.
const MOST_CELLS_TO_COPY: u64 = 10_000_000;

#[derive(Resource)]
pub struct Documents {
    options: WorldOptions,
    /// The history's revision when its edits were last saved.
    saved_revision: u64,
}

impl Documents {
    pub fn new(options: WorldOptions) -> Self {
        Self { options: WorldOptions { at: None, ..options }, saved_revision: 0 }
    }
}

/// The world on show, and the means to save it.
#[derive(SystemParam)]
pub struct Desk<'w> {
    documents: ResMut<'w, Documents>,
    session: Res<'w, Session>,
    pub grid: Res<'w, Grid>,
    history: Res<'w, History>,
}

impl Desk<'_> {
    fn save(&mut self, grid: &Grid) -> Result<PathBuf> {
        let path = Output::create_named(&self.session.name, grid.tick(), "rle")?
            .save(grid, Format::Rle)?;
        if self.history.last_edit().is_none_or(|edit| edit <= grid.tick()) {
            self.documents.saved_revision = self.history.revision();
        }
        Ok(path)
    }

    /// The world as it was last drawn on, if that has not been saved and is not empty.
    pub fn unsaved_drawing(&self) -> Option<Grid> {
        let tick = self
            .history
            .last_edit()
            .filter(|_| self.history.revision() != self.documents.saved_revision)?;
        Some(self.history.world_at(tick)).filter(|drawing| drawing.population() > 0)
    }

    /// Saves an unsaved drawing, and returns the words that say where.
    pub fn rescue_drawing(&mut self) -> Result<Option<String>> {
        self.unsaved_drawing()
            .map(|drawing| Ok(format!("Saved your drawing as {}", shown(&self.save(&drawing)?))))
            .transpose()
    }

    fn capture_file(&self, extension: &str) -> Result<Destination> {
        Destination::new(Output::create_named(&self.session.name, self.grid.tick(), extension)?)
    }

    /// Opens a seed with the command line's size if it fits, and else with its own.
    fn open(&self, open: impl Fn(&WorldOptions) -> Result<Seed>) -> Result<Seed> {
        let options = &self.documents.options;
        open(options).or_else(|error| match options.rows.or(options.cols) {
            Some(_) => open(&WorldOptions { rows: None, cols: None, ..options.clone() }),
            None => Err(error),
        })
    }

    /// A new soup in a world like this one.
    fn fresh_soup(&self) -> Result<Seed> {
        let side = |cells: i64| Some(cells).filter(|&cells| cells >= SOUP_SIDE);
        let size = self.grid.size();
        let like_this = WorldOptions {
            rows: side(size.rows),
            cols: side(size.cols),
            edges: Some(self.grid.edges()),
            rule: Some(self.grid.rule()),
            ..default()
        };
        Seed::soup(fastrand::u32(..SOUP_COUNT), &like_this)
    }
}

pub fn as_rle(grid: &Grid) -> Result<String> {
    let mut text = Vec::new();
    if grid.population() > MOST_CELLS_TO_COPY || Format::Rle.write(grid, &mut text).is_err() {
        return Err(Error::new("this world is too large to copy", "Ctrl+S saves it as a file"));
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

pub fn apply(
    mut actions: MessageReader<ViewAction>,
    mut loads: MessageWriter<LoadSeed>,
    mut desk: Desk,
    mut notices: ResMut<Notices>,
    mut clipboard: ResMut<Clipboard>,
    mut camcorder: ResMut<Camcorder>,
    mut framing: ResMut<Framing>,
) {
    let mut is_replaced = false;
    let mut perform = |action: &ViewAction, notices: &mut Notices| -> Result<()> {
        let seed = match action {
            ViewAction::Open(path) => desk.open(|options| Seed::from_file(path, options))?,
            ViewAction::OpenBundled(name) => {
                let bytes = BundledSeed::find(name).map(|seed| seed.bytes).unwrap_or_default();
                desk.open(|options| Seed::from_bytes(name, bytes.to_vec(), options))?
            }
            ViewAction::Paste => {
                let text = clipboard.fetch_text().poll_result().and_then(Result::ok);
                let text = text.ok_or_else(|| {
                    Error::new("the clipboard holds no text", "copy a pattern first")
                })?;
                desk.open(|options| {
                    Seed::from_bytes("clipboard", text.clone().into_bytes(), options)
                })?
            }
            ViewAction::FreshSoup => desk.fresh_soup().inspect(|soup| {
                console::note(format!("this is {} in {}", soup.source, soup.grid.size()))
            })?,
            _ => return export(action, &mut desk, notices, &mut clipboard, &mut camcorder),
        };
        // If the drawing cannot be saved, it stays on show.
        let rescued = if std::mem::replace(&mut is_replaced, true) {
            None
        } else {
            desk.rescue_drawing().inspect_err(|_| is_replaced = false)?
        };
        let remarks: Vec<_> = rescued.into_iter().chain(seed.notes.clone()).collect();
        remarks.iter().for_each(console::note);
        notices.tell(remarks.join("\n"));
        desk.documents.saved_revision = 0;
        *framing = Framing::default();
        loads.write(LoadSeed(seed));
        Ok(())
    };
    for action in actions.read() {
        if let Err(error) = perform(action, &mut notices) {
            notices.warn(&error);
        }
    }
    for finished in camcorder.finishing.collect_finished() {
        match finished {
            Ok(film) => notices.announce(format!("Saved {film}")),
            Err(error) => {
                notices.warn(&error);
                camcorder.finishing.note_failure(error);
            }
        }
    }
}

fn export(
    action: &ViewAction,
    desk: &mut Desk,
    notices: &mut Notices,
    clipboard: &mut Clipboard,
    camcorder: &mut Camcorder,
) -> Result<()> {
    match action {
        ViewAction::Save => {
            notices.announce(format!("Saved {}", shown(&desk.save(&desk.grid.clone())?)))
        }
        ViewAction::Copy => {
            clipboard.set_text(as_rle(&desk.grid)?).map_err(|error| {
                Error::new(format!("cannot copy: {error}"), "Ctrl+S saves the world as a file")
            })?;
            notices.tell("Copied as RLE");
        }
        ViewAction::ToggleRecording if camcorder.is_recording() => camcorder.stop(),
        ViewAction::ToggleRecording => camcorder.start(desk.capture_file("gif")?),
        ViewAction::Screenshot => camcorder.screenshot(desk.capture_file("png")?),
        _ => {}
    }
    Ok(())
}
