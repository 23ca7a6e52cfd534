//! Plays tests against the built-in solver or against anyone's program.

mod blame;
mod cpp;
pub mod hunt;
pub mod process;
mod referee;
mod report;
mod session;
mod solution;

use grasshopper::game::test_file::Test;
use grasshopper::game::{Size, Subtask};
use grasshopper::solver::{Move, Solver};

pub use process::{Limits, Usage};
use referee::Referee;
pub use report::{Failure, Report, Scenario, Verdict};
pub use solution::{Solution, is_cpp};

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the solution does not compile\n{0}")]
    Compile(String),
    /// What was named as the solution is nothing that can be run.
    #[error("{0}")]
    BadSolution(String),
    /// Something that the judge needs is missing.
    #[error("{0}")]
    Tool(String),
    #[error("cannot run the solution: {0}")]
    Io(#[from] std::io::Error),
}

type Result<T> = std::result::Result<T, Error>;

/// A limit on combos that is stricter than the rules.
#[derive(Clone, Copy, Debug)]
pub enum MaxCombos {
    Count(usize),
    /// Each subtask's own count for full score.
    FullScore,
}

impl MaxCombos {
    fn at(self, size: Size) -> usize {
        match self {
            Self::Count(count) => count,
            Self::FullScore => Subtask::of(size).full_score_combos(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub solution: &'a Solution,
    pub limits: Limits,
    pub max_combos: Option<MaxCombos>,
    pub keep_transcripts: bool,
    /// Leaves the scenarios after the first failure out of the report.
    pub stop_at_failure: bool,
}

impl Judge<'_> {
    pub fn grade(&self, test: &Test) -> Result<Report> {
        match self.solution.launch() {
            Some(launch) => session::grade(self, launch, test),
            None => Ok(self.grade_built_in(test)),
        }
    }

    fn grade_built_in(&self, test: &Test) -> Report {
        let mut report = Report::default();
        for secret in test.secrets() {
            let mut referee = Referee::new(self, secret);
            let mut solver = Solver::new(secret.size());
            let mut play = || loop {
                let next = solver.next_move();
                match next.map_err(|error| Failure::new(Verdict::Runtime, error))? {
                    Move::Combo(combo) => solver.reply(referee.play(combo)?),
                    Move::Answer(answer) => return referee.answer(&answer.to_string()),
                }
            };
            let failure = play().err();
            report.scenarios.push(referee.finish(failure));
            if self.has_seen_enough(&report) {
                break;
            }
        }
        report
    }

    fn has_seen_enough(&self, report: &Report) -> bool {
        self.stop_at_failure && report.first_failure().is_some()
    }
}
