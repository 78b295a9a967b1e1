//! Keys and the pointer become commands, and each command goes to the feature that carries it out.

mod fingers;
mod keyboard;
mod pacing;
mod pointer;

use bevy::{
    input_focus::{InputFocusSystems, tab_navigation::TabNavigationPlugin},
    picking::PickingSystems,
    prelude::*,
};

pub use self::{
    fingers::LEAST_DRAG,
    keyboard::{KeyUsed, ShowKey},
    pacing::{Modifiers, ModifiersOfPresses, PacingSystems, is_fresh_press},
    pointer::Pointing,
};
use super::{
    commands::{CancelFilm, Command, Panel, Tool},
    guide::Guide,
    notice::Notice,
    piece::{Floating, Selection},
};
use crate::{
    game::{GameAction, GameSystems, Timeline, WorldAction},
    platform::by_keys,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((TabNavigationPlugin, pacing::plugin, keyboard::plugin, pointer::plugin))
        .init_state::<Panel>()
        .init_state::<Tool>()
        .init_resource::<Floating>()
        .init_resource::<Selection>()
        .add_observer(dispatch)
        // So that a press acts in the frame that admits it.
        .configure_sets(
            PreUpdate,
            GameSystems.after(InputFocusSystems::Dispatch).after(PickingSystems::Hover),
        );
}

fn dispatch(
    command: On<Command>,
    mut commands: Commands,
    panel: Res<State<Panel>>,
    tool: Res<State<Tool>>,
    floating: Res<Floating>,
    timeline: Res<Timeline>,
    guide: Option<Res<Guide>>,
    mut next_panel: ResMut<NextState<Panel>>,
    mut next_tool: ResMut<NextState<Tool>>,
    mut game: MessageWriter<GameAction>,
    mut world: MessageWriter<WorldAction>,
) {
    if guide.is_some_and(|guide| !guide.lets_through(&command)) {
        return;
    }
    // The facts in it are those of the world as it was.
    if *panel == Panel::About && !matches!(*command, Command::View(_) | Command::Film(_)) {
        next_panel.set(Panel::None);
    }
    match command.event().clone() {
        // A floating piece hides the prompt.
        answer if answer.is_answer() && floating.is_some() => commands.trigger(Notice::Status(
            by_keys(
                "Put the piece down with Enter, or drop it with Esc",
                "Put the piece down first, or cancel it",
            )
            .to_owned(),
        )),
        Command::Game(action) => drop(game.write(action)),
        Command::RemoveWalls => drop(world.write(WorldAction::RemoveWalls)),
        Command::Tour => {}
        Command::Camera(command) => commands.trigger(command),
        Command::View(command) => commands.trigger(command),
        Command::Pencil(command) => commands.trigger(command),
        Command::Selection(command) => commands.trigger(command),
        Command::Piece(command) => commands.trigger(command),
        Command::ToggleTool(wanted) if *tool == wanted => next_tool.set(Tool::Pan),
        Command::ToggleTool(wanted) => {
            game.write(GameAction::Pause);
            next_tool.set(wanted);
        }
        Command::Document(command) => commands.trigger(command),
        Command::Film(command) => commands.trigger(command),
        Command::Page(command) => commands.trigger(command),
        Command::TogglePanel(wanted) if *panel != wanted => next_panel.set(wanted),
        Command::Dismiss if *panel == Panel::None => {
            NextState::set_if_neq(&mut next_tool, Tool::Pan);
            commands.trigger(Notice::DismissAll);
            game.write(GameAction::CancelSeek);
            if *tool == Tool::Pan && !timeline.is_replaying() {
                commands.trigger(CancelFilm);
            }
        }
        Command::TogglePanel(_) | Command::Dismiss => next_panel.set(Panel::None),
    }
}
