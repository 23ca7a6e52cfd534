//! proptest's secrets. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` set the run.

use grasshopper::game::Secret;
use proptest::prelude::*;

fn main() {
    proptest!(|(secret: Secret)| chained_bugs::play(&secret));
}
