//! The C++ copy of the rules beside the simulator, in the grader and in the interactor.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fs;

use grasshopper::game::test_file::Test;
use grasshopper::game::{Fault, Secret, Simulator, Subtask};
use grasshopper::testkit::Family;
use grasshopper::testkit::generate::{generate, rng};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::kattis::Interactor;
use super::{BUILD, compile, exported};
use crate::run::Run;
use crate::support::{in_repo, seeded, size};

#[derive(Clone, Copy, Debug)]
enum Press {
    /// It is wrapped around to a button that exists.
    Legal(usize),
    /// So far below 0, or so far above the first button that does not exist.
    Outside(i32),
}

/// A combo, and how often it is played.
#[derive(Clone, Debug)]
struct Repeated {
    presses: Vec<Press>,
    times: usize,
}

#[derive(Clone, Copy, Debug)]
enum Answer {
    Right,
    TooLong,
    TooShort,
    LowerCase,
    /// One letter is wrong, at a button that is wrapped around like a press.
    WrongAt(usize),
}

/// What a solution does in one scenario.
#[derive(Clone, Debug)]
struct Script {
    combos: Vec<Vec<i32>>,
    answer: String,
}

/// What the simulator makes of a script.
struct Ruling {
    replies: String,
    verdict: Result<usize, Fault>,
}

#[derive(Clone, Debug)]
struct Game {
    test: Test,
    scripts: Vec<Script>,
}

fn repeated_combo() -> impl Strategy<Value = Repeated> {
    let legal = || (0..400_usize).prop_map(Press::Legal);
    let any_press = prop_oneof![6 => legal(), 1 => (-2..2).prop_map(Press::Outside)];
    let presses = prop_oneof![
        12 => prop::collection::vec(legal(), 0..12),
        2 => prop::collection::vec(legal(), 399..=401),
        1 => prop::collection::vec(any_press.clone(), 1..6),
        1 => prop::collection::vec(any_press, 401),
    ];
    let repeated = prop_oneof![
        5 => (presses, Just(1)),
        1 => (prop::collection::vec(legal(), 0..3), 398..=400_usize),
        // Around the counts for full score.
        1 => (prop::collection::vec(legal(), 0..3), 40..=130_usize),
    ];
    repeated.prop_map(|(presses, times)| Repeated { presses, times })
}

fn game() -> impl Strategy<Value = Game> {
    let answer = prop_oneof![
        12 => Just(Answer::Right),
        1 => Just(Answer::TooLong),
        1 => Just(Answer::TooShort),
        1 => Just(Answer::LowerCase),
        1 => (0..400_usize).prop_map(Answer::WrongAt),
    ];
    let scenario = (prop::collection::vec(repeated_combo(), 0..4), answer);
    let scenarios = prop::collection::vec(scenario, 1..8);
    let buttons = prop_oneof![4..8_usize, 4..=400_usize, Just(400)];
    let choices = (buttons, 1..=4_usize, any::<u64>(), scenarios);
    choices.prop_map(|(buttons, attacks, seed, scenarios)| {
        let size = size(buttons, attacks);
        let test = generate(Family::ALL, size, scenarios.len(), &mut rng(seed));
        let mut scripts = Vec::new();
        for (secret, (combos, answer)) in test.secrets().iter().zip(scenarios) {
            scripts.push(Script::new(secret, &combos, answer));
        }
        Game { test, scripts }
    })
}

impl Script {
    fn new(secret: &Secret, repeated: &[Repeated], answer: Answer) -> Self {
        let buttons = secret.size().buttons();
        let button = |press: &Press| match *press {
            Press::Legal(button) => (button % buttons) as i32,
            Press::Outside(below @ ..0) => below,
            Press::Outside(above) => buttons as i32 + above,
        };
        let mut combos = Vec::new();
        for Repeated { presses, times } in repeated {
            let combo: Vec<i32> = presses.iter().map(button).collect();
            combos.extend(vec![combo; *times]);
        }

        let mut letters = secret.to_string();
        match answer {
            Answer::Right => {}
            Answer::TooLong => letters.push('A'),
            Answer::TooShort => letters.truncate(buttons - 1),
            Answer::LowerCase => letters.make_ascii_lowercase(),
            Answer::WrongAt(button) => {
                let place = button % buttons..=button % buttons;
                let other = if &letters[place.clone()] == "A" {
                    "B"
                } else {
                    "A"
                };
                letters.replace_range(place, other);
            }
        }
        Self {
            combos,
            answer: letters,
        }
    }

    /// Each combo as its count and its buttons, on a line that starts with `start`.
    fn combo_lines(&self, start: &str) -> String {
        let mut text = String::new();
        for combo in &self.combos {
            let buttons: Vec<String> = combo.iter().map(i32::to_string).collect();
            text += &format!("{start}{} {}\n", combo.len(), buttons.join(" "));
        }
        text
    }

