//! The target `simulator`: on any combos, legal or not, the simulator agrees with the naive rules.

use std::fmt;
use std::iter::repeat_n;

use arbitrary::{Arbitrary, Unstructured};

use super::naive;
use super::target::{Input, Target};
use crate::game::{Secret, Simulator};
use crate::solver::Guard;
use crate::testkit::generate::tape::Tape;
use crate::testkit::{Controller, recipe};

/// Enough to pass the combo limit, and to see that its verdict stays.
const MOST_COMBOS: usize = 404;

/// The input: a whole scenario, written out in advance.
#[derive(Clone)]
pub struct Script {
    secret: Secret,
    steps: Vec<Step>,
    answer: String,
}

/// One combo, played `times` times.
#[derive(Clone, Debug)]
struct Step {
    times: usize,
    /// Each button, and how often it is pressed in a row.
    runs: Vec<(usize, usize)>,
}

/// The oracle: every reply, the transcript and the verdict agree with the naive rules. It returns
/// the verdict.
pub fn check(script: &Script) -> String {
    let size = script.secret.size();
    let letters = script.secret.to_string();
    let mut simulator = Simulator::recording(&script.secret);
    let mut controller = Controller::new(&script.secret, &[], Guard::None);
    let mut legal = 0;
    let mut first_fault = None;
    for combo in script.combos() {
        let fault = naive::fault(size.buttons(), legal + 1, &combo);
        let expected = match first_fault.or(fault) {
            Some(line) => Err(line.to_string()),
            None => Ok(naive::damage(letters.as_bytes(), size.attacks(), &combo)),
        };
        let reply = simulator.play(&combo).map_err(|fault| fault.to_string());
        assert_eq!(reply, expected, "the simulator's reply");
        // The kit's controller counts by runs, and does not keep a fault.
        if first_fault.is_none() {
            let reply = controller.reply(&combo).map_err(|fault| fault.to_string());
            assert_eq!(reply, expected, "the controller's reply");
        }
        first_fault = first_fault.or(fault);
        if let Ok(damage) = expected {
            let turn = &simulator.transcript()[legal];
            let hits = naive::hits(letters.as_bytes(), size.attacks(), &combo);
            assert_eq!(turn.buttons, combo, "the transcript's buttons");
            assert_eq!(turn.hits, hits, "the transcript's hits");
            assert_eq!(turn.damage, damage, "the transcript's damage");
            legal += 1;
        }
    }
    let expected = match first_fault {
        Some(line) => line.to_string(),
        None => naive::verdict(&letters, legal, &script.answer),
    };
    let verdict = match simulator.answer(&script.answer) {
        Ok(combos) => combos.to_string(),
        Err(fault) => fault.to_string(),
    };
    assert_eq!(verdict, expected, "the verdict");
    verdict
}

impl Script {
    fn combos(&self) -> impl Iterator<Item = Vec<usize>> {
        self.steps.iter().flat_map(|step| {
            let runs = step.runs.iter();
            let combo = runs.flat_map(|&(button, presses)| repeat_n(button, presses));
            repeat_n(combo.collect(), step.times)
        })
    }

    /// Decodes fuzz bytes, with many values at the limits. Stored inputs depend on the decoding,
    /// so it must not change.
    pub fn decode(bytes: &[u8]) -> Self {
        let input = &mut Tape(bytes);
        let secret = recipe(input).secret(&mut Tape(&[]));
        let buttons = secret.size().buttons();
        let mut answer = secret.to_string();
        let flaw = input.byte();
        let place = input.u16();
        let place = usize::from(place) % buttons;
        match flaw % 8 {
            0..4 => {}
            4 => answer.truncate(place),
            5 => answer.push('A'),
            6 => answer.make_ascii_lowercase(),
            _ => answer.replace_range(place..=place, ["A", "B", "C", "D", "E"][place % 5]),
        }

        let mut steps = Vec::new();
        let mut combos = 0;
        while !input.is_empty() && combos < MOST_COMBOS {
            let times = near_limit(input.byte()).min(MOST_COMBOS - combos);
            let run_count = input.within(0..=7);
            let run = |_| {
                let button = input.u16();
                let presses = input.byte();
                let button = match button % 64 {
                    61 => buttons - 1,
                    62 => buttons,
                    63 => usize::MAX - usize::from(button / 64),
                    _ => usize::from(button / 64) % buttons,
                };
                (button, near_limit(presses))
            };
            let runs = (0..run_count).map(run).collect();
            steps.push(Step { times, runs });
            combos += times;
        }
        Self {
            secret,
            steps,
            answer,
        }
    }
}

/// Most often 1 to 3, and otherwise 394 to 401.
fn near_limit(byte: u8) -> usize {
    match usize::from(byte) {
        small @ ..232 => 1 + small % 3,
        large => 394 + large % 8,
    }
}

impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "secret {}", self.secret)?;
        for step in &self.steps {
            write!(out, "play {}×:", step.times)?;
            for (button, presses) in &step.runs {
                write!(out, " {button}×{presses}")?;
            }
            writeln!(out)?;
        }
        write!(out, "answer {}", self.answer)
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl<'a> Arbitrary<'a> for Script {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        input.bytes(input.len()).map(Self::decode)
    }
}

pub(super) const TARGET: Target = Target {
    name: "simulator",
    input: Input::Bytes {
        describe: |bytes| Script::decode(bytes).to_string(),
        check: |bytes| _ = check(&Script::decode(bytes)),
    },
};
