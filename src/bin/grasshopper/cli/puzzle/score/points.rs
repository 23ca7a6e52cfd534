//! One solution's points, and how to see why it lost any.

use grasshopper::game::{Size, Subtask};
use grasshopper::unstable::test_file::Test;
use serde::Serialize;

use super::test_set::{NamedTest, TestSet, echo};
use crate::cli::console::note;
use crate::cli::progress;
use crate::cli::puzzle::grade::JsonUsage;
use crate::cli::puzzle::setup::{Entry, warn_of_printing};
use crate::judge::score::Outcome;
use crate::judge::{Error, Judge, Rules};

const OK: &str = "OK";

#[derive(Serialize)]
pub struct Score {
    pub total: f64,
    pub subtasks: Vec<SubtaskScore>,
}

#[derive(Serialize)]
pub struct SubtaskScore {
    pub attacks: usize,
    pub max_combos: usize,
    pub points: f64,
    pub verdict: String,
    #[serde(flatten)]
    usage: JsonUsage,
    #[serde(flatten)]
    loss: Loss,
    #[serde(skip)]
    pub rules: Subtask,
    #[serde(skip)]
    printed: bool,
}

/// Empty for a subtask with all its points.
#[derive(Default, Serialize)]
struct Loss {
    replay: Option<String>,
    #[serde(skip)]
    explanation: Option<String>,
}

impl Score {
    /// `label` goes beside the progress bar.
    pub fn mark(
        entry: Entry,
        rules: Rules,
        test_set: &TestSet,
        label: &str,
    ) -> Result<Self, Error> {
        let bar = progress::bar(test_set.work());
        bar.set_message(format!("{label}building"));
        let solution = &entry.prepare()?;
        let judge = Judge { solution, rules };

        let mut subtasks = Vec::new();
        for attacks in Size::ATTACKS {
            let tests = test_set.subtask(attacks);
            let end = bar.position() + tests.iter().map(|each| each.work()).sum::<u64>();
            let announced = tests.iter().inspect(|named| {
                let buttons = named.test.size().buttons();
                bar.set_message(format!("{label}S = {attacks}, N = {buttons}"));
                bar.inc(named.work());
            });
            let outcome = Outcome::play(judge, announced.map(|named| &named.test))?;
            bar.set_position(end);
            subtasks.push(SubtaskScore {
                attacks,
                max_combos: outcome.max_combos,
                points: outcome.points(),
                verdict: (outcome.verdict()).map_or(OK.into(), |verdict| verdict.to_string()),
                usage: outcome.usage.into(),
                loss: Loss::of(&outcome, tests[outcome.worst.test], entry, judge)?,
                rules: outcome.subtask,
                printed: outcome.printed,
            });
        }
        let total = subtasks.iter().map(|subtask| subtask.points).sum();
        Ok(Self { total, subtasks })
    }

    pub fn first_failure(&self) -> Option<&SubtaskScore> {
        self.subtasks.iter().find(|each| each.verdict != OK)
    }

    pub fn has_notes(&self) -> bool {
        (self.subtasks.iter()).any(|each| each.printed || each.loss.explanation.is_some())
    }

    /// Says on standard error where points were lost.
    pub fn explain(&self) {
        (self.subtasks.iter().flat_map(|each| &each.loss.explanation)).for_each(note);
        warn_of_printing(self.subtasks.iter().any(|each| each.printed));
    }
}

impl Loss {
    fn of(outcome: &Outcome, named: &NamedTest, entry: Entry, judge: Judge) -> Result<Self, Error> {
        if !outcome.has_lost_points() {
            return Ok(Self::default());
        }
        let (worst, size) = (&outcome.worst, named.test.size());
        let (what, source) = if worst.repeats_alone(judge)? {
            ("it", echo(&Test::new(vec![worst.secret.clone()])))
        } else {
            ("the whole test", named.command())
        };
        let replay = format!("{source} | {}", entry.command_line(["grade"]));

        let attacks = size.attacks().to_string();
        let mut hunt = vec!["hunt", "-s", &attacks];
        let cause = match &worst.scenario.failure {
            Some(failure) => failure.to_string(),
            None => {
                hunt.extend(["--max-combos", "full"]);
                let (combos, full) = (worst.scenario.combos, outcome.subtask.full_score_combos());
                format!("its count is {combos}, and full score needs {full}")
            }
        };
        let explanation = format!(
            "S = {attacks}, {} (N = {}), scenario {}: {cause}\n  To replay {what}: {replay}\n  \
             For a small case: {}",
            named.name(),
            size.buttons(),
            worst.number,
            entry.command_line(hunt)
        );
        Ok(Self {
            replay: Some(replay),
            explanation: Some(explanation),
        })
    }
}
