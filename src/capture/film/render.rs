//! Draws a storyboard picture by picture.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    defaults::USUAL_RESOLUTION,
    end_card::{Card, Farewell},
    pointers, words,
};
use crate::{
    capture::{
        destination::{Destination, Medium},
        director::RunSummary,
        encoder::{self, Repeats, Shot},
        matte::Matte,
        offscreen::Offscreen,
        sound::{Listener, Score},
        storyboard::{Cue, Reel, Storyboard, Zones},
    },
    console,
    error::Result,
    files::{Seed, stopped_by},
    game::{Graph, Verdict},
    life::{Cell, Grid, Stop, Stopped},
    platform::background,
    scene::{Extras, Framing, LEAST_PITCH_TO_EXPLAIN, Purpose, Recent, RunFacts, Theme, Viewport},
};

/// The share of a theme's trail that a directed film shows.
const TRAIL_STRENGTH: f32 = 0.6;

pub struct Film<'a> {
    pub seed: &'a Seed,
    pub board: &'a Storyboard,
    pub dressing: Dressing<'a>,
    pub theme: Theme,
    pub fps: u32,
}

/// What stands around the cells.
pub enum Dressing<'a> {
    /// The storyboard's own words. An end card needs the story, and shows a command or a link that plays the seed.
    Directed { story: Option<&'a RunSummary>, way_to_play: Option<String> },
    /// The window's captions, which tell of each of these when its tick has come.
    Window {
        title: String,
        extras: Extras,
        verdict: Option<Arc<Verdict>>,
        wall_touch: Option<u64>,
        stasis: Option<u64>,
    },
}

