//! The search for a solution's worst case.
