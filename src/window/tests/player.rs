//! The player with no display and no renderer: real UI layout and picking, on a clock of our own.

use std::time::Duration;

use bevy::{
    camera::visibility::InheritedVisibility,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKeyCode},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    render::settings::WgpuSettings,
    time::TimeUpdateStrategy,
    ui::CalculatedClip,
    window::{PrimaryWindow, WindowEvent, WindowResized},
    winit::WinitPlugin,
};

use crate::window::{
    input::{Modifiers, ModifiersOfPresses},
    keeping::{Folders, Keeper},
    player::PlayerPlugin,
    wake::Wake,
};
use crate::{
    files::{Seed, WorldOptions},
    game::{GamePlugin, Phase},
    life::{self, Cell, Grid},
    scene::{self, Canvas, Purpose, Theme, Viewport},
};

const FRAME: Duration = Duration::from_millis(20);

pub struct Player {
    pub app: App,
    window: Entity,
    /// Where it saves, with its recovery copies in `state`.
    pub folder: tempfile::TempDir,
}

impl Player {
    pub fn new(seed: &str) -> Self {
        Self::with(seed, WorldOptions::default(), UVec2::new(1280, 720))
    }

    pub fn with(seed: &str, world: WorldOptions, size: UVec2) -> Self {
        let seed = Seed::open(seed.as_ref(), &world).unwrap();
        let game = GamePlugin { seed, ..GamePlugin::new("block").unwrap().ticks_per_set(4) };
        let no_renderer = WgpuSettings { backends: None, ..default() }.into();
        let window = Window { resolution: size.into(), ..default() };
        let plugins = scene::bevy_plugins(Some(window), no_renderer).disable::<WinitPlugin>();
        let theme = Theme::open(None).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let folders =
            Folders { saves: folder.path().to_owned(), copies: Some(folder.path().join("state")) };
        let mut app = App::new();
        app.add_plugins((
            plugins,
            PlayerPlugin {
                game,
                scenes: Vec::new(),
                theme,
                purpose: Purpose::Window,
                stay: false,
                folders,
            },
        ))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        app.finish();
        app.cleanup();
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let mut player = Self { app, window, folder };
        player.wait(0.1);
        player
    }

    /// In a phone's own pixels, each of which is two of the screen's.
    pub fn resize_to_phone(&mut self, width: u32, height: u32) -> &mut Self {
        let mut window = self.app.world_mut().get_mut::<Window>(self.window).unwrap();
        window.resolution.set_scale_factor(2.0);
        window.resolution.set_physical_resolution(2 * width, 2 * height);
        let resized =
            WindowResized { window: self.window, width: width as f32, height: height as f32 };
        self.app.world_mut().write_message(resized);
        self.wait(0.1)
    }

