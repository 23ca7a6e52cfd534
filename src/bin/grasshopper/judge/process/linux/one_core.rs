//! Keeps the judge and the solution on one core, which no other judge has if that can be helped.
//!
//! They take turns, so a second core gains nothing. Waking it for every combo costs many times
//! more than a switch on the same core, and that cost would be charged to the solution.

use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};

use nix::sched::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use nix::unistd::Pid;

const THIS_THREAD: Pid = Pid::from_raw(0);

/// While it lives, this thread and the processes that it starts stay on one core.
pub struct OneCore {
    allowed_before: CpuSet,
    _claim: Option<UnixDatagram>,
}

impl OneCore {
    /// `None` if the system refuses, which costs only speed.
    pub fn stay() -> Option<Self> {
        let allowed_before = sched_getaffinity(THIS_THREAD).ok()?;
        let allowed = (0..CpuSet::count()).filter(|&core| allowed_before.is_set(core) == Ok(true));
        let (core, _claim) = choose("grasshopper-core", sched_getcpu().ok()?, allowed);
        let mut only = CpuSet::new();
        only.set(core).ok()?;
        sched_setaffinity(THIS_THREAD, &only).ok()?;
        Some(Self {
            allowed_before,
            _claim,
        })
    }
}

impl Drop for OneCore {
    fn drop(&mut self) {
        let _ = sched_setaffinity(THIS_THREAD, &self.allowed_before);
    }
}

/// The first core that nobody in `group` has claimed, or else the current one.
///
/// A claim is the name of an abstract socket: it needs no file, and ends with its process.
fn choose(
    group: &str,
    current: usize,
    allowed: impl Iterator<Item = usize>,
) -> (usize, Option<UnixDatagram>) {
    for core in std::iter::once(current).chain(allowed) {
        let name = SocketAddr::from_abstract_name(format!("{group}-{core}"));
        if let Ok(claim) = name.and_then(|name| UnixDatagram::bind_addr(&name)) {
            return (core, Some(claim));
        }
    }
    (current, None)
}

#[cfg(test)]
mod tests {
    use super::choose;

    #[test]
    fn judges_share_a_core_only_when_none_is_free() {
        let group = format!("grasshopper-test-{}", std::process::id());
        let start_on_core_1 = || choose(&group, 1, 0..3);
        let [first, second, third, fourth] = [(); 4].map(|()| start_on_core_1());
        assert_eq!([first.0, second.0, third.0, fourth.0], [1, 0, 2, 1]);
        drop(third);
        assert_eq!(start_on_core_1().0, 2);
    }
}
