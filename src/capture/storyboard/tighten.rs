//! Cuts from a take the time in which nothing happened.

use super::{board::LONGEST_FILM, scene::Scene};
use crate::{
    game::{Deed, Rehearsal},
    life::{Stop, Stopped},
};

/// In seconds: what is kept before and after each thing that happens, and at the end.
const BEFORE: f64 = 0.35;
const AFTER: f64 = 0.55;
const LAST_HOLD: f64 = 1.5;
const STEP: f64 = 0.05;

impl Scene {
    /// While the game plays, nothing is cut, so every move comes at the same tick as before.
    pub fn tighten(&mut self, stop: Stop) -> Result<(), Stopped> {
        let Some(moves) = &self.moves else { return Ok(()) };
        let length = self.board.length();
        let mut busy = vec![(0.0, AFTER), (length - LAST_HOLD, length)];
        let (mut game, mut second, mut played) = (Rehearsal::new(&self.game, moves), 0.0, 0.0);
        for until in moves.iter().filter(|one| one.is_for_game()).map(|one| one.at).chain([length])
        {
            let from = second;
            while game.flow().is_playing() && second < until.min(length) {
                (second, played) = (until.min(second + STEP), played + STEP);
                if played > 2.0 * LONGEST_FILM {
                    // No cut could make a film of it.
                    return Ok(());
                }
                game.go_to(second, stop)?;
            }
            busy.push((from, second + AFTER));
            second = until;
            game.go_to(second, stop)?;
        }
        // Where the pointer only rests is not worth waiting for.
        let margin = |deed: &Deed| if let Deed::Point(_) = deed { 0.4 } else { 1.0 };
        busy.extend(moves.iter().map(|one| {
            (one.at - margin(&one.deed) * BEFORE, one.at + one.length() + margin(&one.deed) * AFTER)
        }));
        let listed = self.board.captions.clone();
        let spoken = self.captions().into_iter().filter(|caption| !listed.contains(&caption.text));
        busy.extend(spoken.map(|caption| (caption.at, caption.until)));
        busy.extend(
            self.board.labels.iter().map(|label| (label.at, label.at + label.seconds.min(2.5))),
        );
        busy.sort_by(|a, b| a.0.total_cmp(&b.0));

        // The start and the end of each gap, and all that has been cut before it.
        let (mut gaps, mut reached, mut cut) = (Vec::new(), 0.0f64, 0.0);
        for (from, until) in busy {
            if from > reached {
                gaps.push((reached, from, cut));
                cut += from - reached;
            }
            reached = reached.max(until);
        }
        let sooner = |second: f64| match gaps[..gaps.partition_point(|gap| gap.0 < second)].last() {
            Some(&(from, until, cut)) => second - cut - (second.min(until) - from),
            None => second,
        };
        self.moves.iter_mut().flatten().for_each(|one| one.at = sooner(one.at));
        for label in &mut self.board.labels {
            (label.at, label.seconds) =
                (sooner(label.at), sooner(label.at + label.seconds) - sooner(label.at));
        }
        self.board.seconds = Some(sooner(length));
        Ok(())
    }
}
