//! Building on the board: the selection, floating pieces and the mirrored pencil.

use bevy::{input::keyboard::Key, prelude::*};

use super::player::Player;
use crate::{
    files::{Seed, WorldOptions},
    game::Phase,
    life::Edges,
    window::input::Modifiers,
};

/// An empty 20x40 board with an L drawn on it, which has no symmetry.
fn with_an_l(edges: Edges) -> Player {
    let world = WorldOptions { edges: Some(edges), ..default() };
    let mut player = Player::with("empty", world, UVec2::new(1280, 720));
    player.type_in("e").drag_cells((4, 4), (6, 4)).drag_cells((6, 5), (6, 5));
    assert_eq!(player.cells(), L);
    player
}

const L: [(i64, i64); 4] = [(4, 4), (5, 4), (6, 4), (6, 5)];

#[test]
fn a_selection_is_dragged_as_one_undo_on_any_edges() {
    for edges in [Edges::Dead, Edges::Wrap, Edges::None] {
        let mut player = with_an_l(edges);
        assert!(player.type_in("m").drag_cells((3, 3), (7, 6)).shows("5 × 4 selected"));
        let moved = L.map(|(row, col)| (row + 3, col + 10));
        assert_eq!(player.drag_cells((5, 5), (8, 15)).cells(), moved);
        assert_eq!(player.press(Key::Delete).cells(), [], "the selection went along");
        assert_eq!(player.control("z").control("z").cells(), L);
        assert_eq!(player.control("y").press(Key::ArrowRight).type_in("r").cells(), moved);
    }
}

#[test]
fn a_piece_crosses_the_edge_of_a_torus_and_is_cut_off_by_a_wall() {
    let dragged = |edges| {
        let mut player = with_an_l(edges);
        player.type_in("m").drag_cells((4, 4), (6, 5)).drag_cells((4, 4), (18, 39));
        player
    };
    let mut torus = dragged(Edges::Wrap);
    assert_eq!(torus.cells(), [(0, 0), (0, 39), (18, 39), (19, 39)]);
    assert_eq!(torus.drag_cells((0, 0), (6, 5)).cells(), L, "it is lifted by any of its corners");
    let mut walled = dragged(Edges::Dead);
    assert!(walled.cells() == [(18, 39), (19, 39)] && walled.shows("2 cells fell outside"));
}

#[test]
fn a_floating_piece_is_steered_by_keys_and_by_buttons() {
    let steered = |steer: &dyn Fn(&mut Player) -> &mut Player| {
        let mut player = with_an_l(Edges::Dead);
        player.type_in("m").drag_cells((4, 3), (6, 5)).press(Key::Enter);
        assert!(!player.shows("Start?") && steer(&mut player).cells() == L && player.at().1 == 0);
        player.press(Key::Enter).cells()
    };
    let turned = [(5, 3), (5, 4), (5, 5), (6, 3)];
    assert_eq!(steered(&|player| player.type_in("r")), turned);
    assert_eq!(steered(&|player| player.type_in("rrrr")), L);
    assert_eq!(steered(&|player| player.type_in("f")), [(4, 4), (5, 4), (6, 3), (6, 4)]);
    assert_eq!(steered(&|player| player.type_in("F")), [(4, 4), (4, 5), (5, 4), (6, 4)]);
    assert_eq!(steered(&|player| player.type_in(".")), [(5, 3), (5, 4), (6, 4), (6, 5)]);
    let nudged = L.map(|(row, col)| (row + 1, col - 1));
    assert_eq!(steered(&|player| player.press(Key::ArrowDown).press(Key::ArrowLeft)), nudged);
    assert_eq!(steered(&|player| player.click("Turn").click("↓").click("↑")), turned);

    let mut player = with_an_l(Edges::Dead);
    player.control("a").press(Key::Enter).type_in("r").press(Key::Escape);
    assert!(player.cells() == L && player.shows("Start?") && player.shows("20 × 40 selected"));
}

#[test]
fn a_pattern_floats_under_the_pointer_until_a_click() {
    let mut player = with_an_l(Edges::None);
    player.type_in("oblock").press(Key::Enter).point_at(12, 30);
    assert!(player.cells() == L && player.shows("2 × 2 at row 11, column 29"));
    let block = [(14, 19), (14, 20), (15, 19), (15, 20)];
    assert_eq!(player.drag_cells((15, 20), (15, 20)).cells(), [L, block].concat());
    assert_eq!(player.control("z").cells(), L);
}

