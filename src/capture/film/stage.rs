//! Sets the stage for one scene, and brings it to each of its pictures.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    end_card::{Card, Farewell},
    hand::ShownHand,
    panes::Panes,
    pointers,
    replay::{self, Replay},
    sculpture::Sculpture,
    words::{self, Difference, Now, OfScene},
};
use crate::{
    capture::{
        destination::Medium,
        director::RunSummary,
        offscreen::Offscreen,
        picture::Picture,
        storyboard::{Cue, Moment, Scene},
    },
    error::Result,
    game::{Graph, Verdict},
    life::{Grid, Stop, Stopped},
    scene::{
        Canvas, Easing, Explained, Extras, Framing, Marked, Purpose, Raised, Recent, RunFacts,
        Viewport,
    },
};

/// What stands around the cells.
pub enum Dressing {
    /// The storyboard's own words. An end card needs the story, and shows a command or a link that plays the seed.
    Directed { stories: Vec<RunSummary>, way_to_play: Option<String> },
    /// The window's captions, which tell of each of these when its tick has come.
    Window {
        title: String,
        extras: Extras,
        verdict: Option<Arc<Verdict>>,
        wall_touch: Option<u64>,
        stasis: Option<u64>,
    },
}

/// A world that is stepped to the storyboard's ticks.
struct Lead<'a> {
    start: &'a Grid,
    world: Grid,
    recent: Recent,
}

