//! Where things go on a canvas of any shape: a column of rows around the board.

use std::ops::Index;

use bevy::prelude::*;

use super::{
    fitting::WordingSystems,
    staging::Staging,
    viewport::{Framing, Stage, Viewport},
};
use crate::{
    game::Aid,
    life::{Grid, explain::Explainer},
};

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
        for row in Row::ALL {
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
    Film(Staging),
}

/// The parts of the scene that can be turned on and off.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Extras {
    pub labels: bool,
    pub graph: bool,
    pub explain: bool,
    /// Whether the tower is wanted in place of the flat board.
    pub tower: bool,
    /// The tick and the population.
    pub counters: bool,
    /// Whether a storyboard that plays in the window has something to say.
    pub narration: bool,
    /// Whether to leave out the rows of words, whatever room there is.
    pub is_bare: bool,
}

impl Extras {
    pub fn aid(&mut self, aid: Aid) -> &mut bool {
        match aid {
            Aid::Explain => &mut self.explain,
            Aid::Labels => &mut self.labels,
            Aid::Graph => &mut self.graph,
            Aid::Tower => &mut self.tower,
        }
    }

    /// On a canvas of this size.
    pub fn has_captions(self, size: UVec2) -> bool {
        !self.is_bare && size.min_element() >= 320
    }
}

/// A flex container in the column, for a feature to fill.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum Row {
    Header,
    /// The cells with their border, if they have one.
    Board,
    Footer,
    Outcome,
    /// While explaining: what becomes of the cell under the pointer.
    Sentence,
    /// While explaining: what each mark means.
    Rules,
    Legend,
    Graph,
    Narration,
    Prompt,
}

impl Row {
    /// From top to bottom, which is the order of their declaration.
    const ALL: [Self; 10] = {
        use Row::*;
        [Header, Board, Footer, Outcome, Sentence, Rules, Legend, Graph, Narration, Prompt]
    };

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
    /// Whether there is room for the bar's menus to open in.
    pub has_menus: bool,
    /// Whether it is as low as a phone on its side.
    pub is_low: bool,
    pub canvas: Rect,
    rows: [Rect; Row::ALL.len()],
    /// The border and the gap inside it.
    pub rim: f32,
    pub columns_of_rules: u16,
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
}

impl Index<Row> for Layout {
    type Output = Rect;

    fn index(&self, row: Row) -> &Rect {
        &self.rows[row as usize]
    }
}

fn arrange(
    canvas: Res<Canvas>,
    extras: Res<Extras>,
    framing: Res<Framing>,
    grid: Res<Grid>,
    mut layout: ResMut<Layout>,
    mut viewport: ResMut<Viewport>,
) {
    let arranged = arranged(&canvas, *extras, &framing, &grid);
    layout.set_if_neq(arranged.0);
    viewport.set_if_neq(arranged.1);
}

