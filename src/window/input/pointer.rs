//! The pointer over the board, and files dropped on the window, to commands.

use bevy::{
    input::mouse::MouseScrollUnit, picking::PickingSystems, prelude::*, ui_widgets::MenuPopup,
    window::WindowEvent,
};

use crate::{
    game::GameSystems,
    life::Cell,
    scene::{Canvas, Viewport},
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
const PIXELS_PER_NOTCH: f32 = 50.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointing>()
        .add_systems(PreUpdate, hear_from_window.after(PickingSystems::Hover).before(GameSystems));
    let node = Node { width: percent(100), height: percent(100), ..default() };
    app.world_mut()
        .spawn((Name::new("Surface"), Gesture::Pan, node, Pickable::default(), layers::SURFACE))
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
}

fn point<E: std::fmt::Debug + Clone + Reflect>(
    pointer: On<Pointer<E>>,
    canvas: Res<Canvas>,
    mut pointing: ResMut<Pointing>,
) {
    pointing.set_if_neq(Pointing(Some(pointer.pointer_location.position * canvas.scale_factor)));
}

fn leave(_: On<Pointer<Out>>, mut pointing: ResMut<Pointing>) {
    pointing.0 = None;
}

fn press(
    press: On<Pointer<Press>>,
    tool: Res<State<Tool>>,
    floating: Res<Floating>,
    menus: Query<(), With<MenuPopup>>,
    canvas: Res<Canvas>,
    viewport: Res<Viewport>,
    mut gesture: Single<&mut Gesture>,
    mut commands: Commands,
) {
    let at = press.pointer_location.position * canvas.scale_factor;
    let is_on_board = viewport.board.contains(at);
    **gesture = match **tool {
        _ if press.button != PointerButton::Primary || !menus.is_empty() => Gesture::Pan,
        _ if floating.is_some() && is_on_board => Gesture::PutDown,
        Tool::Pencil if is_on_board => Gesture::Draw,
        // A box that starts in the margin is the easy way to take in a corner.
        Tool::Select if floating.is_none() => Gesture::Select,
        Tool::Pan | Tool::Pencil | Tool::Select => Gesture::Pan,
    };
    commands.trigger(match **gesture {
        Gesture::Pan => return,
        Gesture::Draw => Command::Pencil(PencilCommand::BeginStroke(at)),
        Gesture::Select => Command::Selection(SelectionCommand::BeginDrag(at)),
        Gesture::PutDown => Command::Piece(PieceCommand::PutDown),
    });
}

fn drag(
    drag: On<Pointer<Drag>>,
    canvas: Res<Canvas>,
    gesture: Single<&Gesture>,
    mut commands: Commands,
) {
    let at = drag.pointer_location.position * canvas.scale_factor;
    commands.trigger(match **gesture {
        Gesture::Pan => Command::Camera(CameraCommand::Pan(drag.delta * canvas.scale_factor)),
        Gesture::Draw => Command::Pencil(PencilCommand::ContinueStroke(at)),
        Gesture::Select => Command::Selection(SelectionCommand::ContinueDrag(at)),
        Gesture::PutDown => return,
    });
}

/// A click has no `DragEnd`, and a drag that ends over a button no `Release`.
fn release<E: std::fmt::Debug + Clone + Reflect>(
    _: On<Pointer<E>>,
    gesture: Single<&Gesture>,
    mut commands: Commands,
) {
    if **gesture == Gesture::Select {
        commands.trigger(Command::Selection(SelectionCommand::EndDrag));
    }
}

fn scroll(scroll: On<Pointer<Scroll>>, canvas: Res<Canvas>, mut commands: Commands) {
    let notches = match scroll.unit {
        MouseScrollUnit::Line => scroll.y,
        MouseScrollUnit::Pixel => scroll.y / PIXELS_PER_NOTCH,
    };
    commands.trigger(Command::Camera(CameraCommand::Zoom {
        at: scroll.pointer_location.position * canvas.scale_factor,
        factor: ZOOM_PER_NOTCH.powf(notches.into()),
    }));
}

fn hear_from_window(
    mut events: MessageReader<WindowEvent>,
    mut pointing: ResMut<Pointing>,
    mut commands: Commands,
) {
    for event in events.read() {
        match event {
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                commands.trigger(Command::Document(DocumentCommand::Open(path_buf.clone())))
            }
            // Picking keeps the pointer where it last saw it.
            WindowEvent::CursorLeft(_) => pointing.0 = None,
            _ => {}
        }
    }
}
