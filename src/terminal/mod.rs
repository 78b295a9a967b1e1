//! The same game, drawn as text.

mod answers;
mod screen;
mod view;

use std::{
    io::{self, IsTerminal},
    thread,
    time::Duration,
};

use bevy::prelude::*;

pub(crate) use self::answers::Keyboard;
use self::{
    answers::{Answer, Answers},
    screen::Screen,
};
use crate::{
    console,
    error::{Error, Result},
    game::{GameAction, GamePlugin, Pace, Phase, Speed, last_words, time_to_next_frame},
    platform::interrupt,
};

/// The longest that Ctrl-C or a resize goes unnoticed.
const GLANCE: Duration = Duration::from_millis(50);

pub(crate) fn play(mut game: GamePlugin, keyboard: Keyboard) -> Result<()> {
    let is_live =
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    game.settings.pace = if is_live { Pace::Responsive } else { Pace::EveryTick };
    // Printing each frame is slower than this anyway, and a shorter step would only spin.
    if !is_live && matches!(game.speed, Speed::Hertz(1000.0..)) {
        game.speed = Speed::Max;
    }
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, game));
    app.finish();
    app.cleanup();

    interrupt::defer();
    let mut screen = Screen::new(is_live);
    run(&mut app, &mut screen, &mut Answers::new(keyboard))
        .and_then(|()| screen.close(app.world()))
        .map_err(Error::output)?;
    console::print(last_words(app.world_mut()))
}

fn run(app: &mut App, screen: &mut Screen, answers: &mut Answers) -> io::Result<()> {
    let mut last_phase = Phase::AwaitStart;
    while !interrupt::requested() {
        app.update();
        let world = app.world_mut();
        let phase = **world.resource::<State<Phase>>();
        if std::mem::replace(&mut last_phase, phase) == Phase::Running && phase != Phase::Running {
            answers.discard_typed();
        }
        screen.show(world)?;
        if phase == Phase::Finished {
            break;
        } else if phase == Phase::Running {
            thread::sleep(time_to_next_frame(world).unwrap_or(GLANCE).min(GLANCE));
        } else if let Some(answer) = answers.next(GLANCE) {
            screen.answered()?;
            world.write_message_batch(match answer {
                Answer::Yes => Some(GameAction::Yes),
                Answer::No => Some(GameAction::No),
                Answer::Unclear => None,
            });
        }
    }
    Ok(())
}
