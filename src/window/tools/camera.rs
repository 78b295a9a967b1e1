//! The camera: zooming, panning, fitting and following. It eases to where it is sent, and rests on whole pixels.

use bevy::prelude::*;

use crate::{
    files::Seed,
    game::{Flow, Look, Timeline},
    life::{self, Edges, Grid, colony},
    platform::wants_less_motion,
    scene::{
        Canvas, Extras, Framing, Layout, Readiness, SceneSystems, View, Viewport, followed,
        holding, upright,
    },
    window::{
        commands::{CameraCommand, Tool},
        notice::Notice,
        piece::Floating,
        wake::Wake,
    },
};

/// Pixels to a cell: the closest zoom, unless the whole world fits with larger cells, and the
/// furthest, which shows all of the plane.
const LARGEST_PITCH: f64 = 160.0;
const SMALLEST_PITCH: f64 = 1e-12;
/// In `px`: from the least cell that holds a legible figure, to one that needs to be no larger.
const READABLE: [f64; 2] = [26.0, 56.0];
/// Seconds for each of the two stages of easing to go most of its way.
const QUICKLY: f64 = 0.035;
const GENTLY: f64 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CameraControl>()
        .add_observer(obey)
        .add_systems(Update, (start_afresh, follow, ease).chain().before(SceneSystems::Arrange));
}

#[derive(Resource, Default)]
pub struct CameraControl {
    /// Where it is going, before rounding. `None` is the whole world.
    target: Option<View>,
    /// Between the target and the view on show, while it moves: easing twice starts softly too.
    halfway: Option<View>,
    following: Option<Following>,
    /// Whether the last move was the user's, which should feel immediate.
    is_prompt: bool,
    /// Whether the last move was a Fit of the whole world.
    has_fitted_world: bool,
    /// If the last move was `CloseIn`: the target before it, and whether it was following.
    before_closing_in: Option<(Option<View>, bool)>,
}

#[derive(Default)]
struct Following {
    /// The colony, and the tick and revision of the history at which it was found.
    colony: Option<(life::Rect, u64, Option<u64>)>,
    has_user_zoomed: bool,
    /// Whether the colony has come into view, after which it is never let out.
    has_caught_up: bool,
}

impl CameraControl {
    pub fn is_following(&self) -> bool {
        self.following.is_some()
    }

    /// What it is bringing into view.
    pub fn look(&self, viewport: &Viewport, grid: &Grid) -> Look {
        match (&self.following, self.target) {
            (Some(Following { has_user_zoomed: false, .. }), _) => Look::Follow,
            (_, None) => Look::Whole,
            (_, Some(_)) => Look::Cells(viewport.reframed(&self.at_rest(), grid).visible),
        }
    }

    fn at_rest(&self) -> Framing {
        self.target.map_or(Framing::Whole, Framing::Still)
    }
}

