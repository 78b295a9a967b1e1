//! The tower in the window: keeping its layers up with the game, turning it, and tracing a cube's ancestors.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    files::Seed,
    game::Timeline,
    life::{Ancestry, Grid, Stop, Stopped},
    platform::{Job, by_keys, wants_less_motion},
    scene::{Extras, Layout, Raised, Rig, SceneSystems, Stack, Viewport},
    window::{
        commands::{CameraCommand, Command, PieceCommand, Tool, ViewCommand},
        notice::Notice,
        piece::Floating,
        wake::Wake,
    },
};

/// For a drag of one `px`.
const DEGREES: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Building>()
        .add_observer(switch)
        .add_observer(obey)
        .add_observer(|command: On<Command>, mut building: ResMut<Building>| {
            if *command == Command::Dismiss {
                building.put_out();
            }
        })
        .add_systems(Update, give_way.before(SceneSystems::Arrange))
        .add_systems(Update, build.after(SceneSystems::Arrange).before(SceneSystems::Draw));
}

#[derive(Resource, Default)]
struct Building {
    rig: Rig,
    stack: Stack,
    /// The edits that the stack was made with, or is being made with.
    revision: Option<u64>,
    is_outdated: bool,
    stacking: Option<Job<Result<Stack, Stopped>>>,
    tracing: Option<Job<Result<Ancestry, Stopped>>>,
    lit: Option<Arc<Ancestry>>,
}

impl Building {
    fn put_out(&mut self) {
        (self.tracing, self.lit) = (None, None);
    }

    /// The old stack stays on show until a job has replayed the ticks of the new one.
    fn restack(&mut self, grid: &Grid, timeline: &Timeline, viewport: &Viewport) {
        if let Some(job) = self.stacking.take_if(|job| job.has_ended())
            && let Some(Ok(stack)) = job.result()
        {
            (self.stack, self.is_outdated) = (stack, false);
        }
        if self.stacking.is_some() {
            return;
        }
        let run = timeline.history().run();
        let suits = !self.is_outdated && self.stack.suits(grid, viewport.visible);
        let stack = if suits { self.stack.clone() } else { Stack::of_view(grid, viewport.visible) };
        if stack.lacks(grid.tick(), run) > 0 {
            let (grid, run) = (grid.clone(), run.clone());
            self.stacking = Some(Job::spawn(async move |stop| stack.up_to(&grid, &run, stop)));
        } else if let Ok(stack) = stack.up_to(grid, run, Stop::NEVER) {
            (self.stack, self.is_outdated) = (stack, false);
        }
    }
}

fn switch(
    command: On<ViewCommand>,
    mut extras: ResMut<Extras>,
    mut tool: ResMut<NextState<Tool>>,
    mut commands: Commands,
) {
    if *command != ViewCommand::ToggleTower {
        return;
    }
    extras.tower = !extras.tower;
    if extras.tower {
        extras.explain = false;
        NextState::set_if_neq(&mut tool, Tool::Pan);
        commands.trigger(PieceCommand::Cancel);
        let hint =
            format!("Drag to turn it. {} a cube to see its ancestors", by_keys("Click", "Tap"));
        commands.trigger(Notice::Status(hint));
    }
}

/// Drawing and explaining need the flat board.
fn give_way(tool: Res<State<Tool>>, floating: Res<Floating>, mut extras: ResMut<Extras>) {
    if extras.tower && (extras.explain || *tool != Tool::Pan || floating.is_some()) {
        extras.tower = false;
    }
}

fn obey(
    command: On<CameraCommand>,
    raised: Res<Raised>,
    layout: Res<Layout>,
    timeline: Res<Timeline>,
    mut building: ResMut<Building>,
) {
    let Some(tower) = &raised.0 else { return };
    match *command {
        CameraCommand::Pan(by) => building.rig.orbit(by * DEGREES / layout.unit),
        CameraCommand::Zoom { at, factor } => building.rig.zoom(at, at, factor as f32),
        CameraCommand::Pinch { from, to, factor } => building.rig.zoom(from, to, factor as f32),
        CameraCommand::Fit => building.rig.fit(),
        CameraCommand::Tap(at) => {
            building.put_out();
            let run = timeline.history().run().clone();
            let cube =
                tower.cube_at(at).filter(|_| tower.room.contains(at) && !building.is_outdated);
            building.tracing = cube.map(|(tick, cell)| {
                Job::spawn(async move |stop| Ancestry::of(cell, tick, &run, stop))
            });
        }
        _ => {}
    }
}

fn build(
    extras: Res<Extras>,
    seed: Res<Seed>,
    grid: Res<Grid>,
    timeline: Res<Timeline>,
    viewport: Res<Viewport>,
    time: Res<Time<Real>>,
    building: ResMut<Building>,
    mut raised: ResMut<Raised>,
    mut wake: ResMut<Wake>,
) {
    if !extras.tower && raised.0.is_none() && building.stacking.is_none() {
        return;
    }
    let (building, revision) = (building.into_inner(), timeline.history().revision());
    if std::mem::replace(&mut building.revision, revision) != revision || seed.is_changed() {
        (building.stacking, building.is_outdated) = (None, true);
        building.put_out();
    }
    building.restack(&grid, &timeline, &viewport);
    if let Some(job) = building.tracing.take_if(|job| job.has_ended()) {
        building.lit = job.result().and_then(Result::ok).map(Arc::new);
    }
    building.lit.take_if(|lit| lit.tick > grid.tick());
    // The time since the last frame was a sleep, unless the camera was already moving.
    let elapsed = if building.rig.is_moving { time.delta() } else { Wake::FRAME };
    let seconds = if wants_less_motion() { f32::MAX } else { elapsed.as_secs_f32() };
    let Building { rig, stack, .. } = building;
    let top = stack.layer(grid.tick()).map(|_| grid.tick()).or(stack.top());
    rig.tilt(extras.tower && top.is_some(), seconds);
    raised.0 = top.filter(|_| !rig.is_flat()).map(|top| {
        rig.show((stack, top), grid.bounds(), &viewport, viewport.stage.pixels(), seconds)
    });
    match &mut raised.0 {
        Some(tower) => tower.lit = building.lit.clone(),
        None if !extras.tower => *building = default(),
        None => {}
    }
    if building.rig.is_moving || building.stacking.is_some() || building.tracing.is_some() {
        wake.animate();
    }
}
