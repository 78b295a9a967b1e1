//! Each object's name, pointing at it; and for crowded ash, a legend with counts.

use bevy::prelude::*;

use super::{
    facts::RunFacts,
    images::thumbnail,
    layout::{Canvas, Extras, Layout, Purpose, Row, SceneSystems},
    style::{Fill, Ink, Tone, text, width_in_ems},
    tower::Raised,
    viewport::Viewport,
};
use crate::{
    game::Verdict,
    life::{self, Grid, Species},
    words,
};

/// With more objects than this on show, only one of each kind is named.
const CROWD: usize = 24;
/// The most kinds named in a crowd, and in the legend.
const MOST_KINDS: usize = 12;
const SIZE: f32 = 14.5;
/// The length of the line from a label to its object, in `px`: usually, and to get clear of cells.
const LINE_LENGTHS: [f32; 3] = [9.0, 24.0, 44.0];
/// Where a label may stand, from its object, best first.
const SIDES: [Vec2; 8] = [
    Vec2::NEG_Y,
    Vec2::Y,
    Vec2::X,
    Vec2::NEG_X,
    Vec2::new(0.7, -1.0),
    Vec2::new(-0.7, -1.0),
    Vec2::new(0.7, 1.0),
    Vec2::new(-0.7, 1.0),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, write.in_set(SceneSystems::Draw));
}

/// A label, its line, or the legend.
#[derive(Component)]
struct Part;

/// In physical pixels.
struct Label {
    name: String,
    spot: Rect,
    object: Rect,
}

fn write(
    extras: Res<Extras>,
    layout: Res<Layout>,
    viewport: Res<Viewport>,
    grid: Res<Grid>,
    facts: Res<RunFacts>,
    raised: Res<Raised>,
    canvas: Res<Canvas>,
    parts: Query<Entity, With<Part>>,
    rows: Query<(Entity, &Row)>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let has_moved = layout.is_changed() || viewport.is_changed() || raised.is_changed();
    if !has_moved && !extras.is_changed() && !facts.is_changed() {
        return;
    }
    parts.iter().for_each(|part| commands.entity(part).despawn());
    let Some(verdict) = facts.verdict.as_deref().filter(|_| extras.labels) else { return };
    let tower = raised.0.as_ref();
    let (board, crowd) = tower.map_or((viewport.board, CROWD), |tower| (tower.room, CROWD / 4));
    // A film may be seen on a phone.
    let scale = if matches!(canvas.purpose, Purpose::Film(_)) { 1.5 } else { 1.0 };
    let on_show = verdict.objects_at(grid.tick()).filter_map(|(place, object)| {
        let pixels = tower.map_or(viewport.pixels_of(place), |tower| tower.pixels_of(place));
        let pixels = pixels.intersect(board);
        (!pixels.is_empty()).then_some((pixels, object.species()))
    });
    let mut objects: Vec<_> = on_show.collect();
    objects.sort_by_cached_key(|(_, species)| verdict.counts.count(species));

    let all = (objects.len() <= crowd).then(|| place(&objects, false, board, scale * layout.unit));
    let labels = all.filter(|labels| labels.len() == objects.len()).unwrap_or_else(|| {
        if let Some((row, _)) = rows.iter().find(|&(_, &row)| row == Row::Legend) {
            commands.spawn((Part, ChildOf(row), legend(verdict, &grid, &mut images, layout.unit)));
        }
        place(&objects, true, board, scale * layout.unit)
    });
    for Label { name, spot, object } in labels {
        let from =
            object.center().clamp(spot.min + spot.height() / 2.0, spot.max - spot.height() / 2.0);
        let to = from.clamp(object.min, object.max);
        commands.spawn((
            Part,
            pointer_line(&layout, from, to, 1.0),
            Fill(Tone::Accent),
            GlobalZIndex(-2),
        ));
        let pill = Node {
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            border_radius: BorderRadius::MAX,
            ..layout.node_at(spot)
        };
        let words = children![text(name, scale * SIZE, Tone::Accent)];
        commands.spawn((Part, pill, Fill(Tone::Raised(0.1)), GlobalZIndex(-1), words));
    }
}