fn obey(
    command: On<CameraCommand>,
    layout: Res<Layout>,
    viewport: Res<Viewport>,
    grid: Res<Grid>,
    extras: Res<Extras>,
    mut control: ResMut<CameraControl>,
    mut framing: ResMut<Framing>,
    mut commands: Commands,
) {
    use CameraCommand::{Fit, Pan, Pinch, Tap, Zoom};
    // The tower has a camera of its own.
    if matches!(*command, Tap(_))
        || extras.tower && matches!(*command, Zoom { .. } | Pan(_) | Pinch { .. } | Fit)
    {
        return;
    }
    let has_fitted_world = std::mem::take(&mut control.has_fitted_world);
    let before_closing_in = control.before_closing_in.take();
    control.is_prompt = true;
    // Several moves may come in one frame, and each starts where the last one is going.
    let aimed = viewport.reframed(&control.at_rest(), &grid);
    let pitch = control.target.map_or(aimed.view.pitch, |target| target.pitch);
    // The target that shows at `to` what is now at `from`.
    let zoomed = |from: Vec2, to: Vec2, factor: f64| {
        let [from, to] = [from, to].map(|at| at.clamp(aimed.board.min, aimed.board.max));
        let pitch = (pitch * factor).clamp(SMALLEST_PITCH, LARGEST_PITCH.max(pitch));
        let crisp = View { pitch, ..aimed.view }.crisp().pitch;
        let centre = aimed.point_at(from) + (aimed.board.center() - to).as_dvec2() / crisp;
        let whole = viewport.reframed(&Framing::Whole, &grid).view.pitch;
        let is_whole = grid.bounds().is_some() && pitch <= whole;
        (!is_whole).then_some(View { centre, pitch })
    };
    match *command {
        CameraCommand::Zoom { at, factor } => {
            control.target = zoomed(at, at, factor);
            if let Some(following) = &mut control.following {
                following.has_user_zoomed = true;
            }
        }
        CameraCommand::Pinch { from, to, factor } => {
            *control = CameraControl { target: zoomed(from, to, factor), ..default() };
            *framing = control.at_rest();
        }
        CameraCommand::Pan(by) => {
            let from = viewport.reframed(&framing, &grid);
            let is_movable = control.target.is_some() || grid.bounds().is_none();
            let panned = View { centre: from.point_at(from.board.center() - by), ..from.view };
            *control = CameraControl { target: is_movable.then_some(panned), ..default() };
            *framing = control.at_rest();
        }
        CameraCommand::Fit if grid.bounds().is_some() && !has_fitted_world => {
            (control.target, control.following, control.has_fitted_world) = (None, None, true);
        }
        CameraCommand::Fit => {
            let live = grid.live_box();
            control.target = live.map(|live| {
                let view =
                    View::fitting(upright(live.grown(2), &grid), viewport.stage.pixels().size());
                View { pitch: (0.88 * view.pitch).min(LARGEST_PITCH), ..view }
            });
            // Following would let go at once of the ships that were just asked for.
            let goes_on = control.is_following() && live == colony(&grid, life::Rect::PLANE);
            control.following = goes_on.then(Following::default);
        }
        CameraCommand::CloseIn => {
            let (room, [least, most]) = (
                viewport.stage.pixels().size(),
                READABLE.map(|pitch| pitch * f64::from(layout.unit)),
            );
            let colony = colony(&grid, life::Rect::PLANE).unwrap_or(viewport.visible);
            // The legend is about to take some of the room.
            let near = View::fitting(colony.grown(2), room * Vec2::new(1.0, 0.78));
            if near.pitch.clamp(least, most) > 1.2 * pitch {
                control.before_closing_in = Some((control.target, control.is_following()));
                control.target = Some(View { pitch: near.pitch.clamp(least, most), ..near });
                control.following = Some(Following { has_user_zoomed: true, ..default() });
            }
        }
        CameraCommand::BackOut => {
            if let Some((target, was_following)) = before_closing_in {
                (control.target, control.following) =
                    (target, was_following.then(Following::default));
            }
        }
        CameraCommand::Look(look) => {
            let fitting = |cells| View::fitting(cells, viewport.stage.pixels().size());
            (control.target, control.following) = match look {
                Look::Whole => (None, None),
                Look::Follow => (control.target, Some(Following::default())),
                Look::Cells(cells) => (Some(fitting(cells)), None),
            };
            control.is_prompt = false;
        }
        CameraCommand::Tap(_) => {}
        CameraCommand::ToggleFollowing => {
            control.following = (!control.is_following()).then(Following::default);
            let state =
                if control.is_following() { "Following the colony" } else { "Not following" };
            commands.trigger(Notice::Status(state.to_owned()));
        }
    }
}

fn start_afresh(
    seed: Res<Seed>,
    grid: Res<Grid>,
    viewport: Res<Viewport>,
    mut control: ResMut<CameraControl>,
    mut framing: ResMut<Framing>,
    mut shape: Local<Option<(Edges, life::Size)>>,
) {
    let following = || grid.bounds().is_none().then(Following::default);
    let now = (grid.edges(), grid.size());
    let has_new_shape = shape.replace(now) != Some(now);
    if seed.is_changed() {
        (*control, *framing) =
            (CameraControl { following: following(), ..default() }, Framing::Whole);
    } else if has_new_shape {
        let target = grid.bounds().is_none().then_some(viewport.view);
        *control = CameraControl { target, following: following(), ..default() };
    }
}