/// The board's pixels must be known before Bevy lays out the UI, so the rows' heights are set here.
pub fn arranged(
    canvas: &Canvas,
    extras: Extras,
    framing: &Framing,
    grid: &Grid,
) -> (Layout, Viewport) {
    let size = canvas.size.as_vec2();
    let whole = Rect::from_corners(Vec2::ZERO, size);
    let is_roomy = extras.has_captions(canvas.size);
    // A squatter one has no room for a second row in the bar.
    let is_upright_phone =
        canvas.purpose == Purpose::Window && canvas.is_phone() && 1.425 * size.x <= size.y;
    let least_unit = canvas.scale_factor * if canvas.is_phone() { 0.9 } else { 0.7 };
    let (unit, has_captions, has_controls) = match canvas.purpose {
        // The bar's second row needs 400 of them.
        Purpose::Window if is_upright_phone => (size.x / 400.0, true, true),
        Purpose::Window => {
            let unit =
                (size.x / 760.0).min(size.y / 720.0).max(least_unit.min(size.x / 400.0).max(0.7));
            (unit, canvas.size.min_element() >= 280, true)
        }
        Purpose::Embedded => ((size.x / 400.0).min(canvas.scale_factor), false, true),
        // With no bar to fit, an upright film can have larger type, which a phone needs.
        Purpose::Record => ((size.x / 600.0).min(size.y / 720.0).max(0.6), is_roomy, false),
        Purpose::Film(staging) => {
            let unit = size.min_element() / 720.0;
            let rows = Row::ALL.map(|row| if row == Row::Board { whole } else { default() });
            let layout =
                Layout { unit, canvas: whole, rows, rim: (6.0 * unit).max(3.0), ..default() };
            return (layout, Viewport::new(staging.stage(size, grid), framing, grid));
        }
    };
    let height = |units: f32, is_shown: bool| if is_shown { (units * unit).round() } else { 0.0 };
    let units = size / unit;
    // Of the words, a low window keeps only those that matter at the moment.
    let is_low = canvas.purpose == Purpose::Window
        && units.y < if canvas.is_phone() && size.x < size.y { 570.0 } else { 450.0 };
    let is_explaining = has_captions && extras.explain;
    let is_crowded = is_low && (is_explaining || extras.narration || extras.graph);
    let columns_of_rules = if units.x >= 1000.0 { 2 } else { 1 };
    // The rules give way before the board is down to a few rows.
    let needs = [(510.0, has_controls), (95.0, is_upright_phone), (130.0, extras.narration)];
    let needed: f32 = needs.iter().filter(|need| need.1).map(|need| need.0).sum();
    let has_rules = is_explaining && units.y >= needed;
    let lines = if has_rules { lines_of_legend(grid) } else { 0 };
    let (prompt, bar) = match units.x {
        _ if is_upright_phone => (84.0, 88.0),
        // The buttons of a floating piece take two lines.
        ..520.0 if has_captions => (62.0, 36.0),
        _ => (44.0, 36.0),
    };
    let has_menus = is_upright_phone || units.x >= 660.0 && !is_low;
    // A row is as wide as the board, or as its least width if that is more. The board has what is left.
    let height_and_least_width = |row: Row| match row {
        Row::Header => (height(38.0, has_captions && !is_low), 420.0),
        Row::Board => (0.0, 0.0),
        Row::Footer if has_captions => (height(30.0, !is_low || !extras.narration), 420.0),
        Row::Footer => (height(30.0, canvas.purpose == Purpose::Embedded), 240.0),
        Row::Outcome => (height(26.0, has_captions && !is_crowded), f32::MAX),
        Row::Sentence => {
            (height(36.0, is_explaining && has_controls && !(is_low && extras.narration)), f32::MAX)
        }
        Row::Rules => {
            (height(34.0 * lines.div_ceil(columns_of_rules.into()) as f32, is_explaining), f32::MAX)
        }
        Row::Legend => (height(28.0, has_captions && extras.labels), f32::MAX),
        Row::Graph => (height(76.0, has_captions && extras.graph), 420.0),
        Row::Narration if units.x < 700.0 && !is_low => (height(104.0, extras.narration), f32::MAX),
        Row::Narration => (height(68.0, extras.narration), f32::MAX),
        Row::Prompt => (height(prompt, has_controls), f32::MAX),
    };
    let heights = Row::ALL.map(|row| height_and_least_width(row).0);
    let (above, below) = heights.split_at(Row::Board as usize);
    let bar = height(bar, has_controls && has_captions);
    let (above, below) = (above.iter().sum::<f32>(), below.iter().sum::<f32>() + bar);
    let margin = if has_captions {
        Vec2::new(
            if is_upright_phone || is_low { 10.0 } else { 20.0 },
            if is_low { 4.0 } else { 12.0 },
        ) * unit
    } else {
        Vec2::splat(size.min_element() / 40.0)
    }
    .round();
    let has_walls = grid.bounds().is_some();
    let rim = if heights[Row::Footer as usize] > 0.0 {
        height(6.0, has_walls)
    } else {
        3.0 * f32::from(has_walls)
    };

    let inset = Vec2::new(if has_walls { margin.x } else { 0.0 }, margin.y) + rim;
    let corner = inset + Vec2::new(0.0, above);
    let stage = Rect { min: corner, max: (size - inset - Vec2::new(0.0, below)).max(corner + 1.0) };
    let stage = if has_walls { Stage::Walled(stage) } else { Stage::Open(stage) };
    let viewport = Viewport::new(stage, framing, grid);

    let frame = if extras.tower { stage.pixels() } else { viewport.board }.inflate(rim);
    let mut top = frame.min.y - above;
    let rows = Row::ALL.map(|row| {
        let (height, least_width) = height_and_least_width(row);
        let width = frame.width().max(least_width * unit).min(size.x - 2.0 * margin.x);
        let left = (frame.center().x - width / 2.0).round();
        let rect = if row == Row::Board {
            frame
        } else {
            Rect::new(left, top, left + width, top + height)
        };
        top = rect.max.y;
        rect
    });
    let bar = Rect::new(0.0, size.y - bar, size.x, size.y);
    (
        Layout {
            unit,
            is_upright_phone,
            has_menus,
            is_low,
            canvas: whole,
            rows,
            rim,
            columns_of_rules,
            bar,
        },
        viewport,
    )
}

/// Under B0 the legend changes with each tick, and the board must not move for that.
fn lines_of_legend(grid: &Grid) -> usize {
    let lines = |tick| Explainer::new(grid.rule().at(tick)).legend().len();
    if grid.rule().alternates() { lines(0).max(lines(1)) } else { lines(0) }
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
    column.top = px(layout[Row::Header].min.y / layout.unit);
    for (&row, mut node) in &mut rows {
        let rect = layout[row];
        node.display = if rect.is_empty() { Display::None } else { Display::Flex };
        (node.width, node.height) =
            (px(rect.width() / layout.unit), px(rect.height() / layout.unit));
    }
}
