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
    console::{self, Progress},
    error::{Error, Result},
    files,
    game::{
        GameAction, GamePlugin, GameTimeline, Pace, Phase, Session, Speed, last_words,
        time_to_next_frame,
    },
    life::{Grid, Limit},
    platform::interrupt,
};

/// The longest that Ctrl-C or a resize goes unnoticed.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);

pub fn play(mut game: GamePlugin, keyboard: Keyboard) -> Result<()> {
    let is_live =
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    game.settings.pace = if is_live { Pace::Background } else { Pace::EveryTick };
    // Printing each frame is slower than this anyway, and a shorter step would only spin.
    if !is_live && matches!(game.speed, Speed::Hertz(1000.0..)) {
        game.speed = Speed::Max;
    }
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, game));
    app.finish();
    app.cleanup();

    interrupt::defer();
    go_to_first_tick(&mut app);
    let mut screen = Screen::new(is_live);
    run(&mut app, &mut screen, &mut Answers::new(keyboard))
        .and_then(|()| screen.close(app.world()))
        .map_err(Error::output)?;
    if let Some(limit) = limit_reached(app.world()) {
        let (session, grid) = (app.world().resource::<Session>(), app.world().resource::<Grid>());
        return Err(files::stopped_by(limit, session.name(), grid));
    }
    console::print(last_words(app.world_mut()))?;
    screen::wall_note(app.world()).into_iter().for_each(console::note);
    Ok(())
}

/// Makes the ticks before `--from` under a progress bar, with no frame drawn.
fn go_to_first_tick(app: &mut App) {
    let ticks = |app: &App| app.world().resource::<GameTimeline>().replay_ticks();
    let progress = Progress::new(ticks(app).map_or(0, |(_, all)| all), "ticks");
    app.update();
    while ticks(app).is_some_and(|(made, _)| progress.reach(made).is_continue()) {
        app.update();
    }
}

fn limit_reached(world: &World) -> Option<Limit> {
    world.resource::<GameTimeline>().grid().limit_reached()
}

fn run(app: &mut App, screen: &mut Screen, answers: &mut Answers) -> io::Result<()> {
    let mut last_phase = Phase::AwaitStart;
    while !interrupt::requested() {
        let world = app.world_mut();
        let phase = **world.resource::<State<Phase>>();
        if std::mem::replace(&mut last_phase, phase) == Phase::Running && phase != Phase::Running {
            answers.discard_typed();
        }
        screen.show(world)?;
        if phase == Phase::Finished || limit_reached(world).is_some() {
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
