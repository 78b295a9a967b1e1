//! What a user does in the window, and then sees there.

mod keeping;
mod panels;
mod player;
mod small;
mod takes;
mod tower;
mod workbench;

use bevy::{input::keyboard::Key, prelude::*};

use self::player::Player;
use super::{
    commands::{Command, DocumentCommand},
    input::Modifiers,
    notice::Notice,
    wake::Wake,
};
use crate::{
    files::WorldOptions,
    game::Phase,
    life::{self, Cell, Edges, Grid},
    scene::Viewport,
};

fn on_the_plane() -> WorldOptions {
    WorldOptions { edges: Some(Edges::None), ..default() }
}

#[test]
fn the_classroom_game_by_mouse_and_an_idle_prompt_asks_for_no_frames() {
    let mut player = Player::new("pulsar");
    assert!(player.shows("Start? (y or n):"));
    assert_eq!(player.click("Yes").wait(1.3).at(), (Phase::AwaitContinue, 4));
    assert!(player.shows("Continue? (y or n):") && !player.shows("Start?"));
    assert_eq!(player.get::<Wake>().0, None);
    assert!(player.click("No").has_left());
}

#[test]
fn after_stasis_it_counts_down_unless_the_user_wants_to_stay() {
    let mut player = Player::new("block");
    assert!(
        player.type_in("y").wait(0.3).shows("Closing in 3") && player.shows("no change at tick")
    );
    assert!(!player.wait(2.7).has_left() && player.shows("Closing in 1"));
    assert!(player.wait(0.3).has_left());

    for (seed, before, after) in [("block", "y", "a"), ("block", "ty", ""), ("soup:0", "y", "")] {
        let mut player = Player::new(seed);
        player.type_in(before).wait(1.0).type_in(after).wait(4.0);
        assert!(!player.has_left() && player.shows("Finished. r replays"), "{seed} {before}");
    }
}

#[test]
fn the_bar_has_tooltips_menus_and_a_timeline() {
    let mut player = Player::new("pulsar");
    let over_draw = player.place_of("Draw").unwrap().center();
    let event = player.moved_to(over_draw);
    assert!(player.send(vec![event]).shows("Pencil on or off") && player.place_of("e").is_some());

    assert!(player.click("View").click("Population graph").shows("peak 48"));
    assert!(!player.shows("Next theme"), "choosing closes the menu");
    assert!(
        !player.click("View").click("World").shows("Next theme") && player.shows("A fresh soup")
    );
    assert!(!player.press(Key::Escape).shows("A fresh soup"));

    player.click("Play").wait(1.3);
    let (left, right) = (player.place_of("→").unwrap(), player.place_of("−").unwrap());
    let middle = Vec2::new(left.max.x.midpoint(right.min.x), left.center().y);
    assert_eq!(player.drag(middle, middle).at().1, 2);
    assert_eq!(player.drag(middle, middle.with_x(0.0)).at().1, 0);
    assert_eq!(player.drag(middle, middle.with_x(1279.0)).at().1, 4);
}

#[test]
fn notices_stack_wrap_and_cover_no_other_words() {
    let long = "a notice so long that it has to wrap, whatever the width of the window; ".repeat(3);
    let flat = WorldOptions { rows: Some(4), cols: Some(200), ..default() };
    for (world, size, keys) in [
        (default(), UVec2::new(1280, 720), ""),
        (default(), UVec2::new(1280, 720), "h"),
        (default(), UVec2::new(640, 480), ""),
        (default(), UVec2::new(360, 640), "o"),
        (flat, UVec2::new(1280, 720), ""),
        (on_the_plane(), UVec2::new(800, 560), ""),
    ] {
        let mut player = Player::with("blinker", world, size);
        player.press(Key::ArrowRight).press(Key::ArrowRight).type_in(keys);
        player.app.world_mut().trigger(Notice::Show(long.clone()));
        player.app.world_mut().trigger(Notice::Show("notice".to_owned()));
        let texts = player.wait(0.1).texts();
        let (notices, others): (Vec<_>, Vec<_>) =
            texts.iter().partition(|(text, _)| text.contains("notice"));
        assert_eq!(notices.len(), 2, "{size} {keys}");
        // An open panel has veiled the captions already.
        let is_veiled =
            |text: &str| !keys.is_empty() && ["blinker", "population", "3", "800"].contains(&text);
        for (notice, place) in &notices {
            assert!(place.min.x >= 0.0 && place.max.x <= size.x as f32, "{size}: {place:?}");
            let is_covered = |(text, other): &&&(String, Rect)| {
                text != notice && !is_veiled(text) && !place.intersect(*other).is_empty()
            };
            assert_eq!(others.iter().chain(&notices).find(is_covered), None, "{size} {keys}");
        }
        assert!(!player.wait(12.0).shows("notice"));
    }
}

#[test]
fn modifiers_come_with_each_press() {
    let mut player = Player::new("pulsar");
    let (control, alt) =
        (Modifiers { control: true, ..default() }, Modifiers { alt: true, ..default() });
    let (cell, letter) = (player.middle_of(0, 0), |letter: &str| Key::Character(letter.into()));
    assert_eq!(player.type_in("e").drag(cell, cell).get::<Grid>().population(), 49);
    assert_eq!(player.press_with(letter("z"), control).get::<Grid>().population(), 48);
    assert_eq!(player.press_with(letter("y"), alt).at().0, Phase::AwaitStart);
    assert_eq!(player.type_in("y").at().0, Phase::Running);
}

