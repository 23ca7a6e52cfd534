//! What `export` hands out, and its grader beside the simulator.

use std::fmt::Write;
use std::fs;

use grasshopper::game::Simulator;
use grasshopper::testkit::Family;
use grasshopper::unstable::draw::{generate, rng};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::{Folder, WRONG};
use crate::needs::needs;
use crate::run::Run;
use crate::support::{in_repo, seeded, size};

const BUILD: &str = "g++ -std=c++11 -Wall -Wextra -Werror grader.cpp solution.cpp -o solution";

#[test]
fn the_printed_command_plays_the_skeleton_and_the_tests_are_the_suite() {
    needs!("g++");
    let folder = Folder::with(&[]);
    let export = folder.run("export out", "");
    let play = export.exits(0).lines().last().unwrap();
    let played = folder.shell(&format!("cd out && {play}"));
    assert!(played.exits(0).lines().all(|line| line == "0"));
    assert!(!played.stdout.is_empty());

    for attacks in 1..=4 {
        let listed = fs::read_dir(folder.path(&format!("out/tests/subtask{attacks}"))).unwrap();
        let mut files: Vec<_> = listed.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        let suite = |number| folder.run(&format!("gen -s {attacks} --suite {number}"), "");
        for number in [1, 10, files.len()] {
            let exported = fs::read_to_string(&files[number - 1]).unwrap();
            assert_eq!(suite(number).exits(0), exported);
        }
        suite(files.len() + 1).says("must be from 1 to").exits(2);
    }
}

#[test]
fn nothing_is_overwritten() {
    let mine = ["solution.cpp", "tests/subtask1/01-small-n4.in"];
    let folder = Folder::with(&mine.map(|name| (name, "mine")));
    std::os::unix::fs::symlink("elsewhere", folder.path("cekirge.h")).unwrap();
    let first = folder.run("export .", "");
    first.says("kept your ./solution.cpp").exits(0);
    let again = folder.run("export .", "");
    assert!(again.exits(0).starts_with("Wrote 0 of "));
    assert_eq!(again.stderr, first.stderr);
    assert_eq!(mine.map(|name| folder.read(name)), ["mine"; 2]);
    assert!(folder.path("grader.cpp").exists() && !folder.path("elsewhere").exists());
    folder
        .run("export solution.cpp", "")
        .says("not a folder")
        .exits(2);
}

fn exported_with(solution: &str) -> Folder {
    let folder = Folder::with(&[(
        "solution.cpp",
        &fs::read_to_string(in_repo(solution)).unwrap(),
    )]);
    folder.run("export .", "").exits(0);
    folder.shell(BUILD).exits(0);
    folder
}

/// A combo's presses, and how often it is played. A press is a button, wrapped around to one that
/// exists, or else the distance of one that does not from those that do.
type Repeated = (Vec<Result<usize, i32>>, usize);

fn repeated_combo() -> impl Strategy<Value = Repeated> {
    let legal = || (0..400_usize).prop_map(Ok);
    let any_press = prop_oneof![6 => legal(), 1 => (-2..2).prop_map(Err)];
    let presses = prop_oneof![
        12 => prop::collection::vec(legal(), 0..12),
        2 => prop::collection::vec(legal(), 399..=401),
        1 => prop::collection::vec(any_press.clone(), 1..6),
        1 => prop::collection::vec(any_press, 401),
    ];
    prop_oneof![
        5 => (presses, Just(1)),
        1 => (prop::collection::vec(legal(), 0..3), 398..=400_usize),
    ]
}

#[test]
fn the_grader_agrees_with_the_simulator() {
    needs!("g++");
    let folder = exported_with("tests/solutions/scripted.cpp");
    let scenario = (prop::collection::vec(repeated_combo(), 0..4), 0..8_usize);
    let buttons = prop_oneof![4..8_usize, 4..=400_usize, Just(400)];
    let games = (
        buttons,
        1..=4_usize,
        any::<u64>(),
        prop::collection::vec(scenario, 1..8),
    );
    let result = TestRunner::new(seeded(200)).run(&games, |(buttons, attacks, seed, scenarios)| {
        let test = generate(
            Family::ALL,
            size(buttons, attacks),
            scenarios.len(),
            &mut rng(seed),
        );
        let [mut script, mut replies, mut verdicts] = [const { String::new() }; 3];
        for (secret, (combos, slip)) in test.secrets().iter().zip(scenarios) {
            let right = secret.to_string();
            let slips = [
                format!("{right}A"),
                right[..buttons - 1].into(),
                right.to_lowercase(),
            ];
            let answer = slips.get(slip).unwrap_or(&right);
            let count: usize = combos.iter().map(|(_, times)| times).sum();
            writeln!(script, "{answer} {count}")?;
            let mut simulator = Simulator::new(secret);
            for presses in combos
                .iter()
                .flat_map(|(presses, times)| vec![presses; *times])
            {
                let combo = Vec::from_iter(presses.iter().map(|press| match *press {
                    Ok(button) => (button % buttons) as i32,
                    Err(below @ ..0) => below,
                    Err(above) => buttons as i32 + above,
                }));
                writeln!(script, "{}", combo.len())?;
                combo
                    .iter()
                    .try_for_each(|button| write!(script, "{button} "))?;
                let unsigned = Vec::from_iter(combo.iter().map(|&button| button as usize));
                if let Ok(damage) = simulator.play(&unsigned) {
                    writeln!(replies, "{damage}")?;
                }
            }
            match simulator.answer(answer) {
                Ok(combos) => writeln!(verdicts, "{combos}")?,
                Err(fault) => writeln!(verdicts, "{fault}")?,
            }
        }
        folder.write("script", &script);
        let mut grader = folder.program(folder.path("solution"));
        let run = Run::of(grader.env("SCRIPT", "script"), test.to_string());
        prop_assert_eq!((run.status, run.stdout, run.stderr), (0, verdicts, replies));
        Ok(())
    });
    result.unwrap();
}

#[test]
fn the_grader_reads_a_test_as_the_judge_does() {
    needs!("g++");
    let folder = Folder::with(&[]);
    folder.run("export .", "").exits(0);
    folder.shell(BUILD).exits(0);
    let grade = |test: &[u8]| Run::of(&mut folder.program(folder.path("solution")), test);
    let saved = "\u{FEFF}2\t4 2\r\n\r\nabaa  \rAAAB";
    assert_eq!(grade(saved.as_bytes()).exits(0), format!("1\n{WRONG}\n"));
    for (test, cause) in [
        (&b"\xFF\xFE1\0"[..], "UTF-16"),
        (b"", "T must be"),
        (b"1 401 2", "N must be"),
        (b"1 4 5", "S must be"),
        (b"2 4 2 ABAA", "secret 2 is missing"),
        (b"1 4 2 ABA", "must have N letters"),
        (b"1 4 2 ABCA", "may have only AB"),
        (b"1 4 2 BAAA", "must start with A"),
        (b"1 4 2 AAAA", "must have each of AB"),
        (b"1 4 2 ABAA ABAA", "more than T secrets"),
    ] {
        assert_eq!(grade(test).says(cause).exits(2), "");
    }
}
