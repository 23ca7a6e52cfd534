//! How large a process's stack may grow, and whether it has.

use std::io;

use nix::sys::resource::{Resource, getrlimit};
use procfs::process::{MMPermissions, MMapPath, MemoryMap, Process, Stat};
use procfs::{Current, Meminfo};

/// Below each thread's stack lie a few pages that nothing may touch.
const LARGEST_GUARD: u64 = 64 << 10;

/// The hard limit that the judge has inherited, and cannot raise.
pub fn stack_allowed() -> u64 {
    getrlimit(Resource::RLIMIT_STACK).map_or(u64::MAX, |(_, hard)| hard)
}

/// The judge's own size, which a tool keeps.
pub fn own_size() -> io::Result<u64> {
    let (soft, _) = getrlimit(Resource::RLIMIT_STACK)?;
    Ok(soft)
}

/// All of a solution's `memory`, if that can be had.
pub fn size_for(memory: u64) -> u64 {
    // Each thread reserves this size, and the system refuses what it could never supply.
    let reservable = Meminfo::current().map_or(u64::MAX, |machine| machine.mem_total / 2);
    memory.min(stack_allowed()).min(reservable)
}

/// Tells memory that recursion has taken from any other.
pub struct StackGauge {
    /// The most that a stack may hold.
    size: u64,
    /// The resident bytes of the largest process sampled, and of its fullest stack at that time.
    peak: u64,
    stack_at_peak: Option<u64>,
}

impl StackGauge {
    pub fn new(size: u64) -> Self {
        Self {
            size,
            peak: 0,
            stack_at_peak: None,
        }
    }

    pub fn sample(&mut self, processes: &[Stat]) {
        for process in processes {
            let resident = process.rss * procfs::page_size();
            // Looking is slow, so it is only for a process that is large, and has grown.
            if resident > self.peak.max(self.size / 2)
                && let Some(stack) = self.fullest_stack(process.pid)
            {
                self.peak = resident;
                self.stack_at_peak = Some(stack);
            }
        }
    }

    /// `None` if no sample has seen a large process.
    pub fn holds_most_memory(&self) -> Option<bool> {
        self.stack_at_peak.map(|stack| stack > self.peak / 2)
    }

    /// Whether a process of so many `resident` bytes can have had a full stack. The system's count
    /// of them is rough.
    pub fn could_be_full(&self, resident: u64) -> bool {
        resident > self.size / 10 * 9
    }

    /// The resident bytes of the fullest stack among its threads, or `None` if it has ended.
    fn fullest_stack(&self, pid: i32) -> Option<u64> {
        let maps = Process::new(pid).ok()?.smaps().ok()?.0;
        let stacks = maps
            .windows(2)
            .filter(|pair| self.is_stack(&pair[1], &pair[0]));
        stacks
            .filter_map(|pair| pair[1].extension.map.get("Rss").copied())
            .max()
    }

    fn is_stack(&self, map: &MemoryMap, below: &MemoryMap) -> bool {
        let length = |map: &MemoryMap| map.address.1 - map.address.0;
        let is_guarded = below.address.1 == map.address.0
            && length(below) <= LARGEST_GUARD
            && !below.perms.contains(MMPermissions::READ);
        // A longer one has been joined to other memory beside it.
        map.pathname == MMapPath::Stack || (is_guarded && length(map) <= self.size)
    }
}
