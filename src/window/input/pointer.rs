//! The pointer over the board, and files dropped on the window, to commands.

use bevy::{
    input::{mouse::MouseScrollUnit, touch::TouchPhase},
    picking::{PickingSystems, pointer::PointerId},
    prelude::*,
    ui_widgets::MenuPopup,
    window::WindowEvent,
};

use super::fingers::{Fingers, LEAST_DRAG};
use crate::{
    game::GameSystems,
    life::Cell,
    platform::IS_BROWSER,
    scene::{Canvas, Extras, Viewport},
    window::{
        commands::{
            CameraCommand, Command, DocumentCommand, PencilCommand, PieceCommand, SelectionCommand,
            Tool,
        },
        layers,
        piece::Floating,
    },
};

const ZOOM_PER_NOTCH: f64 = 1.25;
/// A browser reports a wheel in pixels too, and a desktop only a touchpad.
const PIXELS_PER_NOTCH: f32 = if IS_BROWSER { 100.0 } else { 50.0 };

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointing>()
        .add_systems(PreUpdate, hear_from_window.after(PickingSystems::Hover).before(GameSystems));
    let node = Node { width: percent(100), height: percent(100), ..default() };
    app.world_mut()
        .spawn((Name::new("Surface"), node, Pickable::default(), layers::SURFACE))
        .insert((Gesture::Pan, Fingers::default()))
        .observe(point::<Over>)
        .observe(point::<Move>)
        .observe(leave)
        .observe(press)
        .observe(drag)
        .observe(release::<Release>)
        .observe(release::<DragEnd>)
        .observe(scroll);
}

/// Where the pointer is in physical pixels, unless it is over a button or a panel, or has left.
#[derive(Resource, Default, PartialEq)]
pub struct Pointing(pub Option<Vec2>);

impl Pointing {
    /// Where a thing appears that has no place of its own.
    pub fn cell_or_middle(&self, viewport: &Viewport) -> Cell {
        self.cell(viewport).unwrap_or(viewport.visible.middle())
    }

    pub fn cell(&self, viewport: &Viewport) -> Option<Cell> {
        let at = self.0.filter(|&at| viewport.board.contains(at))?;
        Some(viewport.cell_at(at)).filter(|&cell| viewport.visible.contains(cell))
    }
}

/// What the button that is down does. It is on the surface, which lies behind all other UI and gets
/// what they leave.
#[derive(Component, Clone, Copy, PartialEq)]
enum Gesture {
    Pan,
    Draw,
    Select,
    PutDown,
    /// A floating piece follows a finger, and its button puts it down.
    Carry,
    Pinch,
}

fn point<E: std::fmt::Debug + Clone + Reflect>(
    pointer: On<Pointer<E>>,
    canvas: Res<Canvas>,
    floating: Res<Floating>,
    gesture: Single<&Gesture>,
    mut pointing: ResMut<Pointing>,
) {
    // A finger moves a piece only once it is known not to be half of a pinch.
    if pointer.pointer_id.is_touch() && floating.is_some() && **gesture != Gesture::Select {
        return;
    }
    pointing.set_if_neq(Pointing(Some(pointer.pointer_location.position * canvas.scale_factor)));
}

/// A finger cannot hover, so the place where it was last stays pointed at.
fn leave(out: On<Pointer<Out>>, mut pointing: ResMut<Pointing>) {
    if !out.pointer_id.is_touch() {
        pointing.0 = None;
    }
}

fn press(
    press: On<Pointer<Press>>,
    tool: Res<State<Tool>>,
    floating: Res<Floating>,
    menus: Query<(), With<MenuPopup>>,
    canvas: Res<Canvas>,
    viewport: Res<Viewport>,
    extras: Res<Extras>,
    surface: Single<(&mut Gesture, &mut Fingers)>,
    mut commands: Commands,
) {
    let (mut gesture, mut fingers) = surface.into_inner();
    let at = press.pointer_location.position * canvas.scale_factor;
    let (is_on_board, is_finger) = (viewport.board.contains(at), press.pointer_id.is_touch());
    let is_second_finger = is_finger && fingers.put_down(press.pointer_id, at);
    *gesture = match **tool {
        _ if is_second_finger => Gesture::Pinch,
        _ if press.button != PointerButton::Primary || !menus.is_empty() => Gesture::Pan,
        _ if floating.is_some() && is_on_board && is_finger => Gesture::Carry,
        _ if floating.is_some() && is_on_board => Gesture::PutDown,
        Tool::Pencil if is_on_board => Gesture::Draw,
        // A box that starts in the margin is the easy way to take in a corner.
        Tool::Select if floating.is_none() => Gesture::Select,
        Tool::Pan | Tool::Pencil | Tool::Select => Gesture::Pan,
    };
    let command = match *gesture {
        Gesture::Pan | Gesture::Pinch => {
            if is_finger {
                commands.trigger(PieceCommand::Hold(false));
            }
            let is_click = *gesture == Gesture::Pan && press.button == PointerButton::Primary;
            let is_tap = is_click && extras.tower && menus.is_empty();
            return fingers.held_back = is_tap.then_some(Command::Camera(CameraCommand::Tap(at)));
        }
        Gesture::Carry => Command::Piece(PieceCommand::Hold(true)),
        Gesture::Draw => Command::Pencil(PencilCommand::BeginStroke(at)),
        Gesture::Select => Command::Selection(SelectionCommand::BeginDrag(at)),
        Gesture::PutDown => Command::Piece(PieceCommand::PutDown),
    };
    if is_finger {
        fingers.held_back = Some(command);
    } else {
        commands.trigger(command);
    }
}

