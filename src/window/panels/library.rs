//! The library's panel: patterns by kind, each with a picture, narrowed by what is typed.

use bevy::{
    input::keyboard::Key,
    input_focus::{InputFocus, tab_navigation::TabIndex},
    picking::hover::Hovered,
    platform::collections::HashMap,
    prelude::*,
    text::EditableText,
    ui_widgets::{Activate, Button, ScrollArea, observe},
};

use super::{
    card::{self, List},
    form::{self, Submit},
};
use crate::{
    files::BundledSeed,
    life::{self, Rule, library::Kind},
    platform::by_keys,
    scene::{
        Fill, FirstThatFits, Ink, Layout, SceneSystems, Tone, bold, paragraph, set_text, sketch,
        thumbnail,
    },
    window::{
        buttons::{IsOn, Style},
        commands::{Command, DocumentCommand, Panel, Tool},
    },
};

pub(super) const PICTURE: Vec2 = Vec2::new(148.0, 80.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Panel::Library), open).add_systems(
        Update,
        (search, describe).chain().in_set(SceneSystems::Draw).run_if(in_state(Panel::Library)),
    );
}

/// What the library's panel remembers while it is up.
#[derive(Component)]
struct Browsing {
    /// What choosing a pattern does.
    choice: Choice,
    searched: Option<String>,
    best: Option<BundledSeed>,
    pictures: HashMap<&'static str, Handle<Image>>,
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Choice {
    Open,
    Float,
}

#[derive(Component)]
struct Entry(BundledSeed);

#[derive(Component)]
struct Description;

fn open(world: &mut World) {
    // As with a paste, a tool that is on means that the user is building.
    let choice = match **world.resource::<State<Tool>>() {
        Tool::Pan => Choice::Open,
        Tool::Pencil | Tool::Select => Choice::Float,
    };
    let switch = |words, choice: Choice| {
        let choose =
            move |_: On<Activate>, mut browsing: Single<&mut Browsing>| browsing.choice = choice;
        (choice, form::switch(words), observe(choose))
    };
    let controls = children![
        form::field("Search for a name, a kind, a finder or a year", "", 300.0),
        switch("Open it", Choice::Open),
        switch("Float it over this world", Choice::Float),
    ];
    let controls =
        world.spawn((Node { margin: UiRect::left(px(8)), ..card::row() }, controls)).id();
    let list = List { entry_width: PICTURE.x + 16.0, most_columns: 7 };
    let list = card::scrolling(world, list);
    // It takes its width from the list, and is always as high, so that the list stays put.
    let line =
        Node { position_type: PositionType::Absolute, left: px(8), right: px(8), ..default() };
    let description = world.spawn((
        Node { height: px(40), flex_shrink: 0.0, overflow: Overflow::clip(), ..default() },
        children![(Description, line, paragraph("", 15.5, Tone::Muted))],
    ));
    let parts = [controls, list, description.id()];
    let browsing = Browsing { choice, searched: None, best: None, pictures: default() };
    let mut card = card::spawn(world, "Library", &parts);
    card.insert(browsing).observe(choose_first);
    card.entry::<Node>().and_modify(|mut node| node.height = percent(100));
}

fn search(
    field: Single<&EditableText>,
    list: Single<Entity, With<List>>,
    layout: Res<Layout>,
    mut browsing: Single<&mut Browsing>,
    mut scrolled: Single<&mut ScrollPosition, With<ScrollArea>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let words = form::typed(&field);
    if browsing.searched.as_ref() == Some(&words) {
        return;
    }
    let found =
        if words.is_empty() { BundledSeed::all().collect() } else { BundledSeed::search(&words) };
    let pixels = (PICTURE * layout.unit).round().as_uvec2();
    commands.entity(*list).despawn_children().with_children(|list| {
        let mut last_heading = "";
        for &seed in &found {
            // What a search finds comes best first, whatever its kind.
            if words.is_empty() && last_heading != heading(seed) {
                last_heading = heading(seed);
                let across = Node {
                    grid_column: GridPlacement::start_end(1, -1),
                    margin: UiRect::new(px(8), px(0), px(8), px(0)),
                    ..default()
                };
                list.spawn((across, bold(last_heading, 15.0, Tone::Muted)));
            }
            let picture = browsing.pictures.entry(seed.name).or_insert_with(|| {
                images.add(thumbnail(&sketch(&seed.grid(), life::Rect::PLANE), pixels))
            });
            list.spawn(entry(seed, picture.clone()));
        }
    });
    browsing.best = found.first().copied().filter(|_| !words.is_empty());
    (browsing.searched, scrolled.y) = (Some(words), 0.0);
}

fn heading(seed: BundledSeed) -> &'static str {
    match seed.kind {
        _ if seed.has_walls() => "Classroom seeds",
        Kind::StillLife => "Still lifes",
        Kind::Oscillator => "Oscillators",
        Kind::Spaceship => "Ships",
        Kind::Gun => "Guns",
        Kind::Puffer => "Puffers and rakes",
        Kind::Methuselah => "Methuselahs",
        Kind::Growth => "Growth",
        Kind::Soup => "The best soups",
        Kind::OtherRule => "Other rules",
    }
}

