//! Starts the player from the page's address, and answers the commands that only a page has.

use std::process::ExitCode;

use bevy::{log::LogPlugin, prelude::*};

use super::{
    link::Link,
    share::{Shared, Shown, link_for_a_film},
};
use crate::{
    files::{Seed, WorldOptions},
    formats::printable,
    game::{Flow, Speed, Take, Timeline, WorldAction},
    life::{Cell, Change, Edges, Edit, EditLog, Grid},
    platform::{self, page},
    scene::{Purpose, Theme},
    window::{self, Folders, Notice, PageCommand, PlayerPlugin, WayToPlay},
};

/// Starts `cgol` on the page's canvas. The game goes on after this has returned.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|cause| page::fail(&cause.to_string())));
    fastrand::seed(page::random_number());
    let Link { game, scenes, theme, is_embedded, is_verbose, errors } =
        Link::open(&page::address());
    if is_verbose {
        App::new().add_plugins(LogPlugin::default());
    }
    let purpose = if is_embedded { Purpose::Embedded } else { Purpose::Window };
    let folders = Folders { copies: platform::state_folder(), ..default() };
    let player = PlayerPlugin { game, scenes, theme, purpose, stay: true, folders };
    let tell_errors = move |mut commands: Commands| {
        errors.iter().for_each(|error| commands.trigger(Notice::warn(error)));
    };
    match window::in_page(player) {
        Ok(mut app) => {
            app.insert_resource(WayToPlay(|seed| Some(link_for_a_film(seed, &page::address()))));
            app.add_systems(Startup, (tell_errors, bring_back_work)).add_observer(obey).run();
        }
        Err(error) => page::fail(&error.to_string()),
    }
    ExitCode::SUCCESS
}

/// Undoing all its edits leads on to the link's seed.
fn bring_back_work(mut commands: Commands) {
    let Some(text) = page::kept() else { return };
    let name = printable(&page::kept_name().unwrap_or_else(|| "drawing".to_owned()));
    let mut seed = match Seed::from_bytes(&*name, text.into_bytes(), &WorldOptions::default()) {
        Ok(seed) => seed,
        Err(error) => return commands.trigger(Notice::warn(&error)),
    };
    // Version 1 kept the cells alone. As one edit, they count as a drawing.
    let edits = seed.edits.get_or_insert_with(|| {
        let (piece, mut world) = (Some(seed.grid.with_edges(Edges::None)), seed.grid.clone());
        world.clear();
        let mut edits = EditLog::new(world.clone());
        edits.push(
            Edit::make(Change::Stamp { erase: None, piece, by: Cell::default() }, &mut world),
            false,
        );
        edits
    });
    if !edits.drawings().is_empty() {
        commands.trigger(Notice::announce("Your unsaved drawing is back".to_owned()));
    }
    commands.write_message(WorldAction::Load(Box::new(seed)));
}

fn obey(
    command: On<PageCommand>,
    seed: Res<Seed>,
    grid: Res<Grid>,
    timeline: Res<Timeline>,
    flow: Res<Flow>,
    speed: Res<Speed>,
    theme: Res<Theme>,
    take: Res<Take>,
    mut commands: Commands,
) {
    let shown = Shown {
        seed: &seed,
        grid: &grid,
        history: timeline.history(),
        ticks_per_set: flow.settings.ticks_per_set,
        speed: *speed,
        theme: &theme,
    };
    let shared = match *command {
        PageCommand::ListKeptDrawings => return page::show_list(),
        PageCommand::Share => shown.share(&page::address()),
        PageCommand::ShareTake => Shared::take(&take, &page::address()),
    };
    match shared {
        Ok(shared) => page::share(&shared.link, &shared.frame),
        Err(error) => commands.trigger(Notice::warn(&error)),
    }
}
