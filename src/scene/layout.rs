//! Where things go on a canvas of any shape: a column of rows around the board.

use bevy::prelude::*;

use super::{
    fitting::WordingSystems,
    viewport::{Framing, Stage, Viewport},
};
use crate::life::{Grid, explain::Explainer};

/// Whether a canvas has room for captions.
pub fn has_captions(size: UVec2) -> bool {
    size.min_element() >= 320
}

pub(super) fn plugin(app: &mut App) {
    use SceneSystems::*;
    app.init_resource::<Framing>()
        .init_resource::<Layout>()
        .init_resource::<Viewport>()
        .configure_sets(Update, (Arrange, Draw, WordingSystems).chain())
        .add_systems(Update, (arrange, size_rows).chain().in_set(Arrange));
    let column = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        ..default()
    };
    app.world_mut().spawn((Name::new("Rows"), Column, column)).with_children(|column| {
        use Row::*;
        for row in [Header, Board, Footer, Outcome, Sentence, Rules, Legend, Graph, Prompt] {
            column.spawn((row, Node { align_items: AlignItems::Center, ..default() }));
        }
    });
}

/// The order of the scene's work in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SceneSystems {
    /// Works out the [`Layout`] and the [`Viewport`].
    Arrange,
    Draw,
}

/// The surface drawn on.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Canvas {
    /// In physical pixels.
    pub size: UVec2,
    /// The target's own, which Bevy multiplies the UI by.
    pub scale_factor: f32,
    pub purpose: Purpose,
}

impl Canvas {
    /// Few of the screen's own pixels, each of them several physical ones.
    fn is_phone(&self) -> bool {
        self.scale_factor >= 1.5 && self.size.min_element() as f32 / self.scale_factor < 500.0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Captions, and room for a prompt and a bar.
    Window,
    /// The counter and a prompt only, in a part of someone's page.
    Embedded,
    /// Captions only.
    Record,
    /// Cells to the very edge, and no rows.
    Film,
}

/// The parts of the scene that can be turned on and off.
#[derive(Resource, Clone, Copy, Default)]
pub struct Extras {
    pub labels: bool,
    pub graph: bool,
    pub explain: bool,
    /// The tick and the population.
    pub counters: bool,
}

/// A flex container in the column, for a feature to fill.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum Row {
    Header,
    Board,
    Footer,
    Outcome,
    /// Explain mode's two.
    Sentence,
    Rules,
    Legend,
    Graph,
    Prompt,
}

impl Row {
    pub fn entity(self, world: &mut World) -> Entity {
        let mut rows = world.query::<(Entity, &Self)>();
        let found = rows.iter(world).find(|&(_, &row)| row == self);
        found.expect("the layout's plugin spawns every row").0
    }
}

#[derive(Component)]
struct Column;

/// Parts of the canvas, in physical pixels. One that is left out is empty.
#[derive(Resource, Default, PartialEq)]
pub struct Layout {
    /// The physical pixels in a `px` of the UI: 1 at 1280x720.
    pub unit: f32,
    /// Whether controls must be large enough for a finger, and fit a narrow screen.
    pub is_upright_phone: bool,
    pub canvas: Rect,
    pub header: Rect,
    /// The board with its border, if it has one.
    pub frame: Rect,
    /// The border and the gap inside it.
    pub rim: f32,
    pub footer: Rect,
    pub outcome: Rect,
    pub sentence: Rect,
    pub rules: Rect,
    pub columns_of_rules: u16,
    pub legend: Rect,
    pub graph: Rect,
    pub prompt: Rect,
    pub bar: Rect,
}

impl Layout {
    /// A node that stands exactly on these physical pixels.
    pub fn node_at(&self, rect: Rect) -> Node {
        let (corner, size) = (rect.min / self.unit, rect.size() / self.unit);
        Node {
            position_type: PositionType::Absolute,
            left: px(corner.x),
            top: px(corner.y),
            width: px(size.x),
            height: px(size.y),
            ..default()
        }
    }

    fn rect_of(&self, row: Row) -> Rect {
        match row {
            Row::Header => self.header,
            Row::Board => self.frame,
            Row::Footer => self.footer,
            Row::Outcome => self.outcome,
            Row::Sentence => self.sentence,
            Row::Rules => self.rules,
            Row::Legend => self.legend,
            Row::Graph => self.graph,
            Row::Prompt => self.prompt,
        }
    }
}

