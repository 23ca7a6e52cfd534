//! A stack overflow is named as one where the runtime says so, and nothing else is.

use super::{Folder, ONE};
use crate::run::Run;

const OVERFLOW: &str = "a stack overflow";

fn grade(name: &str, source: &str, options: &str) -> Run {
    let call = format!("grade --time-limit 60 --solution {name} {options}");
    let run = Folder::with(&[(name, source)]).run(call.trim_end(), ONE);
    run.exits(1);
    run
}

const ENDLESS_C: &str = "int dive(int n) { volatile char frame[200]; frame[0] = n; \
    return dive(n + 1) + frame[0]; }\nint main() { return dive(0); }";

#[test]
fn endless_recursion_in_c_is_suggested() {
    for options in ["", "--memory-limit 8", "--sanitize"] {
        grade("a.c", ENDLESS_C, options).says("recursion");
    }
}

#[test]
fn a_bad_pointer_or_a_full_heap_is_no_stack_overflow() {
    for (megabytes, verdict) in [(1, "Runtime error"), (400, "Memory limit exceeded")] {
        let source = format!(
            "volatile char heap[{megabytes} << 20], *volatile nowhere;
             int main() {{ for (int i = 0; i < sizeof heap; i += 64) heap[i] = 1; *nowhere = 1; }}"
        );
        let run = grade("a.c", &source, "");
        assert!(!run.says(verdict).stderr.contains(OVERFLOW), "{run:?}");
    }
}

#[test]
fn endless_recursion_in_a_rust_thread_is_named() {
    let source = "fn dive(n: u64) -> u64 { std::hint::black_box(dive(n + 1)) + 1 }
                  fn main() { std::thread::spawn(|| dive(0)).join().unwrap(); }";
    grade("a.rs", source, "").says("That is a stack overflow");
}

#[test]
fn endless_recursion_in_python_is_named() {
    grade("a.py", "def dive(): dive()\ndive()", "").says("That is a stack overflow");
}

#[test]
fn endless_recursion_in_java_is_suggested() {
    let source = "class A { static int dive(int n) { return dive(n + 1) + 1; }
                  public static void main(String[] args) { dive(0); } }";
    grade("a.java", source, "").says("recursion");
}
