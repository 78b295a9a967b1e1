//! The panel about the pattern on show, or about the selection: its credits, and what it does.

use bevy::{
    clipboard::Clipboard,
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{
    card,
    findings::{Findings, work_out},
    form,
};
use crate::{
    files::{BundledSeed, Seed},
    game::{GameAction, Timeline},
    life::{Grid, Stopped},
    platform::{Job, clipboard},
    scene::{SceneSystems, Tone, paragraph, text},
    window::{
        commands::Panel,
        notice::Notice,
        piece::{Selection, sides},
        wake::Wake,
    },
    words,
};

/// More text than this takes longer to lay out than anyone reads.
const MOST_COMMENTS: usize = 6000;
const WIDTH: f32 = 720.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Panel::About), open)
        .add_systems(Update, show_findings.in_set(SceneSystems::Draw));
}

/// The place of the rows that take time to work out.
#[derive(Component)]
struct Working(Job<Result<Findings, Stopped>>);

fn open(world: &mut World) {
    world.write_message(GameAction::Pause);
    let (seed, timeline) = (world.resource::<Seed>(), world.resource::<Timeline>());
    let selection = world.resource::<Selection>().0;
    let shown = world.resource::<Grid>();
    let grid = selection.map_or_else(|| shown.clone(), |cells| shown.part(cells));
    let known = timeline.verdict(shown).filter(|_| selection.is_none()).map(|it| (**it).clone());
    let (title, [credits, comments]) = match selection {
        Some(_) => ("The selection".to_owned(), default()),
        None => (seed.credits.title.clone().unwrap_or_else(|| seed.name()), credits(seed)),
    };

    let population = words::counted(grid.population(), "cell");
    let place = grid.live_box().map(|live| {
        ("Box", format!("{}, from row {}, column {}", sides(live.size()), live.top, live.left))
    });
    let now = format!("{population} at tick {}", words::number(grid.tick()));
    let rule = ("Rule", format!("{}{}", grid.rule(), words::name_after(grid.rule())));
    let at_hand = credits.into_iter().chain([rule, ("Cells", now)]).chain(place);

    let job = Job::spawn(async move |stop| work_out(&grid, known, stop));
    let rows = |rows: Vec<(&str, String)>| {
        let rows: Vec<_> = rows.iter().map(|(name, words)| row(name, words)).collect();
        (lines(), Children::spawn(SpawnIter(rows.into_iter())))
    };
    let working = (Working(job), rows(vec![("Fate", "Working it out…".into())]));
    let all = children![rows(at_hand.collect()), working, rows(comments)];
    let body = card::scrolling(world, (card::column(WIDTH), all));
    card::spawn(world, &title, &[body]);
}

/// What is known of the seed: the short rows, and the long one.
fn credits(seed: &Seed) -> [Vec<(&'static str, String)>; 2] {
    // The files in `seeds/` are bare grids, and the library speaks for them.
    let bundled = BundledSeed::find(&seed.name())
        .filter(|found| seed.walls_are_meant() && seed.source.to_string() == found.name);
    let finder = seed.credits.finder.clone().or_else(|| bundled?.credit());
    // What the library says of a pattern on the plane does not hold between walls.
    let line = bundled.filter(|found| found.has_walls()).map(|found| found.description.into());
    let comments = line.unwrap_or_else(|| seed.credits.comments.join("\n"));
    let comments = match comments.char_indices().nth(MOST_COMMENTS) {
        Some((end, _)) => format!("{}…", &comments[..end]),
        None => comments,
    };
    let said = |name, words: Option<String>| {
        words.filter(|words| !words.is_empty()).map(|words| (name, words))
    };
    [
        said("Found by", finder).into_iter().collect(),
        said("Notes", Some(comments)).into_iter().collect(),
    ]
}

fn show_findings(
    working: Single<(Entity, &Working)>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    let Working(job) = working.1;
    if !job.has_ended() {
        return wake.within(4 * Wake::FRAME);
    }
    let Findings { rows, apgcode } =
        job.result().and_then(Result::ok).unwrap_or_else(|| Findings {
            rows: vec![("Fate", "Not found: it outgrew the memory".to_owned())],
            apgcode: None,
        });
    let mut place = commands.entity(working.0);
    place.remove::<Working>().despawn_children().with_children(|place| {
        rows.iter().for_each(|(name, words)| _ = place.spawn(row(name, words)));
        let Some(code) = apgcode else {
            place.spawn(row("apgcode", "None: only a still life, an oscillator or a ship has one"));
            return;
        };
        let mut line = place.spawn(row("apgcode", &code));
        let copy = move |_: On<Activate>, mut system: ResMut<Clipboard>, mut commands: Commands| {
            commands.trigger(match clipboard::write(&mut system, code.clone()) {
                Ok(()) => Notice::Status("Copied the apgcode".to_owned()),
                Err(error) => Notice::warn(&error),
            });
        };
        line.with_child((form::switch("Copy"), observe(copy)));
    });
}

fn lines() -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(10), ..default() }
}

fn row(name: &str, words: &str) -> impl Bundle + use<> {
    let line = Node { column_gap: px(8), align_items: AlignItems::Start, ..default() };
    let label = Node { width: px(84), flex_shrink: 0.0, ..default() };
    let room = Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..default() };
    (
        line,
        children![
            (text(name, 16.0, Tone::Muted), label),
            (room, children![paragraph(words, 16.0, Tone::Text)]),
        ],
    )
}
