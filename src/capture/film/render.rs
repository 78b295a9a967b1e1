//! Draws a film picture by picture, and hands it to the encoder.

use std::sync::mpsc::SyncSender;

use bevy::prelude::*;

use super::{
    overlays, replay,
    stage::{Dressing, Stage},
};
use crate::{
    capture::{
        destination::{Destination, Medium},
        encoder::{self, Encoding, Repeats, Shot},
        matte::Matte,
        offscreen::Offscreen,
        picture::Picture,
        sound::{Listener, Score},
        storyboard::{Reel, Scene},
    },
    console,
    error::Result,
    files::stopped_by,
    life::{Cell, Grid, Stop},
    platform::background,
    scene::{Extras, LEAST_PITCH_TO_EXPLAIN, Purpose, Theme, Viewport},
};

/// The share of a theme's trail that a directed film shows.
const TRAIL_STRENGTH: f32 = 0.6;

pub struct Film {
    /// Never empty. Each has its keys and its camera.
    pub scenes: Vec<(Scene, Dressing)>,
    pub resolution: UVec2,
    pub theme: Theme,
    pub fps: u32,
}

/// The film so far.
struct Shooting {
    offscreen: Offscreen,
    medium: Medium,
    matte: Option<Matte>,
    has_sound: bool,
    /// The file, until the first picture starts its encoder.
    destination: Option<Destination>,
    encoder: Option<(SyncSender<Shot>, Encoding)>,
    /// Of the scenes that are done: their seconds, their sound, and the picture to fade from.
    length: f64,
    score: Option<Score>,
    last_picture: Option<Picture>,
}

