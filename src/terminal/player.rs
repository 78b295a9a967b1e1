//! Plays a game in the terminal: shows it, and passes on the answers.

use std::{
    io::{self, IsTerminal},
    thread,
    time::Duration,
};

use bevy::prelude::*;

use super::{
    answers::{Answer, Answers, Keyboard},
    screen::{self, Screen},
};
use crate::{
    console,
    error::{Error, Result},
    files::{self, Seed},
    game::{GameAction, GamePlugin, Phase, Speed, Timeline, Timing, time_to_next_frame},
    life::{Grid, Stop},
    platform::interrupt,
};

/// The longest that Ctrl-C or a resize goes unnoticed.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);

pub fn play(mut game: GamePlugin, keyboard: Keyboard) -> Result<()> {
    let is_live =
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    game.settings.timing = if is_live { Timing::Background } else { Timing::EveryTick };
    // Printing each frame is slower than this anyway, and a shorter step would only spin.
    if !is_live && matches!(game.speed, Speed::Hertz(1000.0..)) {
        game.speed = Speed::Max;
    }
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, game));
    app.finish();
    app.cleanup();

    interrupt::defer();
    let stop = console::stop();
    go_to_first_tick(&mut app, stop);
    let mut screen = Screen::new(is_live);
    run(&mut app, &mut screen, &mut Answers::new(keyboard), stop)
        .and_then(|()| screen.close(app.world()))
        .map_err(Error::output)?;
    let grid = app.world().resource::<Grid>().clone();
    if let Some(limit) = grid.limit_reached() {
        return Err(files::stopped_by(limit, &app.world().resource::<Seed>().name(), &grid));
    }
    let wall_note = screen::wall_note(app.world());
    console::print(app.world_mut().resource_mut::<Timeline>().conclude(&grid).last_words(stop))?;
    wall_note.into_iter().for_each(console::note);
    Ok(())
}

/// Makes the ticks before `--from` under a progress bar, with no frame drawn.
fn go_to_first_tick(app: &mut App, stop: Stop) {
    app.update();
    while let (Some((made, all)), Ok(())) =
        (app.world().resource::<Timeline>().replay_ticks(), stop.check())
    {
        stop.report(made, all, "ticks");
        app.update();
    }
    console::rest();
}

fn run(app: &mut App, screen: &mut Screen, answers: &mut Answers, stop: Stop) -> io::Result<()> {
    let mut last_phase = Phase::AwaitStart;
    while stop.check().is_ok() {
        let world = app.world_mut();
        let phase = **world.resource::<State<Phase>>();
        if std::mem::replace(&mut last_phase, phase) == Phase::Running && phase != Phase::Running {
            answers.discard_typed();
        }
        screen.show(world)?;
        if phase == Phase::Finished || world.resource::<Grid>().limit_reached().is_some() {
            break;
        } else if phase == Phase::Running {
            thread::sleep(time_to_next_frame(world).unwrap_or(LONGEST_SLEEP).min(LONGEST_SLEEP));
        } else if let Some(answer) = answers.next(LONGEST_SLEEP) {
            screen.answered()?;
            world.write_message_batch(match answer {
                Answer::Yes => Some(GameAction::Yes),
                Answer::No => Some(GameAction::No),
                Answer::Unclear => None,
            });
        }
        app.update();
    }
    Ok(())
}
