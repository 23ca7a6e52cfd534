//! A hunt leaves no process and no folder behind.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;
use std::{process, thread};

use grasshopper::testkit::{Hunt, Kombo};

use super::solvers::{faulty, right};
use super::{DEADLINE, alone, assert_passes, folder, hunt, is_child};
use crate::support::size;

fn append(path: &Path, line: impl ToString) {
    let mut file = File::options()
        .create(true)
        .append(true)
        .open(path)
        .unwrap();
    file.write_all((line.to_string() + "\n").as_bytes())
        .unwrap();
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let mut naps = (0..3000).map(|_| thread::sleep(Duration::from_millis(10)));
    assert!(naps.any(|()| holds()), "never: {what}");
}

/// Notes its own process and that of a program that it starts, and waits for that.
fn starts_a_program_and_hangs(_: usize, _: usize, _: Kombo) -> String {
    let mut program = Command::new("sleep").arg("100").spawn().unwrap();
    append(
        &folder().join(".ids"),
        format!("{} {}", process::id(), program.id()),
    );
    program.wait().unwrap().to_string()
}

fn assert_all_end(ids: &Path) {
    for id in fs::read_to_string(ids).unwrap().split_whitespace() {
        let has_ended = || {
            let stat = fs::read_to_string(format!("/proc/{id}/stat"));
            stat.map_or(true, |stat| stat.contains(") Z "))
        };
        eventually("the process ends", has_ended);
    }
}

#[test]
fn a_solvers_own_program_ends_with_the_child() {
    let ids = folder().join(".ids");
    let hunt = hunt().size(size(4, 1)).deadline(DEADLINE);
    let failure = hunt.run(starts_a_program_and_hangs).unwrap_err();
    assert_eq!(failure.kind(), "hang");
    assert_all_end(&ids);
}

#[test]
fn both_end_when_the_test_is_killed() {
    let ids = folder().join(".ids");
    let hunt = hunt().deadline(Duration::from_secs(100));
    let mut test = alone(|| drop(hunt.run(starts_a_program_and_hangs)))
        .spawn()
        .unwrap();
    eventually("the solver plays", || {
        fs::read(&ids).is_ok_and(|ids| !ids.is_empty())
    });
    test.kill().unwrap();
    test.wait().unwrap();
    assert_all_end(&ids);
}

/// The temporary folders that stay, when the test makes one in each process.
fn folders_left_by(solver: fn(usize, usize, Kombo) -> String) -> usize {
    let temporary = folder();
    let mut test = alone(|| {
        let cases = tempfile::tempdir().unwrap();
        drop(Hunt::new().games(2000).folder(cases.path()).run(solver));
    });
    assert_passes(test.env("TMPDIR", &temporary));
    fs::read_dir(temporary).unwrap().count()
}

#[test]
fn a_pass_leaves_no_folder() {
    assert_eq!(folders_left_by(right), 0);
}

#[test]
fn a_wrong_answer_leaves_no_folder() {
    assert_eq!(folders_left_by(faulty::spoils_a_word), 0);
}

#[test]
fn a_crash_leaves_no_folder() {
    fn aborts_with_a_folder(n: usize, s: usize, kombo: Kombo) -> String {
        let _folder = tempfile::tempdir().unwrap();
        faulty::aborts(n, s, kombo)
    }
    assert_eq!(folders_left_by(aborts_with_a_folder), 0);
}

#[test]
fn a_folder_that_is_never_dropped_stays_only_for_the_caller() {
    fn keeps_a_folder(n: usize, s: usize, kombo: Kombo) -> String {
        static FOLDER: OnceLock<tempfile::TempDir> = OnceLock::new();
        FOLDER.get_or_init(|| tempfile::tempdir().unwrap());
        right(n, s, kombo)
    }
    assert_eq!(folders_left_by(keeps_a_folder), 1);
}

#[test]
fn a_test_that_catches_the_unwinding_leaves_no_folder() {
    let temporary = folder();
    let mut test = alone(|| {
        let cases = tempfile::tempdir().unwrap();
        let hunt = Hunt::new().games(10).folder(cases.path());
        for _ in 0..2 {
            drop(std::panic::catch_unwind(|| hunt.run(right)));
        }
    });
    assert_passes(test.env("TMPDIR", &temporary));
    assert_eq!(fs::read_dir(temporary).unwrap().count(), 0);
}

#[test]
fn a_child_does_not_remove_the_callers_temporary_file() {
    let folder = folder();
    let hunt = Hunt::new().games(10).folder(folder.join("cases"));
    let mut test = alone(|| {
        let path = std::env::temp_dir().join("fixture");
        fs::write(&path, "").unwrap();
        let fixture = tempfile::TempPath::try_from_path(path).unwrap();
        hunt.run(right).unwrap();
        assert!(fixture.exists());
    });
    assert_passes(test.env("TMPDIR", &folder));
}

#[test]
fn a_solver_finds_the_callers_temporary_files() {
    fn reads_a_table(n: usize, s: usize, kombo: Kombo) -> String {
        fs::read(std::env::temp_dir().join("table")).unwrap();
        right(n, s, kombo)
    }
    let folder = folder();
    let hunt = Hunt::new().games(10).folder(folder.join("cases"));
    let mut test = alone(|| _ = hunt.run(reads_a_table).unwrap());
    fs::write(folder.join("table"), "").unwrap();
    assert_passes(test.env("TMPDIR", &folder));
}

/// Tools such as `cargo llvm-cov` write their counts in a handler of this kind.
#[test]
#[allow(unsafe_code)]
fn every_child_runs_its_exit_handlers() {
    static LOG: OnceLock<std::path::PathBuf> = OnceLock::new();
    extern "C" fn on_exit() {
        append(LOG.get().unwrap(), "exit");
    }
    unsafe extern "C" {
        fn atexit(handler: extern "C" fn()) -> i32;
    }
    let log = LOG.get_or_init(|| folder().join(".log"));
    if is_child() {
        append(log, "start");
        // SAFETY: the handler is a function for the life of the process.
        unsafe { atexit(on_exit) };
    }
    hunt().games(1000).run(right).unwrap();
    // A few tests get a fresh child, to meet a global's first value. The rest share the last.
    assert_eq!(fs::read_to_string(log).unwrap(), "start\nexit\n".repeat(8));
}
