//! Worlds in and out of the window: new, open, paste and save.

use std::path::Path;

use bevy::{clipboard::Clipboard, ecs::system::SystemParam, prelude::*};

use super::{drawing::Drawing, floating::Float};
use crate::{
    console,
    error::{Error, Result},
    files::{Overwrite, Seed, WorldFile, WorldOptions, shown},
    formats::Format,
    game::{GameTimeline, Session, WorldAction},
    life::{Edges, Grid, SOUP_COUNT, SOUP_SIDE},
    platform::clipboard,
    window::{
        commands::{DocumentCommand, Tool},
        notice::Notice,
    },
    words,
};

/// More live cells than this belong in a file, not on the clipboard.
const MOST_CELLS_TO_COPY: u64 = 10_000_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(obey);
}

#[derive(SystemParam)]
pub struct Documents<'w, 's> {
    session: Res<'w, Session>,
    timeline: Res<'w, GameTimeline>,
    drawing: Drawing<'w>,
    commands: Commands<'w, 's>,
}

impl Documents<'_, '_> {
    pub fn open_file(&mut self, path: &Path) -> Result<()> {
        self.open(|options| Seed::from_file(path, options))
    }

    /// Saves the world on show, in the format that the name ends in.
    pub fn save_as(&mut self, path: &Path, overwrite: Overwrite) -> Result<()> {
        let (grid, first) = (self.timeline.grid(), self.timeline.history().first_tick());
        let loss = WorldFile::for_world(path, grid, overwrite)?.save(grid)?;
        self.drawing.note_saved(grid);
        let saved = match grid.tick() {
            tick if tick == first => format!("Saved {}", shown(path)),
            tick => format!(
                "Saved tick {} as {}. To save the start, press r first",
                words::number(tick),
                shown(path)
            ),
        };
        loss.into_iter()
            .chain([saved])
            .for_each(|words| self.commands.trigger(Notice::announce(words)));
        Ok(())
    }

    fn open(&mut self, read: impl FnOnce(&WorldOptions) -> Result<Seed>) -> Result<()> {
        let seed = read(&self.session.options.for_another_seed())?;
        // If the drawing cannot be saved, it stays on show.
        let rescued = self.drawing.rescue()?;
        self.commands.trigger(Notice::DismissAll);
        for remark in rescued.into_iter().chain(seed.notes.clone()) {
            self.commands.trigger(Notice::announce(remark));
        }
        self.commands.write_message(WorldAction::Load(Box::new(seed)));
        Ok(())
    }
}

fn obey(
    command: On<DocumentCommand>,
    grid: Res<Grid>,
    tool: Res<State<Tool>>,
    mut documents: Documents,
    mut system_clipboard: ResMut<Clipboard>,
    mut next_tool: ResMut<NextState<Tool>>,
    mut commands: Commands,
) {
    let mut perform = || -> Result<()> {
        match *command.event() {
            DocumentCommand::New => {
                documents.open(|options| Ok(Seed::empty_like(&grid, options)))?;
                NextState::set_if_neq(&mut next_tool, Tool::Pencil);
            }
            DocumentCommand::Save => {
                let path = documents.drawing.save(&grid)?;
                commands.trigger(Notice::announce(format!("Saved {}", shown(&path))));
            }
            DocumentCommand::Open(ref path) => documents.open_file(path)?,
            DocumentCommand::OpenFromLibrary(seed) => {
                documents.open(|options| Seed::bundled(seed, options))?
            }
            DocumentCommand::FloatFromLibrary(seed) => {
                let (cells, rule) = (seed.grid(), grid.rule());
                commands.trigger(Float(cells.reshaped(cells.size(), rule, Edges::None)));
                if seed.rule != rule {
                    let (name, own) = (seed.name, seed.rule);
                    let words =
                        format!("{name} was made for {own}, not {rule}; w changes the rule");
                    commands.trigger(Notice::Show(words));
                }
            }
            DocumentCommand::Paste => {
                if let Some(text) = clipboard::read(&mut system_clipboard)? {
                    commands.trigger(DocumentCommand::PasteText(text));
                }
            }
            DocumentCommand::PasteText(ref text) => {
                let bytes = || text.clone().into_bytes();
                match **tool {
                    Tool::Pan => {
                        documents.open(|options| Seed::from_bytes("clipboard", bytes(), options))?
                    }
                    Tool::Pencil | Tool::Select => {
                        commands.trigger(Float(Seed::piece(bytes(), grid.rule())?))
                    }
                }
            }
            DocumentCommand::FreshSoup => documents.open(|options| fresh_soup(&grid, options))?,
        }
        Ok(())
    };
    if let Err(error) = perform() {
        commands.trigger(Notice::warn(&error));
    }
}

/// A new soup in a world like this one.
fn fresh_soup(grid: &Grid, options: &WorldOptions) -> Result<Seed> {
    let side = |cells: i64| Some(cells).filter(|&cells| cells >= SOUP_SIDE);
    let like_this = WorldOptions {
        rows: side(grid.size().rows),
        cols: side(grid.size().cols),
        edges: Some(grid.edges()),
        rule: Some(grid.rule()),
        ..options.clone()
    };
    let soup = Seed::soup(fastrand::u32(..SOUP_COUNT), &like_this)?;
    console::note(format!("this is {} in {}", soup.source, soup.grid.size()));
    Ok(soup)
}

pub fn as_rle(grid: &Grid) -> Result<String> {
    let mut text = Vec::new();
    if grid.population() > MOST_CELLS_TO_COPY || Format::Rle.write(grid, &mut text).is_err() {
        return Err(Error::new("this world is too large to copy", "Ctrl+S saves it as a file"));
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}