fn drag(
    drag: On<Pointer<Drag>>,
    canvas: Res<Canvas>,
    surface: Single<(&Gesture, &mut Fingers)>,
    mut pointing: ResMut<Pointing>,
    mut commands: Commands,
) {
    let (gesture, mut fingers) = surface.into_inner();
    let (at, mut by) = (drag.pointer_location.position * canvas.scale_factor, drag.delta);
    if *gesture == Gesture::Pan && drag.distance.length() >= LEAST_DRAG {
        fingers.held_back = None;
    }
    if drag.pointer_id.is_touch() && *gesture != Gesture::Pinch && !fingers.has_dragged {
        if drag.distance.length() < LEAST_DRAG {
            return;
        }
        (fingers.has_dragged, by) = (true, drag.distance);
        fingers.held_back.take().into_iter().for_each(|command| commands.trigger(command));
    }
    // It also notes where a lone finger is, for a pinch that may follow.
    let pinch = fingers.pinch(drag.pointer_id, at);
    commands.trigger(match *gesture {
        Gesture::Pan => Command::Camera(CameraCommand::Pan(by * canvas.scale_factor)),
        Gesture::Pinch => Command::Camera(pinch),
        Gesture::Draw => Command::Pencil(PencilCommand::ContinueStroke(at)),
        Gesture::Select => Command::Selection(SelectionCommand::ContinueDrag(at)),
        Gesture::Carry => return pointing.0 = Some(at),
        Gesture::PutDown => return,
    });
}

/// A click has no `DragEnd`, and a drag that ends over a button no `Release`.
fn release<E: std::fmt::Debug + Clone + Reflect>(
    release: On<Pointer<E>>,
    surface: Single<(&Gesture, &mut Fingers)>,
    canvas: Res<Canvas>,
    mut pointing: ResMut<Pointing>,
    mut commands: Commands,
) {
    let (gesture, mut fingers) = surface.into_inner();
    fingers.lift(release.pointer_id);
    if *gesture == Gesture::Carry {
        pointing.0 = Some(release.pointer_location.position * canvas.scale_factor);
    }
    let has_moved_camera =
        *gesture == Gesture::Pinch || *gesture == Gesture::Pan && fingers.has_dragged;
    if release.pointer_id.is_touch() && has_moved_camera {
        pointing.0 = None;
    }
    fingers.held_back.take().into_iter().for_each(|command| commands.trigger(command));
    if *gesture == Gesture::Select {
        commands.trigger(Command::Selection(SelectionCommand::EndDrag));
    }
}

fn scroll(scroll: On<Pointer<Scroll>>, canvas: Res<Canvas>, mut commands: Commands) {
    let notches = match scroll.unit {
        MouseScrollUnit::Line => scroll.y,
        MouseScrollUnit::Pixel => scroll.y / canvas.scale_factor / PIXELS_PER_NOTCH,
    };
    commands.trigger(Command::Camera(CameraCommand::Zoom {
        at: scroll.pointer_location.position * canvas.scale_factor,
        factor: ZOOM_PER_NOTCH.powf(notches.into()),
    }));
}

fn hear_from_window(
    mut events: MessageReader<WindowEvent>,
    mut pointing: ResMut<Pointing>,
    mut fingers: Single<&mut Fingers>,
    mut commands: Commands,
) {
    for event in events.read() {
        match event {
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                commands.trigger(Command::Document(DocumentCommand::Open(path_buf.clone())))
            }
            // A Mac's touchpad. A browser turns a pinch into a wheel.
            WindowEvent::PinchGesture(pinch) => {
                let factor = f64::from(1.0 + pinch.0).max(0.1);
                let zoom = pointing.0.map(|at| Command::Camera(CameraCommand::Zoom { at, factor }));
                zoom.into_iter().for_each(|zoom| commands.trigger(zoom));
            }
            // Picking keeps the pointer where it last saw it.
            WindowEvent::CursorLeft(_) => pointing.0 = None,
            // The system has taken the fingers over, as to scroll a page.
            WindowEvent::TouchInput(touch) if touch.phase == TouchPhase::Canceled => {
                **fingers = default()
            }
            // The surface hears nothing of a lift if a panel has opened under the finger.
            WindowEvent::TouchInput(touch) if touch.phase == TouchPhase::Ended => {
                fingers.lift(PointerId::Touch(touch.id))
            }
            _ => {}
        }
    }
}
