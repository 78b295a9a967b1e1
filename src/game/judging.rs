//! Runs the timeline's verdict jobs on Bevy's task pool.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, TaskPool, block_on},
};

use super::{flow::Flow, session::GameTimeline, speed::Pace};
use crate::platform::interrupt;

/// The latest job. A stale one notices by itself that nobody waits for it, and stops.
#[derive(Resource, Default)]
pub(super) struct Judging(Option<Task<()>>);

pub(super) fn judge(
    mut timeline: ResMut<GameTimeline>,
    mut judging: ResMut<Judging>,
    flow: Res<Flow>,
) {
    if !timeline.needs_attention() {
        return;
    }
    if let Some(job) = timeline.0.take_job() {
        // A view that must show every tick cannot have the verdict come at a time of its own.
        if job.is_quick() || matches!(flow.settings.pace, Pace::EveryTick | Pace::Exact) {
            job.run(interrupt::requested);
        } else {
            let pool = AsyncComputeTaskPool::get_or_init(TaskPool::default);
            judging.0 = Some(pool.spawn(async move { job.run(interrupt::requested) }));
        }
    }
    timeline.0.collect_verdict();
}

/// The line to print when the game is over. It waits for a verdict that is still being worked out.
pub fn last_words(world: &mut World) -> String {
    let task = world.resource_mut::<Judging>().0.take();
    let mut timeline = world.resource_mut::<GameTimeline>();
    if let Some(task) = task.filter(|_| timeline.is_judging()) {
        block_on(task);
        timeline.0.collect_verdict();
    }
    timeline.0.conclude(interrupt::requested);
    timeline.last_words()
}
