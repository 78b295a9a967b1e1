//! The flow, headless, on a clock of our own.

use std::time::Duration;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    time::TimeUpdateStrategy,
};

use super::{GameAction::*, *};
use crate::life::{Cycle, Grid, naive::Naive};

mod loads;
mod strides;

struct Player(App);

impl Player {
    fn new(seed: &str, ticks_per_set: u64) -> Self {
        Self::with(seed, Speed::NORMAL, Settings { ticks_per_set, pace: Pace::Exact, ..default() })
    }

    fn with(seed: &str, speed: Speed, settings: Settings) -> Self {
        Self::of(GamePlugin { settings, speed, ..GamePlugin::new(seed).unwrap() })
    }

    fn of(game: GamePlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, game));
        let mut player = Self(app);
        player.frame(0);
        player
    }

    fn frame(&mut self, milliseconds: u64) {
        self.0
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
                milliseconds,
            )))
            .update();
    }

    fn send(&mut self, action: GameAction) -> &mut Self {
        self.0.world_mut().write_message(action);
        self.frame(0);
        self
    }

    fn paint(&mut self, cells: &[(u32, u32)], continues: bool) -> &mut Self {
        self.send(Paint { cells: cells.to_vec(), alive: true, continues })
    }

    /// Plays frames of this length until the game waits for something.
    fn play(&mut self, milliseconds: u64) -> &mut Self {
        while self.playback() == Some(Playback::Playing) {
            self.frame(milliseconds);
        }
        self
    }

    fn get<R: Resource>(&self) -> &R {
        self.0.world().resource()
    }

    fn playback(&self) -> Option<Playback> {
        self.0.world().get_resource::<State<Playback>>().map(|state| **state)
    }

    fn at(&self) -> (Phase, u64) {
        (**self.get::<State<Phase>>(), self.get::<Grid>().tick())
    }

    fn cycle(&self) -> Option<Cycle> {
        self.get::<GameTimeline>().verdict().and_then(|verdict| verdict.fate.cycle())
    }

    fn cells(&self) -> Naive {
        Naive::of(self.get())
    }
}

#[test]
fn a_set_is_exact_at_any_speed_and_frame_length() {
    for speed in ["0.25", "4", "7", "60", "121", "1000", "99999", "max"] {
        for frame in [7, 16, 250, 333, 5000] {
            for pace in [Pace::Exact, Pace::Responsive, Pace::Background, Pace::EveryTick] {
                if speed == "0.25" && frame < 250 || speed == "99999" && pace == Pace::EveryTick {
                    continue;
                }
                let mut player = Player::with(
                    "pulsar",
                    speed.parse().unwrap(),
                    Settings { ticks_per_set: 19, pace, ..default() },
                );
                assert_eq!(
                    player.send(Yes).play(frame).at(),
                    (Phase::AwaitContinue, 19),
                    "{speed} Hz, {frame} ms, {pace:?}"
                );
                player.frame(frame);
                assert_eq!(
                    player.send(Yes).play(frame).at(),
                    (Phase::AwaitContinue, 38),
                    "{speed} Hz, {frame} ms, {pace:?}"
                );
            }
        }
    }
}

#[test]
fn the_first_tick_comes_a_quarter_second_after_yes_however_long_the_wait() {
    let mut player = Player::new("pulsar", 50);
    player.frame(200);
    player.0.world_mut().write_message(Yes);
    player.frame(60_123);
    player.frame(249);
    assert_eq!(player.at(), (Phase::Running, 0));
    player.frame(1);
    assert_eq!(player.at(), (Phase::Running, 1));
}

#[test]
fn stasis_counts_as_a_tick_and_wins_over_the_prompt() {
    assert_eq!(Player::new("block", 1).send(Yes).play(250).at(), (Phase::Finished, 1));
    let mut player = Player::new("diehard", 130);
    assert_eq!(player.send(Yes).play(500).at(), (Phase::AwaitContinue, 130));
    assert_eq!(player.send(Yes).play(500).at(), (Phase::Finished, 131));
    assert_eq!(player.get::<GameTimeline>().verdict().unwrap().sentence(3), "Died out at tick 130");
}

