//! How large a process's stack may grow.

use std::io;

use nix::sys::resource::{Resource, getrlimit};
use procfs::{Current, Meminfo};

/// The hard limit that the judge has inherited, and cannot raise.
pub fn stack_allowed() -> u64 {
    getrlimit(Resource::RLIMIT_STACK).map_or(u64::MAX, |(_, hard)| hard)
}

/// All of a solution's `memory` if that can be had. A tool keeps the judge's own size.
pub fn size_for(memory: Option<u64>) -> io::Result<u64> {
    let (own, allowed) = getrlimit(Resource::RLIMIT_STACK)?;
    // Each thread reserves this size, and the system refuses what it could never supply.
    let reservable = Meminfo::current().map_or(u64::MAX, |machine| machine.mem_total / 2);
    Ok(memory.map_or(own, |memory| memory.min(allowed).min(reservable)))
}
