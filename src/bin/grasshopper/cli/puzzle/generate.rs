//! `grasshopper gen`

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use grasshopper::game::Size;
use grasshopper::testkit::Family;
use grasshopper::unstable::draw::{generate, rng};
use grasshopper::unstable::test_file::{SCENARIOS, Test};

use super::options::within;
use crate::cli::console::print_line;
use crate::cli::exit::{Error, Result, Status};
use crate::judge::suite;

/// Write a test in the grader's format
///
/// The same options give the same bytes on every platform.
#[derive(clap::Args)]
pub struct Args {
    /// The number of buttons, from 4 to 400
    #[arg(short = 'n', value_name = "N", value_parser = within(Size::BUTTONS))]
    #[arg(required_unless_present = "suite")]
    buttons: Option<usize>,

    /// The number of attacks, from 1 to 4
    #[arg(short = 's', value_name = "S", value_parser = within(Size::ATTACKS))]
    attacks: usize,

    /// The number of scenarios, from 1 to 100
    #[arg(short = 't', value_name = "T", default_value = "1", value_parser = within(SCENARIOS))]
    scenarios: usize,

    /// The kind of secret [default: each in turn]
    #[arg(long, value_name = "NAME", value_parser = family_parser())]
    family: Option<Family>,

    /// Chooses the secrets [default: 0, or with --suite those of the fixed suite]
    #[arg(long, value_name = "K")]
    seed: Option<u64>,

    /// Write test K of the suite that `score` plays for S, with the same --seed
    #[arg(long, value_name = "K", conflicts_with_all = ["buttons", "scenarios", "family"])]
    suite: Option<usize>,
}

fn family_parser() -> impl TypedValueParser<Value = Family> {
    let values = Family::ALL
        .iter()
        .map(|&family| PossibleValue::new(family.to_string()).help(describe(family)));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Family>())
}

fn describe(family: Family) -> &'static str {
    match family {
        Family::Random => "Every button at random",
        Family::Periodic => "A short pattern, repeated",
        Family::Runs => "Long runs of one letter",
        Family::TwoLetters => "One or two common letters, and each other letter once, anywhere",
        Family::RareFirst => "One or two common letters, and each other letter once, at the start",
        Family::RareLast => "One or two common letters, and each other letter once, at the end",
        Family::LateStart => {
            "No letter next to A in the cycle for a while, then every button at random"
        }
        _ => "",
    }
}

pub fn run(args: Args) -> Result {
    let test = match args.suite {
        Some(number) => from_suite(args.attacks, number, args.seed)?,
        None => drawn(&args)?,
    };
    print_line(test)?;
    Ok(Status::Success)
}

fn drawn(args: &Args) -> Result<Test> {
    let buttons = args.buttons.expect("-n is required without --suite");
    let size = Size::new(buttons, args.attacks).map_err(Error::bad_input)?;
    let families = match args.family {
        Some(family) => &[family],
        None => Family::ALL,
    };
    let mut rng = rng(args.seed.unwrap_or(0));
    Ok(generate(families, size, args.scenarios, &mut rng))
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
