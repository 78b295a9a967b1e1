//! The director's words: a few captions from the story, and a label on a ship.

use super::{
    pace::Pace,
    ships::Volley,
    summary::{RunSummary, Symmetry},
};
use crate::{
    capture::storyboard::Label,
    files::Seed,
    life::{Cell, FateKind, Rule},
    words::{counted, gain, number},
};

/// The seconds that a caption needs to be read, and that each of the rules gets.
const READING_TIME: f64 = 1.7;
const RULE_TIME: f64 = 2.4;
/// What there is to say while the rules can be watched at work.
pub const RULES: [&str; 3] = [
    "A live cell with 2 or 3 neighbours lives on",
    "An empty cell with exactly 3 comes alive",
    "All the rest die, or stay empty",
];

/// Captions and the seconds at which they start, in order. Each has been read by `until`.
pub fn captions(seed: &Seed, story: &RunSummary, pace: &Pace, until: f64) -> Vec<(f64, String)> {
    // Each comes a little before its tick, so that it has been read by then.
    let before = |tick: u64| (pace.second(tick) - 0.6).max(0.0);
    let opening = (0.0, opening(story));
    let fate = fate(story).map(|words| {
        let second = match story.sighting {
            Some(ship) if story.volley.is_some() && ship.tick >= story.settled() => {
                pace.second(ship.last_tick()).min(0.8 * pace.ending)
            }
            _ if pace.is_steady || story.told() < story.settled() => 0.72 * pace.ending,
            _ => before(story.settled()),
        };
        (second.max(READING_TIME + 0.3), words)
    });
    let symmetry = story.symmetry.map(|Symmetry { best, since, is_mirror }| {
        let what = if is_mirror { "A perfect mirror" } else { "Perfect symmetry" };
        let words = match since {
            _ if since == story.start.tick() => format!("{what} from the very start"),
            _ if since == best.tick => format!("{what} at tick {}", number(since)),
            _ => format!("{what} ever since tick {}", number(since)),
        };
        (before(best.tick), words)
    });
    let peak = story.peak.map(|peak| {
        (before(peak.tick), format!("It peaks at {}", counted(peak.population, "cell")))
    });
    let wall = story
        .wall_touch
        .filter(|_| !seed.walls_are_meant())
        .map(|tick| (before(tick), format!("It touches a wall at tick {}", number(tick))));
    let fleet = story
        .sighting
        .filter(|ship| ship.is_chased)
        .map(|ship| (before(ship.tick), "Ships form, and fly".to_owned()));
    let faster =
        story.is_vast.then(|| (0.4 * pace.ending, "Time speeds up as the view widens".to_owned()));

    // The most telling come first, and the rest get what room is left.
    let mut chosen: Vec<(f64, String)> = Vec::new();
    let is_free = |chosen: &[(f64, String)], second: f64, seconds: f64| {
        let clear = |&(other, _): &(f64, String)| {
            other + READING_TIME <= second || second + seconds <= other
        };
        second + seconds <= until && chosen.iter().all(clear)
    };
    for caption in [Some(opening), fate, symmetry, peak, wall, fleet, faster].into_iter().flatten()
    {
        if is_free(&chosen, caption.0, READING_TIME) {
            chosen.push(caption);
        }
    }
    // The rules are told together or not at all, so only where the story leaves room for all three.
    let seconds = RULE_TIME * RULES.len() as f64;
    let mut starts = [1.0, 2.0].into_iter().map(|captions_before| captions_before * RULE_TIME);
    if seed.grid.rule() == Rule::CONWAY
        && story.kind() != FateKind::Extinct
        && (pace.is_steady || story.settled() - story.start.tick() < 4)
        && let Some(from) = starts.find(|&from| is_free(&chosen, from, seconds))
        && pace.tick(from + seconds) - pace.tick(from) <= 64
    {
        let seconds = (0..).map(|index| from + RULE_TIME * f64::from(index));
        chosen.extend(seconds.zip(RULES.map(str::to_owned)));
    }
    chosen.sort_by(|a, b| a.0.total_cmp(&b.0));
    chosen
}

/// The name of the story's ship, if there is time to read it by `until`.
pub fn label(story: &RunSummary, pace: &Pace, until: f64) -> Option<Label> {
    let ship = story.sighting?;
    let at = pace.second(ship.tick);
    // A ship that has escaped across the plane can be followed for as long as it takes.
    let flies_on = !ship.is_chased && story.start.bounds().is_none();
    let seconds = (pace.second(ship.last_tick()) - at).max(if flies_on { 1.2 } else { 0.0 });
    let seconds = seconds.min(until - at);
    (seconds >= 0.8).then(|| Label {
        text: ship.name.to_owned(),
        at,
        seconds,
        centre: Some([ship.centre().y, ship.centre().x]),
        radius: 0.5 * ship.place.size().longer_side() as f64 + 1.5,
        tick: ship.tick,
        velocity: [ship.velocity.y, ship.velocity.x],
        ..Label::default()
    })
}

/// `a glider`, or `2 gliders`.
pub fn fired(Volley { name, count }: Volley) -> String {
    if count == 1 { format!("a {name}") } else { counted(count, name) }
}

pub fn opening(story: &RunSummary) -> String {
    format!("It starts with {}", counted(story.start.population(), "cell"))
}

pub fn fate(story: &RunSummary) -> Option<String> {
    let fate = story.fate()?;
    let (since, every) = (number(fate.since), counted(fate.period, "tick"));
    let is_from_the_start = fate.since == story.start.tick();
    Some(match fate.kind {
        FateKind::Extinct if is_from_the_start => return None,
        FateKind::Extinct => format!("The last cells die at tick {since}"),
        FateKind::Still if is_from_the_start => "It never changes".to_owned(),
        FateKind::Still | FateKind::Dispersing => format!("It settles at tick {since}"),
        FateKind::Oscillating if is_from_the_start => format!("It comes round every {every}"),
        FateKind::Oscillating => format!("From tick {since} it repeats for ever"),
        FateKind::Moving => format!("It moves {} every {every}", way(fate.shift)),
        FateKind::Growing => match story.volley {
            Some(volley) => format!("It fires {} every {every}", fired(volley)),
            None if story.told() < fate.since => "It flies on, and its trail never ends".to_owned(),
            None => format!("It gains {} every {every}", gain(&fate)),
        },
        FateKind::Running => return None,
    })
}

/// In words that hold however the board is turned.
fn way(shift: Cell) -> String {
    let (down, along) = (shift.row.unsigned_abs(), shift.col.unsigned_abs());
    let cells = counted(down.max(along), "cell");
    match down.min(along) {
        0 => cells,
        _ if down == along => format!("{cells} diagonally"),
        across => format!("{cells} along and {across} across"),
    }
}
