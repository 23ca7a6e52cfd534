//! The judge leaves no process and no temporary file behind.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::{Folder, ONE, assert_lines};
use crate::run::words;
use crate::run::{DEADLINE, Run};

/// Starts one child in its process group and one outside it, and writes three ids to `pids`.
const LEAVES_CHILDREN: &str =
    "sleep 1000 & echo $! > draft; setsid sleep 1000 & echo $! $$ >> draft; mv draft pids";

fn survivors(folder: &Folder) -> usize {
    let pids = folder.read("pids");
    assert_eq!(pids.split_whitespace().count(), 3);
    pids.split_whitespace()
        .filter(|pid| Path::new("/proc").join(pid).exists())
        .count()
}

fn wait_until(is_done: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < DEADLINE);
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn children_that_hold_the_pipes_are_ended() {
    let folder = Folder::with(&[("a.sh", &format!("{LEAVES_CHILDREN}; echo '! AAAA'"))]);
    assert_lines(
        &Run::of(&mut folder.command("grade -- sh a.sh"), ONE),
        &["0"],
    );
    assert_eq!(survivors(&folder), 0);
}

/// Sends `signal` to the judge once `a.sh` has started its children, and waits for the judge.
fn interrupt(call: &str, signal: Signal) -> Folder {
    let script = format!("touch \"$TMPDIR/leftover\"; {LEAVES_CHILDREN}; while :; do :; done");
    let folder = Folder::with(&[("a.sh", &script), ("a.cpp", "int x;"), ("one.in", ONE)]);
    // Tests that run in the background inherit an ignored SIGINT, and the judge would keep it so.
    let mut judge = Command::new("env")
        .args(["--default-signal=INT", env!("CARGO_BIN_EXE_grasshopper")])
        .args(words(call))
        .current_dir(folder.path(""))
        .env("TMPDIR", folder.path(""))
        .env("CXX", "sh a.sh")
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| folder.path("pids").exists());
    kill(Pid::from_raw(judge.id() as i32), signal).unwrap();
    assert_eq!(judge.wait().unwrap().signal(), Some(signal as i32));
    folder
}

#[test]
fn ctrl_c_ends_the_solution_first() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        assert_eq!(
            survivors(&interrupt("hunt --time-limit 600 -- sh a.sh", signal)),
            0
        );
    }
}

#[test]
fn ctrl_c_in_a_build_ends_the_compiler_and_removes_its_files() {
    let folder = interrupt("grade one.in --solution a.cpp", Signal::SIGINT);
    assert_eq!(survivors(&folder), 0);
    let left = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> = left.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["a.cpp", "a.sh", "one.in", "pids"]);
}

#[test]
fn even_a_killed_judge_leaves_no_process() {
    let folder = interrupt("grade one.in --time-limit 600 -- sh a.sh", Signal::SIGKILL);
    wait_until(|| survivors(&folder) == 0);
}

fn is_stopped(pid: &str) -> bool {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    stat.contains(") T ")
}

#[test]
fn ctrl_z_stops_the_solution_until_the_judge_goes_on() {
    let script = format!("{LEAVES_CHILDREN}; until [ -e go ]; do :; done; echo '! AAAA'");
    let folder = Folder::with(&[("a.sh", &script), ("one.in", ONE)]);
    let judge = Command::new("env")
        .args(["--default-signal=TSTP", env!("CARGO_BIN_EXE_grasshopper")])
        .args(words("grade one.in --time-limit 100 -- sh a.sh"))
        .current_dir(folder.path(""))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| folder.path("pids").exists());
    let pids = format!("{} {}", judge.id(), folder.read("pids"));
    let judge_id = Pid::from_raw(judge.id() as i32);
    for _ in 0..2 {
        kill(judge_id, Signal::SIGTSTP).unwrap();
        wait_until(|| pids.split_whitespace().all(is_stopped));
        kill(judge_id, Signal::SIGCONT).unwrap();
        wait_until(|| !pids.split_whitespace().any(is_stopped));
    }
    folder.write("go", "");
    assert_eq!(judge.wait_with_output().unwrap().stdout, b"0\n");
}
