//! Plays one game, and judges how it ends.

use std::panic::resume_unwind;

use crate::game::{MAX_COMBOS, Secret};
use crate::solver::Guard;
use crate::testkit::check::controller::damage;
use crate::testkit::check::isolation::{self, catching};
use crate::testkit::{Answer, Case, Controller, Ending, Failure, Kombo, Lie, Outcome};

/// Who hears of trouble the moment it happens, since the game may never return.
#[derive(Clone, Copy)]
pub struct Witness {
    /// Hears of the first broken rule.
    pub on_fault: fn(&Failure),
    /// Hears of each panic, even one that the solver catches.
    pub on_panic: fn(&Failure),
}

impl Witness {
    /// Tells the watchdog, and keeps it for the last words of the process.
    pub const IN_PROCESS: Self = Self {
        on_fault: isolation::note_fault,
        on_panic: isolation::note_panic,
    };
}

/// A combo, and the reply that it got.
pub struct Exchange {
    pub combo: Vec<usize>,
    pub reply: usize,
}

/// Everything about one game but the solver.
pub struct Game {
    pub secret: Secret,
    lies: Vec<Lie>,
    pub guard: Guard,
    pub max_combos: usize,
    /// It is kept only if it is `Some` at the start.
    pub transcript: Option<Vec<Exchange>>,
    witness: Witness,
}

impl Game {
    /// The games that `case` plays first, only for what they leave behind.
    pub fn earlier_in(case: &Case, witness: Witness) -> impl Iterator<Item = Self> {
        let lenient = Witness {
            on_fault: |_| {},
            ..witness
        };
        let parts = case.earlier().iter();
        parts.flat_map(move |part| Self::judged_in(part, MAX_COMBOS, lenient))
    }

    /// One game for each secret of `case`.
    pub fn judged_in(
        case: &Case,
        max_combos: usize,
        witness: Witness,
    ) -> impl Iterator<Item = Self> {
        // A misled solver without a guard must still explain every reply.
        let needs_transcript = case.guard() == Guard::None && !case.lies().is_empty();
        case.secrets().iter().map(move |secret| Self {
            secret: secret.clone(),
            lies: case.lies().to_vec(),
            guard: case.guard(),
            max_combos,
            transcript: needs_transcript.then(Vec::new),
            witness,
        })
    }

    /// An illegal combo unwinds out of `solver`. It is the verdict even if the solver catches that.
    pub fn play<A: Answer>(
        &mut self,
        solver: impl FnOnce(usize, usize, Kombo) -> A,
    ) -> Result<Outcome, Failure> {
        let size = self.secret.size();
        let mut controller = Controller::new(&self.secret, &self.lies, self.guard);
        let mut first_fault = None;
        let mut kombo = |combo: &[usize]| {
            if first_fault.is_none() {
                match legal_reply(&mut controller, combo, self.max_combos) {
                    Ok(reply) => {
                        if let Some(transcript) = &mut self.transcript {
                            let combo = combo.to_vec();
                            transcript.push(Exchange { combo, reply });
                        }
                        return reply;
                    }
                    Err(fault) => (self.witness.on_fault)(first_fault.insert(fault)),
                }
            }
            // Unlike a panic, this runs no hook.
            resume_unwind(Box::new("the solver broke a rule"))
        };
        let answer = catching(self.witness.on_panic, || {
            solver(size.buttons(), size.attacks(), &mut kombo).letters()
        });
        if let Some(fault) = first_fault {
            return Err(fault);
        }
        let outcome = Outcome {
            combos: controller.combos(),
            false_replies: controller.false_replies(),
            untold_lies: controller.untold_lies(),
            ending: match answer? {
                Ok(letters) if letters == self.secret.to_string() => Ending::Right,
                Ok(letters) => Ending::Misled(letters),
                Err(reason) => Ending::Refused(reason),
            },
        };
        self.judge(&outcome)?;
        Ok(outcome)
    }

    fn judge(&self, outcome: &Outcome) -> Result<(), Failure> {
        let told = outcome.false_replies;
        let with_lies = |what: &str| format!("{what}, and {told} of the replies were false");
        match (&outcome.ending, self.guard) {
            (Ending::Right, _) if told == 0 => Ok(()),
            (Ending::Misled(letters), _) if told == 0 => {
                Err(Failure::new("wrong answer", self.difference(letters)))
            }
            (Ending::Refused(reason), _) if told == 0 => {
                Err(Failure::new("true replies refused", reason))
            }
            (Ending::Right, Guard::None) => self.reproduces(&self.secret.to_string()),
            (Ending::Misled(letters), Guard::None) => self.reproduces(letters),
            _ if told > self.guard.lies() => Ok(()),
            (Ending::Misled(letters), _) => Err(Failure::new(
                "misled within its guard",
                with_lies(&self.difference(letters)),
            )),
            (Ending::Refused(reason), Guard::Correct(_)) => {
                Err(Failure::new("refused within its guard", with_lies(reason)))
            }
            _ => Ok(()),
        }
    }

    /// An unguarded solver may be misled, but only to a secret that gives every reply.
    fn reproduces(&self, letters: &str) -> Result<(), Failure> {
        let size = self.secret.size();
        let answer =
            Secret::new(size, letters).map_err(|error| Failure::new("invalid answer", error))?;
        for (number, exchange) in (1..).zip(self.transcript.iter().flatten()) {
            if damage(answer.attacks(), size.attacks(), &exchange.combo) != Ok(exchange.reply) {
                let detail = format!("{answer} does not give the reply to combo {number}");
                return Err(Failure::new("answer contradicts a reply", detail));
            }
        }
        Ok(())
    }

    fn difference(&self, letters: &str) -> String {
        let secret = self.secret.to_string();
        let mut pairs = secret.chars().zip(letters.chars()).enumerate();
        match pairs.find(|(_, (right, given))| right != given) {
            Some((button, (right, given))) => {
                format!("button {button} is {right}, but the answer has {given:?}")
            }
            None => format!(
                "the answer's length is {}, but N is {}",
                letters.chars().count(),
                secret.len()
            ),
        }
    }
}

fn legal_reply(
    controller: &mut Controller,
    combo: &[usize],
    max_combos: usize,
) -> Result<usize, Failure> {
    let number = controller.combos() + 1;
    match controller.reply(combo) {
        Ok(reply) if number <= max_combos => Ok(reply),
        Ok(_) => Err(Failure::new(
            "too many combos",
            format!("the limit is {max_combos}"),
        )),
        Err(fault) => Err(Failure::new(fault, format!("combo {number}"))),
    }
}
