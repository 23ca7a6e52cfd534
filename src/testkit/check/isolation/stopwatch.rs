//! A solver's own time: what it computes or sleeps, but not what it waits for a core or is stopped.
//!
//! Only Linux tells those apart. Elsewhere each nap of the watcher counts in full, which at least
//! leaves out the time for which the watcher was stopped too.

use std::fs;
use std::time::{Duration, Instant};

/// The time between two laps.
pub const NAP: Duration = Duration::from_millis(10);

/// A lap that took longer says more about the watcher than about the solver.
pub const LONGEST_LAP: Duration = Duration::from_millis(100);

/// The unit of CPU time in `/proc`.
const TICK: Duration = Duration::from_millis(10);

/// Times one thread, and the threads that it may be waiting for.
pub struct Stopwatch {
    process: u32,
    thread: u32,
    last: Option<Reading>,
}

/// What a thread did between two looks at it.
#[derive(Default)]
pub struct Lap {
    pub time: Duration,
    /// Its whole process was asleep.
    pub is_idle: bool,
    /// The resident bytes of its process.
    pub memory: u64,
    /// The pages that the thread itself was the first to touch.
    pub new_pages: u64,
}

impl Stopwatch {
    pub fn new(process: u32, thread: u32) -> Self {
        Self {
            process,
            thread,
            last: None,
        }
    }

    /// Call it after each nap. The first lap only starts the clock.
    pub fn lap(&mut self) -> Lap {
        let Some(now) = Reading::take(self.process, self.thread) else {
            return Lap {
                time: NAP,
                ..Lap::default()
            };
        };
        let before = self.last.replace(now).unwrap_or(now);
        let time = if now.thread.is_awake {
            now.thread.cpu.saturating_sub(before.thread.cpu)
        } else if now.awake_threads > 0 {
            // It may be waiting for one of them, which may be waiting for a core.
            now.process.cpu.saturating_sub(before.process.cpu) / now.awake_threads
        } else {
            (now.taken - before.taken).min(LONGEST_LAP)
        };
        Lap {
            time,
            is_idle: now.awake_threads == 0,
            memory: now.process.memory,
            new_pages: now.thread.faults.saturating_sub(before.thread.faults),
        }
    }
}

#[derive(Clone, Copy)]
struct Reading {
    taken: Instant,
    process: Stat,
    thread: Stat,
    awake_threads: u32,
}

impl Reading {
    fn take(process: u32, thread: u32) -> Option<Self> {
        let thread = Stat::read(&format!("/proc/{process}/task/{thread}"))?;
        let mut awake_threads = 0;
        for task in fs::read_dir(format!("/proc/{process}/task"))
            .ok()?
            .flatten()
        {
            // A thread that is left behind has the lowest priority, and nobody waits for it.
            let is_awake = Stat::read(task.path().to_str()?)
                .is_some_and(|other| other.is_awake && other.nice <= thread.nice);
            let is_watcher = task.file_name() == *thread_id().to_string();
            awake_threads += u32::from(is_awake && !is_watcher);
        }
        Some(Self {
            taken: Instant::now(),
            process: Stat::read(&format!("/proc/{process}"))?,
            thread,
            awake_threads,
        })
    }
}

/// Some fields of a file `stat`, which `man proc_pid_stat` numbers.
#[derive(Clone, Copy)]
struct Stat {
    /// Running, ready, waiting for a disk, or stopped.
    is_awake: bool,
    faults: u64,
    cpu: Duration,
    nice: i64,
    memory: u64,
}

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        let bytes = fs::read(format!("{folder}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The second field is a name, which may hold anything.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<i64>().ok();
        Some(Self {
            is_awake: !matches!(fields[0], "S" | "Z" | "X"),
            faults: field(10)? as u64,
            cpu: TICK * (field(14)? + field(15)?) as u32,
            nice: field(19)?,
            memory: field(24)? as u64 * page_bytes(),
        })
    }
}

/// The system's number for the calling thread.
pub fn thread_id() -> u32 {
    cfg_select! {
        target_os = "linux" => rustix::thread::gettid().as_raw_pid() as u32,
        _ => 0,
    }
}

fn page_bytes() -> u64 {
    cfg_select! {
        target_os = "linux" => rustix::param::page_size() as u64,
        _ => 0,
    }
}
