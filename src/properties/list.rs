//! Each fuzz target: how it decodes its input, and its oracle.

mod ambush;

use arbitrary::Arbitrary;

use super::simulator::Script;
use super::{Oracle, Target, flood, grids, parsers};
use crate::exercise::{self, FairGrid};
use crate::game::Secret;
use crate::testkit::{Case, Failure, Guarded, from_bytes};

impl Target {
    /// The solver, on any valid secret.
    pub const HONEST: Self = Self {
        name: "honest",
        oracle: Oracle::Solver(decode::<Secret>),
    };

    /// The solver, on a controller that lies.
    pub const LYING: Self = Self {
        name: "lying",
        oracle: Oracle::Solver(decode::<Case>),
    };

    /// A guarded solver, on lies that are aimed at its guard.
    pub const MISLEAD: Self = Self {
        name: "mislead",
        oracle: Oracle::Solver(decode::<Guarded>),
    };

    /// A correcting solver, on lies that wait for each of its tasks.
    pub const AMBUSH: Self = Self {
        name: "ambush",
        oracle: Oracle::Solver(ambush::case),
    };

    /// The simulator, on any combos.
    pub const SIMULATOR: Self = Self {
        name: "simulator",
        oracle: Oracle::Bytes {
            check: |bytes| Script::decode(bytes).check().map(drop),
            describe: |bytes| Script::decode(bytes).to_string(),
        },
    };

    /// Every reader, on raw bytes.
    pub const PARSERS: Self = Self {
        name: "parsers",
        oracle: Oracle::Bytes {
            check: |bytes| parsers::check(bytes).map(drop),
            describe: escaped,
        },
    };

    /// Flood fill and islands, on any grid. The fuzzer runs one variant, and a replay runs all.
    pub const FLOOD: Self = Self {
        name: "flood",
        oracle: Oracle::Bytes {
            check: |bytes| {
                let result = flood::check_every_variant(&flood::Case::from_bytes(bytes));
                result.map_err(|fault| Failure::new("differs from the oracle", fault))
            },
            describe: |bytes| format!("{:?}", flood::Case::from_bytes(bytes)),
        },
    };

    /// The grid readers, on raw bytes.
    pub const GRIDS: Self = Self {
        name: "grids",
        oracle: Oracle::Bytes {
            check: |bytes| {
                grids::check_bytes(bytes).map_err(|fault| Failure::new("a grid reader", fault))
            },
            describe: escaped,
        },
    };

    /// Islands, on the exercise's fair grids.
    pub const ISLANDS: Self = Self {
        name: "islands",
        oracle: Oracle::Bytes {
            check: |bytes| exercise::check(&FairGrid::from_bytes(bytes)),
            describe: |bytes| format!("{:?}", FairGrid::from_bytes(bytes)),
        },
    };

    /// Every target.
    pub const ALL: [Self; 9] = [
        Self::HONEST,
        Self::LYING,
        Self::MISLEAD,
        Self::AMBUSH,
        Self::SIMULATOR,
        Self::PARSERS,
        Self::FLOOD,
        Self::GRIDS,
        Self::ISLANDS,
    ];

    /// The case that `bytes` stand for in [`AMBUSH`](Self::AMBUSH), which has no public input type.
    pub fn ambush_case(bytes: &[u8]) -> Case {
        ambush::case(bytes)
    }
}

fn decode<T: for<'a> Arbitrary<'a> + Into<Case>>(bytes: &[u8]) -> Case {
    from_bytes::<T>(bytes).expect("any bytes make a case")
}

fn escaped(bytes: &[u8]) -> String {
    bytes.escape_ascii().to_string()
}
