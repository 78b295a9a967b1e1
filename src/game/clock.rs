//! When ticks happen: the fixed step, and how much of a frame they may take.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    flow::{Flow, Phase},
    speed::{Speed, Timing},
    strides::{self, STRIDE_TIME, Strides},
    timeline::{Stride, Timeline},
};
use crate::{
    life::{Grid, Limit},
    platform::clock::Instant,
};

/// The time for ticks in one frame.
const FRAME_BUDGET: Duration = Duration::from_millis(14);
/// What a frame makes at most at `Speed::Max`: about 10^12 ticks a second. With no limit, a glider
/// would reach the end of the plane before anyone saw it go.
const MOST_TICKS_A_FRAME: u64 = 1 << 34;

/// A seek has been given up, because the world cannot go past `tick`.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct SeekRefused {
    pub limit: Limit,
    pub tick: u64,
}

/// While this is there, the game has no pace of its own: it plays up to this tick as fast as it can.
#[derive(Resource)]
pub struct Leash(pub u64);

/// This frame's ticks.
#[derive(Resource, Default)]
pub(super) struct Frame {
    /// When the first of them began.
    began: Option<Instant>,
    /// The speed, if the game was playing when the last frame ended. Time that passed at a prompt,
    /// or at another speed, is not owed as ticks.
    speed_in_force: Option<Speed>,
    /// Whether it made [`MOST_TICKS_A_FRAME`].
    is_full: bool,
}

impl Frame {
    /// Whether more ticks may be made. The first always may.
    fn has_time(&mut self, timing: Timing) -> bool {
        let Some(began) = self.began else {
            self.began = Some(Instant::now());
            return true;
        };
        match timing {
            Timing::Responsive | Timing::Background | Timing::Offline => {
                began.elapsed() < FRAME_BUDGET
            }
            Timing::EveryTick => false,
        }
    }

    fn time_left(&mut self) -> Duration {
        FRAME_BUDGET.saturating_sub(self.began.get_or_insert_with(Instant::now).elapsed())
    }
}

#[derive(SystemParam)]
pub(super) struct Stepping<'w> {
    grid: ResMut<'w, Grid>,
    timeline: ResMut<'w, Timeline>,
    flow: ResMut<'w, Flow>,
    speed: Res<'w, Speed>,
    frame: ResMut<'w, Frame>,
    strides: ResMut<'w, Strides>,
    refusals: MessageWriter<'w, SeekRefused>,
}

/// The fixed step. At 4 Hz it makes one tick.
pub(super) fn step(mut stepping: Stepping, leash: Option<Res<Leash>>) {
    if let (Some((ticks, _)), None) = (stepping.speed.step(stepping.flow.settings.timing), leash) {
        stepping.play(ticks);
    }
}

impl Stepping<'_> {
    /// Makes up to `ticks` ticks of the running set, or as many as this frame has time for. Returns
    /// whether it made them all.
    fn play(&mut self, mut ticks: u64) -> bool {
        while ticks > 0 && self.is_playing() && !self.timeline.is_replaying() && self.may_stride() {
            let left = self.flow.stop().saturating_sub(self.grid.tick());
            let stride =
                self.timeline.next_stride(&self.grid, ticks.min(left).min(self.strides.reach));
            ticks -= if self.has_threads() && !self.grid.is_quick(stride.ticks) {
                self.strides.start(self.grid.bypass_change_detection(), stride);
                self.await_stride()
            } else {
                let is_still = self.grid.advance_for(stride.ticks, STRIDE_TIME);
                self.record(stride, is_still)
            };
        }
        ticks == 0
    }

    /// Moves the timeline's copy on towards the tick that it is to show.
    fn replay(&mut self) {
        while self.timeline.is_replaying() && self.may_stride() {
            let (stride, has_threads) =
                (self.timeline.next_stride(&self.grid, u64::MAX), self.has_threads());
            let Some(copy) = self.timeline.replayed() else { return };
            if has_threads && !copy.is_quick(stride.ticks) {
                self.strides.start(copy, stride);
                self.await_stride();
            } else {
                let is_still = copy.advance_for(stride.ticks, STRIDE_TIME);
                self.record(stride, is_still);
            }
        }
    }

    /// Swaps in the world of a slow stride if that ends within the frame, and returns its ticks.
    fn await_stride(&mut self) -> u64 {
        let patience = self.frame.time_left();
        let ended = self.strides.slow.take_if(|(_, job)| job.wait(patience));
        let Some((stride, Some(Some((later, is_still))))) =
            ended.map(|(it, job)| (it, job.result()))
        else {
            return 0;
        };
        strides::swap_in(
            self.timeline.replayed().unwrap_or(self.grid.bypass_change_detection()),
            later,
        );
        self.record(stride, is_still)
    }

    fn record(&mut self, stride: Stride, is_still: bool) -> u64 {
        let is_play = !self.timeline.is_replaying();
        let made = self.timeline.record(self.grid.bypass_change_detection(), stride, is_still);
        if is_play {
            self.strides.learn(made);
        }
        if let Some((limit, tick)) = self.timeline.take_refusal() {
            self.refusals.write(SeekRefused { limit, tick });
        }
        if !self.timeline.is_replaying() {
            self.grid.set_changed();
            self.flow.follow(&self.grid, &self.timeline);
        }
        made
    }

    fn is_playing(&self) -> bool {
        self.flow.is_playing() && self.frame.speed_in_force == Some(*self.speed)
    }

    fn has_threads(&self) -> bool {
        self.flow.settings.timing == Timing::Background
    }

    /// Whether another stride may begin in this frame.
    fn may_stride(&mut self) -> bool {
        self.strides.slow.is_none() && self.frame.has_time(self.flow.settings.timing)
    }
}

