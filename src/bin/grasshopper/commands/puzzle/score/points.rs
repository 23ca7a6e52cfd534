//! One solution's points, as a table and as JSON.

use indicatif::ProgressBar;
use serde::Serialize;

use super::notes::Notes;
use super::test_set::{NamedTest, TestSet};
use crate::commands::puzzle::grade::JsonUsage;
use crate::commands::puzzle::setup::Entry;
use crate::judge::score::{Change, Outcome};
use crate::judge::{Error, Judge, Rules};

pub const OK: &str = "OK";
pub const TOO_MANY_COMBOS: &str = "OK: right answers, but too many combos";

pub struct Score<'a> {
    pub subtasks: Vec<SubtaskScore<'a>>,
}

pub struct SubtaskScore<'a> {
    pub attacks: usize,
    pub outcome: Outcome,
    /// The test that has the outcome's worst scenario.
    pub worst_test: &'a NamedTest,
    /// It lost points, and the worst scenario's secret loses them in a test of its own too.
    pub repeats_alone: bool,
    /// What differed when that test was played again, if it had no failure.
    pub change: Option<Change>,
}

impl<'a> Score<'a> {
    /// Moves `bar` on by the tests' work, with `label` beside it.
    pub fn play(
        entry: Entry,
        rules: Rules,
        tests: &'a TestSet,
        bar: &ProgressBar,
        label: &str,
    ) -> Result<Self, Error> {
        bar.set_message(format!("{label}building"));
        let solution = &entry.prepare()?;
        let judge = Judge { solution, rules };

        let mut subtasks = Vec::new();
        for attacks in tests.attacks.clone() {
            let tests = tests.subtask(attacks);
            let work: u64 = tests.iter().map(|each| each.work()).sum();
            let end = bar.position() + work;
            let announced = tests.iter().inspect(|each| {
                let buttons = each.test.size().buttons();
                bar.set_message(format!("{label}S = {attacks}, N = {buttons}"));
                bar.inc(each.work());
            });
            let outcome = Outcome::play(judge, announced.map(|each| &each.test))?;
            bar.set_position(end);

            let worst_test = tests[outcome.worst.test];
            subtasks.push(SubtaskScore {
                attacks,
                worst_test,
                repeats_alone: outcome.has_lost_points() && outcome.worst.repeats_alone(judge)?,
                change: outcome.worst.change_on_replay(judge, &worst_test.test)?,
                outcome,
            });
        }
        Ok(Self { subtasks })
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.subtasks.iter().map(|each| &each.outcome)
    }

    pub fn total(&self) -> f64 {
        self.outcomes().map(Outcome::points).sum()
    }

    pub fn has_lost_points(&self) -> bool {
        self.outcomes().any(Outcome::has_lost_points)
    }

    pub fn first_failure(&self) -> Option<&SubtaskScore<'a>> {
        self.subtasks
            .iter()
            .find(|each| each.outcome.verdict().is_some())
    }

    pub fn table(&self) -> String {
        let mut lines = vec!["S  worst count  full score  points  out of  verdict".to_string()];
        lines.extend(self.subtasks.iter().map(SubtaskScore::table_row));
        let out_of: f64 = self.outcomes().map(|each| each.subtask.max_points()).sum();
        lines.push(format!("total {:28.2}  {out_of:6}", self.total()));
        lines.join("\n")
    }

    pub fn json(&self, notes: &Notes) -> JsonScore {
        JsonScore {
            total: self.total(),
            subtasks: self.subtasks.iter().map(|each| each.json(notes)).collect(),
        }
    }
}

impl SubtaskScore<'_> {
    pub fn verdict(&self) -> String {
        match self.outcome.verdict() {
            Some(verdict) => verdict.to_string(),
            None => OK.into(),
        }
    }

    fn table_row(&self) -> String {
        let outcome = &self.outcome;
        let mut count = outcome.max_combos.to_string();
        let mut verdict = self.verdict();
        if outcome.verdict().is_some() {
            // It stopped at its first failure, so its count says nothing of its worst case.
            count = "-".into();
        } else if outcome.has_lost_points() {
            verdict = TOO_MANY_COMBOS.into();
        }
        let full = outcome.subtask.full_score_combos();
        let points = outcome.points();
        let out_of = outcome.subtask.max_points();
        format!(
            "{}  {count:>11}  {full:10}  {points:6.2}  {out_of:6}  {verdict}",
            self.attacks
        )
    }

    fn json(&self, notes: &Notes) -> JsonSubtask {
        JsonSubtask {
            attacks: self.attacks,
            max_combos: self.outcome.max_combos,
            points: self.outcome.points(),
            verdict: self.verdict(),
            usage: self.outcome.usage.into(),
            replay: self.outcome.has_lost_points().then(|| notes.replay(self)),
        }
    }
}

#[derive(Serialize)]
pub struct JsonScore {
    total: f64,
    pub subtasks: Vec<JsonSubtask>,
}

#[derive(Serialize)]
pub struct JsonSubtask {
    attacks: usize,
    max_combos: usize,
    points: f64,
    verdict: String,
    #[serde(flatten)]
    usage: JsonUsage,
    replay: Option<String>,
}
