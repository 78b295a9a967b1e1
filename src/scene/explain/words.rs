//! The words of explain mode, under the board.

use bevy::prelude::*;

use super::{
    cells::{Explained, LEAST_PITCH},
    marks,
};
use crate::{
    life::{Grid, Rule, explain::Explainer},
    scene::{
        images::image_of,
        layout::{Layout, Row, SceneSystems},
        style::{Ink, Tone, bold, set_text, size_to_fit, text},
        theme::Theme,
        viewport::Viewport,
    },
};

/// In `px`.
const MARK: f32 = 28.0;
const GAP: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (write_sentence, write_rules).in_set(SceneSystems::Draw));
    let row = Row::Sentence.entity(app.world_mut());
    let centred = Node { margin: UiRect::horizontal(auto()), ..default() };
    app.world_mut().spawn((Sentence, bold("", 24.0, Tone::Text), centred, ChildOf(row)));
}

#[derive(Component)]
struct Sentence;

#[derive(Component)]
struct Rules;

fn write_sentence(
    explained: Res<Explained>,
    grid: Res<Grid>,
    layout: Res<Layout>,
    viewport: Res<Viewport>,
    sentence: Single<(&mut Text, &mut TextFont, &mut Ink), With<Sentence>>,
) {
    if layout[Row::Sentence].is_empty() {
        return;
    }
    let (words, tone) = match explained.0 {
        _ if viewport.view.pitch < LEAST_PITCH => ("Zoom in to see the counts".into(), Tone::Muted),
        Some(cell) => (Explainer::new(grid.next_rule()).sentence(&grid, cell), Tone::Text),
        None => ("Point at a cell to see why".to_owned(), Tone::Muted),
    };
    let (mut text, font, mut ink) = sentence.into_inner();
    let size = size_to_fit(
        &words,
        25.0,
        FontWeight::SEMIBOLD,
        layout[Row::Sentence].width() / layout.unit,
    );
    font.map_unchanged(|font| &mut font.font_size).set_if_neq(FontSize::Px(size));
    set_text(&mut text, &words);
    ink.set_if_neq(Ink(tone));
}

fn write_rules(
    grid: Res<Grid>,
    layout: Res<Layout>,
    theme: Res<Theme>,
    rows: Query<(Entity, &Row)>,
    old: Query<Entity, With<Rules>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
    mut written: Local<Option<(Rule, Vec2, f32)>>,
) {
    let wanted = (grid.next_rule(), layout[Row::Rules].size(), layout.unit);
    if written.replace(wanted) == Some(wanted) && !theme.is_changed() {
        return;
    }
    old.iter().for_each(|rules| commands.entity(rules).despawn());
    let row = rows.iter().find(|&(_, &row)| row == Row::Rules);
    let Some((row, _)) = row.filter(|_| !layout[Row::Rules].is_empty()) else { return };
    let room = (layout[Row::Rules].width() / layout.unit, layout.columns_of_rules);
    let legend = legend(grid.next_rule(), room, layout.unit, &theme, &mut images);
    commands.spawn((Rules, legend, ChildOf(row)));
}

/// What each mark means, in columns that share a `width` in `px`.
pub fn legend(
    rule: Rule,
    (width, columns): (f32, u16),
    unit: f32,
    theme: &Theme,
    images: &mut Assets<Image>,
) -> impl Bundle + use<> {
    let lines = Explainer::new(rule).legend();
    let room = width / f32::from(columns) - MARK - 3.0 * GAP;
    let size = lines
        .iter()
        .fold(22.0, |size, (_, line)| size_to_fit(line, size, FontWeight::NORMAL, room));
    let side = (MARK * unit).round() as u32;
    let entry = |(fortune, line)| {
        let mark = marks::paint(fortune, None, side as usize, theme.ground, theme);
        let mark = ImageNode::new(images.add(image_of(UVec2::splat(side), mark)));
        let square = Node { width: px(MARK), height: px(MARK), ..default() };
        let node = Node { align_items: AlignItems::Center, column_gap: px(GAP), ..default() };
        (node, children![(mark, square), text(line, size, Tone::Text)])
    };
    let entries: Vec<_> = lines.into_iter().map(entry).collect();
    let table = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::max_content(columns),
        column_gap: px(3.0 * GAP),
        height: percent(100),
        margin: UiRect::horizontal(auto()),
        ..default()
    };
    (table, Children::spawn(SpawnIter(entries.into_iter())))
}