impl Film {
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
        let is_directed = matches!(self.scenes[0].1, Dressing::Directed { .. });
        let mut theme = self.theme.clone();
        if is_directed {
            // Fast ticks leave trails everywhere, and close up each is as large as a cell.
            theme.trail = theme.trail.map(|trail| theme.board.mix(&trail, TRAIL_STRENGTH));
        }
        let purpose = if is_directed { Purpose::Film(default()) } else { Purpose::Record };
        offscreen.add_scene(self.resolution, purpose, theme, default());
        offscreen.app.add_plugins((overlays::plugin, replay::plugin));
        let (medium, matte) = (destination.medium, Matte::of(&self.theme, destination.medium));
        (destination.is_capped, destination.is_clear) = (is_directed, matte.is_some());
        let mut shooting = Shooting {
            offscreen,
            medium,
            matte,
            has_sound: destination.has_sound,
            destination: Some(destination),
            encoder: None,
            length: 0.0,
            score: None,
            last_picture: None,
        };
        // A still is the last picture of all.
        for index in
            if medium == Medium::Still { self.scenes.len() - 1 } else { 0 }..self.scenes.len()
        {
            if !self.shoot(index, &mut shooting, stop).await? {
                break;
            }
        }
        let Some((shots, encoding)) = shooting.encoder else { return Ok(None) };
        if !is_wanted() {
            // With no end, the encoder removes what it has written.
            drop(shots);
            return Ok(encoding.finish().await.and(None));
        }
        let _ = background::send(&shots, Shot::End(shooting.length, shooting.score)).await;
        stop.begin("finishing the film");
        encoder::outcome(&encoding).await
    }

    /// Returns whether the scene is whole.
    async fn shoot(&self, index: usize, shooting: &mut Shooting, stop: Stop<'_>) -> Result<bool> {
        let ((scene, dressing), Shooting { offscreen, medium, .. }) =
            (&self.scenes[index], &mut *shooting);
        let (board, medium) = (&scene.board, *medium);
        let mut stage = Stage::set(scene, dressing, (medium, self.fps), offscreen.app.world_mut());
        offscreen.warm_up().await?;
        let pixels = offscreen.app.world().resource::<Viewport>().stage.pixels().size();
        let mut cues =
            board.cues(Reel { medium, fps: self.fps, stage: pixels, theme: &self.theme }, stop);

        let whole: f64 = self.scenes.iter().map(|(scene, _)| scene.board.running_time()).sum();
        let fades_out =
            self.scenes.get(index + 1).is_some_and(|(next, _)| next.board.fade.is_some());
        let fading_from = shooting.last_picture.take().zip(board.fade);
        let mut listener = shooting.has_sound.then(|| Listener::new(board.is_turned));
        let (mut has_seen_life, mut is_too_small, mut visible) = (false, false, default());
        let (mut cut_at, mut length_so_far) = (None, Some(0.0));
        while let Some(cue) = cues(stage.world()) {
            let is_cut = length_so_far.is_some() && stop.check().is_err();
            if is_cut || stage.advance(shooting.offscreen.app.world_mut(), cue, stop).is_err() {
                if let Some(limit) = stage.world().limit_reached() {
                    return Err(stopped_by(limit, &scene.seed().name(), stage.world()));
                }
                cut_at = Some(length_so_far.unwrap_or(cue.second));
                break;
            }
            let mut picture = stage.draw(&mut shooting.offscreen, cue).await?;
            let (world, drawn) = (stage.world(), shooting.offscreen.app.world());
            let viewport = drawn.resource::<Viewport>();
            visible = viewport.visible;
            is_too_small |=
                viewport.view.pitch < LEAST_PITCH_TO_EXPLAIN && drawn.resource::<Extras>().explain;
            has_seen_life = has_seen_life
                || board.is_tower()
                || world
                    .topology()
                    .parts_of(visible)
                    .into_iter()
                    .any(|(part, _)| world.any_alive(part));
            listener.iter_mut().for_each(|one| one.watch(cue.second, world, visible));
            if let Some((before, fade)) =
                fading_from.as_ref().filter(|(_, fade)| cue.second < *fade)
            {
                picture.mix(before, (255.0 * (1.0 - cue.second / fade)) as u8);
            }
            shooting.last_picture = fades_out.then(|| picture.clone());
            if !shooting.send(picture, cue.second, self.fps).await {
                return Ok(false);
            }
            length_so_far = cue.length_if_last;
            stop.report((100.0 * (shooting.length + cue.second) / whole) as u64, 100, Self::UNIT);
        }
        if is_too_small {
            console::note(
                "the cells are too small to hold their counts; try a larger --resolution, fewer ticks or a smaller pattern",
            );
        }
        if length_so_far != Some(0.0) {
            note_emptiness(scene, stage.world(), has_seen_life, medium);
        }
        let length = cut_at.unwrap_or(board.running_time());
        if let Some(mut listener) = listener.filter(|_| length > 0.0) {
            // A loop's first picture is born of its last.
            let mut world = stage.world().clone();
            if board.is_loop && world.advance_until(world.tick() + 1, stop).is_ok() {
                listener.watch(length, &world, visible);
            }
            let score = Score::new(listener, board, length, stage.settling());
            shooting.score =
                shooting.score.take().into_iter().chain([score]).reduce(Score::followed_by);
        }
        shooting.length += length;
        Ok(cut_at.is_none())
    }
}

impl Shooting {
    /// Returns `false` if the encoder has stopped, and so has an error to tell.
    async fn send(&mut self, mut picture: Picture, second: f64, fps: u32) -> bool {
        self.matte.iter().for_each(|matte| matte.clear(&mut picture));
        if let Some(file) = self.destination.take() {
            self.encoder = Some(encoder::start(file, fps, Repeats::Keep));
        }
        let Some((shots, _)) = &self.encoder else { return false };
        background::send(shots, Shot::Picture(picture, self.length + second)).await.is_ok()
    }
}

/// Tells of a film that shows nothing, though it was meant to. `world` is that of its last picture.
fn note_emptiness(scene: &Scene, world: &Grid, has_seen_life: bool, medium: Medium) {
    let is_dead = world.live_box().is_none();
    if is_dead && scene.board.is_loop {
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
