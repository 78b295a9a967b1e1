//! The tower in the window.

use bevy::{input::keyboard::Key, prelude::*};

use super::Player;
use crate::{
    game::{GameAction, Phase},
    life::{Grid, Size},
    scene::{Raised, Tower, Viewport},
};

impl Player {
    fn tower(&self) -> &Tower {
        self.get::<Raised>().0.as_ref().expect("a tower")
    }

    /// Lets frames pass until it stands still with this tick on top.
    #[track_caller]
    fn wait_for_tower(&mut self, tick: u64) -> &mut Self {
        self.wait_until("tower", |player| {
            let top = player.get::<Raised>().0.as_ref().map(|tower| tower.top);
            top == Some(tick)
                && player
                    .get::<crate::window::wake::Wake>()
                    .0
                    .is_none_or(|wait| wait.as_millis() > 20)
        })
    }
}

#[test]
fn the_game_goes_on_under_z_and_rewinding_takes_layers_off() {
    let mut player = Player::new("diehard");
    let flat = player.get::<Viewport>().view;
    assert_eq!(player.type_in("zy").wait(1.3).wait_for_tower(4).at(), (Phase::AwaitContinue, 4));
    assert!(player.shows("Continue? (y or n):") && player.tower().share == 1.0);
    assert_eq!(player.press(Key::ArrowLeft).wait_for_tower(3).tower().stack.shown(3).count(), 4);
    player.app.world_mut().write_message(GameAction::Seek(90));
    let tower = player.wait_for_tower(90).tower();
    let (fitted, top) = (tower.lens, tower.stack.layer(90).unwrap().cells.len() as u64);
    assert_eq!((tower.stack.shown(90).count(), top), (91, player.get::<Grid>().population()));

    let middle = Vec2::new(640.0, 300.0);
    let moved = player.drag(middle, middle + 40.0).scroll(middle, 3.0).wait_for_tower(90).tower();
    assert!(moved.lens.angles != fitted.angles && moved.lens.pitch > 1.5 * fitted.pitch);
    assert!(
        moved.lit.is_none()
            && player.type_in("f").wait_for_tower(90).tower().lens.pitch < 1.3 * fitted.pitch
    );
    assert!(player.type_in("z").wait(1.5).get::<Raised>().0.is_none());
    assert_eq!(player.get::<Viewport>().view, flat);
    assert!(
        player.type_in("z").wait_for_tower(90).type_in("e").wait(1.5).get::<Raised>().0.is_none()
    );
}

#[test]
fn a_click_tells_how_much_of_the_seed_led_to_a_cube() {
    let mut player = Player::new("beacon");
    player.type_in("z").press(Key::ArrowRight).wait_for_tower(1);
    // The top left corner of a beacon has three live cells in reach, or four.
    let grid = player.get::<crate::files::Seed>().grid.clone();
    let corner = Size::new(1, 1).at(grid.live_box().unwrap().corner());
    let (pixel, near) =
        (player.tower().pixels_of(corner).center(), grid.live_cells(corner.grown(1)).count());
    player
        .drag(pixel, pixel)
        .wait_for(&format!("descends from {near} of the seed's {} cells", grid.population()));
    assert!(!player.press(Key::Escape).wait(0.1).shows("descends"));
}