fn entry(seed: BundledSeed, picture: Handle<Image>) -> impl Bundle {
    let choose = move |_: On<Activate>, mut commands: Commands| {
        commands.run_system_cached_with(choose, seed);
    };
    (Entry(seed), pictured(seed.name, picture), observe(choose))
}

/// A button whose two children are a picture and its caption.
pub(super) fn pictured(caption: &str, picture: Handle<Image>) -> impl Bundle + use<> {
    let rounded = Node { border_radius: BorderRadius::all(px(6)), ..default() };
    let frame = Node { width: px(PICTURE.x), height: px(PICTURE.y), ..rounded.clone() };
    let name = Node {
        width: px(PICTURE.x + 12.0),
        height: px(18),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    let node = Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        padding: UiRect::vertical(px(6)),
        row_gap: px(4),
        ..rounded
    };
    let line = FirstThatFits::new(14.5, FontWeight::NORMAL, Tone::Text);
    let line = FirstThatFits { wordings: FirstThatFits::shortened(caption), ..line };
    (
        (Button, Style::Entry, TabIndex(0), node),
        children![
            (frame, ImageNode::new(picture), Fill(Tone::Board), Ink(Tone::Cell)),
            (name, line)
        ],
    )
}

fn choose_first(_: On<Submit>, field: Single<&EditableText>, mut commands: Commands) {
    // The list may not have caught up with the last letter.
    if let Some(&seed) = BundledSeed::search(&form::typed(&field)).first() {
        commands.run_system_cached_with(choose, seed);
    }
}

/// With Shift, it does the other thing. `Modifiers` would not know of it at a click.
fn choose(
    In(seed): In<BundledSeed>,
    browsing: Single<&Browsing>,
    keys: Res<ButtonInput<Key>>,
    mut commands: Commands,
) {
    let floats = (browsing.choice == Choice::Float) != keys.pressed(Key::Shift);
    let command =
        if floats { DocumentCommand::FloatFromLibrary } else { DocumentCommand::OpenFromLibrary };
    commands.trigger(Command::Dismiss);
    commands.trigger(Command::Document(command(seed)));
}

fn describe(
    browsing: Single<&Browsing>,
    entries: Query<(Entity, &Entry, Ref<Hovered>)>,
    focus: Res<InputFocus>,
    mut switches: Query<(&Choice, &mut IsOn)>,
    mut description: Single<&mut Text, With<Description>>,
) {
    for (&choice, mut is_on) in &mut switches {
        is_on.set_if_neq(IsOn(choice == browsing.choice));
    }
    let focused = entries.iter().find(|(entity, ..)| focus.get() == Some(*entity));
    let pointed = focused.or_else(|| entries.iter().find(|(.., hovered)| hovered.get()));
    let is_searching = browsing.searched.as_ref().is_some_and(|words| !words.is_empty());

    let words = match pointed.map(|(_, entry, _)| &entry.0).or(browsing.best.as_ref()) {
        Some(seed) => described(seed),
        None if is_searching => {
            "Nothing matches. Try a name, a kind, a finder or a year.".to_owned()
        }
        None => {
            "Type a name, kind, finder or year.".to_owned()
                + by_keys(" Shift+Enter swaps open and float.", "")
        }
    };
    set_text(&mut description, &words);
}

fn described(seed: &BundledSeed) -> String {
    let rule = (seed.rule != Rule::CONWAY).then(|| seed.rule.to_string());
    let facts = [seed.credit(), rule];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let facts = if facts.is_empty() { facts } else { format!(" ({facts})") };
    format!("{}{facts}: {}", seed.name, seed.description)
}
