//! The line of a take's film that stands for the window's prompt, and the key that was pressed.

use bevy::prelude::*;

use super::{
    typeset::{self, node_at},
    words::spawn,
};
use crate::{
    capture::storyboard::Zones,
    game::{Ending, Rehearsal, Speed},
    scene::{Fill, Tone, bold, key_cap},
};

/// In `px`.
const SIZE: f32 = 27.0;
const BUTTON: Vec2 = Vec2::new(84.0, 42.0);
const GAP: f32 = 14.0;

#[derive(Clone, PartialEq)]
pub enum Status {
    /// A prompt, and the answer that has just been given to it.
    Asks(&'static str, Option<bool>),
    Says(String, Tone),
}

impl Status {
    pub fn of(game: &Rehearsal) -> Self {
        let (flow, speed) = (game.flow(), game.speed());
        let words = match (flow.phase().prompt(), flow.ending()) {
            _ if game.performer.is_rewinding() => {
                return Self::Says("◀◀ Rewinding".into(), Tone::Accent);
            }
            (Some(prompt), _) => return Self::Asks(prompt, None),
            (_, Some(Ending::Stasis)) => {
                let verdict = game.timeline().verdict(game.grid());
                verdict.map_or_else(|| "Nothing changes any more".to_owned(), |it| it.sentence(2))
            }
            (_, Some(_)) => "Finished".to_owned(),
            _ if flow.is_paused() => "Paused".to_owned(),
            _ if speed == Speed::NORMAL => String::new(),
            _ => format!("Speed: {speed}"),
        };
        Self::Says(words, Tone::Muted)
    }

    pub fn show(&self, key: Option<&str>, zones: &Zones, world: &mut World) -> Entity {
        let band = zones.in_px(zones.status);
        let mut holder = match *self {
            Self::Says(ref words, tone) => {
                spawn(world, &typeset::set(words, SIZE, tone, band, Vec2::splat(0.5)), 1)
            }
            Self::Asks(prompt, answer) => {
                let [words, buttons @ ..] = places(prompt, zones);
                let mut holder = spawn(
                    world,
                    &typeset::set(prompt, SIZE, Tone::Text, words, Vec2::splat(0.5)),
                    1,
                );
                for (place, is_yes) in buttons.into_iter().zip([false, true]) {
                    let (fill, ink) = match answer {
                        None => (Tone::Raised(0.14), Tone::Text),
                        Some(given) if given == is_yes => (Tone::Accent, Tone::Ground),
                        Some(_) => (Tone::Raised(0.06), Tone::Muted),
                    };
                    let node = Node {
                        border_radius: BorderRadius::all(px(9)),
                        align_items: AlignItems::Center,
                        justify_content: JustifyContent::Center,
                        ..node_at(place)
                    };
                    let face = bold(if is_yes { "Yes" } else { "No" }, 23.0, ink);
                    holder.with_child((node, Fill(fill), children![face]));
                }
                holder
            }
        };
        if let Some(key) = key {
            // In a narrow picture the prompt fills the band.
            let corner = if zones.frame.x >= 1.3 {
                band.min + Vec2::Y * 5.0
            } else {
                zones.in_px(zones.labels).min + 10.0
            };
            holder.with_child(key_cap(
                key,
                Node { left: px(corner.x), top: px(corner.y), ..default() },
            ));
        }
        holder.id()
    }
}

/// In `px`: a prompt's words, its No and its Yes.
pub fn places(prompt: &str, zones: &Zones) -> [Rect; 3] {
    let (middle, width) = (zones.in_px(zones.status).center(), typeset::width(prompt, SIZE) + 1.0);
    let left = middle.x - width / 2.0 - BUTTON.x - GAP;
    let place = |left: f32, width: f32| {
        Rect::new(left, middle.y - BUTTON.y / 2.0, left + width, middle.y + BUTTON.y / 2.0)
    };
    let yes = left + width + GAP;
    [place(left, width), place(yes + BUTTON.x + GAP, BUTTON.x), place(yes, BUTTON.x)]
}
