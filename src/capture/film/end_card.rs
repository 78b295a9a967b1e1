//! The card that ends a directed film: the outcome, the objects, and how to play it.

use bevy::prelude::*;

use super::{
    typeset::{self, LEADING, Line, node_at},
    words::{Timed, spawn},
};
use crate::{
    capture::{
        director::{RunSummary, fired, objects},
        storyboard::Zones,
    },
    files::{Seed, Source},
    life::{self, Cell, FateKind},
    platform::IS_BROWSER,
    scene::{Fill, Ink, Stroke, Tone, sketch, thumbnail},
    words::{self, WallRemedy},
};

/// The card's last words.
#[derive(Clone, Copy)]
pub enum Farewell<'a> {
    /// A command or a link.
    WayToPlay(&'a str),
    /// The user's own.
    Own(&'a str),
    None,
}

/// In `px`.
#[derive(Default)]
pub struct Card {
    pub place: Rect,
    pub lines: Vec<Line>,
    pub pictures: Vec<(Rect, Vec<Cell>)>,
}

impl Card {
    pub fn of(seed: &Seed, story: &RunSummary, farewell: Farewell, zones: &Zones) -> Self {
        // An empty world needs no room beside the card.
        let zone = if story.kind() == FateKind::Extinct {
            let room = zones.in_px(zones.labels);
            Rect::from_center_size(room.center(), room.size().min(Vec2::new(620.0, 440.0)))
        } else {
            zones.in_px(zones.card)
        };
        let is_column = zone.height() > 400.0;
        let entries = contents(seed, story, if is_column { 6 } else { 4 });
        let wall = story.wall_touch.filter(|_| !seed.walls_are_meant());
        let wall = wall.map(|tick| {
            words::wall_note(tick, if IS_BROWSER { WallRemedy::Menu } else { WallRemedy::Option })
        });

        let stacked = |scale: f32| {
            let padding = scale * Vec2::new(24.0, if is_column { 24.0 } else { 15.0 });
            let gap = scale * if is_column { 14.0 } else { 7.0 };
            let mut card = Self::default();
            (card.place.min, card.place.max) =
                (zone.min + padding, Vec2::new(zone.max.x - padding.x, zone.min.y + padding.y));
            let lines = if is_column { 2.0 } else { 1.5 };
            card.write(&outcome(story), 36.0 * scale, lines, Tone::Text);
            card.place.max.y += gap;
            card.list(&entries, is_column, scale);
            if let Some(wall) = &wall {
                card.write(wall, 18.0 * scale, lines, Tone::Muted);
            }
            card.place.max.y += gap;
            match farewell {
                Farewell::WayToPlay(way) => {
                    card.write("Play it yourself", 19.0 * scale, 1.0, Tone::Muted);
                    card.write(way, 26.0 * scale, lines + 0.5, Tone::Accent);
                }
                Farewell::Own(words) => card.write(words, 28.0 * scale, 3.0, Tone::Accent),
                Farewell::None => card.place.max.y -= gap,
            }
            card.place = Rect { min: card.place.min - padding, max: card.place.max + padding };
            card
        };
        let mut cards = (4..=20).rev().map(|twentieths| stacked(twentieths as f32 / 20.0));
        let mut card = cards.find(|card| card.place.max.y <= zone.max.y).unwrap_or_default();
        let lines = card.lines.iter_mut().map(|line| &mut line.place);
        let pictures = card.pictures.iter_mut().map(|(place, _)| place);
        let down = Vec2::new(0.0, (zone.max.y - card.place.max.y) / 2.0);
        for place in lines.chain(pictures).chain([&mut card.place]) {
            *place = Rect { min: place.min + down, max: place.max + down };
        }
        card
    }

    /// Adds words at the foot, in the height of this many lines at most.
    fn write(&mut self, words: &str, size: f32, lines: f32, tone: Tone) {
        let Rect { min, max } = self.place;
        let room = Rect::new(min.x, max.y, max.x, max.y + lines * LEADING * size + 0.1);
        let lines = typeset::set(words, size, tone, room, Vec2::ZERO);
        self.place.max.y = lines.last().map_or(max.y, |line| line.place.max.y);
        self.lines.extend(lines);
    }

    /// Adds pictures at the foot, each with its words.
    fn list(&mut self, entries: &[(Vec<Cell>, String)], is_column: bool, scale: f32) {
        let columns = if is_column { 1 } else { entries.len().clamp(1, 2) };
        let (side, size) = match (is_column, entries.len()) {
            (true, ..=3) => (100.0, 30.0),
            (false, ..=2) => (76.0, 28.0),
            _ => (50.0, 25.0),
        };
        let extent = Vec2::new(self.place.width() / columns as f32, side * scale);
        for row in entries.chunks(columns) {
            for (column, (cells, words)) in row.iter().enumerate() {
                let corner =
                    Vec2::new(self.place.min.x + extent.x * column as f32, self.place.max.y);
                self.pictures.push((Rect::from_corners(corner, corner + extent.y), cells.clone()));
                let room =
                    Rect::from_corners(corner + Vec2::X * (extent.y + 12.0), corner + extent);
                let anchor = Vec2::new(0.0, 0.5);
                self.lines.extend(typeset::set(words, size * scale, Tone::Muted, room, anchor));
            }
            self.place.max.y += extent.y;
        }
    }

    /// `unit` is the pixels in a `px`.
    pub fn add(self, world: &mut World, unit: f32) {
        let picture = |(place, cells): &(Rect, Vec<Cell>)| {
            let image = world.add_asset(thumbnail(cells, (place.size() * unit).round().as_uvec2()));
            (node_at(*place), ImageNode::new(image), Ink(Tone::Cell))
        };
        let pictures: Vec<_> = self.pictures.iter().map(picture).collect();
        let sheet = Node {
            border: px(2).all(),
            border_radius: BorderRadius::all(px(18)),
            ..node_at(self.place)
        };
        spawn(world, &self.lines, 2).insert(Timed::EndCard).with_children(|card| {
            card.spawn((sheet, Fill(Tone::Raised(0.025)), Stroke(Tone::Raised(0.22)), ZIndex(-1)));
            for picture in pictures {
                card.spawn(picture);
            }
        });
    }
}

fn outcome(story: &RunSummary) -> String {
    let Some(mut fate) = story.fate() else { return words::still_running(story.end.tick(), &[]) };
    if let Some(volley) = story.volley {
        return format!("Firing {} every {}", fired(volley), words::counted(fate.period, "tick"));
    }
    // The film has said that it settles, and shows what flies off.
    if fate.kind == FateKind::Dispersing {
        fate.kind = FateKind::Still;
    }
    let (words, first) = (words::fate(&fate), words::number(story.start.tick()));
    words.strip_suffix(&format!(" since tick {first}")).unwrap_or(&words).to_owned()
}

/// Up to `most` pictures with their words: the rarest object and the commonest, or else the seed.
fn contents(seed: &Seed, story: &RunSummary, most: usize) -> Vec<(Vec<Cell>, String)> {
    let Some(verdict) =
        story.verdict.as_ref().filter(|verdict| !verdict.counts.ranked().is_empty())
    else {
        let words = format!("It began as {}", words::counted(story.start.population(), "cell"));
        // All of a random world would be one flat colour.
        let is_noise = matches!(seed.source, Source::Random(_));
        let sample = if is_noise { life::Size::new(14, 14).rect() } else { life::Rect::PLANE };
        return vec![(sketch(&story.start, sample), words)];
    };
    let kinds = verdict.counts.with_rarest_among(1);
    let (named, others) = kinds.split_at(if kinds.len() > most { most - 1 } else { kinds.len() });
    let entry = |&(species, count): &(&life::Species, u64)| {
        let example =
            verdict.objects_at(story.end.tick()).find(|(_, object)| object.species() == species);
        (
            example.map_or_else(Vec::new, |(place, _)| sketch(&story.end, place)),
            objects(species, count),
        )
    };
    let rest: u64 = others.iter().map(|&(_, count)| count).sum();
    named
        .iter()
        .map(entry)
        .chain((rest > 0).then(|| (Vec::new(), format!("and {}", words::counted(rest, "other")))))
        .collect()
}
