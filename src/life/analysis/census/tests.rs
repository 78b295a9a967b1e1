//! The census against published codes, and against its own definition played out naively.

use std::collections::BTreeSet;

use super::{
    chunks::{Chunks, Space},
    groups::Groups,
    identify::{Identifier, Repetition},
    *,
};
use crate::life::{
    Cell, Edges, Grid, Orientation, Rect, Rule, Search, Size, Stop, Stopped,
    naive::{Family, Naive, any_rule_of, drawn, scattered},
};

/// A world of the final cycle, and the period.
fn settle(grid: Grid, max_ticks: u64) -> Option<(Grid, u64)> {
    let census = &mut Census::new(grid.rule());
    let run = Search::new(max_ticks).run(grid, census, Stop::NEVER);
    Some((run.end, run.fate?.period))
}

fn cells(grid: &Grid) -> BTreeSet<Cell> {
    grid.live_cells(Rect::PLANE).collect()
}

fn groups(grid: &Grid, period: u64) -> Vec<BTreeSet<Cell>> {
    let chunks = Chunks::new(Space::of(grid), cells(grid), Stop::NEVER).unwrap().unwrap();
    let groups = Groups::of(chunks, period, Cell::default(), Stop::NEVER).unwrap().unwrap();
    groups.iter().map(|group| group.iter().flat_map(|piece| piece.cells()).collect()).collect()
}

/// The objects that a world ends with, by name, else by code.
fn outcome(grid: Grid) -> String {
    let census = &mut Census::new(grid.rule());
    let run = Search::new(100_000).run(grid, census, Stop::NEVER);
    let objects = run.objects(census, Stop::NEVER).unwrap();
    let counts = ObjectCounts::of(&objects);
    let words = counts.ranked().into_iter().map(|(species, count)| {
        format!("{count} {}", species.name.or(species.apgcode.as_deref()).unwrap_or("edge"))
    });
    words.collect::<Vec<_>>().join(", ")
}

#[test]
fn groups_are_joined_only_where_they_depend_on_each_other() {
    for (picture, expected) in [
        ("OO.OO OO.OO", "2 block"),
        (".O. OOO", "4 blinker"),
        ("OOOOOOO", "4 beehive"),
        ("OO.. O..O ..OO", "1 aircraft carrier"),
        ("..OO ..OO .... OOOO O..O", "1 block on table"),
        ("OO.. O... ...O ..OO", "1 beacon"),
        (".OOOOO. O.....O .OOOOO.", "1 pulsar"),
        ("OOOOOOOOOO", "1 pentadecathlon"),
    ] {
        assert_eq!(
            outcome(drawn(Size::new(40, 40), Edges::Dead, Cell::new(18, 16), picture)),
            expected,
            "{picture}"
        );
    }
}

#[test]
fn edges_and_rules() {
    assert_eq!(outcome(drawn(Size::DEFAULT, Edges::Wrap, Cell::new(-1, -1), "OO OO")), "1 block");
    // A table stands only with its back to the wall, and a line only if it goes right round.
    assert_eq!(outcome(drawn(Size::DEFAULT, Edges::Dead, Cell::new(0, 5), "OOOO O..O")), "1 edge");
    assert_eq!(outcome(drawn(Size::new(2, 8), Edges::Wrap, Cell::new(0, 0), "OOOOOOOO")), "1 edge");
    let mut twins = drawn(Size::new(20, 20), Edges::Wrap, Cell::new(0, 0), ".O. ..O OOO");
    let cells: Vec<_> = twins.live_cells(twins.size().rect()).collect();
    twins.set(cells.iter().map(|&cell| cell + Cell::new(10, 10)), true);
    assert_eq!(outcome(twins), "2 glider");
}

#[test]
fn an_object_has_its_name_under_any_rule_in_which_it_does_the_same() {
    for (rule, picture, expected) in [
        ("B36/S23", "OOO", "1 blinker"),
        ("B3/S2-i34q", ".O. ..O OOO", "1 glider"),
        ("B3/S2-i34q", "OO OO", "1 block"),
        ("B3/S2V", "OO OO", "1 block"),
        ("B3/S012345678", "OO", "1 xs2_3"),
        ("B3/S23/C3", "OO OO", ""),
    ] {
        let grid = drawn(Size::DEFAULT, Edges::None, Cell::default(), picture);
        let grid = grid.reshaped(Size::DEFAULT, rule.parse().unwrap(), Edges::None);
        assert_eq!(outcome(grid), expected, "{rule}");
    }
}

