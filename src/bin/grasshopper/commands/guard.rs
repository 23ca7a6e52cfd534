//! The options that guard the built-in solver.

use std::cmp::Reverse;

use grasshopper::game::Size;
use grasshopper::solver::{self, Guard};

use crate::commands::exit::{Error, Result};

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct GuardArgs {
    /// Guard the built-in solver: with at most K false replies, the true secret or an error
    #[arg(long, value_name = "K")]
    detect: Option<usize>,

    /// Guard the built-in solver: with at most K false replies, always the true secret
    #[arg(long, value_name = "K")]
    correct: Option<usize>,
}

impl GuardArgs {
    pub fn guard(&self) -> Guard {
        match (self.detect, self.correct) {
            (Some(lies), _) => Guard::Detect(lies),
            (None, Some(lies)) => Guard::Correct(lies),
            (None, None) => Guard::None,
        }
    }
}

/// A size at which a guard would need more combos than the rules allow.
struct Misfit {
    size: Size,
    /// The most lies that can be guarded against there.
    most: usize,
    error: solver::Error,
}

/// Refuses a guard that does not fit one of `sizes`, and names the largest that fits them all.
pub fn check_fits(guard: Guard, sizes: impl IntoIterator<Item = Size>) -> Result<()> {
    let mut misfits = Vec::new();
    for size in sizes {
        if let Err(error @ solver::Error::GuardTooLarge { most, .. }) = guard.bound(size) {
            misfits.push(Misfit { size, most, error });
        }
    }
    let tightest = misfits
        .iter()
        .min_by_key(|misfit| (misfit.most, Reverse(misfit.size)));
    match tightest {
        None => Ok(()),
        Some(Misfit { size, error, .. }) => Err(Error::bad_input(format_args!(
            "at N = {} and S = {}, {error}",
            size.buttons(),
            size.attacks()
        ))),
    }
}
