//! The words around the board: the seed, the population, the tick and the outcome.

use bevy::prelude::*;

use super::{
    facts::RunFacts,
    fitting::FirstThatFits,
    layout::{Canvas, Extras, Layout, Purpose, Row, SceneSystems},
    style::{Tone, bold, set_shown, set_text, text},
    tower::Raised,
    viewport::Framing,
};
use crate::{
    life::{Grid, Origin, Rule, symmetries},
    platform::by_keys,
    words::{self, WallRemedy},
};

/// Checking the symmetry of more cells than this at every tick would slow the game.
const MOST_CELLS_TO_MIRROR: u64 = 100_000;
const KINDS_IN_A_CAPTION: usize = 5;
const LARGE: f32 = 22.0;
const SMALL: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    let writers = (write_captions, write_name, write_outcome)
        .run_if(|layout: Res<Layout>| !layout[Row::Footer].is_empty());
    app.add_systems(Update, writers.in_set(SceneSystems::Draw));
    let world = app.world_mut();
    let line =
        Node { flex_grow: 1.0, height: percent(100), align_items: AlignItems::Center, ..default() };

    let header = Row::Header.entity(world);
    world.entity_mut(header).insert(children![
        (NameCaption, FirstThatFits::new(LARGE, FontWeight::SEMIBOLD, Tone::Text), line.clone()),
        counter(Caption::PopulationLabel, Caption::Population, Caption::UsualPopulation),
    ]);

    // A mark that does not fit wraps onto a second line, which is clipped.
    let marks = Node {
        flex_basis: px(0),
        flex_wrap: FlexWrap::Wrap,
        align_content: AlignContent::Start,
        column_gap: px(13),
        overflow: Overflow::clip(),
        min_width: px(0),
        ..line.clone()
    };
    let mark = |caption: Caption, tone: Tone| {
        (caption, text("", SMALL, tone), Node { margin: UiRect::vertical(px(7)), ..default() })
    };
    let footer = Row::Footer.entity(world);
    world.entity_mut(footer).insert(children![
        (
            marks,
            children![
                mark(Caption::World, Tone::Muted),
                mark(Caption::Edited, Tone::Accent),
                mark(Caption::Symmetric, Tone::Accent),
            ],
        ),
        counter(Caption::TickLabel, Caption::Tick, Caption::UsualTick),
    ]);

    let outcome = Row::Outcome.entity(world);
    world.entity_mut(outcome).with_child((
        OutcomeCaption,
        FirstThatFits::new(18.0, FontWeight::NORMAL, Tone::Text),
        Node { justify_content: JustifyContent::Center, ..line },
    ));
}

/// The seed's name, at the left of the header.
#[derive(Component)]
pub struct NameCaption;

#[derive(Component)]
struct OutcomeCaption;

#[derive(Component)]
struct Counter;

#[derive(Component, Clone, Copy)]
enum Caption {
    PopulationLabel,
    Population,
    UsualPopulation,
    World,
    Edited,
    Symmetric,
    TickLabel,
    Tick,
    UsualTick,
}

/// The number lies over an invisible one with its usual digits, so its label stays put as it grows.
fn counter(label: Caption, number: Caption, usual: Caption) -> impl Bundle {
    let stacked = Node {
        grid_row: GridPlacement::start(1),
        grid_column: GridPlacement::start(1),
        justify_self: JustifySelf::End,
        ..default()
    };
    let label_box = Node { margin: UiRect::new(px(16), px(8), px(4), px(0)), ..default() };
    (
        Counter,
        Node { align_items: AlignItems::Center, flex_shrink: 0.0, ..default() },
        children![
            (label, text("", SMALL, Tone::Muted), label_box),
            (
                Node { display: Display::Grid, ..default() },
                children![
                    (usual, bold("", LARGE, Tone::Text), stacked.clone(), Visibility::Hidden),
                    (number, bold("", LARGE, Tone::Text), stacked),
                ],
            ),
        ],
    )
}

