//! The parts of the Kattis package. `.ci/run` gives the whole to Kattis's own verifier.

use std::fs;

use grasshopper::game::test_file::Test;
use grasshopper::game::{Size, Subtask};

use super::{Folder, compile, exported, files_in};
use crate::run::Run;
use crate::support::size;

const EXPORT: &str = "export --format kattis .";
const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;

/// A package, with its interactor built.
pub struct Interactor(Folder);

pub struct Judged {
    /// All that the interactor told the solution.
    pub replies: String,
    /// Or else the message with which it was rejected.
    pub points: Result<f64, String>,
}

impl Interactor {
    pub fn build() -> Self {
        let folder = exported(EXPORT);
        compile(&folder, "output_validators/interactor/*.cpp -o interactor");
        Self(folder)
    }

    /// Judges a solution that writes `lines`, with the flags that the package has for this test.
    pub fn judge(&self, test: &Test, lines: &str) -> Judged {
        let folder = &self.0;
        let attacks = test.size().attacks();
        let flags = setting(folder, attacks, "output_validator_flags");
        folder.write("test.in", &test.to_string());
        let _ = fs::remove_file(folder.path("score.txt"));

        let mut command = folder.program(folder.path("interactor"));
        command.args(["test.in", "test.ans", "."]);
        let run = Run::of(command.args(flags.split(' ')), lines);
        let points = match run.status {
            ACCEPTED => Ok(folder.read("score.txt").trim().parse().unwrap()),
            REJECTED => Err(folder.read("judgemessage.txt")),
            _ => panic!("{run:#?}"),
        };
        let replies = run.stdout;
        Judged { replies, points }
    }
}

fn setting(package: &Folder, attacks: usize, key: &str) -> String {
    let settings = package.read(&format!("data/secret/group{attacks}/testdata.yaml"));
    let (_, rest) = settings.split_once(&format!("\n{key}: ")).unwrap();
    rest.lines().next().unwrap().into()
}

#[test]
fn the_package_has_the_suite_and_the_score() {
    let plain = exported("export .");
    let package = Folder::with(&[]);
    let run = package.run(EXPORT, "");
    run.says("rename the folder").exits(0);

    let mut tests = 0;
    for path in files_in(&plain) {
        let Some(test) = path.strip_prefix("./tests/subtask") else {
            assert_eq!(
                package.read(&format!("attachments/{path}")),
                plain.read(&path)
            );
            continue;
        };
        let input = format!("data/secret/group{test}");
        assert_eq!(package.read(&input), plain.read(&path));
        assert_eq!(package.read(&input.replace(".in", ".ans")), "");
        tests += 1;
    }
    assert_eq!(tests, 363);

    let statement = package.read("problem_statement/problem.en.tex");
    assert!(statement.contains("You are a grasshopper, and you fight an ant"));
    for attacks in Size::ATTACKS {
        let subtask = Subtask::of(size(4, attacks));
        let points = subtask.max_points();
        let row = format!("{attacks} & {points} & {} ", subtask.full_score_combos());
        assert!(statement.contains(&row), "no {row}");
        assert_eq!(setting(&package, attacks, "range"), format!("0 {points}"));
    }
}

#[test]
fn the_output_limit_has_room_for_any_legal_play() {
    let settings = exported(EXPORT).read("problem.yaml");
    let (_, limit) = settings.split_once("\n  output: ").unwrap();
    let mebibytes: usize = limit.trim().parse().unwrap();
    let longest_combo = format!("? 400{}\n", " 399".repeat(400));
    let answer = format!("! {}\n", "A".repeat(400));
    assert!(100 * (400 * longest_combo.len() + answer.len()) < mebibytes << 20);
}

#[test]
fn the_interactor_plays_the_sample_and_keeps_to_the_protocol() {
    let interactor = Interactor::build();
    let sample = Test::parse(interactor.0.read("data/sample/1.in").as_bytes()).unwrap();
    let interaction = interactor.0.read("data/sample/1.interaction");
    let side = |mark| -> String {
        let lines = interaction.split_inclusive('\n');
        lines.filter_map(|line| line.strip_prefix(mark)).collect()
    };
    let judged = interactor.judge(&sample, &side('>'));
    assert_eq!(judged.replies, side('<'));
    assert_eq!(judged.points, Ok(40.0));

    let loose = interactor.judge(&sample, "\u{FEFF}\r\n ?\t2  +0 2 \r\n\n? 0\n!  ACBA");
    assert_eq!(loose.replies, "1 4 3\n1\n0\n");
    assert_eq!(loose.points, Ok(40.0));

    for (lines, cause) in [
        ("", "ends before the answer"),
        ("ACBA\n", "is neither"),
        ("!ACBA\n", "is neither"),
        ("?\n", "count is not"),
        ("? 2 0\n1\n", "count is not"),
        ("? 1 0 0\n", "count is not"),
        ("? 2 0-0\n", "no integer"),
        ("? 1 0\0\n", "no integer"),
        ("? 1 4294967296\n", "Invalid button"),
        ("? 1 -99999999999999999999999\n", "Invalid button"),
        ("! ACBA 1\n", "Wrong answer"),
        ("! ACBA\n! ACBA\n", "goes on after"),
        (&" ".repeat(17 << 20), "longer than 16 MB"),
    ] {
        let message = interactor.judge(&sample, lines).points.unwrap_err();
        assert!(message.contains(cause), "no {cause:?} in {message:?}");
    }
}

#[test]
fn the_validator_takes_only_an_exact_test_of_its_group() {
    let package = exported(EXPORT);
    compile(&package, "input_validators/validator/*.cpp -o validator");
    let flag = setting(&package, 2, "input_validator_flags");
    let validate = |test: &str| {
        let mut validator = package.program(package.path("validator"));
        Run::of(validator.arg(flag.trim_matches('"')), test).status
    };
    assert_eq!(validate("2 4 2\nABAA\nAAAB\n"), ACCEPTED);
    for test in [
        "1 4 3\nABCA\n",
        "1 4 2\nAAAA\n",
        "1 4 2\nabaa\n",
        "1 4 2\nABAA",
        "1 4 2\r\nABAA\r\n",
        "01 4 2\nABAA\n",
    ] {
        assert_eq!(validate(test), REJECTED, "{test:?}");
    }
}

#[test]
fn the_stub_plays_a_submission_that_prints() {
    let package = exported(EXPORT);
    let skeleton = package.read("attachments/solution.cpp");
    let chatty = skeleton.replace("const int damage", "puts(\"? 0\"); const int damage");
    assert_ne!(chatty, skeleton);
    package.write("chatty.cpp", &format!("#include <cstdio>\n{chatty}"));
    compile(
        &package,
        "-I include/cpp include/cpp/*.cpp chatty.cpp -o chatty",
    );

    let run = package.run("grade --time-limit 60 -- ./chatty", "2 6 3 ABCBBA AACCBB");
    assert_eq!(run.exits(0), "5\n5\n");
}