#[test]
fn a_box_is_made_by_keys_alone() {
    let mut player = with_an_l(Edges::Dead);
    let (shift, control) =
        (Modifiers { shift: true, ..default() }, Modifiers { control: true, ..default() });
    player.type_in("m").press_with(Key::ArrowDown, shift).press_with(Key::ArrowDown, shift);
    player.press_with(Key::ArrowLeft, control).press_with(Key::ArrowUp, control);
    assert_eq!(player.press(Key::Delete).cells(), [(4, 4), (6, 5)]);
}

#[test]
fn the_pencil_mirrors_a_stroke_as_one_undo() {
    let mut player = Player::new("empty");
    assert_eq!(player.get::<Seed>().name(), "empty");
    for expected in [
        vec![(2, 15), (2, 24)],
        vec![(2, 15), (2, 24), (17, 15), (17, 24)],
        vec![(2, 15), (5, 27), (14, 12), (17, 24)],
        vec![(2, 15)],
    ] {
        assert_eq!(player.type_in("k").drag_cells((2, 15), (2, 15)).cells(), expected);
        assert_eq!(player.control("z").cells(), []);
    }
}

#[test]
fn a_new_board_is_like_this_one_with_the_pencil_on() {
    let mut player = Player::new("pulsar");
    assert!(!player.point_at(3, 3).shows("row 3"), "the pointer has only arrived");
    assert!(player.point_at(3, 4).shows("row 3, column 4") && !player.type_in("y").shows("row 3"));
    player.wait(0.6).control("n");
    assert_eq!(
        (player.at(), player.get::<Seed>().name()),
        ((Phase::AwaitStart, 0), "empty".to_owned())
    );
    assert_eq!(player.drag_cells((19, 39), (19, 39)).cells(), [(19, 39)]);
}

#[test]
fn a_piece_waits_while_the_pointer_goes_to_its_buttons() {
    let mut player = with_an_l(Edges::Dead);
    player.type_in("oblock").press(Key::Enter).point_at(10, 20).wait(0.5);
    for row in 11..20 {
        player.point_at(row, 20);
    }
    assert!(player.type_in("n").shows("Put the piece down") && !player.has_left());
    let block = [(10, 19), (10, 20), (11, 19), (11, 20)];
    assert_eq!(player.click("↓").click("Put down").cells(), [L, block].concat());
}

#[test]
fn a_piece_that_is_put_back_is_no_edit_and_one_too_large_for_a_torus_says_so() {
    let mut player = Player::new("pulsar");
    assert!(!player.control("a").press(Key::Enter).press(Key::Enter).shows("edited"));

    let mut player = with_an_l(Edges::Wrap);
    player.drag_cells((0, 39), (0, 39)).control("a").press(Key::Enter).type_in("r");
    assert!(player.press(Key::Enter).shows("1 cell fell outside") && player.cells().len() == 4);
}

#[test]
fn an_undone_piece_floats_again_as_it_was() {
    let mut player = Player::new("empty");
    player.type_in("eoglider").press(Key::Enter).type_in("r").press(Key::ArrowDown);
    let turned = player.press(Key::Enter).cells();
    assert!(player.control("z").cells().is_empty() && player.shows("Put down"));
    assert!(player.control("y").cells() == turned && !player.shows("Put down"));
    let beside: Vec<_> = turned.iter().map(|&(row, col)| (row, col + 1)).collect();
    assert_eq!(player.control("z").press(Key::ArrowRight).press(Key::Enter).cells(), beside);
    assert!(player.control("z").press(Key::Escape).shows("Start?"));
}

#[test]
fn a_floating_piece_tells_what_would_become_of_the_world() {
    let mut player = with_an_l(Edges::Dead);
    player.type_in("oblinker").press(Key::Enter).point_at(14, 30);
    player.wait_for("Oscillating with period 2 since tick 3: 1 beehive and 1 blinker");
    assert!(player.cells() == L && !player.press(Key::Escape).shows("With it here"));
}
