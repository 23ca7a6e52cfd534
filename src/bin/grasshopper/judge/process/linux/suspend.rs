//! Makes Ctrl-Z stop the solution too. The terminal does not reach it in its own process group, and
//! nobody would hold it to its limits while the judge is stopped.

use std::collections::HashSet;
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, LazyLock};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use signal_hook::consts::SIGTSTP;
use signal_hook::{flag, low_level};

use super::cleanup::is_ignored;
use super::tree::descendants;

struct Flags {
    may_stop_at_once: Arc<AtomicBool>,
    is_pending: Arc<AtomicBool>,
}

static FLAGS: LazyLock<io::Result<Flags>> = LazyLock::new(|| {
    let flags = Flags {
        may_stop_at_once: Arc::new(true.into()),
        is_pending: Arc::default(),
    };
    if !is_ignored(SIGTSTP) {
        flag::register_conditional_default(SIGTSTP, flags.may_stop_at_once.clone())?;
        flag::register(SIGTSTP, flags.is_pending.clone())?;
    }
    Ok(flags)
});

/// While this lives, Ctrl-Z waits for [`check`](Self::check). The judge runs one process at a time,
/// so there is at most one.
pub struct Suspension(&'static Flags);

impl Suspension {
    pub fn begin() -> io::Result<Self> {
        let flags = FLAGS.as_ref().map_err(io::Error::other)?;
        // What came before has already stopped the judge.
        flags.is_pending.store(false, SeqCst);
        flags.may_stop_at_once.store(false, SeqCst);
        Ok(Self(flags))
    }

    /// After Ctrl-Z, stops all that is below `supervisor`, and then the judge, until that is resumed.
    pub fn check(&self, supervisor: i32) {
        if self.0.is_pending.swap(false, SeqCst) {
            let stopped = stop_descendants(supervisor);
            stop_judge();
            for process in stopped {
                let _ = kill(process, Signal::SIGCONT);
            }
        }
    }
}

impl Drop for Suspension {
    fn drop(&mut self) {
        self.0.may_stop_at_once.store(true, SeqCst);
        if self.0.is_pending.swap(false, SeqCst) {
            stop_judge();
        }
    }
}

fn stop_judge() {
    // It fails only for a signal that it does not know.
    let _ = low_level::emulate_default_handler(SIGTSTP);
}

/// It looks again until nothing is new, since a process may start another before it stops.
fn stop_descendants(root: i32) -> HashSet<Pid> {
    let mut stopped = HashSet::new();
    loop {
        let known = stopped.len();
        for process in descendants(root) {
            let process = Pid::from_raw(process.pid);
            if kill(process, Signal::SIGSTOP).is_ok() {
                stopped.insert(process);
            }
        }
        if stopped.len() == known {
            return stopped;
        }
    }
}
