//! PNG files.

mod chunks;
mod read;
mod storage;
mod thumbnails;
mod write;

pub use chunks::{Metadata, with_true_checksums};
pub use read::read;
pub use storage::Storage;
