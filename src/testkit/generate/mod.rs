//! Where cases come from: seeds, a fuzzer's bytes, proptest, and the sweeps of a hunt.

pub(crate) mod decode;
pub(crate) mod draw;
pub(crate) mod family;
pub(crate) mod first_bounds;
pub(crate) mod mutate;
mod random;
pub(crate) mod sizes;
#[cfg(feature = "proptest")]
pub(crate) mod strategy;
pub(crate) mod sweeps;
pub(crate) mod tape;

pub use draw::generate;
pub use first_bounds::first_bound;
pub use random::{Choices, Rng, rng};
pub use sweeps::sweeps;
