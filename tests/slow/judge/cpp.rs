//! C++ files, taken as they would be submitted.

use super::{Folder, ONE, THREE, WRONG, assert_lines};
use crate::run::Run;

const GRADE: &str = "grade --time-limit 60 --solution a.cpp";

fn function(before: &str, body: &str) -> Folder {
    let source = format!(
        "#include \"cekirge.h\"\n{before}\nstd::string olumsuz_cekirge(int N, int S) {{ {body} }}"
    );
    Folder::with(&[("a.cpp", &source)])
}

#[test]
fn any_missing_header_gets_the_stand_in_and_a_local_main_does_not_count() {
    let before = "#include \"../grader/other name.h\"\nint kombo(std::vector<int>);\n\
                  #ifdef LOCAL\nint main() {}\n#endif";
    let folder = function(
        before,
        "kombo({}); return std::string(N, 'A' + kombo({0, 1}) - S);",
    );
    assert_lines(&folder.run_quick_build(GRADE, THREE), &["2"; 3]);
}

#[test]
fn a_file_with_its_own_main_speaks_the_protocol() {
    let source = "#include <cstdio>\nconst char* olumsuz_cekirge() { return \"! AAAA\"; }\n\
                  int main() { std::puts(olumsuz_cekirge()); }";
    assert_lines(
        &Folder::with(&[("a.cpp", source)]).run_quick_build(GRADE, ONE),
        &["0"],
    );
}

#[test]
fn a_function_that_prints_is_judged_with_a_warning() {
    let early = "#include <cstdio>\nint early = std::puts(\"! BBBB\") + std::fflush(stdout);";
    let run = function(early, "std::puts(\"? 1\"); kombo({0}); return \"AAAA\";")
        .run_quick_build(GRADE, ONE);
    assert_lines(run.says("a real judge may refuse"), &["1"]);
}

#[test]
fn a_global_lasts_from_one_scenario_to_the_next() {
    let folder = function("std::string answer;", "return answer += \"AAAA\";");
    assert_lines(&folder.run_quick_build(GRADE, THREE), &["0", WRONG, WRONG]);
}

#[test]
fn what_a_function_gets_wrong_is_never_a_protocol_error() {
    let body = "if (N == 4) return \"AAAA\\n\";
                if (N == 5) kombo({-2147483647 - 1});
                if (N == 6) kombo(std::vector<int>(9000000));
                return \"\";";
    let folder = function("", body);
    assert_lines(&folder.run_quick_build(GRADE, ONE), &[WRONG]);
    assert_lines(
        &folder.run_quick_build(GRADE, "1 5 1 AAAAA"),
        &["Yanlis buton (Invalid button)"],
    );
    assert_lines(
        folder
            .run_quick_build(GRADE, "1 6 1 AAAAAA")
            .says("has more than 999999 presses"),
        &["Buton asildi (Button limit exceeded)"],
    );
    assert_lines(&folder.run_quick_build(GRADE, "1 7 1 AAAAAAA"), &[WRONG]);
}

#[test]
fn the_stack_may_be_as_large_as_the_memory_limit() {
    let dive = "int dive(int n) { volatile char page[1024]; page[0] = 0; \
                return n ? dive(n - 1) + page[0] : 0; }";
    let folder = function(dive, "return std::string(N + dive(100000), 'A');");
    assert_lines(&folder.run_quick_build(GRADE, ONE), &["0"]);
    let small = folder.run_quick_build(&format!("{GRADE} --memory-limit 32"), ONE);
    assert_lines(&small, &["Memory limit exceeded"]);
}

#[test]
fn sanitizers_run_and_catch_what_a_plain_build_lets_pass() {
    let body = "std::vector<char> four(4); volatile int big = 2147483642;
                if (N == 5) big = four.data()[N - 1];
                if (N == 7) four.reserve(8), four[4] = 1;
                big = big + N % 7; return std::string(N, 'A');";
    let (folder, sanitized) = (function("", body), format!("{GRADE} --sanitize"));
    assert_lines(&folder.run_quick_build(&sanitized, ONE), &["0"]);
    for (test, report) in [
        ("1 5 1 AAAAA", "heap-buffer-overflow"),
        ("1 6 1 AAAAAA", "overflow"),
        ("1 7 1 AAAAAAA", "__n < this->size()"),
    ] {
        assert_lines(&folder.run_quick_build(GRADE, test), &["0"]);
        assert_lines(
            folder.run_quick_build(&sanitized, test).says(report),
            &["Runtime error"],
        );
    }
}

#[test]
fn the_default_time_limit_allows_for_sanitizers() {
    let body = "while (std::clock() < 1.2 * CLOCKS_PER_SEC) {} return \"AAAA\";";
    let folder = function("#include <ctime>", body);
    assert_lines(
        &folder.run_quick_build("grade --sanitize --solution a.cpp", ONE),
        &["0"],
    );
}

#[test]
fn a_compile_error_shows_the_compilers_words() {
    let run = function("", "return undeclared;").run_quick_build(GRADE, ONE);
    assert_eq!(run.says("a.cpp:3").says("undeclared").exits(1), "");
    let neither =
        Folder::with(&[("a.cpp", "int solve() { return 0; }")]).run_quick_build(GRADE, ONE);
    neither.says("needs a `main`").exits(1);
    let misdeclared = Folder::with(&[("a.cpp", "void olumsuz_cekirge() {}")]);
    let run = misdeclared.run_quick_build(GRADE, ONE);
    run.says("defines either").exits(1);
}

#[test]
fn a_missing_compiler_says_what_to_install() {
    let run = Run::of(
        function("", "")
            .command(GRADE)
            .env("CXX", "no-such-compiler"),
        ONE,
    );
    run.says("cannot run no-such-compiler")
        .says("install g++")
        .exits(3);
}

#[test]
fn printing_without_a_pause_is_never_idleness() {
    let body = "FILE* stream = N == 5 ? stderr : stdout;
                for (int line = 0; N < 6 || line < 30000000; ++line) fputs(\"debug\\n\", stream);
                return std::string(N, 'A');";
    let folder = function("#include <cstdio>", body);
    // Long enough for the 2 s of idleness to come first, if it were counted.
    for endless in [ONE, "1 5 1 AAAAA"] {
        let run = folder.run_quick_build("grade --time-limit 2.5 --solution a.cpp", endless);
        assert_lines(&run, &["Time limit exceeded"]);
    }
    assert_lines(&folder.run_quick_build(GRADE, "1 6 1 AAAAAA"), &["0"]);
}

#[test]
fn a_left_over_grader_gets_its_own_advice() {
    let grader = "#include <cstdio>\nint kombo(std::vector<int>) { return 0; }\n\
                  int main() { while (std::getchar() != EOF) {} }";
    let run = function(grader, "return {};").run_quick_build(GRADE, ONE);
    assert_lines(
        run.says("remove `main` and `kombo`"),
        &["Idleness limit exceeded"],
    );
    assert!(!run.stderr.contains("flush"));
}

#[test]
fn a_crash_names_the_sanitizers_and_they_name_the_solutions_line() {
    let folder = function("", "std::vector<int> none;\nnone[N] = 1; return \"AAAA\";");
    let plain = folder.run_quick_build(GRADE, ONE);
    assert_lines(plain.says("Add --sanitize"), &["Runtime error"]);
    let sanitized = folder.run(&format!("{GRADE} --sanitize"), ONE);
    assert_lines(sanitized.says("a.cpp:4"), &["Runtime error"]);
    assert!(!sanitized.stderr.contains("--sanitize"));
}