#[test]
fn the_objects_of_soups_are_known_in_any_phase_and_orientation() {
    for entry in &crate::life::library::ENTRIES[..69] {
        let (apgcode, name) = (entry.cells, entry.name);
        let cells = read_apgcode(apgcode).unwrap().unwrap();
        for (ticks, way) in (0..).zip(Orientation::ALL) {
            let size = Size::new(32, 32);
            let turned = || cells.iter().map(|&cell| way.apply(cell - Cell::new(2, 1)));
            let mut torus = Grid::new(size, Rule::CONWAY, Edges::Wrap);
            torus.set(turned().map(|cell| size.wrap(cell)), true);
            let mut plane = Grid::new(size, Rule::CONWAY, Edges::None);
            plane.set(turned(), true);
            for mut grid in [torus, plane] {
                grid.advance(ticks);
                assert_eq!(outcome(grid), format!("1 {name}"), "{apgcode}");
            }
        }
    }
}

#[test]
fn objects_answer_to_their_aliases() {
    for (text, name) in [
        ("LWSS", Some("lightweight spaceship")),
        ("mwss", Some("middleweight spaceship")),
        ("hwss", Some("heavyweight spaceship")),
        ("eater", Some("eater 1")),
        (" Long_Boat", Some("long boat")),
        ("long", None),
    ] {
        assert_eq!(name_for(text), name, "{text}");
    }
    assert!(known_names().all(|name| name_for(name) == Some(name)));
}

fn any_rule(random: &mut fastrand::Rng) -> Rule {
    let families = [Family::LifeLike, Family::NonTotalistic, Family::VonNeumann];
    any_rule_of(families[random.usize(..3)], random)
}

/// Small worlds of any shape, edges and rule, each in its final cycle.
fn cycles(seed: u64, rounds: usize) -> impl Iterator<Item = (Grid, u64)> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..rounds).filter_map(move |round| {
        let most = if round % 3 == 0 { 12 } else { 45 };
        let size = Size::new(random.i64(1..most), random.i64(1..most));
        let rule = match round % 3 {
            0 => any_rule(&mut random),
            1 => Rule::CONWAY,
            // These leave ash in which it matters where a neighbour is.
            _ => ["B3/S2-i34q", "B2-a/S12", "B2i3-q/S23", "B2/S013V"][random.usize(..4)]
                .parse()
                .unwrap(),
        };
        let edges = if random.bool() { Edges::Dead } else { Edges::Wrap };
        settle(scattered(&mut random, size, rule, edges), 1500)
    })
}

#[test]
fn chunks_step_as_the_naive_world_does() {
    let mut random = fastrand::Rng::with_seed(21);
    for round in 0..300 {
        let size = Size::new(random.i64(1..30), random.i64(1..30));
        let rule = if round % 2 == 0 { any_rule(&mut random) } else { Rule::CONWAY };
        let edges = if random.bool() { Edges::Dead } else { Edges::Wrap };
        let grid = scattered(&mut random, size, rule, edges);
        let mut naive = Naive::of(&grid);
        let mut chunks = Chunks::new(Space::of(&grid), cells(&grid), Stop::NEVER).unwrap().unwrap();
        for _ in 0..30 {
            naive.step();
            chunks.step(Stop::NEVER, |_| ()).unwrap();
            let places = (0..size.area()).map(|n| Cell::new(n / size.cols, n % size.cols));
            let live: Vec<_> =
                places.filter(|cell| naive.rows[cell.row as usize][cell.col as usize]).collect();
            assert_eq!((chunks.population(), chunks.cells()), (live.len() as u64, live));
        }
    }
}

#[test]
fn each_object_lives_through_the_cycle_alone() {
    let mut tried = 0;
    for (ash, period) in cycles(8, 150) {
        for group in groups(&ash, period) {
            let mut alone = Grid::new(ash.size(), ash.rule(), ash.edges());
            alone.set(group, true);
            // A ship may end where its twin began, and need many cycles to come round.
            let (since, _) = Naive::of(&alone).cycle(period * 200).unwrap();
            assert_eq!(since, 0);
            tried += 1;
        }
    }
    assert!(tried > 300);
}

