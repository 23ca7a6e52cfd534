//! C, Rust and Java, and files that are in no language.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{Folder, ONE, assert_lines};
use crate::run::Run;

fn grade(folder: &Folder, file: &str, variables: &[(&str, &str)]) -> Run {
    let mut grade = folder.command("grade --time-limit 60 --solution");
    grade.arg(file);
    Run::of(grade.envs(variables.iter().copied()), ONE)
}

#[test]
fn c_is_built_as_c_and_has_the_maths_library() {
    let source = "#include <math.h>\n#include <stdio.h>\n#include \"answer.h\"\n\
                  int main(int class, char** new) { puts(ANSWER); return cbrt(class) != 1; }";
    let folder = Folder::with(&[("a.c", source), ("answer.h", "#define ANSWER \"! AAAA\"")]);
    assert_lines(&grade(&folder, "a.c", &[]), &["0"]);
}

#[test]
fn rust_may_have_any_name_modules_and_edition() {
    let source = "mod answer; fn main() { let gen = answer::LINE; println!(\"{gen}\") }";
    let module = "pub const LINE: &str = \"! AAAA\";";
    let folder = Folder::with(&[("my try.2.rs", source), ("answer.rs", module)]);
    assert_lines(&grade(&folder, "my try.2.rs", &[]), &["0"]);
    let newer = grade(&folder, "my try.2.rs", &[("RUSTFLAGS", "--edition 2024")]);
    newer.says("reserved keyword `gen`").exits(1);
}

#[test]
fn java_may_have_any_name_package_and_byte_order_mark() {
    let source = "\u{FEFF}package contest; class Helper {} // çekirge\npublic class Answer {\n\
                  public static void main(String[] args) { System.out.println(\"! AAAA\"); } }";
    let folder = Folder::with(&[("my try.java", source), ("bad.java", "class A { x }")]);
    assert_lines(&grade(&folder, "my try.java", &[]), &["0"]);
    grade(&folder, "bad.java", &[])
        .says("./bad.java:1: error")
        .exits(1);
}

#[test]
fn a_file_that_cannot_run_has_its_cause_named() {
    for (name, text, mode, cause) in [
        ("crlf", "#!/bin/sh\r\necho '! AAAA'", 0o755, "ends in CRLF"),
        (
            "env",
            "#!/usr/bin/env sh\r\necho '! AAAA'",
            0o755,
            "ends in CRLF",
        ),
        ("marked", "\u{FEFF}#!/bin/sh\n", 0o755, "byte-order mark"),
        (
            "lost",
            "#!/no/such/shell\n",
            0o755,
            "names \"/no/such/shell\"",
        ),
        ("hw.zip", "PK\x03\x04\0", 0o644, "unpack it"),
        ("hw.TAR", "a.cpp\0", 0o755, "unpack it"),
        ("a.cpp.txt", "int main() {}", 0o644, "rename it to a.cpp"),
        ("a.pdf", "%PDF\0", 0o644, "it is no program"),
        ("a.out", "\x7fELF\0", 0o644, "chmod +x"),
        ("plain.sh", "#!/bin/sh\n", 0o644, "chmod +x"),
        (
            "a.go",
            "package main",
            0o644,
            "no language that the judge knows",
        ),
        (
            "b.go",
            "package main",
            0o755,
            "no language that the judge knows",
        ),
    ] {
        let folder = Folder::with(&[(name, text)]);
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
        for call in [
            format!("grade --solution {name}"),
            format!("grade -- ./{name}"),
        ] {
            folder.run(&call, ONE).says(cause).exits(2);
        }
    }
}

#[test]
fn an_executable_script_runs_with_or_without_its_first_line() {
    let folder = Folder::with(&[("a.x", "#!/bin/sh\necho '! AAAA'"), ("b", "echo '! AAAA'")]);
    folder.shell("chmod +x a.x b").exits(0);
    for name in ["a.x", "b"] {
        assert_lines(&grade(&folder, name, &[]), &["0"]);
    }
}

#[test]
fn rust_gets_no_nightly_features_from_our_own_environment() {
    let source = "#![feature(never_type)]\nfn main() { println!(\"! AAAA\") }";
    let folder = Folder::with(&[("a.rs", source)]);
    let own = Run::of(
        folder
            .program("rustc")
            .arg("a.rs")
            .env_remove("RUSTC_BOOTSTRAP"),
        "",
    );
    // A nightly compiler takes it either way.
    grade(&folder, "a.rs", &[("RUSTC_BOOTSTRAP", "1")]).exits(own.status);
}

#[test]
fn a_solution_without_its_option_is_told_of_it() {
    let folder = Folder::with(&[
        ("v2.cpp", "int main() {}"),
        ("one.in", ONE),
        ("run", "#!/bin/sh"),
    ]);
    for call in [
        "grade v2.cpp",
        "grade one.in v2.cpp",
        "grade v2.cpp one.in",
        "score v2.cpp",
        "hunt -s 2 v2.cpp",
    ] {
        folder.run(call, "").says("`--solution v2.cpp`").exits(2);
    }
    folder
        .run("grade run", "")
        .says("`--solution run`")
        .exits(2);
    folder
        .run("score class", "")
        .says("`--solution class`")
        .exits(2);
    assert!(
        !folder
            .run("bounds v2.cpp", "")
            .stderr
            .contains("--solution")
    );
}

#[test]
fn a_function_alone_is_told_to_speak_the_protocol() {
    let folder = Folder::with(&[("a.rs", "fn olumsuz_cekirge() {}")]);
    grade(&folder, "a.rs", &[])
        .says("a `main` that speaks the text protocol")
        .exits(1);
}
