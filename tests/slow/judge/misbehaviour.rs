//! One test for each way in which a program on the protocol can go wrong.

use super::{Folder, ONE, THREE, WRONG, assert_lines, grade_script};
use crate::run::json;
use crate::run::{Run, grasshopper};

const TIME: &str = "Time limit exceeded";
const MEMORY: &str = "Memory limit exceeded";
const IDLE: &str = "Idleness limit exceeded";
const RUNTIME: &str = "Runtime error";
const PROTOCOL: &str = "Protocol error";
const COMBOS: &str = "Kombo asildi (Combo limit exceeded)";

const SPIN: &str = "while :; do :; done";
const SHORT_TIME: [&str; 2] = ["--time-limit", "0.2"];
const LONG_TIME: [&str; 2] = ["--time-limit", "60"];

/// Grades `script`, checks the lines, and returns the run for a look at its explanation.
#[track_caller]
fn judged(script: &str, test: &str, expected: &[&str]) -> Run {
    let limit = if script.contains(SPIN) {
        SHORT_TIME
    } else {
        LONG_TIME
    };
    let run = grade_script(script, &limit, test);
    assert_lines(&run, expected);
    run
}

#[test]
fn the_built_in_solver_plays_the_same_game_over_the_protocol() {
    let test = grasshopper(&["gen", "-n", "100", "-s", "4", "-t", "7"], "").stdout;
    let solve = [
        "grade",
        "--time-limit",
        "60",
        "--",
        env!("CARGO_BIN_EXE_grasshopper"),
        "solve",
    ];
    assert_eq!(
        grasshopper(&solve, &test).exits(0),
        grasshopper(&["grade"], &test).exits(0)
    );
}

#[test]
fn forgetting_to_flush_is_idleness_and_ends_the_test() {
    let source = "import sys\ninput()\nprint('? 1 0')\nsys.stdin.readline()";
    let folder = Folder::with(&[("a.py", source)]);
    let run = Run::of(
        folder
            .command("grade --solution a.py")
            .env("PYTHONUNBUFFERED", "1"),
        THREE,
    );
    assert_lines(
        run.says("flush")
            .says("input ends only with the game")
            .says("scenario 3: Idleness limit exceeded: not run"),
        &[IDLE; 3],
    );
}

#[test]
fn printing_between_naps_is_still_idleness() {
    let source = "import os, time\nwhile True: os.write(2, b'.'); time.sleep(0.01)";
    let run = Folder::with(&[("a.py", source)]).run("grade --solution a.py", ONE);
    assert_lines(&run, &[IDLE]);
}

#[test]
fn a_wrong_answer_leaves_the_process_running_and_is_explained() {
    let script = "echo '! ABCA'; echo '! ABC'; echo '! ABCB'";
    judged(script, "3 4 3 ABCB ABCB ABCB", &[WRONG, WRONG, "0"])
        .says("scenario 1: Yanlis cevap (Wrong answer): before the first combo, button 3")
        .says("button 3 is wrong: expected B, given A")
        .says("given nothing (the answer's length is 3, not 4)");
}

#[test]
fn a_wrong_answer_wins_over_a_later_crash_or_spin() {
    judged("echo '! AAAB'; kill -SEGV $$", ONE, &[WRONG]);
    judged(&format!("echo '! AAAB'; {SPIN}"), ONE, &[WRONG]);
}

#[test]
fn leaving_in_mid_game_is_a_runtime_or_protocol_error() {
    judged("echo '? 1 0'; exit 3", ONE, &[RUNTIME]).says("after combo 1, it exited with status 3");
    judged("echo '? 1 0'", ONE, &[PROTOCOL]).says("gave no answer");
    judged(
        "exec <&-; echo '? 1 0'; sleep 0.1; echo '? 1 0'; exit 1",
        ONE,
        &[RUNTIME],
    );
    judged(
        "[ $t = 1 ] && exec echo '! AAAA'; exec <&-; echo '? 1 0'; sleep 1000",
        "2 4 1 AAAA AAAA",
        &[RUNTIME, "0"],
    )
    .says("closed its input");
}

#[test]
fn a_line_that_a_crash_cuts_short_is_no_protocol_error() {
    judged("printf '? 3 0'; kill -ABRT $$", ONE, &[RUNTIME]).says("SIGABRT");
}

