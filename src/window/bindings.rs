//! The one table of keys. It feeds the keyboard, the help panel and `docs/controls.md`.

use bevy::prelude::*;

use super::controls::{Panel, ViewAction};
use crate::game::GameAction;

/// What a key or a button asks for.
#[derive(Clone, PartialEq)]
pub enum Command {
    Game(GameAction),
    View(ViewAction),
}

impl Command {
    pub fn is_answer(&self) -> bool {
        matches!(self, Self::Game(GameAction::Yes | GameAction::No))
    }
}

/// A key as the user thinks of it: the character it types, or its name.
#[derive(Clone, Copy, PartialEq)]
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

const fn game(
    keys: &'static str,
    does: &'static str,
    chords: &'static [Chord],
    action: GameAction,
) -> Binding {
    Binding { keys, does, chords, command: Some(Command::Game(action)) }
}

const fn view(
    keys: &'static str,
    does: &'static str,
    chords: &'static [Chord],
    action: ViewAction,
) -> Binding {
    Binding { keys, does, chords, command: Some(Command::View(action)) }
}

const fn mouse(keys: &'static str, does: &'static str) -> Binding {
    Binding { keys, does, chords: &[], command: None }
}

pub static BINDINGS: [Binding; 32] = {
    use Chord::*;
    [
        game("y", "Answer yes", &[Typed('y')], GameAction::Yes),
        game("n", "Answer no", &[Typed('n')], GameAction::No),
        game("Space", "Pause or resume", &[Named(KeyCode::Space)], GameAction::TogglePause),
        game("Right", "One tick on", &[Named(KeyCode::ArrowRight)], GameAction::StepForward),
        game("Left", "One tick back", &[Named(KeyCode::ArrowLeft)], GameAction::StepBack),
        game(
            "Home or r",
            "Back to the start",
            &[Named(KeyCode::Home), Typed('r')],
            GameAction::Restart,
        ),
        game("+", "Double the speed", &[Typed('+'), Typed('=')], GameAction::Faster),
        game("-", "Halve the speed", &[Typed('-')], GameAction::Slower),
        game("0", "Back to 4 Hz", &[Typed('0')], GameAction::NormalSpeed),
        mouse("Wheel", "Zoom at the pointer"),
        mouse("Drag", "Pan, or draw with the pencil"),
        view("f", "Fit the world", &[Typed('f')], ViewAction::Fit),
        view("F11", "Full screen", &[Named(KeyCode::F11)], ViewAction::ToggleFullscreen),
        view("g", "Population graph", &[Typed('g')], ViewAction::ToggleGraph),
        view("l", "Label the objects", &[Typed('l')], ViewAction::ToggleLabels),
        view("t", "Next theme", &[Typed('t')], ViewAction::NextTheme),
        view("e", "Pencil on or off", &[Typed('e')], ViewAction::TogglePencil),
        game("Ctrl+Z", "Undo", &[Control('z')], GameAction::Undo),
        game("Ctrl+Shift+Z", "Redo", &[ControlShift('z'), Control('y')], GameAction::Redo),
        game("Delete", "Clear the world", &[Named(KeyCode::Delete)], GameAction::Clear),
        view("Ctrl+S", "Save as a new .rle", &[Control('s')], ViewAction::Save),
        view("Ctrl+C", "Copy as RLE", &[Control('c')], ViewAction::Copy),
        view("Ctrl+V", "Paste a pattern", &[Control('v')], ViewAction::Paste),
        mouse("Drop a file", "Open it"),
        view("o", "Choose a bundled seed", &[Typed('o')], ViewAction::TogglePanel(Panel::Seeds)),
        view("s", "A fresh soup", &[Typed('s')], ViewAction::FreshSoup),
        view("v", "Start or stop filming", &[Typed('v')], ViewAction::ToggleRecording),
        view("p", "Save a screenshot", &[Typed('p')], ViewAction::Screenshot),
        mouse("Timeline", "Drag to any earlier tick"),
        view("h or ?", "Help", &[Typed('h'), Typed('?')], ViewAction::TogglePanel(Panel::Help)),
        view(
            "Esc",
            "Close a panel, cancel a replay",
            &[Named(KeyCode::Escape)],
            ViewAction::Dismiss,
        ),
        game("q", "Quit", &[Typed('q')], GameAction::Quit),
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
