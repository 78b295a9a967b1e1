//! The pointer over the board, and files dropped on the window, to commands.

use bevy::{input::mouse::MouseScrollUnit, prelude::*, window::WindowEvent};

use crate::{
    game::GameSystems,
    scene::{Canvas, Viewport},
    window::{
        commands::{CameraCommand, Command, DocumentCommand, PencilCommand, Tool},
        layers,
    },
};

const ZOOM_PER_NOTCH: f64 = 1.25;
const PIXELS_PER_NOTCH: f32 = 50.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, open_dropped_files.before(GameSystems));
    let node = Node { width: percent(100), height: percent(100), ..default() };
    app.world_mut()
        .spawn((
            Name::new("Surface"),
            Surface::default(),
            node,
            Pickable::default(),
            layers::SURFACE,
        ))
        .observe(press)
        .observe(drag)
        .observe(scroll);
}

/// It lies behind all other UI, and gets what they leave.
#[derive(Component, Default)]
struct Surface {
    /// Whether the left button went down on the board with the pencil on.
    is_drawing: bool,
}

fn press(
    press: On<Pointer<Press>>,
    tool: Res<State<Tool>>,
    canvas: Res<Canvas>,
    viewport: Res<Viewport>,
    mut surface: Single<&mut Surface>,
    mut commands: Commands,
) {
    let at = press.pointer_location.position * canvas.scale_factor;
    surface.is_drawing = press.button == PointerButton::Primary
        && *tool == Tool::Pencil
        && viewport.board.contains(at);
    if surface.is_drawing {
        commands.trigger(Command::Pencil(PencilCommand::BeginStroke(at)));
    }
}

fn drag(
    drag: On<Pointer<Drag>>,
    canvas: Res<Canvas>,
    surface: Single<&Surface>,
    mut commands: Commands,
) {
    commands.trigger(if surface.is_drawing {
        let at = drag.pointer_location.position * canvas.scale_factor;
        Command::Pencil(PencilCommand::ContinueStroke(at))
    } else {
        Command::Camera(CameraCommand::Pan(drag.delta * canvas.scale_factor))
    });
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

fn open_dropped_files(mut events: MessageReader<WindowEvent>, mut commands: Commands) {
    for event in events.read() {
        if let WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) = event {
            commands.trigger(Command::Document(DocumentCommand::Open(path_buf.clone())));
        }
    }
}