#[test]
fn a_fault_after_the_last_answer_counts_for_the_last_scenario() {
    let answers = "for i in 1 2 3; do echo '! AAAA'; done";
    judged(
        &format!("{answers}; kill -SEGV $$"),
        THREE,
        &["0", "0", RUNTIME],
    )
    .says("SIGSEGV");
    judged(&format!("{answers}; {SPIN}"), THREE, &["0", "0", TIME]);
    judged(
        &format!("{answers}; echo '? 0'"),
        THREE,
        &["0", "0", PROTOCOL],
    );
}

#[test]
fn a_fault_restarts_the_solution_for_the_scenarios_that_remain() {
    let script =
        "[ $t = 3 ] && echo '? 1 4'; [ $t = 2 ] && echo '? 0'; echo '! AAAA'; echo '! AAAA'";
    judged(script, THREE, &["Yanlis buton (Invalid button)", "1", "0"]);
}

#[test]
fn never_reading_the_replies_is_no_deadlock() {
    judged("exec yes '? 1 0'", THREE, &[COMBOS; 3]).says("combo 401");
    // These replies are more than a pipe holds.
    let test = format!("100 4 1 {}", "AAAA ".repeat(100));
    let script = "for i in $(seq 100); do yes '? 1 0' | head -n 400; echo '! AAAA'; done";
    judged(script, &test, &["400"; 100]);
}

#[test]
fn asking_forever_is_the_combo_limit() {
    judged("while echo '? 1 0'; do read d; done", ONE, &[COMBOS]);
}

#[test]
fn standard_error_is_ignored_and_its_tail_shown_on_failure() {
    let noise = "yes noise | head -c 20000000 >&2; echo last words >&2";
    assert_eq!(
        judged(&format!("{noise}; echo '! AAAA'"), ONE, &["0"]).stderr,
        ""
    );
    let failed = judged(&format!("{noise}; exit 1"), ONE, &[RUNTIME]);
    assert!(failed.says("last words").stderr.len() < 2000);
    let each_time = judged("echo same >&2; exit 1", THREE, &[RUNTIME; 3]);
    assert_eq!(each_time.stderr.matches("| same").count(), 1);
}

#[test]
fn an_endless_line_is_a_protocol_error_and_a_long_combo_is_the_button_limit() {
    judged("yes 0 | tr '\\n' ' '", ONE, &[PROTOCOL]).says("longer than 16 MB");
    let long = "printf '? 500000 '; yes 0 | head -n 500000 | tr '\\n' ' '; echo; read d";
    judged(long, ONE, &["Buton asildi (Button limit exceeded)"]).says("has 500000 presses");
}

#[test]
fn loose_spacing_and_line_ends_are_accepted() {
    judged(
        r"printf '\r\n  ?  2\t0 1 \r\n\n'; read d; printf ' ! AAAA '",
        ONE,
        &["1"],
    );
}

#[test]
fn a_line_that_is_no_message_is_quoted() {
    for line in [
        "? 3 0 1", "? 1 0 1", "? 1 x", "? 1 0.5", "?", "? -1", "hello", "AAAA", "!AAAA",
    ] {
        judged(&format!("echo '{line}'; read d"), ONE, &[PROTOCOL]).says(&format!("\"{line}\""));
    }
}

#[test]
fn a_negative_or_huge_button_is_invalid() {
    for button in ["-1", "4", "99999999999999999999", "18446744073709551616"] {
        let script = format!("echo '? 2 0 {button}'; read d");
        judged(&script, ONE, &["Yanlis buton (Invalid button)"]).says("at press 2");
    }
}

#[test]
fn spinning_spends_the_time_of_the_whole_test() {
    judged(SPIN, THREE, &[TIME; 3]).says("scenario 2: Time limit exceeded: not run");
    judged(&format!("({SPIN}) & wait"), ONE, &[TIME]);
}

#[test]
fn children_that_nobody_waits_for_are_charged_too() {
    let source = "import os, signal, time
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range(10):
    if os.fork() == 0:
        while time.process_time() < 0.25: pass
        os._exit(0)
    try: os.wait()
    except ChildProcessError: pass
print('! AAAA')";
    let run = Folder::with(&[("a.py", source)]).run("grade --solution a.py", ONE);
    assert_lines(&run, &[TIME]);
}

