//! What the command, the tests and the fuzz targets share. Any release may change any of it.

pub mod grids;
pub mod islands;
pub mod protocol;
pub mod targets;

pub use crate::testkit::first_bounds::first_bound;

/// Seeded secrets and tests.
pub mod draw {
    pub use crate::testkit::draw::{Rng, generate, mutate, rng};
    pub use crate::testkit::sweeps::{Dealer, Sweep, sweeps};
}

/// The one hunt, and the puzzle as a problem for it.
pub mod hunt {
    pub use crate::testkit::engine::*;
    pub use crate::testkit::puzzle::{Climber, Costly, MaxCombos, Puzzle};
    pub use crate::testkit::sizes::Sizes;
}

/// What the search for the solver's tables needs.
pub mod table_search {
    pub use crate::solver::table_search::*;
}

/// The sample grader's format.
pub mod test_file {
    pub use crate::game::test_file::*;
}

/// Text as people save it.
pub mod text {
    pub use crate::text::{decode, lines, quote, words};
}
