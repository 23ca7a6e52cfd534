//! Where cases come from: seeds, a fuzzer's bytes, proptest, and the sweeps of a hunt.

pub(crate) mod decode;
pub(crate) mod draw;
pub(crate) mod family;
pub(crate) mod first_bounds;
pub(crate) mod mutate;
pub(crate) mod random;
pub(crate) mod sizes;
#[cfg(feature = "proptest")]
pub(crate) mod strategy;
pub(crate) mod sweeps;
pub(crate) mod tape;

pub use draw::{Rng, generate, rewrite_stretch, rng};
pub use first_bounds::first_bound;
pub use random::Choices;
pub use sweeps::sweeps;
