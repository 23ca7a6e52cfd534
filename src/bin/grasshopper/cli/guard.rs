//! The options that guard the built-in solver.

use grasshopper::game::Size;
use grasshopper::solver::Guard;

use crate::cli::exit::{Error, Result};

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
        let guard = self
            .detect
            .map(Guard::Detect)
            .or(self.correct.map(Guard::Correct));
        guard.unwrap_or_default()
    }
}

/// Refuses a guard that does not fit one of `sizes`, and names the largest that fits them all.
pub fn check_fits(guard: Guard, sizes: impl IntoIterator<Item = Size>) -> Result<()> {
    let misfits = sizes
        .into_iter()
        .filter_map(|size| match guard.bound(size) {
            Err(error @ grasshopper::solver::Error::GuardTooLarge { most, .. }) => {
                Some((most, size, error))
            }
            _ => None,
        });
    misfits
        .min_by_key(|&(most, size, _)| (most, std::cmp::Reverse(size)))
        .map_or(Ok(()), |(_, size, error)| {
            let (buttons, attacks) = (size.buttons(), size.attacks());
            Err(Error::bad_input(format_args!(
                "at N = {buttons} and S = {attacks}, {error}"
            )))
        })
}
