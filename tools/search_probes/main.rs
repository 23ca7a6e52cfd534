//! Searches for a table of probes, proves it, and prints it.
//!
//! `cargo run --release --features internals --example search_probes -- S [SEED [EFFORT]] > table.txt`

mod anneal;
mod rows;
mod search;

use std::io::{self, Write};
use std::{env, error};

use grasshopper::solver::table_search;
use indicatif::{ProgressBar, ProgressStyle};

const USAGE: &str = "usage: search_probes S [SEED [EFFORT]], with S from 2 to 4";

/// How many valid probes are compared for each state. More make a smaller table, more slowly.
const EFFORT: u64 = 100;

fn main() -> Result<(), Box<dyn error::Error>> {
    let numbers: Result<Vec<u64>, _> = env::args().skip(1).map(|word| word.parse()).collect();
    let (attacks, seed, effort) = match numbers.as_deref() {
        Ok(&[attacks @ 2..=4]) => (attacks, 0, EFFORT),
        Ok(&[attacks @ 2..=4, seed]) => (attacks, seed, EFFORT),
        Ok(&[attacks @ 2..=4, seed, effort @ (1..)]) => (attacks, seed, effort),
        _ => return Err(USAGE.into()),
    };
    let style = ProgressStyle::with_template("{elapsed} {wide_bar} {percent}%, {msg}")?;
    let progress = ProgressBar::no_length().with_style(style);
    let table = proven_table(attacks as usize, seed, effort as usize, &progress)?;
    progress.finish();
    Ok(io::stdout().write_all(table.as_bytes())?)
}

fn proven_table(
    attacks: usize,
    seed: u64,
    effort: usize,
    progress: &ProgressBar,
) -> Result<String, String> {
    let table = search::table(attacks, seed, effort, progress);
    let table = table.ok_or("this seed leads to a dead end; try another")?;
    table_search::prove_table(attacks, &table)?;
    Ok(table)
}

#[test]
#[ignore = "`cargo slow` runs it"]
fn the_search_finds_new_tables_that_the_proof_accepts() {
    for attacks in [2, 3] {
        let table = |seed| proven_table(attacks, seed, 3, &ProgressBar::hidden()).unwrap();
        assert_ne!(table(1), table(2));
    }
}
