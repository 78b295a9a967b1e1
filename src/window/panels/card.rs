//! What every panel has: a veil over the board, a card with a title, and parts that scroll.

use bevy::{
    input_focus::tab_navigation::TabIndex,
    prelude::*,
    ui::Pressed,
    ui_widgets::{
        Activate, Button, ControlOrientation, ScrollArea, Scrollbar, ScrollbarThumb, observe,
    },
};

use crate::{
    platform::by_keys,
    scene::{Fill, HAIRLINE, Layout, SceneSystems, Stroke, Tone, bold},
    window::{
        buttons::{Gives, Style, button},
        commands::{Command, Panel},
        input::LEAST_DRAG,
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
#[require(Node { display: Display::Grid, grid_auto_rows: GridTrack::max_content(), flex_shrink: 0.0, ..default() })]
pub struct List {
    pub entry_width: f32,
    pub most_columns: u16,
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

/// A column of `width`, or less in a narrow window, whose edges line up with the title.
pub fn column(width: f32) -> impl Bundle {
    let node = Node {
        flex_direction: FlexDirection::Column,
        flex_shrink: 0.0,
        padding: UiRect::horizontal(px(8)),
        row_gap: px(10),
        ..default()
    };
    (node, WantedWidth(width))
}

/// A `max_width` would not do: the card's height is measured before that has made its text wrap.
#[derive(Component)]
struct WantedWidth(f32);

/// A line of controls, which wraps in a narrow window.
pub fn row() -> Node {
    Node {
        align_items: AlignItems::Center,
        flex_wrap: FlexWrap::Wrap,
        flex_shrink: 0.0,
        column_gap: px(8),
        row_gap: px(6),
        ..default()
    }
}

/// A part of a card that scrolls if the window has no room for all of `content`.
pub fn scrolling(world: &mut World, content: impl Bundle) -> Entity {
    // A grid does not report how far its content overflows, so a column around it does the scrolling.
    let column = Node {
        flex_direction: FlexDirection::Column,
        flex_grow: 1.0,
        overflow: Overflow::scroll_y(),
        min_width: px(0),
        ..default()
    };
    let area = world
        .spawn((column, ScrollArea, Pickable::default(), children![content]))
        .observe(scroll_by_finger)
        .id();
    let thumb = ScrollbarThumb { border_radius: BorderRadius::MAX, border: UiRect::ZERO };
    let scrollbar = world.spawn((
        Scrollbar::new(area, ControlOrientation::Vertical, 24.0),
        Node { width: px(SCROLLBAR), flex_shrink: 0.0, ..default() },
        Pickable::default(),
        children![(thumb, Fill(Tone::Border), Pickable::default())],
    ));
    let scrollbar = scrollbar.id();
    let both = Node { min_height: px(0), flex_grow: 1.0, ..default() };
    world.spawn(both).add_children(&[area, scrollbar]).id()
}

fn scroll_by_finger(
    drag: On<Pointer<Drag>>,
    scale: Res<UiScale>,
    mut areas: Query<(&ComputedNode, &mut ScrollPosition)>,
    mut commands: Commands,
) {
    if drag.pointer_id.is_touch()
        && let Ok((area, mut scrolled)) = areas.get_mut(drag.entity)
    {
        let most = (area.content_size.y - area.size.y).max(0.0) * area.inverse_scale_factor;
        scrolled.y = (scrolled.y - drag.delta.y / scale.0).clamp(0.0, most);
        // The entry moves along under the finger, and lifting would choose it.
        if drag.distance.length() >= LEAST_DRAG {
            commands.entity(drag.original_event_target()).try_remove::<Pressed>();
        }
    }
}

/// The card of the panel that has just been entered, with `parts` from top to bottom.
pub fn spawn<'w>(world: &'w mut World, title: &str, parts: &[Entity]) -> EntityWorldMut<'w> {
    let overlay = world.query_filtered::<Entity, With<Overlay>>().single(world);
    let panel = **world.resource::<State<Panel>>();
    let &Layout { is_upright_phone: is_phone, is_low, .. } = world.resource();
    let above = if is_low { 5.0 } else { PADDING };
    let node = Node {
        flex_direction: FlexDirection::Column,
        // Its height is measured at this width, and not at the one that the limit leaves.
        width: if is_phone { percent(100) } else { auto() },
        max_width: percent(100),
        min_height: px(0),
        padding: UiRect::new(px(PADDING), px(PADDING - SCROLLBAR), px(above), px(above)),
        row_gap: px(if is_low { 4 } else { 10 }),
        border: HAIRLINE,
        border_radius: BorderRadius::all(px(14)),
        ..default()
    };
    let heading = Node {
        justify_content: JustifyContent::SpaceBetween,
        align_items: AlignItems::Center,
        column_gap: px(16),
        margin: UiRect::new(px(8), px(6), px(0), px(0)),
        flex_shrink: 0.0,
        ..default()
    };
    let close = if is_phone { "Close" } else { by_keys("Esc closes", "Close") };
    let close = (button(Style::Quiet, close), Gives(Command::Dismiss));
    let name = Node { min_width: px(0), overflow: Overflow::clip_x(), ..default() };
    let words = children![(name, children![bold(title, 22.0, Tone::Text)]), close];
    let mut card = world.spawn((DespawnOnExit(panel), Pickable::default()));
    card.insert((node, Fill(Tone::Raised(0.06)), Stroke(Tone::Border)))
        .insert(ChildOf(overlay.expect("the plugin spawns the overlay")))
        .with_child((heading, words))
        .add_children(parts);
    card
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
        padding: UiRect::axes(px(14), px(if layout.is_low { 3 } else { 14 })),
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

fn fit_columns(
    layout: Res<Layout>,
    mut columns: Query<(&WantedWidth, &mut Node), Without<List>>,
    mut lists: Query<(&List, &mut Node)>,
) {
    let room = layout.canvas.width() / layout.unit - 2.0 * PADDING - 30.0;
    for (wanted, node) in &mut columns {
        node.map_unchanged(|node| &mut node.width).set_if_neq(px(wanted.0.min(room)));
    }
    for (list, node) in &mut lists {
        let columns = ((room / list.entry_width) as u16).clamp(1, list.most_columns);
        let tracks = RepeatedGridTrack::px(columns, list.entry_width.min(room));
        node.map_unchanged(|node| &mut node.grid_template_columns).set_if_neq(tracks);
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
