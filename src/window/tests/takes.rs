//! Takes as the window keeps and plays them, and the tour.

use bevy::{input::keyboard::Key, prelude::*};

use super::player::Player;
use crate::{
    capture::{Scene, Script, text_of_take},
    files::{Seed, SettingsFile},
    game::{Flow, GameAction, Leash, Phase, Rehearsal, Take, Timeline, WorldAction},
    life::{Change, Edges, Grid, Size, Stop},
    window::commands::{Command, PlayScenes},
};

fn read(text: &str) -> Vec<Scene> {
    let scenes = Script::read(SettingsFile::new("take", text)).and_then(|it| it.scenes(None));
    scenes.unwrap_or_else(|error| panic!("{error}\n{text}"))
}

impl Player {
    fn take(&self) -> String {
        text_of_take(self.get::<Take>()).unwrap()
    }

    fn give(&mut self, event: impl for<'a> Event<Trigger<'a>: Default>) -> &mut Self {
        self.app.world_mut().trigger(event);
        self.app.world_mut().flush();
        self.wait(0.04)
    }

    fn do_anything(&mut self, random: &mut fastrand::Rng) {
        let mut cell = || (random.i64(4..12), random.i64(4..16));
        let (from, to) = (cell(), cell());
        match random.u32(..22) {
            0..=4 => self.type_in("y"),
            5 => self.press(Key::Space),
            6 | 7 => self.press(Key::ArrowLeft),
            8 => self.press(Key::ArrowRight),
            9 | 10 => self.type_in(["+", "++", "-", "0"][random.usize(..4)]),
            11 => self.type_in(["r", "s", "u", "k", "x"][random.usize(..5)]),
            12 | 13 => self.type_in("e").drag_cells(from, to).type_in("e"),
            14 => self
                .type_in("m")
                .drag_cells(from, to)
                .press(Key::Enter)
                .type_in("r")
                .press(Key::Enter),
            15 | 16 => self.control("z"),
            17 => self.control("Z"),
            18 => self.press(Key::Delete).press(Key::Escape),
            19 => self.give(Command::Game(GameAction::Seek(random.u64(..60)))),
            20 => self.scroll(self.middle_of(from.0, from.1), 1.0).type_in("f"),
            _ => {
                let (size, edges) = (Size::new(from.0 + 14, to.1 + 20), Edges::Wrap);
                let rule = ["B3/S23", "B36/S23", "345/2/4"][random.usize(..3)].parse().unwrap();
                let change = Change::World { size, rule, edges };
                self.app.world_mut().write_message(WorldAction::Edit { change, continues: false });
                self.wait(0.04)
            }
        };
    }
}

#[test]
fn a_random_play_saved_and_replayed_passes_through_the_same_worlds() {
    let (mut random, mut ticks) = (fastrand::Rng::with_seed(29), 0);
    for seed in ["diehard", "soup:7", "R-pentomino", "empty", "seeds/diehard.seed"] {
        let (mut player, mut seen) = (Player::new(seed), Vec::new());
        for _ in 0..30 {
            player.do_anything(&mut random);
            player.wait(0.02 * random.u32(1..25) as f32);
            player.wait_until("the replay", |player| !player.get::<Timeline>().is_replaying());
            // A move's tick pins the world at its second. Between moves, only the speed does.
            if player.get::<Flow>().is_playing() && random.bool() {
                player.give(Command::Game(GameAction::Pause));
            }
            if !player.get::<Flow>().is_playing() {
                // A jump is drawn out over this long.
                player.wait(0.62);
                let (second, phase) = (player.get::<Take>().length(), player.at().0);
                seen.push((second, player.get::<Grid>().clone(), phase));
            }
        }
        let (text, end) = (player.take(), player.get::<Take>().length());
        seen.push((end, player.get::<Grid>().clone(), player.at().0));
        let scene = read(&text).remove(0);
        let mut game = Rehearsal::new(&scene.game, scene.moves());
        for (second, world, phase) in seen {
            game.go_to(second + 0.005, Stop::NEVER).unwrap();
            let is_same = game.grid().is_same_world(&world) && game.flow().phase() == phase;
            assert!(
                is_same,
                "at {second} s, tick {} is not {}:\n{text}",
                game.grid().tick(),
                world.tick()
            );
            ticks += world.tick();
        }
        assert!(game.performer.unheard.is_empty(), "{text}");
    }
    assert!(ticks > 250, "{ticks}");
}

