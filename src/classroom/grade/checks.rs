//! Judges the trials. Each check looks at its own thing, so that one mistake costs one check.

use super::{
    assignment::Assignment,
    seeds::Plan,
    trial::{Exit, Outcome},
};
use crate::{
    classroom::check::{Assessment, Doubt, Mistake, Picture},
    life::{Cell, Edges},
    words::counted,
};

/// What the program does, or what it fails to do.
pub type Finding = Result<String, String>;

/// A program may print a frame twice, and once more at its end.
const MOST_STILL_FRAMES: usize = 4;

pub fn reading(crowded: &[Outcome]) -> Finding {
    for outcome in crowded {
        let (Some(transcript), Some(assessment)) = (&outcome.transcript, &outcome.assessment)
        else {
            return Err(outcome.why_no_frames().unwrap_or_default());
        };
        let (printed, wanted) = (transcript.size, outcome.trial.seed.size());
        if printed != wanted {
            return Err(format!("Its frames are {printed}, but the seed is {wanted}."));
        } else if !assessment.starts_with_seed() {
            return Err("It does not show the seed: its first frame is a later tick.".into());
        } else if let Some((0, cells)) = assessment.first_fault() {
            let (count, Cell { row, col }) = (counted(cells.len() as u64, "cell"), cells[0]);
            return Err(format!(
                "Its first frame differs from the seed in {count}, starting at row {row}, column {col}."
            ));
        }
    }
    Ok("It shows the seed, up to its last row and column.".into())
}

/// How the ticks of the crowded worlds were played.
pub struct Play {
    pub rules: Finding,
    pub edges: Finding,
    pub mistake: Option<Mistake>,
}

/// `mistake` gives all their frames from the seeds as they were given.
pub fn play(assignment: &Assignment, crowded: &[Outcome], mistake: Option<Mistake>) -> Play {
    let neither = |why: String| Play { rules: Err(why.clone()), edges: Err(why), mistake };
    if let Some(why) = crowded.iter().find_map(Outcome::why_no_frames) {
        return neither(why);
    }
    // A seed that was misread is not the fault of the rules: they start from what was shown.
    let as_shown = crowded.iter().filter_map(|outcome| {
        let (transcript, seed) = (outcome.transcript.clone()?, &outcome.trial.seed);
        let first = &transcript.frames[0].picture;
        let is_turned = transcript.size != seed.size() && mistake == Some(Mistake::Transposes);
        let start = match outcome.assessment.as_ref()?.first_fault() {
            Some((0, _)) if !is_turned && transcript.frames.len() > 1 => {
                assignment.world(first.live_cells())
            }
            _ => seed.clone(),
        };
        Some(Assessment::of(transcript, start))
    });
    let mut as_shown: Vec<_> = as_shown.collect();
    let in_play = Assessment::find_mistake(&as_shown.iter().collect::<Vec<_>>());
    as_shown.iter_mut().for_each(|assessment| assessment.blame(in_play));

    let seed = &crowded[0].trial.seed;
    let faults: Vec<_> = as_shown.iter().filter_map(Assessment::first_fault).collect();
    for (outcome, assessment) in crowded.iter().zip(&as_shown) {
        let due = outcome.trial.ticks.unwrap_or(0);
        // Where only the last board is shown, no other check counts the ticks.
        let is_other_tick = outcome.frames().len() <= 2
            && !outcome.got_a_no()
            && outcome
                .frames()
                .last()
                .is_some_and(|last| last.picture != Picture::of(&assessment.right_world(due)));
        let has_stopped = outcome.last_tick() + 1 < due
            && !matches!(outcome.recording.exit, Exit::Status(0))
            && !outcome.got_a_no();
        match assessment.doubt() {
            Some(Doubt::OnlySeed) => {
                return neither(format!("It showed no tick. {}", outcome.recording.excuse()));
            }
            // A flood may be stopped in the middle of a frame.
            Some(Doubt::Unread { .. }) if outcome.recording.exit == Exit::Flooded => {}
            Some(doubt) => {
                return neither(format!(
                    "It could not be judged: {}.",
                    doubt.in_words(seed.size()).0
                ));
            }
            None if has_stopped && faults.is_empty() => {
                let tick = outcome.last_tick();
                return neither(format!(
                    "It got no further than tick {tick}. {}",
                    outcome.recording.excuse()
                ));
            }
            None if is_other_tick && faults.is_empty() => {
                return neither(format!(
                    "Its last board is tick {}, and not tick {due}.",
                    outcome.last_tick()
                ));
            }
            None => {}
        }
    }

    let mut play = Play {
        rules: Ok("It plays each rule, on all cells at once.".into()),
        edges: Ok(match seed.edges() {
            Edges::Wrap => "It wraps round, on four sides and in four corners.".into(),
            _ => "It ignores what lies outside, on four sides and in four corners.".into(),
        }),
        mistake: mistake.or(in_play),
    };
    let inside = seed.size().rect().grown(-2);
    let is_inside = faults.iter().flat_map(|(_, cells)| cells).any(|&cell| inside.contains(cell));
    let Some((tick, _)) = faults.first() else { return play };
    let wrong = |cells: &str| {
        let cause = in_play.map(|mistake| {
            format!(": it {}", mistake.in_words(seed.rule()).0.trim_end_matches(','))
        });
        Err(format!("{cells} wrong at tick {tick}{}.", cause.unwrap_or_default()))
    };
    match in_play.map(Mistake::is_at_edges) {
        Some(false) => play.rules = wrong("Cells go"),
        None if is_inside => {
            play.rules = wrong("Cells go");
            play.edges = Err("They cannot be judged until the rules are right.".into());
        }
        _ => play.edges = wrong("Cells near an edge go"),
    }
    play
}

