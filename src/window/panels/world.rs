//! The panel that changes the world's size, edges and rule, and keeps its cells.

use bevy::{
    input_focus::{FocusCause, InputFocus, InputFocusSystems},
    prelude::*,
    text::EditableText,
    ui_widgets::{Activate, observe},
};

use super::{
    card,
    form::{self, Remark, Submit},
};
use crate::{
    error::Error,
    files::{RuleTables, Seed},
    formats::printable,
    game::{GameAction, WorldAction},
    life::{Change, Edges, Grid, MAX_SIDE, NamedRule, Rule, Size, Topology},
    scene::{Ink, Layout, SceneSystems, Tone, set_shown, set_text, text},
    window::{
        buttons::{Face, IsOn},
        commands::{Command, Panel},
    },
    words,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Panel::World), open)
        // So that Enter acts on the letter typed in the frame before it.
        .add_systems(PreUpdate, read_form.before(InputFocusSystems::Dispatch))
        .add_systems(Update, describe.in_set(SceneSystems::Draw));
}

/// What the form holds. It is on the card.
#[derive(Component)]
struct Wanted {
    edges: Edges,
    /// The size and the rule, or what is wrong with them.
    typed: Result<(Size, Rule), String>,
    /// The cells that the change would lose.
    lost: u64,
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Field {
    Rows,
    Cols,
    Rule,
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Switch {
    Edges(Edges),
    Rule(Rule),
}

#[derive(Component)]
struct SizeRow;

#[derive(Component)]
struct Apply;

fn open(world: &mut World) {
    world.write_message(GameAction::Pause);
    let grid = world.resource::<Grid>().clone();
    let word = |words| text(words, 16.0, Tone::Muted);
    let is_phone = world.resource::<Layout>().is_upright_phone;
    let (width, [by, unit]) =
        if is_phone { (76.0, ["×", ""]) } else { (96.0, ["rows by", "columns"]) };
    let size = children![
        form::label("Size"),
        (Field::Rows, form::field("Rows", &grid.rows().to_string(), width)),
        word(by),
        (Field::Cols, form::field("Columns", &grid.cols().to_string(), width)),
        word(unit),
    ];
    let switch = |words: &str, switch: Switch| (switch, form::switch(words), observe(choose));
    let edges = children![
        form::label("Edges"),
        switch("Walls", Switch::Edges(Edges::Dead)),
        switch("Torus", Switch::Edges(Edges::Wrap)),
        switch("Endless plane", Switch::Edges(Edges::None)),
        switch("Klein", Switch::Edges(Edges::KLEIN)),
        switch("Cross", Switch::Edges(Edges::Cross)),
        switch("Sphere", Switch::Edges(Edges::Sphere)),
        switch("Tube", Switch::Edges(Edges::TUBE)),
    ];
    let rule = children![
        form::label("Rule"),
        (Field::Rule, form::field("The rule, such as B3/S23", &grid.rule().to_string(), 380.0))
    ];
    let named = Rule::NAMED[..NamedRule::FEATURED]
        .iter()
        .filter_map(|named| Some((named.name, named.rule.parse().ok()?)));
    let named: Vec<_> = named.map(|(name, rule)| switch(name, Switch::Rule(rule))).collect();
    let indent = if is_phone { 0 } else { 60 };
    let names =
        Node { column_gap: px(4), row_gap: px(4), margin: UiRect::left(px(indent)), ..card::row() };
    let controls = children![
        (SizeRow, card::row(), size),
        (card::row(), edges),
        (card::row(), rule),
        (names, Children::spawn(SpawnIter(named.into_iter()))),
    ];
    let controls = card::scrolling(world, (card::column(640.0), controls));
    let remark = (Node { min_height: px(40), ..default() }, form::remark(""));
    let button = (card::row(), children![(Apply, form::submit_button("Apply"))]);
    let ending = world.spawn((card::column(640.0), children![remark, button])).id();
    let wanted = Wanted { edges: grid.edges(), typed: Ok((grid.size(), grid.rule())), lost: 0 };
    card::spawn(world, "World", &[controls, ending]).insert(wanted).observe(apply);
}

fn choose(
    activate: On<Activate>,
    switches: Query<&Switch>,
    mut wanted: Single<&mut Wanted>,
    mut fields: Query<(&Field, &mut EditableText)>,
) {
    match switches.get(activate.entity) {
        Ok(&Switch::Edges(edges)) => wanted.edges = edges,
        Ok(Switch::Rule(rule)) => {
            for (_, mut field) in fields.iter_mut().filter(|(field, _)| **field == Field::Rule) {
                form::retype(&mut field, &rule.to_string());
            }
        }
        Err(_) => {}
    }
}

fn read_form(
    grid: Res<Grid>,
    fields: Query<(&Field, &EditableText)>,
    seed: Res<Seed>,
    mut wanted: Single<&mut Wanted>,
    mut last_rule: Local<Option<(String, Result<Rule, String>)>>,
) {
    let typed = |which: Field| {
        let field = fields.iter().find(|(field, _)| **field == which);
        field.map(|(_, field)| form::typed(field)).unwrap_or_default()
    };
    let side = |which: Field, name: &str| {
        let side = typed(which).replace(',', "").parse().ok();
        side.filter(|side| (1..=MAX_SIDE).contains(side)).ok_or_else(|| {
            format!("The {name} must be a number from 1 to {}", words::grouped(MAX_SIDE as u64))
        })
    };
    // Looking for a table reads folders, so it is not done in every frame.
    let name = typed(Field::Rule);
    last_rule.take_if(|(last, _)| *last != name || wanted.is_added());
    let (_, rule) = last_rule.get_or_insert_with(|| {
        let tables = RuleTables { known: Some(grid.rule()), ..seed.options.tables.clone() };
        let refusal =
            |why: Error| format!("`{}` cannot be played: {}", printable(&name), why.problem);
        (name.clone(), tables.typed(&name).map_err(refusal))
    });
    let read = || {
        let size = match wanted.edges {
            Edges::None => grid.size(),
            _ => Size::new(side(Field::Rows, "rows")?, side(Field::Cols, "columns")?),
        };
        Ok((Topology::new(size, wanted.edges).size, rule.clone()?))
    };
    let typed = read();
    if typed != wanted.typed || wanted.is_changed() || grid.is_changed() {
        let lost = typed.as_ref().map_or(0, |&(size, rule)| lost(&grid, size, rule, wanted.edges));
        **wanted = Wanted { typed, lost, ..**wanted };
    }
}

/// The cells that [`Grid::reshaped`] would drop, without the cost of it.
fn lost(grid: &Grid, size: Size, rule: Rule, edges: Edges) -> u64 {
    let room = Topology { size, edges }.region().moved(grid.size().middle() - size.middle());
    let fits = grid.live_box().is_none_or(|live| room.encloses(live));
    let has_all_states = rule.states() >= grid.rule().states() || grid.loses_colours_under(rule);
    if fits && has_all_states {
        return 0;
    }
    let kept =
        grid.state_words(room).filter(|&(.., state)| has_all_states || rule.has_state(state));
    grid.population() - kept.map(|(_, word, _)| u64::from(word.count_ones())).sum::<u64>()
}

fn describe(
    wanted: Single<&Wanted, Changed<Wanted>>,
    mut switches: Query<(&Switch, &mut IsOn)>,
    mut size_row: Single<&mut Node, With<SizeRow>>,
    mut remark: Single<(&mut Text, &mut Ink), With<Remark>>,
    button: Single<&Children, With<Apply>>,
    mut faces: Query<&mut Text, (With<Face>, Without<Remark>)>,
) {
    let rule = wanted.typed.as_ref().ok().map(|&(_, rule)| rule);
    for (&switch, mut is_on) in &mut switches {
        is_on.set_if_neq(IsOn(match switch {
            Switch::Edges(edges) => edges.noun() == wanted.edges.noun(),
            Switch::Rule(own) => Some(own) == rule,
        }));
    }
    set_shown(&mut size_row, wanted.edges != Edges::None);
    let lost = words::counted(wanted.lost, "cell");
    let (words, tone) = match &wanted.typed {
        Err(problem) => (problem.clone(), Tone::Accent),
        Ok(_) if wanted.lost > 0 => (format!("This would cut off {lost}."), Tone::Accent),
        Ok((size, _)) if wanted.edges == Edges::Sphere => {
            (format!("A sphere is square, so this one is {size}."), Tone::Muted)
        }
        Ok((_, rule)) => {
            let line = rule.named().map(|named| format!("{}: {}", named.name, named.line));
            (line.unwrap_or_else(|| format!("The cells stay, and play by {rule}.")), Tone::Muted)
        }
    };
    set_text(&mut remark.0, &words);
    remark.1.set_if_neq(Ink(tone));
    if let Some(mut face) = faces.iter_many_mut(*button).fetch_next() {
        let warning = format!("Cut off {lost} and apply");
        set_text(&mut face, if wanted.lost > 0 { &warning } else { "Apply" });
    }
}

fn apply(
    submit: On<Submit>,
    wanted: Single<&Wanted>,
    button: Single<Entity, With<Apply>>,
    grid: Res<Grid>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) {
    let (Ok((size, rule)), edges) = (wanted.typed.clone(), wanted.edges) else { return };
    // Someone who types and presses Enter at once has not seen the warning yet.
    if wanted.lost > 0 && submit.original_event_target() != *button {
        return focus.set(*button, FocusCause::Navigated);
    }
    commands.trigger(Command::Dismiss);
    if (size, rule, edges) != (grid.size(), grid.rule(), grid.edges()) {
        let change = Change::World { size, rule, edges };
        commands.write_message(WorldAction::Edit { change, continues: false });
    }
}
