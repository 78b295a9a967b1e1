//! Which engine steps a world.

use std::time::Duration;

/// What steps a world. The cells come out the same on each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// Whichever is measured to be faster
    #[default]
    Auto,
    /// Every busy cell at every tick, in vectors
    Tiles,
    /// Remembers what each square becomes; for the plane only
    HashLife,
}

/// HashLife's first turn, and its shortest.
const SHORTEST_TURN: Duration = Duration::from_millis(1);
/// A run that tiles will finish within this is left to them.
const SHORT_RUN: Duration = Duration::from_millis(4);
/// Tiles that would need longer, and a hundred times the time so far, can only win by stasis.
const HOPELESS: Duration = Duration::from_secs(60);
/// A change of form cannot be stopped, so one that would take longer is not made on trial.
const LONGEST_CHANGE: Duration = Duration::from_secs(2);
/// How much faster tiles must be to take over. HashLife gets faster as its table fills.
const MARGIN: f64 = 1.25;
/// What the tiles' lead is taken to be until HashLife has failed a trial.
const FIRST_LEAD: f64 = 2.0;

/// The measurements by which [`Engine::Auto`] chooses.
///
/// An engine steps for a turn of about a quarter of the time so far. After a turn on tiles,
/// HashLife gets a shorter one. After a turn on HashLife, a few batches on a copy time the tiles,
/// and the faster goes on. The further behind an engine was, the less time goes on trying it.
#[derive(Clone)]
pub(super) struct Choice {
    total: Duration,
    /// The time and the ticks since the engines were last compared or changed.
    turn: Duration,
    ticks: f64,
    /// When this turn is next reviewed.
    review: Duration,
    /// The ticks a second that tiles made when they were last timed against HashLife.
    tile_speed: f64,
    /// On tiles: how many times as fast as HashLife they were then.
    lead: f64,
    /// Whether HashLife has yet to earn its place.
    is_trial: bool,
}

impl Default for Choice {
    fn default() -> Self {
        let (total, turn) = Default::default();
        Self {
            total,
            turn,
            ticks: 0.0,
            review: SHORTEST_TURN,
            tile_speed: f64::INFINITY,
            lead: FIRST_LEAD,
            is_trial: false,
        }
    }
}

impl Choice {
    pub fn record(&mut self, ticks: f64, time: Duration) {
        self.ticks += ticks;
        (self.turn, self.total) = (self.turn + time, self.total + time);
    }

    pub fn time_to_review(&self) -> Duration {
        self.review.saturating_sub(self.turn)
    }

    /// On tiles: whether HashLife is to have a turn, given the ticks that are `left` and the time
    /// that a `change` to a tree and back would take.
    pub fn tries_hashlife(&mut self, left: u64, change: Duration) -> bool {
        let to_come = left as f64 / self.speed();
        let is_hopeless = to_come > HOPELESS.as_secs_f64().max(100.0 * self.total.as_secs_f64());
        let share = if is_hopeless { 0.5 } else { self.lead.recip().clamp(1.0 / 16.0, 0.5) };
        let trial =
            SHORTEST_TURN.max(change.saturating_mul(3)).max(self.total.mul_f64(share / 5.0));
        let is_short = self.total.as_secs_f64() + to_come < SHORT_RUN.as_secs_f64();
        // In a world that grows, a change gets dearer as fast as time passes, and would never fall due.
        let is_cheap = to_come > 10.0 * trial.as_secs_f64()
            && self.turn >= change.max(self.total * 3 / 4).max(2 * SHORTEST_TURN);
        let is_due = is_cheap || self.turn >= trial.div_f64(share);
        if is_short || change > LONGEST_CHANGE || !is_due {
            self.review = self.turn + self.turn / 4;
            return false;
        }
        self.begin_turn(trial);
        self.is_trial = true;
        true
    }

