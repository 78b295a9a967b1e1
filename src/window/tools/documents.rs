//! Worlds in and out of the window: new, open, paste and save.

use std::{path::Path, time::Duration};

use bevy::{clipboard::Clipboard, ecs::system::SystemParam, prelude::*};

use super::floating::Float;
use crate::{
    capture::Script,
    console,
    error::{Error, Result},
    files::{Overwrite, Seed, Source, WorldFile, WorldOptions, is_storyboard, shown},
    formats::Format,
    game::{GameSystems, WorldAction},
    life::{Change, Edges, Grid, SOUP_COUNT, SOUP_SIDE},
    platform::{Job, by_keys, clipboard},
    window::{
        commands::{Command, DocumentCommand, Panel, PlayScenes, Tool},
        keeping::Keeper,
        notice::Notice,
        wake::Wake,
    },
};

/// More live cells than this belong in a file, not on the clipboard.
const MOST_CELLS_TO_COPY: u64 = 10_000_000;
/// Most files are read within this, and so before the next key.
const MOMENT: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Opening>()
        .add_observer(obey)
        .add_observer(give_up_reading)
        .add_systems(PreUpdate, open_what_was_read.before(GameSystems));
}

/// The name of the file that is being read, and the job.
#[derive(Resource, Default)]
struct Opening(Option<(String, Job<Result<Seed>>)>);

/// A file could not be opened or saved.
#[derive(Event)]
pub struct Refused(pub Error);

#[derive(SystemParam)]
pub struct Documents<'w, 's> {
    seed: Res<'w, Seed>,
    grid: Res<'w, Grid>,
    keeper: Res<'w, Keeper>,
    opening: ResMut<'w, Opening>,
    commands: Commands<'w, 's>,
}

impl Documents<'_, '_> {
    pub fn open_file(&mut self, path: &Path) {
        if is_storyboard(path) {
            return match Script::open(path).and_then(|script| script.scenes(Some(&self.seed))) {
                Ok(scenes) => self.commands.trigger(PlayScenes(scenes)),
                Err(error) => self.commands.trigger(Refused(error)),
            };
        }
        let (name, path, options) = (shown(path), path.to_owned(), self.options());
        let job = Job::spawn(async move |_| Seed::from_file(&path, &options));
        job.wait(MOMENT);
        self.opening.0 = Some((name, job));
        self.commands.run_system_cached(open_what_was_read);
    }

    /// Saves the world on show, in the format that the name ends in.
    pub fn save_as(&mut self, path: &Path, overwrite: Overwrite) -> Result<()> {
        self.keeper.save(&self.grid, Some(WorldFile::for_world(path, &self.grid, overwrite)?));
        Ok(())
    }

    fn options(&self) -> WorldOptions {
        let mut options = self.seed.options.for_another_seed();
        options.tables.known = Some(self.grid.rule());
        options
    }

    fn open(&mut self, read: impl FnOnce(&WorldOptions) -> Result<Seed>) -> Result<()> {
        let seed = read(&self.options())?;
        self.opening.0 = None;
        self.commands.trigger(Notice::DismissAll);
        if seed.is_rule_alone {
            let (size, rule, edges) = (self.grid.size(), seed.grid.rule(), self.grid.edges());
            self.commands.trigger(Notice::announce(format!("The rule is now {rule}")));
            let change = Change::World { size, rule, edges };
            self.commands.write_message(WorldAction::Edit { change, continues: false });
            return Ok(());
        }
        for note in seed.notes.clone() {
            self.commands.trigger(Notice::announce(note));
        }
        self.commands.write_message(WorldAction::Load(Box::new(seed)));
        Ok(())
    }
}

/// Whatever else Esc closes, since the Open panel stays up while its file is read.
fn give_up_reading(command: On<Command>, mut opening: ResMut<Opening>) {
    if *command == Command::Dismiss {
        opening.0 = None;
    }
}

fn open_what_was_read(
    mut documents: Documents,
    panel: Res<State<Panel>>,
    mut next_panel: ResMut<NextState<Panel>>,
    mut wake: ResMut<Wake>,
) {
    let Some((name, job)) = &documents.opening.0 else { return };
    wake.within(Wake::FRAME);
    if !job.has_ended() {
        let words = format!("Reading {name}…{}", by_keys(" Esc cancels", ""));
        return documents.commands.trigger(Notice::Status(words));
    }
    let read = documents.opening.0.take().and_then(|(_, job)| job.result());
    match documents.open(|_| read.unwrap_or_else(|| Err(Error::unexpected("reading")))) {
        Ok(()) if *panel == Panel::Open => next_panel.set(Panel::None),
        Ok(()) => {}
        Err(error) => documents.commands.trigger(Refused(error)),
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
            DocumentCommand::Save => documents.keeper.save(&grid, None),
            DocumentCommand::Open(ref path) => documents.open_file(path),
            DocumentCommand::OpenFromLibrary(seed) => {
                documents.open(|options| Seed::bundled(seed, options))?
            }
            DocumentCommand::FloatFromLibrary(seed) => {
                let (cells, rule) = (seed.grid(), grid.rule());
                commands.trigger(Float(cells.reshaped(cells.size(), rule, Edges::None)));
                if seed.rule != rule {
                    let (name, own) = (seed.name, seed.rule);
                    let words = format!(
                        "{name} was made for {own}, not {rule}{}",
                        by_keys("; w changes the rule", "")
                    );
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
                    Tool::Pan => documents
                        .open(|options| Seed::from_bytes(Source::Clipboard, bytes(), options))?,
                    Tool::Pencil | Tool::Select => {
                        commands.trigger(Float(Seed::piece(bytes(), grid.rule())?))
                    }
                }
            }
            DocumentCommand::OpenSoup(ref name) => documents.open(|options| {
                let on_plane = WorldOptions { edges: Some(Edges::None), ..options.clone() };
                Seed::built_in(Path::new(name), &on_plane)
            })?,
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
        return Err(Error::new("this world is too large to copy", "save it as a file"));
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}
