//! Python, which runs from copies.

use super::{Folder, ONE, THREE, assert_lines};
use crate::run::Run;

const GRADE: &str = "grade --time-limit 60 --solution a.py";

#[test]
fn a_file_with_only_the_function_is_shown_lines_that_make_it_work() {
    let source = "def olumsuz_cekirge(N, S):\n    return 'A' * N * kombo([0])\n";
    let folder = Folder::with(&[("a.py", source)]);
    let run = folder.run(GRADE, ONE);
    assert_lines(
        run.says("must speak the text protocol"),
        &["Protocol error"],
    );

    let lines = run
        .stderr
        .lines()
        .filter_map(|line| line.strip_prefix("    "));
    let lines: Vec<&str> = lines.collect();
    folder.write("a.py", &(source.to_string() + &lines.join("\n")));
    assert_lines(&folder.run(GRADE, THREE), &["1"; 3]);
}

#[test]
fn the_text_at_the_start_is_judged_whatever_becomes_of_the_files() {
    // The first process spoils both files and crashes, so a second one is started.
    let source = "import os, answer
if input().startswith('2'):
    os.remove(os.environ['MINE'] + '/answer.py')
    open(os.environ['MINE'] + '/a.py', 'w').write('spoilt')
    exit(1)
print(answer.LINE)";
    let folder = Folder::with(&[("in/a.py", source), ("in/answer.py", "LINE = '! AAAA'")]);
    let call = "grade --time-limit 60 --solution in/a.py";
    let run = Run::of(
        folder.command(call).env("MINE", folder.path("in")),
        "2 4 1 AAAA AAAA",
    );
    assert_lines(&run, &["Runtime error", "0"]);
    assert_eq!(folder.read("in/a.py"), "spoilt");
    assert!(!folder.path("in/answer.py").exists());
}

#[test]
fn it_runs_as_if_python_had_been_given_the_file() {
    let source = "\u{FEFF}import pickle, tools.line
class Own: pass
pickle.dumps(Own())
if __name__ == '__main__': print(tools.line.LINE, flush=True)
sys.exit(0)";
    let folder = Folder::with(&[
        ("9:30/a.py", source),
        ("9:30/encodings.py", "Python needs its own to start"),
        ("9:30/tools/line.py", "LINE = '! AAAA'"),
    ]);
    let run = folder.run("grade --time-limit 60 --solution 9:30/a.py", ONE);
    assert_lines(&run, &["Runtime error"]);
    run.says("after the last answer")
        .says("/a.py\", line 5, in <module>\n  |     sys.exit(0)")
        .says("NameError");
}