/// The shape of a line between two physical pixels, with its thickness in `px`.
pub fn pointer_line(layout: &Layout, from: Vec2, to: Vec2, thickness: f32) -> (Node, UiTransform) {
    let size = Vec2::new(from.distance(to), (thickness * layout.unit).max(1.0));
    let turn = UiTransform::from_rotation(Rot2::radians((to - from).to_angle()));
    (layout.node_at(Rect::from_center_size(from.midpoint(to), size)), turn)
}

/// Labels for as many of `objects` as have room for one that hides no cell and no other label.
fn place(objects: &[(Rect, &Species)], one_of_a_kind: bool, board: Rect, unit: f32) -> Vec<Label> {
    /// Bounds the search in ash that leaves no room anywhere.
    const TRIES_FOR_A_KIND: usize = 6;
    let (mut labels, mut tried) = (Vec::<Label>::new(), Vec::<(&Species, usize)>::new());
    for &(object, species) in objects {
        if one_of_a_kind {
            match tried.iter().position(|(kind, _)| *kind == species) {
                Some(kind) if tried[kind].1 < TRIES_FOR_A_KIND => tried[kind].1 += 1,
                None if tried.len() < MOST_KINDS => tried.push((species, 1)),
                Some(_) | None => continue,
            }
        }
        let name = words::species(species);
        if one_of_a_kind && labels.iter().any(|label| label.name == name) {
            continue;
        }
        let half = Vec2::new(width_in_ems(&name) + 1.1, 1.55) * SIZE * unit / 2.0;
        let spots = LINE_LENGTHS.into_iter().flat_map(|length| {
            let reach = object.half_size() + half + length * unit;
            SIDES.map(|side| {
                let middle =
                    (object.center() + side * reach).min(board.max - half).max(board.min + half);
                Rect::from_center_half_size(middle, half)
            })
        });
        let is_clear = |spot: &Rect| {
            let line =
                Rect::from_corners(spot.center(), spot.center().clamp(object.min, object.max));
            let is_off = |area: Rect, other: Rect| other.intersect(area.inflate(1.0)).is_empty();
            labels.iter().all(|label| is_off(*spot, label.spot) && is_off(line, label.spot))
                && objects.iter().all(|&(other, _)| {
                    is_off(*spot, other) && (other == object || is_off(line, other))
                })
        };
        if let Some(spot) = spots.into_iter().find(is_clear) {
            labels.push(Label { name, spot, object });
        }
    }
    labels
}

/// A picture, a count and a name for each kind, commonest first. Those that do not fit are clipped.
fn legend(
    verdict: &Verdict,
    grid: &Grid,
    images: &mut Assets<Image>,
    unit: f32,
) -> impl Bundle + use<> {
    const PICTURE: f32 = 26.0;
    let entry = |(species, count): (&Species, u64)| {
        let example =
            verdict.objects_at(grid.tick()).find(|(_, object)| object.species() == species);
        let place = example.map_or(life::Rect::default(), |(place, _)| place);
        let cells: Vec<_> = grid.live_cells(place).take(4096).collect();
        let image = images.add(thumbnail(&cells, UVec2::splat((PICTURE * unit).round() as u32)));
        let picture = Node { width: px(PICTURE), height: px(PICTURE), ..default() };
        (
            Node {
                height: percent(100),
                align_items: AlignItems::Center,
                column_gap: px(2),
                ..default()
            },
            children![
                (picture, ImageNode::new(image), Ink(Tone::Cell)),
                text(words::objects(&[(species, count)], 1), SIZE, Tone::Accent),
            ],
        )
    };
    let entries: Vec<_> = verdict.counts.ranked().into_iter().take(MOST_KINDS).map(entry).collect();
    let node = Node {
        width: percent(100),
        height: percent(100),
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        align_content: AlignContent::Start,
        column_gap: px(14),
        overflow: Overflow::clip(),
        ..default()
    };
    (node, Children::spawn(SpawnIter(entries.into_iter())))
}