#[test]
fn an_answer_counts_only_once_its_prompt_has_shown() {
    let mut player = Player::new("pulsar", 1);
    player.0.world_mut().write_message(Yes);
    assert_eq!(player.send(No).at(), (Phase::Running, 0));
    player.0.world_mut().write_message(No);
    player.frame(250);
    player.send(No);
    assert_eq!(player.at(), (Phase::AwaitContinue, 1));
    assert_eq!(player.send(No).send(Restart).get::<Flow>().ending(), Some(Ending::Stopped));
}

#[test]
fn always_yes_plays_to_the_tick_limit_and_finds_the_exact_cycle() {
    for speed in [Speed::Hertz(50.0), Speed::Hertz(777.0), Speed::Max] {
        let mut player = Player::with(
            "soup:23049121",
            speed,
            Settings { always_yes: true, max_ticks: Some(333), pace: Pace::Exact, ..default() },
        );
        assert_eq!(player.play(100).at(), (Phase::Finished, 333));
        assert_eq!(player.cycle(), Some(Cycle { since: 218, period: 2 }));
    }
}

#[test]
fn pausing_and_stepping() {
    let mut player = Player::new("glider", 3);
    assert_eq!(player.send(StepBack).send(StepForward).at(), (Phase::AwaitStart, 1));
    player.send(Yes).send(TogglePause).frame(1000);
    assert_eq!((player.at().1, player.playback()), (1, Some(Playback::Paused)));
    assert_eq!(player.send(TogglePause).send(StepForward).playback(), Some(Playback::Paused));
    assert_eq!(player.send(StepForward).send(StepForward).at(), (Phase::AwaitContinue, 4));
    assert_eq!(player.send(Restart).at(), (Phase::AwaitStart, 0));
}

#[test]
fn the_speed_moves_between_a_quarter_and_max() {
    let mut player = Player::new("block", 1);
    for (action, presses, expected) in [
        (Slower, 9, Speed::Hertz(0.25)),
        (Faster, 5, Speed::Hertz(8.0)),
        (Faster, 10, Speed::Hertz(8192.0)),
        (Faster, 20, Speed::Max),
        (Slower, 1, Speed::Hertz(4096.0)),
        (NormalSpeed, 1, Speed::NORMAL),
    ] {
        for _ in 0..presses {
            player.send(action.clone());
        }
        assert_eq!(*player.get::<Speed>(), expected);
    }
}

#[test]
fn going_back_or_drawing_takes_back_the_end() {
    let mut player = Player::new("soup:20737779", 99);
    assert_eq!(player.send(Yes).play(500).at(), (Phase::Finished, 48));
    assert_eq!((player.send(StepBack).playback(), player.cycle()), (Some(Playback::Paused), None));
    assert_eq!(player.send(Seek(1000)).at(), (Phase::Finished, 48));
    assert_eq!(
        (player.paint(&[(1, 1), (1, 2), (1, 3)], false).at(), player.cycle()),
        ((Phase::Running, 48), None)
    );
    assert_eq!(player.send(TogglePause).play(500).cycle(), Some(Cycle { since: 48, period: 2 }));
    assert_eq!(player.send(Undo).at(), (Phase::Finished, 48));
    assert_eq!(player.cycle(), Some(Cycle { since: 47, period: 1 }));
}

#[test]
fn any_earlier_tick_comes_back_exactly_with_its_edits() {
    let mut random = fastrand::Rng::with_seed(11);
    let mut player = Player::new("random:1", 1000);
    let mut worlds = vec![player.cells()];
    for _ in 0..400 {
        let tick = player.at().1 as usize;
        match random.u8(..10) {
            0 => {
                let (row, col) = (random.u32(..20), random.u32(..38));
                player.paint(&[(row, col), (row, col + 1), (row, col + 2)], false);
                worlds.truncate(tick + 1);
                worlds[tick].rows[row as usize][col as usize..][..3].fill(true);
            }
            1 => drop(player.send(Seek(
                random.u64(worlds.len().saturating_sub(25) as u64..worlds.len() as u64),
            ))),
            _ => {
                if tick + 1 == worlds.len() {
                    worlds.push(worlds[tick].clone());
                    worlds[tick + 1].step();
                }
                player.send(StepForward);
            }
        }
        assert!(player.cells() == worlds[player.at().1 as usize]);
    }
    for (tick, world) in worlds.iter().enumerate().rev() {
        assert!(player.send(Seek(tick as u64)).cells() == *world, "tick {tick}");
    }
}

