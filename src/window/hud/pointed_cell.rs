//! The cell under the pointer: its outline, and its coordinates under the board.

use bevy::prelude::*;

use crate::{
    capture::{LiveRecorder, ShownHand},
    life::{Cell, Grid, Size},
    scene::{
        Canvas, Explained, Extras, FirstThatFits, Layout, Overlays, Purpose, Row, SceneSystems,
        Theme, Tone, Viewport, set_shown,
    },
    window::{
        commands::{Command, Tool},
        input::Pointing,
        piece::{Floating, Selection, sides},
        tools::Mirror,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PointedCell>()
        .add_observer(rest_after_an_answer)
        .add_systems(Update, find.after(SceneSystems::Arrange).before(SceneSystems::Draw))
        .add_systems(Update, (outline, write_place).in_set(SceneSystems::Draw));
    let world = app.world_mut();
    let node = Node {
        height: percent(100),
        flex_grow: 1.0,
        top: px(2),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    let line = FirstThatFits::new(16.0, FontWeight::NORMAL, Tone::Muted);
    let (footer, place) = (Row::Footer.entity(world), world.spawn((Place, line, node)).id());
    world.entity_mut(footer).insert_child(1, place);
}

#[derive(Resource, Default)]
struct PointedCell {
    cell: Option<Cell>,
    last_pixel: Option<Vec2>,
    /// A pointer that only happens to lie on the board is no part of the y/n game.
    has_moved: bool,
}

#[derive(Component)]
struct Place;

#[derive(Component, Default)]
struct Part;

fn rest_after_an_answer(command: On<Command>, mut pointed: ResMut<PointedCell>) {
    pointed.has_moved &= !command.is_answer();
}

fn find(
    pointing: Res<Pointing>,
    viewport: Res<Viewport>,
    tool: Res<State<Tool>>,
    extras: Res<Extras>,
    recorder: Res<LiveRecorder>,
    canvas: Res<Canvas>,
    hand: Option<Res<ShownHand>>,
    mut pointed: ResMut<PointedCell>,
    mut explained: ResMut<Explained>,
) {
    let unseen = pointed.bypass_change_detection();
    if let Some(pixel) = pointing.0 {
        unseen.has_moved |= unseen.last_pixel.replace(pixel).is_some_and(|last| last != pixel);
    }
    // A take has a pointer of its own, unless it has handed the viewer a pencil.
    let is_wanted = *tool != Tool::Pan
        || hand.is_none() && (extras.explain || unseen.has_moved && !recorder.is_capturing());
    let cell = pointing
        .cell(&viewport)
        .filter(|_| is_wanted && !extras.tower && canvas.purpose == Purpose::Window);
    let outlined = cell.filter(|_| !recorder.is_taking_still());
    pointed.map_unchanged(|pointed| &mut pointed.cell).set_if_neq(outlined);
    if hand.is_none() {
        explained.set_if_neq(Explained(cell));
    }
}

fn outline(
    pointed: Res<PointedCell>,
    floating: Res<Floating>,
    mirror: Res<Mirror>,
    tool: Res<State<Tool>>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    theme: Res<Theme>,
    mut overlays: Overlays<Part>,
) {
    let is_changed = pointed.is_changed() || floating.is_changed() || mirror.is_changed();
    if !is_changed && !tool.is_changed() && !viewport.is_changed() && !theme.is_changed() {
        return;
    }
    overlays.clear();
    let Some(cell) = pointed.cell.filter(|_| floating.is_none() && viewport.view.pitch >= 3.0)
    else {
        return;
    };
    let (cells, colour) = match **tool {
        Tool::Pan => (vec![cell], theme.muted),
        Tool::Select => (vec![cell], theme.accent),
        Tool::Pencil => (mirror.images(cell).collect(), theme.accent),
    };
    for cell in cells {
        overlays.outline(Size::new(1, 1).at(cell), layout.unit.round().max(1.0), colour);
    }
}

fn write_place(
    pointed: Res<PointedCell>,
    selection: Res<Selection>,
    floating: Res<Floating>,
    grid: Res<Grid>,
    recorder: Res<LiveRecorder>,
    line: Single<(&mut FirstThatFits, &mut Node), With<Place>>,
) {
    let piece = floating.0.as_ref().map(|piece| piece.place(&grid));
    let cell = piece.map(|place| place.corner()).or(pointed.cell);
    let size = piece.or(selection.0.filter(|_| !recorder.is_taking_still())).map(|place| {
        format!("{} {}", sides(place.size()), if piece.is_some() { "at" } else { "selected" })
    });
    let places = cell.map_or_else(Vec::new, |Cell { row, col }| {
        vec![format!("row {row}, column {col}"), format!("{row}, {col}")]
    });
    let gap = if piece.is_some() { " " } else { "     " };
    let both =
        size.iter().flat_map(|size| places.iter().map(move |place| [size, gap, place].concat()));
    let alone = size.clone().filter(|_| piece.is_none());
    let (mut line, mut node) = line.into_inner();
    // Empty, it would still take room from the marks beside it.
    set_shown(&mut node, cell.is_some() || size.is_some());
    FirstThatFits::set(&mut line, both.chain(alone).chain(places.clone()).collect());
}
