//! Readers and writers of the files and messages that the command handles.
//!
//! The formats are stable. These Rust items are not: they are public only so that the command,
//! the tests and the fuzz targets can share them.

pub mod grid;
pub mod protocol;
pub mod test_file;
pub mod text;
