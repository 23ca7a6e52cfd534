//! `grasshopper score`

use grasshopper::game::{Size, Subtask};
use grasshopper::testkit::Family;
use grasshopper::testkit::draw::{generate, rng};
use serde::Serialize;

use super::grade::JsonUsage;
use super::options::{SolutionArgs, warn_of_printing};
use crate::cli::console::{note, print_json, print_line};
use crate::cli::exit::{Error, Result, Status};
use crate::judge::{Judge, Usage};

/// `N` and `T` of each test in a subtask. The last is as large as a test can be.
const SUITE: [(usize, usize); 5] = [(4, 14), (11, 28), (129, 28), (399, 28), (400, 100)];
const SEED: u64 = 20298;

/// Play a fixed suite of tests, and print the points for each subtask and the total
///
/// The suite has every family of secrets at small, middle and largest N, for each S.
#[derive(clap::Args)]
pub struct Args {
    /// Print JSON, with time and memory
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    solution: SolutionArgs,
}

#[derive(Serialize)]
struct Score {
    total: f64,
    subtasks: Vec<SubtaskScore>,
}

#[derive(Serialize)]
struct SubtaskScore {
    attacks: usize,
    max_combos: usize,
    points: f64,
    verdict: String,
    /// The most that any one test took.
    #[serde(flatten)]
    usage: JsonUsage,
    #[serde(skip)]
    rules: Subtask,
    #[serde(skip)]
    printed: bool,
}

pub fn run(args: Args) -> Result {
    let solution = args.solution.prepare()?;
    let judge = Judge {
        stop_at_failure: true,
        ..args.solution.judge(&solution)
    };
    let subtasks = Size::ATTACKS.map(|attacks| score_subtask(&judge, attacks, &args.solution));
    let subtasks = subtasks.collect::<Result<Vec<_>>>()?;
    let total = subtasks.iter().map(|subtask| subtask.points).sum();
    let score = Score { total, subtasks };

    warn_of_printing(score.subtasks.iter().any(|subtask| subtask.printed));
    if args.json {
        print_json(&score)?;
    } else {
        print_table(&score)?;
    }
    let has_failed = score.subtasks.iter().any(|each| each.verdict != "OK");
    Ok(Status::failed_if(has_failed))
}

/// Stops at the first failure, since that leaves the subtask no points.
fn score_subtask(judge: &Judge, attacks: usize, options: &SolutionArgs) -> Result<SubtaskScore> {
    let size = |buttons| Size::new(buttons, attacks).map_err(Error::tool);
    let rules = Subtask::of(size(SUITE[0].0)?);
    let (mut max_combos, mut verdict, mut printed) = (0, None, false);
    let mut most: Option<Usage> = None;
    for (buttons, scenarios) in SUITE {
        let test = generate(Family::ALL, size(buttons)?, scenarios, &mut rng(SEED));
        let report = judge.grade(&test)?;
        let counts = report.scenarios.iter().map(|scenario| scenario.combos);
        max_combos = counts.fold(max_combos, usize::max);
        printed |= report.printed;
        most = report
            .usage
            .map(|usage| usage.max(most.unwrap_or_default()));
        if let Some((number, failure)) = report.first_failure() {
            let test = format!("-n {buttons} -s {attacks} -t {scenarios} --seed {SEED}");
            let hunt = options.command_line(vec!["hunt".into(), "-s".into(), attacks.to_string()]);
            note(format_args!("scenario {number} of `gen {test}`: {failure}"));
            note(format_args!("  For a small case, run: {hunt}"));
            verdict = Some(failure.verdict);
            break;
        }
    }
    Ok(SubtaskScore {
        attacks,
        max_combos,
        points: verdict.map_or(rules.points(max_combos), |_| 0.0),
        verdict: verdict.map_or("OK".into(), |verdict| verdict.to_string()),
        usage: most.into(),
        rules,
        printed,
    })
}

fn print_table(score: &Score) -> Result<()> {
    print_line("S  worst count  full score  points  out of  verdict")?;
    for each in &score.subtasks {
        let (full, out_of) = (each.rules.full_score_combos(), each.rules.max_points());
        print_line(format_args!(
            "{}  {:11}  {full:10}  {:6.2}  {out_of:6}  {}",
            each.attacks, each.max_combos, each.points, each.verdict
        ))?;
    }
    let out_of: f64 = (score.subtasks.iter().map(|each| each.rules.max_points())).sum();
    print_line(format_args!("total {:28.2}  {out_of:6}", score.total))
}
