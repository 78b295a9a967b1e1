//! The window's title: the seed, the tick, and the prompt, `Paused` or `Finished`.

use bevy::{prelude::*, window::PrimaryWindow};

use crate::{
    files::Seed,
    game::{Flow, Phase},
    life::Grid,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, write_title);
}

fn write_title(
    window: Single<&mut Window, With<PrimaryWindow>>,
    seed: Res<Seed>,
    grid: Res<Grid>,
    phase: Res<State<Phase>>,
    flow: Res<Flow>,
) {
    let state = phase
        .prompt()
        .or(flow.is_paused().then_some("Paused"))
        .or((*phase == Phase::Finished).then_some("Finished"));
    let state = state.map(|state| format!(" - {state}")).unwrap_or_default();
    let title = format!("cgol - {} - tick {}{state}", seed.heading(), grid.tick());
    window.into_inner().map_unchanged(|window| &mut window.title).set_if_neq(title);
}
