//! The C++ that surrounds a submission.

/// The official header's name is not known, so this also stands in for any other.
pub const HEADER: &str = include_str!("cekirge.h");
/// Connects a submission to the judge.
pub const SHIM: &str = include_str!("shim.cpp");
/// Plays a submission without the judge.
pub const GRADER: &str = include_str!("grader.cpp");
pub const SKELETON: &str = include_str!("skeleton.cpp");
