//! The C++ that surrounds a submission.

/// The official header's name is not known, so this also stands in for any other.
pub const HEADER: &str = include_str!("cekirge.h");
/// A solution to start from.
pub const SKELETON: &str = include_str!("skeleton.cpp");

/// A submission's side of the text protocol.
pub const RELAY: &str = include_str!("relay.h");
/// Connects a submission to our judge.
pub const SHIM: &str = concat!(include_str!("relay.h"), "\n", include_str!("shim.cpp"));
/// Connects a submission to a judge that speaks on standard input and output. It needs [`RELAY`].
pub const STUB: &str = include_str!("stub.cpp");

/// The one C++ copy of the rules.
pub const RULES: &str = include_str!("rules.h");
/// Plays a submission without a judge. It is one file, so that it builds alone.
pub const GRADER: &str = concat!(
    "// A sample grader for Immortal Grasshopper, in standard C++11. Build it with a solution:\n",
    "//     g++ -g grader.cpp solution.cpp -o solution\n\n",
    include_str!("rules.h"),
    "\n",
    include_str!("grader.cpp"),
);
/// Plays a test and awards its points on a Kattis judge. It needs [`RULES`].
pub const INTERACTOR: &str = include_str!("interactor.cpp");
/// Checks a test for a Kattis judge. It needs [`RULES`].
pub const VALIDATOR: &str = include_str!("validator.cpp");
