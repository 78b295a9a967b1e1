//! The four states of the y/n flow, and the moves between them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{speed::Timing, timeline::Timeline};
use crate::life::{Grid, Limit};

/// Where the y/n flow stands.
///
/// Like any Bevy state it changes in `StateTransition`: in the same frame as the action that causes
/// it, and one frame after the tick that does.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Asking `Start? (y or n):`.
    #[default]
    AwaitStart,
    /// Playing a set of ticks, or paused in one.
    Running,
    /// Asking `Continue? (y or n):`.
    AwaitContinue,
    /// The answer was no, or nothing changes any more.
    Finished,
}

impl Phase {
    pub(crate) fn prompt(self) -> Option<&'static str> {
        match self {
            Self::AwaitStart => Some("Start? (y or n):"),
            Self::AwaitContinue => Some("Continue? (y or n):"),
            Self::Running | Self::Finished => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Stasis,
    /// The user said no, or quit.
    Stopped,
    TickLimit,
    /// The world cannot be stepped any further.
    #[serde(skip)]
    OutOfRoom(Limit),
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub ticks_per_set: u64,
    /// Whether every prompt is answered with y.
    pub always_yes: bool,
    /// The tick that the first seed goes to before the Start prompt, and that `max_ticks` counts from.
    pub from: u64,
    pub max_ticks: Option<u64>,
    pub timing: Timing,
    pub at_end: AtEnd,
}

/// What follows an ending other than stasis.
#[derive(Clone, Copy, PartialEq)]
pub enum AtEnd {
    Exit,
    /// The game can start again, as it must in a page.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    Stay,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ticks_per_set: 50,
            always_yes: false,
            from: 0,
            max_ticks: None,
            timing: Timing::Responsive,
            at_end: AtEnd::Exit,
        }
    }
}

/// The flow as it stands at this moment. Bevy's states follow it at their next transition.
#[derive(Resource)]
pub struct Flow {
    pub settings: Settings,
    stage: Stage,
    /// The tick at which the program ends.
    last_tick: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Stage {
    AwaitStart,
    Running {
        set_end: u64,
        is_paused: bool,
    },
    /// Paused at this tick after an ending. Its set is counted from wherever play is resumed.
    Reopened(u64),
    AwaitContinue,
    Finished(Ending),
}

impl Flow {
    pub(super) fn new(settings: Settings, first_tick: u64) -> Self {
        // Ticks are subtracted as signed numbers.
        let last_tick =
            first_tick.saturating_add(settings.max_ticks.unwrap_or(u64::MAX)).min(i64::MAX as u64);
        Self { settings, stage: Stage::AwaitStart, last_tick }
    }

    pub fn phase(&self) -> Phase {
        match self.stage {
            Stage::AwaitStart => Phase::AwaitStart,
            Stage::Running { .. } | Stage::Reopened(_) => Phase::Running,
            Stage::AwaitContinue => Phase::AwaitContinue,
            Stage::Finished(_) => Phase::Finished,
        }
    }

    /// Whether a set is under way, but stands still.
    pub fn is_paused(&self) -> bool {
        matches!(self.stage, Stage::Running { is_paused: true, .. } | Stage::Reopened(_))
    }

    pub fn ending(&self) -> Option<Ending> {
        if let Stage::Finished(ending) = self.stage { Some(ending) } else { None }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.stage, Stage::Running { is_paused: false, .. })
    }

    /// Whether the program is on its way out, which nothing takes back.
    pub fn is_over(&self) -> bool {
        self.settings.at_end == AtEnd::Exit
            && self.ending().is_some_and(|ending| ending != Ending::Stasis)
    }

    #[cfg(target_family = "wasm")]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// For a game that has been brought back to the tick at which it had this stage.
    #[cfg(target_family = "wasm")]
    pub fn set_stage(&mut self, stage: Stage) {
        self.stage = stage;
    }

    pub(super) fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// The tick that playing must not pass.
    pub(super) fn stop(&self) -> u64 {
        match self.stage {
            Stage::Running { set_end, .. } => set_end.min(self.last_tick),
            _ => self.last_tick,
        }
    }

    pub(super) fn restart(&mut self) {
        self.stage = Stage::AwaitStart;
    }

    pub(super) fn finish(&mut self, ending: Ending) {
        self.stage = Stage::Finished(ending);
    }

    pub(super) fn start_set(&mut self, tick: u64) {
        let ticks = if self.settings.always_yes { u64::MAX } else { self.settings.ticks_per_set };
        self.stage = Stage::Running { set_end: tick.saturating_add(ticks), is_paused: false };
    }

    /// Does nothing outside a set.
    pub(super) fn set_paused(&mut self, wanted: bool) {
        match &mut self.stage {
            Stage::Running { is_paused, .. } => *is_paused = wanted,
            &mut Stage::Reopened(tick) if !wanted => self.start_set(tick),
            _ => {}
        }
    }

    /// Moves to the state that the world on show calls for.
    pub(super) fn follow(&mut self, grid: &Grid, timeline: &Timeline) {
        let tick = grid.tick();
        if self.is_over() {
            // Nothing takes that back.
        } else if timeline.is_at_stasis(grid) {
            self.finish(Ending::Stasis);
        } else if let Some(limit) = grid.limit_reached() {
            self.finish(Ending::OutOfRoom(limit));
        } else if tick >= self.last_tick {
            self.finish(Ending::TickLimit);
        } else if let Stage::Finished(_) | Stage::Reopened(_) = self.stage {
            self.stage = Stage::Reopened(tick);
        } else if tick >= self.stop() {
            self.stage = Stage::AwaitContinue;
        }
    }
}

pub(super) fn publish_phase(
    flow: Res<Flow>,
    phase: Res<State<Phase>>,
    mut next: ResMut<NextState<Phase>>,
) {
    // Asking for the present state would enter it again, and rerun its `OnEnter`.
    *next = if *phase == flow.phase() {
        NextState::Unchanged
    } else {
        NextState::Pending(flow.phase())
    };
}
