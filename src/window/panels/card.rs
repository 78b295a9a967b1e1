//! What every panel has: a veil over the board, a card with a title, and a list that scrolls.

use bevy::{
    ecs::spawn::SpawnableList,
    input_focus::tab_navigation::TabIndex,
    prelude::*,
    ui_widgets::{
        Activate, Button, ControlOrientation, ScrollArea, Scrollbar, ScrollbarThumb, observe,
    },
};

use crate::{
    scene::{Fill, HAIRLINE, Layout, SceneSystems, Stroke, Tone, bold, text},
    window::{
        buttons::Style,
        commands::{Command, Panel},
        layers,
    },
};

const PADDING: f32 = 18.0;
const SCROLLBAR: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (cover_the_board, fit_columns, show_scrollbar).in_set(SceneSystems::Draw),
    );
    app.world_mut()
        .spawn((Overlay, Node::default(), Fill(Tone::Clear), TabIndex(-1), layers::PANEL))
        .observe(close_on_click_outside);
}

/// All of the window above the bar: a column that holds the notices and, if one is open, a panel.
#[derive(Component)]
pub struct Overlay;

/// A panel's entries, in as many columns as fit.
#[derive(Component, Clone, Copy)]
pub struct List {
    pub entry_width: f32,
    pub most_columns: u16,
    /// Whether entries go down the columns, or along the rows.
    pub flow: GridAutoFlow,
}

/// Makes an entity of a list one that the keys reach, and that closes the panel and gives a command.
pub fn choice(command: Command) -> impl Bundle {
    let choose = move |_: On<Activate>, mut commands: Commands| {
        if !matches!(command, Command::Dismiss | Command::TogglePanel(_)) {
            commands.trigger(Command::Dismiss);
        }
        commands.trigger(command.clone());
    };
    (Button, Style::Entry, TabIndex(0), observe(choose))
}

pub fn spawn(
    world: &mut World,
    title: &str,
    list: List,
    entries: impl SpawnableList<ChildOf> + Send + Sync + 'static,
) {
    let overlay = world.query_filtered::<Entity, With<Overlay>>().single(world);
    let (Ok(overlay), panel) = (overlay, **world.resource::<State<Panel>>()) else { return };
    let grid = Node { display: Display::Grid, flex_shrink: 0.0, ..default() };
    // A grid does not report how far its content overflows, so a column around it does the scrolling.
    let scrolling =
        Node { flex_direction: FlexDirection::Column, overflow: Overflow::scroll_y(), ..default() };
    let entries = children![(list, grid, Children::spawn(entries))];
    let list = world.spawn((scrolling, ScrollArea, Pickable::default(), entries)).id();
    let thumb = ScrollbarThumb { border_radius: BorderRadius::MAX, border: UiRect::ZERO };
    let scrollbar = world.spawn((
        Scrollbar::new(list, ControlOrientation::Vertical, 24.0),
        Node { width: px(SCROLLBAR), ..default() },
        Pickable::default(),
        children![(thumb, Fill(Tone::Border), Pickable::default())],
    ));
    let scrollbar = scrollbar.id();

    let card = Node {
        flex_direction: FlexDirection::Column,
        max_width: percent(100),
        min_height: px(0),
        padding: UiRect { right: px(PADDING - SCROLLBAR), ..px(PADDING).all() },
        border: HAIRLINE,
        border_radius: BorderRadius::all(px(14)),
        ..default()
    };
    let heading = Node {
        justify_content: JustifyContent::SpaceBetween,
        align_items: AlignItems::Center,
        margin: UiRect::new(px(8), px(14), px(0), px(12)),
        flex_shrink: 0.0,
        ..default()
    };
    let words = children![bold(title, 22.0, Tone::Text), text("Esc closes", 14.5, Tone::Muted)];
    let body =
        world.spawn(Node { min_height: px(0), ..default() }).add_children(&[list, scrollbar]).id();
    world
        .spawn((DespawnOnExit(panel), ChildOf(overlay), Pickable::default()))
        .insert((card, Fill(Tone::Raised(0.06)), Stroke(Tone::Border)))
        .with_child((heading, words))
        .add_child(body);
}

fn cover_the_board(
    layout: Res<Layout>,
    panel: Res<State<Panel>>,
    overlay: Single<(Entity, &mut Node, &mut Fill), With<Overlay>>,
    mut commands: Commands,
) {
    if !layout.is_changed() && !panel.is_changed() {
        return;
    }
    let (entity, mut node, mut fill) = overlay.into_inner();
    let is_open = *panel != Panel::None;
    *node = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        row_gap: px(8),
        padding: px(14).all(),
        ..layout.node_at(Rect { max: layout.canvas.max.with_y(layout.bar.min.y), ..layout.canvas })
    };
    fill.0 = if is_open { Tone::Veil } else { Tone::Clear };
    commands.entity(entity).insert(if is_open { Pickable::default() } else { Pickable::IGNORE });
}

fn close_on_click_outside(click: On<Pointer<Click>>, mut commands: Commands) {
    if click.original_event_target() == click.entity {
        commands.trigger(Command::Dismiss);
    }
}

fn fit_columns(layout: Res<Layout>, mut lists: Query<(&List, &mut Node, &Children)>) {
    for (list, mut node, entries) in &mut lists {
        let room = layout.canvas.width() / layout.unit - 2.0 * PADDING - 30.0;
        let columns = ((room / list.entry_width) as u16).clamp(1, list.most_columns);
        let rows = (entries.len() as u16).div_ceil(columns);
        node.set_if_neq(Node {
            grid_template_columns: RepeatedGridTrack::px(columns, list.entry_width.min(room)),
            grid_template_rows: RepeatedGridTrack::max_content(rows),
            grid_auto_flow: list.flow,
            ..node.clone()
        });
    }
}

fn show_scrollbar(
    lists: Query<&ComputedNode, With<ScrollArea>>,
    mut scrollbars: Query<(&Scrollbar, &mut Visibility)>,
) {
    for (scrollbar, mut visibility) in &mut scrollbars {
        let overflows = |list: &ComputedNode| list.content_size.y > list.size.y + 1.0;
        let is_needed = lists.get(scrollbar.target).is_ok_and(overflows);
        visibility.set_if_neq(if is_needed { Visibility::Inherited } else { Visibility::Hidden });
    }
}
