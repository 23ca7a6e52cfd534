//! The proof of the correcting guard. It plays the solver's own ledger and checks.

mod checks;
mod longest;
mod safety;
