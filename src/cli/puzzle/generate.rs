//! `grasshopper gen`

use grasshopper::game::Size;
use grasshopper::game::test_file::SCENARIOS;
use grasshopper::testkit::Family;
use grasshopper::testkit::draw::{generate, rng};

use super::options::within;
use crate::cli::console::print_line;
use crate::cli::exit::{Error, Result, Status};

/// Write a test in the grader's format
///
/// The same options give the same bytes on every platform.
#[derive(clap::Args)]
pub struct Args {
    /// The number of buttons, from 4 to 400
    #[arg(short = 'n', value_name = "N", value_parser = within(Size::BUTTONS))]
    buttons: usize,

    /// The number of attacks, from 1 to 4
    #[arg(short = 's', value_name = "S", value_parser = within(Size::ATTACKS))]
    attacks: usize,

    /// The number of scenarios, from 1 to 100
    #[arg(short = 't', value_name = "T", default_value = "1", value_parser = within(SCENARIOS))]
    scenarios: usize,

    /// The kind of secret [default: each in turn]
    #[arg(long, value_name = "NAME")]
    family: Option<Family>,

    /// Chooses the secrets
    #[arg(long, value_name = "K", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: Args) -> Result {
    let size = Size::new(args.buttons, args.attacks).map_err(Error::bad_input)?;
    let families = match args.family {
        Some(family) => &[family][..],
        None => Family::ALL,
    };
    print_line(generate(
        families,
        size,
        args.scenarios,
        &mut rng(args.seed),
    ))?;
    Ok(Status::Success)
}
