//! What is said beside a score: where points were lost, and where it may be too kind.

use std::ffi::OsStr;

use grasshopper::game::test_file::Test;
use grasshopper::game::{Size, counting_bound};

use super::points::{Score, SubtaskScore};
use super::test_set::{NamedTest, Origin};
use crate::commands::puzzle::setup::{Entry, PRINTING_WARNING};
use crate::commands::puzzle::shell::{PROGRAM, as_argument, command, own_command, quoted};

/// Where the commands in a note will be run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Machine {
    This,
    /// It has the solution and this program, but none of our paths or other files.
    Pupils,
}

pub struct Notes<'a> {
    entry: Entry<'a>,
    machine: Machine,
}

impl<'a> Notes<'a> {
    pub fn new(entry: Entry<'a>, machine: Machine) -> Self {
        Self { entry, machine }
    }

    /// It explains each subtask that lost points.
    pub fn all(&self, score: &Score) -> Vec<String> {
        let losses = score
            .subtasks
            .iter()
            .filter(|each| each.outcome.has_lost_points());
        let mut notes: Vec<String> = losses.map(|each| self.loss(each)).collect();
        notes.extend(self.doubts(score));
        notes
    }

    /// It explains only the first loss of each kind.
    pub fn brief(&self, score: &Score) -> Vec<String> {
        let mut notes = Vec::new();
        let mut kinds = Vec::new();
        for subtask in &score.subtasks {
            let kind = subtask.outcome.verdict();
            if subtask.outcome.has_lost_points() && !kinds.contains(&kind) {
                kinds.push(kind);
                notes.push(self.loss(subtask));
            }
        }
        notes.extend(self.doubts(score));
        notes
    }

    fn loss(&self, subtask: &SubtaskScore) -> String {
        let outcome = &subtask.outcome;
        let attacks = subtask.attacks.to_string();
        let mut hunt = vec!["hunt", "-s", &attacks];
        let cause = match &outcome.worst.scenario.failure {
            Some(failure) => failure.to_string(),
            None => {
                hunt.extend(["--max-combos", "full"]);
                let count = outcome.max_combos;
                let full = outcome.subtask.full_score_combos();
                format!(
                    "the answer is right, but its count is {count}, and full score needs {full}"
                )
            }
        };
        let place = place(subtask, outcome.worst.number);
        let what = if subtask.repeats_alone {
            "it"
        } else {
            "the whole test"
        };
        let replay = self.replay(subtask);
        let hunt = self.with_solution(&hunt);
        format!("{place}: {cause}\n  To replay {what}: {replay}\n  For a small case: {hunt}")
    }

    /// Why a real judge may give fewer points.
    fn doubts(&self, score: &Score) -> Vec<String> {
        // The built-in solver's worst case is proven.
        if self.entry.is_built_in() {
            return Vec::new();
        }
        let mut notes = Vec::new();
        for subtask in &score.subtasks {
            notes.extend(below_the_bound(subtask));
            notes.extend(changed_on_replay(subtask));
        }
        if score.outcomes().any(|outcome| outcome.printed) {
            notes.push(PRINTING_WARNING.into());
        }
        if !score.has_lost_points() {
            notes.push(self.harder_test(score));
        }
        notes
    }

    fn harder_test(&self, score: &Score) -> String {
        let hunt = match &score.subtasks[..] {
            [only] => self.with_solution(&["hunt", "--worst", "-s", &only.attacks.to_string()]),
            _ => self.with_solution(&["hunt", "--worst"]),
        };
        format!("note: full points here are no proof. To search for a costlier secret: {hunt}")
    }

    /// The shell command that shows why a subtask lost points.
    pub fn replay(&self, subtask: &SubtaskScore) -> String {
        let writer = if subtask.repeats_alone {
            echo(&Test::new(vec![subtask.outcome.worst.secret.clone()]))
        } else {
            self.writer_of(subtask.worst_test)
        };
        format!("{writer} | {}", self.with_solution(&["grade"]))
    }

    /// A shell command that writes the test.
    fn writer_of(&self, named: &NamedTest) -> String {
        match &named.origin {
            Origin::Suite { number, seed } => {
                let attacks = named.test.size().attacks();
                let mut call = format!("gen -s {attacks} --suite {number}");
                if let Some(seed) = seed {
                    call += &format!(" --seed {seed}");
                }
                match self.machine {
                    Machine::This => own_command(call.split(' ')),
                    Machine::Pupils => command(OsStr::new(PROGRAM), call.split(' ')),
                }
            }
            Origin::File(path) if self.machine == Machine::This && path.is_file() => {
                format!("cat {}", quoted(&as_argument(path)))
            }
            // A pipe cannot be read again, and a pupil does not have our files.
            Origin::File(_) => echo(&named.test),
        }
    }

    fn with_solution(&self, args: &[&str]) -> String {
        match self.machine {
            Machine::This => self.entry.command_line(args),
            Machine::Pupils => self.entry.portable_command_line(args),
        }
    }
}

fn below_the_bound(subtask: &SubtaskScore) -> Option<String> {
    let attacks = subtask.attacks;
    let largest = Size::new(*Size::BUTTONS.end(), attacks).expect("it is a subtask's size");
    let bound = counting_bound(largest);
    let count = subtask.outcome.max_combos;
    if subtask.outcome.verdict().is_some() || count >= bound {
        return None;
    }
    Some(format!(
        "note: S = {attacks}: the costliest count, {count}, is below the counting bound of {bound}, \
         so the suite has missed this solution's worst case. `score --seed K` plays new secrets"
    ))
}

fn changed_on_replay(subtask: &SubtaskScore) -> Option<String> {
    let change = subtask.change.as_ref()?;
    let again = match change.again.verdict() {
        Some(verdict) => format!("it got \"{verdict}\""),
        None => format!("it was {}", change.again.combos),
    };
    Some(format!(
        "note: {}: its count was {}, but on a replay {again}, so its points may vary from run to run",
        place(subtask, change.number),
        change.first_count
    ))
}

/// Of a scenario in the subtask's worst test.
fn place(subtask: &SubtaskScore, scenario: usize) -> String {
    let attacks = subtask.attacks;
    let name = subtask.worst_test.name();
    let buttons = subtask.worst_test.test.size().buttons();
    format!("S = {attacks}, {name} (N = {buttons}), scenario {scenario}")
}

/// A shell command that writes `test`, on one line.
fn echo(test: &Test) -> String {
    format!("echo {}", test.to_string().replace('\n', " "))
}
