//! Phones, with the browser's bars around them.

use bevy::input::keyboard::Key;

use super::player::Player;
use crate::{
    scene::{Layout, Viewport},
    window::hud::welcome::welcome,
};

const SIZES: [[u32; 2]; 7] =
    [[320, 280], [640, 280], [592, 336], [320, 400], [360, 560], [844, 340], [740, 480]];

impl Player {
    /// Every word lies inside the window, and clear of every other.
    #[track_caller]
    fn is_tidy(&mut self) -> &mut Self {
        let (canvas, mut texts) = (self.get::<Layout>().canvas, self.texts());
        texts.retain(|(words, _)| !words.is_empty());
        for (index, (words, place)) in texts.iter().enumerate() {
            assert!(
                canvas.contains(place.min) && canvas.contains(place.max),
                "{words} in {canvas:?}"
            );
            let other = texts[..index]
                .iter()
                .find(|(_, other)| !place.inflate(-3.0).intersect(*other).is_empty());
            assert!(other.is_none(), "{words} and {other:?} in {canvas:?}");
        }
        self
    }

    fn rows_on_show(&self) -> i64 {
        self.get::<Viewport>().visible.size().rows
    }
}

#[test]
fn on_any_phone_the_words_fit_the_library_can_be_reached_and_explain_mode_has_room() {
    for [width, height] in SIZES {
        let mut player = Player::new("diehard");
        welcome(player.app.world_mut());
        assert!(player.resize_to_phone(width, height).is_tidy().shows("Game of Life"));
        player.click("Yes").wait(1.2).is_tidy();
        assert!(player.place_of("Continue? (y or n):").is_some() && !player.shows("Game of Life"));
        if player.get::<Layout>().has_menus {
            player.click("World").wait(0.1);
            let (top, canvas) =
                (player.place_of("The library").unwrap(), player.get::<Layout>().canvas);
            assert!(canvas.contains(top.min), "{width}x{height}");
            player.press(Key::Escape);
        } else {
            assert!(player.click("Menu").wait(0.1).shows("Answer yes"), "{width}x{height}");
            player.press(Key::Escape);
        }
        // Off the button, whose tooltip would cover other words.
        let away = player.moved_to(bevy::math::Vec2::ONE);
        player.send(vec![away]).type_in("x").wait(0.6).is_tidy();
        assert!(player.rows_on_show() >= 5, "{width}x{height}: {}", player.rows_on_show());
        player.type_in("T").wait(0.1).is_tidy().click("Next").wait(0.1).is_tidy();
        let pitch = player.get::<Viewport>().view.pitch;
        assert!(pitch >= 24.0, "{width}x{height}: {pitch}");
    }
}

#[test]
fn backspace_does_what_delete_does() {
    assert_eq!(Player::new("diehard").press(Key::Backspace).cells(), []);
}