fn write_captions(
    grid: Res<Grid>,
    facts: Res<RunFacts>,
    extras: Res<Extras>,
    layout: Res<Layout>,
    framing: Res<Framing>,
    mut captions: Query<(&Caption, &mut Text, &mut Node), Without<Counter>>,
    mut counters: Query<&mut Node, With<Counter>>,
) {
    if !facts.is_changed() && !extras.is_changed() && !layout.is_changed() {
        return;
    }
    counters.iter_mut().for_each(|mut counter| set_shown(&mut counter, extras.counters));
    let (grid, population) = (&*grid, grid.population());
    let mark = |is_shown: bool, mark: &str| if is_shown { mark } else { "" }.to_owned();
    for (caption, mut text, mut node) in &mut captions {
        let words = match caption {
            Caption::World | Caption::Edited | Caption::Symmetric
                if layout[Row::Header].is_empty() =>
            {
                String::new()
            }
            Caption::PopulationLabel => "population".to_owned(),
            Caption::Population => words::grouped(population),
            Caption::UsualPopulation => words::grouped(grid.size().area() as u64),
            Caption::World => {
                let world = match *framing {
                    Framing::Crop(crop) if crop != grid.size().rect() => {
                        words::with_rule(format!("{} detail", crop.size()), grid.rule())
                    }
                    _ => words::world(grid),
                };
                let world = world.replacen('x', " × ", 1);
                if grid.rule() == Rule::CONWAY {
                    world
                } else {
                    world + &words::name_after(grid.rule())
                }
            }
            Caption::Edited => mark(facts.is_edited, "edited"),
            Caption::Symmetric => mark(
                population <= MOST_CELLS_TO_MIRROR && symmetries(grid).next().is_some(),
                "◆ symmetric",
            ),
            // The outcome names the tick before, which would look like a mistake.
            Caption::TickLabel if facts.is_at_stasis => "no change at tick".to_owned(),
            Caption::TickLabel => "tick".to_owned(),
            Caption::Tick => words::number(grid.tick()),
            Caption::UsualTick => "000".to_owned(),
        };
        set_shown(&mut node, !words.is_empty());
        set_text(&mut text, &words);
    }
}

fn write_name(facts: Res<RunFacts>, mut name: Single<&mut FirstThatFits, With<NameCaption>>) {
    FirstThatFits::set(&mut name, FirstThatFits::shortened(&facts.name));
}

fn write_outcome(
    grid: Res<Grid>,
    facts: Res<RunFacts>,
    canvas: Res<Canvas>,
    raised: Res<Raised>,
    mut outcome: Single<&mut FirstThatFits, With<OutcomeCaption>>,
) {
    if !facts.is_changed() && !raised.is_changed() {
        return;
    }
    if let Some(lit) = raised.0.as_ref().and_then(|tower| tower.lit.as_ref()) {
        return FirstThatFits::set(&mut outcome, vec![descent(lit.origin)]);
    }
    let verdict = facts.verdict.iter();
    let sentences = verdict.flat_map(|verdict| verdict.sentences(KINDS_IN_A_CAPTION));
    let mut wordings: Vec<_> = sentences.collect();
    // A seed that starts against a wall is not told so until it has an outcome.
    let is_news = |tick: &u64| *tick != facts.graph.first_tick && *tick <= grid.tick();
    if let Some(tick) = facts.wall_touch.filter(|tick| is_news(tick) || !wordings.is_empty()) {
        let remedy = match canvas.purpose {
            Purpose::Window | Purpose::Embedded => by_keys(WallRemedy::Key, WallRemedy::Menu),
            Purpose::Record | Purpose::Film(_) => WallRemedy::Option,
        };
        // An outcome that a wall has changed is never told without saying so.
        let notes = [words::wall_note(tick, remedy), words::short_wall_note(remedy)];
        let both = wordings
            .iter()
            .flat_map(|told| notes.iter().map(move |note| format!("{told}. {note}")));
        wordings = both.chain(notes.clone()).collect();
    }
    FirstThatFits::set(&mut outcome, wordings);
}

fn descent(origin: Origin) -> String {
    match origin {
        Origin::Seed(cells, all) => {
            format!(
                "It descends from {} of the seed's {}",
                words::grouped(cells),
                words::counted(all, "cell")
            )
        }
        Origin::Drawing => "It descends only from cells that were drawn".to_owned(),
        Origin::Unknown { cells, tick } => {
            format!(
                "Traced back to {} of tick {}",
                words::counted(cells, "cell"),
                words::number(tick)
            )
        }
    }
}
