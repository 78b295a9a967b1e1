//! What needs a real window: its size, its modifier keys, and sleeping until a frame is needed.

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    time::Duration,
};

use bevy::{
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
    window::{Monitor, PrimaryWindow, WindowCreated, WindowMode},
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
    platform::{clock::Instant, interrupt},
    scene::Readiness,
};

/// The longest that Ctrl-C goes unnoticed.
const INTERRUPT_POLL: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let (alarm, settings) = mpsc::channel();
    std::thread::spawn(move || -> Option<()> {
        let mut due: Option<Instant> = None;
        loop {
            let wait =
                due.map_or(INTERRUPT_POLL, |due| due.saturating_duration_since(Instant::now()));
            match settings.recv_timeout(wait.min(INTERRUPT_POLL)) {
                Ok(setting) => due = setting,
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {
                    if due.take_if(|due| *due <= Instant::now()).is_some() || interrupt::requested()
                    {
                        proxy.send_event(WinitUserEvent::WakeUp).ok()?
                    }
                }
            }
        }
    });
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(Alarm(alarm))
        .init_resource::<SystemDialog>()
        .add_systems(First, (read_clock.before(TimeSystems), read_modifiers.before(PacingSystems)))
        .add_systems(
            Update,
            (hold_clock_until_ready, size_window.run_if(on_message::<WindowCreated>)),
        )
        .add_systems(Last, (ask_game, log_frame_rate, set_alarm).chain());
}

/// How the window's first size is chosen.
#[derive(Resource, Clone, Copy)]
pub enum FirstSize {
    /// The usual size, or less on a small screen.
    FitScreen,
    /// As asked, in the desktop's scaled pixels.
    AsAsked,
    /// In real pixels, so that a film of this size needs no scaling.
    Physical(UVec2),
}

/// Tells the thread that wakes the window when to.
#[derive(Resource)]
struct Alarm(Sender<Option<Instant>>);

fn size_window(
    first_size: Res<FirstSize>,
    monitors: Query<&Monitor>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let size = match *first_size {
        _ if window.mode != WindowMode::Windowed => return,
        FirstSize::AsAsked => return,
        FirstSize::Physical(size) => size,
        FirstSize::FitScreen => {
            let size = window.physical_size().as_vec2();
            let fits = |monitor: &Monitor| (monitor.physical_size().as_vec2() / size).min_element();
            let share = monitors.iter().map(fits).filter(|&share| share > 0.0).fold(1.0, f32::min);
            // A window that must shrink also leaves room for its title bar and the desktop's panels.
            (size * if share < 1.0 { 0.9 * share } else { 1.0 }).as_uvec2()
        }
    };
    if window.physical_size() != size {
        window.resolution.set_physical_resolution(size.x, size.y);
    }
}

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
    for RawWinitWindowEvent { event, .. } in events.read() {
        if let WindowEvent::ModifiersChanged(modifiers) = event {
            let state = modifiers.state();
            let control = state.control_key() || state.super_key();
            *held = Modifiers { control, shift: state.shift_key(), alt: state.alt_key() };
        } else if let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event
            && event.state.is_pressed()
        {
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
fn set_alarm(mut wake: ResMut<Wake>, alarm: Res<Alarm>, time: Res<Time<Real>>) {
    let began = time.last_update().unwrap_or_else(Instant::now);
    // The thread lives as long as the window does.
    let _ = alarm.0.send(wake.0.take().map(|time| began + time));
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
