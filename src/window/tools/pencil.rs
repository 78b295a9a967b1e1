//! The pencil: a stroke draws, or erases if it begins on a cell in its own state. It can be mirrored.

use bevy::prelude::*;

use crate::{
    files::Seed,
    game::{GameAction, WorldAction},
    life::{self, Cell, Change, Grid, Orientation, Rule, Size},
    scene::Viewport,
    window::{
        commands::{PencilCommand, Tool},
        notice::Notice,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Mirror>()
        .init_resource::<Lead>()
        .add_observer(obey)
        .add_systems(Update, centre_mirror);
}

/// The state that the pencil draws, and the rule that it was chosen under.
#[derive(Resource, Default)]
pub struct Lead(Option<(Rule, u8)>);

impl Lead {
    pub fn state(&self, rule: Rule) -> u8 {
        self.0.filter(|&(own, _)| own == rule).map_or(1, |(_, state)| state)
    }

    pub fn name(&self, rule: Rule) -> String {
        let state = self.state(rule);
        rule.table().map_or_else(|| format!("state {state}"), |table| table.state_in_words(state))
    }
}

/// How strokes are repeated.
#[derive(Resource, Default, PartialEq)]
pub struct Mirror {
    pub kind: MirrorKind,
    /// They are repeated about the middle of this.
    pub frame: life::Rect,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum MirrorKind {
    #[default]
    Off,
    LeftRight,
    BothWays,
    QuarterTurns,
}

impl MirrorKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "No mirror",
            Self::LeftRight => "Left-right",
            Self::BothWays => "Both ways",
            Self::QuarterTurns => "Quarter turns",
        }
    }

    fn next(self) -> Self {
        match self {
            Self::Off => Self::LeftRight,
            Self::LeftRight => Self::BothWays,
            Self::BothWays => Self::QuarterTurns,
            Self::QuarterTurns => Self::Off,
        }
    }

    fn orientations(self) -> &'static [Orientation] {
        use Orientation::*;
        match self {
            Self::Off => &[Unchanged],
            Self::LeftRight => &[Unchanged, LeftRight],
            Self::BothWays => &[Unchanged, LeftRight, TopBottom, HalfTurn],
            Self::QuarterTurns => &[Unchanged, QuarterTurn, HalfTurn, ThreeQuarterTurn],
        }
    }
}

impl Mirror {
    /// About the middle of the world, or of the view if that is elsewhere.
    fn new(kind: MirrorKind, grid: &Grid, visible: life::Rect) -> Self {
        let world = grid.size().rect();
        let middle = Some(world.middle()).filter(|&middle| visible.contains(middle));
        // Only a square can be turned onto itself.
        let size = match kind {
            MirrorKind::QuarterTurns => Size::new(grid.size().rows, grid.size().rows),
            MirrorKind::Off | MirrorKind::LeftRight | MirrorKind::BothWays => grid.size(),
        };
        Self { kind, frame: size.at(middle.unwrap_or(visible.middle()) - size.middle()) }
    }

    /// A cell and its reflections.
    pub fn images(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (corner, size) = (self.frame.corner(), self.frame.size());
        self.kind.orientations().iter().map(move |way| corner + way.within(cell - corner, size))
    }
}

#[derive(Default)]
struct Stroke {
    last: Cell,
    state: u8,
}

fn obey(
    command: On<PencilCommand>,
    viewport: Res<Viewport>,
    grid: Res<Grid>,
    mut mirror: ResMut<Mirror>,
    mut lead: ResMut<Lead>,
    mut next_tool: ResMut<NextState<Tool>>,
    mut commands: Commands,
    mut stroke: Local<Stroke>,
) {
    let (cell, continues) = match *command {
        PencilCommand::NextMirror => {
            *mirror = Mirror::new(mirror.kind.next(), &grid, viewport.visible);
            NextState::set_if_neq(&mut next_tool, Tool::Pencil);
            commands.write_message(GameAction::Pause);
            return commands.trigger(Notice::Status(format!("Pencil: {}", mirror.kind.name())));
        }
        PencilCommand::OtherState(_) if !grid.rule().has_many_states() => {
            return commands.trigger(Notice::Status("This rule has one live state".to_owned()));
        }
        PencilCommand::OtherState(step) => {
            let (rule, now) = (grid.rule(), i16::from(lead.state(grid.rule())));
            let state = (now - 1 + step).rem_euclid(rule.states() as i16 - 1) + 1;
            lead.0 = Some((rule, state as u8));
            NextState::set_if_neq(&mut next_tool, Tool::Pencil);
            commands.write_message(GameAction::Pause);
            return commands.trigger(Notice::Status(format!("Pencil: {}", lead.name(rule))));
        }
        PencilCommand::BeginStroke(at) => (viewport.cell_at(at), false),
        PencilCommand::ContinueStroke(at) => (viewport.cell_at(at), true),
    };
    if !continues {
        let state = lead.state(grid.rule());
        *stroke = Stroke { last: cell, state: if grid.state(cell) == state { 0 } else { state } };
    } else if cell == stroke.last {
        return;
    }
    let cells = line(std::mem::replace(&mut stroke.last, cell), cell, viewport.view.pitch);
    let cells = cells.filter(|&cell| viewport.visible.contains(cell));
    let cells = cells.flat_map(|cell| mirror.images(cell)).collect();
    let change = Change::Paint { cells, state: stroke.state };
    commands.write_message(WorldAction::Edit { change, continues });
}

/// Another world has another middle.
fn centre_mirror(
    grid: Res<Grid>,
    seed: Res<Seed>,
    mut mirror: ResMut<Mirror>,
    mut size: Local<Size>,
) {
    if std::mem::replace(&mut *size, grid.size()) != grid.size() || seed.is_changed() {
        *mirror = Mirror::new(mirror.kind, &grid, grid.size().rect());
    }
}

/// The cells from one to the other. Each touches the last, so that a fast stroke has no gaps, unless
/// the plane is seen from so far that they would fill the memory.
fn line(from: Cell, to: Cell, pitch: f64) -> impl Iterator<Item = Cell> {
    const MOST_CELLS_TO_A_PIXEL: f64 = 128.0;
    let by = to - from;
    let length = by.row.abs().max(by.col.abs()) as f64;
    let steps = (length * (pitch * MOST_CELLS_TO_A_PIXEL).min(1.0)).max(1.0) as i64;
    let share =
        move |length: i64, step: i64| (length as f64 * step as f64 / steps as f64).round() as i64;
    (0..=steps).map(move |step| from + Cell::new(share(by.row, step), share(by.col, step)))
}
