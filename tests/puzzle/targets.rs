//! Each fuzz target of the puzzle as a property, with the same input and the same oracle.

use std::fmt::Write;
use std::panic::catch_unwind;
use std::path::Path;

use grasshopper::game::Secret;
use grasshopper::properties::Target;
use grasshopper::testkit::{Case, Guarded};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::samples::bytes;
use crate::support::scaled;

proptest! {
    #![proptest_config(scaled(4000))]

    #[test]
    fn honest(secret: Secret) {
        holds_on_case("honest", &secret.into())?;
    }
}

proptest! {
    #![proptest_config(scaled(700))]

    #[test]
    fn replies(bytes in vec(any::<u8>(), 0..200)) {
        holds("replies", &bytes)?;
    }

    #[test]
    fn simulator(bytes in bytes()) {
        holds("simulator", &bytes)?;
    }

    #[test]
    fn parsers(case: Guarded, place: Index, damage: u8) {
        let mut bytes = case.to_string().into_bytes();
        *place.get_mut(&mut bytes) = damage;
        holds("parsers", &bytes)?;
    }

    #[test]
    fn a_case_reads_back_as_it_was_written(case: Guarded, earlier: Option<Case>) {
        let case = earlier.into_iter().fold(Case::from(case), Case::after);
        prop_assert_eq!(Case::parse(case.to_string().as_bytes()), Ok(case));
    }
}

proptest! {
    #![proptest_config(scaled(5000))]

    #[test]
    fn lying(case: Case) {
        holds_on_case("lying", &case)?;
    }

    #[test]
    fn mislead(case: Guarded) {
        holds_on_case("mislead", &case)?;
    }
}

proptest! {
    #![proptest_config(scaled(2500))]

    #[test]
    fn ambush(bytes in ambush_bytes()) {
        let case = target("ambush").case(Path::new("bytes"), &bytes)?;
        holds_on_case("ambush", &case.unwrap())?;
    }
}

/// Bytes 1 and 2 choose `N`. Drawn as one number they shrink to a small game, and the lies follow,
/// since they are aimed anew at each.
fn ambush_bytes() -> impl Strategy<Value = Vec<u8>> {
    let parts = (0..397_u16, vec(any::<u8>(), 13..32));
    parts.prop_map(|(buttons, mut bytes)| {
        bytes[1..3].copy_from_slice(&buttons.to_le_bytes());
        bytes
    })
}

fn target(name: &str) -> Target {
    Target::named(name).unwrap()
}

fn holds_on_case(name: &str, case: &Case) -> Result<(), TestCaseError> {
    holds(name, format!("{case}\n").as_bytes())
}

/// Runs the oracle of the target `name`. Its failure comes with the command that replays it.
fn holds(name: &str, input: &[u8]) -> Result<(), TestCaseError> {
    let Err(panic) = catch_unwind(|| target(name).check(Path::new("bytes"), input).unwrap()) else {
        return Ok(());
    };
    let message = match panic.downcast_ref::<&str>() {
        Some(message) => message,
        None => panic.downcast_ref::<String>().map_or("", String::as_str),
    };
    let format = printf_format(input);
    let report = format!("{message}\nReplay it:\nprintf -- '{format}' | cargo replay {name}\n");
    Err(TestCaseError::fail(report))
}

/// A format, for single quotes in a shell, from which `printf` writes `bytes`.
fn printf_format(bytes: &[u8]) -> String {
    let mut format = String::new();
    for &byte in bytes {
        match byte {
            b'\n' => format.push_str("\\n"),
            b' '..=b'~' if !b"'\\%".contains(&byte) => format.push(byte.into()),
            _ => write!(format, "\\{byte:03o}").unwrap(),
        }
    }
    format
}
