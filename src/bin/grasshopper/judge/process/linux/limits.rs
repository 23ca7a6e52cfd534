//! What the system allows a process that we start.

use std::path::Path;

use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};
use nix::sys::statvfs::{FsFlags, statvfs};
use nix::unistd::{AccessFlags, access};
use procfs::{Current, Meminfo};

pub fn may_execute(path: &Path) -> bool {
    access(path, AccessFlags::X_OK).is_ok()
}

/// Whether `folder` is on a file system that is mounted `noexec`.
pub fn forbids_programs(folder: &Path) -> bool {
    statvfs(folder).is_ok_and(|system| system.flags().contains(FsFlags::ST_NOEXEC))
}

/// The bytes that `ulimit -v` allows each process, or `None` if there is no such limit.
pub fn address_space_allowed() -> Option<u64> {
    match getrlimit(Resource::RLIMIT_AS) {
        Ok((RLIM_INFINITY, _)) | Err(_) => None,
        Ok((soft, _)) => Some(soft),
    }
}

/// The hard limit that the judge has inherited, and cannot raise.
pub fn stack_allowed() -> u64 {
    getrlimit(Resource::RLIMIT_STACK).map_or(u64::MAX, |(_, hard)| hard)
}

/// All of a solution's `memory`, if that can be had.
pub fn stack_for(memory: u64) -> u64 {
    // Each thread reserves this size, and the system refuses what it could never supply.
    let reservable = Meminfo::current().map_or(u64::MAX, |machine| machine.mem_total / 2);
    memory.min(stack_allowed()).min(reservable)
}
