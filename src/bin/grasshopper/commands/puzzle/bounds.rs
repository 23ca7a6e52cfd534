//! `grasshopper bounds`

use grasshopper::game::{Size, Subtask, counting_bound};
use serde::Serialize;

use super::options::within;
use crate::commands::console::{print_json, write_stdout};
use crate::commands::exit::{Result, Status};
use crate::commands::guard::{GuardArgs, check_fits};

/// Print the solver's proven worst case beside the least that any solver needs
///
/// "proven" is the most combos that the solver plays, with its guard if it has one. "counting" is
/// the least that any solver needs at worst when every reply is true: detecting K false replies
/// takes at least K more, and correcting them 2K more. "full score" is the most combos that earn
/// all of the subtask's points.
#[derive(clap::Args)]
pub struct Args {
    /// The number of buttons, from 4 to 400
    #[arg(short = 'n', value_name = "N", default_value = "400", value_parser = within(Size::BUTTONS))]
    buttons: usize,

    /// The number of attacks, from 1 to 4 [default: each]
    #[arg(short = 's', value_name = "S", value_parser = within(Size::ATTACKS))]
    attacks: Option<usize>,

    /// Print every N
    #[arg(long, conflicts_with = "buttons")]
    all: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    guard: GuardArgs,
}

#[derive(Serialize)]
struct Row {
    buttons: usize,
    attacks: usize,
    proven: usize,
    counting: usize,
    #[serde(skip)]
    full_score: usize,
}

pub fn run(args: Args) -> Result {
    let sizes: Vec<Size> = Size::all()
        .filter(|size| args.all || size.buttons() == args.buttons)
        .filter(|size| args.attacks.is_none_or(|wanted| size.attacks() == wanted))
        .collect();
    let guard = args.guard.guard();
    check_fits(guard, sizes.iter().copied())?;
    let rows: Vec<Row> = sizes
        .into_iter()
        .map(|size| Row {
            buttons: size.buttons(),
            attacks: size.attacks(),
            proven: guard.bound(size).expect("the guard fits"),
            counting: counting_bound(size),
            full_score: Subtask::of(size).full_score_combos(),
        })
        .collect();
    if args.json {
        print_json(&rows)?;
    } else {
        write_stdout(|out| {
            writeln!(out, "  N  S  proven  counting  full score")?;
            for row in &rows {
                write!(out, "{:3}  {}  {:6}", row.buttons, row.attacks, row.proven)?;
                writeln!(out, "  {:8}  {:10}", row.counting, row.full_score)?;
            }
            Ok(())
        })?;
    }
    Ok(Status::Success)
}
