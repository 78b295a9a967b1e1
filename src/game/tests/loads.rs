//! Opening another seed, and taking that back.

use super::*;

impl Player {
    fn load(&mut self, seed: &str) -> &mut Self {
        let seed = Seed::open(seed.as_ref(), &WorldOptions::default()).unwrap();
        self.0.world_mut().write_message(WorldAction::Load(Box::new(seed)));
        self.frame(0);
        self
    }

    fn shown(&self) -> (&str, u64, u64) {
        (self.get::<Seed>().name().leak(), self.at().1, self.get::<Grid>().population())
    }

    fn drawing(&self) -> Option<u64> {
        self.get::<Timeline>().history().revision()
    }
}

#[test]
fn undo_and_redo_cross_a_load_in_order() {
    let mut player = Player::new("glider", 8);
    player.send(Yes).play(250).paint(&[(19, 39)], false);
    let drawn = player.drawing();
    player.load("block").paint(&[(0, 0)], false);
    assert!(drawn.is_some() && ![None, drawn].contains(&player.drawing()));

    assert_eq!((player.send(Undo).drawing(), player.shown()), (None, ("block", 0, 4)));
    assert_eq!((player.send(Undo).drawing(), player.shown()), (drawn, ("glider", 8, 6)));
    assert_eq!(player.at().0, Phase::AwaitContinue);
    assert_eq!(player.send(Undo).send(Undo).shown(), ("glider", 8, 5));
    assert_eq!((player.send(Redo).drawing(), player.shown()), (drawn, ("glider", 8, 6)));
    assert_eq!(player.send(Seek(3)).shown(), ("glider", 3, 5));
    assert_eq!(player.send(Redo).shown(), ("block", 0, 4));
    assert_eq!(player.at().0, Phase::AwaitStart);
    assert_eq!(player.send(Redo).send(Redo).shown(), ("block", 0, 5));
}

#[test]
fn a_load_or_an_edit_leaves_nothing_to_redo() {
    let mut player = Player::new("glider", 8);
    player.paint(&[(19, 39)], false).send(Undo).load("block").send(Undo);
    assert_eq!(player.send(Redo).shown(), ("block", 0, 4));
    assert_eq!(player.send(Undo).paint(&[(19, 0)], false).send(Redo).shown(), ("glider", 0, 6));
}

#[test]
fn a_game_that_was_playing_comes_back_paused_in_its_set() {
    let mut player = Player::new("pulsar", 8);
    player.send(Yes).frame(500);
    assert!(player.load("block").send(Undo).is_paused());
    assert_eq!(player.send(TogglePause).play(250).at(), (Phase::AwaitContinue, 8));
}

#[test]
fn only_the_latest_loads_are_kept() {
    let mut player = Player::new("soup:0", 8);
    (1..=40).for_each(|soup| _ = player.load(&format!("soup:{soup}")));
    (0..40).for_each(|_| _ = player.send(Undo));
    assert_eq!(player.shown().0, "soup:8");
}
