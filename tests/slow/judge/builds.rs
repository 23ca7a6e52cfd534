//! The user's compiler and flags, and whose fault a failed build is.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use super::{Folder, ONE, QUICK_FLAGS, assert_lines};
use crate::run::Run;

/// It needs no system header, so it is quick to build.
const PUTS: &str = "extern \"C\" int puts(const char*);\n";

fn program(before: &str, line: &str) -> String {
    format!("{before}\n{PUTS}int main() {{ puts({line}); }}")
}

fn grade(folder: &Folder, variables: &[(&str, &str)]) -> Run {
    let mut grade = folder.command("grade --time-limit 60 --solution a.cpp");
    Run::of(grade.envs(variables.iter().copied()), ONE)
}

#[test]
fn a_command_builds_once_and_tries_no_other_program() {
    let source = program("#include \"my lib/answer.h\"", "\"! \" ANSWER");
    let folder = Folder::with(&[
        ("a.cpp", &source),
        (
            "my lib/answer.h",
            "#include \"missing one.h\"\n#define ANSWER \"AAAB\"",
        ),
        ("logged.sh", "echo \"$@\" >> log; exec g++ \"$@\""),
    ]);
    let mut hunt = folder.command("hunt --solution a.cpp");
    Run::of(hunt.env("CXX", "sh logged.sh"), "").exits(1);
    assert_eq!(folder.read("failing.in"), "1 4 1\nAAAA\n");
    assert_eq!(folder.read("log").matches(" -c ").count(), 1);
}

#[test]
fn a_real_header_wins_over_the_stand_in_however_it_is_found() {
    for (name, variable, value) in [
        (&b"lib"[..], "CPLUS_INCLUDE_PATH", &b"lib"[..]),
        (b"lib", "CXXFLAGS", b"-isystem lib"),
        (b"lib", "CXXFLAGS", b"-Ilib -MMD"),
        (b"lib", "CXXFLAGS", b"-Ilib -MD -MP -MF mine.d"),
        (b"a\tb", "CPATH", b"a\tb"),
        (b"a\xFF", "CPATH", b"a\xFF"),
    ] {
        let folder = Folder::with(&[("a.cpp", &program("#include \"line.h\"", "LINE"))]);
        let library = folder.path("").join(OsStr::from_bytes(name));
        fs::create_dir(&library).unwrap();
        fs::write(library.join("line.h"), "#define LINE \"! AAAA\"").unwrap();
        let mut grade = folder.command("grade --solution a.cpp");
        grade.env(variable, OsStr::from_bytes(value));
        assert_lines(&Run::of(&mut grade, ONE), &["0"]);
        assert!(!folder.path("a.d").exists());
    }
}

#[test]
fn the_users_flags_may_name_a_library() {
    let folder = Folder::with(&[
        ("a.cpp", &program("extern const char* line;", "line")),
        ("line.c", "const char* line = \"! AAAA\";"),
    ]);
    folder
        .shell("gcc -c line.c && ar rc libline.a line.o")
        .exits(0);
    for flags in ["-L. -lline", "libline.a"] {
        assert_lines(&grade(&folder, &[("CXXFLAGS", flags)]), &["0"]);
    }
}

#[test]
fn a_submission_builds_under_an_old_standard() {
    let source = "#include \"cekirge.h\"\nstd::string olumsuz_cekirge(int N, int) {\n\
                  return std::string(N * kombo(std::vector<int>(2)), 'A'); }";
    let folder = Folder::with(&[("a.cpp", source)]);
    for flags in [
        "-std=c++98",
        "-std=c++11 -Wall -Wextra -Wconversion -pedantic -Werror",
    ] {
        assert_lines(&grade(&folder, &[("CXXFLAGS", flags)]), &["1"]);
    }
}

#[test]
fn the_users_flags_win_in_either_variable() {
    let checks = "#if __cplusplus == 202002 || __OPTIMIZE__ || ONLINE_JUDGE\n#error ours\n#endif";
    let folder = Folder::with(&[("a.cpp", &program(checks, "\"! AAAA\""))]);
    let flags = "-std=c++23 -O0 -UONLINE_JUDGE";
    assert_lines(&grade(&folder, &[("CXX", &format!("g++ {flags}"))]), &["0"]);
    assert_lines(&grade(&folder, &[("CXXFLAGS", flags)]), &["0"]);
}

