//! The tests that `score` sets: the user's own, and then the suite.

use std::path::PathBuf;

use grasshopper::game::Size;
use grasshopper::unstable::test_file::{MAX_BYTES, Test};

use crate::cli::exit::Result;
use crate::cli::files::Input;
use crate::cli::puzzle::shell::{as_argument, own_command, quoted};
use crate::judge::{shown, suite};

pub struct TestSet(Vec<NamedTest>);

pub struct NamedTest {
    pub test: Test,
    origin: Origin,
}

enum Origin {
    File(PathBuf),
    /// Its number in its subtask.
    Suite(usize),
}

impl TestSet {
    pub fn new(own_tests: &[PathBuf]) -> Result<Self> {
        let mut tests = Vec::new();
        for path in own_tests {
            let input = Input::read(Some(path), MAX_BYTES)?;
            let test = Test::parse(&input.bytes).map_err(|error| input.error(error))?;
            let origin = Origin::File(path.clone());
            tests.push(NamedTest { test, origin });
        }
        tests.extend(
            Size::ATTACKS
                .flat_map(suite::subtask)
                .map(|each| NamedTest {
                    test: each.test,
                    origin: Origin::Suite(each.number),
                }),
        );
        Ok(Self(tests))
    }

    pub fn subtask(&self, attacks: usize) -> Vec<&NamedTest> {
        let is_in_it = |named: &&NamedTest| named.test.size().attacks() == attacks;
        self.0.iter().filter(is_in_it).collect()
    }

    pub fn sizes(&self) -> impl Iterator<Item = Size> {
        self.0.iter().map(|named| named.test.size())
    }

    pub fn work(&self) -> u64 {
        self.0.iter().map(NamedTest::work).sum()
    }
}

impl NamedTest {
    /// Roughly in proportion to the time that it takes. With one attack there are no combos.
    pub fn work(&self) -> u64 {
        let size = self.test.size();
        (self.test.secrets().len() * size.buttons() * (size.attacks() - 1)) as u64
    }

    pub fn name(&self) -> String {
        match &self.origin {
            Origin::File(path) => shown(path),
            Origin::Suite(number) => format!("test {number}"),
        }
    }

    /// A shell command that writes it.
    pub fn command(&self) -> String {
        let attacks = self.test.size().attacks().to_string();
        match &self.origin {
            Origin::Suite(number) => {
                own_command(["gen", "-s", &attacks, "--suite", &number.to_string()])
            }
            Origin::File(path) if path.is_file() => format!("cat {}", quoted(&as_argument(path))),
            // A pipe cannot be read again.
            Origin::File(_) => echo(&self.test),
        }
    }
}

/// A shell command that writes `test`, on one line.
pub fn echo(test: &Test) -> String {
    format!("echo {}", test.to_string().replace('\n', " "))
}
