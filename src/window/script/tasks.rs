//! What a tour waits for, and whether the viewer got it right.

use bevy::prelude::*;

use super::show::Show;
use crate::{
    capture::{KINDS, Wait},
    game::{GameAction, Verdict},
    life::{Cell, Census, Edges, FateKind, Grid, Search, Size, Stop, explain::Explainer},
    scene::{Layout, Overlays, SceneSystems, Theme},
    window::{
        commands::{Command, EndScript, Tool},
        guide::Guide,
        notice::Notice,
    },
    words,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(hear).add_systems(Update, outline.in_set(SceneSystems::Draw));
}

fn hear(
    command: On<Command>,
    grid: Res<Grid>,
    mut guide: If<ResMut<Guide>>,
    mut show: If<ResMut<Show>>,
    mut tool: ResMut<NextState<Tool>>,
    mut commands: Commands,
) {
    let judged = match (
        command.event(),
        show.scene().board.wait.as_ref().filter(|_| **guide != Guide::Telling),
    ) {
        (command, _) if guide.lets_through(command) => return,
        (Command::Dismiss, _) => return commands.trigger(EndScript),
        (Command::Game(GameAction::TogglePause | GameAction::StepForward), _)
        | (Command::Game(GameAction::Yes), None) => return show.go_on(),
        (answer, Some(Wait { predict: Some([row, col]), .. })) if answer.is_answer() => {
            Ok(predicted(&grid, Cell::new(*row, *col), *answer == Command::Game(GameAction::Yes)))
        }
        (Command::Game(GameAction::Yes), Some(Wait { draw: Some(wanted), .. })) => {
            drawn(&grid, wanted)
        }
        _ => return commands.trigger(Notice::Status("Leave the tour first".to_owned())),
    };
    if judged.is_ok() {
        **guide = Guide::Telling;
        NextState::set_if_neq(&mut tool, Tool::Pan);
    }
    let (Ok(words) | Err(words)) = judged;
    show.on_show.iter_mut().for_each(|on_show| on_show.verdict = Some(words.clone()));
}

fn predicted(world: &Grid, cell: Cell, says_alive: bool) -> String {
    let mut next = world.clone();
    next.advance(1);
    let verdict = if next.get(cell) == says_alive { "Right!" } else { "Not quite." };
    format!("{verdict} {}", Explainer::new(world.rule()).sentence(world, cell))
}

/// `Err` asks for another try.
fn drawn(world: &Grid, wanted: &str) -> Result<String, String> {
    const MOST_TICKS: u64 = 300;
    if world.population() == 0 {
        return Err(
            "Not yet: the board is empty. Tap or click a cell to bring it to life.".to_owned()
        );
    }
    // A wall would stop a ship before it had shown itself.
    let census = &mut Census::new(world.rule());
    let run = Search::new(MOST_TICKS).run(world.with_edges(Edges::None), census, Stop::NEVER);
    let Ok(Some(Verdict { fate, counts, .. })) = Verdict::of(&run, Stop::NEVER) else {
        return Err("Not yet: that goes on changing for a long time. Try again.".to_owned());
    };
    let (kinds, ticks) = (counts.ranked(), fate.since - world.tick());
    let is_wanted = KINDS.contains(&(wanted, fate.kind))
        || !kinds.is_empty() && kinds.iter().all(|(species, _)| species.is(wanted));
    let (objects, after) = (words::objects(&kinds, 2), words::counted(ticks, "tick"));
    match (fate.kind, ticks) {
        (_, 0) if is_wanted => Ok(format!("Right! You drew {objects}.")),
        (FateKind::Extinct, _) => Err(format!("Not yet: that dies out after {after}. Try again.")),
        (_, 0) => Err(format!("Not yet: you drew {objects}. Try again.")),
        _ => Err(format!("Not yet: that turns into {objects} after {after}. Try again.")),
    }
}

#[derive(Component, Default)]
struct Part;

/// The cell to predict, and those to draw.
fn outline(
    show: Option<Res<Show>>,
    guide: Option<Res<Guide>>,
    layout: Res<Layout>,
    theme: Res<Theme>,
    mut overlays: Overlays<Part>,
) {
    overlays.clear();
    let Some(wait) = show.as_ref().and_then(|show| show.scene().board.wait.as_ref()) else {
        return;
    };
    let hints = wait.outline.iter().filter(|_| guide.as_deref() == Some(&Guide::Drawing));
    for (&[row, col], width) in
        hints.map(|cell| (cell, 1.5)).chain(wait.predict.iter().map(|cell| (cell, 4.0)))
    {
        overlays.outline(
            Size::new(1, 1).at(Cell::new(row, col)),
            (width * layout.unit).round().max(1.0),
            theme.accent,
        );
    }
}