#[test]
fn online_judge_is_defined_and_the_extension_may_have_any_case() {
    let source = program(
        "#ifndef ONLINE_JUDGE\n#include <my/debug.h>\n#endif",
        "\"! AAAA\"",
    );
    for name in ["a.CC", "a.Cpp", "a.C"] {
        let run = Folder::with(&[(name, &source)]).run(&format!("grade --solution {name}"), ONE);
        assert_lines(&run, &["0"]);
    }
}

/// But for `<cekirge.h>`.
fn only_a_quoted_header_gets_the_stand_in(compiler: &str) {
    let including = |header| Folder::with(&[("a.cpp", &program(header, "\"! AAAA\""))]);
    let variables = [("CXX", compiler), ("CXXFLAGS", QUICK_FLAGS)];
    let angled = grade(&including("#include <atcoder/all>"), &variables);
    angled.says("does not compile").says("atcoder/all").exits(1);
    let both = including("#include <cekirge.h>\nstd::string name;\n#include \"a/b\"");
    assert_lines(&grade(&both, &variables), &["0"]);
}

#[test]
fn with_gcc_only_a_quoted_header_gets_the_stand_in() {
    only_a_quoted_header_gets_the_stand_in("g++");
}

#[test]
fn with_clang_only_a_quoted_header_gets_the_stand_in() {
    only_a_quoted_header_gets_the_stand_in("clang++");
}

#[test]
fn a_compiler_that_lacks_memory_or_disk_is_not_the_solutions_fault() {
    let source = program("#include <regex>\nstd::regex slow(\"a\");", "\"! AAAA\"");
    let folder = Folder::with(&[("a.cpp", &source)]);
    for script in [
        "ulimit -v 120000; exec g++ \"$@\"",
        "ulimit -f 64; exec g++ \"$@\"",
    ] {
        folder.write("cxx.sh", script);
        grade(&folder, &[("CXX", "sh cxx.sh")])
            .says("even a trivial program")
            .exits(3);
    }
    folder.write("a.cpp", "#error out of memory");
    grade(&folder, &[]).says("does not compile").exits(1);
}

#[test]
fn a_compiler_may_use_every_core() {
    let counting = "nproc >> cores; exec g++ \"$@\"";
    let folder = Folder::with(&[("a.cpp", &program("", "\"! AAAA\"")), ("cxx.sh", counting)]);
    assert_lines(&grade(&folder, &[("CXX", "sh cxx.sh")]), &["0"]);
    let all = folder.shell("nproc").stdout;
    assert!(
        folder
            .read("cores")
            .split_inclusive('\n')
            .all(|cores| cores == all)
    );
}

#[test]
fn a_broken_or_old_compiler_is_not_the_solutions_fault() {
    let old =
        "case \"$*\" in *gnu++20*) echo 'unknown standard' >&2; exit 1;; esac; exec g++ \"$@\"";
    let folder = Folder::with(&[("old.sh", old), ("broken.sh", "echo 'no luck' >&2; exit 1")]);
    for (file, variable, value, words) in [
        ("a.cpp", "CXX", "sh old.sh", "unknown standard"),
        ("a.cpp", "CXXFLAGS", "-lmissing", "cannot find -lmissing"),
        ("a.c", "CC", "sh broken.sh", "no luck"),
        ("a.rs", "RUSTFLAGS", "--edition=1999", "1999"),
        ("a.java", "JAVAC", "sh broken.sh", "no luck"),
        ("a.py", "PYTHONHOME", "/nowhere", "Python cannot start"),
    ] {
        folder.write(file, "int main() {}");
        let mut grade = folder.command(&format!("grade --solution {file}"));
        let run = Run::of(grade.env(variable, value), ONE);
        assert_eq!(run.says(words).exits(3), "");
    }
}

#[test]
fn an_empty_file_is_called_that() {
    for (file, text) in [("a.cpp", ""), ("a.java", "\u{FEFF}\r\n"), ("a.py", " \n")] {
        let run = Folder::with(&[(file, text)]).run(&format!("grade --solution {file}"), ONE);
        assert_eq!(run.says("The file is empty").exits(1), "");
        assert_eq!(run.stderr.lines().count(), 2);
    }
}
