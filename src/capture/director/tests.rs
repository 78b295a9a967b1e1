//! What must hold of every storyboard that the director writes.

use bevy::math::{DVec2, UVec2};

use super::*;
use crate::{
    capture::storyboard::{Moment, Storyboard, Zones},
    files::{Seed, WorldOptions},
    life::{Cell, Edges, Engine, Rect, Size, Stop, colony},
    scene::corners,
};

const SHAPES: [UVec2; 3] = [UVec2::new(1280, 720), UVec2::new(720, 1280), UVec2::new(1080, 1080)];

fn plan(name: &str, edges: Edges, wanted: &PlanOptions) -> (Seed, RunSummary, Storyboard) {
    let options = WorldOptions { edges: Some(edges), ..WorldOptions::default() };
    let seed = Seed::open(name.as_ref(), &options).unwrap();
    let story = RunSummary::of(&seed.grid, None, Stop::NEVER).unwrap();
    let board = direct(&seed, &story, wanted, Stop::NEVER).unwrap().unwrap();
    (seed, story, board)
}

fn usual(resolution: UVec2) -> PlanOptions {
    PlanOptions { seconds: 20.0, resolution, bare: false, is_loop: false }
}

fn moments(board: &Storyboard, until: f64) -> Vec<Moment> {
    (0..(until * 30.0) as u32).map(|frame| board.at(f64::from(frame) / 30.0)).collect()
}

#[test]
fn on_many_soups_ticks_go_forward_the_camera_is_calm_and_the_colony_fills_the_frame() {
    let mut random = fastrand::Rng::with_seed(14);
    let (mut large, mut all) = (0, 0);
    for round in 0..60 {
        let (name, resolution) = (format!("soup:{}", random.u32(..1 << 25)), SHAPES[round % 3]);
        let edges = [Edges::None, Edges::Dead][round % 2];
        let (seed, story, board) = plan(&name, edges, &usual(resolution));
        assert_eq!((board.length(), board.at(0.0).tick), (20.0, 0), "{name}");
        assert!(board.at(20.0).tick >= story.settled(), "{name}");

        let frame = Zones::of(resolution).frame.as_dvec2();
        for pair in moments(&board, 20.0).windows(2) {
            let (a, b) = (pair[0].camera, pair[1].camera);
            assert!(pair[0].tick <= pair[1].tick, "{name}");
            let (zoom, pan) =
                ((b.span / a.span).ln().abs() * 30.0, a.centre.distance(b.centre) / a.span * 30.0);
            assert!(
                zoom < 3.0 && pan < 2.0,
                "{name} {edges:?}: {zoom}, {pan} at tick {}",
                pair[0].tick
            );
        }

        // The ending closes in on one object, and leaves the rest out on purpose.
        let mut world = seed.grid;
        for Moment { tick, camera, .. } in moments(&board, 14.5) {
            world.advance_to(tick);
            let Some(cells) = colony(&world, Rect::PLANE) else { continue };
            let (first, last) = corners(cells);
            let half = frame * camera.span / 2.0;
            let is_in_frame =
                first.cmpge(camera.centre - half).all() && last.cmple(camera.centre + half).all();
            assert!(is_in_frame, "{name} {edges:?} at tick {tick}");
            let (first, last) =
                corners(if edges == Edges::Dead { world.live_box().unwrap() } else { cells });
            (large, all) =
                (large + u32::from(((last - first) / half).max_element() >= 1.0), all + 1);
        }
    }
    assert!(
        large * 100 >= all * 90,
        "the colony spans half the frame in {large} of {all} pictures"
    );
}

