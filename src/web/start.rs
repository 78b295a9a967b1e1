//! Starts the player from the page's address, and answers the commands that only a page has.

use std::process::ExitCode;

use bevy::{diagnostic::FrameCount, log::LogPlugin, prelude::*};
use wasm_bindgen::{JsValue, closure::Closure};

use super::{
    lessons,
    link::Link,
    resuming,
    share::{Shared, Shown, link_for_a_film},
};
use crate::{
    error::Result,
    files::{Seed, WorldOptions},
    formats::printable,
    game::{Flow, Speed, Take, Timeline, WorldAction},
    life::{Cell, Change, Edges, Edit, EditLog, Grid, Stop},
    platform::{self, page},
    scene::{Extras, Purpose, Theme},
    window::{self, Command, Folders, Notice, PageCommand, PlayerPlugin, ViewCommand, WayToPlay},
};

/// Starts `cgol` on the page's canvas. The game goes on after this has returned.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|cause| page::fail(&cause.to_string())));
    fastrand::seed(page::random_number());
    let Link { game, scenes, theme, is_bare, explains, is_tower, is_embedded, is_verbose, errors } =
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
            if is_bare && page::kept().is_none() {
                window::welcome(app.world_mut());
            }
            app.world_mut().resource_mut::<Extras>().tower |= is_tower;
            let explain = |mut commands: Commands| {
                commands.trigger(Command::View(ViewCommand::ToggleExplaining))
            };
            // Once the board has been laid out, so that the camera knows how far to close in.
            let is_laid_out = move |frames: Res<FrameCount>| explains && frames.0 == 1;
            app.add_plugins(resuming::plugin).add_systems(PreUpdate, explain.run_if(is_laid_out));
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
    extras: Res<Extras>,
    mut commands: Commands,
) {
    let shown = Shown {
        seed: &seed,
        grid: &grid,
        history: timeline.history(),
        settings: flow.settings,
        extras: *extras,
        speed: *speed,
        theme: &theme,
    };
    let shared = match *command {
        PageCommand::ListKeptDrawings => return page::show_list(),
        PageCommand::Check => {
            let start = timeline.history().world_at(timeline.history().first_tick(), Stop::NEVER);
            let seed = Seed { grid: start.unwrap_or_else(|_| seed.grid.clone()), ..seed.clone() };
            return page::offer_check(answering(move |form| lessons::check(form, &seed)));
        }
        PageCommand::Handout => {
            let (seed, grid) = (seed.clone(), grid.clone());
            return page::offer_handout(answering(move |form| {
                lessons::handout(form, &seed, &grid)
            }));
        }
        PageCommand::Share => shown.share(&page::address()),
        PageCommand::ShareTake => Shared::take(&take, &page::address()),
    };
    match shared {
        Ok(shared) => page::share(&shared.link, &shared.frame),
        Err(error) => commands.trigger(Notice::warn(&error)),
    }
}

/// A function for the page to call with its form.
fn answering<Form: serde::de::DeserializeOwned>(
    work: impl Fn(Form) -> Result<lessons::Answer> + 'static,
) -> JsValue {
    Closure::<dyn Fn(String) -> String>::new(move |form: String| lessons::answer(&form, &work))
        .into_js_value()
}
