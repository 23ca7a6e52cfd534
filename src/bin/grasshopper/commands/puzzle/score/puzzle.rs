//! A solution's points for the puzzle.

use grasshopper::game::test_file::Test;
use grasshopper::game::{Size, counting_bound};
use indicatif::ProgressBar;

use super::sheet::{Count, Loss, Replayed, Sheet, SubtaskScore, Suite, TOO_MANY_COMBOS};
use super::test_set::{NamedTest, TestSet};
use crate::commands::puzzle::setup::PRINTING_WARNING;
use crate::judge::score::{Change, Outcome};
use crate::judge::{Error, Judge};

impl Suite for TestSet {
    fn subtask_names(&self) -> Vec<String> {
        self.attacks.clone().map(name).collect()
    }

    fn work(&self) -> u64 {
        self.tests.iter().map(NamedTest::work).sum()
    }

    fn play(&self, judge: Judge, bar: &ProgressBar) -> Result<Sheet, Error> {
        let mut subtasks = Vec::new();
        let mut lines = vec!["S  worst count  full score  points  out of  verdict".to_string()];
        let mut doubts = Vec::new();
        let mut out_of = 0.0;
        let mut has_printed = false;
        for attacks in self.attacks.clone() {
            let played = Played::new(judge, &self.subtask(attacks), bar)?;
            let score = played.score(judge)?;
            let change = played
                .outcome
                .worst
                .change_on_replay(judge, played.test())?;
            lines.push(played.table_row(&score));
            doubts.extend(played.below_the_bound());
            doubts.extend(change.map(|change| played.explain_change(&change)));
            out_of += played.outcome.subtask.max_points();
            has_printed |= played.outcome.printed;
            subtasks.push(score);
        }
        if has_printed {
            doubts.push(PRINTING_WARNING.into());
        }
        let total: f64 = subtasks.iter().map(|each| each.points).sum();
        lines.push(format!("total {total:28.2}  {out_of:6}"));
        let harder_test = match subtasks.len() {
            1 => format!("hunt --worst -s {}", self.attacks.start()),
            _ => "hunt --worst".into(),
        };
        Ok(Sheet {
            subtasks,
            table: lines.join("\n"),
            doubts,
            harder_test,
        })
    }
}

fn name(attacks: usize) -> String {
    format!("S = {attacks}")
}

/// A subtask that has been played.
struct Played<'a> {
    attacks: usize,
    outcome: Outcome,
    /// The test that has the outcome's worst scenario.
    worst_test: &'a NamedTest,
}

impl<'a> Played<'a> {
    fn new(judge: Judge, tests: &[&'a NamedTest], bar: &ProgressBar) -> Result<Self, Error> {
        let attacks = tests[0].test.size().attacks();
        let work: u64 = tests.iter().map(|each| each.work()).sum();
        let end = bar.position() + work;
        let announced = tests.iter().inspect(|each| {
            bar.set_message(format!("S = {attacks}, N = {}", each.test.size().buttons()));
            bar.inc(each.work());
        });
        let outcome = Outcome::play(judge, announced.map(|each| &each.test))?;
        bar.set_position(end);
        Ok(Self {
            attacks,
            worst_test: tests[outcome.worst.test],
            outcome,
        })
    }

    fn test(&self) -> &Test {
        &self.worst_test.test
    }

    fn score(&self, judge: Judge) -> Result<SubtaskScore, Error> {
        let outcome = &self.outcome;
        let loss = outcome.has_lost_points().then(|| self.loss(judge));
        Ok(SubtaskScore {
            name: name(self.attacks),
            points: outcome.points(),
            verdict: outcome.verdict(),
            usage: outcome.usage,
            count: Some(Count {
                attacks: self.attacks,
                max_combos: outcome.max_combos,
            }),
            loss: loss.transpose()?,
        })
    }

    fn loss(&self, judge: Judge) -> Result<Loss, Error> {
        let worst = &self.outcome.worst;
        let mut hunt = format!("hunt -s {}", self.attacks);
        let cause = match &worst.scenario.failure {
            Some(failure) => failure.to_string(),
            None => {
                hunt += " --max-combos full";
                let count = self.outcome.max_combos;
                let full = self.outcome.subtask.full_score_combos();
                format!(
                    "the answer is right, but its count is {count}, and full score needs {full}"
                )
            }
        };
        let is_whole_test = !worst.repeats_alone(judge)?;
        let input = if is_whole_test {
            self.worst_test.replayed()
        } else {
            Replayed::Text(Test::new(vec![worst.secret.clone()]).to_string())
        };
        Ok(Loss {
            cause: format!("{}: {cause}", self.place(worst.number)),
            input,
            is_whole_test,
            grade: "grade".into(),
            hunt,
        })
    }

    fn table_row(&self, score: &SubtaskScore) -> String {
        let attacks = self.attacks;
        let count = score.worst_count().map_or("-".into(), |it| it.to_string());
        let full = self.outcome.subtask.full_score_combos();
        let points = score.points;
        let out_of = self.outcome.subtask.max_points();
        let verdict = match score.verdict {
            None if score.loss.is_some() => TOO_MANY_COMBOS.into(),
            _ => score.verdict_or_ok(),
        };
        format!("{attacks}  {count:>11}  {full:10}  {points:6.2}  {out_of:6}  {verdict}")
    }

    fn below_the_bound(&self) -> Option<String> {
        let attacks = self.attacks;
        let largest = Size::new(*Size::BUTTONS.end(), attacks).expect("it is a subtask's size");
        let bound = counting_bound(largest);
        let count = self.outcome.max_combos;
        if self.outcome.verdict().is_some() || count >= bound {
            return None;
        }
        Some(format!(
            "note: S = {attacks}: the costliest count, {count}, is below the counting bound of {bound}, \
             so the suite has missed this solution's worst case. `score --seed K` plays new secrets"
        ))
    }

    fn explain_change(&self, change: &Change) -> String {
        let again = match change.again.verdict() {
            Some(verdict) => format!("it got \"{verdict}\""),
            None => format!("it was {}", change.again.combos),
        };
        format!(
            "note: {}: its count was {}, but on a replay {again}, so its points may vary from run to run",
            self.place(change.number),
            change.first_count
        )
    }

    /// Of a scenario in the worst test.
    fn place(&self, scenario: usize) -> String {
        let attacks = self.attacks;
        let name = self.worst_test.name();
        let buttons = self.test().size().buttons();
        format!("S = {attacks}, {name} (N = {buttons}), scenario {scenario}")
    }
}
