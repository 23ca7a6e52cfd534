//! The proof of the correcting guard. It plays the solver's own ledger and checks.
//!
//! The longest game is found at every size. Safety and the checks are tried exhaustively only on a few
//! batches and buttons. Beyond those they rest on the arguments in `docs/solver.md` and beside each
//! check.

mod checks;
mod longest;
mod safety;
