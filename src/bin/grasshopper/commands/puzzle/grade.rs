//! `grasshopper grade`

use std::path::{Path, PathBuf};

use grasshopper::game::test_file::MAX_BYTES;
use grasshopper::testkit::Case;
use serde::Serialize;

use super::options::max_combos;
use super::problem::{Problem, ProblemArgs};
use super::setup::{OneSolution, warn_of_printing};
use super::trace::trace;
use crate::commands::console::{note, print_json, print_line};
use crate::commands::exit::{Result, Status};
use crate::commands::files::Input;
use crate::commands::misplaced;
use crate::exercise::{self, read_fair_grid};
use crate::judge::process::own_usage;
use crate::judge::{Judge, MaxCombos, Record, Report, Usage};

/// Play a test, and print each scenario's count of combos or its verdict
///
/// The test is "T N S" and then T secrets, as the sample grader takes it. Lines such as
/// "combo 1: add 3" after it make replies false. The file's own guard is the built-in solver's
/// default. Explanations go to standard error.
#[derive(clap::Args)]
pub struct Args {
    /// The test, of at most 1 MB, or the grid [default: standard input]
    file: Option<PathBuf>,

    /// Show each combo, which presses hit, the damage and what the solution prints, on standard error
    ///
    /// A column is a run of one button: "1×100" is button 1 pressed 100 times. Below it are its attack
    /// and its hits, with "." for none. Up to 1 MB of printing is kept for each scenario. A C++
    /// function's output is then unbuffered, so a crash loses none, but printing takes longer.
    #[arg(long)]
    trace: bool,

    /// Print JSON, with time and memory
    #[arg(long)]
    json: bool,

    /// Fail a scenario that uses more than Q combos; "full" is the count for full score
    ///
    /// A right answer in more gets the line "Kombo asildi (Combo limit exceeded)".
    #[arg(long, value_name = "Q|full", value_parser = max_combos)]
    max_combos: Option<MaxCombos>,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    solution: OneSolution,
}

pub fn run(args: Args) -> Result {
    let problem = args.problem.choose(&[
        ("--trace", args.trace),
        ("--max-combos", args.max_combos.is_some()),
        ("A guard", args.solution.setup.has_guard()),
    ])?;
    match problem {
        Problem::Grasshopper => grade_puzzle(&args),
        Problem::Islands { max_side } => grade_islands(&args, max_side),
    }
}

fn grade_islands(args: &Args, max_side: usize) -> Result {
    let file = args.file.as_deref();
    let grid = read_fair_grid(file, max_side).map_err(|error| misplaced::explain(error, file))?;
    let entry = args.solution.entry();
    entry.check([])?;
    let rules = args.solution.setup.rules();
    let graded = {
        let solution = &entry.prepare()?;
        exercise::grade(Judge { solution, rules }, &grid)?
    };

    let failure = graded.report.scenarios[0].failure.as_ref();
    match failure {
        _ if args.json => print_json(&Json::new(&graded.report))?,
        Some(failure) => print_line(failure.verdict)?,
        None => print_line("OK")?,
    }
    if let Some(failure) = failure {
        note(exercise::explain(&grid, failure));
    }
    exercise::warn_of_words(graded.has_printed_words);
    Ok(Status::failed_if(failure.is_some()))
}

fn grade_puzzle(args: &Args) -> Result {
    let file = args.file.as_deref();
    let case = read_case(file).map_err(|error| misplaced::explain(error, file))?;
    let mut rules = args.solution.setup.rules();
    rules.max_combos = args.max_combos;
    if args.trace {
        rules.record = Record::CombosAndPrinting;
    }
    let entry = args.solution.entry().guarded_by_default(case.guard());
    entry.check([case.size()])?;
    // The build is dropped before any printing, since it holds back Ctrl-C while it lives.
    let report = {
        let solution = &entry.prepare()?;
        Judge { solution, rules }.grade_case(&case)?
    };

    for (index, scenario) in report.scenarios.iter().enumerate() {
        let number = index + 1;
        if args.trace {
            note(trace(number, &case.secrets()[index], scenario));
        }
        if !args.json {
            match scenario.verdict() {
                Some(verdict) => print_line(verdict)?,
                None => print_line(scenario.combos)?,
            }
        }
        if let Some(failure) = &scenario.failure {
            note(format_args!("scenario {number}: {failure}"));
        }
    }
    if args.json {
        print_json(&Json::new(&report))?;
    }
    for lie in report.untold_lies() {
        note(format_args!("warning: \"{lie}\" made no reply false"));
    }
    warn_of_printing(report.printed);
    Ok(Status::failed_if(report.first_failure().is_some()))
}

fn read_case(file: Option<&Path>) -> Result<Case> {
    let input = Input::read(file, MAX_BYTES)?;
    let case = match Case::parse(&input.bytes) {
        Ok(case) => case,
        Err(error) if exercise::is_grid(&input.bytes) => {
            return Err(input.error(format_args!("{error}. For a grid, add --problem islands")));
        }
        Err(error) => return Err(input.error(error)),
    };
    if !case.earlier().is_empty() {
        return Err(input.error("it holds several tests, and `grade` plays one"));
    }
    Ok(case)
}

#[derive(Serialize)]
struct Json<'a> {
    scenarios: Vec<JsonScenario<'a>>,
    #[serde(flatten)]
    usage: JsonUsage,
}

#[derive(Serialize)]
struct JsonScenario<'a> {
    verdict: String,
    combos: usize,
    detail: Option<&'a str>,
}

#[derive(Serialize)]
pub struct JsonUsage {
    time_seconds: Option<f64>,
    memory_mb: Option<f64>,
}

impl From<Option<Usage>> for JsonUsage {
    fn from(usage: Option<Usage>) -> Self {
        Self {
            time_seconds: usage.map(|usage| usage.cpu.as_secs_f64()),
            memory_mb: usage.map(Usage::megabytes),
        }
    }
}

impl<'a> Json<'a> {
    fn new(report: &'a Report) -> Self {
        let scenarios = report.scenarios.iter().map(|scenario| {
            let failure = scenario.failure.as_ref();
            JsonScenario {
                verdict: failure.map_or("OK".into(), |failure| failure.verdict.to_string()),
                combos: scenario.combos,
                detail: failure.map(|failure| &*failure.detail),
            }
        });
        Self {
            scenarios: scenarios.collect(),
            // The built-in solver runs in this process.
            usage: report.usage.or_else(own_usage).into(),
        }
    }
}
