//! The whole public API, as a host app uses it.

use std::{process::ExitCode, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use cgol::{Error, GameAction, GamePlugin, GameSystems, Grid, Phase};

use crate::support::Folder;

#[derive(Resource, Default)]
struct Queued(Vec<GameAction>);

fn write_next(mut queued: ResMut<Queued>, mut actions: MessageWriter<GameAction>) {
    actions.write_batch(queued.0.pop());
}

/// Each frame is an eighth of a second, so none is owed more than the one tick that it always makes.
fn host(seed: &str) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GamePlugin::new(seed).unwrap().ticks_per_set(3)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(125)))
        .init_resource::<Queued>()
        .add_systems(PreUpdate, write_next.before(GameSystems));
    app
}

/// The phase, the tick and the population after an action and so many frames.
fn after(app: &mut App, action: GameAction, frames: u32) -> (Phase, u64, u64) {
    app.world_mut().resource_mut::<Queued>().0.push(action);
    (0..frames).for_each(|_| app.update());
    let grid = app.world().resource::<Grid>();
    (**app.world().resource::<State<Phase>>(), grid.tick(), grid.population())
}

#[test]
fn a_seek_that_never_ends_hides_the_prompt_until_it_is_cancelled() {
    // Its glider comes round after more ticks than a test could make.
    let folder = Folder::new();
    folder.write("torus.rle", "x = 3, y = 3, rule = B3/S23:T65521,65519\nbo$2bo$3o!");
    let mut app = host(folder.path("torus.rle").to_str().unwrap());
    assert_eq!(after(&mut app, GameAction::Seek(1 << 60), 2), (Phase::AwaitStart, 0, 5));
    assert_eq!(after(&mut app, GameAction::Yes, 2), (Phase::AwaitStart, 0, 5));
    after(&mut app, GameAction::CancelSeek, 1);
    assert_eq!(after(&mut app, GameAction::Yes, 1), (Phase::Running, 0, 5));
    assert_eq!(after(&mut app, GameAction::Quit, 8), (Phase::Finished, 0, 5));
}

#[test]
fn every_public_item_works() {
    use GameAction::*;
    let _program: fn() -> ExitCode = cgol::main;
    let missing: Error = GamePlugin::new("blinkr").err().unwrap();
    assert!((&missing as &dyn std::error::Error).to_string().contains("`blinker`"));

    let mut app = host("blinker");
    let paint = Paint { cells: vec![(0, 0), (19, 39)], alive: true, continues: false };
    // Each action, its frames, and how things then stand. A replay makes at least a tick a frame.
    for (action, frames, phase, tick, population) in [
        (Yes, 3, Phase::Running, 1, 3),
        (Pause, 8, Phase::Running, 1, 3),
        (Slower, 1, Phase::Running, 1, 3),
        (TogglePause, 5, Phase::Running, 2, 3),
        (NormalSpeed, 5, Phase::AwaitContinue, 3, 3),
        (Faster, 1, Phase::AwaitContinue, 3, 3),
        (Yes, 3, Phase::Running, 5, 3),
        (StepBack, 6, Phase::Running, 4, 3),
        (Seek(1), 6, Phase::Running, 1, 3),
        (StepForward, 1, Phase::Running, 2, 3),
        (paint, 1, Phase::Running, 2, 5),
        (Clear, 1, Phase::Running, 2, 0),
        (Undo, 6, Phase::Running, 2, 5),
        (Redo, 6, Phase::Running, 2, 0),
        (Restart, 1, Phase::AwaitStart, 0, 3),
        (No, 1, Phase::Finished, 0, 3),
    ] {
        assert_eq!(
            after(&mut app, action.clone(), frames),
            (phase, tick, population),
            "{action:?}"
        );
    }

    let mut grid = app.world().resource::<Grid>().clone();
    let cells = |grid: &Grid| {
        let all = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| (row, col)));
        all.filter(|&(row, col)| grid.is_alive(row, col)).collect::<Vec<_>>()
    };
    let start = cells(&grid);
    assert!(!grid.advance(1) && cells(&grid) != start);
    assert!(!grid.advance(1) && cells(&grid) == start && start.len() == 3);
}
