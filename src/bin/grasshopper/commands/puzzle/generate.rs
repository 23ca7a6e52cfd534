//! `grasshopper gen`

use grasshopper::exercise::{Exercise, Layout};
use grasshopper::game::Size;
use grasshopper::game::test_file::{SCENARIOS, Test};
use grasshopper::testkit::Family;
use grasshopper::testkit::generate::{generate, rng};

use super::options::within;
use super::problem::{Problem, ProblemArgs};
use crate::commands::console::print_line;
use crate::commands::exit::{Error, Result, Status};
use crate::exercise::score::IslandsSuite;
use crate::judge::suite;

/// Write a test in the grader's format, or a grid for the islands exercise
///
/// The same options give the same bytes on every platform.
#[derive(clap::Args)]
pub struct Args {
    /// The number of buttons, from 4 to 400
    #[arg(short = 'n', value_name = "N", value_parser = within(Size::BUTTONS))]
    #[arg(required_unless_present_any = ["suite", "problem"])]
    buttons: Option<usize>,

    /// The number of attacks, from 1 to 4
    #[arg(short = 's', value_name = "S", value_parser = within(Size::ATTACKS))]
    #[arg(required_unless_present = "problem")]
    attacks: Option<usize>,

    /// The number of scenarios, from 1 to 100 [default: 1]
    #[arg(short = 't', value_name = "T", value_parser = within(SCENARIOS))]
    scenarios: Option<usize>,

    /// The kind of secret [default: each in turn]
    ///
    /// - random:      every button at random
    /// - periodic:    a short pattern, repeated
    /// - runs:        long runs of one letter
    /// - two-letters: one or two common letters, and each other letter once, anywhere
    /// - rare-first:  the same, with the other letters at the start
    /// - rare-last:   the same, with the other letters at the end
    /// - late-start:  no letter next to A in the cycle for a while, then all at random
    #[arg(long, value_name = "NAME", verbatim_doc_comment)]
    family: Option<Family>,

    /// Chooses the secrets [default: 0, or with --suite those of the fixed suite]
    #[arg(long, value_name = "K")]
    seed: Option<u64>,

    /// Write test K of the suite that `score` plays for S or for islands, with the same --seed
    #[arg(long, value_name = "K", conflicts_with_all = ["buttons", "scenarios", "family"])]
    suite: Option<usize>,

    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: Args) -> Result {
    let problem = args.problem.choose(&[
        ("-n", args.buttons.is_some()),
        ("-s", args.attacks.is_some()),
        ("-t", args.scenarios.is_some()),
        ("--family", args.family.is_some()),
    ])?;
    match problem {
        Problem::Grasshopper => print_line(test(&args)?)?,
        Problem::Islands { max_side } => {
            let grid = match args.suite {
                Some(number) => IslandsSuite::new(max_side, args.seed)?
                    .grid(number)?
                    .clone(),
                None => Exercise::new(max_side, args.seed.unwrap_or(0)).draw(),
            };
            print_line(grid.to_text(Layout::HeaderAboveRows).trim_end())?;
        }
    }
    Ok(Status::Success)
}

fn test(args: &Args) -> Result<Test> {
    match (args.attacks, args.suite, args.buttons) {
        (Some(attacks), Some(number), _) => from_suite(attacks, number, args.seed),
        (Some(attacks), None, Some(buttons)) => drawn(args, buttons, attacks),
        _ => Err(Error::bad_input("the puzzle needs -s, and -n or --suite")),
    }
}

fn drawn(args: &Args, buttons: usize, attacks: usize) -> Result<Test> {
    let size = Size::new(buttons, attacks).map_err(Error::bad_input)?;
    let families = match args.family {
        Some(family) => &[family],
        None => Family::ALL,
    };
    let mut rng = rng(args.seed.unwrap_or(0));
    Ok(generate(
        families,
        size,
        args.scenarios.unwrap_or(1),
        &mut rng,
    ))
}

fn from_suite(attacks: usize, number: usize, seed: Option<u64>) -> Result<Test> {
    let tests = suite::seeded(attacks, seed);
    let count = tests.len();
    let found = tests.into_iter().find(|each| each.number == number);
    found.map(|each| each.test).ok_or_else(|| {
        Error::bad_input(format_args!(
            "--suite must be from 1 to {count} for S = {attacks}"
        ))
    })
}
