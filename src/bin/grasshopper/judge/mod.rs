//! Plays tests against the built-in solver or against anyone's program.

pub mod batch;
mod blame;
mod build;
pub mod cpp;
mod language;
pub mod players;
mod printing;
pub mod process;
mod python;
mod referee;
mod report;
mod runnable;
pub mod score;
mod scratch;
mod session;
mod solution;
pub mod suite;

use std::fmt::Display;
use std::path::Path;

use grasshopper::game::Size;
use grasshopper::game::test_file::Test;
use grasshopper::solver::{Guard, Move, Solver};
use grasshopper::testkit::Case;

pub use build::Options as BuildOptions;
pub use grasshopper::testkit::engine::MaxCombos;
pub use language::Language;
pub use printing::{Passage, Printing, printable, shown};
use process::{End, Event, Process, Role, Wiring};
pub use process::{Limits, Usage};
use referee::Referee;
pub use report::{Failure, Report, Scenario, Verdict, in_every_list};
pub use runnable::wrong_packaging;
use session::{Session, Step};
use solution::Program;
pub use solution::Solution;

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

impl Error {
    fn bad_solution(path: &Path, cause: impl Display) -> Self {
        Self::BadSolution(format!("{}: {cause}", shown(path)))
    }
}

type Result<T> = std::result::Result<T, Error>;

/// What a report keeps of each scenario, beside its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record {
    Nothing,
    Combos,
    CombosAndPrinting,
}

/// How a test is played, whoever plays it.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub limits: Limits,
    pub max_combos: Option<MaxCombos>,
    pub record: Record,
    /// Leaves the scenarios after the first failure out of the report.
    pub stop_at_failure: bool,
}

impl Rules {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            max_combos: None,
            record: Record::Nothing,
            stop_at_failure: false,
        }
    }

    fn has_seen_enough(&self, report: &Report) -> bool {
        self.stop_at_failure && report.first_failure().is_some()
    }
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub solution: &'a Solution,
    pub rules: Rules,
}

impl Judge<'_> {
    pub fn grade(&self, test: &Test) -> Result<Report> {
        self.grade_case(&test.clone().into_case())
    }

    /// Tells the case's lies in each scenario. The verdicts still go by the true secrets.
    pub fn grade_case(&self, case: &Case) -> Result<Report> {
        match self.solution {
            Solution::BuiltIn(guard) => Ok(self.grade_built_in(*guard, case)),
            Solution::Program(program) => self.grade_program(program, case),
        }
    }

    fn grade_program(&self, program: &Program, case: &Case) -> Result<Report> {
        let role = match self.rules.record {
            Record::CombosAndPrinting => Role::Traced,
            Record::Nothing | Record::Combos => Role::Solution,
        };
        let mut session = Session::new(&self.rules, case, program.advice);
        while let Some((mut attempt, limits)) = session.next_attempt() {
            let mut process = Process::start(&program.launch, limits, role)?;
            let ending = loop {
                process.send(&attempt.take_input());
                match attempt.next_step() {
                    Step::Listen => {}
                    Step::CloseInput => process.close_input(),
                    Step::Stop => process.stop()?,
                }
                match process.receive()? {
                    Event::Wrote(stream, bytes) => attempt.hear(stream, bytes),
                    Event::Ended(ending) => break ending,
                }
            };
            if let End::NotStarted(cause) = &ending.end {
                return Err(program.not_started(cause));
            }
            session.conclude(attempt, ending);
        }
        let mut report = session.into_report();
        if program.launch.wiring == Wiring::Standard && program.advice.if_it_is_silent.is_none() {
            report.suggest_the_other_problem();
        }
        Ok(report)
    }

    fn grade_built_in(&self, guard: Guard, case: &Case) -> Report {
        let mut report = Report::default();
        for secret in case.secrets() {
            let mut referee = Referee::new(&self.rules, case, secret);
            let failure = play_built_in(secret.size(), guard, &mut referee).err();
            report.scenarios.push(referee.finish(failure));
            if self.rules.has_seen_enough(&report) {
                break;
            }
        }
        report
    }
}

/// One scenario. A solver that refuses to answer has a runtime error.
fn play_built_in(
    size: Size,
    guard: Guard,
    referee: &mut Referee,
) -> std::result::Result<(), Failure> {
    let refusal = |error| Failure::new(Verdict::Runtime, error);
    let mut solver = Solver::guarded(size, guard).map_err(refusal)?;
    loop {
        match solver.next_move().map_err(refusal)? {
            Move::Combo(combo) => solver.reply(referee.play(combo)?),
            Move::Answer(answer) => return referee.answer(&answer.to_string()),
        }
    }
}
