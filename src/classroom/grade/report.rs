//! The result of grading one program, as text and as JSON.

use std::{fmt, thread};

use serde_json::{Value, json};

use super::{
    assignment::{Assignment, Check},
    checks::{self, Finding},
    seeds::Plan,
    shrinking::shrink,
    trial::{Outcome, Recording, Trial},
};
use crate::{
    classroom::check::{Assessment, prose},
    error::{Error, Result},
    life::{Cell, Grid},
    words::{counted, wrapped},
};

/// What runs a program.
pub trait Runner: Sync {
    /// Fails if the program cannot be started.
    fn run(&self, trial: &Trial) -> Result<Recording>;
    /// Whether there is time for a trial that no check needs.
    fn has_time(&self) -> bool;
}

pub struct Marked {
    pub check: Check,
    pub finding: Finding,
    pub worth: f64,
}

pub struct Report {
    pub checks: Vec<Marked>,
    pub cause: Option<&'static str>,
    /// The fewest cells that were found to go wrong.
    pub smallest_seed: Option<Grid>,
    /// What goes wrong on that seed, or what the compiler said.
    pub details: Option<String>,
}

impl Marked {
    pub fn message(&self) -> &str {
        self.finding.as_ref().unwrap_or_else(|message| message)
    }

    pub fn points(&self) -> f64 {
        if self.finding.is_ok() { self.worth } else { 0.0 }
    }
}

impl Report {
    pub fn of(assignment: &Assignment, runner: &impl Runner) -> Result<Self> {
        // All at once, so that a program that hangs is waited for only once.
        let outcomes = thread::scope(|scope| {
            let threads = Plan::of(assignment).into_array().map(|trial| {
                scope.spawn(|| runner.run(&trial).map(|recording| Outcome::new(trial, recording)))
            });
            let joined = threads.into_iter().map(|thread| thread.join());
            joined
                .map(|outcome| outcome.map_err(|_| Error::unexpected("a trial"))?)
                .collect::<Result<Vec<_>>>()
        })?;
        let mut plan =
            Plan::from_array(outcomes.try_into().map_err(|_| Error::unexpected("a trial"))?);

        let crowded: Vec<_> =
            plan.crowded.iter().filter_map(|one| one.assessment.as_ref()).collect();
        let mistake = Assessment::find_mistake(&crowded);
        plan.crowded
            .iter_mut()
            .flat_map(|one| &mut one.assessment)
            .for_each(|one| one.blame(mistake));
        let play = checks::play(assignment, &plan.crowded, mistake);
        let mut report = Self::with(assignment, |check| match check {
            Check::Reading => checks::reading(&plan.crowded),
            Check::Rules => play.rules.clone(),
            Check::Edges => play.edges.clone(),
            Check::Frame => checks::frame(&plan),
            Check::Prompts => checks::prompts(&plan, assignment.ticks),
            Check::Stasis => checks::stasis(&plan, play.rules.is_ok()),
        });
        let is_faulty = |outcome: &&Outcome| {
            let assessment = outcome.assessment.as_ref();
            assessment.is_some_and(|one| one.first_fault().is_some() && one.doubt().is_none())
        };
        // Short runs are quicker, if the program takes a small number at all.
        let is_brief = assignment.takes_ticks() && plan.continued.last_tick() > 2;
        let smallest = plan.crowded.iter().find(is_faulty).and_then(|wrong| {
            let ticks = if is_brief { Some(3) } else { wrong.trial.ticks };
            shrink(assignment, wrong, ticks, |trial| {
                runner.has_time().then(|| runner.run(trial).ok())?
            })
        });
        if let Some(mut smallest) = smallest {
            smallest.assessment.blame(play.mistake);
            let cells: Vec<_> = cells_of(&smallest.seed).collect();
            let listed: Vec<_> =
                cells.iter().take(12).map(|[row, col]| format!("{row},{col}")).collect();
            let opening = format!(
                "The fault shows on a seed of {}, at these rows and columns: {}{}",
                counted(cells.len() as u64, "live cell"),
                listed.join(" "),
                if cells.len() > listed.len() { " and more" } else { "" }
            );
            let fault = smallest.assessment.fault_in_words();
            report.details = fault.map(|fault| format!("{}\n\n{fault}", prose(&opening)));
            report.smallest_seed = Some(smallest.seed);
        }
        let has_wrong_counter = plan.crowded[0]
            .assessment
            .as_ref()
            .is_some_and(|one| !one.is_right() && one.first_fault().is_none());
        report.cause = play.mistake.map(|mistake| mistake.name(assignment.rule));
        report.cause =
            report.cause.or(has_wrong_counter.then_some("counter")).filter(|_| !report.is_right());
        Ok(report)
    }

