//! Tries a crash, a hang or slowness on the caller's very solver, in a fork of its process.
//!
//! A child may have other data than the caller. A fork has the same, but none of the other threads,
//! so a right solver can hang in it. Neither is proof alone, so the two must agree.
#![allow(unsafe_code)]

use std::fs::File;
use std::os::fd::AsRawFd;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::thread;
use std::time::Duration;

use rustix::path::Arg;
use rustix::process::{
    Pid, Signal, WaitOptions, kill_process, set_parent_process_death_signal, setpgid, waitpid,
};

use super::engine::{Purpose, Symptom};
use super::launch::{forbid_core_dumps, kill_group};
use super::playing::Here;
use crate::testkit::check::failure::Death;
use crate::testkit::check::referee::{Rules, Solver, play_case};
use crate::testkit::check::watch::stopwatch::{NAP, Stopwatch};
use crate::testkit::check::watch::{Place, RUNAWAY_BYTES, WATCHES, lock, prepare_thread};
use crate::testkit::{Case, Failure};

/// The status of a fork whose solver has come back. A solver's own exit is unlikely to have it.
const RETURNED: i32 = 113;

/// Whether the solver has the children's `failure` too. False if there can be no fork.
pub fn fails_too(here: Here, failure: &Failure, scratch: Option<&Path>) -> bool {
    let case = failure.case().expect("a hunt's failure has its case");
    let rules = here.hunt.rules(case, &Purpose::Search);
    let expected = failure.0.death.unwrap_or(Death::RanOn);
    let patience = match expected {
        Death::Ended => rules.patience,
        Death::RanOn if failure.is_cumulative() => rules.time_limit,
        Death::RanOn => rules.deadline,
    };
    // A lock that another thread holds now is never let go in the fork. So the hooks, which take
    // locks, are installed first, and this thread holds the list of watches.
    prepare_thread();
    let mut watches = lock(&WATCHES);
    // SAFETY: the fork never returns from here. If it waits for a lock, `wait_for` ends it.
    let id = unsafe { libc::fork() };
    if id == 0 {
        watches.clear();
        drop(watches);
        play_and_exit(here.solver, case, rules, scratch);
    }
    drop(watches);
    id > 0 && wait_for(id as u32, patience) == Some(expected)
}

fn play_and_exit(solver: &mut Solver, case: &Case, rules: Rules, scratch: Option<&Path>) -> ! {
    // These only keep it from leaving anything behind, so none of them has to succeed.
    let _ = setpgid(None, None);
    let _ = set_parent_process_death_signal(Some(Signal::KILL));
    let _ = forbid_core_dumps();
    if let Some(Ok(scratch)) = scratch.map(Arg::into_c_str) {
        // SAFETY: a fork has only one thread. Rust's `set_var` would wait for a lock.
        unsafe { libc::setenv(c"TMPDIR".as_ptr(), scratch.as_ptr(), 1) };
    }
    if let Ok(nowhere) = File::create("/dev/null") {
        for stream in [libc::STDOUT_FILENO, libc::STDERR_FILENO] {
            // SAFETY: both stay open.
            unsafe { libc::dup2(nowhere.as_raw_fd(), stream) };
        }
    }
    // The watchdog is one of the missing threads, so the caller keeps the time.
    let untimed = Rules {
        patience: Duration::MAX,
        ..rules
    };
    let play = || play_case(solver, case, untimed, Place::Child(drop), &mut drop);
    let _ = catch_unwind(AssertUnwindSafe(play));
    // SAFETY: it ends the fork at once, so nothing of the caller's is dropped twice.
    unsafe { libc::_exit(RETURNED) }
}

/// `None` if the solver comes back in time.
fn wait_for(id: u32, patience: Duration) -> Option<Death> {
    let fork = Pid::from_raw(id as i32)?;
    let mut stopwatch = Stopwatch::new(id);
    let most_memory = stopwatch.read().memory + RUNAWAY_BYTES;
    loop {
        thread::sleep(NAP);
        if let Some((_, status)) = waitpid(Some(fork), WaitOptions::NOHANG).ok()? {
            kill_group(id);
            let has_returned = status.exit_status() == Some(RETURNED);
            return (!has_returned).then_some(Death::Ended);
        }
        let now = stopwatch.read();
        if now.time > patience || now.memory > most_memory {
            kill_group(id);
            // It may not be in its group.
            let _ = kill_process(fork, Signal::KILL);
            let _ = waitpid(Some(fork), WaitOptions::empty());
            return Some(Death::RanOn);
        }
    }
}
