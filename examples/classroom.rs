//! The classroom game and nothing else: sprites, a border, the counter, and y or n.
//!
//! `cargo run --release --example classroom -- diehard 20`

use bevy::{
    input::{InputSystems, keyboard::Key},
    prelude::*,
    sprite::Anchor,
};
use cgol::{GameAction, GamePlugin, GameSystems, Grid, Phase};

const LIVE: Color = Color::srgb(0.4, 0.95, 0.7);
const BOARD: Color = Color::srgb(0.06, 0.08, 0.13);
const BORDER: Color = Color::srgb(0.35, 0.42, 0.55);
/// The most pixels that the board takes of the window.
const ROOM: Vec2 = Vec2::new(1200.0, 580.0);

#[derive(Component)]
struct Cell {
    row: u32,
    col: u32,
}

#[derive(Component)]
struct Counter;

#[derive(Component)]
struct Prompt;

fn main() -> AppExit {
    let mut arguments = std::env::args().skip(1);
    let seed = arguments.next().unwrap_or("diehard".to_owned());
    let ticks = arguments.next().and_then(|ticks| ticks.parse().ok()).unwrap_or(50);
    let game = match GamePlugin::new(seed) {
        Ok(game) => game.ticks_per_set(ticks),
        Err(error) => {
            eprintln!("error: {error}");
            return AppExit::error();
        }
    };
    // The plugin steps the `Grid` resource in `FixedUpdate`, 4 times a second.
    App::new()
        .add_plugins((DefaultPlugins, game))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Startup, spawn_board)
        .add_systems(PreUpdate, answer.after(InputSystems).before(GameSystems))
        .add_systems(Update, show_grid.run_if(resource_changed::<Grid>))
        .add_systems(Update, show_prompt.run_if(state_changed::<Phase>))
        .run()
}

fn spawn_board(grid: Res<Grid>, mut commands: Commands) {
    let cells = UVec2::new(grid.cols(), grid.rows()).as_vec2();
    let pitch = (ROOM / cells).min_element();
    let size = cells * pitch;
    commands.spawn(Camera2d);
    commands.spawn((Sprite::from_color(BORDER, size + 12.0), Transform::from_xyz(0.0, 0.0, -2.0)));
    commands.spawn((Sprite::from_color(BOARD, size + 4.0), Transform::from_xyz(0.0, 0.0, -1.0)));
    for row in 0..grid.rows() {
        for col in 0..grid.cols() {
            let place = (UVec2::new(col, row).as_vec2() + 0.5) * pitch - size / 2.0;
            let sprite = Sprite::from_color(LIVE, Vec2::splat(0.9 * pitch));
            commands.spawn((
                Cell { row, col },
                sprite,
                Transform::from_xyz(place.x, -place.y, 0.0),
            ));
        }
    }
    let font = TextFont { font: FontSource::SansSerif, font_size: FontSize::Px(24.0), ..default() };
    let line = |x: f32| {
        (Text2d::default(), font.clone(), Transform::from_xyz(x, -size.y / 2.0 - 30.0, 0.0))
    };
    commands.spawn((Prompt, line(-size.x / 2.0), Anchor::CENTER_LEFT));
    commands.spawn((Counter, line(size.x / 2.0), Anchor::CENTER_RIGHT));
}

fn answer(
    keys: Res<ButtonInput<Key>>,
    phase: Res<State<Phase>>,
    mut actions: MessageWriter<GameAction>,
    mut exit: MessageWriter<AppExit>,
) {
    // The game drops an answer unless it is asking.
    if keys.just_pressed(Key::Character("y".into())) {
        actions.write(GameAction::Yes);
    } else if keys.just_pressed(Key::Character("n".into())) && *phase != Phase::Running {
        exit.write(AppExit::Success);
    }
}

fn show_grid(
    grid: Res<Grid>,
    mut cells: Query<(&Cell, &mut Visibility)>,
    mut counter: Single<&mut Text2d, With<Counter>>,
) {
    for (cell, mut visibility) in &mut cells {
        let is_alive = grid.is_alive(cell.row, cell.col);
        *visibility = if is_alive { Visibility::Visible } else { Visibility::Hidden };
    }
    counter.0 = grid.tick().to_string();
}

fn show_prompt(phase: Res<State<Phase>>, mut prompt: Single<&mut Text2d, With<Prompt>>) {
    prompt.0 = match **phase {
        Phase::AwaitStart => "Start? (y or n):",
        Phase::Running => "",
        Phase::AwaitContinue => "Continue? (y or n):",
        Phase::Finished => "Nothing changes any more. n closes.",
    }
    .to_owned();
}
