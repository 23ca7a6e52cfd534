//! A solver's own time: what it computes or sleeps, but not what it waits for a core or is stopped.
//!
//! Only Linux tells those apart. Elsewhere each nap of the watcher counts in full, which at least
//! leaves out the time for which the watcher was stopped too.

use std::time::Duration;

pub use system::Stopwatch;

/// The time between two laps.
pub const NAP: Duration = Duration::from_millis(10);

/// A lap that took longer says more about the watcher than about the solver.
pub const LONGEST_LAP: Duration = Duration::from_millis(100);

/// What a solver did between two looks at it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lap {
    pub busy: Duration,
    pub asleep: Duration,
    /// The resident bytes of its process, where the system tells.
    pub memory: u64,
}

impl Lap {
    pub fn own_time(self) -> Duration {
        self.busy + self.asleep
    }

    /// For want of anything better.
    fn whole_nap() -> Self {
        Self {
            busy: NAP,
            ..Self::default()
        }
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::time::{Duration, Instant};

    use procfs::process::{Process, Stat};
    use rustc_hash::FxHashMap;

    use super::{LONGEST_LAP, Lap, NAP};

    /// Reads the time of a process, or of a thread of this one, from `/proc`.
    pub struct Stopwatch {
        process: u32,
        /// `None` for the whole process.
        thread: Option<i32>,
        /// The CPU time of the process, and of each thread, at the last lap.
        process_time: Duration,
        thread_times: FxHashMap<i32, Duration>,
        /// That of the threads that had ended by then.
        ended_time: Duration,
        last_lap: Instant,
        was_asleep: bool,
    }

    impl Stopwatch {
        /// For a process that has just started.
        pub fn of_process(process: u32) -> Self {
            Self {
                process,
                thread: None,
                process_time: Duration::ZERO,
                thread_times: FxHashMap::default(),
                ended_time: Duration::ZERO,
                last_lap: Instant::now(),
                was_asleep: false,
            }
        }

        /// For the calling thread, from the first lap on.
        pub fn of_this_thread() -> Self {
            Self {
                thread: Some(this_thread()),
                ..Self::of_process(std::process::id())
            }
        }

        /// Call it when the solver gets work, since it has waited for that and not slept.
        pub fn resume(&mut self) {
            self.last_lap = Instant::now();
            self.was_asleep = false;
        }

        /// Call it after each nap.
        pub fn lap(&mut self) -> Lap {
            self.read().unwrap_or_else(Lap::whole_nap)
        }

        fn read(&mut self) -> Option<Lap> {
            let process = Process::new(self.process as i32).ok()?;
            let whole = process.stat().ok()?;
            // A thread may end while it is read.
            let tasks = process.tasks().ok()?.flatten();
            let mut threads: Vec<Stat> = tasks.flat_map(|task| task.stat()).collect();
            let living_time = threads.iter().map(cpu_time).sum();
            let ended_time = cpu_time(&whole).saturating_sub(living_time);
            threads.retain(|thread| thread.pid != this_thread());

            let busy = match self.thread {
                Some(solver) => self.time_of_thread(solver, &threads, ended_time),
                None => self.time_of_process(&whole),
            };
            // A solver that waits for a thread that waits for a core is not asleep.
            let asleep = self.time_asleep(threads.iter().all(is_asleep));
            Some(Lap {
                busy,
                asleep: asleep.saturating_sub(busy),
                memory: whole.rss * procfs::page_size(),
            })
        }

        fn time_of_process(&mut self, whole: &Stat) -> Duration {
            let before = std::mem::replace(&mut self.process_time, cpu_time(whole));
            self.process_time.saturating_sub(before)
        }

        /// While the solver waits for other threads, it is charged what the busiest of them ran.
        /// Those that came and went between two laps count as one.
        fn time_of_thread(&mut self, solver: i32, threads: &[Stat], ended: Duration) -> Duration {
            let is_first_lap = self.thread_times.is_empty();
            let mut busiest = ended.saturating_sub(self.ended_time);
            self.ended_time = self.ended_time.max(ended);
            let mut own = None;
            for thread in threads {
                let now = cpu_time(thread);
                let before = self.thread_times.insert(thread.pid, now).unwrap_or(now);
                let ran = now.saturating_sub(before);
                busiest = busiest.max(ran);
                if thread.pid == solver && !is_asleep(thread) {
                    own = Some(ran);
                }
            }
            if is_first_lap {
                return Duration::ZERO;
            }
            // A thread that has just ended brings all its time with it, not only this lap's.
            own.unwrap_or(busiest.min(2 * NAP))
        }

        /// Each end of the lap stands for half of it.
        fn time_asleep(&mut self, is_asleep: bool) -> Duration {
            let length = self.last_lap.elapsed().min(LONGEST_LAP);
            let ends_asleep = u32::from(self.was_asleep) + u32::from(is_asleep);
            self.last_lap = Instant::now();
            self.was_asleep = is_asleep;
            length * ends_asleep / 2
        }
    }

    /// The other states are running or ready, waiting for a disk, and stopped.
    fn is_asleep(thread: &Stat) -> bool {
        matches!(thread.state, 'S' | 'Z' | 'X')
    }

    fn cpu_time(stat: &Stat) -> Duration {
        Duration::from_millis((stat.utime + stat.stime) * 1000 / procfs::ticks_per_second())
    }

    fn this_thread() -> i32 {
        thread_local! {
            static ID: i32 = rustix::thread::gettid().as_raw_nonzero().get();
        }
        ID.with(|id| *id)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::Lap;

    /// Counts naps.
    pub struct Stopwatch;

    impl Stopwatch {
        pub fn of_process(_: u32) -> Self {
            Self
        }

        pub fn of_this_thread() -> Self {
            Self
        }

        pub fn resume(&mut self) {}

        pub fn lap(&mut self) -> Lap {
            Lap::whole_nap()
        }
    }
}
