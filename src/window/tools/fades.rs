//! Births and deaths ease in over the first moments of a tick.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    capture::LiveRecorder,
    game::Speed,
    life::Grid,
    platform::wants_less_motion,
    scene::{Easing, SceneSystems},
    window::wake::Wake,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fade.before(SceneSystems::Arrange));
}

fn fade(
    grid: Res<Grid>,
    speed: Res<Speed>,
    time: Res<Time<Real>>,
    recorder: Res<LiveRecorder>,
    mut easing: ResMut<Easing>,
    mut wake: ResMut<Wake>,
    mut shown_tick: Local<Option<u64>>,
    mut began: Local<Option<Duration>>,
) {
    if let Some(before) = shown_tick.replace(grid.tick()).filter(|&before| before != grid.tick()) {
        *began = (before + 1 == grid.tick() && !wants_less_motion()).then(|| time.elapsed());
    }
    // The frame will be on screen a moment from now, and should already show some change.
    let progress = began.map_or(1.0, |began| {
        (time.elapsed() - began + Wake::FRAME).div_duration_f32(Easing::length(*speed))
    });
    // A capture's last picture must show the cells of its tick, so it cuts the fade short.
    if progress >= 1.0 || recorder.is_finishing() {
        *began = None;
        easing.set_if_neq(Easing::default());
    } else {
        easing.progress = progress;
        wake.animate();
    }
}
