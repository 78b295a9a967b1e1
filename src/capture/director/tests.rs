//! What must hold of every storyboard that the director writes.

use bevy::math::{DVec2, UVec2};

use super::{captions::RULES, opening::GLIMPSE, *};
use crate::{
    capture::storyboard::{Moment, Storyboard, Version, Zones},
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

/// The second at which the story starts, after any glimpse of what is to come.
fn start(board: &Storyboard) -> f64 {
    board.keys.iter().find(|key| key.is_cut).map_or(0.0, |key| key.at)
}

fn moments(board: &Storyboard, until: f64) -> Vec<Moment> {
    let seconds = (0..).map(|frame| start(board) + f64::from(frame) / 30.0);
    seconds.take_while(|&second| second < until).map(|second| board.at(second)).collect()
}

fn captions(board: &Storyboard) -> Vec<&str> {
    board.keys.iter().filter_map(|key| key.caption.as_deref()).collect()
}

fn on_plane(name: &str) -> Storyboard {
    plan(name, Edges::None, &usual(SHAPES[0])).2
}

#[test]
fn on_many_soups_ticks_go_forward_the_camera_is_calm_and_the_colony_fills_the_frame() {
    let mut random = fastrand::Rng::with_seed(14);
    let (mut large, mut all) = (0, 0);
    for round in 0..60 {
        let (name, resolution) = (format!("soup:{}", random.u32(..1 << 25)), SHAPES[round % 3]);
        let edges = [Edges::None, Edges::Dead][round % 2];
        let (seed, story, board) = plan(&name, edges, &usual(resolution));
        assert_eq!((board.length(), board.at(start(&board)).tick), (20.0, 0), "{name}");
        assert!(board.at(20.0).tick >= story.settled(), "{name}");

        let frame = Zones::of(resolution, Version::Second);
        let frame = if board.is_turned { frame.turned() } else { frame }.frame.as_dvec2();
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
        for seconds in [0.5, 1.0, 3.3, 8.0, 200.0] {
            let (_, story, board) =
                plan(name, Edges::None, &PlanOptions { seconds, ..usual(SHAPES[0]) });
            assert_eq!((board.keys[0].at, board.length()), (0.0, seconds), "{name}");
            assert!(
                board.keys.is_sorted_by(|a, b| a.at < b.at && (a.tick <= b.tick || b.is_cut)),
                "{name} in {seconds}"
            );
            assert!(board.at(seconds).tick >= story.settled(), "{name} in {seconds}");
            assert!(board.keys.len() <= 14, "{name} in {seconds}: {} keys", board.keys.len());
        }
    }
}

#[test]
fn it_starts_slowly_and_tells_the_published_story() {
    let (_, _, board) = plan("acorn", Edges::None, &usual(SHAPES[0]));
    assert!(board.at(GLIMPSE + 2.0).tick <= 4);
    let captions = captions(&board);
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
            let Moment { tick, camera, end_card, .. } = board.at(second);
            assert!(captions(&board).is_empty() && end_card == 0.0);
            world.advance_to(tick);
            let from_centre = |cell: crate::life::Cell| {
                DVec2::new(cell.col as f64, cell.row as f64) - camera.centre
            };
            let seen = world
                .live_cells(Rect::PLANE)
                .map(from_centre)
                .filter(|way| way.length() < 1.1 * camera.span);
            let mut seen: Vec<_> =
                seen.map(|way| (way * 99.9).round().as_i64vec2().to_array()).collect();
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
fn the_title_says_what_is_remarkable() {
    for (name, title) in [
        ("gosper-gun", "Gosper gun: a glider every 30 ticks"),
        ("R-pentomino", "R-pentomino: 5 cells, 1,103 ticks, 6 gliders"),
        ("sir-robin", "Sir Robin: it moves like a chess knight"),
        ("acorn", "Acorn: 7 cells, 5,206 ticks, 13 gliders"),
        ("diehard", "Diehard: 7 cells, 130 ticks, then nothing"),
        ("soup:5490683", "16 cells, 198 ticks, a perfect mirror"),
    ] {
        assert_eq!(on_plane(name).title.unwrap(), title);
    }
}

#[test]
fn captions_say_only_what_is_so() {
    for (name, words) in [
        ("sir-robin", "It moves 2 cells along and 1 across every 6 ticks"),
        ("glider", "It moves 1 cell diagonally every 4 ticks"),
        ("lwss", "It moves 2 cells every 4 ticks"),
        ("soup:5490683", "A perfect mirror ever since tick 7"),
        ("gosper-gun", "It fires a glider every 30 ticks"),
        ("bi-gun", "It fires 2 gliders every 46 ticks"),
        ("mwss-gun", "It fires a middleweight spaceship every 44 ticks"),
        ("puffer-train", "It flies on, and its trail never ends"),
    ] {
        let board = on_plane(name);
        assert!(captions(&board).contains(&words), "{name}: {:?}", captions(&board));
    }
    let (_, story, _) = plan("sir-robin", Edges::None, &usual(SHAPES[0]));
    let (species, count) = story.verdict.as_ref().unwrap().counts.ranked()[0];
    assert_eq!(objects(species, count), "Sir Robin");
}

#[test]
fn the_rules_are_told_together_and_whole_or_not_at_all() {
    let mut told = 0;
    for name in ["pulsar", "glider", "block", "gosper-gun", "sir-robin", "soup:1"] {
        for seconds in [6.0, 10.0, 13.0, 16.0, 20.0, 40.0] {
            let (_, _, board) =
                plan(name, Edges::None, &PlanOptions { seconds, ..usual(SHAPES[0]) });
            let (captions, moments) = (captions(&board), moments(&board, seconds));
            let Some(first) = captions.iter().position(|words| RULES.contains(words)) else {
                continue;
            };
            assert!(captions[first..].starts_with(&RULES), "{name} in {seconds}");
            for rule in RULES {
                let caption = board.spoken(&[]).into_iter().find(|it| it.text == rule).unwrap();
                let shown = moments.iter().filter(|moment| caption.opacity(moment.second) > 0.0);
                assert!(shown.count() >= 55, "{name} in {seconds}");
            }
            told += 1;
        }
    }
    assert!(told >= 6, "{told}");
}

#[test]
fn it_opens_on_the_best_moment_unless_that_is_the_first() {
    for (name, best) in [("soup:5490683", 152), ("acorn", 4408), ("pulsar", 0)] {
        let board = on_plane(name);
        assert_eq!(board.at(0.0).tick, best, "{name}");
        assert_eq!((start(&board) > 1.0, board.at(start(&board)).tick), (best > 0, 0), "{name}");
    }
}

/// Whether a label's ring holds live cells from first to last.
fn follows_its_ship(seed: &Seed, board: &Storyboard) -> bool {
    let (label, mut world) = (&board.labels[0], seed.grid.clone());
    (0..=10).all(|step| {
        let moment = board.at(label.at + label.seconds * f64::from(step) / 10.0);
        world.advance_to(moment.tick);
        let DVec2 { x, y } = label.place(moment);
        let ring = Size::new(1, 1).at(Cell::new(y as i64, x as i64)).grown(label.radius as i64);
        world.topology().parts_of(ring).into_iter().any(|(part, _)| world.any_alive(part))
    })
}

#[test]
fn the_first_glider_to_escape_is_named_and_an_escort_is_not() {
    for name in ["gosper-gun", "simkin-gun", "acorn", "R-pentomino"] {
        let (seed, _, board) = plan(name, Edges::None, &usual(SHAPES[0]));
        assert!(board.labels[0].text == "glider" && follows_its_ship(&seed, &board), "{name}");
    }
    assert!(on_plane("puffer-train").labels.iter().all(|label| label.text == "glider"));
}

#[test]
fn what_travels_goes_along_the_long_side_and_a_ship_over_marked_ground() {
    for (name, turns) in [
        ("puffer-train", [true, false, false]),
        ("sir-robin", [false, true, false]),
        ("lwss", [false, true, false]),
        ("glider", [false; 3]),
        ("gosper-gun", [false; 3]),
    ] {
        let boards = SHAPES.map(|shape| plan(name, Edges::None, &usual(shape)).2);
        assert_eq!(boards.each_ref().map(|board| board.is_turned), turns, "{name}");
        assert_eq!(boards[0].marks.is_some(), !name.contains("puffer") && !name.contains("gun"));
    }
    let (_, _, board) =
        plan("sir-robin", Edges::None, &PlanOptions { is_loop: true, ..usual(SHAPES[0]) });
    let way = board.at(20.0).camera.centre - board.at(0.0).camera.centre;
    assert_eq!(way.round() % f64::from(board.marks.unwrap()), DVec2::ZERO);
}

#[test]
fn a_torus_fills_the_frame_and_the_camera_closes_in_on_one_of_its_ships() {
    let options = WorldOptions {
        rows: Some(90),
        cols: Some(160),
        edges: Some(Edges::Wrap),
        rule: "345/2/4".parse().ok(),
        ..WorldOptions::default()
    };
    let seed = Seed::open("random:1".as_ref(), &options).unwrap();
    let story = RunSummary::of(&seed.grid, Some(600), Stop::NEVER).unwrap();
    let board = direct(&seed, &story, &usual(SHAPES[0]), Stop::NEVER).unwrap().unwrap();
    assert!(board.is_tiled && moments(&board, 20.0).iter().all(|it| it.camera.span <= 90.01));
    assert!(
        board.at(board.labels[0].at + 0.5).camera.span < 31.0 && follows_its_ship(&seed, &board)
    );
}
