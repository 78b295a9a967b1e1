//! The one table of keys. It feeds the keyboard, the menus, the tooltips, the help panel and
//! `docs/controls.md`.

use bevy::prelude::KeyCode;

use super::commands::{
    CameraCommand, Command, DocumentCommand, FilmCommand, PageCommand, Panel, PencilCommand,
    PieceCommand, SelectionCommand, Tool, ViewCommand,
};
use crate::{
    game::GameAction,
    life::{Cell, Orientation},
    platform::IS_BROWSER,
};

/// A key as the user thinks of it: the character it types, or its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chord {
    /// In either case, unless a `Shift` of it is bound.
    Typed(char),
    Shift(char),
    Control(char),
    ControlShift(char),
    Named(KeyCode),
    /// Any of the four arrow keys.
    Arrow,
    ShiftArrow,
    ControlArrow,
}

pub struct Section {
    pub title: &'static str,
    /// Whether these keys work only while a piece floats. They then come before all others.
    pub needs_piece: bool,
    rows: &'static [Binding],
}

impl Section {
    /// Those that this build has.
    pub fn bindings(&self) -> impl Iterator<Item = &'static Binding> + use<> {
        let here = if IS_BROWSER { Host::Browser } else { Host::Desktop };
        self.rows.iter().filter(move |binding| binding.only_in.is_none_or(|host| host == here))
    }
}

pub struct Binding {
    /// The keys as they are written down.
    pub keys: &'static str,
    pub does: &'static str,
    pub chords: &'static [Chord],
    pub effect: Effect,
    only_in: Option<Host>,
}

#[derive(Clone, Copy, PartialEq)]
enum Host {
    Desktop,
    Browser,
}

pub enum Effect {
    Gives(Command),
    /// It is given the step that the arrow points along.
    Towards(fn(Cell) -> Command),
    /// It is the mouse's, and is here to be listed.
    Listed,
}

impl Binding {
    pub fn of(command: &Command) -> Option<&'static Self> {
        let mut all = SECTIONS.iter().flat_map(Section::bindings);
        all.find(|binding| matches!(&binding.effect, Effect::Gives(given) if given == command))
    }

    const fn only_in(mut self, host: Host) -> Self {
        self.only_in = Some(host);
        self
    }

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
    Binding { keys, does, chords, effect: Effect::Gives(command), only_in: None }
}

const fn arrows(
    keys: &'static str,
    does: &'static str,
    chords: &'static [Chord],
    command: fn(Cell) -> Command,
) -> Binding {
    Binding { keys, does, chords, effect: Effect::Towards(command), only_in: None }
}

const fn mouse(keys: &'static str, does: &'static str) -> Binding {
    Binding { keys, does, chords: &[], effect: Effect::Listed, only_in: None }
}

