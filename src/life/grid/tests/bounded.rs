//! Boxes and tori against the naive stepper: every instruction set, thread count and split into calls.

use fastrand::Rng;

use crate::life::{
    Cell, Edges, Grid, Rect, Rule, Size,
    engine::kernel::InstructionSet,
    naive::{Naive, any_rule, drawn, scattered},
};

/// Advances by each of `calls` in turn, comparing cells, tick and stasis after each.
fn check(start: &Grid, calls: &[u64]) {
    let mut naive = Naive::of(start);
    let mut tick = 0;
    let expected: Vec<_> = calls
        .iter()
        .map(|&ticks| {
            let stasis = (0..ticks).any(|_| {
                tick += 1;
                !naive.step()
            });
            (naive.clone(), tick, stasis)
        })
        .collect();
    for (name, instructions) in InstructionSet::available() {
        let mut grid = start.clone();
        grid.stepper.instructions = instructions;
        for (&ticks, (cells, tick, stasis)) in calls.iter().zip(&expected) {
            let context = format!(
                "{name}, {} {:?} {}, tick {tick} of {calls:?}",
                grid.size(),
                grid.edges(),
                grid.rule()
            );
            assert_eq!((grid.advance(ticks), grid.tick()), (*stasis, *tick), "{context}");
            assert!(Naive::of(&grid) == *cells, "{context}");
            assert_eq!(
                grid.population(),
                cells.rows.iter().flatten().filter(|&&alive| alive).count() as u64,
                "{context}"
            );
        }
    }
}

fn any_calls(random: &mut Rng) -> Vec<u64> {
    (0..4).map(|_| *random.choice(&[0, 1, 1, 2, 3, 15, 16, 17, 32, 41]).unwrap()).collect()
}

#[test]
fn every_awkward_size_under_any_rule_and_edges() {
    let mut random = Rng::with_seed(1);
    let widths =
        [1, 2, 3, 15, 16, 17, 63, 64, 65, 255, 256, 257, 479, 480, 481, 495, 496, 497, 961];
    let heights = [1, 2, 3, 5, 17, 255, 256, 257, 271, 513];
    let sizes = widths.iter().flat_map(|&cols| [1, 2, 19].map(|rows| Size::new(rows, cols)));
    for size in
        sizes.chain(heights.iter().flat_map(|&rows| [1, 21].map(|cols| Size::new(rows, cols))))
    {
        for edges in [Edges::Dead, Edges::Wrap] {
            for rule in [Rule::CONWAY, any_rule(&mut random)] {
                check(&scattered(&mut random, size, rule, edges), &any_calls(&mut random));
            }
        }
    }
}

#[test]
fn colonies_on_the_seams_of_tiles_and_of_the_world() {
    let mut random = Rng::with_seed(2);
    for (size, edges) in [
        (Size::new(259, 483), Edges::Wrap),
        (Size::new(300, 520), Edges::Wrap),
        (Size::new(262, 490), Edges::Dead),
    ] {
        let mut grid = Grid::new(size, Rule::CONWAY, edges);
        for seam in [(0, 0), (256, 480), (0, 480), (256, 0), (256, 200), (100, 480)] {
            let mut near = || random.i64(-7..7);
            grid.set((0..80).map(|_| size.wrap(Cell::new(seam.0 + near(), seam.1 + near()))), true);
        }
        check(&grid, &[160, 1, 1, 7, 7, 7, 64]);
    }
}

#[test]
fn dense_tiles_whose_halves_are_woven() {
    let mut random = Rng::with_seed(7);
    for size in [Size::new(100, 250), Size::new(258, 481), Size::new(390, 730)] {
        for edges in [Edges::Dead, Edges::Wrap] {
            for rule in [Rule::CONWAY, any_rule(&mut random)] {
                check(&scattered(&mut random, size, rule, edges), &[16, 7, 6]);
            }
        }
    }
}

#[test]
fn busy_tiles_with_dead_rows_at_their_seams() {
    let mut random = Rng::with_seed(9);
    let size = Size::new(4 * 256, 40);
    for edges in [Edges::Dead, Edges::Wrap] {
        let mut grid = scattered(&mut random, size, Rule::CONWAY, edges);
        for gap in [246..266, 500..512, 768..790] {
            grid.set(Rect::new(gap, 0..size.cols).cells(), false);
        }
        check(&grid, &[16, 16, 1, 5, 32]);
    }
}

#[test]
fn tiles_are_not_replaced_while_others_still_read_them() {
    let mut random = Rng::with_seed(8);
    // The last row of tiles is thinner than the halo, so on a torus two rows read the first.
    for size in [Size::new(256 * 26 + 3, 9), Size::new(256 * 8 + 3, 483)] {
        for edges in [Edges::Dead, Edges::Wrap] {
            check(&scattered(&mut random, size, Rule::CONWAY, edges), &[16, 2]);
        }
    }
}

#[test]
fn a_glider_wakes_a_settled_tile() {
    for edges in [Edges::Dead, Edges::Wrap] {
        let mut grid = drawn(Size::new(290, 520), edges, Cell::new(220, 444), ".O. ..O OOO");
        grid.set(
            [(262, 486), (262, 487), (262, 488), (268, 482), (268, 483), (269, 482), (269, 483)]
                .map(|(row, col)| Cell::new(row, col)),
            true,
        );
        check(&grid, &[320]);
    }
}

#[test]
fn an_edit_wakes_a_sleeping_world() {
    let mut grid = drawn(Size::new(300, 600), Edges::Dead, Cell::new(5, 5), "OOO");
    grid.advance(64);
    grid.set([Cell::new(280, 500)], true);
    grid.advance(16);
    assert_eq!(grid.population(), 3);
}

#[test]
fn stasis_is_found_at_its_exact_tick() {
    let mut random = Rng::with_seed(3);
    for _ in 0..60 {
        let size = Size::new(random.i64(3..12), random.i64(3..12));
        check(&scattered(&mut random, size, Rule::CONWAY, Edges::Dead), &[random.u64(..40), 200]);
    }
}

#[test]
fn quiet_rows_between_busy_ones_do_not_hide_stasis() {
    // With no births, lines burn from both ends. These reach both sides of a tile, 32 rows apart.
    let mut grid = Grid::new(Size::new(66, 480), "B/S23".parse().unwrap(), Edges::Dead);
    for row in [0, 32, 64] {
        grid.set((0..40).chain(440..480).map(|col| Cell::new(row, col)), true);
    }
    // This one outlasts them, in rows that were at first passed over.
    grid.set((200..280).map(|col| Cell::new(48, col)), true);
    for batch in [1, 3, 16] {
        check(&grid, &vec![batch; 48 / batch as usize]);
    }
}

#[test]
fn any_number_of_threads() {
    let mut random = Rng::with_seed(4);
    for (threads, edges) in [(1, Edges::Dead), (2, Edges::Wrap), (3, Edges::Dead)] {
        let grid = scattered(&mut random, Size::new(1030, 1930), Rule::CONWAY, edges);
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| check(&grid, &[18]));
    }
}
