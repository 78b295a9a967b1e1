//! Tells the take, and a live film, what the player looks at, points at and presses.

use bevy::{prelude::*, time::TimeSystems, ui_widgets::MenuPopup, window::PrimaryWindow};

use super::camera::CameraControl;
use crate::{
    capture::{CLICK_SECONDS, Cursor, LiveRecorder, LiveView},
    files::Seed,
    game::{Aid, Deed, Leash, Look, Take},
    life::Grid,
    scene::{Canvas, Extras, Layout, Readiness, SceneSystems, Viewport},
    window::{
        commands::Tool,
        input::{KeyUsed, Pointing},
        piece::Floating,
        wake::Wake,
    },
};

/// The seconds for which a live film shows a pointer that has come to rest.
const LINGER: f64 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|key: On<KeyUsed>, mut take: ResMut<Take>| take.note_key(key.0))
        .add_systems(First, keep_time.after(TimeSystems))
        .add_systems(Update, (note_view, note_pointer, tell_live_film).after(SceneSystems::Draw));
}

fn keep_time(time: Res<Time<Real>>, readiness: Res<Readiness>, mut take: ResMut<Take>) {
    if readiness.is_ready() {
        take.wait(time.delta_secs_f64());
    }
}

fn note_view(
    camera: Res<CameraControl>,
    viewport: Res<Viewport>,
    grid: Res<Grid>,
    seed: Res<Seed>,
    extras: Res<Extras>,
    mut take: ResMut<Take>,
    mut noted: Local<(Option<Look>, Extras)>,
) {
    // The performer of a take knows what a new world opens on.
    if seed.is_changed() {
        noted.0 = Some(Look::usual(seed.grid.edges()));
    }
    let look = camera.look(&viewport, &grid);
    if noted.0.replace(look) != Some(look) {
        take.note_view(Deed::Look(look));
    }
    for aid in [Aid::Explain, Aid::Labels, Aid::Graph, Aid::Tower] {
        let is_shown = *{ *extras }.aid(aid);
        if std::mem::replace(noted.1.aid(aid), is_shown) != is_shown {
            take.note_view(Deed::Show(aid, is_shown));
        }
    }
}

fn note_pointer(
    pointing: Res<Pointing>,
    viewport: Res<Viewport>,
    tool: Res<State<Tool>>,
    floating: Res<Floating>,
    buttons: Res<ButtonInput<MouseButton>>,
    touches: Res<Touches>,
    leash: Option<Res<Leash>>,
    extras: Res<Extras>,
    mut presses: MessageReader<Pointer<Press>>,
    mut take: ResMut<Take>,
    mut last: Local<(Option<Vec2>, bool)>,
) {
    let is_press = presses.read().count() > 0;
    let (last_pixel, had_piece) = std::mem::replace(&mut *last, (pointing.0, floating.is_some()));
    let Some(pixel) =
        pointing.0.filter(|&at| viewport.board.contains(at) && leash.is_none() && !extras.tower)
    else {
        return;
    };
    // A stroke and a stamp bring their own pointer.
    let is_down = buttons.pressed(MouseButton::Left) || touches.iter().next().is_some();
    let is_drawing = *tool == Tool::Pencil && !had_piece && (is_down || is_press);
    if is_press && !is_drawing && !had_piece {
        take.note_view(Deed::Click(viewport.point_at(pixel)));
    } else if !is_drawing && last_pixel.is_some_and(|last| last != pixel) {
        take.note_view(Deed::Point(viewport.point_at(pixel)));
    }
}

/// Where the pointer was last, and the seconds at which it last moved and was pressed.
#[derive(Default)]
struct Seen {
    pixel: Option<Vec2>,
    moved: Option<f64>,
    pressed: Option<f64>,
}

fn tell_live_film(
    window: Single<&Window, With<PrimaryWindow>>,
    canvas: Res<Canvas>,
    layout: Res<Layout>,
    time: Res<Time<Real>>,
    recorder: Res<LiveRecorder>,
    menus: Query<(), With<MenuPopup>>,
    mut presses: MessageReader<Pointer<Press>>,
    mut drags: MessageReader<Pointer<Drag>>,
    mut view: ResMut<LiveView>,
    mut wake: ResMut<Wake>,
    mut seen: Local<Seen>,
) {
    let now = time.elapsed_secs_f64();
    let pressed = presses.read().last().map(|press| press.pointer_location.position);
    let dragged = drags.read().last().map(|drag| drag.pointer_location.position);
    // A finger has a place only while it is down.
    let finger = dragged.or(pressed).map(|at| at * canvas.scale_factor);
    if let Some(pixel) = finger.or(window.physical_cursor_position()) {
        // A pointer that only happens to lie in the window is left out.
        let has_moved = seen.pixel.replace(pixel).is_some_and(|last| last != pixel);
        seen.moved = (has_moved || pressed.is_some()).then_some(now).or(seen.moved);
    }
    seen.pressed = pressed.map(|_| now).or(seen.pressed);
    let click =
        seen.pressed.map(|at| ((now - at) / CLICK_SECONDS) as f32).filter(|&spread| spread < 1.0);
    let pixel = seen.pixel.filter(|_| seen.moved.is_some_and(|at| now - at < LINGER));
    view.cursor = pixel.map(|pixel| Cursor { pixel, opacity: 1.0, click });
    view.shows_bar = !menus.is_empty() || pixel.is_some_and(|pixel| layout.bar.contains(pixel));
    if click.is_some() && recorder.is_recording() {
        wake.animate();
    }
}
