//! Flood fill and islands, on many cases and on large inputs.

mod large;
mod sweeps;