#[test]
fn islands_give_the_same_objects_as_groups() {
    let listed = |objects: Vec<Object>| {
        let entry = |object: &Object| format!("{:?} {:?}", object.species(), object.place_at(0));
        objects.iter().map(entry).collect::<BTreeSet<_>>()
    };
    for (ash, period) in cycles(9, 600) {
        let (space, cells) = (Space::of(&ash), Vec::from_iter(cells(&ash)));
        let world = Repetition { space, period, shift: Cell::default(), tick: 0 };
        let by_groups = Identifier::default().objects(cells.iter().copied(), world, Stop::NEVER);
        let mut census = Census::new(space.rule);
        let quickly = census.take_cells(&cells, space.size, space.edges, period, Stop::NEVER);
        assert_eq!(listed(quickly.unwrap()), listed(by_groups.unwrap()));
    }
}

/// A torus of blocks and blinkers, with a glider in a lane along its diagonal.
fn glider_among_ash(side: i64) -> Grid {
    let mut grid = drawn(Size::new(side, side), Edges::Wrap, Cell::default(), ".O. ..O OOO");
    let corners = (0..side / 5).flat_map(|row| (0..side / 5).map(move |col| (5 * row, 5 * col)));
    for (row, col) in corners.filter(|(row, col)| (10..=side - 10).contains(&(row - col).abs())) {
        let shape: &[_] = match (row + col) % 2 {
            0 => &[(0, 0), (0, 1), (1, 0), (1, 1)],
            _ => &[(1, 0), (1, 1), (1, 2)],
        };
        grid.set(shape.iter().map(|(down, along)| Cell::new(row + down, col + along)), true);
    }
    grid
}

#[test]
fn ash_is_not_visited_while_a_glider_goes_round() {
    let grid = glider_among_ash(300);
    let mut chunks = Chunks::new(Space::of(&grid), cells(&grid), Stop::NEVER).unwrap().unwrap();
    let mut visits_after = |ticks| {
        (0..ticks).for_each(|_| chunks.step(Stop::NEVER, |_| ()).unwrap());
        chunks.visits
    };
    let first_ticks = visits_after(2);
    assert!(visits_after(1200) - first_ticks <= 4 * 1200);
    assert_eq!(outcome(grid), "1740 block, 1680 blinker, 1 glider");
}

#[test]
fn an_object_too_large_to_name_is_counted() {
    let mut grid = Grid::new(Size::new(400, 400), "B3/S012345678".parse().unwrap(), Edges::Dead);
    grid.set((0..300 * 400).map(|n| Cell::new(n / 400, n % 400)).chain([Cell::new(390, 9)]), true);
    grid.set((0..400).step_by(2).map(|col| Cell::new(300, col)), true);
    let (grid, period) = settle(grid, 1000).unwrap();
    let objects =
        Census::new(grid.rule()).take(&grid, period, Cell::default(), Stop::NEVER).unwrap();
    let kinds: Vec<_> = objects.iter().map(Object::species).collect();
    assert!(kinds.iter().any(|kind| kind.is_too_large && kind.apgcode.is_none()));
    assert!(kinds.iter().any(|kind| kind.is("xs1_1")));
    assert_eq!(kinds.len(), 2);
}

#[test]
fn a_census_that_would_not_fit_in_memory_is_not_taken() {
    let blocks =
        (0..100 * 100 * 4).map(|n| Cell::new(n / 400 * 3 + n % 2, n / 4 % 100 * 3 + n / 2 % 2));
    let count = |memory| {
        let space = Space { memory, ..Space::plane(Rule::CONWAY) };
        let world = Repetition { space, period: 1, shift: Cell::default(), tick: 0 };
        Identifier::default().objects(blocks.clone(), world, Stop::NEVER).unwrap().len()
    };
    // Too little for the chunks, too little for the gaps between the blocks, and enough.
    assert_eq!([100_000, 1_000_000, 10_000_000].map(count), [0, 0, 10_000]);
}

#[test]
fn a_census_stops_at_whichever_check_it_is_told_to() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    let grid = glider_among_ash(100);
    let take = |allowed: u64| {
        let checks = AtomicU64::new(0);
        let is_requested = || checks.fetch_add(1, Relaxed) >= allowed;
        let objects =
            Census::new(grid.rule()).take(&grid, 400, Cell::default(), Stop::new(&is_requested));
        (objects.map(|objects| objects.len()), checks.into_inner())
    };
    let (_, checks) = take(u64::MAX);
    assert!(checks > 400);
    for allowed in (0..checks).step_by(37) {
        assert_eq!(take(allowed), (Err(Stopped), allowed + 1));
    }
}
