//! The line under the board: the question with its buttons, or what the game is doing.

use bevy::prelude::*;

use crate::{
    game::{AtEnd, Ending, Flow, GameAction, Phase, Timeline},
    life::Grid,
    platform::by_keys,
    scene::{FirstThatFits, Row, SceneSystems, Tone, set_shown, text},
    window::{
        buttons::{Gives, Style, button},
        commands::{Command, DocumentCommand, Tool},
        guide::Guide,
        leaving::Leaving,
        notice::Notice,
        piece::Floating,
    },
    words,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::AwaitStart), ask)
        .add_systems(OnEnter(Phase::AwaitContinue), ask)
        .add_systems(OnEnter(Phase::Finished), offer_to_start_again)
        .add_systems(Update, write_status.in_set(SceneSystems::Draw));
    let row = Row::Prompt.entity(app.world_mut());
    let status = FirstThatFits::new(17.0, FontWeight::NORMAL, Tone::Muted);
    app.world_mut().spawn((Status, status, filling_the_row(), ChildOf(row)));
}

#[derive(Component)]
struct Question;

#[derive(Component)]
struct Status;

pub fn filling_the_row() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        column_gap: px(10),
        ..default()
    }
}

fn ask(world: &mut World) {
    let (row, phase) = (Row::Prompt.entity(world), **world.resource::<State<Phase>>());
    let words = Node { min_width: px(0), overflow: Overflow::clip_x(), ..default() };
    world.spawn((
        Question,
        DespawnOnExit(phase),
        filling_the_row(),
        ChildOf(row),
        children![
            (words, children![text(phase.prompt().unwrap_or_default(), 21.0, Tone::Text)]),
            (button(Style::Primary, "Yes"), Gives(Command::Game(GameAction::Yes))),
            (button(Style::Solid, "No"), Gives(Command::Game(GameAction::No))),
        ],
    ));
}

/// Only where there is no way out.
fn offer_to_start_again(world: &mut World) {
    let (flow, tick) = (world.resource::<Flow>(), world.resource::<Grid>().tick());
    if flow.settings.at_end == AtEnd::Exit {
        return;
    }
    if let Some(Ending::OutOfRoom(limit)) = flow.ending() {
        world.trigger(Notice::Show(format!(
            "It can go no further: {}",
            words::out_of_room(limit, tick)
        )));
    }
    let row = Row::Prompt.entity(world);
    let again = by_keys("Start again (r)", "Start again");
    world.spawn((
        (Question, DespawnOnExit(Phase::Finished), filling_the_row(), ChildOf(row)),
        children![
            text("Finished", 21.0, Tone::Text),
            (button(Style::Primary, again), Gives(Command::Game(GameAction::Restart))),
            (
                button(Style::Solid, "Fresh soup"),
                Gives(Command::Document(DocumentCommand::FreshSoup))
            ),
        ],
    ));
}

fn write_status(
    flow: Res<Flow>,
    grid: Res<Grid>,
    timeline: Res<Timeline>,
    leaving: Res<Leaving>,
    tool: Res<State<Tool>>,
    floating: Res<Floating>,
    guide: Option<Res<Guide>>,
    mut status: Single<&mut FirstThatFits, With<Status>>,
    mut questions: Query<&mut Node, With<Question>>,
) {
    // A piece and a tour have buttons of their own there.
    let is_taken = floating.is_some() || guide.is_some();
    let is_free = !timeline.is_replaying() && !is_taken;
    questions.iter_mut().for_each(|mut question| set_shown(&mut question, is_free));
    let wordings = if is_taken {
        Vec::new()
    } else if let Some((made, all)) = timeline.replay_ticks() {
        let (tick, share) =
            (words::number(timeline.target_tick(&grid)), 100.0 * made as f64 / all.max(1) as f64);
        let going = format!("Going to tick {tick}… {share:.0}%");
        let hints = timeline.is_replay_slowed_by_edges().then(|| {
            [
                format!("{going}. Esc cancels; u jumps there with no walls"),
                format!("{share:.0}%. u jumps, with no walls"),
            ]
        });
        let plain = [format!("{going}. Esc cancels"), going, format!("{share:.0}%")];
        let all = hints.into_iter().flatten().chain(plain.clone());
        by_keys(all.collect(), plain[1..].to_vec())
    } else if let Some(left) = leaving.time_left() {
        let closing = format!("Closing in {}", left.as_secs_f32().ceil().max(1.0));
        vec![format!("Nothing changes any more. {closing}; any key stays"), closing]
    } else if flow.ending() == Some(Ending::Stasis) && flow.settings.at_end == AtEnd::Exit {
        vec!["Finished. r replays, s grows a fresh soup, q quits".to_owned(), "Finished".to_owned()]
    } else if flow.is_paused() {
        let paused = match **tool {
            Tool::Pan => "Paused",
            Tool::Pencil => "Paused. Drag to draw or erase",
            Tool::Select => "Paused. Drag to select, or to move the selection",
        };
        let resumes = if *tool == Tool::Pan { ". Space resumes" } else { "; Space resumes" };
        vec![paused.to_owned() + by_keys(resumes, ""), "Paused".to_owned()]
    } else {
        Vec::new()
    };
    FirstThatFits::set(&mut status, wordings);
}