    /// For a program that the build command failed on, with what that said.
    pub fn unbuilt(assignment: &Assignment, said: String) -> Self {
        let report = Self::with(assignment, |_| Err("It could not be built.".to_owned()));
        Self { cause: Some("not-built"), details: Some(said), ..report }
    }

    pub fn unstarted(assignment: &Assignment, error: &Error) -> Self {
        let report = Self::with(assignment, |_| Err("It could not be started.".to_owned()));
        Self { cause: Some("not-started"), details: Some(error.problem.clone()), ..report }
    }

    fn with(assignment: &Assignment, judge: impl Fn(Check) -> Finding) -> Self {
        let wanted = Check::ALL.into_iter().filter(|&check| assignment.points(check) > 0.0);
        let checks = wanted.map(|check| Marked {
            check,
            finding: judge(check),
            worth: assignment.points(check),
        });
        Self { checks: checks.collect(), cause: None, smallest_seed: None, details: None }
    }

    pub fn is_right(&self) -> bool {
        self.checks.iter().all(|marked| marked.finding.is_ok())
    }

    /// What it earns, and out of how many.
    pub fn points(&self) -> [f64; 2] {
        let sum = |each: fn(&Marked) -> f64| {
            (self.checks.iter().map(each).sum::<f64>() * 1e6).round() / 1e6 + 0.0
        };
        [sum(Marked::points), sum(|marked| marked.worth)]
    }

    pub fn summary(&self) -> Value {
        let checks = self.checks.iter().map(|marked| {
            json!({"name": marked.check.name(), "right": marked.finding.is_ok(), "message": marked.message()})
        });
        let [points, out_of] = self.points();
        json!({
            "right": self.is_right(),
            "checks": checks.collect::<Vec<_>>(),
            "cause": self.cause,
            "smallest_seed": self.smallest_seed.as_ref().map(|seed| cells_of(seed).collect::<Vec<_>>()),
            "points": points,
            "out_of": out_of,
        })
    }

    /// Gradescope's `results.json`. Its formats are given, since it would take the text for HTML.
    pub fn for_gradescope(&self) -> Value {
        let tests = self.checks.iter().map(|marked| {
            json!({
                "name": marked.check.name(),
                "score": marked.points(),
                "max_score": marked.worth,
                "status": if marked.finding.is_ok() { "passed" } else { "failed" },
                "output": marked.message(),
            })
        });
        json!({
            "score": self.points()[0],
            "output": self.details.as_deref().unwrap_or_default(),
            "output_format": "text",
            "test_output_format": "text",
            "tests": tests.collect::<Vec<_>>(),
        })
    }
}

fn cells_of(seed: &Grid) -> impl Iterator<Item = [i64; 2]> {
    let cells = seed.size().rect().cells().filter(|&cell| seed.get(cell));
    cells.map(|Cell { row, col }| [row, col])
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for marked in &self.checks {
            let verdict = if marked.finding.is_ok() { "right" } else { "WRONG" };
            let lines = wrapped(marked.message(), |line| line.len() <= 56);
            writeln!(
                f,
                "{verdict}  {:14}  {}",
                marked.check.name(),
                lines.join(&format!("\n{:23}", ""))
            )?;
        }
        let [points, out_of] = self.points();
        write!(f, "\nPoints: {points} of {out_of}")?;
        self.details.iter().try_for_each(|details| write!(f, "\n\n{details}"))
    }
}
