//! The tests that `score` plays for the puzzle: the user's own, and then the suite.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use grasshopper::game::Size;
use grasshopper::game::test_file::{MAX_BYTES, Test};

use super::sheet::Replayed;
use crate::commands::console::note;
use crate::commands::exit::Result;
use crate::commands::files::Input;
use crate::commands::misplaced;
use crate::judge::{shown, suite};

pub struct TestSet {
    /// The subtasks that are played.
    pub attacks: RangeInclusive<usize>,
    pub tests: Vec<NamedTest>,
}

pub struct NamedTest {
    pub test: Test,
    origin: Origin,
}

enum Origin {
    File(PathBuf),
    Suite {
        /// In its subtask, from 1.
        number: usize,
        /// `None` for the fixed suite.
        seed: Option<u64>,
    },
}

impl TestSet {
    pub fn new(own_tests: &[PathBuf], only: Option<usize>, seed: Option<u64>) -> Result<Self> {
        let attacks = only.map_or(Size::ATTACKS, |only| only..=only);
        let mut tests = Vec::new();
        for path in own_tests {
            let test = read_test(path).map_err(|error| misplaced::explain(error, Some(path)))?;
            let its_attacks = test.size().attacks();
            if attacks.contains(&its_attacks) {
                let origin = Origin::File(path.clone());
                tests.push(NamedTest { test, origin });
            } else {
                note(format_args!(
                    "note: {} is left out, since it has S = {its_attacks}",
                    shown(path)
                ));
            }
        }
        for subtask in attacks.clone() {
            for each in suite::seeded(subtask, seed) {
                tests.push(NamedTest {
                    test: each.test,
                    origin: Origin::Suite {
                        number: each.number,
                        seed,
                    },
                });
            }
        }
        Ok(Self { attacks, tests })
    }

    pub fn subtask(&self, attacks: usize) -> Vec<&NamedTest> {
        let is_in_it = |each: &&NamedTest| each.test.size().attacks() == attacks;
        self.tests.iter().filter(is_in_it).collect()
    }

    pub fn sizes(&self) -> impl Iterator<Item = Size> {
        self.tests.iter().map(|each| each.test.size())
    }
}

fn read_test(path: &Path) -> Result<Test> {
    let input = Input::read(Some(path), MAX_BYTES)?;
    Test::parse(&input.bytes).map_err(|error| input.error(error))
}

impl NamedTest {
    /// Roughly in proportion to the time that it takes. With one attack there are no combos, so
    /// only its start counts.
    pub fn work(&self) -> u64 {
        let size = self.test.size();
        let play = self.test.secrets().len() * size.buttons() * (size.attacks() - 1);
        1 + play as u64
    }

    pub fn replayed(&self) -> Replayed {
        match &self.origin {
            Origin::File(path) => Replayed::File {
                path: path.clone(),
                text: self.test.to_string(),
            },
            Origin::Suite { number, seed } => {
                let attacks = self.test.size().attacks();
                Replayed::from_suite(&format!("-s {attacks}"), *number, *seed)
            }
        }
    }

    pub fn name(&self) -> String {
        match &self.origin {
            Origin::File(path) => shown(path),
            Origin::Suite { number, .. } => format!("test {number}"),
        }
    }
}
