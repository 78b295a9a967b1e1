//! The director's words: the title, and a few captions from the story.

use super::{pace::Pace, summary::RunSummary};
use crate::{
    files::{Seed, Source},
    life::{Edges, FateKind, Rule},
    words::{counted, gain},
};

/// The seconds that a caption needs to be read.
const READING_TIME: f64 = 1.7;
/// What there is to say while the rules can be watched at work.
const RULES: [&str; 3] = [
    "With 2 or 3 neighbours, a cell lives on",
    "With exactly 3, an empty cell is born",
    "Every other cell dies, or stays empty",
];

/// A title for a seed, and the line under it.
pub fn titles(seed: &Seed) -> (String, String) {
    // The library's titles are its names, which are made for typing.
    let own = seed.credits.title.as_ref().filter(|&title| *title != seed.name());
    let title = match (own, &seed.source) {
        (Some(title), _) => title.clone(),
        (None, Source::Soup(number)) => format!("5 × 5 soup {number}"),
        (None, Source::Random(number)) => format!("Random world {number}"),
        (None, _) => {
            let name = seed.name();
            let name = name.split('.').find(|part| !part.is_empty()).unwrap_or_default();
            // A hyphen after one letter is part of a name, as in R-pentomino.
            let words = if name.chars().nth(1) == Some('-') {
                name.to_owned()
            } else {
                name.replace(['-', '_'], " ")
            };
            let mut letters = words.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
        }
    };
    let (grid, size) = (&seed.grid, seed.grid.size());
    let game = if grid.rule() == Rule::CONWAY {
        "Conway's Game of Life".to_owned()
    } else {
        grid.rule().name().map_or_else(
            || format!("Rule {}", grid.rule()),
            |name| format!("{name} ({})", grid.rule()),
        )
    };
    let world = match grid.edges() {
        Edges::Dead => format!("{game} in {} × {}", size.rows, size.cols),
        Edges::Wrap => format!("{game} on a {} × {} torus", size.rows, size.cols),
        Edges::None => game,
    };
    (title, seed.credits.finder.as_ref().map_or(world, |finder| format!("Found by {finder}")))
}

/// Captions and the seconds at which they start, in order. None starts after `until`.
pub fn captions(seed: &Seed, story: &RunSummary, pace: &Pace, until: f64) -> Vec<(f64, String)> {
    // Each comes a little before its tick, so that it has been read by then.
    let before = |tick: u64| (pace.second(tick) - 0.6).max(0.0);
    let opening = (0.0, format!("It starts with {}", counted(story.start.population(), "cell")));
    let fate = fate(story).map(|words| {
        (if pace.is_steady { 0.7 * pace.ending } else { before(story.settled()) }, words)
    });
    let symmetry = story
        .symmetry
        .map(|event| (before(event.tick), format!("Perfect symmetry at tick {}", event.tick)));
    let peak = story.peak.map(|peak| {
        (before(peak.tick), format!("It peaks at {}", counted(peak.population, "cell")))
    });
    let wall = story
        .wall_touch
        .filter(|_| !seed.walls_are_meant())
        .map(|tick| (before(tick), format!("It touches a wall at tick {tick}")));

    let faster =
        story.is_vast.then(|| (0.4 * pace.ending, "Time speeds up as the view widens".to_owned()));

    // The most telling come first, and the rest get what room is left.
    let mut chosen: Vec<(f64, String)> = Vec::new();
    let mut offer = |(second, words): (f64, String), room: f64| {
        let is_free = second + READING_TIME <= until
            && chosen.iter().all(|(other, _)| (second - other).abs() >= room);
        if is_free {
            chosen.push((second, words));
        }
        is_free
    };
    offer(opening, READING_TIME);
    if let Some((second, words)) = fate {
        offer((second.max(READING_TIME + 0.3), words), READING_TIME);
    }
    for caption in [symmetry, peak, wall, faster].into_iter().flatten() {
        offer(caption, READING_TIME);
    }
    let mut rules = RULES.into_iter().filter(|_| seed.grid.rule() == Rule::CONWAY).peekable();
    for second in (9..).map(|step| f64::from(step) * 0.3).take_while(|&second| second < pace.ending)
    {
        let is_slow = pace.tick(second + 2.0) - pace.tick(second) <= 32;
        // The rules are told whole or not at all, so only where the story leaves room for them.
        let has_room = pace.is_steady || story.settled() - story.start.tick() < 4;
        rules.next_if(|&rule| is_slow && has_room && offer((second, rule.to_owned()), 2.35));
    }
    chosen.sort_by(|a, b| a.0.total_cmp(&b.0));
    chosen
}

fn fate(story: &RunSummary) -> Option<String> {
    let fate = story.fate()?;
    let (since, every) = (fate.since, counted(fate.period, "tick"));
    let is_from_the_start = fate.since == story.start.tick();
    Some(match fate.kind {
        FateKind::Extinct if is_from_the_start => return None,
        FateKind::Extinct => format!("The last cells die at tick {since}"),
        FateKind::Still if is_from_the_start => "It never changes".to_owned(),
        FateKind::Still | FateKind::Dispersing => format!("It settles at tick {since}"),
        FateKind::Oscillating if is_from_the_start => format!("It comes round every {every}"),
        FateKind::Oscillating => format!("From tick {since} it repeats for ever"),
        FateKind::Moving => {
            let cells = fate.shift.row.abs().max(fate.shift.col.abs()) as u64;
            format!("It moves {} every {every}", counted(cells, "cell"))
        }
        FateKind::Growing => format!("It gains {} every {every}", gain(&fate)),
        FateKind::Running => return None,
    })
}