    /// Then runs only the frames that a sleeping window would ask for.
    pub fn resize_at_rest(&mut self, width: u32, height: u32) -> &mut Self {
        let mut window = self.app.world_mut().get_mut::<Window>(self.window).unwrap();
        window.resolution.set_physical_resolution(width, height);
        let has_rested =
            (0..1000).any(|_| self.wait(FRAME.as_secs_f32()).get::<Wake>().0.is_none());
        assert!(has_rested);
        self
    }

    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..(seconds / FRAME.as_secs_f32()).round() as u32 {
            self.app.world_mut().resource_mut::<Wake>().0 = None;
            self.app.update();
        }
        self
    }

    /// Sends events all at once, as a sleeping window gets them, and lets them act.
    pub fn send(&mut self, events: Vec<WindowEvent>) -> &mut Self {
        let frames = events.len() + 2;
        self.app.world_mut().write_message_batch(events);
        self.wait(frames as f32 * FRAME.as_secs_f32())
    }

    pub fn press_with(&mut self, logical_key: Key, modifiers: Modifiers) -> &mut Self {
        let key_code = match logical_key {
            Key::Enter => KeyCode::Enter,
            Key::Escape => KeyCode::Escape,
            Key::ArrowDown => KeyCode::ArrowDown,
            _ => KeyCode::Unidentified(NativeKeyCode::Unidentified),
        };
        self.app.world_mut().resource_mut::<ModifiersOfPresses>().0.push_back(modifiers);
        let (state, window) = (ButtonState::Pressed, self.window);
        let text = if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None };
        self.send(vec![
            KeyboardInput { key_code, logical_key, state, text, repeat: false, window }.into(),
        ])
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.press_with(key, default())
    }

    pub fn control(&mut self, letter: &str) -> &mut Self {
        let shift = letter != letter.to_lowercase();
        self.press_with(
            Key::Character(letter.into()),
            Modifiers { control: true, shift, alt: false },
        )
    }

    pub fn type_in(&mut self, letters: &str) -> &mut Self {
        for letter in letters.chars() {
            let held = Modifiers { shift: letter.is_uppercase(), ..default() };
            self.press_with(Key::Character(letter.to_string().into()), held);
        }
        self
    }

    pub fn moved_to(&self, position: Vec2) -> WindowEvent {
        CursorMoved { window: self.window, position, delta: None }.into()
    }

    pub fn point_at(&mut self, row: i64, col: i64) -> &mut Self {
        self.send(vec![self.moved_to(self.middle_of(row, col))])
    }

    pub fn drag_cells(&mut self, from: (i64, i64), to: (i64, i64)) -> &mut Self {
        self.drag(self.middle_of(from.0, from.1), self.middle_of(to.0, to.1))
    }

    pub fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        let button = |state| {
            MouseButtonInput { button: MouseButton::Left, state, window: self.window }.into()
        };
        let (down, up) = (button(ButtonState::Pressed), button(ButtonState::Released));
        self.send(vec![self.moved_to(from), down, self.moved_to(to), up])
    }

    pub fn scroll(&mut self, at: Vec2, y: f32) -> &mut Self {
        let (unit, phase) = (MouseScrollUnit::Line, TouchPhase::Moved);
        self.send(vec![
            self.moved_to(at),
            MouseWheel { unit, x: 0.0, y, window: self.window, phase }.into(),
        ])
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) -> &mut Self {
        let middle =
            self.place_of(words).unwrap_or_else(|| panic!("no `{words}` on show")).center();
        let middle = middle / self.get::<Canvas>().scale_factor;
        self.drag(middle, middle)
    }

    /// Each text that can be seen, and the part of it that can.
    pub fn texts(&mut self) -> Vec<(String, Rect)> {
        let world = self.app.world_mut();
        let mut texts = world.query::<(
            &Text,
            &ComputedNode,
            &UiGlobalTransform,
            &InheritedVisibility,
            Option<&CalculatedClip>,
        )>();
        let seen = texts.iter(world).filter_map(|(text, node, at, visible, clip)| {
            let whole = Rect::from_center_size(at.translation, node.size);
            let part = clip.map_or(whole, |clip| whole.intersect(clip.clip));
            (visible.get() && !part.is_empty()).then(|| (text.0.clone(), part))
        });
        seen.collect()
    }

    pub fn place_of(&mut self, words: &str) -> Option<Rect> {
        self.texts().into_iter().find(|(text, _)| text == words).map(|(_, place)| place)
    }

    pub fn shows(&mut self, words: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(words))
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn at(&self) -> (Phase, u64) {
        (**self.get::<State<Phase>>(), self.get::<Grid>().tick())
    }

    pub fn middle_of(&self, row: i64, col: i64) -> Vec2 {
        self.get::<Viewport>().pixels_of(life::Size::new(1, 1).at(Cell::new(row, col))).center()
    }

    /// The rows and columns of the live cells, in order.
    pub fn cells(&self) -> Vec<(i64, i64)> {
        let cells = self.get::<Grid>().live_cells(life::Rect::PLANE);
        let mut cells: Vec<_> = cells.map(|cell| (cell.row, cell.col)).collect();
        cells.sort_unstable();
        cells
    }

    /// Lets frames pass until a task has put these words on show.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> &mut Self {
        self.wait_until(words, |player| player.shows(words))
    }

    /// Lets frames pass until a file has been read.
    pub fn wait_for_seed(&mut self, name: &str) -> &mut Self {
        self.wait_until(name, |player| player.get::<Seed>().name() == name)
    }

    /// Lets frames pass until all that was saved is written.
    pub fn wait_for_files(&mut self) -> &mut Self {
        self.wait_until("rest", |player| player.get::<Keeper>().is_idle())
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, has_come: impl Fn(&mut Self) -> bool) -> &mut Self {
        let began = std::time::Instant::now();
        while !has_come(self.wait(0.02)) {
            assert!(began.elapsed().as_secs() < 120, "no `{what}`, with {:?}", self.texts());
        }
        self
    }

    pub fn has_left(&self) -> bool {
        self.app.should_exit().is_some()
    }
}