    fn ruling(&self, secret: &Secret) -> Ruling {
        let mut simulator = Simulator::new(secret);
        let mut replies = String::new();
        for combo in &self.combos {
            let buttons: Vec<usize> = combo.iter().map(|&button| button as usize).collect();
            if let Ok(damage) = simulator.play(&buttons) {
                replies += &format!("{damage}\n");
            }
        }
        let verdict = simulator.answer(&self.answer);
        Ruling { replies, verdict }
    }

    /// How the message for a wrong answer starts.
    fn mistake(&self, secret: &Secret) -> String {
        let right = secret.to_string();
        let mut pairs = right.chars().zip(self.answer.chars());
        match pairs.position(|(expected, given)| expected != given) {
            Some(button) => format!("button {button} is wrong"),
            None => format!("the answer's length is {}", self.answer.len()),
        }
    }
}

#[test]
fn the_grader_agrees_with_the_simulator() {
    let folder = exported("export .");
    let scripted = in_repo("tests/solutions/scripted.cpp");
    fs::copy(scripted, folder.path("solution.cpp")).unwrap();
    compile(&folder, BUILD);

    let result = TestRunner::new(seeded(200)).run(&game(), |Game { test, scripts }| {
        let mut text = String::new();
        for script in &scripts {
            text += &format!("{} {}\n", script.answer, script.combos.len());
            text += &script.combo_lines("");
        }
        folder.write("script", &text);
        let mut grader = folder.program(folder.path("solution"));
        let run = Run::of(grader.env("SCRIPT", "script"), test.to_string());

        // Standard error has the replies, which the solution logs, and the cause of each fault.
        let mut errors = run.stderr.lines();
        let mut verdicts = String::new();
        for (index, (secret, script)) in test.secrets().iter().zip(&scripts).enumerate() {
            let ruling = script.ruling(secret);
            for reply in ruling.replies.lines() {
                prop_assert_eq!(errors.next(), Some(reply));
            }
            let fault = match ruling.verdict {
                Ok(combos) => {
                    verdicts += &format!("{combos}\n");
                    continue;
                }
                Err(fault) => fault,
            };
            verdicts += &format!("{fault}\n");
            let cause = match fault {
                Fault::WrongAnswer => script.mistake(secret),
                _ => format!("combo {} ", ruling.replies.lines().count() + 1),
            };
            let start = format!("scenario {}: {cause}", index + 1);
            let line = errors.next().unwrap_or_default();
            prop_assert!(line.starts_with(&start), "{line:?} is not {start:?}");
        }
        prop_assert_eq!(errors.next(), None);
        prop_assert_eq!(run.status, 0);
        prop_assert_eq!(&run.stdout, &verdicts);
        Ok(())
    });
    result.unwrap();
}

/// How a test ends for the interactor.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Ending {
    AllPoints,
    FewerPoints,
    Rejected(Fault),
}

#[test]
fn the_interactor_agrees_with_the_simulator_and_the_score() {
    let interactor = Interactor::build();
    let endings = RefCell::new(HashSet::new());

    let result = TestRunner::new(seeded(200)).run(&game(), |Game { test, scripts }| {
        let mut lines = String::new();
        for script in &scripts {
            lines += &script.combo_lines("? ");
            lines += &format!("! {}\n", script.answer);
        }
        let judged = interactor.judge(&test, &lines);

        let mut replies = test.to_string().lines().next().unwrap().to_string() + "\n";
        let mut worst = 0;
        for (index, (secret, script)) in test.secrets().iter().zip(&scripts).enumerate() {
            let ruling = script.ruling(secret);
            replies += &ruling.replies;
            match ruling.verdict {
                Ok(combos) => worst = worst.max(combos),
                Err(fault) => {
                    prop_assert_eq!(judged.replies, replies);
                    let message = judged.points.expect_err("it has a fault");
                    let start = format!("scenario {}: {fault}", index + 1);
                    prop_assert!(message.starts_with(&start), "{message:?} is not {start:?}");
                    endings.borrow_mut().insert(Ending::Rejected(fault));
                    return Ok(());
                }
            }
        }
        prop_assert_eq!(judged.replies, replies);
        let subtask = Subtask::of(test.size());
        let points = judged.points.expect("it has no fault");
        prop_assert!((points - subtask.points(worst)).abs() < 1e-9, "{points}");
        if worst <= subtask.full_score_combos() {
            endings.borrow_mut().insert(Ending::AllPoints);
        } else if points > 0.1 {
            endings.borrow_mut().insert(Ending::FewerPoints);
        }
        Ok(())
    });
    result.unwrap();
    assert_eq!(endings.borrow().len(), 6, "the games miss one: {endings:?}");
}