#[allow(clippy::large_enum_variant, reason = "there is one at a time")]
enum Cast<'a> {
    One(Lead<'a>),
    Pair([Lead<'a>; 2], Panes),
    Take(Replay<'a>),
}

pub struct Stage<'a> {
    scene: &'a Scene,
    dressing: &'a Dressing,
    cast: Cast<'a>,
    medium: Medium,
    /// Once it has been built, if the scene is of one.
    sculpture: Option<Sculpture>,
    had_tower: bool,
}

impl<'a> Stage<'a> {
    pub fn set(
        scene: &'a Scene,
        dressing: &'a Dressing,
        (medium, fps): (Medium, u32),
        stage: &mut World,
    ) -> Self {
        let frame = matches!(medium, Medium::Video(_)).then(|| f64::from(fps).recip());
        let old: Vec<_> = stage.query_filtered::<Entity, With<OfScene>>().iter(stage).collect();
        old.into_iter().for_each(|entity| _ = stage.despawn(entity));
        stage.remove_resource::<ShownHand>();
        stage.remove_resource::<Difference>();
        let (board, start, resolution) =
            (&scene.board, &scene.seed().grid, stage.resource::<Canvas>().size);
        stage.insert_resource(start.clone());
        stage.insert_resource(Recent::since(start.tick()));
        stage.insert_resource(Marked(None));
        stage.insert_resource(Raised(None));
        stage.insert_resource(Now(board.at(0.0), 0));
        let mut facts = RunFacts { graph: Graph::new(start), ..default() };
        let lead = |start: &'a Grid| Lead {
            start,
            world: start.clone(),
            recent: Recent::since(start.tick()),
        };

        let cast = match dressing {
            Dressing::Window { title, extras, .. } => {
                facts.name.clone_from(title);
                stage.insert_resource(*extras);
                Cast::One(lead(start))
            }
            Dressing::Directed { stories, way_to_play } => {
                stage.resource_mut::<Canvas>().purpose = Purpose::Film(board.staging());
                stage.insert_resource(Extras { explain: board.explains(), ..default() });
                stage.insert_resource(Explained(None));
                let zones = scene.zones(resolution);
                stage.insert_resource(pointers::Setting(zones, board.staging()));
                if !board.bare {
                    words::add(stage, scene, &zones, resolution);
                    replay::add_bands(stage, scene, &zones, resolution);
                    board.labels.iter().for_each(|label| pointers::add(stage, label, &zones));
                    if let Some(story) = stories.first().filter(|_| board.end_card.is_some()) {
                        let own = board.card.as_deref().map(Farewell::Own);
                        let farewell = own.or(way_to_play.as_deref().map(Farewell::WayToPlay));
                        Card::of(scene.seed(), story, farewell.unwrap_or(Farewell::None), &zones)
                            .add(stage, resolution.min_element() as f32 / 720.0);
                    }
                }
                match scene.beside.as_ref().zip(Panes::of(scene, stories, zones, stage)) {
                    Some((other, panes)) => Cast::Pair([start, &other.grid].map(lead), panes),
                    None if scene.moves.is_some() => {
                        Cast::Take(Replay::new(scene, zones, frame, stage))
                    }
                    None => Cast::One(lead(start)),
                }
            }
        };
        stage.insert_resource(facts);
        dressing.tell_facts(stage, start.tick());
        Self { scene, dressing, cast, medium, sculpture: None, had_tower: false }
    }

    /// The first of those on show.
    pub fn world(&self) -> &Grid {
        match &self.cast {
            Cast::One(lead) | Cast::Pair([lead, _], _) => &lead.world,
            Cast::Take(replay) => replay.game.grid(),
        }
    }

    /// The tick from which nothing new happens, if that is known.
    pub fn settling(&self) -> Option<u64> {
        match (&self.cast, self.dressing) {
            (Cast::Take(Replay { game, .. }), _) => {
                game.timeline().verdict(game.grid()).map(|it| it.fate.since)
            }
            (_, Dressing::Directed { stories, .. }) => stories
                .iter()
                .map(|story| story.fate().map(|_| story.told()))
                .reduce(|a, b| Some(a?.max(b?)))?,
            (_, Dressing::Window { verdict, .. }) => {
                verdict.as_ref().map(|verdict| verdict.fate.since)
            }
        }
    }

    /// Brings the worlds to a picture.
    pub fn advance(&mut self, stage: &mut World, cue: Cue, stop: Stop) -> Result<(), Stopped> {
        match &mut self.cast {
            Cast::One(lead) => {
                if self.scene.board.is_tower() && self.sculpture.is_none() {
                    let is_still = self.medium == Medium::Still;
                    self.sculpture =
                        Some(Sculpture::of(lead.start, &self.scene.board, is_still, stop)?);
                }
                lead.advance(stage, cue, stop)
            }
            Cast::Pair(leads, _) => {
                leads.iter_mut().try_for_each(|lead| lead.advance(stage, cue, stop))
            }
            Cast::Take(replay) => replay.show(stage, cue, stop),
        }
    }

    pub async fn draw(&mut self, offscreen: &mut Offscreen, cue: Cue) -> Result<Picture> {
        let stage = offscreen.app.world_mut();
        let mut second_pane = None;
        match &mut self.cast {
            Cast::One(lead) => {
                if stage.resource::<Grid>().tick() != cue.tick {
                    lead.show(stage);
                    self.dressing.tell_facts(stage, cue.tick);
                }
                show_moment(stage, cue);
                self.show_tower(stage, cue);
            }
            Cast::Pair([one, other], panes) => {
                // The words are the same in both pictures, so the two join with no seam.
                let [ones, others] = panes.compare([&one.world, &other.world], stage);
                let (camera, size) =
                    (panes.second_camera(cue.moment.camera), stage.resource::<Canvas>().size);
                let framing = Framing::Moving(camera.view(size.as_vec2()));
                other.show(stage);
                stage.insert_resource(others);
                show_moment(stage, Cue { framing, moment: Moment { camera, ..cue.moment }, ..cue });
                offscreen.app.update();
                second_pane = Some((offscreen.take_picture().await?, panes.divide(size)));
                let stage = offscreen.app.world_mut();
                one.show(stage);
                stage.insert_resource(ones);
                show_moment(stage, cue);
            }
            Cast::Take(_) => _ = stage.resource_mut::<Framing>().set_if_neq(cue.framing),
        }
        let has_tower = offscreen.app.world().resource::<Raised>().0.is_some();
        if std::mem::replace(&mut self.had_tower, has_tower) != has_tower {
            // The other view has shaders of its own.
            offscreen.warm_up().await?;
        }
        offscreen.app.update();
        let mut picture = offscreen.take_picture().await?;
        second_pane.iter().for_each(|(other, corner)| picture.take_from(other, *corner));
        Ok(picture)
    }

    fn show_tower(&self, stage: &mut World, cue: Cue) {
        let (Some(sculpture), board) = (&self.sculpture, &self.scene.board) else { return };
        let mut room = stage.resource::<Viewport>().stage.pixels();
        if let Dressing::Directed { stories, .. } = self.dressing {
            let size = stage.resource::<Canvas>().size;
            let Rect { min, max } = self.scene.zones(size).tower(board.bare);
            room = Rect { min: min * size.as_vec2(), max: max * size.as_vec2() };
            // Its objects are named once it is whole.
            let is_named = cue.moment.tick == board.last_tick() && !board.bare;
            if stage.resource::<Extras>().labels != is_named {
                stage.resource_mut::<Extras>().labels = is_named;
                let verdict = stories.first().and_then(|story| story.verdict.clone());
                stage.resource_mut::<RunFacts>().verdict =
                    verdict.filter(|verdict| verdict.fate.since <= cue.tick).map(Arc::new);
            }
        }
        stage.insert_resource(Raised(Some(sculpture.at(cue, board, room))));
    }
}

fn show_moment(stage: &mut World, Cue { tick, easing, framing, moment, .. }: Cue) {
    stage.resource_mut::<Easing>().set_if_neq(easing);
    stage.resource_mut::<Framing>().set_if_neq(framing);
    // Trails go on fading after the last tick, which the counter does not.
    stage.insert_resource(Now(moment, tick.min(moment.tick)));
}

impl Lead<'_> {
    fn advance(
        &mut self,
        stage: &mut World,
        Cue { tick, past, .. }: Cue,
        stop: Stop,
    ) -> Result<(), Stopped> {
        let world = &mut self.world;
        if tick < world.tick() {
            // The film has cut back.
            world.clone_from(self.start);
        }
        for recent in tick.saturating_sub(past).max(world.tick())..=tick {
            // It stops on the way for the points of the graph, if one is shown.
            while stage.resource::<Extras>().graph && world.tick() < recent {
                let graph = &mut stage.resource_mut::<RunFacts>().into_inner().graph;
                world.advance_until(
                    world.tick() + graph.best_stride(world, recent - world.tick()),
                    stop,
                )?;
                graph.sample(world);
            }
            world.advance_until(recent, stop)?;
            self.recent.push(world);
        }
        Ok(())
    }

    fn show(&self, stage: &mut World) {
        stage.insert_resource(self.world.clone());
        stage.insert_resource(self.recent.clone());
    }
}

impl Dressing {
    fn tell_facts(&self, stage: &mut World, tick: u64) {
        if let Self::Window { verdict, wall_touch, stasis, .. } = self {
            let mut facts = stage.resource_mut::<RunFacts>();
            facts.verdict = verdict.clone().filter(|verdict| tick >= verdict.shown_from);
            (facts.furthest, facts.wall_touch, facts.is_at_stasis) =
                (tick, *wall_touch, *stasis == Some(tick));
        }
    }
}
