//! Tells the scene what the game knows of the run.

use bevy::prelude::*;

use crate::{
    files::Seed,
    game::Timeline,
    life::Grid,
    scene::{Recent, RunFacts, SceneSystems},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, tell_scene.before(SceneSystems::Arrange));
}

fn tell_scene(
    seed: Res<Seed>,
    grid: Res<Grid>,
    timeline: Res<Timeline>,
    mut facts: ResMut<RunFacts>,
    mut recent: ResMut<Recent>,
) {
    if seed.is_changed() {
        *recent = Recent::since(seed.grid.tick());
    }
    if grid.is_changed() {
        recent.push(&grid);
    }
    if timeline.is_changed() {
        let history = timeline.history();
        *facts = RunFacts {
            name: seed.heading(),
            graph: history.graph.clone(),
            furthest: history.furthest(),
            verdict: timeline.verdict(&grid).cloned(),
            wall_touch: timeline.wall_touch(&grid).filter(|_| !seed.walls_are_meant()),
            is_at_stasis: timeline.is_at_stasis(&grid),
            is_edited: history.is_edited_at(grid.tick()),
        };
    }
}
