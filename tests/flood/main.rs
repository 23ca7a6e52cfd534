//! The library's flood fill and islands, and their files.

mod files;
mod library;
mod properties;
#[path = "../support/mod.rs"]
mod support;
mod text;
