//! What a storyboard says under the board, and a tour's buttons.

use bevy::prelude::*;

use super::show::Show;
use crate::{
    game::GameAction,
    scene::{Layout, Row, SceneSystems, Tone, set_text, text, width_in_ems},
    window::{
        buttons::{Gives, Style, button},
        commands::Command,
        guide::Guide,
        hud::filling_the_row,
    },
    words::wrapped,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (narrate, offer).in_set(SceneSystems::Draw));
    let row = Row::Narration.entity(app.world_mut());
    let (words, font, layout, ink) = text("", 24.0, Tone::Text);
    let node = Node { margin: UiRect::horizontal(auto()), ..default() };
    let look = (font, layout.with_justify(Justify::Center), ink, node);
    app.world_mut().spawn((Narration, words, look, ChildOf(row)));
}

#[derive(Component)]
struct Narration;

#[derive(Component)]
struct Buttons;

fn narrate(
    show: If<Res<Show>>,
    guide: Option<Res<Guide>>,
    layout: Res<Layout>,
    narration: Single<(&mut Text, &mut TextFont), With<Narration>>,
    mut written: Local<String>,
) {
    let Some(on_show) = &show.on_show else { return };
    let is_waiting = guide.is_some_and(|guide| *guide != Guide::Telling);
    let asked =
        show.scene().board.wait.as_ref().filter(|_| is_waiting).map(|wait| wait.ask.as_str());
    let caption = on_show.captions.iter().rfind(|it| it.at <= on_show.second && !is_waiting);
    let words = match (caption, on_show.verdict.as_deref(), asked) {
        (Some(caption), ..) if on_show.second < caption.until => caption.text.clone(),
        (Some(_), ..) => String::new(),
        (None, Some(verdict), Some(asked)) => format!("{asked}\n{verdict}"),
        (None, verdict, asked) => verdict.or(asked).unwrap_or_default().to_owned(),
    };
    if std::mem::replace(&mut *written, words.clone()) == words && !layout.is_changed() {
        return;
    }
    // The largest type that fits the row, in the narrowest column that needs no more lines.
    let room = layout[Row::Narration].size() / layout.unit;
    let lines_at = |size: f32, width: f32| -> Vec<_> {
        let fits = |line: &str| 1.03 * size * width_in_ems(line) <= width;
        words.lines().flat_map(|line| wrapped(line, fits)).collect()
    };
    let fits = |&size: &f32| 1.2 * size * lines_at(size, room.x).len() as f32 <= room.y;
    let size = (8..=24).rev().map(|size| size as f32).find(fits).unwrap_or(8.0);
    let columns = (10..=20).map(|share| lines_at(size, room.x * share as f32 / 20.0));
    let lines = columns.min_by_key(Vec::len).unwrap_or_default();
    let (mut text, font) = narration.into_inner();
    font.map_unchanged(|font| &mut font.font_size).set_if_neq(FontSize::Px(size));
    set_text(&mut text, &lines.join("\n"));
}

fn offer(
    show: Option<Res<Show>>,
    guide: Option<Res<Guide>>,
    rows: Query<(Entity, &Row)>,
    old: Query<Entity, With<Buttons>>,
    mut commands: Commands,
    mut offered: Local<Option<(Guide, usize, usize)>>,
) {
    let wanted = guide.zip(show).map(|(guide, show)| (*guide, show.index, show.scenes.len()));
    if std::mem::replace(&mut *offered, wanted) == wanted {
        return;
    }
    old.iter().for_each(|buttons| commands.entity(buttons).despawn());
    let row = rows.iter().find(|&(_, &row)| row == Row::Prompt);
    let (Some((guide, index, scenes)), Some((row, _))) = (wanted, row) else { return };
    let choices: &[_] = match guide {
        Guide::Telling => &[("Next", GameAction::StepForward)],
        Guide::Asking => &[("Yes", GameAction::Yes), ("No", GameAction::No)],
        Guide::Drawing => &[("Check", GameAction::Yes), ("Skip", GameAction::StepForward)],
    };
    commands.spawn((Buttons, filling_the_row(), ChildOf(row))).with_children(|row| {
        row.spawn(text(format!("{} of {scenes}", scenes.min(index + 1)), 15.0, Tone::Muted));
        for (label, action) in choices {
            // Neither answer to a question may look like the right one.
            let style = if *label == "Check" { Style::Primary } else { Style::Solid };
            row.spawn((button(style, label), Gives(Command::Game(action.clone()))));
        }
        row.spawn((button(Style::Quiet, "Leave"), Gives(Command::Dismiss)));
    });
}