pub fn frame(plan: &Plan<Outcome>) -> Finding {
    plan.crowded[0].why_no_frames().map_or(Ok(()), Err)?;
    for outcome in [&plan.crowded[0], &plan.continued, &plan.untold] {
        let (frames, last) = (outcome.frames(), outcome.last_tick());
        // A world that has gone still has ticks that no picture shows.
        let changing = frames.len() - outcome.still_frames();
        for (frame, tick) in frames.iter().zip(outcome.ticks()).take(changing) {
            return Err(match frame.number.filter(|_| frame.has_corner_number) {
                _ if tick == last && tick > 0 && outcome.recording.trouble().is_some() => break,
                _ if !frame.has_border => "A border does not run right around the cells.".into(),
                None => format!("Tick {tick} has no number in the lower right corner."),
                Some(number) if number == tick as i64 => continue,
                Some(number) => format!("Tick {tick} is numbered {number}. The seed is tick 0."),
            });
        }
    }
    Ok("It has a border, with the right tick in its lower right corner.".into())
}

pub fn prompts(plan: &Plan<Outcome>, usual: u64) -> Finding {
    for outcome in [&plan.refused, &plan.continued, &plan.untold, &plan.crowded[0]] {
        let Outcome { trial, recording, .. } = outcome;
        let given = match trial.ticks {
            Some(ticks) => format!("With TICKS of {ticks}"),
            None => "With no TICKS".to_owned(),
        };
        let (asked, played) = (outcome.ticks_at_prompts(), outcome.last_tick());
        for prompt in 0..=trial.yeses {
            let due = prompt as u64 * trial.ticks.unwrap_or(usual);
            let tick = asked.get(prompt).copied();
            // Only a world that changes has ticks to count.
            let has_settled = prompt > 0 && trial.seed.clone().advance(due);
            return Err(match tick {
                _ if tick == Some(due) || has_settled => continue,
                _ if prompt == 0 && played > 0 => "It plays before it asks to start.".to_owned(),
                _ if prompt == 0 => {
                    format!("{given}, it never asks to start. {}", recording.excuse())
                }
                _ if played < due && outcome.still_frames() > MOST_STILL_FRAMES => {
                    "Its ticks cannot be counted, since its world stopped changing.".to_owned()
                }
                Some(tick) => {
                    format!("{given}, it asks again at tick {tick}, and not at tick {due}.")
                }
                None if played > due => {
                    format!("{given}, it plays past tick {due} without asking.")
                }
                None => {
                    format!("{given}, it does not ask again at tick {due}. {}", recording.excuse())
                }
            });
        }
        if asked.get(trial.yeses).is_some_and(|&tick| played > tick) {
            return Err("It plays on after an n.".into());
        } else if let Some(trouble) = recording.trouble() {
            return Err(format!("It does not end well on n. {trouble}"));
        }
    }
    Ok("It asks to start, asks again after each set of ticks, and ends on n.".into())
}

pub fn stasis(plan: &Plan<Outcome>, has_right_rules: bool) -> Finding {
    let settling = &plan.settling;
    settling.why_no_frames().map_or(Ok(()), Err)?;
    let asked_late = settling.ticks_at_prompts().iter().position(|&tick| tick > 0);
    let asks_to_go_on =
        asked_late.is_some_and(|prompt| !settling.recording.offers_another_game(prompt));
    if settling.still_frames() > MOST_STILL_FRAMES && (asked_late.is_none() || asks_to_go_on) {
        return Err("It plays on after a tick that changes nothing.".into());
    } else if let Some(trouble) = settling.recording.trouble() {
        return Err(format!("It does not end when a tick changes nothing. {trouble}"));
    }
    // Under wrong rules, these worlds may not do what they should.
    if has_right_rules {
        if asks_to_go_on {
            return Err(
                "It asks to go on after a tick that changes nothing, instead of ending.".into()
            );
        } else if settling.last_tick() == 0 {
            return Err("It ends before it has shown the last change.".into());
        }
        for outcome in &plan.oscillating {
            let (played, due) = (outcome.last_tick(), outcome.trial.ticks.unwrap_or(0));
            if played + 1 < due && !outcome.got_a_no() {
                let excuse = outcome.recording.trouble().unwrap_or_default();
                return Err(format!("It ends at tick {played} of an oscillator. {excuse}")
                    .trim_end()
                    .into());
            }
        }
    }
    Ok("It ends when a tick changes nothing, and plays on for an oscillator.".into())
}
