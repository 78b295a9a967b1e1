//! What keys, buttons and the pointer can ask for, and the one table of keys. This is data: each
//! feature observes its own kind of command.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::game::GameAction;

#[derive(Event, Clone, Debug, PartialEq)]
pub enum Command {
    Game(GameAction),
    RemoveWalls,
    Camera(CameraCommand),
    View(ViewCommand),
    Pencil(PencilCommand),
    Document(DocumentCommand),
    Film(FilmCommand),
    TogglePanel(Panel),
    /// Backs out of one thing: a panel, or else notices, a replay and the pencil.
    Dismiss,
}

impl Command {
    pub fn is_answer(&self) -> bool {
        matches!(self, Self::Game(GameAction::Yes | GameAction::No))
    }

    /// Whether holding its key repeats it.
    pub fn repeats(&self) -> bool {
        matches!(self, Self::Game(GameAction::StepForward | GameAction::StepBack))
    }

    pub fn binding(&self) -> Option<&'static Binding> {
        BINDINGS.iter().find(|binding| binding.command.as_ref() == Some(self))
    }
}

/// Places are in physical pixels.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum CameraCommand {
    Zoom { at: Vec2, factor: f64 },
    Pan(Vec2),
    Fit,
    ToggleFollowing,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum ViewCommand {
    ToggleFullscreen,
    ToggleGraph,
    ToggleLabels,
    NextTheme,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum PencilCommand {
    Toggle,
    BeginStroke(Vec2),
    ContinueStroke(Vec2),
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum DocumentCommand {
    Save,
    Copy,
    Paste,
    Open(PathBuf),
    OpenBundled(&'static str),
    FreshSoup,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum FilmCommand {
    ToggleRecording,
    /// Makes a directed film of this seed, in the background.
    Direct,
    Screenshot,
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Panel {
    #[default]
    None,
    Help,
    Seeds,
}

/// What a left drag on the board does.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Pan,
    Pencil,
}

/// A key as the user thinks of it: the character it types, or its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chord {
    Typed(char),
    Control(char),
    ControlShift(char),
    Named(KeyCode),
}

pub struct Binding {
    /// The keys as they are written down.
    pub keys: &'static str,
    pub does: &'static str,
    /// Empty for the mouse's entries, which are here to be listed.
    pub chords: &'static [Chord],
    pub command: Option<Command>,
}

impl Binding {
    pub fn first_key(&self) -> &'static str {
        self.keys.split(" or ").next().unwrap_or_default()
    }
}

const fn key(
    keys: &'static str,
    does: &'static str,
    chords: &'static [Chord],
    command: Command,
) -> Binding {
    Binding { keys, does, chords, command: Some(command) }
}

const fn mouse(keys: &'static str, does: &'static str) -> Binding {
    Binding { keys, does, chords: &[], command: None }
}

/// It feeds the keyboard, the menus, the tooltips, the help panel and `docs/controls.md`.
#[rustfmt::skip]
pub static BINDINGS: &[Binding] = {
    use {CameraCommand::*, Chord::*, self::Command::*, DocumentCommand::*, FilmCommand::*, GameAction::*, ViewCommand::*};
    &[
        key("y", "Answer yes", &[Typed('y')], Game(Yes)),
        key("n", "Answer no", &[Typed('n')], Game(No)),
        key("Space", "Pause or resume", &[Named(KeyCode::Space)], Game(TogglePause)),
        key("Right", "One tick on", &[Named(KeyCode::ArrowRight)], Game(StepForward)),
        key("Left", "One tick back", &[Named(KeyCode::ArrowLeft)], Game(StepBack)),
        key("Home or r", "Back to the start", &[Named(KeyCode::Home), Typed('r')], Game(Restart)),
        key("+", "Double the speed", &[Typed('+'), Typed('=')], Game(Faster)),
        key("-", "Halve the speed", &[Typed('-')], Game(Slower)),
        key("0", "Back to 4 Hz", &[Typed('0')], Game(NormalSpeed)),
        key("u", "Replay with no walls", &[Typed('u')], RemoveWalls),
        mouse("Wheel", "Zoom at the pointer"),
        mouse("Drag", "Pan, or draw with the pencil"),
        key("f", "Fit the world, then its cells", &[Typed('f')], Camera(Fit)),
        key("c", "Follow the colony", &[Typed('c')], Camera(ToggleFollowing)),
        key("F11", "Full screen", &[Named(KeyCode::F11)], View(ToggleFullscreen)),
        key("g", "Population graph", &[Typed('g')], View(ToggleGraph)),
        key("l", "Label the objects", &[Typed('l')], View(ToggleLabels)),
        key("t", "Next theme", &[Typed('t')], View(NextTheme)),
        key("e", "Pencil on or off", &[Typed('e')], Pencil(PencilCommand::Toggle)),
        key("Ctrl+Z", "Undo", &[Control('z')], Game(Undo)),
        key("Ctrl+Shift+Z", "Redo", &[ControlShift('z'), Control('y')], Game(Redo)),
        key("Delete", "Clear the world", &[Named(KeyCode::Delete)], Game(Clear)),
        key("Ctrl+S", "Save as a new .rle", &[Control('s')], Document(Save)),
        key("Ctrl+C", "Copy as RLE", &[Control('c')], Document(Copy)),
        key("Ctrl+V", "Paste a pattern", &[Control('v')], Document(Paste)),
        mouse("Drop a file", "Open it"),
        key("o", "Choose a bundled seed", &[Typed('o')], TogglePanel(Panel::Seeds)),
        key("s", "A fresh soup", &[Typed('s')], Document(FreshSoup)),
        key("v", "Start or stop filming", &[Typed('v')], Film(ToggleRecording)),
        key("d", "Direct a film of this seed", &[Typed('d')], Film(Direct)),
        key("p", "Save a screenshot", &[Typed('p')], Film(Screenshot)),
        mouse("Timeline", "Drag to any earlier tick"),
        key("h or ?", "Help", &[Typed('h'), Typed('?')], TogglePanel(Panel::Help)),
        key("Esc", "Close a panel, cancel a replay", &[Named(KeyCode::Escape)], Dismiss),
        key("q", "Quit", &[Typed('q')], Game(Quit)),
    ]
};

#[cfg(test)]
mod tests {
    use super::BINDINGS;

    #[test]
    fn the_manual_lists_exactly_these_bindings() {
        let table: String = BINDINGS
            .iter()
            .map(|binding| format!("| `{}` | {} |\n", binding.keys, binding.does))
            .collect();
        assert!(
            include_str!("../../docs/controls.md").contains(&format!("|---|---|\n{table}\n")),
            "docs/controls.md should hold:\n{table}"
        );
    }

    #[test]
    fn no_key_does_two_things() {
        let chords: Vec<_> = BINDINGS.iter().flat_map(|binding| binding.chords).collect();
        assert!(
            chords.iter().all(|chord| chords.iter().filter(|other| other == &chord).count() == 1)
        );
    }
}
