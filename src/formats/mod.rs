//! What is read and written: the judge's text protocol, text grids and pictures.

pub mod grids;
#[cfg(feature = "pictures")]
pub mod picture;
pub mod protocol;
