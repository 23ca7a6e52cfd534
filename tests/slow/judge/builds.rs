//! The user's compiler and flags, and the cache.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use super::{Folder, ONE, QUICK_FLAGS, WRONG, assert_lines};
use crate::run::Run;

/// It needs no system header, so it is quick to build.
const PUTS: &str = "extern \"C\" int puts(const char*);\n";

fn program(before: &str, line: &str) -> String {
    format!("{before}\n{PUTS}int main() {{ puts({line}); }}")
}

fn grade(folder: &Folder, variables: &[(&str, &str)]) -> Run {
    let mut grade = folder.command("grade --time-limit 60 --solution a.cpp");
    grade.env("XDG_CACHE_HOME", folder.path("cache"));
    Run::of(grade.envs(variables.iter().copied()), ONE)
}

#[test]
fn a_build_is_cached_by_its_source_headers_compiler_and_flags() {
    let source = program(
        "#include \"my lib/answer.h\"\n#include \"missing.h\"",
        "\"! \" ANSWER",
    );
    let folder = Folder::with(&[
        ("a.cpp", &source),
        ("my lib/answer.h", "#define ANSWER \"AAAA\""),
        ("logged.sh", "echo \"$@\" >> log; exec g++ \"$@\""),
    ]);
    let builds_after = |compiler: &str, flags: &str, line: &str| {
        let flags = format!("{QUICK_FLAGS} {flags}");
        let run = grade(&folder, &[("CXX", compiler), ("CXXFLAGS", &flags)]);
        assert_lines(&run, &[line]);
        folder.read("log").matches(" -c ").count()
    };
    assert_eq!(builds_after("sh logged.sh", "", "0"), 1);
    assert_eq!(builds_after("sh logged.sh", "", "0"), 1);
    assert_eq!(builds_after("sh logged.sh", "-DX='a b'", "0"), 2);
    assert_eq!(builds_after("sh ./logged.sh", "", "0"), 3);
    folder.write("my lib/answer.h", "#define ANSWER \"AAAB\"");
    assert_eq!(builds_after("sh logged.sh", "", WRONG), 4);
    folder.write("a.cpp", &source.replace("ANSWER", "\"AAAA\""));
    assert_eq!(builds_after("sh logged.sh", "", "0"), 5);
}

#[test]
fn an_edited_header_is_seen_however_it_is_found() {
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
        for (answer, verdict) in [("AAAA", "0"), ("AAAB", WRONG)] {
            fs::write(
                library.join("line.h"),
                format!("#define LINE \"! {answer}\""),
            )
            .unwrap();
            let mut grade = folder.command("grade --solution a.cpp");
            grade.env(variable, OsStr::from_bytes(value));
            assert_lines(&Run::of(&mut grade, ONE), &[verdict]);
        }
        assert!(!folder.path("a.d").exists());
    }
}

#[test]
fn a_build_whose_flags_name_a_library_is_not_cached() {
    for flags in ["-L. -lline", "libline.a"] {
        let folder = Folder::with(&[("a.cpp", &program("extern const char* line;", "line"))]);
        for (answer, verdict) in [("AAAA", "0"), ("AAAB", WRONG)] {
            folder.write("line.c", &format!("const char* line = \"! {answer}\";"));
            folder
                .shell("gcc -c line.c && ar rc libline.a line.o")
                .exits(0);
            assert_lines(&grade(&folder, &[("CXXFLAGS", flags)]), &[verdict]);
        }
    }
}

#[test]
fn a_source_that_is_saved_during_its_build_is_not_cached_as_its_old_self() {
    let (right, wrong) = (program("", "\"! AAAA\""), program("", "\"! AAAB\""));
    let saving = "case \"$*\" in *' -c '*) mv new.cpp a.cpp;; esac; exec g++ \"$@\"";
    let folder = Folder::with(&[("a.cpp", &right), ("new.cpp", &wrong), ("cxx.sh", saving)]);
    assert_lines(&grade(&folder, &[("CXX", "sh cxx.sh")]), &[WRONG]);
    folder.write("a.cpp", &right);
    assert_lines(&grade(&folder, &[("CXX", "sh cxx.sh")]), &["0"]);
}

#[test]
fn without_a_cache_folder_the_build_is_temporary() {
    let source = program("", "\"! AAAA\"");
    let folder = Folder::with(&[("a.cpp", &source), ("cache", ""), ("temp/kept", "")]);
    assert_lines(&grade(&folder, &[("TMPDIR", "temp")]), &["0"]);
    assert_eq!(fs::read_dir(folder.path("temp")).unwrap().count(), 1);
}

#[test]
fn a_hunt_outlives_its_cache() {
    let body = "extern \"C\" int system(const char*); int gone = system(\"rm -rf cache\");";
    let folder = Folder::with(&[("a.cpp", &program(body, "\"! AAAB\""))]);
    let mut hunt = folder.command("hunt --solution a.cpp");
    Run::of(hunt.env("XDG_CACHE_HOME", folder.path("cache")), "").exits(1);
    assert_eq!(folder.read("failing.in"), "1 4 1\nAAAA\n");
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

fn only_a_quoted_header_gets_the_stand_in(compiler: &str) {
    let including = |header| Folder::with(&[("a.cpp", &program(header, "\"! AAAA\""))]);
    let variables = [("CXX", compiler), ("CXXFLAGS", QUICK_FLAGS)];
    let angled = grade(&including("#include <atcoder/all>"), &variables);
    angled.says("does not compile").says("atcoder/all").exits(1);
    assert_lines(&grade(&including("#include \"a/b\""), &variables), &["0"]);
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
            .says("could not finish")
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
fn a_build_from_a_precompiled_header_is_not_cached() {
    let source = program("#include \"lib.h\"", "LINE");
    let folder = Folder::with(&[("a.cpp", &source), ("lib.h", "#define LINE \"! AAAB\"")]);
    let precompile = "g++ -O2 -std=gnu++20 -DONLINE_JUDGE -xc++-header lib.h";
    folder.shell(precompile).exits(0);
    folder.write("lib.h", "#define LINE \"! AAAA\"");
    assert_lines(&grade(&folder, &[]), &[WRONG]);
    fs::remove_file(folder.path("lib.h.gch")).unwrap();
    assert_lines(&grade(&folder, &[]), &["0"]);
}

#[test]
fn a_damaged_build_in_the_cache_is_built_again() {
    let folder = Folder::with(&[("a.cpp", &program("", "\"! AAAA\""))]);
    assert_lines(&grade(&folder, &[]), &["0"]);
    let mut entries = fs::read_dir(folder.path("cache/grasshopper")).unwrap();
    let entry = entries.next().unwrap().unwrap().path();
    let whole = fs::read(&entry).unwrap();
    for damaged in [&[][..], &whole[..1000], &vec![0; whole.len()]] {
        fs::write(&entry, damaged).unwrap();
        assert_lines(&grade(&folder, &[]), &["0"]);
        assert_eq!(fs::read(&entry).unwrap().len(), whole.len());
    }
}

#[test]
fn a_full_disk_is_not_the_solutions_fault_whatever_reason_gcc_gives() {
    // This is what GCC 12 says of C with a header, when no byte is free.
    let full = "echo 'a.c:2: fatal error: when writing output to x: Invalid argument' >&2; exit 1";
    let folder = Folder::with(&[("a.c", ""), ("cc.sh", full)]);
    let mut grade = folder.command("grade --solution a.c");
    let run = Run::of(grade.env("CC", "sh cc.sh"), ONE);
    run.says("could not finish").exits(3);
}
