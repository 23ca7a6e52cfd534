//! Parsers for the values of options that several subcommands share.

use std::ops::RangeInclusive;
use std::time::Duration;

use grasshopper::game::MAX_COMBOS;

use crate::judge::MaxCombos;

const SECONDS: RangeInclusive<f64> = 0.001..=1e6;

/// A parser of whole numbers in `legal`.
pub fn within(legal: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |word| match word.parse() {
        Ok(number) if legal.contains(&number) => Ok(number),
        _ => Err(format!(
            "it must be from {} to {}",
            legal.start(),
            legal.end()
        )),
    }
}

pub fn seconds(word: &str) -> Result<Duration, String> {
    match word.parse() {
        Ok(number) if SECONDS.contains(&number) => Ok(Duration::from_secs_f64(number)),
        _ => Err(format!(
            "it must be from {} to {}",
            SECONDS.start(),
            SECONDS.end()
        )),
    }
}

pub fn max_combos(word: &str) -> Result<MaxCombos, String> {
    if word == "full" {
        return Ok(MaxCombos::FullScore);
    }
    let parse_count = within(0..=MAX_COMBOS);
    match parse_count(word) {
        Ok(count) => Ok(MaxCombos::Count(count)),
        Err(cause) => Err(format!("{cause}, or \"full\"")),
    }
}
