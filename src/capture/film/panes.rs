//! Two worlds side by side: their names, how each fares, and the cells in which they differ.

use bevy::prelude::*;

use super::{
    pointers,
    typeset::{self, node_at},
    words::{self, Difference, OfScene},
};
use crate::{
    capture::{
        director::{RunSummary, any_name},
        storyboard::{Camera, Label, Scene, Zones},
    },
    life::{self, Fate, FateKind, Grid},
    scene::{Fill, Marked, Tone},
    words::{counted, number},
};

pub struct Panes {
    zones: Zones,
    /// With the fate of each, unless it has no words.
    names: Option<[(String, Option<Fate>); 2]>,
    shown: Option<Entity>,
}

impl Panes {
    pub fn of(
        scene: &Scene,
        stories: &[RunSummary],
        zones: Zones,
        stage: &mut World,
    ) -> Option<Self> {
        let other = scene.beside.as_ref()?;
        let names = match scene.board.flip {
            Some([row, col]) if other.grid.get(life::Cell::new(row, col)) => {
                ["As it is".into(), "One cell more".into()]
            }
            Some(_) => ["As it is".into(), "One cell less".into()],
            None => [scene.seed(), other].map(any_name),
        };
        let mut fates = stories.iter().map(RunSummary::fate);
        let names =
            (!scene.board.bare).then(|| names.map(|name: String| (name, fates.next().flatten())));
        // A gutter, from the heading or from the picture's side to its far edge.
        let ([first, second], middle) = (zones.panes(), zones.in_px(zones.cells).center());
        let far = zones.in_px(Rect::new(0.0, 0.0, 1.0, 1.0)).max;
        let gutter = |half: f32| match first.min.y == second.min.y {
            true if names.is_none() => Rect::new(middle.x - half, 0.0, middle.x + half, far.y),
            true => {
                Rect::new(middle.x - half, zones.in_px(first).min.y - 10.0, middle.x + half, far.y)
            }
            false => Rect::new(0.0, middle.y - half, far.x, middle.y + half),
        };
        stage.spawn((OfScene, node_at(gutter(10.0)), Fill(Tone::Ground), ZIndex(-2)));
        stage.spawn((OfScene, node_at(gutter(1.0)), Fill(Tone::Muted), ZIndex(-1)));
        if let Some(cell) = scene.board.flip.filter(|_| !scene.board.bare) {
            // It goes as the first ticks come.
            let seconds = scene.board.keys.get(1).map_or(0.0, |key| key.at).clamp(0.4, 1.2) + 0.5;
            pointers::add(
                stage,
                &Label { cell: Some(cell), at: -1.0, seconds: seconds + 1.0, ..default() },
                &zones,
            );
        }
        Some(Self { zones, names, shown: None })
    }

    /// The second pane's, from the first one's.
    pub fn second_camera(&self, first: Camera) -> Camera {
        let [one, other] = self.zones.panes();
        let way = ((other.min - one.min) * self.zones.frame).as_dvec2();
        Camera { centre: first.centre - way * first.span, ..first }
    }

    /// The top left of the pixels that are the second pane's.
    pub fn divide(&self, size: UVec2) -> UVec2 {
        let [one, other] = self.zones.panes();
        let middle = one.max.midpoint(other.min) * size.as_vec2();
        Vec2::select(other.min.cmpgt(one.min), middle, Vec2::ZERO).as_uvec2()
    }

    /// Writes what both panes say. Returns the cells that live in each alone.
    pub fn compare(&mut self, worlds: [&Grid; 2], stage: &mut World) -> [Marked; 2] {
        let own = [(worlds[0], worlds[1]), (worlds[1], worlds[0])]
            .map(|(world, other)| world.without(other));
        stage.insert_resource(Difference(own.iter().map(Grid::population).sum()));
        self.shown.take().into_iter().for_each(|old| _ = stage.despawn(old));
        if let Some(names) = &self.names {
            let heads =
                self.zones.panes().map(|pane| self.zones.in_px(self.zones.parts_of(pane)[0]));
            let mut holder = words::spawn(stage, &[], 1);
            for (((name, fate), world), room) in names.iter().zip(worlds).zip(heads) {
                let words = format!("{name}: {}", standing(world, *fate));
                for line in
                    typeset::set(&words, 24.0, Tone::Text, room.inflate(-2.0), Vec2::splat(0.5))
                {
                    let pill = Rect::from_center_size(
                        line.place.center(),
                        line.place.size() + Vec2::new(20.0, 4.0),
                    );
                    let pill = Node { border_radius: BorderRadius::MAX, ..node_at(pill) };
                    holder.with_child((pill, Fill(Tone::Raised(0.07)))).with_child(line.bundle());
                }
            }
            self.shown = Some(holder.id());
        }
        own.map(|cells| Marked(Some(cells)))
    }
}

fn standing(world: &Grid, fate: Option<Fate>) -> String {
    let cells = counted(world.population(), "cell");
    match fate.filter(|fate| fate.since > 0 && world.tick() >= fate.since) {
        Some(Fate { kind: FateKind::Extinct, since, .. }) => {
            format!("dead at tick {}", number(since))
        }
        Some(Fate { kind: FateKind::Growing, .. }) | None => cells,
        Some(Fate { since, .. }) => format!("settled at tick {}", number(since)),
    }
}
