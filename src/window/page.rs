//! The player on a page's canvas: what it tells the page, and what arrives from there.

use bevy::{
    input_focus::InputFocus,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        error_handler::{RenderErrorHandler, RenderErrorPolicy},
    },
    text::{EditableText, TextEdit},
    window::{PrimaryWindow, WindowMode},
};

use super::{
    commands::{Command, DocumentCommand},
    display,
    keeping::Keeper,
    mirror,
    player::PlayerPlugin,
    wake::Wake,
};
use crate::{
    capture::LiveRecorder,
    error::Result,
    formats::MAX_TEXT_BYTES,
    game::GameSystems,
    platform::page,
    scene::{self, Purpose, Readiness, Theme},
};

const CANVAS: &str = "board";

pub fn in_page(player: PlayerPlugin) -> Result<App> {
    let is_embedded = player.purpose == Purpose::Embedded;
    page::connect(CANVAS, is_embedded, MAX_TEXT_BYTES as f64);
    let mut app = scene::engine(Some(Window {
        canvas: Some(format!("#{CANVAS}")),
        fit_canvas_to_parent: true,
        // That takes effect only after the camera has first been aimed. A hidden frame has no size.
        resolution: match page::size()[..] {
            [width, height] if width > 0 && height > 0 => (width, height).into(),
            _ => default(),
        },
        // The page decides which keys and gestures the browser keeps.
        prevent_default_event_handling: false,
        // Taking the focus would scroll the page around it.
        focused: !is_embedded,
        ..default()
    }))?;
    app.add_plugins((player, display::plugin, mirror::plugin))
        .add_systems(PreUpdate, (take_arrivals, follow_full_screen).before(GameSystems))
        .add_systems(Last, (tell_page, guard_work))
        .insert_resource(RenderErrorHandler(|error, _, _| {
            // A lost context has a remedy of its own.
            if !page::has_lost_graphics() {
                page::fail(&error.description);
            }
            RenderErrorPolicy::StopRendering
        }));
    app.sub_app_mut(RenderApp).add_systems(Render, lift_cover.in_set(RenderSystems::PostCleanup));
    Ok(app)
}

fn take_arrivals(
    focus: Res<InputFocus>,
    mut fields: Query<&mut EditableText>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    if let Some(name) = page::take_dropped() {
        commands.trigger(Command::Document(DocumentCommand::Open(name.into())));
        wake.at_once();
    }
    if let Some(text) = page::take_pasted() {
        match focus.get().and_then(|entity| fields.get_mut(entity).ok()) {
            Some(mut field) => field.queue_edit(TextEdit::Insert(text.trim().into())),
            None => commands.trigger(Command::Document(DocumentCommand::PasteText(text))),
        }
        wake.at_once();
    }
}

/// The browser leaves full screen by itself, on Esc.
fn follow_full_screen(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut was_full: Local<bool>,
) {
    let is_full = page::is_full_screen();
    if std::mem::replace(&mut *was_full, is_full) && !is_full {
        window.mode = WindowMode::Windowed;
    }
}

fn tell_page(
    window: Single<Ref<Window>, With<PrimaryWindow>>,
    theme: Res<Theme>,
    readiness: Res<Readiness>,
    mut has_told: Local<bool>,
) {
    if !readiness.is_ready() {
        return;
    }
    let is_first = !std::mem::replace(&mut *has_told, true);
    if is_first || window.is_changed() || theme.is_changed() {
        let [ground, text, accent] = [theme.ground, theme.text, theme.accent].map(|it| it.to_hex());
        page::show(&window.title, &ground, &text, &accent);
    }
}

/// In the frame that draws the first picture: each later one would keep a visitor waiting.
fn lift_cover(readiness: Res<Readiness>, mut is_lifted: Local<bool>) {
    if readiness.has_drawn() && !std::mem::replace(&mut *is_lifted, true) {
        page::show_first_picture();
    }
}

fn guard_work(keeper: Res<Keeper>, recorder: Res<LiveRecorder>) {
    page::ask_before_leaving(keeper.has_work_at_risk() || !recorder.files.is_empty());
}
