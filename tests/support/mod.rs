//! What the test binaries share: seeding properties, and short constructors.
#![allow(dead_code, reason = "each binary uses a part")]

pub mod png_file;

use std::path::{Path, PathBuf};

use grasshopper::game::{Secret, Size};
use proptest::test_runner::{Config, RngSeed};

/// A fixed seed and `cases` cases, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` says otherwise.
pub fn seeded(cases: u32) -> Config {
    proptest::test_runner::contextualize_config(Config {
        cases,
        rng_seed: RngSeed::Fixed(20298),
        max_shrink_iters: 20_000,
        // A seed means something else once a strategy changes, so regressions hold values.
        failure_persistence: None,
        ..Config::default()
    })
}

/// Like [`seeded`], but `cargo slow` runs six times as many cases.
pub fn scaled(cases: u32) -> Config {
    let is_slow = std::env::var_os("GRASSHOPPER_SLOW").is_some();
    seeded(if is_slow { 6 * cases } else { cases })
}

pub fn size(buttons: usize, attacks: usize) -> Size {
    Size::new(buttons, attacks).unwrap()
}

/// The secret with these letters, among as many attacks as its last letter implies.
pub fn secret(letters: &str) -> Secret {
    let attacks = letters.bytes().max().unwrap() - b'A' + 1;
    Secret::new(size(letters.len(), attacks.into()), letters).unwrap()
}

/// The path of a file in the repository.
pub fn in_repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Checks that a page of the manual, or another file of the repository, contains `text`.
#[track_caller]
pub fn assert_shows(page: &str, text: &str) {
    let found = std::fs::read_to_string(in_repo(page)).unwrap();
    assert!(found.contains(text), "{page} should show:\n{text}");
}

/// The committed seeds of a fuzz target. The rest of its corpus is what the fuzzer found here.
pub fn seeds(target: &str) -> Vec<PathBuf> {
    let corpus = std::fs::read_dir(in_repo("fuzz/corpus").join(target)).unwrap();
    let mut seeds = Vec::new();
    for entry in corpus.map(Result::unwrap) {
        if entry.file_name().to_string_lossy().starts_with("seed-") {
            seeds.push(entry.path());
        }
    }
    assert!(!seeds.is_empty(), "{target} has no seeds");
    seeds
}
