//! Which class of a Java file runs, in how much memory, and under which virtual machine.

use std::os::unix::fs::symlink;
use std::process::Command;

use super::{Folder, ONE, THREE, assert_lines};
use crate::run::Run;

const RIGHT_MAIN: &str =
    "public static void main(String[] args) { System.out.println(\"! AAAA\"); }";
const WRONG_MAIN: &str =
    "public static void main(String[] args) { System.out.println(\"self-test\"); }";

fn grade(source: &str, test: &str) -> Run {
    let folder = Folder::with(&[("a.java", source)]);
    folder.run("grade --time-limit 60 --solution a.java", test)
}

#[test]
fn the_public_class_runs_whatever_else_has_a_main() {
    let source = format!(
        "class Fenwick {{ {WRONG_MAIN} }} class Main {{ {WRONG_MAIN} }}
         public class Solution {{
             public static class Inner {{ {WRONG_MAIN} }}
             static long big = 1L << 40; static double half = 0.5; static Runnable idle = () -> {{}};
             {RIGHT_MAIN}
         }}"
    );
    assert_lines(&grade(&source, ONE), &["0"]);
}

#[test]
fn with_no_public_class_the_first_that_has_a_main_runs() {
    let source = format!(
        "class Reader {{ static String name = \"main\"; static void load(String[] line) {{}} }}
         class Hidden {{ private static void main(String[] args) {{}} }}
         class Task {{ {RIGHT_MAIN} }} class Fenwick {{ {WRONG_MAIN} }}"
    );
    assert_lines(&grade(&source, ONE), &["0"]);
}

#[test]
fn garbage_is_not_used_memory_but_a_full_heap_is() {
    let source = "class Main {
        static int[][] memo;
        public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            int t = in.nextInt(), n = in.nextInt();
            if (n == 5) memo = new int[8000][10000];
            if (n == 6) new Thread(() -> memo = new int[8000][10000]).start();
            for (; n == 4 && t > 0; t--) {
                memo = null;
                memo = new int[4000][10000];
                System.out.println(\"! AAAA\");
            }
        }
    }";
    assert_lines(&grade(source, THREE), &["0"; 3]);
    for too_much in ["1 5 1 AAAAA", "1 6 1 AAAAAA"] {
        assert_lines(&grade(source, too_much), &["Memory limit exceeded"]);
    }
}

/// An older JDK must refuse it in its own words, so this holds with any.
#[test]
fn a_short_main_runs_from_java_25_on() {
    let version = Command::new("javac").arg("--version").output().unwrap();
    let version = String::from_utf8(version.stdout).unwrap();
    let mut numbers = version.split(|each: char| !each.is_ascii_digit());
    let major: u32 = numbers.find_map(|number| number.parse().ok()).unwrap();

    let run = grade("void main() { IO.readln(); IO.println(\"! AAAA\"); }", ONE);
    if major >= 25 {
        assert_lines(&run, &["0"]);
    } else {
        run.says("a.java:1: error").exits(1);
    }
}

#[test]
fn a_generic_class_an_enum_and_a_turkish_name_may_have_the_main() {
    let spread = RIGHT_MAIN.replace("[] args)", "... args) throws Exception");
    for source in [
        format!("public final class Çekirge<T extends Comparable<T>> {{ {spread} }}"),
        format!("enum Task {{ ONE; {RIGHT_MAIN} }}"),
    ] {
        let folder = Folder::with(&[("a.java", &source)]);
        let mut grade = folder.command("grade --time-limit 60 --solution a.java");
        assert_lines(&Run::of(grade.env("LC_ALL", "C"), ONE), &["0"]);
    }
}

#[test]
fn a_file_with_no_main_does_not_compile() {
    for source in ["class A { static void run() {} }", "// Nothing yet."] {
        grade(source, ONE).says("no class has").exits(1);
    }
}

/// It plays one combo, whose numbers `printf` writes.
const PRINTF: &str = "class A { public static void main(String[] args) {
    System.out.printf(\"? %d %d%n! AAAA%n\", 1, 0); } }";

fn grade_with_options(options: &str) -> Run {
    let folder = Folder::with(&[("a.java", PRINTF)]);
    let mut grade = folder.command("grade --time-limit 60 --solution a.java");
    Run::of(grade.env("JAVA_TOOL_OPTIONS", options), ONE)
}

#[test]
fn it_prints_the_same_digits_in_an_arabic_locale() {
    let run = grade_with_options("-Duser.language=ar -Duser.country=EG");
    assert_lines(&run, &["1"]);
}

#[test]
fn what_the_virtual_machine_says_is_no_message() {
    // The first goes through its log, and the second does not.
    for options in ["-Xlog:gc", "-XX:+PrintCommandLineFlags"] {
        assert_lines(&grade_with_options(options), &["1"]);
    }
}

#[test]
fn a_virtual_machine_that_cannot_start_is_not_the_solutions_fault() {
    let run = grade_with_options("-XX:+UseG1GC");
    run.says("Multiple garbage collectors").exits(3);
}

#[test]
fn the_java_beside_the_real_compiler_runs() {
    let folder = Folder::with(&[("a.java", PRINTF), ("bin/java", "#!/bin/sh\nexit 1")]);
    let real = folder.shell("chmod +x bin/java; command -v javac").stdout;
    symlink(real.trim_end(), folder.path("bin/javac")).unwrap();
    let path = format!("{}:{}", folder.path("bin").display(), env!("PATH"));
    for (variable, value) in [("JAVAC", "bin/javac"), ("PATH", &path)] {
        let mut grade = folder.command("grade --time-limit 60 --solution a.java");
        assert_lines(&Run::of(grade.env(variable, value), ONE), &["1"]);
    }
}
