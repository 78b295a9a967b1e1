//! Worlds in and out of the window: open, paste, copy and save.

use bevy::{clipboard::Clipboard, prelude::*};

use super::drawing::Drawing;
use crate::{
    console,
    error::{Error, Result},
    files::{BundledSeed, MadeFor, Seed, WorldOptions, shown},
    formats::Format,
    game::WorldAction,
    life::{Edges, Grid, SOUP_COUNT, SOUP_SIDE},
    platform::clipboard,
    window::{commands::DocumentCommand, notice::Notice},
};

/// More live cells than this belong in a file, not on the clipboard.
const MOST_CELLS_TO_COPY: u64 = 10_000_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(obey);
}

/// The command line's world options, for seeds opened later.
#[derive(Resource)]
pub struct OpeningOptions(pub WorldOptions);

fn obey(
    command: On<DocumentCommand>,
    mut options: ResMut<OpeningOptions>,
    grid: Res<Grid>,
    mut drawing: Drawing,
    mut system_clipboard: ResMut<Clipboard>,
    mut commands: Commands,
) {
    let mut perform = || -> Result<()> {
        let open = |read: &dyn Fn(&WorldOptions) -> Result<Seed>| open(read, &options.0, &grid);
        let seed = match command.event() {
            DocumentCommand::Save => {
                commands
                    .trigger(Notice::announce(format!("Saved {}", shown(&drawing.save(&grid)?))));
                return Ok(());
            }
            DocumentCommand::Copy => {
                clipboard::write(&mut system_clipboard, as_rle(&grid)?)?;
                commands.trigger(Notice::Status("Copied as RLE".to_owned()));
                return Ok(());
            }
            DocumentCommand::Open(path) => open(&|options| Seed::from_file(path, options))?,
            DocumentCommand::OpenBundled(name) => {
                let Some(bundled) = BundledSeed::find(name) else { return Ok(()) };
                open(&|options| Seed::bundled(bundled, options))?
            }
            DocumentCommand::Paste => {
                let text = clipboard::read(&mut system_clipboard)?;
                open(&|options| Seed::from_bytes("clipboard", text.clone().into_bytes(), options))?
            }
            DocumentCommand::FreshSoup => fresh_soup(&grid)?,
        };
        // If the drawing cannot be saved, it stays on show.
        let rescued = drawing.rescue()?;
        // It was the place of the first seed only.
        options.0.at = None;
        commands.trigger(Notice::DismissAll);
        for remark in rescued.into_iter().chain(seed.notes.clone()) {
            commands.trigger(Notice::announce(remark));
        }
        commands.write_message(WorldAction::Load(Box::new(seed)));
        Ok(())
    };
    if let Err(error) = perform() {
        commands.trigger(Notice::warn(&error));
    }
}

/// Opens a seed with the command line's size if it fits, and else with its own.
fn open(
    read: &dyn Fn(&WorldOptions) -> Result<Seed>,
    options: &WorldOptions,
    shown: &Grid,
) -> Result<Seed> {
    let options = WorldOptions { at: None, ..options.clone() };
    let mut seed = read(&options).or_else(|error| match options.rows.or(options.cols) {
        Some(_) => read(&WorldOptions { rows: None, cols: None, ..options }),
        None => Err(error),
    })?;
    if shown.bounds().is_none() && seed.made_for == MadeFor::Plane {
        seed.grid = seed.grid.with_edges(Edges::None);
    }
    Ok(seed)
}

/// A new soup in a world like this one.
fn fresh_soup(grid: &Grid) -> Result<Seed> {
    let side = |cells: i64| Some(cells).filter(|&cells| cells >= SOUP_SIDE);
    let like_this = WorldOptions {
        rows: side(grid.size().rows),
        cols: side(grid.size().cols),
        edges: Some(grid.edges()),
        rule: Some(grid.rule()),
        ..default()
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
