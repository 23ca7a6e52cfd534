//! Keeps the judge and the solution on one core.
//!
//! They take turns, so a second core gains nothing. Waking it for every combo costs many times
//! more than a switch on the same core, and that cost would be charged to the solution.

use nix::sched::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use nix::unistd::Pid;

const THIS_THREAD: Pid = Pid::from_raw(0);

/// While it lives, this thread and the processes that it starts stay on one core.
pub struct OneCore {
    allowed_before: CpuSet,
}

impl OneCore {
    /// `None` if the system refuses, which costs only speed.
    pub fn stay() -> Option<Self> {
        let allowed_before = sched_getaffinity(THIS_THREAD).ok()?;
        let mut only = CpuSet::new();
        only.set(sched_getcpu().ok()?).ok()?;
        sched_setaffinity(THIS_THREAD, &only).ok()?;
        Some(Self { allowed_before })
    }
}

impl Drop for OneCore {
    fn drop(&mut self) {
        let _ = sched_setaffinity(THIS_THREAD, &self.allowed_before);
    }
}
