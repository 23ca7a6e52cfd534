//! A thread with a large stack, which is left behind if its solver hangs.

use std::cell::Cell;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::stopwatch::thread_id;
use super::{Place, STACK_BYTES};
use crate::testkit::Failure;

type Job = Box<dyn FnOnce() + Send>;

thread_local! {
    /// One serves all the games of a caller, so that a solver's thread-local state lasts as it would
    /// on a judge.
    static IDLE_WORKER: Cell<Option<Sender<Job>>> = const { Cell::new(None) };
}

/// Runs `job`, which is to watch itself in the place that it is given.
pub fn run<T: Send + 'static>(
    job: impl FnOnce(Place) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let worker = IDLE_WORKER.take().unwrap_or_else(spawn);
    let (sender, results) = mpsc::channel();
    let sent = worker.send(Box::new(move || {
        let (watchdogs_sender, thread) = (sender.clone(), thread_id());
        let place = Place::Worker(Box::new(move |hang| {
            give_way(thread);
            drop(watchdogs_sender.send(Err(hang)));
        }));
        // After a hang, nobody listens.
        drop(sender.send(job(place)));
    }));
    sent.expect("the worker catches the solver's panics");
    let result = results.recv().expect("the worker gives a result");
    if !result.as_ref().is_err_and(Failure::is_fatal) {
        IDLE_WORKER.set(Some(worker));
    }
    result
}

fn spawn() -> Sender<Job> {
    let (sender, jobs) = mpsc::channel::<Job>();
    thread::Builder::new()
        .name("solver".into())
        .stack_size(STACK_BYTES)
        .spawn(|| jobs.into_iter().for_each(|job| job()))
        .expect("a thread can be started");
    sender
}

/// proptest leaves a thread behind at each step that it shrinks a hang by. At the lowest priority,
/// they do not slow the next. Only Linux has a priority for each thread.
fn give_way(_thread: u32) {
    #[cfg(target_os = "linux")]
    let _ =
        rustix::process::setpriority_process(rustix::process::Pid::from_raw(_thread as i32), 19);
}