impl Film<'_> {
    /// What its progress is measured in.
    pub const UNIT: &'static str = "per cent";

    /// Returns the line that describes the film, if there is one. When it is stopped, it finishes a
    /// shorter film if that `is_wanted`.
    pub async fn render(
        self,
        mut offscreen: Offscreen,
        mut destination: Destination,
        stop: Stop<'_>,
        is_wanted: impl Fn() -> bool,
    ) -> Result<Option<String>> {
        stop.begin("starting to draw");
        self.set_scene(&mut offscreen);
        offscreen.warm_up().await?;
        let stage = offscreen.app.world().resource::<Viewport>().stage.pixels().size();
        let reel = Reel { medium: destination.medium, fps: self.fps, stage, theme: &self.theme };
        destination.is_capped = matches!(self.dressing, Dressing::Directed { .. });
        let (medium, matte) = (destination.medium, Matte::of(&self.theme, destination.medium));
        destination.is_clear = matte.is_some();

        // Asked again here, so that a page, which has no sound, is built without the code for it.
        let has_sound = destination.has_sound && medium.can_have_sound();
        let mut listener = has_sound.then(|| Listener::new(self.board.is_turned));

        let (mut world, mut destination, mut encoder) =
            (self.seed.grid.clone(), Some(destination), None);
        let mut cues = self.board.cues(reel, stop);
        let mut has_seen_life = false;
        let (mut length, mut length_so_far, mut is_too_small) =
            (self.board.running_time(), Some(0.0), false);
        while let Some(cue) = cues(&world) {
            let is_cut = length_so_far.is_some() && stop.check().is_err();
            if is_cut || self.show(offscreen.app.world_mut(), &mut world, cue, stop).is_err() {
                if let Some(limit) = world.limit_reached() {
                    return Err(stopped_by(limit, &self.seed.name(), &world));
                }
                length = length_so_far.unwrap_or(cue.second);
                break;
            }
            offscreen.app.update();
            let viewport = offscreen.app.world().resource::<Viewport>();
            is_too_small |= viewport.view.pitch < LEAST_PITCH_TO_EXPLAIN;
            has_seen_life = has_seen_life || {
                let parts = world.topology().parts_of(viewport.visible);
                parts.into_iter().any(|(part, _)| world.any_alive(part))
            };
            listener.iter_mut().for_each(|one| one.watch(cue.second, &world, viewport.visible));
            let mut picture = offscreen.take_picture().await?;
            matte.iter().for_each(|matte| matte.clear(&mut picture));
            let shot = Shot::Picture(picture, cue.second);
            encoder = encoder
                .or(destination.take().map(|file| encoder::start(file, self.fps, Repeats::Keep)));
            // If the encoder has stopped, it has an error to tell.
            if let Some((shots, _)) = &encoder
                && background::send(shots, shot).await.is_err()
            {
                break;
            }
            length_so_far = cue.length_if_last;
            stop.report((100.0 * cue.second / length) as u64, 100, Self::UNIT);
        }
        if is_too_small && offscreen.app.world().resource::<Extras>().explain {
            console::note(
                "the cells are too small to hold their counts; try a larger --resolution, fewer ticks or a smaller pattern",
            );
        }
        let Some((shots, encoding)) = encoder else { return Ok(None) };
        self.note_emptiness(&world, has_seen_life, medium);
        if !is_wanted() {
            // With no end, the encoder removes what it has written.
            drop(shots);
            return Ok(encoding.finish().await.and(None));
        }
        let score = listener.map(|mut listener| {
            // A loop's first picture is born of its last.
            if self.board.is_loop && world.advance_until(world.tick() + 1, stop).is_ok() {
                listener.watch(
                    length,
                    &world,
                    offscreen.app.world().resource::<Viewport>().visible,
                );
            }
            Score::new(listener, self.board, length, self.settling())
        });
        let _ = background::send(&shots, Shot::End(length, score)).await;
        stop.begin("finishing the film");
        encoder::outcome(&encoding).await
    }

    /// The tick from which nothing new happens, if that is known.
    fn settling(&self) -> Option<u64> {
        match &self.dressing {
            Dressing::Directed { story, .. } => {
                story.and_then(|story| story.fate().map(|_| story.told()))
            }
            Dressing::Window { verdict, .. } => verdict.as_ref().map(|verdict| verdict.fate.since),
        }
    }

    /// Tells of a film that shows nothing, though it was meant to. `world` is that of its last picture.
    fn note_emptiness(&self, world: &Grid, has_seen_life: bool, medium: Medium) {
        let is_dead = world.live_box().is_none();
        if is_dead && self.board.is_loop {
            console::note("this world dies, so it has no loop to show; leave out --loop");
        } else if !has_seen_life && let Some(live) = world.live_box() {
            let Cell { row, col } = live.middle();
            console::note(format!(
                "the camera never sees a live cell; at tick {} they lie around row {row}, column {col}",
                world.tick()
            ));
        } else if !has_seen_life && medium != Medium::Still {
            console::note("the camera never sees a live cell");
        }
    }

    fn set_scene(&self, offscreen: &mut Offscreen) {
        let (start, resolution) =
            (&self.seed.grid, self.board.resolution.map_or(USUAL_RESOLUTION, UVec2::from));
        let (purpose, extras, name) = match &self.dressing {
            Dressing::Directed { .. } => {
                (Purpose::Film(self.board.staging()), default(), default())
            }
            Dressing::Window { extras, title, .. } => (Purpose::Record, *extras, title.clone()),
        };
        let mut theme = self.theme.clone();
        if let Dressing::Directed { .. } = self.dressing {
            // Fast ticks leave trails everywhere, and close up each is as large as a cell.
            theme.trail = theme.trail.map(|trail| theme.board.mix(&trail, TRAIL_STRENGTH));
        }
        offscreen.add_scene(resolution, purpose, theme, extras);
        let app = &mut offscreen.app;
        app.insert_resource(start.clone())
            .insert_resource(Recent::since(start.tick()))
            .insert_resource(words::Now(self.board.at(0.0), 0))
            .insert_resource(RunFacts { name, graph: Graph::new(start), ..default() });
        self.tell_facts(app.world_mut(), start.tick());
        if let Dressing::Directed { story, way_to_play } = &self.dressing
            && !self.board.bare
        {
            let zones = Zones::of(resolution, self.board.version);
            words::add(app, self.board, &zones, resolution);
            pointers::add(app, self.board, &zones);
            if let Some(story) = story.filter(|_| self.board.end_card.is_some()) {
                let own = self.board.card.as_deref().map(Farewell::Own);
                let farewell = own.or(way_to_play.as_deref().map(Farewell::WayToPlay));
                Card::of(self.seed, story, farewell.unwrap_or(Farewell::None), &zones)
                    .add(app.world_mut(), resolution.min_element() as f32 / 720.0);
            }
        }
    }

    /// Brings the world and the scene to a picture.
    fn show(
        &self,
        scene: &mut World,
        world: &mut Grid,
        cue: Cue,
        stop: Stop,
    ) -> Result<(), Stopped> {
        let Cue { tick, easing, framing, moment, past, .. } = cue;
        if tick < world.tick() {
            // The film has cut back.
            world.clone_from(&self.seed.grid);
        }
        for recent in tick.saturating_sub(past).max(world.tick())..=tick {
            advance(scene, world, recent, stop)?;
            scene.resource_mut::<Recent>().push(world);
        }
        if scene.resource::<Grid>().tick() != tick {
            scene.insert_resource(world.clone());
            self.tell_facts(scene, tick);
        }
        scene.insert_resource(easing);
        scene.resource_mut::<Framing>().set_if_neq(framing);
        // Trails go on fading after the last tick, which the counter does not.
        scene.insert_resource(words::Now(moment, tick.min(moment.tick)));
        Ok(())
    }

    fn tell_facts(&self, scene: &mut World, tick: u64) {
        if let Dressing::Window { verdict, wall_touch, stasis, .. } = &self.dressing {
            let mut facts = scene.resource_mut::<RunFacts>();
            facts.verdict = verdict.clone().filter(|verdict| tick >= verdict.shown_from);
            (facts.furthest, facts.wall_touch, facts.is_at_stasis) =
                (tick, *wall_touch, *stasis == Some(tick));
        }
    }
}

/// Stops on the way for the points of the graph, if one is shown.
fn advance(scene: &mut World, world: &mut Grid, tick: u64, stop: Stop) -> Result<(), Stopped> {
    while scene.resource::<Extras>().graph && world.tick() < tick {
        let graph = &mut scene.resource_mut::<RunFacts>().into_inner().graph;
        world.advance_until(world.tick() + graph.best_stride(world, tick - world.tick()), stop)?;
        graph.sample(world);
    }
    world.advance_until(tick, stop)
}
