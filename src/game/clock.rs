//! When ticks happen: the fixed step, and how much of a frame they may take.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    flow::{Flow, Phase},
    session::GameTimeline,
    speed::{Pace, Speed},
};
use crate::{life::Grid, platform::clock::Instant};

/// The time for ticks in one frame.
const FRAME_BUDGET: Duration = Duration::from_millis(14);

/// This frame's ticks.
#[derive(Resource, Default)]
pub(super) struct Frame {
    /// When the first of them began.
    began: Option<Instant>,
    /// The speed, if the game was playing when the last frame ended. Time that passed at a prompt,
    /// or at another speed, is not owed as ticks.
    speed_in_force: Option<Speed>,
}

impl Frame {
    /// Whether more ticks may be made. The first always may.
    fn has_time(&mut self, pace: Pace) -> bool {
        let Some(began) = self.began else {
            self.began = Some(Instant::now());
            return true;
        };
        match pace {
            Pace::Responsive => began.elapsed() < FRAME_BUDGET,
            Pace::EveryTick => false,
            Pace::Exact => true,
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Stepping<'w> {
    flow: ResMut<'w, Flow>,
    timeline: ResMut<'w, GameTimeline>,
    speed: Res<'w, Speed>,
    frame: ResMut<'w, Frame>,
    published: ResMut<'w, Grid>,
}

impl Stepping<'_> {
    /// Makes up to `ticks` ticks of the running set, or as many as this frame has time for.
    fn play(&mut self, mut ticks: u64) {
        while ticks > 0
            && self.flow.is_playing()
            && self.frame.speed_in_force == Some(*self.speed)
            && !self.timeline.is_replaying()
            && self.frame.has_time(self.flow.settings.pace)
        {
            // The copy would keep every old tile in memory until it is published again.
            self.published.clear();
            let left = self.flow.stop().saturating_sub(self.timeline.grid().tick());
            ticks -= self.timeline.0.advance(ticks.min(left)).max(1);
            self.flow.follow(&self.timeline);
        }
    }
}

pub(super) fn step(mut stepping: Stepping) {
    if let Some((ticks, _)) = stepping.speed.step(stepping.flow.settings.pace) {
        stepping.play(ticks);
    }
}

/// Replays and `Speed::Max` go by the frame's budget, not by the fixed step.
pub(super) fn hurry(mut stepping: Stepping) {
    let pace = stepping.flow.settings.pace;
    stepping.frame.began = None;
    while stepping.timeline.is_replaying() && stepping.frame.has_time(pace) {
        stepping.timeline.0.advance(u64::MAX);
        if !stepping.timeline.is_replaying() && !stepping.flow.is_over() {
            stepping.flow.follow(&stepping.timeline);
        }
    }
    if *stepping.speed == Speed::Max {
        stepping.play(if pace == Pace::EveryTick { 1 } else { u64::MAX });
    }
}

pub(super) fn set_timestep(
    speed: Res<Speed>,
    flow: Res<Flow>,
    mut frame: ResMut<Frame>,
    mut fixed: ResMut<Time<Fixed>>,
    mut clock: ResMut<Time<Virtual>>,
) {
    let in_force = flow.is_playing().then_some(*speed);
    if std::mem::replace(&mut frame.speed_in_force, in_force) != in_force {
        fixed.discard_overstep(Duration::MAX);
    }
    if let Some((_, length)) = speed.step(flow.settings.pace).filter(|_| speed.is_changed()) {
        fixed.set_timestep(length);
        clock.set_max_delta(2 * length.max(Duration::from_millis(250)));
    }
}

/// How long a view may sleep before the game needs a frame. `None` is until there is input.
pub fn time_to_next_frame(world: &World) -> Option<Duration> {
    /// The longest that a verdict from the task pool goes unnoticed.
    const VERDICT_POLL: Duration = Duration::from_millis(100);
    let (flow, timeline) = (world.resource::<Flow>(), world.resource::<GameTimeline>());
    if timeline.is_replaying() || *world.resource::<State<Phase>>() != flow.phase() {
        return Some(Duration::ZERO);
    }
    let next_step = flow.is_playing().then(|| match world.resource::<Speed>() {
        Speed::Hertz(_) => {
            let (fixed, real) = (world.resource::<Time<Fixed>>(), world.resource::<Time<Real>>());
            let this_frame = real.last_update().map_or(Duration::ZERO, |began| began.elapsed());
            fixed.timestep().saturating_sub(fixed.overstep() + this_frame)
        }
        Speed::Max => Duration::ZERO,
    });
    next_step.into_iter().chain(timeline.is_judging().then_some(VERDICT_POLL)).min()
}
