//! The flow, headless, on a clock of our own.

use std::time::Duration;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    time::TimeUpdateStrategy,
};

use super::{GameAction::*, *};
use crate::life::{Change, Cycle, Edges, Grid, Rule, Size, Stop, naive::Naive};

mod loads;
mod strides;

struct Player(App);

impl Player {
    fn new(seed: &str, ticks_per_set: u64) -> Self {
        Self::with(seed, Speed::NORMAL, Settings { ticks_per_set, ..default() })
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

    /// Lets a replay that it starts come to its end.
    fn send(&mut self, action: GameAction) -> &mut Self {
        self.ask(action).frames_while(0, |player| player.get::<Timeline>().is_replaying())
    }

    fn ask(&mut self, action: GameAction) -> &mut Self {
        self.0.world_mut().write_message(action);
        self.frame(0);
        self
    }

    /// Fails where it would hang.
    #[track_caller]
    fn frames_while(&mut self, milliseconds: u64, goes_on: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..1_000_000 {
            if !goes_on(self) {
                return self;
            }
            self.frame(milliseconds);
            if self.get::<Timeline>().is_judging() {
                std::thread::sleep(Duration::from_micros(200));
            }
        }
        panic!("it never ends, at {:?}", self.at());
    }

    fn paint(&mut self, cells: &[(u32, u32)], continues: bool) -> &mut Self {
        self.send(Paint { cells: cells.to_vec(), alive: true, continues })
    }

    /// Plays frames of this length until the game waits for something.
    fn play(&mut self, milliseconds: u64) -> &mut Self {
        self.frames_while(milliseconds, |player| {
            player.get::<Flow>().is_playing() || player.at().0 != player.get::<Flow>().phase()
        })
    }

    fn get<R: Resource>(&self) -> &R {
        self.0.world().resource()
    }

    fn is_paused(&self) -> bool {
        self.get::<Flow>().is_paused()
    }

    /// It waits for one that is being worked out.
    fn verdict(&mut self) -> Option<Verdict> {
        self.frames_while(0, |player| player.get::<Timeline>().is_judging());
        self.get::<Timeline>().verdict(self.get()).map(|verdict| (**verdict).clone())
    }

    fn at(&self) -> (Phase, u64) {
        (**self.get::<State<Phase>>(), self.get::<Grid>().tick())
    }

    fn cycle(&mut self) -> Option<Cycle> {
        self.verdict().and_then(|verdict| verdict.fate.cycle())
    }

    fn cells(&self) -> Naive {
        Naive::of(self.get())
    }
}

#[test]
fn a_set_is_exact_at_any_speed_and_frame_length() {
    for speed in ["0.25", "4", "7", "60", "121", "1000", "99999", "max"] {
        for frame in [7, 16, 250, 333, 5000] {
            for timing in [Timing::Responsive, Timing::Background, Timing::EveryTick] {
                if speed == "0.25" && frame < 250 || speed == "99999" && timing == Timing::EveryTick
                {
                    continue;
                }
                let mut player = Player::with(
                    "pulsar",
                    speed.parse().unwrap(),
                    Settings { ticks_per_set: 19, timing, ..default() },
                );
                assert_eq!(
                    player.send(Yes).play(frame).at(),
                    (Phase::AwaitContinue, 19),
                    "{speed} Hz, {frame} ms, {timing:?}"
                );
                player.frame(frame);
                assert_eq!(
                    player.send(Yes).play(frame).at(),
                    (Phase::AwaitContinue, 38),
                    "{speed} Hz, {frame} ms, {timing:?}"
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
    assert_eq!(player.verdict().unwrap().sentence(3), "Died out at tick 130");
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
            Settings { always_yes: true, max_ticks: Some(333), ..default() },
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
    assert_eq!((player.at().1, player.is_paused()), (1, true));
    assert!(player.send(TogglePause).send(StepForward).is_paused());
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
    assert_eq!((player.send(StepBack).is_paused(), player.cycle()), (true, None));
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
fn a_drawing_on_a_finished_empty_board_starts_at_the_first_tick() {
    let mut player = Player::new("empty", 9);
    assert_eq!(player.send(Yes).play(250).at(), (Phase::Finished, 1));
    assert_eq!(player.paint(&[(1, 1), (1, 2), (1, 3)], false).at(), (Phase::AwaitStart, 0));
    assert_eq!(player.send(Seek(4)).send(Restart).get::<Grid>().population(), 3);

    let mut player = Player::new("diehard", 200);
    let start = player.cells();
    assert_eq!(player.send(Seek(200)).paint(&[(1, 1)], false).at(), (Phase::AwaitStart, 0));
    assert_eq!(player.get::<Grid>().population(), 1);
    assert!(player.send(Undo).send(Undo).cells() == start);
}

#[test]
fn an_edit_that_discards_later_edits_is_undone_whole() {
    let mut player = Player::new("glider.seed", 9);
    let drawn = player.send(Seek(4)).paint(&[(0, 0), (0, 1), (1, 0)], false).send(Seek(9)).cells();
    assert!(player.send(Restart).paint(&[(19, 0)], false).send(Seek(9)).cells() != drawn);
    assert!(player.send(Undo).send(Seek(9)).cells() == drawn);
}

#[test]
fn starting_again_keeps_a_world_that_was_set_after_playing() {
    let (size, rule) = (Size::new(30, 50), "B36/S23".parse().unwrap());
    let mut player = Player::new("glider.seed", 9);
    let change = Change::World { size, rule, edges: Edges::Wrap };
    player
        .send(Seek(5))
        .0
        .world_mut()
        .write_message(WorldAction::Edit { change, continues: false });
    let world = |grid: &Grid| (grid.tick(), grid.size(), grid.rule(), grid.population());
    assert_eq!(world(player.send(Restart).get()), (0, size, rule, 5));
    assert_eq!(world(player.send(Undo).get()), (0, Size::DEFAULT, Rule::CONWAY, 5));
    // With a drawing at a later tick, the run stays as it was.
    player.send(Seek(8)).paint(&[(0, 0)], false);
    assert_eq!(world(player.send(Restart).get()), (0, Size::DEFAULT, Rule::CONWAY, 5));
    assert_eq!(world(player.send(Seek(8)).get()), (8, size, rule, 6));
}

#[test]
fn a_cycle_within_edges_is_skipped() {
    let mut player = Player::new("pulsar.seed", 9);
    let second = player.send(Seek(1)).cells();
    assert!(player.send(Seek(1_000_000_000_000)).cells() == second);
    assert_eq!(player.at().1, 1_000_000_000_000);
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
    let mut player = Player::with(
        "random:1",
        Speed::NORMAL,
        Settings { timing: Timing::EveryTick, ..default() },
    );
    player.ask(Seek(1000)).frame(0);
    assert!(
        player.get::<Timeline>().replay_ticks().is_some_and(|(made, all)| made > 0 && made < all)
    );
    assert_eq!(player.ask(Yes).at(), (Phase::AwaitStart, 0), "the replay hides the prompt");
    assert_eq!((player.ask(CancelSeek).get::<Timeline>().replay_ticks(), player.at().1), (None, 0));
}

#[test]
fn the_graph_has_the_population_after_an_undo() {
    let mut player = Player::new("pulsar", 9);
    player.paint(&[(0, 0)], false).send(Undo);
    assert_eq!(player.get::<Timeline>().history().graph.points.clone(), [(0, 48)]);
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
fn the_last_line_waits_for_a_verdict_from_the_background() {
    let options = WorldOptions { rows: Some(65_536), cols: Some(65_536), ..default() };
    let seed = Seed::open("pulsar".as_ref(), &options).unwrap();
    let settings = Settings { always_yes: true, max_ticks: Some(3), ..default() };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GamePlugin { seed, settings, speed: Speed::NORMAL }));
    let mut player = Player(app);
    let grid = player
        .frames_while(250, |player| player.get::<Flow>().ending().is_none())
        .get::<Grid>()
        .clone();
    let end = player.0.world_mut().resource_mut::<Timeline>().conclude(&grid);
    assert!(end.last_words(Stop::NEVER).starts_with("Oscillating with period 3"));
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
