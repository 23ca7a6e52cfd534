//! Any combos, legal or not, played on the simulator and on the naive rules.

use std::fmt;

use super::naive;
use crate::solver::Guard;
use crate::testkit::generate::tape::Tape;
use crate::testkit::{Controller, Failure, recipe};

use crate::game::{Secret, Simulator};

/// Enough to pass the combo limit, and to see that its verdict stays.
const MOST_COMBOS: usize = 404;

/// A whole scenario, written out in advance.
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

impl Script {
    /// Decodes fuzz bytes, with many values at the limits. Stored inputs depend on the decoding,
    /// so it must not change.
    pub fn decode(bytes: &[u8]) -> Self {
        Self::take(&mut Tape(bytes))
    }

    fn take(input: &mut Tape) -> Self {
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

    /// Every reply, the transcript and the verdict agree with the naive rules. Returns the verdict.
    pub fn check(&self) -> Result<String, Failure> {
        let size = self.secret.size();
        let letters = self.secret.to_string();
        let mut simulator = Simulator::recording(&self.secret);
        let mut controller = Controller::new(&self.secret, &[], Guard::None);
        let mut legal = 0;
        let mut first_fault = None;
        for step in &self.steps {
            let presses = step.runs.iter().map(|&(button, count)| vec![button; count]);
            let combo = presses.collect::<Vec<_>>().concat();
            for _ in 0..step.times {
                let fault = naive::fault(size.buttons(), legal + 1, &combo);
                let hits = match first_fault.or(fault) {
                    Some(line) => Err(line.to_string()),
                    None => Ok(naive::hits(letters.as_bytes(), size.attacks(), &combo)),
                };
                let expected = hits
                    .clone()
                    .map(|hits| hits.into_iter().filter(|&hit| hit).count());
                let reply = simulator.play(&combo).map_err(|fault| fault.to_string());
                Failure::unless_equal("wrong reply", &reply, &expected)?;
                // The kit's controller counts by runs, and does not keep a fault.
                if first_fault.is_none() {
                    let reply = controller.reply(&combo).map_err(|fault| fault.to_string());
                    Failure::unless_equal("wrong reply from the controller", &reply, &expected)?;
                }
                first_fault = first_fault.or(fault);
                if let (Ok(hits), Ok(damage)) = (hits, expected) {
                    let turn = simulator.transcript().get(legal);
                    let recorded = turn.map(|turn| (&turn.buttons, &turn.hits, turn.damage));
                    Failure::unless_equal(
                        "wrong transcript",
                        recorded,
                        Some((&combo, &hits, damage)),
                    )?;
                    legal += 1;
                }
            }
        }
        let expected = match first_fault {
            Some(line) => line.to_string(),
            None => naive::verdict(&letters, legal, &self.answer),
        };
        let verdict = match simulator.answer(&self.answer) {
            Ok(combos) => combos.to_string(),
            Err(fault) => fault.to_string(),
        };
        Failure::unless_equal("wrong verdict", &verdict, &expected)?;
        Ok(verdict)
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
