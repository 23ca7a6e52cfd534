//! A solver's own time: what it computes or sleeps, but not what it waits for a core or is stopped.
//!
//! CPU time alone would pass a solver that sleeps, and the wall clock would fail a right one on a
//! busy machine. Only Linux tells the two kinds of waiting apart. Elsewhere each nap of the watcher
//! counts in full, which at least leaves out the time for which the watcher was stopped too.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, mem, process};

/// The time between two readings.
pub const NAP: Duration = Duration::from_millis(10);

/// A longer lap says more about the watcher than about the solver.
const LONGEST_LAP: Duration = Duration::from_millis(100);

/// The unit of CPU time in `/proc`.
const TICK: Duration = Duration::from_millis(10);

/// A clock that runs as fast as the threads of a process get on.
pub struct Stopwatch {
    folder: PathBuf,
    /// The thread that reads the clock is awake, but not at work.
    is_read_from_inside: bool,
    read_at: Instant,
    cpu: Duration,
    reading: Reading,
}

#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub time: Duration,
    /// The part of it in which every thread slept.
    pub idle: Duration,
    /// The resident bytes.
    pub memory: u64,
}

impl Stopwatch {
    pub fn new(process: u32) -> Self {
        Self {
            folder: format!("/proc/{process}").into(),
            is_read_from_inside: process == process::id(),
            read_at: Instant::now(),
            cpu: Duration::ZERO,
            reading: Reading::default(),
        }
    }

    /// Call it after each nap.
    pub fn read(&mut self) -> Reading {
        let lap = mem::replace(&mut self.read_at, Instant::now()).elapsed();
        let own_part = self.own_part_of(lap.min(LONGEST_LAP));
        self.reading.time += own_part.unwrap_or(NAP);
        self.reading
    }

    fn own_part_of(&mut self, lap: Duration) -> Option<Duration> {
        let process = Stat::read(&self.folder)?;
        self.reading.memory = process.memory;
        let cpu = process.cpu.saturating_sub(self.cpu);
        self.cpu = process.cpu;
        let threads = fs::read_dir(self.folder.join("task")).ok()?.flatten();
        let stats = threads.filter_map(|thread| Stat::read(&thread.path()));
        let awake = stats.filter(|stat| stat.is_awake).count() as u32;
        match awake.saturating_sub(self.is_read_from_inside.into()) {
            0 => {
                self.reading.idle += lap;
                Some(lap)
            }
            // They get equal shares. The solver is one of them, or may be waiting for one.
            at_work => Some(lap.min(cpu / at_work)),
        }
    }
}

/// Some fields of a file `stat`, which `man proc_pid_stat` numbers.
struct Stat {
    /// Running, ready, waiting for a disk, or stopped.
    is_awake: bool,
    cpu: Duration,
    memory: u64,
}

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        let bytes = fs::read(folder.join("stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The second field is a name, which may hold anything.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let page_bytes = cfg_select! {
            target_os = "linux" => rustix::param::page_size() as u64,
            _ => 0,
        };
        Some(Self {
            is_awake: !matches!(fields[0], "S" | "Z" | "X"),
            cpu: TICK * (field(14)? + field(15)?) as u32,
            memory: field(24)? * page_bytes,
        })
    }
}