#[test]
fn any_length_is_met_exactly_by_keys_in_order() {
    for name in ["diehard", "block", "pulsar", "glider", "gosper-gun", "acorn", "soup:0"] {
        for seconds in [0.5, 1.0, 3.3, 200.0] {
            let (_, story, board) =
                plan(name, Edges::None, &PlanOptions { seconds, ..usual(SHAPES[0]) });
            assert_eq!((board.keys[0].at, board.length()), (0.0, seconds), "{name}");
            assert!(
                board.keys.is_sorted_by(|a, b| a.at < b.at && a.tick <= b.tick),
                "{name} in {seconds}"
            );
            assert!(board.at(seconds).tick >= story.settled(), "{name} in {seconds}");
        }
    }
}

#[test]
fn it_starts_slowly_and_tells_the_published_story() {
    let (_, _, board) = plan("acorn", Edges::None, &usual(SHAPES[0]));
    assert!(board.at(2.0).tick <= 4);
    let captions: Vec<_> = board.keys.iter().filter_map(|key| key.caption.as_deref()).collect();
    for words in ["It starts with 7 cells", "It peaks at 1,057 cells", "It settles at tick 5206"] {
        assert!(captions.contains(&words), "{captions:?}");
    }
    let speed_at = |tick| {
        moments(&board, 20.0).iter().find(|moment| moment.tick >= tick).unwrap().ticks_per_second
    };
    assert!(speed_at(2500) > 4.0 * speed_at(4408).max(speed_at(5206)));
}

#[test]
fn a_loop_comes_round_within_its_frame() {
    for name in ["pulsar", "lightweight-spaceship", "glider", "gosper-gun", "block"] {
        let (seed, _, board) =
            plan(name, Edges::None, &PlanOptions { is_loop: true, ..usual(SHAPES[1]) });
        let mut world = seed.grid;
        let [first, last] = [0.0, 20.0].map(|second| {
            let Moment { tick, camera, caption, end_card, .. } = board.at(second);
            assert_eq!((caption, end_card), (None, 0.0));
            world.advance_to(tick);
            let from_centre = |cell: crate::life::Cell| {
                DVec2::new(cell.col as f64, cell.row as f64) - camera.centre
            };
            let seen = world
                .live_cells(Rect::PLANE)
                .map(from_centre)
                .filter(|way| way.length() < 1.1 * camera.span);
            let mut seen: Vec<_> =
                seen.map(|way| (way * 100.0).round().as_i64vec2().to_array()).collect();
            seen.sort_unstable();
            seen
        });
        assert!(first == last && !first.is_empty(), "{name}");
    }
}

#[test]
fn a_vast_pattern_opens_on_its_gliders_and_time_speeds_up_as_the_camera_pulls_back() {
    let (mut seed, ..) = plan("gosper-gun", Edges::None, &usual(SHAPES[0]));
    seed.grid.set_engine(Engine::HashLife);
    seed.grid.advance(30_000);
    let story = RunSummary::of(&seed.grid, None, Stop::NEVER).unwrap();
    let board = direct(&seed, &story, &usual(SHAPES[0]), Stop::NEVER).unwrap().unwrap();

    let DVec2 { x, y } = board.at(0.0).camera.centre;
    let in_view = Size::new(1, 1).at(Cell::new(y as i64, x as i64)).grown(14);
    assert!(board.at(0.0).camera.span < 40.0 && seed.grid.live_cells(in_view).count() >= 10);
    let speeds = [1.0, 5.0, 9.0, 13.0].map(|second| board.at(second).ticks_per_second);
    assert!(speeds[0] < 8.0 && speeds.is_sorted_by(|a, b| 2.0 * a < *b), "{speeds:?}");
    assert!(board.at(14.0).camera.span > 7_500.0 && board.at(20.0).tick == story.end.tick());
}

#[test]
fn a_name_of_the_library_is_made_a_title() {
    for (name, title) in [("gosper-gun", "Gosper gun"), ("R-pentomino", "R-pentomino")] {
        let seed = Seed::open(name.as_ref(), &WorldOptions::default()).unwrap();
        assert_eq!(super::captions::titles(&seed).0, title);
    }
}
