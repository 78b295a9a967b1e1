//! Brings the scene to each picture of a take.

use bevy::prelude::*;

use super::{
    hand::ShownHand,
    sculpture::TakenTower,
    status::{Status, places},
    typeset::node_at,
    words::{self, Now},
};
use crate::{
    capture::storyboard::{Cue, Hand, Moment, Scene, Zones},
    game::{Aid, Rehearsal},
    life::{Grid, Rule, Stop, Stopped},
    scene::{Easing, Extras, Layout, Raised, Recent, RunFacts, Theme, Viewport, legend},
};

pub struct Replay<'a> {
    scene: &'a Scene,
    zones: Zones,
    pub game: Rehearsal,
    /// The seconds from one picture to the next, if births and deaths are eased in.
    frame: Option<f64>,
    /// The second at which the tick on show followed the one before it.
    stepped_at: Option<f64>,
    /// The last prompt, which stays for a moment with its answer.
    prompt: &'static str,
    status: Option<((Status, Option<String>), Entity)>,
    tower: TakenTower,
}

impl<'a> Replay<'a> {
    pub fn new(scene: &'a Scene, zones: Zones, frame: Option<f64>, stage: &mut World) -> Self {
        stage.insert_resource(ShownHand { hand: Hand::of(scene.moves()), buttons: default() });
        let game = Rehearsal::new(&scene.game, scene.moves());
        let prompt = game.flow().phase().prompt().unwrap_or_default();
        Self { scene, zones, game, frame, stepped_at: None, prompt, status: None, tower: default() }
    }

    pub fn show(&mut self, stage: &mut World, cue: Cue, stop: Stop) -> Result<(), Stopped> {
        let second = cue.moment.second;
        self.game.go_to(second, stop)?;
        let (world, shown) = (self.game.grid(), stage.resource::<Grid>());
        let tick = world.tick();
        if tick != shown.tick() || !world.is_same_world(shown) {
            self.stepped_at = (tick == shown.tick() + 1).then_some(second);
            stage.resource_mut::<Recent>().push(world);
            stage.insert_resource(world.clone());
        }
        let fading = Easing::length(self.game.speed()).as_secs_f64();
        let elapsed = self.stepped_at.zip(self.frame).map(|(at, frame)| second + frame - at);
        let progress = elapsed.map_or(1.0, |elapsed| (elapsed / fading).min(1.0)) as f32;
        stage.resource_mut::<Easing>().set_if_neq(Easing { progress });
        stage.insert_resource(Now(Moment { tick, part: 0.5, ..cue.moment }, tick));

        let [explain, labels, tower] =
            [Aid::Explain, Aid::Labels, Aid::Tower].map(|aid| self.scene.shows(aid, second));
        let labels = labels && !self.scene.board.bare;
        stage.resource_mut::<Extras>().set_if_neq(Extras { explain, labels, ..default() });
        let (flat, size) = (
            stage.resource::<Viewport>().reframed(&cue.framing, world),
            stage.resource::<Layout>().canvas.size(),
        );
        let room = Rect { min: self.zones.cells.min * size, max: self.zones.cells.max * size };
        let tower = self.tower.at(second, tower && !explain, &self.game, (&flat, room), stop)?;
        stage.insert_resource(Raised(tower));
        stage.resource_mut::<RunFacts>().verdict = self.game.timeline().verdict(world).cloned();
        if !self.scene.board.bare {
            self.write_status(stage, second);
        }
        Ok(())
    }

    fn write_status(&mut self, stage: &mut World, second: f64) {
        let unit = stage.resource::<Layout>().unit;
        let mut shown = stage.resource_mut::<ShownHand>();
        let status = match shown.hand.answer(second) {
            Some(answer) if !self.game.performer.is_rewinding() => {
                Status::Asks(self.prompt, Some(answer))
            }
            _ => Status::of(&self.game),
        };
        if let Status::Asks(prompt, _) = status {
            self.prompt = prompt;
        }
        let [_, buttons @ ..] = places(self.prompt, &self.zones);
        shown.buttons = buttons.map(|place| place.center() * unit);
        let wanted = (status, shown.hand.key(second).map(str::to_owned));
        if let Some((_, old)) = self.status.take_if(|(old, _)| *old != wanted) {
            stage.despawn(old);
        }
        if self.status.is_none() {
            let entity = wanted.0.show(wanted.1.as_deref(), &self.zones, stage);
            self.status = Some((wanted, entity));
        }
    }
}

/// The legend of explain mode, which shows while that does and its rule holds.
#[derive(Component)]
pub struct Legend(Rule);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        |extras: Res<Extras>, grid: Res<Grid>, mut legend: Single<(&Legend, &mut Visibility)>| {
            let is_shown = extras.explain && legend.0.0 == grid.rule();
            legend.1.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
        },
    );
}

/// Puts the bands of a take or of explain mode on the stage.
pub fn add_bands(stage: &mut World, scene: &Scene, zones: &Zones, resolution: UVec2) {
    let bands = [zones.status, zones.legend].into_iter().filter(|band| !band.is_empty());
    if let Some(bands) = bands.reduce(|all, band| all.union(band)) {
        let veil = words::veil(stage, bands, resolution);
        stage.spawn(veil);
    }
    if !zones.legend.is_empty() {
        let (place, theme) = (zones.in_px(zones.legend), stage.resource::<Theme>().clone());
        let (room, unit) = (
            (place.width(), Zones::columns_of(zones.frame)),
            resolution.min_element() as f32 / 720.0,
        );
        let legend =
            legend(scene.seed().grid.next_rule(), room, unit, &theme, &mut stage.resource_mut());
        words::spawn(stage, &[], 1).insert((
            Legend(scene.seed().grid.next_rule()),
            children![(node_at(place), children![legend])],
        ));
    }
}
