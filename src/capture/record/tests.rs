//! The ticks and the frame that `cgol record` chooses.

use bevy::math::{UVec2, Vec2};

use super::{Excerpt, Request, Span, Start};
use crate::{
    capture::{destination::Medium, looping::Frame, video::Codec},
    files::{Seed, WorldOptions},
    life::{Cell, Edges, Stop},
    scene::{Extras, Theme},
};

fn request(span: Span) -> Request {
    Request {
        title: None,
        from: Start::Beginning,
        span,
        speed: 4.0,
        medium: Medium::Gif,
        fps: 30,
        theme: Theme::open(None).unwrap(),
        resolution: UVec2::new(1280, 720),
        crop: false,
        extras: Extras { counters: true, ..Extras::default() },
    }
}

fn chosen(seed: &Seed, request: &Request) -> Excerpt {
    Excerpt::choose(seed, request, Stop::NEVER).unwrap().unwrap()
}

fn seed(name: &str, edges: Edges) -> Seed {
    Seed::open(name.as_ref(), &WorldOptions { edges: Some(edges), ..Default::default() }).unwrap()
}

#[test]
fn a_loop_shows_every_phase_at_any_speed() {
    for (name, period) in [("blinker", 2), ("pulsar", 3), ("figure-eight", 8)] {
        for medium in [Medium::Gif, Medium::Video(Codec::Vp9)] {
            for speed in [0.5, 4.0, 17.0, 25.0, 29.0, 30.0, 49.0, 60.0, 1e6] {
                let request = Request { speed, medium, ..request(Span::Loop) };
                let excerpt = chosen(&seed(name, Edges::Dead), &request);
                let board = excerpt
                    .storyboard(&seed(name, Edges::Dead).grid, &request, Stop::NEVER)
                    .unwrap();
                let cues = excerpt.pace.cues(&board, medium, request.fps, Vec2::ONE);
                let finished = cues.filter(|cue| cue.easing.is_over()).map(|cue| cue.tick);
                assert!(
                    finished.eq(excerpt.pace.first..excerpt.pace.first + period),
                    "{name} at {speed}"
                );
            }
        }
    }
}

#[test]
fn a_census_is_taken_only_to_be_shown() {
    let objects = |request: Request| {
        let excerpt = chosen(&seed("soup:20737779", Edges::Dead), &request);
        excerpt.verdict.unwrap().objects_at(48).count()
    };
    let (story, small) = (|| request(Span::WholeStory), UVec2::splat(64));
    let labelled = Extras { labels: true, ..story().extras };
    assert_eq!(objects(story()), 2);
    assert_eq!(objects(Request { resolution: small, ..story() }), 0);
    assert_eq!(objects(Request { resolution: small, extras: labelled, ..story() }), 2);
    assert_eq!(objects(Request { extras: labelled, ..request(Span::Ticks(9)) }), 0);
}

#[test]
fn each_fate_of_the_plane_is_filmed_until_it_shows() {
    for (name, last) in [("glider", 20), ("R-pentomino", 1103 + 20), ("gosper-gun", 90)] {
        let excerpt = chosen(&seed(name, Edges::None), &request(Span::WholeStory));
        assert_eq!((excerpt.pace.first, excerpt.pace.last), (0, last), "{name}");
        assert!(excerpt.verdict.unwrap().shown_from < last, "{name}");
    }
}

#[test]
fn a_loop_on_the_plane_comes_round_within_its_frame() {
    for (name, period, shift) in
        [("pulsar", 3, 0), ("glider", 4, 1), ("R-pentomino", 2, 0), ("gosper-gun", 30, 0)]
    {
        let mut world = seed(name, Edges::None).grid;
        let excerpt = chosen(&seed(name, Edges::None), &request(Span::Loop));
        let Frame { rect, drift } = excerpt.frame(world.clone(), Stop::NEVER).unwrap();
        assert_eq!(
            (excerpt.pace.last + 1 - excerpt.pace.first, drift.abs() * period as f32),
            (period, Vec2::splat(shift as f32))
        );
        let [before, after] = [0, period].map(|ticks| {
            world.advance_to(excerpt.pace.first + ticks);
            let by = (drift * ticks as f32).as_i64vec2();
            let rect = rect.moved(Cell::new(by.y, by.x));
            let cells = world.live_cells(rect).map(|cell| cell - rect.corner());
            cells.collect::<std::collections::BTreeSet<_>>()
        });
        assert!(before == after && before.len() >= 5, "{name}");
    }
}

#[test]
fn a_touched_wall_is_told_unless_it_was_meant() {
    let touch = |file: &str, ticks| {
        let seed = Seed::from_bytes("file", file.into(), &WorldOptions::default()).unwrap();
        chosen(&seed, &request(Span::Ticks(ticks))).wall_touch
    };
    // The glider's last row is 11, and it gains one on the first tick of every four.
    assert_eq!([28, 29].map(|ticks| touch(".O\n..O\nOOO", ticks)), [None, Some(29)]);
    assert_eq!(touch("1 1\n1 1\n", 5), None);
}
