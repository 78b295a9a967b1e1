//! The way out: the countdown after stasis, and the last picture of a film before the window closes.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{WindowCloseRequested, WindowDestroyed, WindowEvent},
};

use super::{
    commands::{Command, EndScript},
    input::is_fresh_press,
    wake::Wake,
};
use crate::{
    capture::LiveRecorder,
    files::Seed,
    game::{Ending, Flow, GameAction, GameSystems},
    platform::interrupt,
    scene::SceneSystems,
};

const COUNTDOWN: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(stay_after_any_other_command)
        .add_systems(PreUpdate, (stay_after_a_press, quit_when_asked).chain().before(GameSystems))
        .add_systems(Update, (count_down, leave).chain().before(SceneSystems::Arrange));
}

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

    pub fn stay(&mut self) {
        (self.stays, self.countdown) = (true, None);
    }
}

fn stay_after_any_other_command(command: On<Command>, mut leaving: ResMut<Leaving>) {
    if !command.is_answer() {
        leaving.stay();
    }
}

fn stay_after_a_press(mut events: MessageReader<WindowEvent>, mut leaving: ResMut<Leaving>) {
    if events.read().filter(|event| is_fresh_press(event)).count() > 0
        && leaving.countdown.is_some()
    {
        leaving.stay();
    }
}

fn quit_when_asked(
    mut closed: MessageReader<WindowCloseRequested>,
    mut destroyed: MessageReader<WindowDestroyed>,
    time: Res<Time<Real>>,
    mut leaving: ResMut<Leaving>,
    mut game: MessageWriter<GameAction>,
    mut commands: Commands,
) {
    leaving.is_destroyed |= destroyed.read().count() > 0;
    if closed.read().count() > 0
        || leaving.is_destroyed
        || interrupt::requested()
        || leaving.countdown.is_some_and(|(end, _)| end <= time.elapsed())
    {
        commands.trigger(EndScript);
        game.write(GameAction::Quit);
    }
}

fn count_down(
    flow: Res<Flow>,
    seed: Res<Seed>,
    time: Res<Time<Real>>,
    mut leaving: ResMut<Leaving>,
    mut wake: ResMut<Wake>,
) {
    // Someone who grew a colony at random wants to look at it, and note its number.
    let stays = leaving.stays || seed.source.is_generated() && !flow.settings.always_yes;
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
    mut recorder: ResMut<LiveRecorder>,
    mut exit: MessageWriter<AppExit>,
) {
    if flow.is_over() {
        recorder.stop();
        if !recorder.is_finishing() || leaving.is_destroyed {
            exit.write(AppExit::Success);
        }
    }
}