#[test]
fn a_solution_stays_on_one_core() {
    judged(
        "[ $(OMP_NUM_THREADS= nproc) = 1 ] && echo '! AAAA'",
        ONE,
        &["0"],
    );
}

#[test]
fn waiting_is_not_charged_as_time() {
    assert_lines(
        &grade_script("sleep 0.6; echo '! AAAA'", &SHORT_TIME, ONE),
        &["0"],
    );
}

#[test]
fn a_solutions_memory_is_its_own() {
    // The first process makes the judge hold a 16 MB line, and the second is measured after it.
    let script = "[ $t = 2 ] && exec cat /dev/zero; echo '! AAAA'";
    let run = grade_script(
        script,
        &["--memory-limit", "8", "--json"],
        "2 4 1 AAAA AAAA",
    );
    let report = json(run.exits(1));
    let verdicts = [0, 1].map(|index| &report["scenarios"][index]["verdict"]);
    assert_eq!(verdicts, [PROTOCOL, "OK"]);
    assert!(report["memory_mb"].as_f64().unwrap() > 0.0);
    assert!(report["time_seconds"].as_f64().unwrap() > 0.0);
}

#[test]
fn touching_too_much_memory_is_the_memory_limit() {
    let folder = Folder::with(&[
        (
            "grows.py",
            "kept = []\nwhile True: kept.append(b'x' * 2**20)",
        ),
        (
            "at_exit.py",
            "print('! AAAA', flush=True)\nspike = b'x' * 70 * 2**20",
        ),
        (
            "untouched.py",
            "import mmap\nkept = mmap.mmap(-1, 2**30)\nprint('! AAAA')",
        ),
    ]);
    for (file, line) in [
        ("grows.py", MEMORY),
        ("at_exit.py", MEMORY),
        ("untouched.py", "0"),
    ] {
        let call = format!("grade --memory-limit 64 --time-limit 60 --solution {file}");
        assert_lines(&folder.run(&call, ONE), &[line]);
    }
}

#[test]
fn what_cannot_be_run_is_a_bad_call() {
    let folder = Folder::with(&[("notes.txt", "")]);
    for solution in [
        "--solution notes.txt",
        "--solution missing.cpp",
        "--solution .",
        "-- missing",
    ] {
        assert_eq!(
            folder
                .run(&format!("grade {solution}"), ONE)
                .says("error")
                .exits(2),
            ""
        );
    }
}

#[test]
fn what_is_no_letter_in_an_answer_is_quoted() {
    judged(
        "echo '! AAAA 1'; echo '! A A A A'",
        "2 4 1 AAAA AAAA",
        &[WRONG; 2],
    )
    .says("every button is right, but \" 1\" follows")
    .says("button 1 is wrong: expected A, given \" \"");
}

#[test]
fn a_solution_that_is_a_little_slow_is_told_its_time() {
    let source = "import time
for scenario in range(1, 11):
    while time.process_time() < 0.125 * scenario: pass
    print('! AAAA', flush=True)";
    let test = format!("10 4 1 {}", "AAAA ".repeat(10));
    let run = Folder::with(&[("a.py", source)]).run("grade --solution a.py", &test);
    run.says("its CPU time had reached 1.")
        .says("the test's limit is 1 s, which --time-limit sets")
        .says("all 10 scenarios need 1.")
        .exits(1);
}

/// The parent of a `vfork` is in state D, as if it waited for the disk, until its child exits.
fn wait_in_state_d(seconds: u32) -> Run {
    let source = format!(
        "#include <stdio.h>\n#include <unistd.h>
         int main() {{ if (vfork() == 0) {{ sleep({seconds}); _exit(0); }} puts(\"! AAAA\"); }}"
    );
    Folder::with(&[("a.c", &source)]).run("grade --solution a.c", ONE)
}

#[test]
fn waiting_for_the_disk_is_not_idleness() {
    assert_lines(&wait_in_state_d(4), &["0"]);
}

#[test]
fn an_endless_wait_for_the_disk_still_ends() {
    assert_lines(&wait_in_state_d(1000), &[IDLE]);
}
