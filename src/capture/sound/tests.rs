use bevy::math::DVec2;

use super::{
    score::{Note, Voice},
    *,
};
use crate::{
    capture::storyboard::{Camera, Key, Label, Storyboard},
    files::Seed,
    life::{Cell, Edges, Rect},
};

const FPS: u64 = 30;

fn board(seconds: u64, ticks: u64) -> Storyboard {
    let key = |at, tick| Key::new(at as f64, tick, Camera { centre: DVec2::ZERO, span: 50.0 });
    Storyboard { keys: vec![key(0, 0), key(seconds, ticks)], ..Storyboard::default() }
}

fn score(seed: &str, board: &Storyboard, settled: Option<u64>) -> Score {
    let mut world = Seed::open(seed.as_ref(), &Default::default()).unwrap().grid;
    let mut listener = Listener::new(false);
    for picture in 0..board.length() as u64 * FPS + u64::from(board.is_loop) {
        let second = picture as f64 / FPS as f64;
        world.advance_to(board.at(second).tick);
        listener.watch(second, &world, Rect::PLANE);
    }
    Score::new(listener, board, board.length(), settled)
}

fn of_voice(score: &Score, voice: Voice) -> Vec<Note> {
    score.notes.iter().copied().filter(|note| note.voice == voice).collect()
}

/// The left side.
fn samples(score: &Score) -> Vec<f32> {
    let mut bytes = Vec::new();
    Soundtrack::of(score, || Ok(()))
        .unwrap()
        .send(|piece| std::io::Write::write_all(&mut bytes, piece))
        .unwrap();
    bytes.as_chunks().0.iter().step_by(2).map(|&sample| f32::from_le_bytes(sample)).collect()
}

#[test]
fn an_oscillator_is_a_riff_of_its_period() {
    for (seed, period) in [("blinker", 2), ("pulsar", 3), ("pentadecathlon", 15)] {
        let plucks = of_voice(&score(seed, &board(12, 60), Some(0)), Voice::Pluck);
        let on_tick = |tick: u64| -> Vec<_> {
            let notes = plucks.iter().filter(|note| (note.second * 5.0).round() as u64 == tick);
            notes.map(|note| note.pitch).collect()
        };
        let repeats_after =
            |ticks: &u64| (1..40).all(|tick| on_tick(tick) == on_tick(tick + ticks));
        assert_eq!((1..=15).find(repeats_after), Some(period), "{seed}");
    }
}

#[test]
fn fast_ticks_are_a_texture_and_a_fuller_world_has_more_voices() {
    let fast = score("acorn", &board(10, 1000), None);
    let mut onsets: Vec<_> = of_voice(&fast, Voice::Wash).iter().map(|note| note.second).collect();
    onsets.dedup();
    assert!(of_voice(&fast, Voice::Pluck).is_empty() && (30..=63).contains(&onsets.len()));
    let swells = of_voice(&fast, Voice::Swell);
    let voices: Vec<_> = swells.chunk_by(|a, b| a.second == b.second).map(<[_]>::len).collect();
    assert!(voices[0] < voices[voices.len() - 1], "{voices:?}");
}

#[test]
fn a_ship_recedes_and_the_end_of_the_story_resolves() {
    let mut board = board(20, 140);
    let (text, centre, velocity) = (String::new(), [0.0; 2], [0.25, -0.25]);
    board.labels = vec![Label {
        text,
        at: 2.0,
        seconds: 2.0,
        centre: Some(centre),
        velocity,
        ..Label::default()
    }];
    let score = score("diehard", &board, Some(130));
    let bells = of_voice(&score, Voice::Bell);
    assert!(bells.len() == 12 && bells[0].second >= 2.0);
    assert!(bells.is_sorted_by(|a, b| a.strength > b.strength && a.pan > b.pan));
    let chord = of_voice(&score, Voice::Chime);
    assert!(chord.len() == 5 && chord.iter().all(|note| board.at(note.second).tick == 130));
    assert!(chord.iter().all(|note| [0, 4, 7].contains(&(note.pitch % 12))));
}

#[test]
fn a_loop_sounds_like_the_middle_of_a_longer_one_and_has_no_click() {
    let once = score("pulsar", &Storyboard { is_loop: true, ..board(2, 6) }, Some(0));
    let later = once.notes.iter().map(|&note| Note { second: note.second + 2.0, ..note });
    let notes = once.notes.iter().copied().chain(later).collect();
    let (once, twice) = (samples(&once), samples(&Score { notes, length: 4.0, is_loop: true }));
    let error = once.iter().cycle().zip(&twice).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    assert!(error < 0.02, "{error}");
    // A click is a corner in the wave, far sharper than any tone has.
    let round = [&once[..], &once[..2]].concat();
    let sharpest = round.windows(3).map(|w| (w[0] - 2.0 * w[1] + w[2]).abs()).fold(0.0, f32::max);
    assert!(sharpest < 0.03 && once.iter().any(|sample| sample.abs() > 0.2), "{sharpest}");
}

#[test]
fn a_repeat_of_a_torus_is_heard() {
    let world = Seed::open("pulsar.seed".as_ref(), &Default::default()).unwrap().grid;
    let world = world.with_edges(Edges::Wrap);
    let mut listener = Listener::new(false);
    listener.watch(0.0, &world, world.size().at(Cell::new(0, 80)));
    assert_eq!(listener.beats[0].population, 48);
}
