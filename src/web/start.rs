//! Starts the player from the page's address, and answers Share.

use std::process::ExitCode;

use bevy::{log::LogPlugin, prelude::*};

use super::{link::Link, share::Shown};
use crate::{
    files::{Seed, WorldOptions},
    game::{Change, Flow, GameTimeline, Session, Speed, WorldAction},
    life::{Cell, Edges},
    platform::{self, page},
    scene::{Purpose, Theme},
    window::{self, Notice, PlayerPlugin, Share},
};

/// Starts `cgol` on the page's canvas. The game goes on after this has returned.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|cause| page::fail(&cause.to_string())));
    fastrand::seed(page::random_number());
    let Link { game, theme, is_embedded, is_verbose, errors } = Link::open(&page::address());
    if is_verbose {
        App::new().add_plugins(LogPlugin::default());
    }
    let purpose = if is_embedded { Purpose::Embedded } else { Purpose::Window };
    let recovery_folder = platform::state_folder();
    let player = PlayerPlugin { game, theme, purpose, stay: true, recovery_folder };
    let tell_errors = move |mut commands: Commands| {
        errors.iter().for_each(|error| commands.trigger(Notice::warn(error)));
    };
    match window::in_page(player) {
        Ok(mut app) => {
            app.add_systems(Startup, (tell_errors, bring_back_drawing)).add_observer(share).run();
        }
        Err(error) => page::fail(&error.to_string()),
    }
    ExitCode::SUCCESS
}

/// It comes back as an edit, so that it still counts as unsaved, and undoing leads to the link's seed.
fn bring_back_drawing(mut commands: Commands) {
    let Some(text) = page::kept() else { return };
    let mut seed = match Seed::from_bytes("drawing", text.into_bytes(), &WorldOptions::default()) {
        Ok(seed) => seed,
        Err(error) => return commands.trigger(Notice::warn(&error)),
    };
    let piece = Some(seed.grid.with_edges(Edges::None));
    seed.grid.clear();
    commands.write_message(WorldAction::Load(Box::new(seed)));
    let change = Change::Stamp { erase: None, piece, by: Cell::default() };
    commands.write_message(WorldAction::Edit { change, continues: false });
    commands.trigger(Notice::announce("Your unsaved drawing is back".to_owned()));
}

fn share(
    _: On<Share>,
    session: Res<Session>,
    timeline: Res<GameTimeline>,
    flow: Res<Flow>,
    speed: Res<Speed>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    let shown = Shown {
        seed: &session,
        timeline: &timeline,
        ticks_per_set: flow.settings.ticks_per_set,
        speed: *speed,
        theme: &theme,
    };
    match shown.share(&page::address()) {
        Ok(shared) => page::share(&shared.link, &shared.frame),
        Err(error) => commands.trigger(Notice::warn(&error)),
    }
}
