//! `cgol record`: the window's own scene, drawn off screen one picture at a time.

use bevy::{prelude::*, tasks::block_on};

use super::{
    destination::{Destination, Medium},
    encoder::{Encoding, Repeats, Shot},
    offscreen::Offscreen,
    request::Request,
    script::Script,
};
use crate::{
    console::{self, Progress},
    error::Result,
    files::{Seed, stopped_by},
    game::{self, GameAction, GamePlugin, Pace, Settings, Speed},
    life::{Grid, Run, Stop},
    platform::interrupt,
    scene::{Easing, Framing, KnownWallTouch, LEAST_PITCH_TO_EXPLAIN, Purpose, Viewport},
};

/// Returns the line that describes the film, unless Ctrl-C came before its first picture.
pub fn record(
    mut seed: Seed,
    request: Request,
    destination: Destination,
) -> Result<Option<String>> {
    let stop = Stop::new(&interrupt::requested);
    let mut offscreen = Offscreen::new()?;
    let script = Script::new(&seed, &request)?;

    // Play starts a little early, so that the first picture has its trails and ages; and a still's
    // graph needs all of the film.
    let first_shown = if request.medium == Medium::Still { script.last } else { script.first };
    let run_up = first_shown
        .saturating_sub(Easing::default().ticks_needed(&request.theme))
        .max(seed.grid.tick());
    let skipped = run_up.min(script.first) - seed.grid.tick();
    let progress = Progress::new(skipped, "ticks skipped");
    seed.grid = Run::of_ticks(seed.grid, skipped, stop, |made| _ = progress.reach(made)).end;
    drop(progress);

    let (name, start) = (seed.name().to_owned(), seed.grid.clone());
    let settings = Settings { pace: Pace::Exact, ..default() };
    offscreen.app.add_plugins(GamePlugin { seed, settings, speed: Speed::Hertz(request.speed) });
    offscreen.add_scene(request.resolution, Purpose::Record, request.theme.clone(), request.extras);
    offscreen.app.insert_resource(KnownWallTouch(script.wall_touch));
    if let Some(verdict) = script.verdict.clone() {
        game::foresee(offscreen.app.world_mut(), verdict);
    }
    block_on(offscreen.warm_up())?;
    let stage = offscreen.app.world().resource::<Viewport>().stage.pixels().size();
    let Some(shots) = script.shots(start, stage, stop).ok().filter(|_| !interrupt::requested())
    else {
        return Ok(None);
    };
    let show = |offscreen: &mut Offscreen, tick: u64, progress: f32, framing: Framing| {
        let world = offscreen.app.world_mut();
        if world.resource::<Grid>().tick() != tick {
            world.write_message(GameAction::Seek(tick));
        }
        world.resource_mut::<Easing>().set_if_neq(Easing { progress, ..default() });
        world.resource_mut::<Framing>().set_if_neq(framing);
        offscreen.app.update();
        let grid = offscreen.app.world().resource::<Grid>();
        match grid.limit_reached() {
            Some(limit) => Err(stopped_by(limit, &name, grid)),
            None => Ok(()),
        }
    };
    for tick in run_up..first_shown {
        show(&mut offscreen, tick, 1.0, Framing::Whole)?;
    }

    let (pictures, encoding) = Encoding::start(destination, request.fps, Repeats::Keep);
    let (progress, mut last) = (Progress::new(script.last - script.first, "ticks"), script.first);
    let mut is_too_small = false;
    for cue in script.cues(&shots) {
        show(&mut offscreen, cue.tick, cue.easing, cue.framing)?;
        let picture = block_on(offscreen.take_picture())?;
        is_too_small |=
            offscreen.app.world().resource::<Viewport>().view.pitch < LEAST_PITCH_TO_EXPLAIN;
        last = cue.tick;
        // If the encoder has stopped, it has an error to tell.
        let is_taken = pictures.send(Shot::Picture(picture, cue.second)).is_ok();
        let is_cut = progress.reach(cue.tick - script.first).is_break() && cue.easing == 1.0;
        if !is_taken || is_cut {
            break;
        }
    }
    let _ = pictures.send(Shot::End(script.length_to(if interrupt::requested() {
        last
    } else {
        script.last
    })));
    drop(progress);
    if request.extras.explain && is_too_small {
        console::note(
            "the cells are too small to hold their counts; try a larger --resolution, fewer ticks or a smaller pattern",
        );
    }
    block_on(encoding.outcome()).map(Some)
}
