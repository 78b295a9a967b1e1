//! Draws the hand of a take: the pointer, the piece that it carries, and the cell that it asks about.

use bevy::prelude::*;

use super::words::Now;
use crate::{
    capture::{
        pointer,
        storyboard::{Hand, Spot},
    },
    life::Grid,
    scene::{Explained, Layout, Overlays, SceneSystems, Theme, Viewport, image_of, silhouette},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.after(SceneSystems::Arrange).before(SceneSystems::Draw));
}

/// It is there while a take is shown.
#[derive(Resource)]
pub struct ShownHand {
    pub hand: Hand,
    /// The pixels in the middle of the prompt's No and Yes.
    pub buttons: [Vec2; 2],
}

#[derive(Component, Default)]
struct Part;

fn draw(
    shown: Option<Res<ShownHand>>,
    now: Option<Res<Now>>,
    grid: Res<Grid>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    theme: Res<Theme>,
    mut explained: ResMut<Explained>,
    mut overlays: Overlays<Part>,
    mut commands: Commands,
) {
    overlays.clear();
    let (Some(shown), Some(now)) = (shown, now) else { return };
    let cursor = shown.hand.cursor(now.0.second, |spot| match spot {
        Spot::World(point) => viewport.pixel_at(point).clamp_length_max(1e5).as_vec2(),
        Spot::Answer(is_yes) => shown.buttons[usize::from(is_yes)],
    });
    let cell = cursor.map(|cursor| viewport.cell_at(cursor.pixel));
    explained.set_if_neq(Explained(cell.filter(|&cell| viewport.visible.contains(cell))));
    let (Some(cursor), Some(cell)) = (cursor, cell) else { return };
    if let Some((piece, live)) =
        shown.hand.carried(now.0.second).and_then(|it| Some((it, it.live_box()?)))
    {
        let by = cell - live.middle();
        let within = live.moved(by).intersect(grid.topology().region());
        if let Some((image, area)) = silhouette(piece, by, within, &viewport) {
            overlays.picture(image, area, theme.accent);
        }
    }
    let (picture, corner) = pointer::paint(cursor, layout.unit, theme.accent);
    let place = Rect::from_corners(corner.as_vec2(), corner.as_vec2() + picture.size.as_vec2());
    let image = ImageNode::new(overlays.keep(image_of(picture.size, picture.pixels)));
    commands.spawn((Part, layout.node_at(place), image, GlobalZIndex(9)));
}
