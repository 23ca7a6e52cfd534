//! A problem package, in the legacy version of the Kattis format.

use std::fs;
use std::path::Path;

use grasshopper::game::{Size, Subtask};

use super::handout::{Handout, starter_kit};
use crate::commands::console::note;
use crate::judge::cpp::{HEADER, INTERACTOR, RELAY, RULES, STUB, VALIDATOR};
use crate::judge::suite;

pub const VERIFY: &str = "check the package with Kattis's problemtools:\nverifyproblem .";

/// A file that lies in `kattis/` just as it does in the package.
macro_rules! stored {
    ($path:literal) => {
        Handout::new($path, include_str!(concat!("kattis/", $path)))
    };
}

/// One of the project's examples, as a submission that must get `outcome`.
macro_rules! example {
    ($outcome:literal, $path:literal) => {
        submission(
            $outcome,
            $path,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/", $path)),
        )
    };
}

pub fn package() -> Vec<Handout> {
    let mut files = vec![
        stored!("problem.yaml"),
        stored!("problem_statement/problem.en.tex"),
        stored!("data/testdata.yaml"),
        stored!("data/sample/testdata.yaml"),
        stored!("data/sample/1.in"),
        stored!("data/sample/1.interaction"),
        Handout::new("data/sample/1.ans", ""),
        stored!("data/secret/testdata.yaml"),
        Handout::new("input_validators/validator/validator.cpp", VALIDATOR),
        Handout::new("input_validators/validator/rules.h", RULES),
        Handout::new("output_validators/interactor/interactor.cpp", INTERACTOR),
        Handout::new("output_validators/interactor/rules.h", RULES),
        // These join a submission's own files, and would replace one of the same name.
        Handout::new("include/cpp/cekirge_stub.cpp", STUB),
        Handout::new("include/cpp/relay.h", RELAY),
        Handout::new("include/cpp/cekirge.h", HEADER),
        example!("accepted", "full_score.cpp"),
        example!("partially_accepted", "steps/3_three_attacks.cpp"),
        stored!("submissions/partially_accepted/own_main.cpp"),
        stored!("submissions/wrong_answer/lower_case.cpp"),
        stored!("submissions/time_limit_exceeded/endless.cpp"),
        stored!("submissions/run_time_error/out_of_range.cpp"),
    ];
    files.extend(starter_kit("attachments"));
    for attacks in Size::ATTACKS {
        files.extend(group(attacks));
    }
    files
}

fn submission(outcome: &str, example: &str, source: &str) -> Handout {
    let name = example.rsplit('/').next().unwrap_or(example);
    Handout::new(format!("submissions/{outcome}/{name}"), source)
}

/// The tests of one subtask, and how they are scored.
fn group(attacks: usize) -> Vec<Handout> {
    let folder = format!("data/secret/group{attacks}");
    let tests = suite::subtask(attacks);
    let subtask = Subtask::of(tests[0].test.size());
    let points = subtask.max_points();
    let combos = subtask.full_score_combos();
    let settings = format!(
        "# Points fall as the count rises, so the worst count earns the least of the tests' points.\n\
         grader_flags: min\n\
         on_reject: break\n\
         range: 0 {points}\n\
         input_validator_flags: \"{attacks}\"\n\
         output_validator_flags: {points} {combos}\n"
    );

    let mut files = vec![Handout::new(format!("{folder}/testdata.yaml"), settings)];
    for entry in &tests {
        let test = Handout::test(&folder, entry);
        // The format wants an answer file, though the interactor reads none.
        files.push(Handout::new(test.path.with_extension("ans"), ""));
        files.push(test);
    }
    files
}

/// The folder's name is the problem's short name, of which the format allows few.
pub fn warn_of_bad_name(folder: &Path) {
    let folder = fs::canonicalize(folder).unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    if !name.chars().all(|it| matches!(it, 'a'..='z' | '0'..='9')) {
        note("note: rename the folder before you use it: Kattis allows only a to z and 0 to 9");
    }
}
