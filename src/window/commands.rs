//! What keys, buttons and the pointer can ask for. This is data: each feature observes its own kind
//! of command.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::{
    capture::Scene,
    files::BundledSeed,
    game::{GameAction, Look},
    life::{Cell, Orientation},
};

#[derive(Event, Clone, Debug, PartialEq)]
pub enum Command {
    Game(GameAction),
    RemoveWalls,
    Tour,
    Camera(CameraCommand),
    View(ViewCommand),
    Pencil(PencilCommand),
    Selection(SelectionCommand),
    Piece(PieceCommand),
    Document(DocumentCommand),
    Film(FilmCommand),
    Page(PageCommand),
    ToggleTool(Tool),
    TogglePanel(Panel),
    /// Backs out of one thing: a panel, or else notices, a replay and the tool, or else a directed film.
    Dismiss,
}

impl Command {
    pub fn is_answer(&self) -> bool {
        matches!(self, Self::Game(GameAction::Yes | GameAction::No))
    }

    /// Whether holding its key repeats it.
    pub fn repeats(&self) -> bool {
        matches!(
            self,
            Self::Game(GameAction::StepForward | GameAction::StepBack)
                | Self::Piece(PieceCommand::Nudge(_) | PieceCommand::Advance)
                | Self::Selection(SelectionCommand::Resize(_) | SelectionCommand::MoveBox(_))
        )
    }
}

/// Gives up the film that is being directed.
#[derive(Event)]
pub struct CancelFilm;

/// Ends the storyboard that is playing, if one is.
#[derive(Event)]
pub struct EndScript;

/// Plays these scenes, which are at least one.
#[derive(Event)]
pub struct PlayScenes(pub Vec<Scene>);

#[derive(Event, Clone, Debug, PartialEq)]
pub enum PageCommand {
    /// Asks for a link to the world on show.
    Share,
    /// Asks for a link that plays the take so far.
    ShareTake,
    ListKeptDrawings,
    Check,
    Handout,
}

/// Places are in physical pixels, here and in the other commands.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum CameraCommand {
    Zoom {
        at: Vec2,
        factor: f64,
    },
    Pan(Vec2),
    /// Zooms, and brings what was under one place to the other. It is not eased, since fingers hold it.
    Pinch {
        from: Vec2,
        to: Vec2,
        factor: f64,
    },
    Fit,
    /// A click that did not drag.
    Tap(Vec2),
    /// Comes near enough for a cell to hold a figure that a class can read.
    CloseIn,
    /// Takes back `CloseIn`, unless the user has moved the camera since.
    BackOut,
    ToggleFollowing,
    /// Shows what a take had in view.
    Look(Look),
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum ViewCommand {
    ToggleFullscreen,
    ToggleGraph,
    ToggleLabels,
    ToggleExplaining,
    ToggleTower,
    NextTheme,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum PencilCommand {
    NextMirror,
    /// Goes so many states on.
    OtherState(i16),
    BeginStroke(Vec2),
    ContinueStroke(Vec2),
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum SelectionCommand {
    All,
    BeginDrag(Vec2),
    ContinueDrag(Vec2),
    EndDrag,
    /// Moves the bottom right corner.
    Resize(Cell),
    /// Moves the box, and leaves the cells.
    MoveBox(Cell),
    Lift,
    Copy,
    Cut,
    Clear,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum PieceCommand {
    Nudge(Cell),
    Orient(Orientation),
    Advance,
    /// A finger takes hold of it, or lets it go.
    Hold(bool),
    PutDown,
    Cancel,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum DocumentCommand {
    New,
    Save,
    Paste,
    PasteText(String),
    Open(PathBuf),
    OpenFromLibrary(BundledSeed),
    FloatFromLibrary(BundledSeed),
    /// By its name, on the plane.
    OpenSoup(String),
    FreshSoup,
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum FilmCommand {
    ToggleRecording,
    /// The same, but as video and not as a GIF.
    ToggleVideo,
    /// Makes a directed film of this seed, in the background, or gives it up.
    Direct,
    /// Saves the take so far, and films it in the same way.
    Replay,
    Screenshot,
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Panel {
    #[default]
    None,
    Help,
    Library,
    Find,
    World,
    Jump,
    About,
    Open,
    SaveAs,
}

/// What a left drag on the board does.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Pan,
    Pencil,
    Select,
}