#[test]
fn a_stroke_is_one_undo() {
    let mut player = Player::new("block", 9);
    player.paint(&[(0, 0)], false).paint(&[(0, 1)], true).send(Clear);
    let populations =
        [Undo, Undo, Undo, Redo, Redo].map(|action| player.send(action).get::<Grid>().population());
    assert_eq!(populations, [6, 4, 4, 6, 0]);
}

#[test]
fn a_long_replay_shows_progress_and_can_be_cancelled() {
    let mut player =
        Player::with("pulsar", Speed::NORMAL, Settings { pace: Pace::EveryTick, ..default() });
    player.send(Seek(1000)).frame(0);
    assert!(
        player.get::<GameTimeline>().replay_progress().is_some_and(|done| done > 0.0 && done < 1.0)
    );
    assert_eq!(player.send(Yes).at(), (Phase::AwaitStart, 0), "the replay hides the prompt");
    assert_eq!(
        (player.send(CancelSeek).get::<GameTimeline>().replay_progress(), player.at().1),
        (None, 0)
    );
}

#[test]
fn the_graph_has_the_population_after_an_undo() {
    let mut player = Player::new("pulsar", 9);
    player.paint(&[(0, 0)], false).send(Undo);
    assert_eq!(player.get::<GameTimeline>().history().populations(), [(0, 48)]);
}

#[test]
fn a_state_is_entered_once_and_transitions_run_once_a_frame() {
    #[derive(Resource, Default)]
    struct Counts {
        finishes: u32,
        transitions: u32,
    }
    let mut player = Player::new("block", 9);
    player
        .0
        .init_resource::<Counts>()
        .add_systems(OnEnter(Phase::Finished), |mut counts: ResMut<Counts>| counts.finishes += 1)
        .add_systems(StateTransition, |mut counts: ResMut<Counts>| counts.transitions += 1);
    player.send(StepForward).send(StepForward).send(StepForward);
    let counts = player.get::<Counts>();
    assert_eq!((counts.finishes, counts.transitions), (1, 3));
}

#[test]
fn the_last_line_waits_for_a_verdict_from_the_task_pool() {
    let options = WorldOptions { rows: Some(65_536), cols: Some(65_536), ..default() };
    let seed = Seed::open("pulsar".as_ref(), &options).unwrap();
    let settings = Settings { always_yes: true, max_ticks: Some(3), ..default() };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GamePlugin { seed, settings, speed: Speed::NORMAL }));
    let mut player = Player(app);
    while player.get::<Flow>().ending().is_none() {
        player.frame(250);
    }
    assert!(last_words(player.0.world_mut()).starts_with("Oscillating with period 3"));
}

#[test]
fn the_game_goes_on_from_a_grid_that_its_host_advanced() {
    let mut player = Player::new("glider", 9);
    player.0.world_mut().resource_mut::<Grid>().advance(4);
    assert_eq!(player.send(StepForward).at(), (Phase::AwaitStart, 5));
}

#[test]
fn the_schedule_has_no_ambiguities() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GamePlugin::new("block").unwrap()));
    let strict = || ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
    app.world_mut().schedule_scope(PreUpdate, |world, schedule| {
        assert!(schedule.set_build_settings(strict()).initialize(world).is_ok())
    });
    app.world_mut().schedule_scope(FixedUpdate, |world, schedule| {
        assert!(schedule.set_build_settings(strict()).initialize(world).is_ok())
    });
}
