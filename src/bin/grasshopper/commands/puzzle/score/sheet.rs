//! One solution's points, in a form that serves either problem.

use std::path::PathBuf;

use indicatif::ProgressBar;
use serde::Serialize;

use super::notes::Notes;
use crate::commands::puzzle::grade::JsonUsage;
use crate::judge::{Error, Judge, Usage, Verdict};

pub const OK: &str = "OK";
pub const TOO_MANY_COMBOS: &str = "OK: right answers, but too many combos";

/// The tests of a problem.
pub trait Suite {
    /// In the order of a sheet's subtasks.
    fn subtask_names(&self) -> Vec<String>;

    /// Roughly in proportion to the time that it takes.
    fn work(&self) -> u64;

    /// Moves `bar` on by the work.
    fn play(&self, judge: Judge, bar: &ProgressBar) -> Result<Sheet, Error>;
}

pub struct Sheet {
    pub subtasks: Vec<SubtaskScore>,
    pub table: String,
    /// Why a real judge may give fewer points.
    pub doubts: Vec<String>,
    /// The call that tests harder, without its solution.
    pub harder_test: String,
}

pub struct SubtaskScore {
    pub name: String,
    pub points: f64,
    pub verdict: Option<Verdict>,
    /// The most that any one test took.
    pub usage: Option<Usage>,
    /// Only the puzzle has one.
    pub count: Option<Count>,
    pub loss: Option<Loss>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Count {
    pub attacks: usize,
    pub max_combos: usize,
}

/// Where a subtask lost points. Its calls are words with spaces between, and lack the solution.
pub struct Loss {
    pub cause: String,
    /// What a replay plays.
    pub input: Replayed,
    /// The input is more than the scenario at fault.
    pub is_whole_test: bool,
    pub grade: String,
    pub hunt: String,
}

pub enum Replayed {
    Text(String),
    /// The call of `gen` that writes it.
    Generated(String),
    File {
        path: PathBuf,
        text: String,
    },
}

impl Replayed {
    /// Test `number` of the suite that these `options` of `gen` choose.
    pub fn from_suite(options: &str, number: usize, seed: Option<u64>) -> Self {
        let seed = seed.map_or(String::new(), |seed| format!(" --seed {seed}"));
        Self::Generated(format!("gen {options} --suite {number}{seed}"))
    }
}

impl Sheet {
    pub fn total(&self) -> f64 {
        self.subtasks.iter().map(|each| each.points).sum()
    }

    pub fn has_lost_points(&self) -> bool {
        self.subtasks.iter().any(|each| each.loss.is_some())
    }

    pub fn first_failure(&self) -> Option<&SubtaskScore> {
        self.subtasks.iter().find(|each| each.verdict.is_some())
    }

    pub fn json(&self, notes: &Notes) -> JsonSheet {
        let subtasks = self.subtasks.iter().map(|each| JsonSubtask {
            name: each.name.clone(),
            count: each.count,
            points: each.points,
            verdict: each.verdict_or_ok(),
            usage: each.usage.into(),
            replay: each.loss.as_ref().map(|loss| notes.replay(loss)),
        });
        JsonSheet {
            total: self.total(),
            subtasks: subtasks.collect(),
        }
    }
}

impl SubtaskScore {
    pub fn verdict_or_ok(&self) -> String {
        self.verdict.map_or(OK.into(), |it| it.to_string())
    }

    /// A subtask stops at its first failure, and its count then says nothing of its worst case.
    pub fn worst_count(&self) -> Option<usize> {
        let count = self.count.filter(|_| self.verdict.is_none())?;
        Some(count.max_combos)
    }
}

#[derive(Serialize)]
pub struct JsonSheet {
    total: f64,
    pub subtasks: Vec<JsonSubtask>,
}

#[derive(Serialize)]
pub struct JsonSubtask {
    name: String,
    #[serde(flatten)]
    count: Option<Count>,
    points: f64,
    verdict: String,
    #[serde(flatten)]
    usage: JsonUsage,
    replay: Option<String>,
}
