//! `grasshopper hunt`

pub mod catch;
mod out;
mod puzzle;
mod worst;

use std::path::PathBuf;
use std::time::Duration;

use grasshopper::game::Size;
use grasshopper::testkit::engine::Budget;

use super::options::{max_combos, seconds, within};
use super::problem::{Problem, ProblemArgs};
use super::setup::OneSolution;
use crate::commands::exit::{Result, Status};
use crate::exercise;
use crate::judge::{Judge, MaxCombos};

const USUAL_TIME: Duration = Duration::from_secs(10);

/// A fault may show in only one test of a round, so the first is worth finishing.
const MOST_TIME: Duration = Duration::from_secs(30);

/// The same for each subtask whose costliest secret is sought. It leaves time to play that again.
const MOST_TIME_FOR_COST: Duration = Duration::from_secs(28);

/// Search for a test that a solution fails, and shrink it to a small one
///
/// It plays every secret at the smallest sizes, then the sweeps of `score` with new secrets. A
/// failing case is saved, and printed with the command that replays it. It is one that no step of
/// shrinking improves, which is not always the smallest. A case for a time limit stays a quarter
/// above that limit, so that it still fails on a replay.
#[derive(clap::Args)]
pub struct Args {
    /// Chooses the secrets or the grids
    #[arg(long, value_name = "K", default_value_t = 0)]
    seed: u64,

    /// How long to search; shrinking may take 15 s more [default: 10, or up to 30 to finish the
    /// sweeps; with --worst or --max-combos, up to 30 for each S]
    #[arg(long, value_name = "X", value_parser = seconds)]
    seconds: Option<Duration>,

    /// Search only this number of attacks
    #[arg(short = 's', value_name = "S", value_parser = within(Size::ATTACKS))]
    attacks: Option<usize>,

    /// Also search for a secret that takes more than Q combos; "full" is the count for full score
    #[arg(long, value_name = "Q|full", value_parser = max_combos)]
    max_combos: Option<MaxCombos>,

    /// Find and save the costliest secret of each subtask, with the points that it would leave
    ///
    /// Beside the sweeps, it plays a controller that gives the reply which most secrets share, and
    /// mutates the costliest secrets. With --out, only the subtask that loses most is saved.
    #[arg(long, conflicts_with = "max_combos")]
    worst: bool,

    /// Where to save the case; a file is replaced only if it is empty, or holds a grid or at most
    /// two scenarios just as `hunt` writes them [default: failing.in or worst-sS.in, or the next
    /// free name]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    solution: OneSolution,
}

impl Args {
    /// `most` is the time that the first round may take, unless `--seconds` says otherwise.
    fn budget(&self, most: Duration) -> Budget {
        Budget::Time {
            usual: self.seconds.unwrap_or(USUAL_TIME),
            most: self.seconds.unwrap_or(most),
        }
    }
}

pub fn run(args: Args) -> Result {
    let problem = args.problem.choose(&[
        ("-s", args.attacks.is_some()),
        ("--max-combos", args.max_combos.is_some()),
        ("--worst", args.worst),
        ("A guard", args.solution.setup.has_guard()),
    ])?;
    if let Some(path) = &args.out {
        out::check(path)?;
    }
    let entry = args.solution.entry();
    let is_played = |size: &Size| args.attacks.is_none_or(|only| size.attacks() == only);
    entry.check(Size::all().filter(is_played))?;

    let solution = entry.prepare()?;
    let mut rules = args.solution.setup.rules();
    rules.max_combos = args.max_combos;
    let judge = Judge {
        solution: &solution,
        rules,
    };
    let catch = match problem {
        Problem::Islands { max_side } => {
            exercise::hunt::hunt(judge, max_side, args.seed, args.budget(MOST_TIME))?
        }
        Problem::Grasshopper if args.worst => worst::hunt(&args, judge)?,
        Problem::Grasshopper => puzzle::hunt(&args, judge)?,
    };
    // A built solution holds Ctrl-C back, and saving may wait for a pipe's reader.
    drop(solution);
    match catch {
        Some(catch) => catch.deliver(args.out.as_deref(), entry),
        None => Ok(Status::Success),
    }
}
