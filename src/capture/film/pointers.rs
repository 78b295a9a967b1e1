//! A storyboard's labels: a ring or an arrow on each thing, and a line from there to its name.

use bevy::prelude::*;

use super::{
    typeset::{self, LEADING, node_at},
    words::{self, Now, Timed},
};
use crate::{
    capture::storyboard::{Label, Moment, Zones},
    scene::{Fill, Layout, SceneSystems, Staging, Stroke, Tone, pointer_line},
};

/// In `px`: the type, the space around it, the smallest ring, and the line.
const SIZE: f32 = 30.0;
const PADDING: Vec2 = Vec2::new(16.0, 5.0);
const LEAST_RADIUS: f32 = 16.0;
const REACH: f32 = 34.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, point.in_set(SceneSystems::Draw));
}

/// Where labels may stand, and how the board lies.
#[derive(Resource)]
pub struct Setting(pub Zones, pub Staging);

#[derive(Component)]
enum Part {
    Ring,
    Line,
    /// One side of an arrow's head, turned so many radians from its shaft.
    Barb(f32),
    Name,
}

/// Where a label's parts are at one moment, in `px`.
pub struct Pointer {
    pub centre: Vec2,
    radius: f32,
    pub name: Rect,
}

impl Pointer {
    pub fn of(label: &Label, moment: Moment, zones: &Zones, staging: Staging) -> Self {
        let (pitch, room) = (720.0 / moment.camera.span, zones.in_px(zones.labels));
        let way = ((label.place(moment) - moment.camera.centre) * pitch).clamp_length_max(1e5);
        let centre = 360.0 * zones.frame + staging.in_picture(way.as_vec2());
        let radius = ((label.radius * pitch) as f32).clamp(LEAST_RADIUS, 1e4);
        // The name stands above a ship, and to one side of its path.
        let [down, along] = label.velocity.map(|cells| cells as f32);
        let side = staging.in_picture(Vec2::new(along, down)).perp().normalize_or(Vec2::NEG_Y);
        let side = if side.y > 0.0 { -side } else { side };
        let half = name_size(label, zones) / 2.0;
        let reach = if label.arrow { 2.0 * REACH } else { REACH };
        let middle = centre + side * (radius + reach) + side * half;
        // With no room above, it stands below.
        let is_cramped = middle.y - half.y + reach / 2.0 < room.min.y && label.velocity == [0.0; 2];
        let middle = if is_cramped { 2.0 * centre - middle } else { middle };
        let middle = middle.min(room.max - half).max(room.min + half);
        Self { centre, radius, name: Rect::from_center_half_size(middle, half) }
    }
}

fn name_size(label: &Label, zones: &Zones) -> Vec2 {
    if label.text.is_empty() {
        return Vec2::ZERO;
    }
    let words = Vec2::new(typeset::width(&label.text, SIZE), LEADING * SIZE) + 1.0;
    (words + 2.0 * PADDING).min(zones.in_px(zones.labels).size())
}

pub fn add(world: &mut World, label: &Label, zones: &Zones) {
    let room = Rect { min: PADDING, max: name_size(label, zones) - PADDING };
    let lines = typeset::set(&label.text, SIZE, Tone::Accent, room, Vec2::splat(0.5));
    let name = Children::spawn(SpawnIter(lines.into_iter().map(|line| line.bundle())));
    let mut holder = words::spawn(world, &[], 0);
    holder.insert(Timed::Label(label.clone()));
    let line = |part| (part, Node::default(), Fill(Tone::Accent));
    if label.arrow {
        holder.with_child(line(Part::Barb(0.5))).with_child(line(Part::Barb(-0.5)));
    } else {
        holder.with_child((Part::Ring, Node::default(), Stroke(Tone::Accent)));
    }
    if label.arrow || !label.text.is_empty() {
        holder.with_child(line(Part::Line));
    }
    if !label.text.is_empty() {
        holder.with_child((Part::Name, Node::default(), Fill(Tone::Raised(0.1)), name));
    }
}

fn point(
    now: If<Res<Now>>,
    setting: If<Res<Setting>>,
    layout: Res<Layout>,
    labels: Query<&Timed>,
    mut parts: Query<(&Part, &ChildOf, &mut Node, &mut UiTransform)>,
) {
    let (Now(moment, _), Setting(zones, staging)) = (&**now, &**setting);
    for (part, holder, mut node, mut turn) in &mut parts {
        let Ok(Timed::Label(label)) = labels.get(holder.parent()) else { continue };
        if label.opacity(moment.second) == 0.0 {
            continue;
        }
        let Pointer { centre, radius, name } = Pointer::of(label, *moment, zones, *staging);
        let rim = centre + (name.center() - centre).clamp_length_max(radius - 1.0);
        let line_from = |end: Vec2| {
            let thickness = if label.arrow { 4.0 } else { 3.0 };
            let (node, turn) =
                pointer_line(&layout, end * layout.unit, rim * layout.unit, thickness);
            (Node { border_radius: BorderRadius::MAX, ..node }, turn)
        };
        let round = |place| Node { border_radius: BorderRadius::MAX, ..node_at(place) };
        match part {
            Part::Ring => {
                let ring = Rect::from_center_half_size(centre, Vec2::splat(radius));
                *node = Node { border: px(3).all(), ..round(ring) };
            }
            Part::Line => (*node, *turn) = line_from(name.center()),
            &Part::Barb(angle) => {
                let way = Vec2::from_angle(angle).rotate((rim - centre).normalize_or_zero());
                (*node, *turn) = line_from(rim + 22.0 * way);
            }
            Part::Name => *node = round(name),
        }
    }
}