fn follow(
    grid: Res<Grid>,
    timeline: Res<Timeline>,
    seed: Res<Seed>,
    canvas: Res<Canvas>,
    viewport: Res<Viewport>,
    tool: Res<State<Tool>>,
    floating: Res<Floating>,
    flow: Res<Flow>,
    mut control: ResMut<CameraControl>,
    mut wake: ResMut<Wake>,
) {
    // The board must stay still under a tool.
    if (*tool != Tool::Pan || floating.is_some()) && !flow.is_playing() {
        return;
    }
    let (grid, revision) = (&*grid, timeline.history().revision());
    let aimed = viewport.reframed(&control.at_rest(), grid).view;
    let control = &mut *control;
    let Some(following) = &mut control.following else { return };
    // The stage of a new world, or of a new size of window, is not known until it has been laid out.
    if seed.is_changed() {
        return wake.at_once();
    } else if canvas.is_changed() {
        wake.at_once();
    }
    let last = following.colony.filter(|&(_, tick, old)| old == revision && tick <= grid.tick());
    if last.is_none_or(|(_, tick, _)| tick < grid.tick()) {
        // Nothing spreads faster than the rule's range a tick, so ships that have left need not be looked at again.
        let reach = |(colony, tick, _): (life::Rect, u64, Option<u64>)| {
            colony
                .grown((grid.tick() - tick).min(1 << 50) as i64 * grid.rule().range())
                .intersect(life::Rect::PLANE)
        };
        let found = colony(grid, last.map_or(life::Rect::PLANE, reach));
        let found = found.map(|colony| {
            if following.has_user_zoomed {
                colony
            } else {
                upright(grid.topology().across(colony), grid)
            }
        });
        following.colony = found.map(|colony| (colony, grid.tick(), revision));
        following.has_caught_up &= last.is_some();
    }
    if let Some((colony, ..)) = following.colony {
        let wanted =
            followed(aimed, colony, viewport.stage.pixels().size(), !following.has_user_zoomed);
        // Less than a pixel is only the rounding of the last answer.
        if wanted.pitch != aimed.pitch || wanted.centre.distance(aimed.centre) * aimed.pitch > 1.0 {
            (control.target, control.is_prompt) = (Some(wanted), false);
        }
    }
}

fn ease(
    viewport: Res<Viewport>,
    grid: Res<Grid>,
    time: Res<Time<Real>>,
    readiness: Res<Readiness>,
    mut control: ResMut<CameraControl>,
    mut framing: ResMut<Framing>,
    mut wake: ResMut<Wake>,
) {
    if *framing == control.at_rest() {
        return;
    }
    let (shown, target) = (viewport.view, viewport.reframed(&control.at_rest(), &grid).view);
    // The time since the last frame was a sleep, unless the camera was already moving.
    let elapsed = if control.halfway.is_some() { time.delta() } else { Wake::FRAME };
    let share =
        1.0 - (-elapsed.as_secs_f64() / if control.is_prompt { QUICKLY } else { GENTLY }).exp();
    let halfway = towards(control.halfway.unwrap_or(shown), target, share);
    let mut view = towards(shown, halfway, share);

    let room = viewport.stage.pixels().size();
    if let Some(Following { colony: Some((colony, ..)), has_user_zoomed: false, has_caught_up }) =
        &mut control.following
    {
        // At a high speed, easing alone would fall behind.
        let held = holding(view, *colony, room);
        *has_caught_up |= held == view;
        view = if *has_caught_up { held } else { view };
    }

    let pixels_to_go = (view.centre - target.centre).length() * target.pitch
        + (target.pitch / view.pitch - 1.0).abs() * f64::from(room.max_element()) / 2.0;
    // The first picture finds the camera at rest.
    if pixels_to_go < 0.5 || wants_less_motion() || !readiness.is_ready() {
        (control.halfway, *framing) = (None, control.at_rest());
    } else {
        (control.halfway, *framing) = (Some(halfway), Framing::Moving(view));
        wake.animate();
    }
}

/// Mixing the cells to a pixel, not the pitch, keeps the point that a zoom is about exactly still.
fn towards(from: View, to: View, share: f64) -> View {
    let cells_to_a_pixel = f64::lerp(from.pitch.recip(), to.pitch.recip(), share);
    View { centre: from.centre.lerp(to.centre, share), pitch: cells_to_a_pixel.recip() }
}