#[test]
fn a_take_holds_meaning_and_a_jump_that_was_called_off_is_only_a_pause() {
    let mut player = Player::new("empty");
    player.type_in("e").drag_cells((3, 3), (3, 5)).type_in("y").wait(0.3);
    let far = [GameAction::Seek(1 << 40), GameAction::CancelSeek];
    player.app.world_mut().write_message_batch(far);
    let text = player.wait(0.1).take();
    for words in
        ["draw = [[3, 3], [3, 4], [3, 5]]", "key = \"y\", do = \"yes\"", "tick = 1, do = \"pause\""]
    {
        assert!(text.contains(words) && !text.contains("go ="), "{text}");
    }
}

const DEMO: &str = r#"seed = "empty"
seconds = 60
play = [
  { at = 0.2, draw = [[5, 5], [5, 6], [5, 7]], seconds = 0.2, caption = "A blinker" },
  { at = 1.0, key = "y", do = "yes" },
  { at = 30, do = "clear" },
]"#;

#[test]
fn the_window_plays_a_take_until_a_key_hands_it_over_and_saves_nothing_of_it() {
    let mut player = Player::new("block");
    player.give(PlayScenes(read(DEMO))).wait(0.7);
    assert!(player.cells().len() == 3 && player.shows("A blinker") && player.shows("Start?"));
    assert_eq!(player.wait(0.7).at(), (Phase::Running, 1));
    assert!(player.place_of("y").is_some());
    player.press(Key::Space);
    assert!(player.shows("The game is yours") && !player.shows("A blinker"));
    assert!(player.get::<Flow>().is_paused() && !player.app.world().contains_resource::<Leash>());
    player.press(Key::Space).wait(1.0);
    assert!(player.at().1 >= 5 && player.cells().len() == 3);
    player.type_in("s").wait_for_files();
    assert_eq!(player.folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_tour_judges_its_viewer_and_gives_the_game_back() {
    let mut player = Player::new("diehard");
    player.type_in("y").wait(0.5).type_in("T").wait(0.1);
    let tick = 2;
    assert!(player.shows("Conway") && player.shows("1 of 11") && !player.shows("Start?"));
    player.click("Next").wait(0.1).click("Next").wait(0.1);
    for (answer, verdict) in [
        ("No", "Right! Alive with 1 neighbour: dies"),
        ("No", "Not quite. Alive with 2 neighbours: survives"),
        ("No", "Right! Alive with 4 neighbours: dies"),
        ("Yes", "Right! Dead with 3 neighbours: is born"),
    ] {
        assert!(player.wait(0.3).shows("marked") && player.at().1 == 0);
        assert!(player.click(answer).shows(verdict), "{:?}", player.texts());
        assert_eq!(player.wait(3.0).at().1, 1);
        player.click("Next").wait(0.1);
    }
    assert!(player.click("Check").shows("the board is empty"));
    assert!(player.drag_cells((3, 3), (3, 4)).click("Check").shows("dies out after 1 tick"));
    assert!(player.drag_cells((4, 3), (4, 4)).click("Check").shows("Right! You drew 1 block"));
    player.click("Next").wait(0.1).drag_cells((3, 3), (3, 5));
    assert!(player.click("Check").shows("Right!"));
    player.click("Next").wait(0.1).drag_cells((3, 1), (3, 3));
    assert!(player.click("Check").shows("Not yet: you drew 1 blinker"));
    player.drag_cells((1, 2), (2, 3));
    assert!(player.click("Check").shows("Right! You drew 1 glider"));
    assert!(player.wait(9.1).shows("A soup"));
    player.click("Next").wait(0.1).click("Next").wait(0.1).wait_for_files();
    assert_eq!(
        (player.get::<Seed>().name(), player.at()),
        ("diehard".into(), (Phase::Running, tick))
    );
    assert!(player.shows("Paused") && player.folder.path().read_dir().unwrap().count() == 0);
    assert_eq!(player.press(Key::Space).wait(2.0).at(), (Phase::AwaitContinue, 4));
}
