use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{Angles, Lens, Stack, Tower, draw::quads, faces::SIDES, mesh::LEVELS};
use crate::life::{
    Cell, Edges, Grid, Rule, RunLog, Size, Stop,
    naive::{Naive, drawn, scattered},
};

const ROOM: Rect = Rect { min: Vec2::new(30.0, 60.0), max: Vec2::new(830.0, 660.0) };

fn tower(stack: Stack, angles: Angles) -> Tower {
    let top = stack.top().unwrap();
    let lens = Lens::fitting(&stack.outline(top, 0.0), angles, ROOM);
    Tower { stack, top, lens, room: ROOM, share: 1.0, border: None, lit: None }
}

fn game_at(start: &Grid, stack: &Stack, tick: u64) -> Stack {
    let run = RunLog::new(start.clone());
    stack.up_to(&run.world_at(tick, None, Stop::NEVER).unwrap(), &run, Stop::NEVER).unwrap()
}

#[test]
fn the_mesh_is_exactly_the_skin_of_each_ticks_live_cells() {
    let random = &mut fastrand::Rng::with_seed(31);
    for (rule, edges, first) in [
        ("B3/S23", Edges::Dead, 0),
        ("345/2/4", Edges::Wrap, LEVELS - 9),
        ("B2/S013V", Edges::Wrap, 1 << 60),
    ] {
        let size = Size::new(random.i64(8..20), random.i64(60..80));
        let mut start = scattered(random, size, rule.parse().unwrap(), edges);
        start.set_tick(first);
        let (mut naive, mut cubes) = (Naive::of(&start), BTreeSet::new());
        let mut stack = game_at(&start, &Stack::of_view(&start, size.rect()), first + 30);
        // Rewinding, and going on again.
        for ticks in [12, 20] {
            quads(&tower(stack.clone(), Angles::USUAL), first..=stack.top().unwrap());
            stack = game_at(&start, &stack, first + ticks);
        }
        for level in 0..=20 {
            let live =
                size.rect().cells().filter(|cell| naive.rows[cell.row as usize][cell.col as usize]);
            cubes.extend(
                live.map(|cell| cell - size.middle())
                    .map(|at| [at.col as i32, at.row as i32, level]),
            );
            naive.step();
        }
        let tower = tower(stack, Angles::USUAL);
        for (side, [normal, ..]) in SIDES.into_iter().enumerate() {
            let mut found = Vec::new();
            for level in 0..=20 {
                let places = &quads(&tower, [first + level].into_iter())[side].places;
                found.extend(places.as_chunks::<4>().0.iter().map(|quad| {
                    let [a, b, c, _] = quad.map(Vec3::from);
                    assert_eq!((b - a).cross(c - b), normal.as_vec3());
                    let middle = a.midpoint(c) - normal.as_vec3() / 2.0;
                    assert_eq!(middle.z, ((first + level) % LEVELS) as f32 + 0.5);
                    middle.floor().as_ivec3().with_z(level as i32).to_array()
                }));
            }
            found.sort_unstable();
            let is_open =
                |cube: &&[i32; 3]| !cubes.contains(&(IVec3::from(**cube) + normal).to_array());
            assert!(
                !found.is_empty() && found.iter().eq(cubes.iter().filter(is_open)),
                "{rule} {normal}"
            );
        }
    }
}

#[test]
fn a_crease_is_shaded_and_an_open_corner_is_not() {
    // A step: the top of the lower cube lies against the side of the upper one.
    let faces = super::faces::faces([&[], &[[0, 0], [0, 1]], &[[0, 1]]]);
    let tread = faces.iter().find(|face| (face.spot, face.side) == ([0, 0], 4)).unwrap();
    let shaded = super::faces::corners(4).map(|corner| corner.x as u8);
    assert_eq!(tread.crowding, shaded);
}

#[test]
fn a_long_run_keeps_its_last_ticks_and_a_vast_world_its_middle() {
    let blinker = drawn(Size::DEFAULT, Edges::Dead, Cell::new(4, 4), "OOO");
    let stack = game_at(&blinker, &Stack::of_view(&blinker, Size::DEFAULT.rect()), 1_000_000);
    assert!(stack.shown(1_000_000).map(|(tick, _)| tick).eq(999_701..=1_000_000));

    let mut vast = Grid::new(Size::new(2000, 2000), Rule::CONWAY, Edges::Dead);
    vast.set(vast.size().rect().cells().step_by(7), true);
    let part = Stack::of_view(&vast, vast.size().rect()).part;
    assert!(
        part.contains(vast.size().middle())
            && (1500..=3500).contains(&vast.live_cells(part).count())
    );
}

#[test]
fn a_life_that_is_crowded_only_midway_keeps_to_its_cubes_and_far_parts_are_not_both_lost() {
    let mut replicator = Grid::new(Size::DEFAULT, "B1357/S1357".parse().unwrap(), Edges::None);
    replicator.set([Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 1)], true);
    let cubes = |stack: &Stack| stack.close_outline(stack.top().unwrap()).len();
    let (whole, _) = Stack::of_life(&replicator, 256, 100_000, Stop::NEVER).unwrap();
    assert!((20_000..=100_000).contains(&cubes(&whole)));
    let mut later = replicator.clone();
    later.advance_to(256);
    let game = game_at(&replicator, &Stack::of_view(&later, later.live_box().unwrap()), 256);
    assert!(cubes(&game) <= 400_000 && game.lacks(256, &RunLog::new(replicator)) == 0);

    let mut apart = drawn(Size::DEFAULT, Edges::None, Cell::default(), "OOO");
    apart.set((0..3).map(|col| Cell::new(0, 30_000 + col)), true);
    assert_eq!(cubes(&Stack::of_life(&apart, 9, 1000, Stop::NEVER).unwrap().0), 30);
}

#[test]
fn a_fit_holds_every_cube_from_any_side_and_a_click_finds_one() {
    let start = drawn(Size::DEFAULT, Edges::None, Cell::new(4, 4), ".OO OO. .O.");
    for (last, orbit, tilt) in
        [(0, 0.0, 0.0), (5, 35.0, 66.0), (150, -120.0, 90.0), (150, 80.0, 20.0)]
    {
        let (stack, _) = Stack::of_life(&start, last, 1 << 20, Stop::NEVER).unwrap();
        let tower = tower(stack, Angles { orbit, tilt });
        let matrix = tower.lens.matrix(Vec2::new(1000.0, 800.0));
        for cube in tower.stack.close_outline(last) {
            let middle = cube.middle - Vec3::Z / 2.0;
            let pixel = tower.lens.pixel_at(middle);
            assert!(ROOM.contains(pixel), "{last} {orbit} {tilt}");
            let drawn_at = (matrix.project_point3(middle).xy() * Vec2::new(1.0, -1.0) + 1.0)
                * Vec2::new(500.0, 400.0);
            assert!(drawn_at.distance(pixel) < 0.01);
        }
        let &spot = tower.stack.layer(last).unwrap().cells.first().unwrap();
        let cell = tower.stack.cell(spot);
        if tilt < 80.0 {
            let pixel = tower.pixels_of(Size::new(1, 1).at(cell)).center();
            assert_eq!(tower.cube_at(pixel), Some((last, cell)));
        }
        assert_eq!(tower.cube_at(ROOM.min - 20.0), None);
    }
}
