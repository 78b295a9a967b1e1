//! When to draw. The window sleeps until there is input or something is due, so waiting costs nothing.

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
    winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};

use crate::{
    capture::Camcorder,
    game::{GameSystems, Outcome, Playback, Replay, Speed, time_to_next_step},
    life::Grid,
    platform::interrupt,
    scene::{Easing, Readiness, SceneSystems},
};

/// The longest that Ctrl-C, or a verdict from another thread, goes unnoticed.
const GLANCE: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let (alarm, settings) = mpsc::channel();
    std::thread::spawn(move || -> Option<()> {
        let mut due: Option<Instant> = None;
        loop {
            match settings.recv_timeout(
                due.map_or(GLANCE, |due| due.saturating_duration_since(Instant::now()).min(GLANCE)),
            ) {
                Ok(setting) => due = setting,
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout)
                    if due.take_if(|due| *due <= Instant::now()).is_some()
                        || interrupt::requested() =>
                {
                    proxy.send_event(WinitUserEvent::WakeUp).ok()?
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    });
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(Wake { alarm, soonest: None })
        .add_systems(First, read_clock.before(TimeSystems))
        .add_systems(
            Update,
            (hold_clock_until_ready, ease).in_set(GameSystems::View).before(SceneSystems::Arrange),
        )
        .add_systems(Last, (log_frame_rate, set_alarm).chain());
}

/// Collects, over a frame, how soon the next one is needed.
#[derive(Resource)]
pub struct Wake {
    alarm: Sender<Option<Instant>>,
    soonest: Option<Duration>,
}

impl Wake {
    pub fn within(&mut self, time: Duration) {
        self.soonest = Some(self.soonest.map_or(time, |soonest| soonest.min(time)));
    }
}

/// Bevy dates a frame by the end of the last one. A sleep would then count one frame late, after
/// the `y` that ended it, and be played as ticks.
fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

/// No tick passes before there is a picture to see it in.
fn hold_clock_until_ready(
    readiness: Res<Readiness>,
    mut clock: ResMut<Time<Virtual>>,
    mut wake: ResMut<Wake>,
) {
    if !readiness.is_ready() {
        clock.pause();
        wake.within(Duration::ZERO);
    } else if clock.is_paused() {
        info!("first picture drawn");
        clock.unpause();
    }
}

fn ease(
    grid: Res<Grid>,
    speed: Res<Speed>,
    camcorder: Res<Camcorder>,
    mut easing: ResMut<Easing>,
    mut wake: ResMut<Wake>,
    mut last_tick: Local<Option<(u64, Instant)>>,
) {
    let is_new_tick = last_tick.take_if(|(tick, _)| *tick != grid.tick()).is_some();
    let (_, began) = last_tick.get_or_insert_with(|| (grid.tick(), Instant::now()));
    // The frame will be on screen a moment from now, and should already show some change.
    let elapsed = began.elapsed() + Duration::from_millis(16);
    let progress = elapsed.div_duration_f32(Easing::length(*speed)).min(1.0);
    // A capture's last picture must show the cells of its tick, so it cuts the fade short.
    let is_over = camcorder.is_wrapping_up() || easing.is_over() && !is_new_tick;
    easing.set_if_neq(Easing(if is_over { 1.0 } else { progress }));
    if !easing.is_over() {
        wake.within(Duration::ZERO);
    }
}

fn set_alarm(
    mut wake: ResMut<Wake>,
    proxy: Res<EventLoopProxyWrapper>,
    playback: Option<Res<State<Playback>>>,
    speed: Res<Speed>,
    fixed: Res<Time<Fixed>>,
    real: Res<Time<Real>>,
    replay: Res<Replay>,
    outcome: Res<Outcome>,
    camcorder: Res<Camcorder>,
) {
    let needs = [
        playback
            .filter(|playback| **playback == Playback::Playing)
            .map(|_| time_to_next_step(*speed, &fixed, &real)),
        replay.progress().map(|_| Duration::ZERO),
        outcome.is_judging().then_some(4 * GLANCE),
        camcorder.patience(),
    ];
    let soonest = needs.into_iter().chain([wake.soonest.take()]).flatten().min();
    // `RequestRedraw` would do, but it goes on waking the window until two fixed steps have passed.
    if soonest == Some(Duration::ZERO) {
        let _ = proxy.send_event(WinitUserEvent::WakeUp);
    }
    let _ =
        wake.alarm.send(soonest.filter(|time| !time.is_zero()).map(|time| Instant::now() + time));
}

#[derive(Default)]
struct Tally {
    wanted_frame_at_once: bool,
    frames: u32,
    time: Duration,
    longest: Duration,
}

/// For `--verbose`: the rate of frames that followed one another without a sleep between.
fn log_frame_rate(
    wake: Res<Wake>,
    speed: Res<Speed>,
    real: Res<Time<Real>>,
    playback: Option<Res<State<Playback>>>,
    mut tally: Local<Tally>,
) {
    const FRAMES_PER_LINE: u32 = 60;
    if tally.wanted_frame_at_once {
        (tally.frames, tally.time, tally.longest) =
            (tally.frames + 1, tally.time + real.delta(), tally.longest.max(real.delta()));
    }
    if tally.frames == FRAMES_PER_LINE {
        info!(
            "{:.1} frames a second, the longest {} ms",
            f64::from(tally.frames) / tally.time.as_secs_f64(),
            tally.longest.as_millis()
        );
        *tally = Tally::default();
    }
    tally.wanted_frame_at_once = wake.soonest == Some(Duration::ZERO)
        || *speed == Speed::Max && playback.is_some_and(|playback| *playback == Playback::Playing);
}