    /// On a tree: whether to time the tiles now, which would take `cost`.
    pub fn times_tiles(&mut self, cost: Duration) -> bool {
        // Even a trial waits: in one turn, HashLife can make a world far too large for tiles.
        let lead = self.speed() / self.tile_speed;
        let earliest =
            cost.mul_f64(if self.is_trial { 2.0 } else { (4.0 * lead).clamp(8.0, 64.0) });
        self.review = earliest.min(self.turn + SHORTEST_TURN.max(self.total / 4));
        self.turn >= earliest
    }

    /// On a tree: whether tiles take over, at their speed in ticks a second.
    pub fn prefers_tiles(&mut self, speed: f64) -> bool {
        let lead = speed / self.speed();
        let is_faster = lead > MARGIN;
        // Another program may have had the processor, so one bad turn must not shut HashLife out.
        let most = if self.is_trial { 3.0 * self.lead } else { FIRST_LEAD };
        (self.tile_speed, self.lead) = (speed, lead.min(most));
        self.begin_turn(if is_faster { Duration::ZERO } else { self.total / 4 });
        is_faster
    }

    /// Notes that HashLife has run out of memory, and tiles take over.
    pub fn give_up_hashlife(&mut self) {
        self.lead = f64::INFINITY;
        self.begin_turn(Duration::ZERO);
    }

    fn begin_turn(&mut self, length: Duration) {
        (self.turn, self.ticks, self.is_trial) = (Duration::ZERO, 0.0, false);
        self.review = length.max(SHORTEST_TURN);
    }

    /// This turn's ticks a second.
    fn speed(&self) -> f64 {
        self.ticks.max(f64::EPSILON) / self.turn.as_secs_f64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds that `goal` ticks take, where tiles and HashLife make so many a second at each tick.
    fn seconds(goal: u64, speeds: impl Fn(u64) -> [f64; 2]) -> f64 {
        let (mut choice, mut tick, mut is_tree) = (Choice::default(), 0, false);
        while tick < goal {
            if choice.time_to_review().is_zero() && !is_tree {
                is_tree = choice.tries_hashlife(goal - tick, SHORTEST_TURN / 4);
            } else if choice.time_to_review().is_zero() && choice.times_tiles(SHORTEST_TURN / 4) {
                is_tree = !choice.prefers_tiles(speeds(tick)[0]);
            }
            let made = (speeds(tick)[usize::from(is_tree)] * SHORTEST_TURN.as_secs_f64()) as u64;
            choice.record(made as f64, SHORTEST_TURN);
            tick += made;
        }
        choice.total.as_secs_f64()
    }

    #[test]
    fn a_world_that_has_outgrown_its_trial_is_not_expanded() {
        let mut choice = Choice::default();
        choice.record(1e3, SHORT_RUN);
        assert!(choice.tries_hashlife(u64::MAX, Duration::ZERO));
        choice.record(1e9, choice.time_to_review());
        assert!(!choice.times_tiles(Duration::from_secs(1)));
    }

    #[test]
    fn a_growing_world_is_tried_again_after_a_failed_trial() {
        let mut choice = Choice::default();
        choice.record(1e3, SHORT_RUN);
        assert!(choice.tries_hashlife(1_000_000, Duration::ZERO));
        choice.record(1.0, SHORTEST_TURN);
        assert!(choice.prefers_tiles(1e6));
        let is_tried = |_| {
            choice.record(100.0, choice.time_to_review());
            choice.tries_hashlife(1_000_000, choice.total / 3)
        };
        assert!((0..20).any(is_tried));
    }

    #[test]
    fn the_choice_is_never_twice_as_slow_as_the_better_engine_at_each_tick() {
        const FAST: f64 = 1e7;
        for ratio in [1.1, 1.5, 3.0, 10.0, 1000.0] {
            for change in [0, 100_000, 10_000_000, 19_000_000] {
                for first in [0, 1] {
                    let speeds = |tick: u64| {
                        let mut speeds = [FAST / ratio; 2];
                        speeds[first ^ usize::from(tick >= change)] = FAST;
                        speeds
                    };
                    let time = seconds(20_000_000, speeds);
                    assert!(
                        time < 2.0 * 2.0,
                        "{time} s at {ratio} from {first}, changed at {change}"
                    );
                }
            }
        }
    }
}
