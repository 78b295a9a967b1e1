//! Long ways and slow strides, inline and on their own thread.

use super::*;
use crate::life::{FateKind, Limit};

impl Player {
    fn on_the_plane(seed: &str, speed: Speed, settings: Settings) -> Self {
        let options = WorldOptions { edges: Some(Edges::None), ..default() };
        Self::of(GamePlugin { seed: Seed::open(seed.as_ref(), &options).unwrap(), settings, speed })
    }

    /// Plays frames until the replay and the verdict are done.
    fn settle(&mut self) -> &mut Self {
        self.frames_while(16, |player| {
            player.get::<Timeline>().is_replaying() || player.get::<Timeline>().is_judging()
        });
        self.frame(0);
        self
    }

    fn fate(&mut self) -> Option<(FateKind, u64)> {
        self.verdict().map(|verdict| (verdict.fate.kind, verdict.fate.since))
    }
}

const FAR: u64 = 1_200_000_000_000;

/// The gun has 36 cells, and sends out a glider of 5 every 30 ticks.
fn gun_at(tick: u64) -> (u64, u64) {
    assert!(tick.is_multiple_of(30));
    (tick, 36 + tick / 6)
}

#[test]
fn a_seek_goes_far_ahead_and_back_and_knows_the_fate() {
    for timing in [Timing::Responsive, Timing::Background] {
        let mut player =
            Player::on_the_plane("gosper-gun", Speed::NORMAL, Settings { timing, ..default() });
        for tick in [FAR, 12_360, FAR / 2 + 30, 0, FAR + 30] {
            let grid = player.send(Seek(tick)).settle().get::<Grid>();
            assert_eq!((grid.tick(), grid.population()), gun_at(tick), "{timing:?}");
        }
        assert_eq!(
            (player.at().0, player.fate()),
            (Phase::AwaitStart, Some((FateKind::Growing, 0)))
        );
        let graph = player.get::<Timeline>().history().graph.points.clone();
        assert!(
            graph.windows(2).all(|pair| pair[0].0 < pair[1].0 && pair[1].0 - pair[0].0 <= FAR / 32)
        );
    }
}

#[test]
fn a_vast_set_is_exact_and_so_is_the_fate_on_its_way() {
    for speed in [Speed::Max, Speed::Hertz(1e12)] {
        for timing in [Timing::Responsive, Timing::Background] {
            let settings = Settings { ticks_per_set: FAR + 7, timing, ..default() };
            let mut player = Player::on_the_plane("R-pentomino", speed, settings);
            for sets in 1..=2 {
                let at = player.send(Yes).play(250).settle().at();
                assert_eq!(at, (Phase::AwaitContinue, sets * (FAR + 7)), "{speed}, {timing:?}");
            }
            assert_eq!(player.get::<Grid>().population(), 116);
            assert_eq!(player.fate(), Some((FateKind::Dispersing, 1103)));
        }
    }
}

#[test]
fn a_seek_ends_at_the_very_tick_of_stasis() {
    for timing in [Timing::Responsive, Timing::Background] {
        let mut player =
            Player::on_the_plane("diehard", Speed::NORMAL, Settings { timing, ..default() });
        assert_eq!(player.send(Seek(u64::MAX)).settle().at(), (Phase::Finished, 131));
    }
}

#[test]
fn a_seek_past_the_end_of_the_plane_is_refused_but_from_fails() {
    let too_far = 1 << 60;
    let mut player = Player::on_the_plane("glider", Speed::NORMAL, Settings::default());
    player.send(Seek(7)).settle().send(Seek(too_far));
    let refusals = player.get::<Messages<SeekRefused>>();
    let refusal = *refusals.get_cursor().read(refusals).next().unwrap();
    assert_eq!((refusal.limit, player.at()), (Limit::Coordinates, (Phase::AwaitStart, 7)));
    assert_eq!(player.send(Seek(refusal.tick)).settle().at(), (Phase::AwaitStart, refusal.tick));

    let settings = Settings { from: too_far, ..default() };
    let ending =
        Player::on_the_plane("glider", Speed::NORMAL, settings).settle().get::<Flow>().ending();
    assert_eq!(ending, Some(Ending::OutOfRoom(Limit::Coordinates)));
}

#[test]
fn the_first_prompt_and_the_tick_limit_follow_from() {
    let settings = Settings { from: 300, max_ticks: Some(70), ..default() };
    let mut player = Player::on_the_plane("gosper-gun", Speed::Max, settings);
    assert_eq!(player.settle().at(), (Phase::AwaitStart, 300));
    assert_eq!(player.send(Yes).play(16).settle().at(), (Phase::AwaitContinue, 350));
    assert_eq!(player.send(Yes).play(16).settle().at(), (Phase::Finished, 370));
}

#[test]
fn a_fast_speed_is_short_to_read() {
    let texts = ["0.25", "8192", "16384", "524288", "1073741824", "1e12"]
        .map(|text| text.parse::<Speed>().unwrap().to_string());
    assert_eq!(texts, ["0.25 Hz", "8192 Hz", "16.4 kHz", "524 kHz", "1.1 GHz", "1.0 THz"]);
}

#[test]
fn a_slow_stride_is_made_on_a_clone_and_can_be_given_up() {
    let options = WorldOptions { rows: Some(4000), cols: Some(4000), ..default() };
    let seed = Seed::open("random:1".as_ref(), &options).unwrap();
    let (start, settings) =
        (seed.grid.clone(), Settings { timing: Timing::Background, ..default() });
    let mut player = Player::of(GamePlugin { seed, settings, speed: Speed::NORMAL });
    assert!(player.ask(Seek(1 << 40)).get::<Timeline>().is_replaying());
    assert!(player.ask(CancelSeek).settle().get::<Grid>().same_cells(&start));
    let mut later = start;
    later.advance(40);
    assert!(player.send(Seek(40)).get::<Grid>().same_cells(&later));
}
