//! Samples the time, memory and idleness of a running solution.

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use procfs::process::{Process, Stat};

use super::tree::descendants;
use crate::judge::process::{End, Limits, Usage};

/// States of a thread, as `/proc` has them.
const RUNNING: char = 'R';
const WAITING_FOR_DISK: char = 'D';

const PERIOD: Duration = Duration::from_millis(20);
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);

/// A sample counts for no more than this, in case it was the judge that was suspended.
const LONGEST_SAMPLE: Duration = Duration::from_millis(500);

/// Short sleeps may add up to this many times the idleness limit, so that every game ends.
const IDLE_SPELLS: u32 = 5;

/// Waiting for the disk is free, but a process may never leave that state.
const LONGEST_DISK_WAIT: Duration = Duration::from_secs(60);

/// The system uses a number again, but not within one tick.
#[derive(PartialEq, Eq, Hash)]
struct ProcessId {
    number: i32,
    start_tick: u64,
}

pub struct Watch {
    supervisor: i32,
    limits: Limits,
    last_check: Instant,
    period: Duration,
    idle_now: Duration,
    idle_in_all: Duration,
    disk_wait: Duration,
    /// The clock ticks of each process at its last sample.
    ticks_seen: HashMap<ProcessId, u64>,
}

impl Watch {
    pub fn new(supervisor: i32, limits: Limits) -> Self {
        Self {
            supervisor,
            limits,
            last_check: Instant::now(),
            period: PERIOD,
            idle_now: Duration::ZERO,
            idle_in_all: Duration::ZERO,
            disk_wait: Duration::ZERO,
            ticks_seen: HashMap::new(),
        }
    }

    pub fn until_next_check(&self) -> Duration {
        let left = self.period.saturating_sub(self.last_check.elapsed());
        left.max(SHORTEST_PAUSE)
    }

    /// A check waits a while for a pause in the output. Right after a write, even a solution that
    /// mostly sleeps is awake.
    pub fn is_due(&self, is_quiet: bool) -> bool {
        let periods = if is_quiet { 1 } else { 2 };
        self.last_check.elapsed() >= self.period * periods
    }

    pub fn note_progress(&mut self) {
        self.idle_now = Duration::ZERO;
        self.disk_wait = Duration::ZERO;
    }

    /// The limit that has been passed, if any.
    ///
    /// Time is idle only if no thread of the solution can run, and the judge then finds nothing
    /// unread. So neither a busy machine nor a busy judge makes a solution idle.
    pub fn check(
        &mut self,
        has_unread: impl FnOnce() -> io::Result<bool>,
    ) -> io::Result<Option<End>> {
        let started = Instant::now();
        let elapsed = (started - self.last_check).min(LONGEST_SAMPLE);
        let tree = descendants(self.supervisor);
        for process in &tree {
            let id = ProcessId {
                number: process.pid,
                start_tick: process.starttime,
            };
            self.ticks_seen.insert(id, own_ticks(process));
        }
        let states: Vec<char> = tree.iter().flat_map(thread_states).collect();
        if !tree.is_empty() && !states.contains(&RUNNING) && !has_unread()? {
            if states.contains(&WAITING_FOR_DISK) {
                self.disk_wait += elapsed;
            } else {
                self.idle_now += elapsed;
                self.idle_in_all += elapsed;
            }
        }
        // With thousands of processes on the machine, looking must not become the main work.
        self.period = PERIOD.max(started.elapsed() * 4);
        self.last_check = started;

        let idle = self.limits.idle;
        let is_idle = self.idle_now > idle
            || self.idle_in_all > idle * IDLE_SPELLS
            || self.disk_wait > LONGEST_DISK_WAIT;
        let usage = self.with_unreported(self.usage(&tree));
        Ok(self.exceeded(usage).or(is_idle.then_some(End::Idle)))
    }

    /// The system keeps no time for a child whose parent ignores SIGCHLD, but the samples saw it.
    pub fn with_unreported(&self, reported: Usage) -> Usage {
        let cpu = duration_of(self.ticks_seen.values().sum());
        reported.max(Usage { cpu, memory: 0 })
    }

    /// The limit that `usage` passes. Memory comes first, because filling it takes time.
    pub fn exceeded(&self, usage: Usage) -> Option<End> {
        if usage.memory > self.limits.memory {
            Some(End::OutOfMemory)
        } else if usage.cpu > self.limits.cpu {
            Some(End::OutOfTime)
        } else {
            None
        }
    }

    fn usage(&self, tree: &[Stat]) -> Usage {
        let mut ticks = 0;
        for process in tree {
            ticks += own_ticks(process) + reaped_ticks(process);
        }
        if let Ok(supervisor) = Process::new(self.supervisor).and_then(|process| process.stat()) {
            ticks += reaped_ticks(&supervisor);
        }
        let pages = tree.iter().map(|stat| stat.rss).max().unwrap_or(0);
        Usage {
            cpu: duration_of(ticks),
            memory: pages * procfs::page_size(),
        }
    }
}

fn own_ticks(process: &Stat) -> u64 {
    process.utime + process.stime
}

/// Of the children that it has waited for.
fn reaped_ticks(process: &Stat) -> u64 {
    (process.cutime + process.cstime).unsigned_abs()
}

fn duration_of(ticks: u64) -> Duration {
    Duration::from_millis(ticks * 1000 / procfs::ticks_per_second())
}

fn thread_states(process: &Stat) -> impl Iterator<Item = char> {
    let threads = Process::new(process.pid).and_then(|process| process.tasks());
    let threads = threads.into_iter().flatten();
    threads.filter_map(|thread| Some(thread.ok()?.stat().ok()?.state))
}

pub fn usage_of(who: UsageWho) -> io::Result<Usage> {
    let usage = getrusage(who)?;
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    Ok(Usage {
        cpu: Duration::from_micros(microseconds.unsigned_abs()),
        memory: usage.max_rss() as u64 * 1024,
    })
}

/// What this process has used so far.
pub fn own_usage() -> Option<Usage> {
    // The peak that `getrusage` gives may be the parent's.
    let kilobytes = Process::myself().ok()?.status().ok()?.vmhwm?;
    Some(Usage {
        memory: kilobytes * 1024,
        ..usage_of(UsageWho::RUSAGE_SELF).ok()?
    })
}
