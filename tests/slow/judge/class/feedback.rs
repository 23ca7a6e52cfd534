//! The text that each pupil gets.

use std::path::Path;

use super::{ALL_A, CRASH, Folder, SCORE, mark};

#[test]
fn it_has_the_best_file_first_and_each_kind_of_failure_once() {
    let by_attacks = "if input().endswith('3'): print('! A')\nraise ValueError('lost')";
    let folder = Folder::with(&[
        ("class/Ada/gcd.c", "int gcd() { return undeclared; }"),
        ("class/Ada/src/a.py", by_attacks),
        ("class/Bo/a.py", CRASH),
    ]);
    let run = folder.run(&format!("{SCORE} --feedback out --solution class"), "");
    assert!(run.exits(1).contains("Runtime error (best of 2 files)\n"));
    assert_eq!(run.stderr, "2 pupils: 2 judged, 0 not judged\n");

    let text = folder.read("out/Ada.txt");
    let (best, other) = text.split_once("== gcd.c\n").expect(&text);
    assert!(best.contains("The best is src/a.py"), "{text}");
    assert!(best.contains("total                         0.00     100"));
    assert_eq!(best.matches("exited with status 1").count(), 1, "{text}");
    assert_eq!(best.matches(" is wrong: ").count(), 1, "{text}");
    assert!(other.contains("undeclared"), "{text}");
    assert!(
        !text.contains("class/") && !text.contains("a folder"),
        "{text}"
    );
}

#[test]
fn each_pupils_file_is_this_runs_and_nothing_of_the_teachers_is_lost() {
    let annotated = "Feedback for Ada\n\n== a.py\nSee me after class.";
    let kept = [
        ("out/Bo.txt", "my own"),
        ("out/Cy.txt", "Feedback for Cy\n"),
    ];
    let folder = Folder::with(&kept);
    folder.write("out/Ada.txt", annotated);
    folder.write("out/Ada-2.txt", "Feedback for Ada\r\n");
    folder.write("class/Bo.py", CRASH);
    for (source, verdict) in [("int main() { return 7; }", "Runtime error"), (ALL_A, "OK")] {
        folder.write("class/Ada.c", source);
        mark(&folder, "--feedback out")
            .says("out/Bo-2.txt")
            .exits(1);
        assert!(
            folder
                .read("out/Ada.txt")
                .contains(&format!("  {verdict}\n"))
        );
        let listed = folder.shell("LC_ALL=C ls out");
        assert_eq!(listed.exits(0), "Ada.txt\nBo-2.txt\nBo.txt\nCy.txt\n");
    }
    assert_eq!(folder.read("out/.earlier/Ada.txt"), annotated);
    for (name, text) in kept {
        assert_eq!(folder.read(name), text);
    }
}

#[test]
fn its_command_replays_on_the_pupils_own_machine() {
    // It fails only in the second scenario of the coach's own test.
    let source = ALL_A.replace(
        "while (t--) {",
        "while (t--) { if (n == 77 && !t) return 7;",
    );
    let source = source.replace("return 1;", "return 1; if (t == 1) n += n == 77;");
    let test = format!("2 77 1 {0} {0}", "A".repeat(77));
    let coach = Folder::with(&[("class/Ada/my try.c", &source), ("own.in", &test)]);
    let call = format!("{SCORE} -s 1 --test own.in --feedback out --solution class");
    coach.run(&call, "").exits(1);
    let text = coach.read("out/Ada.txt");
    let (_, replay) = text.split_once("To replay the whole test: ").unwrap();

    let pupil = Folder::with(&[("my try.c", &source)]);
    let installed = Path::new(env!("CARGO_BIN_EXE_grasshopper"))
        .parent()
        .unwrap();
    let installed = shlex::try_quote(installed.to_str().unwrap()).unwrap();
    let script = format!("PATH={installed}:$PATH; {}", replay.lines().next().unwrap());
    assert_eq!(pupil.shell(&script).exits(1), "0\nRuntime error\n");
}

#[test]
fn a_folder_that_cannot_be_made_fails_before_any_marking() {
    let folder = Folder::with(&[("class/Ada/a.py", CRASH), ("taken", "")]);
    let run = mark(&folder, "--feedback taken");
    assert_eq!(run.says("cannot write feedback into taken").exits(3), "");
}
