//! When ticks happen: the fixed step, and how much of a frame they may take.

use std::{sync::LazyLock, time::Duration};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{TaskPool, TaskPoolBuilder},
};

use super::{
    flow::{Flow, Phase},
    session::GameTimeline,
    speed::{Pace, Speed},
};
use crate::{
    life::{Grid, Limit},
    platform::{clock::Instant, lower_thread_priority},
};

/// The time for ticks in one frame.
const FRAME_BUDGET: Duration = Duration::from_millis(14);
/// What a frame makes at most at `Speed::Max`: about 10^12 ticks a second. With no limit, a glider
/// would reach the end of the plane before anyone saw it go.
const MOST_TICKS_A_FRAME: u64 = 1 << 34;

/// A thread of its own, so that a stride never waits for a verdict.
static STRIDES: LazyLock<TaskPool> = LazyLock::new(|| {
    // Stepping fills every core, and a frame must not have to share one with it.
    rayon::spawn_broadcast(|_| lower_thread_priority());
    let pool = TaskPoolBuilder::new().num_threads(1).thread_name("strides".into());
    pool.on_thread_spawn(lower_thread_priority).build()
});

/// A seek has been given up, because the world cannot go past `tick`.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct SeekRefused {
    pub limit: Limit,
    pub tick: u64,
}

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
    fn has_time(&mut self, pace: Pace) -> bool {
        let Some(began) = self.began else {
            self.began = Some(Instant::now());
            return true;
        };
        match pace {
            Pace::Responsive | Pace::Background => began.elapsed() < FRAME_BUDGET,
            Pace::EveryTick => false,
            Pace::Exact => true,
        }
    }

    fn time_left(&mut self) -> Duration {
        FRAME_BUDGET.saturating_sub(self.began.get_or_insert_with(Instant::now).elapsed())
    }
}

#[derive(SystemParam)]
pub(super) struct Stepping<'w> {
    flow: ResMut<'w, Flow>,
    timeline: ResMut<'w, GameTimeline>,
    speed: Res<'w, Speed>,
    frame: ResMut<'w, Frame>,
    published: ResMut<'w, Grid>,
    refusals: MessageWriter<'w, SeekRefused>,
}

impl Stepping<'_> {
    fn is_playing(&self) -> bool {
        self.flow.is_playing() && self.frame.speed_in_force == Some(*self.speed)
    }

    /// Whether another stride may begin in this frame.
    fn may_stride(&mut self) -> bool {
        !self.timeline.is_striding() && self.frame.has_time(self.flow.settings.pace)
    }

    /// Makes up to `ticks` ticks of the running set, or as many as this frame has time for. Returns
    /// whether it made them all.
    fn play(&mut self, mut ticks: u64) -> bool {
        while ticks > 0 && self.is_playing() && !self.timeline.is_replaying() && self.may_stride() {
            let left = self.flow.stop().saturating_sub(self.timeline.grid().tick());
            ticks -= self.stride(ticks.min(left));
        }
        ticks == 0
    }

    /// Makes a stride of up to `most` ticks, and returns how many. One that outlasts the frame goes
    /// on in the background.
    fn stride(&mut self, most: u64) -> u64 {
        if self.flow.settings.pace == Pace::Background
            && let Some(job) = self.timeline.0.begin_slow_stride(most)
        {
            STRIDES.spawn(async move { job.run() }).detach();
            return self.await_stride();
        }
        // The copy would keep every old tile in memory until it is published again.
        self.published.clear();
        let made = self.timeline.0.advance(most);
        self.follow();
        made
    }

    fn await_stride(&mut self) -> u64 {
        if !self.timeline.wait_for_stride(self.frame.time_left()) {
            return 0;
        }
        let made = self.timeline.0.finish_stride();
        self.follow();
        made
    }

    fn follow(&mut self) {
        if let Some((limit, tick)) = self.timeline.0.take_refusal() {
            self.refusals.write(SeekRefused { limit, tick });
        }
        if !self.timeline.is_replaying() && !self.flow.is_over() {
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
    stepping.frame.began = None;
    if stepping.timeline.is_striding() {
        if stepping.timeline.is_replaying() || stepping.is_playing() {
            stepping.await_stride();
        } else {
            stepping.timeline.0.abandon_stride();
        }
    }
    while stepping.timeline.is_replaying() && stepping.may_stride() {
        stepping.stride(u64::MAX);
    }
    stepping.frame.is_full = match (*stepping.speed, stepping.flow.settings.pace) {
        (Speed::Hertz(_), _) => false,
        (Speed::Max, Pace::EveryTick) => {
            stepping.play(1);
            false
        }
        (Speed::Max, _) => stepping.play(MOST_TICKS_A_FRAME),
    };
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
    if timeline.is_replaying()
        || timeline.is_striding()
        || *world.resource::<State<Phase>>() != flow.phase()
    {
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
