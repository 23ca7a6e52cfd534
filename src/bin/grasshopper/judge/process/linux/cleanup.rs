//! Holds back Ctrl-C and its kin while there is a process or a folder to remove.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use procfs::process::Process;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

pub const INTERRUPTIONS: [i32; 3] = [SIGINT, SIGTERM, SIGHUP];

#[derive(Default)]
struct Signals {
    cleanups: AtomicUsize,
    may_act_at_once: Arc<AtomicBool>,
    /// The signal that has come, or 0.
    pending: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<io::Result<Signals>> = LazyLock::new(|| {
    let signals = Signals::default();
    for signal in INTERRUPTIONS {
        if is_ignored(signal) {
            continue;
        }
        flag::register_conditional_default(signal, signals.may_act_at_once.clone())?;
        flag::register_usize(signal, signals.pending.clone(), signal as usize)?;
    }
    Ok(signals)
});

/// `nohup` and a shell's background jobs work by ignoring a signal, so that must stay as it is.
pub fn is_ignored(signal: i32) -> bool {
    let status = Process::myself().and_then(|process| process.status());
    status.is_ok_and(|status| status.sigign & (1 << (signal - 1)) != 0)
}

/// While one of these lives, a signal that would end the program waits. It takes effect when the
/// last is dropped.
pub struct Cleanup(&'static Signals);

impl Cleanup {
    pub fn begin() -> io::Result<Self> {
        let signals = SIGNALS.as_ref().map_err(io::Error::other)?;
        signals.cleanups.fetch_add(1, SeqCst);
        signals.may_act_at_once.store(false, SeqCst);
        Ok(Self(signals))
    }

    /// An error if a signal waits, so that the caller unwinds.
    pub fn check(&self) -> io::Result<()> {
        match self.0.pending.load(SeqCst) {
            0 => Ok(()),
            _ => Err(io::ErrorKind::Interrupted.into()),
        }
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let is_last = self.0.cleanups.fetch_sub(1, SeqCst) == 1;
        if !is_last {
            return;
        }
        self.0.may_act_at_once.store(true, SeqCst);
        let signal = self.0.pending.load(SeqCst);
        if signal != 0 {
            // It returns only for a signal that it does not know.
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
