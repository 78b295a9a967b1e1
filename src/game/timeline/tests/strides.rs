//! Strides that are handed out as jobs. Here each runs when the test says so.

use std::time::Duration;

use super::*;

/// A world that is too large to step within a frame.
fn large() -> Grid {
    let options = WorldOptions { rows: Some(3000), cols: Some(3000), ..WorldOptions::default() };
    Seed::open("random:1".as_ref(), &options).unwrap().grid
}

fn after(start: &Grid, ticks: u64) -> Grid {
    let mut world = start.clone();
    world.advance(ticks);
    world
}

#[test]
fn the_world_on_show_stays_until_its_job_is_taken_in() {
    assert!(Timeline::new(open("pulsar", Edges::Dead)).begin_slow_stride(9).is_none());
    let start = large();
    let mut timeline = Timeline::new(start.clone());
    let job = timeline.begin_slow_stride(3).unwrap();
    assert!(timeline.is_striding() && !timeline.wait_for_stride(Duration::ZERO));
    job.run();
    assert!(timeline.wait_for_stride(Duration::ZERO) && timeline.grid().same_cells(&start));
    assert_eq!((timeline.finish_stride(), timeline.history().furthest()), (3, 3));
    assert!(timeline.grid().same_cells(&after(&start, 3)));
}

#[test]
fn nothing_waits_for_a_job_or_is_undone_by_its_late_result() {
    let start = large();
    let interruptions: [(fn(&mut Timeline), u64); 4] = [
        (Timeline::cancel_replay, 0),
        (|timeline| timeline.seek(2), 2),
        (|timeline| _ = timeline.undo(), 0),
        (|timeline| timeline.edit(paint(&[]), false), 0),
    ];
    for (interrupt, tick) in interruptions {
        let mut timeline = Timeline::new(start.clone());
        timeline.edit(paint(&[]), false);
        timeline.seek(1_000_000);
        let job = timeline.begin_slow_stride(u64::MAX).unwrap();
        interrupt(&mut timeline);
        assert!(!timeline.is_striding());
        job.run();
        assert_eq!(timeline.finish_stride(), 0);
        finish_replay(&mut timeline);
        assert_eq!((timeline.grid().tick(), timeline.history().furthest()), (tick, tick));
        assert!(timeline.grid().same_cells(&after(&start, tick)));
    }
}
