//! Help with aiming a floating piece: the lanes of the ships in view, and what would become of the
//! world with the piece where it is.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    game::Verdict,
    life::{self, Cell, Census, Edges, Grid, Search, Ship, Stop},
    platform::{IS_BROWSER, Job, clock::Instant},
    scene::{
        Fill, FirstThatFits, Layout, Overlays, Row, SceneSystems, Theme, Tone, Viewport, silhouette,
    },
    window::{notice::Notice, piece::Floating, wake::Wake},
    words,
};

/// How long a piece must rest before its future is worked out.
const REST: Duration = Duration::from_millis(120);
/// How long that may take. A page does nothing else meanwhile.
const PATIENCE: Duration = Duration::from_millis(if IS_BROWSER { 200 } else { 3000 });
const MOST_TICKS: u64 = 10_000;
/// With more in view, ships are too small to aim at, and looking for them would hold up a frame.
const MOST_CELLS: usize = 3000;
const LONGEST_LANE: i64 = 500;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Outlook>()
        .add_systems(Update, (look_ahead, (draw, tell)).chain().in_set(SceneSystems::Draw));
    let line = FirstThatFits::new(15.5, FontWeight::NORMAL, Tone::Text);
    app.world_mut().spawn((Line, line, Fill(Tone::Ground), Pickable::IGNORE, Visibility::Hidden));
}

#[derive(Resource, Default)]
enum Outlook {
    #[default]
    None,
    /// Until this time.
    Resting(Duration),
    Working(Job<Future>),
    Known(Box<Future>),
}

struct Future {
    world: Grid,
    /// Ever shorter.
    sentences: Vec<String>,
}

#[derive(Component)]
struct Line;

#[derive(Component, Default)]
struct Part;

fn look_ahead(
    floating: Res<Floating>,
    grid: Res<Grid>,
    time: Res<Time<Real>>,
    mut outlook: ResMut<Outlook>,
    mut wake: ResMut<Wake>,
) {
    let Some(piece) = &floating.0 else {
        if !matches!(*outlook, Outlook::None) {
            *outlook = Outlook::None;
        }
        return;
    };
    match &*outlook {
        _ if floating.is_changed() || grid.is_changed() => {
            *outlook = Outlook::Resting(time.elapsed() + REST);
        }
        Outlook::Resting(until) if time.elapsed() >= *until => {
            let (mut piece, mut world) = (piece.clone(), grid.clone());
            *outlook = Outlook::Working(Job::spawn(async move |stop| {
                piece.trim(&world);
                piece.put_down(&world).apply(&mut world);
                future_of(world, stop)
            }));
        }
        Outlook::Working(job) if job.has_ended() => {
            *outlook = job.result().map_or(Outlook::None, |future| Outlook::Known(future.into()));
        }
        Outlook::Resting(_) | Outlook::Working(_) => {}
        Outlook::None | Outlook::Known(_) => return,
    }
    wake.within(2 * Wake::FRAME);
}

fn future_of(world: Grid, stop: Stop) -> Future {
    let began = Instant::now();
    let is_over = || stop.check().is_err() || began.elapsed() > PATIENCE;
    let (stop, census) = (Stop::new(&is_over), &mut Census::new(world.rule()));
    let run = Search::new(MOST_TICKS).run(world, census, stop);
    let sentences = match Verdict::of(&run, stop).unwrap_or_else(|_| Verdict::without_census(&run))
    {
        Some(verdict) => verdict.sentences(4).collect(),
        None => vec![words::still_running(run.end.tick(), &[])],
    };
    Future { world: run.end, sentences }
}

/// The cells that the ships in view are going to cross, if nothing stops them.
fn lanes(grid: &Grid, view: life::Rect) -> Grid {
    let mut lanes = Grid::new(grid.size(), grid.rule(), Edges::None);
    let cells: Vec<_> = grid.live_cells(view).take(MOST_CELLS + 1).collect();
    if cells.len() <= MOST_CELLS {
        for ship in Ship::among(grid, cells.into_iter()) {
            let step = Cell::new(ship.shift.row.signum(), ship.shift.col.signum());
            let places = std::iter::successors(Some(ship.place), |place| Some(place.moved(step)));
            let length = view.size().longer_side().min(LONGEST_LANE) as usize;
            let cells = places.take(length).flat_map(life::Rect::cells);
            lanes.set(cells.filter_map(|place| grid.topology().cell_at(place)), true);
        }
    }
    lanes
}

fn draw(
    outlook: Res<Outlook>,
    grid: Res<Grid>,
    viewport: Res<Viewport>,
    theme: Res<Theme>,
    mut overlays: Overlays<Part>,
    mut known_lanes: Local<Option<Grid>>,
) {
    let is_aiming = !matches!(*outlook, Outlook::None);
    if !is_aiming || grid.is_changed() || viewport.is_changed() {
        *known_lanes = None;
    }
    if !outlook.is_changed() && !(is_aiming && (viewport.is_changed() || theme.is_changed())) {
        return;
    }
    overlays.clear_beneath();
    if !is_aiming {
        return;
    }
    let region = grid.topology().region();
    let lanes = known_lanes.get_or_insert_with(|| lanes(&grid, viewport.visible.intersect(region)));
    let mut show = |cells: &Grid, colour| {
        if let Some((image, area)) = silhouette(cells, Cell::default(), region, &viewport) {
            overlays.picture(image, area, colour);
        }
    };
    show(lanes, theme.accent.with_alpha(0.035));
    if let Outlook::Known(future) = &*outlook {
        show(&future.world, theme.text.with_alpha(0.2));
    }
}

fn tell(
    outlook: Res<Outlook>,
    layout: Res<Layout>,
    floating: Res<Floating>,
    grid: Res<Grid>,
    viewport: Res<Viewport>,
    line: Single<(&mut FirstThatFits, &mut Node, &mut Visibility), With<Line>>,
    mut commands: Commands,
) {
    let (mut line, mut node, mut visibility) = line.into_inner();
    let Outlook::Known(future) = &*outlook else {
        if outlook.is_changed() {
            *visibility = Visibility::Hidden;
            FirstThatFits::set(&mut line, Vec::new());
        }
        return;
    };
    let full = future.sentences.iter().map(|sentence| format!("With it here → {sentence}"));
    if let Some(words) = full.clone().next().filter(|_| outlook.is_changed()) {
        commands.trigger(Notice::Spoken(words));
    }
    FirstThatFits::set(&mut line, full.chain(future.sentences.last().cloned()).collect());
    let inside = layout[Row::Board].inflate(-layout.rim);
    let height = 26.0 * layout.unit;
    let foot =
        floating.0.as_ref().map_or(0.0, |piece| viewport.pixels_of(piece.place(&grid)).max.y);
    // It keeps clear of the piece.
    let top = if foot > inside.max.y - 2.0 * height { inside.min.y } else { inside.max.y - height };
    let strip = Rect::new(inside.min.x, top, inside.max.x, top + height);
    let (align_items, justify_content) = (AlignItems::Center, JustifyContent::Center);
    node.set_if_neq(Node { align_items, justify_content, ..layout.node_at(strip) });
    visibility.set_if_neq(Visibility::Inherited);
}
