//! What a solution prints, in its place in a trace.

use super::{Folder, ONE, grade_script};
use crate::run::Run;

/// The trace without the rows of presses.
fn outline(run: &Run) -> Vec<&str> {
    let lines = run.stderr.lines().filter(|line| !line.starts_with("    "));
    lines.map(str::trim).collect()
}

#[test]
fn both_streams_of_a_function_are_in_place_up_to_a_crash() {
    let source = r#"#include <cstdio>
        #include <cstdlib>
        #include <iostream>
        #include "cekirge.h"
        std::string olumsuz_cekirge(int, int) {
            static int calls = 0;
            std::ios::sync_with_stdio(false);
            std::cout << "call " << ++calls << '\n';
            std::cerr << "error\x1b\n";
            std::printf("no newline");
            kombo({0});
            std::clog << "after";
            if (calls == 2) std::abort();
            return "AAAA";
        }"#;
    let call = "grade --trace --time-limit 60 --solution a.cpp";
    let run = Folder::with(&[("a.cpp", source)]).run_quick_build(call, "2 4 1 AAAA AAAA");
    assert_eq!(run.exits(1), "1\nRuntime error\n");
    let scenario = |number| {
        format!(
            "scenario {number}: secret AAAA\nstdout | call {number}\nstderr | error\n\
             stdout | no newline\ncombo 1: damage 1 of 1\nstderr | after\n"
        )
    };
    let expected = scenario(1) + &scenario(2) + "scenario 2: Runtime error";
    assert!(
        outline(&run).join("\n").starts_with(&expected),
        "{}",
        run.stderr
    );
}

#[test]
fn a_program_that_never_waits_has_its_text_in_the_right_scenario() {
    let script =
        "for i in $(seq $t); do echo a$i >&2; echo '? 0'; echo b$i >&2; echo '! AAAA'; done
                  echo bye >&2";
    let run = grade_script(
        script,
        &["--trace"],
        &format!("100 4 1 {}", "AAAA ".repeat(100)),
    );
    let scenario = |number| {
        format!(
            "scenario {number}: secret AAAA\nstderr | a{number}\ncombo 1: damage 0 of 0\n\
             stderr | b{number}\n"
        )
    };
    let expected = String::from_iter((1..=100).map(scenario)) + "stderr | bye";
    assert_eq!((outline(&run).join("\n"), run.status), (expected, 0));
}

#[test]
fn a_flood_of_text_is_cut_and_its_end_is_shown() {
    let script = "yes 1234567 | head -c 3145728 >&2; echo last >&2; exit 1";
    let run = grade_script(script, &["--trace", "--time-limit", "60"], ONE);
    run.says("it printed 2097157 more bytes")
        .says("| last")
        .exits(1);
}

#[test]
fn an_illegal_combo_is_shown() {
    let run = grade_script("echo '? 1 0'; echo '? 5 0 1 1 9 -1'", &["--trace"], ONE);
    run.says("  combo 2: illegal\n    button 0 1×2 9 ?\n")
        .exits(1);
    let long = format!("echo '? 5000 {}'", "0 1 ".repeat(2500));
    let run = grade_script(&long, &["--trace"], ONE);
    run.says("  combo 1: illegal\n    button 0 1 0 1")
        .says(" 1 0 …\n")
        .exits(1);
}
