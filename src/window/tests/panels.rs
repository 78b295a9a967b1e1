//! The panels: the library, the world, going to a tick, the facts of a pattern, and files.

use bevy::{input::keyboard::Key, prelude::*};

use super::player::Player;
use crate::{
    files::{BundledSeed, Seed, WorldOptions},
    game::Phase,
    life::{Edges, Grid, Size},
    window::commands::Panel,
};

#[test]
fn a_panel_takes_the_keyboard() {
    let mut player = Player::new("pulsar");
    player.type_in("o").press(Key::ArrowDown).press(Key::Enter);
    let names: Vec<_> = BundledSeed::all().map(|seed| seed.name).collect();
    assert_eq!(
        (player.shows("Esc closes"), player.get::<Seed>().name()),
        (false, names[0].to_owned())
    );

    player.type_in("o").press(Key::ArrowDown).press(Key::ArrowRight).press(Key::ArrowDown);
    assert_eq!(player.press(Key::Tab).at().1, 0, "the arrows are not the game's");
    assert_eq!(player.press(Key::Enter).get::<Seed>().name(), names[9]);
    assert!(!player.type_in("h").press(Key::Escape).shows("Controls"));
    assert_eq!(player.press(Key::ArrowRight).at().1, 1);
}

#[test]
fn a_panel_that_does_not_fit_scrolls_by_key_and_by_wheel() {
    let mut player = Player::with("pulsar", default(), UVec2::new(420, 360));
    assert!(player.type_in("h").shows("Answer yes") && !player.shows("Cancel it"));
    assert!(player.press(Key::End).shows("Cancel it") && !player.shows("Answer yes"));
    assert!(player.scroll(Vec2::new(200.0, 180.0), 199.0).shows("Answer yes"));
    assert_eq!(player.click("One tick on").at().1, 1);
    assert!(!player.shows("Controls"));
}

#[test]
fn nothing_spills_out_of_a_panel_in_a_narrow_window() {
    for size in [UVec2::new(360, 640), UVec2::new(400, 400)] {
        let mut player = Player::with("pulsar", default(), size);
        for key in ["j", "i", "w", "o", "h", "^o", "^S"] {
            match key.strip_prefix('^') {
                Some(key) => player.control(key),
                None => player.type_in(key),
            };
            let world = player.wait(0.2).app.world_mut();
            let mut cards = world.query_filtered::<&ComputedNode, With<DespawnOnExit<Panel>>>();
            let ComputedNode { content_size, size: card, .. } = cards.single(world).unwrap();
            assert!(content_size.y <= card.y + 1.0, "{key} in {size}: {content_size} in {card}");
            player.press(Key::Escape);
        }
    }
}

#[test]
fn the_library_is_searched_as_one_types_and_opening_can_be_undone() {
    let mut player = Player::new("pulsar");
    player.press(Key::ArrowRight).type_in("o").press(Key::ArrowDown).type_in("weekend");
    assert!(player.shows("weekender (David Eppstein, 2000)") && !player.shows("blinker"));
    assert!(player.type_in("ynq").shows("Nothing matches") && !player.has_left());
    for _ in 0..3 {
        player.press(Key::Backspace);
    }
    player.press(Key::Enter);
    assert_eq!(player.get::<Seed>().name(), "weekender");
    assert_eq!((player.get::<Grid>().edges(), player.at()), (Edges::None, (Phase::AwaitStart, 0)));
    assert_eq!((player.control("z").get::<Seed>().name(), player.at().1), ("pulsar".into(), 1));
    assert_eq!(player.control("Z").get::<Seed>().name(), "weekender");

    player.type_in("o").click("Float it over this world").type_in("block").press(Key::Enter);
    assert!(player.shows("Put down") && player.get::<Seed>().name() == "weekender");
}

#[test]
fn the_world_panel_keeps_the_cells_and_warns_before_it_cuts_any_off() {
    let mut player = Player::new("pulsar");
    player.type_in("w15").press(Key::Tab).type_in("17").click("Torus").click("HighLife");
    let grid = player.click("Apply").get::<Grid>();
    assert_eq!((grid.size(), grid.edges()), (Size::new(15, 17), Edges::Wrap));
    assert_eq!((grid.rule().to_string(), grid.population()), ("B36/S23".to_owned(), 48));

    assert!(player.type_in("w0").press(Key::Enter).shows("The rows must be a number from 1"));
    assert!(player.type_in("11").press(Key::Enter).shows("This would cut off 12 cells"));
    assert_eq!(player.get::<Grid>().population(), 48);
    assert_eq!(player.press(Key::Enter).get::<Grid>().population(), 36);

    assert_eq!(player.control("z").get::<Grid>().population(), 48);
    let grid = player.control("z").get::<Grid>();
    assert_eq!((grid.size(), grid.edges(), grid.population()), (Size::DEFAULT, Edges::Dead, 48));
}

