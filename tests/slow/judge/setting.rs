//! What the judge inherits from whatever started it: signals and limits.

use super::{Folder, ONE, assert_lines};
use crate::run::Run;

/// Runs `before`, and then the judge with `args`, in one shell command.
fn grade(folder: &Folder, before: &str, args: &str) -> Run {
    folder.write("one.in", ONE);
    let judge = shlex::try_quote(env!("CARGO_BIN_EXE_grasshopper")).unwrap();
    folder.shell(&format!(
        "{before} {judge} grade one.in --time-limit 60 {args}"
    ))
}

#[test]
fn ignored_and_blocked_signals_do_not_reach_the_solution() {
    // A shell would change its own signals, so this answers if none of the 31 standard ones is set.
    let script =
        "/^Sig(Blk|Ign):\\t.*[08]0000000$/ { clean++ } END { if (clean == 2) print \"! AAAA\" }";
    let folder = Folder::with(&[("a.awk", script)]);
    for setting in ["--ignore-signal=CHLD,ALRM", "--block-signal=CHLD,SEGV"] {
        let before = format!("env --default-signal {setting}");
        assert_lines(
            &grade(&folder, &before, "-- awk -f a.awk /proc/self/status"),
            &["0"],
        );
    }
}

#[test]
fn an_ignored_interrupt_stays_ignored() {
    // The solution's parent is the supervisor, whose parent is the judge.
    let script =
        "read _ _ _ judge _ < /proc/$PPID/stat; kill -INT $judge; echo '? 0'; read t; read d
                  echo '! AAAA'";
    let folder = Folder::with(&[("a.sh", script)]);
    assert_lines(
        &grade(&folder, "env --ignore-signal=INT", "-- sh a.sh"),
        &["1"],
    );
}

#[test]
fn a_stack_below_the_memory_limit_gets_a_warning() {
    let (folder, lower) = (Folder::with(&[]), "ulimit -s 8192;");
    let warned = grade(&folder, lower, "-- echo ! AAAA");
    assert_lines(
        warned.says("the stack is smaller than the memory limit"),
        &["0"],
    );
    assert_eq!(
        grade(&folder, lower, "--memory-limit 8 -- echo ! AAAA").stderr,
        ""
    );
}

#[test]
fn threads_start_under_a_limit_above_the_machines_memory() {
    let source = "import threading\nthreading.Thread(target=print, args=['! AAAA']).start()";
    let folder = Folder::with(&[("a.py", source)]);
    assert_lines(
        &grade(&folder, "", "--memory-limit 1048576 --solution a.py"),
        &["0"],
    );
}

#[test]
fn limits_on_the_built_in_solver_get_a_note() {
    let folder = Folder::with(&[]);
    for limit in ["--time-limit 5", "--memory-limit 5"] {
        let run = folder.run(&format!("grade {limit}"), ONE);
        assert_lines(run.says("do not apply to the built-in solver"), &["0"]);
    }
}

#[test]
fn too_little_address_space_is_named_and_is_not_the_solutions_fault() {
    let folder = Folder::with(&[("a.java", "class A {}"), ("a.c", "int x;")]);
    for (before, args, cause) in [
        (
            "ulimit -v 2000000;",
            "--solution a.java",
            "`ulimit -v` allows 1953 MB",
        ),
        (
            "ulimit -v 8000000;",
            "--sanitize --solution a.c",
            "`ulimit -v` allows 7812 MB",
        ),
    ] {
        assert_eq!(grade(&folder, before, args).says(cause).exits(3), "");
    }
    let warned = grade(
        &folder,
        "ulimit -v 2000000;",
        "--memory-limit 4096 -- echo ! AAAA",
    );
    assert_lines(
        warned.says("`ulimit -v` allows 1953 MB of the 4096 MB"),
        &["0"],
    );
}

#[test]
fn a_crash_dumps_no_core_even_to_a_pipe() {
    // By core(5), only a limit of 1 byte stops that. A hard limit of 0 cannot be raised to it.
    let script = "/^Max core file size +1 +1 / { print \"! AAAA\" }";
    let folder = Folder::with(&[("a.awk", script)]);
    assert_lines(
        &grade(&folder, "", "-- awk -f a.awk /proc/self/limits"),
        &["0"],
    );
    assert_lines(&grade(&folder, "ulimit -c 0;", "-- echo ! AAAA"), &["0"]);
}
