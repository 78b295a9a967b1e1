//! When the browser takes the graphics away, the page loads again, and the game goes on where it was.
//! Its cells and edits come back as after any reload.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::share::link_to_start;
use crate::{
    files::Seed,
    game::{Ending, Flow, GameAction, GameSystems, Speed, Stage, Timeline},
    life::Grid,
    platform::page,
    scene::{Extras, Theme},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, start_again.run_if(page::has_lost_graphics));
    if let Some(state) =
        page::take_state().and_then(|text| serde_json::from_str::<State>(&text).ok())
    {
        app.insert_resource(state)
            .add_systems(PreUpdate, (go_back.before(GameSystems), go_on.after(GameSystems)));
    }
}

#[derive(Resource, Serialize, Deserialize)]
struct State {
    tick: u64,
    stage: Stage,
    speed: Speed,
    theme: String,
    explains: bool,
    is_tower: bool,
}

fn start_again(
    seed: Res<Seed>,
    grid: Res<Grid>,
    timeline: Res<Timeline>,
    flow: Res<Flow>,
    speed: Res<Speed>,
    theme: Res<Theme>,
    extras: Res<Extras>,
) {
    let (tick, theme) = (grid.tick(), theme.name.clone());
    let stage = match flow.stage() {
        // The game finds its limit again at the next step.
        Stage::Finished(Ending::OutOfRoom(_)) => Stage::Reopened(tick),
        stage => stage,
    };
    let state = State {
        tick,
        stage,
        speed: *speed,
        theme,
        explains: extras.explain,
        is_tower: extras.tower,
    };
    let address = link_to_start(&seed, timeline.history(), flow.settings, &page::address());
    page::start_again(
        &address.unwrap_or_else(page::address),
        &serde_json::to_string(&state).unwrap_or_default(),
    );
}

fn go_back(state: If<Res<State>>, mut commands: Commands) {
    commands.write_message(GameAction::Seek(state.tick));
}

fn go_on(
    state: If<Res<State>>,
    mut flow: ResMut<Flow>,
    mut extras: ResMut<Extras>,
    mut commands: Commands,
) {
    flow.set_stage(state.stage);
    (extras.explain, extras.tower) = (state.explains, state.is_tower);
    commands.insert_resource(state.speed);
    Theme::built_in()
        .filter(|theme| theme.name == state.theme)
        .for_each(|theme| commands.insert_resource(theme));
    commands.remove_resource::<State>();
}
