//! What needs a real display: its modifier keys, and sleeping until a frame is needed.

use std::time::Duration;

use bevy::{
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
    winit::{
        EventLoopProxyWrapper, RawWinitWindowEvent, UpdateMode, WinitSettings, WinitUserEvent,
    },
};
use winit::event::WindowEvent;

use super::{
    input::{Modifiers, ModifiersOfPresses, PacingSystems},
    panels::SystemDialog,
    wake::Wake,
};
use crate::{
    game,
    platform::{IS_BROWSER, alarm::Alarm, clock::Instant},
    scene::Readiness,
};

pub(super) fn plugin(app: &mut App) {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let alarm = Alarm::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(WakingAlarm(alarm))
        .init_resource::<SystemDialog>()
        .add_systems(First, (read_clock.before(TimeSystems), read_modifiers.before(PacingSystems)))
        .add_systems(Update, hold_clock_until_ready)
        .add_systems(Last, (ask_game, log_frame_rate, set_alarm).chain());
}

#[derive(Resource)]
struct WakingAlarm(Alarm);

/// Bevy dates a frame by the end of the last one. A sleep would then count one frame late, after
/// the `y` that ended it, and be played as ticks.
fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

/// Bevy passes on the modifier keys but not the window system's own state, which is right even for
/// a key that went down before the window had the focus.
fn read_modifiers(
    mut events: MessageReader<RawWinitWindowEvent>,
    mut presses: ResMut<ModifiersOfPresses>,
    mut held: Local<Modifiers>,
) {
    let mut follows_press = false;
    for RawWinitWindowEvent { event, .. } in events.read() {
        if let WindowEvent::ModifiersChanged(modifiers) = event {
            let state = modifiers.state();
            let control = state.control_key() || state.super_key();
            *held = Modifiers { control, shift: state.shift_key(), alt: state.alt_key() };
            // In a browser the change comes after the press that brought it to light.
            if let Some(press) = presses.0.back_mut().filter(|_| IS_BROWSER && follows_press) {
                *press = *held;
            }
        }
        follows_press = matches!(
            event,
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed()
        );
        if follows_press {
            presses.0.push_back(*held);
        }
    }
}

/// No tick passes before there is a picture to see it in.
fn hold_clock_until_ready(
    readiness: Res<Readiness>,
    mut clock: ResMut<Time<Virtual>>,
    mut wake: ResMut<Wake>,
) {
    if !readiness.is_ready() {
        clock.pause();
        wake.at_once();
    } else if clock.is_paused() {
        info!("first picture drawn");
        clock.unpause();
    }
}

fn ask_game(world: &mut World) {
    if let Some(time) = game::time_to_next_frame(world) {
        let began = world.resource::<Time<Real>>().last_update();
        let so_far =
            began.filter(|_| !time.is_zero()).map_or(Duration::ZERO, |began| began.elapsed());
        world.resource_mut::<Wake>().within(so_far + time);
    }
}

/// `RequestRedraw` would do, but it goes on waking the window until two fixed steps have passed.
fn set_alarm(mut wake: ResMut<Wake>, alarm: Res<WakingAlarm>, time: Res<Time<Real>>) {
    let began = time.last_update().unwrap_or_else(Instant::now);
    alarm.0.set(wake.0.take().map(|time| began + time));
}

#[derive(Default)]
struct FrameTimes {
    was_animating: bool,
    frames: u32,
    total: Duration,
    longest: Duration,
}

/// For `--verbose`: the rate of frames that followed one another without a sleep between.
fn log_frame_rate(wake: Res<Wake>, real: Res<Time<Real>>, mut times: Local<FrameTimes>) {
    const FRAMES_PER_LINE: u32 = 60;
    if times.was_animating {
        times.frames += 1;
        times.total += real.delta();
        times.longest = times.longest.max(real.delta());
    }
    if times.frames == FRAMES_PER_LINE {
        let rate = f64::from(times.frames) / times.total.as_secs_f64();
        info!("{rate:.1} frames a second, the longest {} ms", times.longest.as_millis());
        *times = FrameTimes::default();
    }
    times.was_animating = wake.0.is_some_and(|time| time <= Wake::FRAME);
}
