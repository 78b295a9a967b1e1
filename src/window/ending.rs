//! The way out: the countdown after stasis, and all that must be saved before the window closes.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    window::{WindowCloseRequested, WindowDestroyed},
};

use super::{
    documents::{Desk, as_rle},
    frames::Wake,
};
use crate::{
    capture::Camcorder,
    console,
    game::{Ending, GameAction, Outcome, Session, Settings},
    platform::interrupt,
};

const COUNTDOWN: Duration = Duration::from_secs(3);

/// The line to print once the window has closed. It is set only on an orderly way out.
#[derive(Resource, Clone, Default)]
pub struct LastWords(Arc<Mutex<Option<String>>>);

impl LastWords {
    pub fn take(&self) -> Option<String> {
        self.0.lock().ok()?.take()
    }
}

#[derive(Resource)]
pub struct Leaving {
    /// Whether the window stays open after stasis.
    stays: bool,
    countdown_began: Option<Instant>,
    /// Whether there is no window left to take a last picture of.
    is_destroyed: bool,
}

impl Leaving {
    pub fn new(stays: bool) -> Self {
        Self { stays, countdown_began: None, is_destroyed: false }
    }

    pub fn stay(&mut self) {
        (self.stays, self.countdown_began) = (true, None);
    }

    pub fn cancel_countdown(&mut self) {
        if self.countdown_began.is_some() {
            self.stay();
        }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.countdown_began.map(|began| COUNTDOWN.saturating_sub(began.elapsed()))
    }
}

pub fn watch_for_exit(
    mut closed: MessageReader<WindowCloseRequested>,
    mut destroyed: MessageReader<WindowDestroyed>,
    mut leaving: ResMut<Leaving>,
    mut game: MessageWriter<GameAction>,
) {
    leaving.is_destroyed |= destroyed.read().count() > 0;
    if closed.read().count() > 0
        || leaving.is_destroyed
        || interrupt::requested()
        || leaving.time_left() == Some(Duration::ZERO)
    {
        game.write(GameAction::Quit);
    }
}

pub fn leave(
    mut leaving: ResMut<Leaving>,
    mut camcorder: ResMut<Camcorder>,
    mut wake: ResMut<Wake>,
    mut exit: MessageWriter<AppExit>,
    mut desk: Desk,
    session: Res<Session>,
    settings: Res<Settings>,
    outcome: Res<Outcome>,
    last_words: Res<LastWords>,
    mut has_left: Local<bool>,
) {
    match session.ending {
        None => {}
        // Someone who grew a colony at random wants to look at it, and note its number.
        Some(Ending::Stasis) if leaving.stays || session.is_generated && !settings.always_yes => {}
        Some(Ending::Stasis) => {
            leaving.countdown_began.get_or_insert_with(Instant::now);
            wake.within(Duration::from_nanos(
                leaving.time_left().unwrap_or_default().subsec_nanos().into(),
            ));
        }
        Some(Ending::Stopped | Ending::TickLimit) => {
            camcorder.stop();
            if camcorder.is_wrapping_up() && !leaving.is_destroyed
                || std::mem::replace(&mut *has_left, true)
            {
                return;
            }
            match desk.rescue_drawing() {
                Ok(saved) => saved.into_iter().for_each(console::note),
                Err(error) => {
                    let drawing = desk
                        .unsaved_drawing()
                        .and_then(|drawing| as_rle(&drawing).ok())
                        .unwrap_or_default();
                    console::note(format!(
                        "your drawing could not be saved, so here it is:\n{drawing}"
                    ));
                    camcorder.finishing.note_failure(error);
                }
            }
            if let Ok(mut words) = last_words.0.lock() {
                *words = Some(outcome.last_words(&desk.grid));
            }
            exit.write(AppExit::Success);
        }
    }
}
