//! Parsers for the values of options that several subcommands share.

use std::ops::RangeInclusive;
use std::time::Duration;

use grasshopper::game::MAX_COMBOS;

use crate::judge::MaxCombos;

const MOST_SECONDS: f64 = 1e6;

/// A parser of whole numbers in `legal`.
pub fn within(legal: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |word| {
        let number = word.parse().ok().filter(|number| legal.contains(number));
        number.ok_or_else(|| format!("it must be from {} to {}", legal.start(), legal.end()))
    }
}

pub fn seconds(word: &str) -> Result<Duration, String> {
    let number = word.parse().ok();
    let number = number.filter(|number| (0.001..=MOST_SECONDS).contains(number));
    (number.map(Duration::from_secs_f64)).ok_or(format!("it must be from 0.001 to {MOST_SECONDS}"))
}

pub fn max_combos(word: &str) -> Result<MaxCombos, String> {
    match word {
        "full" => Ok(MaxCombos::FullScore),
        _ => (within(0..=MAX_COMBOS)(word).map(MaxCombos::Count))
            .map_err(|cause| format!("{cause}, or \"full\"")),
    }
}
