//! The islands exercise, as the judge marks it.