#[test]
fn zooming_eases_about_the_pointer_and_rests_on_whole_pixels() {
    let large = WorldOptions { rows: Some(1000), cols: Some(1000), ..default() };
    let mut player = Player::with("R-pentomino", large, UVec2::new(1280, 720));
    let pointer = player.middle_of(500, 500) + Vec2::new(3.0, -2.0);
    let under = player.get::<Viewport>().point_at(pointer);
    player.scroll(pointer, 14.0);
    assert!(!player.get::<Viewport>().is_crisp);
    let viewport = *player.wait(1.0).get::<Viewport>();
    assert!(viewport.is_crisp && viewport.view.pitch.fract() == 0.0 && viewport.view.pitch > 8.0);
    assert!(viewport.point_at(pointer).distance(under) * viewport.view.pitch <= 1.0);

    assert_eq!(
        player.type_in("f").wait(1.0).get::<Viewport>().visible.size(),
        life::Size::new(1000, 1000)
    );
    let seen = player.type_in("f").wait(1.0).get::<Viewport>().visible;
    assert!(seen.size().rows < 12 && seen.encloses(player.get::<Grid>().live_box().unwrap()));
}

#[test]
fn on_the_plane_the_camera_follows_until_it_is_panned() {
    let mut player = Player::with("glider", on_the_plane(), UVec2::new(1280, 720));
    let is_in_view = |player: &Player| {
        player.get::<Viewport>().visible.encloses(player.get::<Grid>().live_box().unwrap())
    };
    player.app.world_mut().write_message(crate::game::GameAction::Seek(4000));
    assert!(is_in_view(player.wait(3.0)) && player.at().1 == 4000);
    player.drag(Vec2::new(1200.0, 300.0), Vec2::new(10.0, 300.0)).press(Key::ArrowRight);
    assert!(!is_in_view(player.wait(3.0)));
    assert!(is_in_view(player.type_in("c").wait(5.0)) && player.get::<Viewport>().is_crisp);

    // The pencil works where rows and columns are negative.
    player.type_in("r").wait(5.0).scroll(Vec2::new(640.0, 300.0), -8.0).wait(1.0);
    let cell = player.middle_of(-3, -7);
    assert!(player.type_in("e").drag(cell, cell).get::<Grid>().get(Cell::new(-3, -7)));
    assert_eq!(player.wait(1.0).middle_of(-3, -7), cell, "the board moved under the pencil");
}

#[test]
fn the_colony_stays_in_view_when_a_sleeping_window_shrinks() {
    let mut player = Player::with("gosper-gun", on_the_plane(), UVec2::new(1280, 720));
    player.wait(5.0).resize_at_rest(700, 450);
    assert!(player.get::<Viewport>().visible.encloses(player.get::<Grid>().live_box().unwrap()));
}

#[test]
fn options_belong_to_the_first_seed_and_a_later_one_gets_its_own_world() {
    let folder = tempfile::tempdir().unwrap();
    let (plane, walled) = (folder.path().join("glider.rle"), folder.path().join("walled.rle"));
    std::fs::write(&plane, "bo$2bo$3o!").unwrap();
    std::fs::write(&walled, "x = 3, y = 3, rule = B3/S23:P9,9\nbo$2bo$3o!").unwrap();
    let rule = "B36/S23".parse().ok();
    let boxed = WorldOptions { rows: Some(20), rule, ..default() };
    let mut player = Player::with(plane.to_str().unwrap(), boxed, UVec2::new(1280, 720));
    player.app.world_mut().write_message(crate::game::GameAction::Seek(30));
    assert!(player.wait(1.0).shows("wall"));
    let grid = player.type_in("u").wait(1.0).get::<Grid>();
    assert_eq!((grid.edges(), grid.tick(), grid.population()), (Edges::None, 30, 5));
    assert!(player.shows("c/4") && player.shows("Start?"));

    let world = |player: &Player| (player.get::<Grid>().edges(), player.get::<Grid>().rule());
    assert_eq!(world(player.type_in("s")), (Edges::None, rule.unwrap()));
    for (path, edges) in [(walled, Edges::Dead), (plane, Edges::None)] {
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        player.app.world_mut().trigger(Command::Document(DocumentCommand::Open(path)));
        assert_eq!(world(player.wait_for_seed(&name)), (edges, life::Rule::CONWAY));
    }
    assert_eq!(
        world(player.type_in("opulsar").press(Key::Enter)),
        (Edges::Dead, life::Rule::CONWAY)
    );
}

#[test]
fn explain_mode_states_the_rule_and_speaks_of_the_cell_that_is_pointed_at() {
    let mut player = Player::new("empty");
    player.type_in("e").drag_cells((0, 0), (0, 2));
    assert!(!player.shows("neighbours"));
    player.type_in("x").wait(2.0);
    for rule in ["underpopulation", "2 or 3 neighbours: survives", "overpopulation", "is born"] {
        assert!(player.shows(rule), "{rule}");
    }
    assert!(player.get::<Viewport>().view.pitch >= 40.0, "it comes near enough to be read");

    assert!(player.point_at(0, 0).shows("Alive with 1 neighbour: dies of underpopulation"));
    assert!(player.shows("5 cells beyond the wall are not counted"));
    assert_eq!(player.texts().iter().filter(|(text, _)| text == "×").count(), 5);
    assert!(player.point_at(1, 1).shows("Dead with 3 neighbours: is born."));
    assert!(!player.type_in("x").wait(2.0).shows("neighbours"));
    assert_eq!(player.get::<Viewport>().visible.size(), life::Size::DEFAULT);
}

#[test]
fn a_file_is_headed_by_its_patterns_own_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("download-3.rle");
    std::fs::write(&path, "#N Little ship\nbo$2bo$3o!").unwrap();
    let mut player = Player::new(path.to_str().unwrap());
    assert!(player.shows("Little ship") && !player.shows("download-3"));
}
