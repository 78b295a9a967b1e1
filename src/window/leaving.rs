//! The way out: the countdown after stasis, and all that must be saved before the window closes.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use bevy::{
    input::touch::TouchPhase,
    prelude::*,
    window::{WindowCloseRequested, WindowDestroyed, WindowEvent},
};

use super::{
    commands::Command,
    tools::{Drawing, as_rle},
    wake::Wake,
};
use crate::{
    capture::LiveRecorder,
    console, files,
    game::{self, Ending, Flow, GameAction, GameSystems, Session},
    life::Grid,
    platform::interrupt,
    scene::SceneSystems,
};

const COUNTDOWN: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(stay_after_any_other_command)
        .add_systems(PreUpdate, (stay_after_a_press, quit_when_asked).chain().before(GameSystems))
        .add_systems(Update, (count_down, leave).chain().before(SceneSystems::Arrange));
}

/// The line to print once the window has closed. It is set only on an orderly way out.
#[derive(Resource, Clone, Default)]
pub struct LastWords(pub Arc<OnceLock<String>>);

#[derive(Resource)]
pub struct Leaving {
    /// Whether the window stays open after stasis.
    stays: bool,
    /// When the countdown ends on the real clock, and the time to then.
    countdown: Option<(Duration, Duration)>,
    /// Whether there is no window left to take a last picture of.
    is_destroyed: bool,
}

impl Leaving {
    pub fn new(stays: bool) -> Self {
        Self { stays, countdown: None, is_destroyed: false }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.countdown.map(|(_, left)| left)
    }

    fn stay(&mut self) {
        (self.stays, self.countdown) = (true, None);
    }
}

fn stay_after_any_other_command(command: On<Command>, mut leaving: ResMut<Leaving>) {
    if !command.is_answer() {
        leaving.stay();
    }
}

fn stay_after_a_press(mut events: MessageReader<WindowEvent>, mut leaving: ResMut<Leaving>) {
    let is_press = |event: &&WindowEvent| {
        matches!(event, WindowEvent::KeyboardInput(key) if key.state.is_pressed() && !key.repeat)
            || matches!(event, WindowEvent::MouseButtonInput(click) if click.state.is_pressed())
            || matches!(event, WindowEvent::TouchInput(touch) if touch.phase == TouchPhase::Started)
    };
    if events.read().filter(is_press).count() > 0 && leaving.countdown.is_some() {
        leaving.stay();
    }
}

fn quit_when_asked(
    mut closed: MessageReader<WindowCloseRequested>,
    mut destroyed: MessageReader<WindowDestroyed>,
    time: Res<Time<Real>>,
    mut leaving: ResMut<Leaving>,
    mut game: MessageWriter<GameAction>,
) {
    leaving.is_destroyed |= destroyed.read().count() > 0;
    if closed.read().count() > 0
        || leaving.is_destroyed
        || interrupt::requested()
        || leaving.countdown.is_some_and(|(end, _)| end <= time.elapsed())
    {
        game.write(GameAction::Quit);
    }
}

fn count_down(
    flow: Res<Flow>,
    session: Res<Session>,
    time: Res<Time<Real>>,
    mut leaving: ResMut<Leaving>,
    mut wake: ResMut<Wake>,
) {
    // Someone who grew a colony at random wants to look at it, and note its number.
    let stays = leaving.stays || session.is_generated && !flow.settings.always_yes;
    if flow.ending() == Some(Ending::Stasis) && !stays {
        let end = leaving.countdown.map_or(time.elapsed() + COUNTDOWN, |(end, _)| end);
        let left = end.saturating_sub(time.elapsed());
        leaving.countdown = Some((end, left));
        wake.within(Duration::from_nanos(left.subsec_nanos().into()));
    }
}

fn leave(
    flow: Res<Flow>,
    leaving: Res<Leaving>,
    session: Res<Session>,
    grid: Res<Grid>,
    mut recorder: ResMut<LiveRecorder>,
    mut drawing: Drawing,
    mut commands: Commands,
    mut has_left: Local<bool>,
) {
    if !flow.is_over() {
        return;
    }
    recorder.stop();
    if recorder.is_finishing() && !leaving.is_destroyed || std::mem::replace(&mut *has_left, true) {
        return;
    }
    match drawing.rescue() {
        Ok(saved) => saved.into_iter().for_each(console::note),
        Err(error) => {
            let cells =
                drawing.unsaved().and_then(|drawing| as_rle(&drawing).ok()).unwrap_or_default();
            console::note(format!("your drawing could not be saved, so here it is:\n{cells}"));
            recorder.files.note_failure(error);
        }
    }
    if let Some(Ending::OutOfRoom(limit)) = flow.ending() {
        recorder.files.note_failure(files::stopped_by(limit, session.name(), &grid));
    }
    commands.queue(|world: &mut World| {
        let words = game::last_words(world);
        world.resource::<LastWords>().0.get_or_init(|| words);
        world.write_message(AppExit::Success);
    });
}
