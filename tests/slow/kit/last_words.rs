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

#[cfg(target_os = "linux")]
#[test]
fn a_hang_that_takes_memory_ends_the_process() {
    let hasty = Check::new().deadline(Some(Duration::from_secs(1)));
    let greedy = |_, _, _: Kombo| -> String {
        thread::sleep(Duration::from_millis(100));
        let _kept = std::hint::black_box(vec![1_u8; 400 << 20]);
        loop {
            thread::park();
        }
    };
    let mut test = alone(|| drop(hasty.run(greedy, secret("ACCBA"))));
    assert_fails_saying(test.output().unwrap(), &["taking memory", THE_CASE]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_is_not_blamed_for_another_tests_memory() {
    assert_passes(&mut alone(|| {
        let other_test = thread::spawn(|| {
            thread::sleep(Duration::from_millis(100));
            vec![1_u8; 400 << 20]
        });
        let failure = check(faulty::deadlocks, secret("ACCBA")).unwrap_err();
        assert_eq!(failure.kind(), "hang");
        assert_eq!(other_test.join().unwrap().len(), 400 << 20);
    }));
}

#[cfg(target_os = "linux")]
#[test]
fn a_thread_that_is_left_behind_gets_the_lowest_priority() {
    assert_passes(&mut alone(|| {
        let hasty = Check::new().deadline(Some(Duration::from_millis(50)));
        hasty
            .run(faulty::loops_from_256_buttons, secret(&"A".repeat(256)))
            .unwrap_err();
        let tasks = std::fs::read_dir("/proc/self/task").unwrap();
        let mut stats = tasks.flat_map(|task| std::fs::read_to_string(task?.path().join("stat")));
        let solver = stats.find(|stat| stat.contains("(solver)")).unwrap();
        assert_eq!(solver.split(' ').nth(18), Some("19"));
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
