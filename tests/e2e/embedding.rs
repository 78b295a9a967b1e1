//! The whole public API, as a host app uses it.

use std::{process::ExitCode, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use cgol::{Error, GameAction, GamePlugin, GameSystems, Grid, Phase};

#[derive(Resource, Default)]
struct Queued(Vec<GameAction>);

fn write_next(mut queued: ResMut<Queued>, mut actions: MessageWriter<GameAction>) {
    actions.write_batch(queued.0.pop());
}

#[test]
fn every_public_item_works() {
    use GameAction::*;
    let _program: fn() -> ExitCode = cgol::main;
    let missing: Error = GamePlugin::new("blinkr").err().unwrap();
    assert!((&missing as &dyn std::error::Error).to_string().contains("`blinker`"));

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GamePlugin::new("blinker").unwrap().ticks_per_set(3)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)))
        .init_resource::<Queued>()
        .add_systems(PreUpdate, write_next.before(GameSystems));
    let paint = Paint { cells: vec![(0, 0), (19, 39)], alive: true, continues: false };
    // Each action, the frames of a quarter second that it is given, and how things then stand.
    for (action, frames, phase, tick, population) in [
        (Yes, 2, Phase::Running, 1, 3),
        (Pause, 4, Phase::Running, 1, 3),
        (Slower, 1, Phase::Running, 1, 3),
        (TogglePause, 3, Phase::Running, 2, 3),
        (NormalSpeed, 3, Phase::AwaitContinue, 3, 3),
        (Faster, 1, Phase::AwaitContinue, 3, 3),
        (Yes, 2, Phase::Running, 5, 3),
        (StepBack, 1, Phase::Running, 4, 3),
        (Seek(1), 1, Phase::Running, 1, 3),
        (StepForward, 1, Phase::Running, 2, 3),
        (paint, 1, Phase::Running, 2, 5),
        (Clear, 1, Phase::Running, 2, 0),
        (Undo, 1, Phase::Running, 2, 5),
        (Redo, 1, Phase::Running, 2, 0),
        (CancelSeek, 1, Phase::Running, 2, 0),
        (Restart, 1, Phase::AwaitStart, 0, 3),
        (No, 1, Phase::Finished, 0, 3),
        (Quit, 1, Phase::Finished, 0, 3),
    ] {
        app.world_mut().resource_mut::<Queued>().0.push(action.clone());
        (0..frames).for_each(|_| app.update());
        let (grid, state) =
            (app.world().resource::<Grid>(), app.world().resource::<State<Phase>>());
        assert_eq!(
            (**state, grid.tick(), grid.population()),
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