#[test]
fn a_typed_tick_is_gone_to_ahead_and_back() {
    let mut player = Player::new("pulsar");
    let start = player.cells();
    assert!(player.type_in("jsoon").press(Key::Enter).shows("Give a whole number"));
    player.press(Key::Escape).type_in("j3,000").press(Key::Enter).wait_for("Start?");
    assert_eq!((player.at().1, player.cells()), (3000, start.clone()));
    player.type_in("j7").click("Go").wait_for("Start?");
    assert!(player.at().1 == 7 && player.cells() != start);
}

#[test]
fn the_about_panel_tells_what_a_pattern_or_a_selection_is() {
    let mut player = Player::new("copperhead");
    player.type_in("i").wait_for("xq10_");
    for words in ["zdr", "2016", "c/10 orthogonal", "1 copperhead", "cells at tick 0", "Copy"] {
        assert!(player.shows(words), "{words}");
    }

    let torus = WorldOptions { edges: Some(Edges::Wrap), ..default() };
    let mut player = Player::with("empty", torus, UVec2::new(1280, 720));
    player.type_in("eoglider").press(Key::Enter).drag_cells((0, 0), (0, 0));
    assert!(player.type_in("i").wait_for("xq4_153").shows("20 × 40, from row 0"));

    let mut player = Player::new("glider.seed");
    assert!(player.type_in("i").wait_for("xq4_153").shows("Moving at c/4 diagonal"));
    player.press(Key::Escape).type_in("e").drag_cells((17, 30), (17, 32));
    player.type_in("m").drag_cells((16, 29), (18, 33)).type_in("i").wait_for("xp2_7");
    assert!(player.shows("The selection") && player.shows("1 × 3, from row 17, column 30"));
}

#[test]
fn files_are_saved_and_opened_by_name_and_never_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().join("mine").display().to_string();
    let mut player = Player::new("glider.seed");
    let glider = player.cells();
    player.control("S").type_in(&name).click(".seed").click("Save").wait_for_files();
    let saved = || std::fs::read_to_string(format!("{name}.seed")).unwrap();
    assert_eq!((saved().lines().count(), saved().matches('1').count()), (20, 5));

    player.control("n").control("S").type_in(&format!("{name}.seed")).press(Key::Enter);
    assert!(player.shows("already exists") && saved().contains('1'));
    player.press(Key::Escape).control("o").type_in(&name).press(Key::Enter);
    assert!(player.wait_for("cannot read").shows("Esc closes") && player.cells().is_empty());
    assert_eq!(
        player.type_in(".seed").press(Key::Enter).wait_for_seed("mine.seed").cells(),
        glider
    );

    player.control("n").control("S").type_in(&format!("{name}.seed"));
    assert!(
        !player.press(Key::Enter).press(Key::Enter).wait_for_files().shows("Esc closes")
            && !saved().contains('1')
    );
}

#[test]
fn a_jump_past_the_end_of_the_plane_is_refused_and_loses_nothing() {
    let mut player = Player::new("copperhead");
    player.press(Key::ArrowRight).type_in("j10^18").press(Key::Enter).wait_for("too far");
    assert_eq!((player.at(), player.has_left()), ((Phase::AwaitStart, 1), false));
}

#[test]
fn a_long_way_between_walls_offers_a_jump_without_them() {
    // On this torus the glider comes round only after billions of ticks.
    let (rows, cols, edges) = (Some(65_521), Some(65_519), Some(Edges::Wrap));
    let torus = WorldOptions { rows, cols, edges, ..default() };
    let mut player = Player::with("glider", torus, UVec2::new(1280, 720));
    player.type_in("j1e12").press(Key::Enter).wait_for("with no walls");
    player.type_in("u").wait_for("Start?");
    assert_eq!(player.at(), (Phase::AwaitStart, 1_000_000_000_000));
}

#[test]
#[cfg(unix)]
fn esc_gives_up_a_file_that_is_still_being_read() {
    let mut player = Player::new("block");
    // Reading a FIFO lasts until someone writes to it.
    let path = player.folder.path().join("slow");
    assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
    player.control("o").type_in(path.to_str().unwrap()).press(Key::Enter).wait_for("Reading");
    assert!(!player.press(Key::Escape).wait(15.0).shows("Reading"));
    std::fs::write(path, "3o!").unwrap();
    assert_eq!(player.wait(1.0).get::<Seed>().name(), "block");
}

#[test]
fn a_wish_finds_soups_and_a_click_plays_one() {
    let mut player = Player::new("glider");
    player.type_in("F").click("Dies out").wait(0.2).wait_for(" ticks");
    let (_, caption) =
        player.texts().into_iter().find(|(text, _)| text.ends_with(" ticks")).unwrap();
    player.drag(caption.center(), caption.center());
    player.wait_until("it plays", |player| player.at().0 == Phase::Running);
    let mut world = player.get::<Seed>().grid.clone();
    assert!(world.bounds().is_none() && world.population() > 0);
    assert!(world.advance(20_000) && world.population() == 0);
}
