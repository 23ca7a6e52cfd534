//! `check`, on solvers that end or stall their process. Each test runs in a process of its own.

use std::process::{Command, Output};
use std::thread;
use std::time::Duration;

use grasshopper::testkit::{Check, Kombo, check};

use super::solvers::{faulty, right};
use super::{alone, assert_passes};
use crate::support::secret;

const THE_CASE: &str = "The case:\n1 5 3\nACCBA\n";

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
fn an_exit_outside_a_game_keeps_its_status() {
    assert_passes(&mut alone(|| drop(check(right, secret("ACCBA")))));
}

#[cfg(target_os = "linux")]
#[test]
fn a_solvers_thread_does_not_pass_by_an_exit_between_games() {
    let mut test = alone(|| {
        let (go, wait) = std::sync::mpsc::channel();
        let timer = thread::spawn(move || wait.recv().map(|()| std::process::exit(0)));
        check(right, secret("ACCBA")).unwrap();
        go.send(()).unwrap();
        drop(timer.join());
    });
    assert_fails_saying(test.output().unwrap(), &["A thread with no name"]);
}

fn hang_of(solver: fn(usize, usize, Kombo) -> String) -> Output {
    let hasty = Check::new().deadline(Some(Duration::from_millis(50)));
    let mut test = alone(|| drop(hasty.run(solver, secret("ACCBA"))));
    test.output().unwrap()
}

#[test]
fn a_hang_that_sleeps_ends_the_process() {
    assert_fails_saying(hang_of(faulty::deadlocks), &["hang: ", "A hunt", THE_CASE]);
}

#[test]
fn a_hang_that_computes_ends_the_process() {
    let output = hang_of(|_, _, _| {
        loop {
            std::hint::spin_loop();
        }
    });
    assert_fails_saying(output, &["hang: ", THE_CASE]);
}

#[test]
fn a_hang_that_holds_standard_error_ends_the_process() {
    let output = hang_of(|n, s, kombo| {
        let _held = std::io::stderr().lock();
        faulty::deadlocks(n, s, kombo)
    });
    assert_fails_saying(output, &["hang: ", THE_CASE]);
}

#[test]
fn a_fault_before_a_hang_is_the_verdict() {
    let output = hang_of(|n, s, kombo| {
        faulty::swallows_an_illegal_combo(n, s, kombo);
        loop {
            thread::park();
        }
    });
    assert_fails_saying(output, &["has 401 presses", THE_CASE]);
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
    assert_passes(&mut alone(|| {
        drop(check.run(waits, secret("ACCBA")).unwrap())
    }));
}

#[cfg(target_os = "linux")]
#[test]
fn a_solver_is_not_blamed_for_another_tests_memory() {
    let beside_a_greedy_test = |n, s, kombo: Kombo| {
        thread::sleep(Duration::from_millis(100));
        let _kept = thread::spawn(|| vec![1_u8; 600 << 20]).join();
        thread::sleep(Duration::from_millis(100));
        right(n, s, kombo)
    };
    let patient = Check::new().deadline(Some(Duration::from_secs(60)));
    assert_passes(&mut alone(|| {
        patient.run(beside_a_greedy_test, secret("ACCBA")).unwrap();
    }));
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_keeps_a_larger_limit_on_the_stack() {
    fn needs_a_gigabyte(n: usize, s: usize, kombo: Kombo) -> String {
        let limit = Command::new("sh")
            .args(["-c", "ulimit -s"])
            .output()
            .unwrap();
        assert_eq!(limit.stdout, b"1048576\n");
        right(n, s, kombo)
    }
    let hunt = super::hunt();
    let test = alone(|| hunt.shrink(needs_a_gigabyte, secret("ACCBA")).unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -s 1048576 && exec \"$@\"", "sh"]);
    shell.arg(test.get_program()).args(test.get_args());
    assert_passes(shell.env(super::IS_ALONE, "1"));
}