/// The help panel shows them two to a column.
#[rustfmt::skip]
pub static SECTIONS: &[Section] = {
    use {CameraCommand::*, Chord::*, self::Command::*, DocumentCommand::*, FilmCommand::*, GameAction::*, ViewCommand::*};
    &[
        Section { title: "Play", needs_piece: false, rows: &[
            key("y", "Answer yes", &[Typed('y')], Game(Yes)),
            key("n", "Answer no", &[Typed('n')], Game(No)),
            key("Space", "Pause or resume", &[Named(KeyCode::Space)], Game(TogglePause)),
            key("Right", "One tick on", &[Named(KeyCode::ArrowRight)], Game(StepForward)),
            key("Left", "One tick back", &[Named(KeyCode::ArrowLeft)], Game(StepBack)),
            key("Home or r", "Back to the start", &[Named(KeyCode::Home), Typed('r')], Game(Restart)),
            key("j", "Go to a tick", &[Typed('j')], TogglePanel(Panel::Jump)),
            mouse("Timeline", "Drag to any earlier tick"),
            key("+", "Double the speed", &[Typed('+'), Typed('=')], Game(Faster)),
            key("-", "Halve the speed", &[Typed('-')], Game(Slower)),
            key("0", "Back to 4 Hz", &[Typed('0')], Game(NormalSpeed)),
            key("h or ?", "Help", &[Typed('h'), Typed('?')], TogglePanel(Panel::Help)),
            key("Shift+T", "Take the tour", &[Shift('t')], Tour),
            key("Esc", "Close a panel, or cancel", &[Named(KeyCode::Escape)], Dismiss),
            key("q", "Quit", &[Typed('q')], Game(Quit)).only_in(Host::Desktop),
        ] },
        Section { title: "Film", needs_piece: false, rows: &[
            key("v", "Start or stop filming", &[Typed('v')], Film(ToggleRecording)),
            key("Shift+V", "Start or stop a video", &[Shift('v')], Film(ToggleVideo)).only_in(Host::Browser),
            key("d", "Direct a film of this seed", &[Typed('d')], Film(Direct)),
            key("Shift+D", "Save and film your play", &[Shift('d')], Film(Replay)),
            key("Shift+L", "Share your play as a link", &[Shift('l')], Page(PageCommand::ShareTake)).only_in(Host::Browser),
            key("p", "Save a screenshot", &[Typed('p')], Film(Screenshot)),
        ] },
        Section { title: "Worlds", needs_piece: false, rows: &[
            key("o", "The library", &[Typed('o')], TogglePanel(Panel::Library)),
            key("s", "A fresh soup", &[Typed('s')], Document(FreshSoup)),
            key("Shift+F", "Find a colony", &[Shift('f')], TogglePanel(Panel::Find)),
            key("Ctrl+N", "A new empty board", &[Control('n')], Document(New)).only_in(Host::Desktop),
            key("b", "A new empty board", &[Typed('b')], Document(New)).only_in(Host::Browser),
            key("Ctrl+O", "Open a file", &[Control('o')], TogglePanel(Panel::Open)),
            key("Shift+O", "Drawings kept here", &[Shift('o')], Page(PageCommand::ListKeptDrawings)).only_in(Host::Browser),
            mouse("Drop a file", "Open it"),
            key("Ctrl+S", "Save as a new .rle", &[Control('s')], Document(Save)),
            key("Ctrl+Shift+S", "Save as…", &[ControlShift('s')], TogglePanel(Panel::SaveAs)),
            key("Shift+S", "Share a link", &[Shift('s')], Page(PageCommand::Share)).only_in(Host::Browser),
            key("w", "Size, edges and rule", &[Typed('w')], TogglePanel(Panel::World)),
            key("u", "Replay with no walls", &[Typed('u')], RemoveWalls),
            key("Shift+C", "Check a program's output", &[Shift('c')], Page(PageCommand::Check)).only_in(Host::Browser),
            key("Shift+H", "Print a handout", &[Shift('h')], Page(PageCommand::Handout)).only_in(Host::Browser),
            key("i", "About this pattern", &[Typed('i')], TogglePanel(Panel::About)),
        ] },
        Section { title: "Look", needs_piece: false, rows: &[
            mouse("Wheel", "Zoom at the pointer"),
            mouse("Drag", "Pan, draw or select"),
            key("f", "Fit the world, then its cells", &[Typed('f')], Camera(Fit)),
            key("c", "Follow the colony", &[Typed('c')], Camera(ToggleFollowing)),
            key("x", "Explain the next tick", &[Typed('x')], View(ToggleExplaining)),
            key("z", "Stack the ticks in a tower", &[Typed('z')], View(ToggleTower)),
            key("g", "Population graph", &[Typed('g')], View(ToggleGraph)),
            key("l", "Label the objects", &[Typed('l')], View(ToggleLabels)),
            key("t", "Next theme", &[Typed('t')], View(NextTheme)),
            key("F11", "Full screen", &[Named(KeyCode::F11)], View(ToggleFullscreen)),
        ] },
        Section { title: "Build", needs_piece: false, rows: &[
            key("e", "Pencil on or off", &[Typed('e')], ToggleTool(Tool::Pencil)),
            key("k", "Mirror the pencil", &[Typed('k')], Pencil(PencilCommand::NextMirror)),
            key("]", "The pencil's next state", &[Typed(']')], Pencil(PencilCommand::OtherState(1))),
            key("[", "Its state before", &[Typed('[')], Pencil(PencilCommand::OtherState(-1))),
            key("m", "Selection tool on or off", &[Typed('m')], ToggleTool(Tool::Select)),
            key("Ctrl+A", "Select all", &[Control('a')], Selection(SelectionCommand::All)),
            arrows("Shift+Arrows", "Resize the selection", &[ShiftArrow], |by| Selection(SelectionCommand::Resize(by))),
            arrows("Ctrl+Arrows", "Move the selection's box", &[ControlArrow], |by| Selection(SelectionCommand::MoveBox(by))),
            key("Enter", "Lift the selection", &[Named(KeyCode::Enter)], Selection(SelectionCommand::Lift)),
            key("Ctrl+C", "Copy as RLE", &[Control('c')], Selection(SelectionCommand::Copy)),
            key("Ctrl+X", "Cut the selection", &[Control('x')], Selection(SelectionCommand::Cut)),
            key("Ctrl+V", "Paste a pattern", &[Control('v')], Document(Paste)),
            key("Delete", "Clear the selection, or all", &[Named(KeyCode::Delete)], Selection(SelectionCommand::Clear)),
            key("Ctrl+Z", "Undo", &[Control('z')], Game(Undo)),
            key("Ctrl+Shift+Z", "Redo", &[ControlShift('z'), Control('y')], Game(Redo)),
        ] },
        Section { title: "While a piece floats", needs_piece: true, rows: &[
            arrows("Arrows", "Nudge it", &[Arrow], |by| Piece(PieceCommand::Nudge(by))),
            key("r", "Turn it clockwise", &[Typed('r')], Piece(PieceCommand::Orient(Orientation::QuarterTurn))),
            key("f", "Flip it left to right", &[Typed('f')], Piece(PieceCommand::Orient(Orientation::LeftRight))),
            key("Shift+F", "Flip it top to bottom", &[Shift('f')], Piece(PieceCommand::Orient(Orientation::TopBottom))),
            key(".", "Advance it one tick", &[Typed('.')], Piece(PieceCommand::Advance)),
            key("Enter or click", "Put it down", &[Named(KeyCode::Enter)], Piece(PieceCommand::PutDown)),
            key("Esc", "Cancel it", &[Named(KeyCode::Escape)], Piece(PieceCommand::Cancel)),
        ] },
    ]
};

#[cfg(test)]
mod tests {
    use super::{Host, SECTIONS};

    #[test]
    fn the_manual_lists_exactly_these_bindings() {
        let mut table = String::new();
        for section in SECTIONS {
            table += &format!("| **{}** | |\n", section.title);
            for binding in section.rows {
                let host = match binding.only_in {
                    None => "",
                    Some(Host::Desktop) => " (on a desktop)",
                    Some(Host::Browser) => " (in a browser)",
                };
                table += &format!("| `{}` | {}{host} |\n", binding.keys, binding.does);
            }
        }
        assert!(
            include_str!("../../docs/controls.md").contains(&format!("|---|---|\n{table}\n")),
            "docs/controls.md should hold:\n{table}"
        );
    }

    #[test]
    fn no_key_does_two_things() {
        for needs_piece in [false, true] {
            let sections = SECTIONS.iter().filter(|section| section.needs_piece == needs_piece);
            let bindings = sections.flat_map(|section| section.rows);
            let chords: Vec<_> = bindings.flat_map(|binding| binding.chords).collect();
            let uses = |chord| chords.iter().filter(|&other| other == chord).count();
            assert!(chords.iter().all(|chord| uses(chord) == 1));
        }
    }
}