/// The board's pixels must be known before Bevy lays out the UI, so the rows' heights are set here.
fn arrange(
    canvas: Res<Canvas>,
    extras: Res<Extras>,
    framing: Res<Framing>,
    grid: Res<Grid>,
    mut layout: ResMut<Layout>,
    mut viewport: ResMut<Viewport>,
) {
    let size = canvas.size.as_vec2();
    let whole = Rect::from_corners(Vec2::ZERO, size);
    let is_roomy = has_captions(canvas.size);
    let is_upright_phone =
        canvas.purpose == Purpose::Window && canvas.is_phone() && size.x < size.y;
    let least_unit = canvas.scale_factor * if canvas.is_phone() { 0.9 } else { 0.7 };
    let (unit, has_captions, has_controls) = match canvas.purpose {
        // The bar's second row needs 400 of them.
        Purpose::Window if is_upright_phone => (size.x / 400.0, true, true),
        Purpose::Window => ((size.x / 760.0).min(size.y / 720.0).max(least_unit), is_roomy, true),
        Purpose::Embedded => ((size.x / 400.0).min(canvas.scale_factor), false, true),
        // With no bar to fit, an upright film can have larger type, which a phone needs.
        Purpose::Record => ((size.x / 600.0).min(size.y / 720.0).max(0.6), is_roomy, false),
        Purpose::Film => {
            let unit = size.min_element() / 720.0;
            viewport.set_if_neq(Viewport::new(Stage::Open(whole), &framing, &grid));
            let rim = (6.0 * unit).max(3.0);
            layout.set_if_neq(Layout { unit, canvas: whole, frame: whole, rim, ..default() });
            return;
        }
    };
    let height = |units: f32, is_shown: bool| if is_shown { (units * unit).round() } else { 0.0 };
    let (header, outcome) = (height(38.0, has_captions), height(26.0, has_captions));
    let footer = height(30.0, has_captions || canvas.purpose == Purpose::Embedded);
    let is_explaining = has_captions && extras.explain;
    let columns_of_rules = if size.x / unit >= 1000.0 { 2 } else { 1 };
    let lines = if is_explaining { Explainer::new(grid.rule()).legend().len() } else { 0 };
    let sentence = height(36.0, is_explaining && has_controls);
    let rules = height(34.0 * lines.div_ceil(columns_of_rules.into()) as f32, is_explaining);
    let legend = height(28.0, has_captions && extras.labels);
    let graph = height(76.0, has_captions && extras.graph);
    let (prompt, bar) = if is_upright_phone { (84.0, 88.0) } else { (44.0, 36.0) };
    let (prompt, bar) = (height(prompt, has_controls), height(bar, has_controls && has_captions));
    let margin = if has_captions {
        Vec2::new(if is_upright_phone { 10.0 } else { 20.0 }, 12.0) * unit
    } else {
        Vec2::splat(size.min_element() / 40.0)
    }
    .round();
    let has_walls = grid.bounds().is_some();
    let rim = if footer > 0.0 { height(6.0, has_walls) } else { 3.0 * f32::from(has_walls) };

    let below = footer + outcome + sentence + rules + legend + graph + prompt + bar;
    let inset = Vec2::new(if has_walls { margin.x } else { 0.0 }, margin.y) + rim;
    let corner = inset + Vec2::new(0.0, header);
    let stage = Rect { min: corner, max: (size - inset - Vec2::new(0.0, below)).max(corner + 1.0) };
    let stage = if has_walls { Stage::Walled(stage) } else { Stage::Open(stage) };
    viewport.set_if_neq(Viewport::new(stage, &framing, &grid));

    let frame = viewport.board.inflate(rim);
    let row = |top: f32, height: f32, least_width: f32| {
        let width = frame.width().max(least_width * unit).min(size.x - 2.0 * margin.x);
        let left = (frame.center().x - width / 2.0).round();
        Rect::new(left, top, left + width, top + height)
    };
    let mut top = frame.max.y;
    let mut next_row = |height: f32, least_width: f32| {
        top += height;
        row(top - height, height, least_width)
    };
    layout.set_if_neq(Layout {
        unit,
        is_upright_phone,
        canvas: whole,
        header: row(frame.min.y - header, header, 420.0),
        frame,
        rim,
        footer: next_row(footer, if has_captions { 420.0 } else { 240.0 }),
        outcome: next_row(outcome, f32::MAX),
        sentence: next_row(sentence, f32::MAX),
        rules: next_row(rules, f32::MAX),
        columns_of_rules,
        legend: next_row(legend, f32::MAX),
        graph: next_row(graph, 420.0),
        prompt: next_row(prompt, f32::MAX),
        bar: Rect::new(0.0, size.y - bar, size.x, size.y),
    });
}

fn size_rows(
    canvas: Res<Canvas>,
    layout: Res<Layout>,
    mut scale: ResMut<UiScale>,
    mut column: Single<&mut Node, (With<Column>, Without<Row>)>,
    mut rows: Query<(&Row, &mut Node)>,
) {
    if !layout.is_changed() && !canvas.is_changed() {
        return;
    }
    scale.0 = layout.unit / canvas.scale_factor;
    column.top = px(layout.header.min.y / layout.unit);
    for (&row, mut node) in &mut rows {
        let rect = layout.rect_of(row);
        node.display = if rect.is_empty() { Display::None } else { Display::Flex };
        (node.width, node.height) =
            (px(rect.width() / layout.unit), px(rect.height() / layout.unit));
    }
}