/// Replays, `Speed::Max` and a [`Leash`] go by the frame's budget, not by the fixed step.
pub(super) fn hurry(mut stepping: Stepping, leash: Option<Res<Leash>>) {
    stepping.frame.began = None;
    if !stepping.timeline.is_replaying() && !stepping.is_playing() {
        stepping.strides.slow = None;
    } else if stepping.strides.slow.is_some() {
        stepping.await_stride();
    }
    stepping.replay();
    if let Some(leash) = leash {
        stepping.play(leash.0.saturating_sub(stepping.grid.tick()));
        return;
    }
    stepping.frame.is_full = match (*stepping.speed, stepping.flow.settings.timing) {
        (Speed::Hertz(_), _) => false,
        (Speed::Max, Timing::EveryTick) => {
            stepping.play(1);
            false
        }
        (Speed::Max, _) => stepping.play(MOST_TICKS_A_FRAME),
    };
}

pub(super) fn collect_verdict(grid: Res<Grid>, mut timeline: ResMut<Timeline>) {
    if timeline.has_answer() {
        timeline.collect_verdict(&grid);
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
    if let Some((_, length)) = speed.step(flow.settings.timing).filter(|_| speed.is_changed()) {
        fixed.set_timestep(length);
        clock.set_max_delta(2 * length.max(Duration::from_millis(250)));
    }
}

/// Whether the game is still at work on what it was last asked for.
pub fn is_catching_up(world: &World) -> bool {
    let (flow, tick) = (world.resource::<Flow>(), world.resource::<Grid>().tick());
    world.resource::<Timeline>().is_replaying()
        || world.resource::<Strides>().slow.is_some()
        || *world.resource::<State<Phase>>() != flow.phase()
        || flow.is_playing() && world.get_resource::<Leash>().is_some_and(|leash| tick < leash.0)
}

/// How long a view may sleep before the game needs a frame. `None` is until there is input.
pub fn time_to_next_frame(world: &World) -> Option<Duration> {
    /// The longest that a verdict from the background goes unnoticed.
    const VERDICT_POLL: Duration = Duration::from_millis(100);
    let (flow, timeline) = (world.resource::<Flow>(), world.resource::<Timeline>());
    if is_catching_up(world) {
        return Some(Duration::ZERO);
    }
    let next_step = flow.is_playing().then(|| match world.resource::<Speed>() {
        Speed::Hertz(_) => {
            let (fixed, real) = (world.resource::<Time<Fixed>>(), world.resource::<Time<Real>>());
            let this_frame = real.last_update().map_or(Duration::ZERO, |began| began.elapsed());
            fixed.timestep().saturating_sub(fixed.overstep() + this_frame)
        }
        Speed::Max if world.resource::<Frame>().is_full => FRAME_BUDGET,
        Speed::Max => Duration::ZERO,
    });
    next_step.into_iter().chain(timeline.is_judging().then_some(VERDICT_POLL)).min()
}
