//! `check`, on solvers that end or stall their process. Each test runs in a process of its own.

use std::process::{Command, Output, Stdio};
use std::time::Duration;
use std::{env, thread};

use grasshopper::testkit::{Check, Kombo, check};

use super::solvers::{faulty, right};
use crate::support::secret;

const IS_ALONE: &str = "PLAYS_ALONE";

const THE_CASE: &str = "The case:\n1 5 3\nACCBA\n";

/// Starts this test again, where it runs `body` and ends.
fn alone(body: impl FnOnce()) -> Command {
    if env::var_os(IS_ALONE).is_some() {
        body();
        std::process::exit(0);
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
    command
        .env(IS_ALONE, "1")
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    command
}

#[track_caller]
fn assert_fails_saying(output: Output, words: &[&str]) {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success(), "{stderr}");
    for words in words {
        assert!(stderr.contains(words), "no {words:?} in {stderr}");
    }
}

macro_rules! each_prints_its_case {
    ($($solver:ident: $($words:expr),*;)*) => {$(
        #[test]
        fn $solver() {
            let mut test = alone(|| drop(check(faulty::$solver, secret("ACCBA"))));
            assert_fails_saying(test.output().unwrap(), &[THE_CASE, $($words),*]);
        }
    )*};
}

each_prints_its_case! {
    exits_with_0: "exit: ";
    exits_from_a_thread: "exit: ";
    aborts: "abort: ";
    writes_to_a_wild_pointer: "crash: ";
    recurses_for_ever: "crash: ", "has overflowed its stack";
    panics_without_unwinding: "solvers.rs", "there is no way out";
}

#[test]
fn an_exit_outside_a_game_keeps_its_status_even_after_a_hang() {
    let hasty = Check::new().deadline(Some(Duration::from_millis(50)));
    let mut test = alone(|| drop(hasty.run(faulty::deadlocks, secret("ACCBA")).unwrap_err()));
    assert!(test.output().unwrap().status.success());
}

#[test]
fn an_exit_after_the_deadline_does_not_pass_either() {
    let late = |_, _, _: Kombo| -> String {
        thread::sleep(Duration::from_millis(500));
        std::process::exit(0)
    };
    let mut test = alone(|| {
        let hasty = Check::new().deadline(Some(Duration::from_millis(50)));
        drop(hasty.run(late, secret("ACCBA")));
        thread::sleep(Duration::from_secs(100));
    });
    assert_fails_saying(test.output().unwrap(), &["exit: ", THE_CASE]);
}

#[test]
fn a_hang_on_the_callers_thread_ends_the_process() {
    let hasty = Check::new().deadline(Some(Duration::from_millis(50)));
    let mut test = alone(|| drop(hasty.run_here(faulty::deadlocks, secret("ACCBA"))));
    assert_fails_saying(test.output().unwrap(), &["hang: ", THE_CASE]);
}

#[test]
fn a_backtrace_has_the_solvers_frames() {
    let mut test = alone(|| drop(check(faulty::panics_in_a_helper, secret("ACCBA")).unwrap()));
    let output = test.env("RUST_BACKTRACE", "1").output().unwrap();
    assert_fails_saying(output, &["the_helper", THE_CASE]);
}

#[test]
fn time_spent_stopped_is_free() {
    let stops = |n, s, kombo: Kombo| {
        let script = "kill -STOP $PPID; sleep 2; kill -CONT $PPID";
        assert!(
            Command::new("sh")
                .args(["-c", script])
                .status()
                .unwrap()
                .success()
        );
        right(n, s, kombo)
    };
    let check = Check::new().deadline(Some(Duration::from_secs(1)));
    let mut test = alone(|| drop(check.run(stops, secret("ACCBA")).unwrap()));
    let output = test.output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn time_spent_waiting_for_a_core_is_free() {
    use std::sync::atomic::{AtomicBool, Ordering};

    // One that gives its core away is always ready to run, and so waits for as long as it likes.
    let waits = |n, s, kombo: Kombo| {
        let is_over = AtomicBool::new(false);
        thread::scope(|scope| {
            for _ in 0..4 * thread::available_parallelism().unwrap().get() {
                scope.spawn(|| {
                    while !is_over.load(Ordering::Relaxed) {
                        std::hint::spin_loop()
                    }
                });
            }
            let started = std::time::Instant::now();
            while started.elapsed() < Duration::from_millis(600) {
                thread::yield_now();
            }
            is_over.store(true, Ordering::Relaxed);
        });
        right(n, s, kombo)
    };
    let check = Check::new().deadline(Some(Duration::from_millis(400)));
    check.run(waits, secret("ACCBA")).unwrap();
}
