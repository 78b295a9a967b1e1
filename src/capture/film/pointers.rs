//! A storyboard's labels: a ring on each thing, and a line from there to its name.

use bevy::prelude::*;

use super::{
    typeset::{self, LEADING, node_at},
    words::{self, Now, Timed},
};
use crate::{
    capture::storyboard::{Label, Moment, Storyboard, Zones},
    scene::{Fill, Layout, SceneSystems, Staging, Stroke, Tone, pointer_line},
};

/// In `px`: the type, the space around it, the smallest ring, and the line.
const SIZE: f32 = 30.0;
const PADDING: Vec2 = Vec2::new(16.0, 5.0);
const LEAST_RADIUS: f32 = 16.0;
const REACH: f32 = 34.0;

#[derive(Resource)]
struct Setting(Zones, Staging);

#[derive(Component)]
enum Part {
    Ring,
    Line,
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
        let middle = centre + side * (radius + REACH) + side * half;
        let middle = middle.min(room.max - half).max(room.min + half);
        Self { centre, radius, name: Rect::from_center_half_size(middle, half) }
    }
}

fn name_size(label: &Label, zones: &Zones) -> Vec2 {
    let words = Vec2::new(typeset::width(&label.text, SIZE), LEADING * SIZE) + 1.0;
    (words + 2.0 * PADDING).min(zones.in_px(zones.labels).size())
}

pub fn add(app: &mut App, board: &Storyboard, zones: &Zones) {
    app.insert_resource(Setting(*zones, board.staging()))
        .add_systems(Update, point.in_set(SceneSystems::Draw));
    for label in &board.labels {
        let room = Rect { min: PADDING, max: name_size(label, zones) - PADDING };
        let lines = typeset::set(&label.text, SIZE, Tone::Accent, room, Vec2::splat(0.5));
        let name = Children::spawn(SpawnIter(lines.into_iter().map(|line| line.bundle())));
        words::spawn(app.world_mut(), &[], 0).insert((
            Timed::Label(label.clone()),
            children![
                (Part::Line, Node::default(), Fill(Tone::Accent)),
                (Part::Ring, Node::default(), Stroke(Tone::Accent)),
                (Part::Name, Node::default(), Fill(Tone::Raised(0.1)), name),
            ],
        ));
    }
}

fn point(
    now: Res<Now>,
    setting: Res<Setting>,
    layout: Res<Layout>,
    labels: Query<&Timed>,
    mut parts: Query<(&Part, &ChildOf, &mut Node, &mut UiTransform)>,
) {
    for (part, holder, mut node, mut turn) in &mut parts {
        let Ok(Timed::Label(label)) = labels.get(holder.parent()) else { continue };
        if label.opacity(now.0.second) == 0.0 {
            continue;
        }
        let Pointer { centre, radius, name } = Pointer::of(label, now.0, &setting.0, setting.1);
        let round = |place| Node { border_radius: BorderRadius::MAX, ..node_at(place) };
        match part {
            Part::Ring => {
                let ring = Rect::from_center_half_size(centre, Vec2::splat(radius));
                *node = Node { border: px(3).all(), ..round(ring) };
            }
            Part::Line => {
                let rim = centre + (name.center() - centre).clamp_length_max(radius - 1.0);
                let [from, to] = [name.center(), rim].map(|end| end * layout.unit);
                (*node, *turn) = pointer_line(&layout, from, to, 3.0);
            }
            Part::Name => *node = round(name),
        }
    }
}
