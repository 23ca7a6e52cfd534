//! One scenario: the simulator's rulings, with explanations.

use std::collections::BTreeMap;

use grasshopper::game::{Fault, MAX_COMBOS, MAX_PRESSES, Secret, Simulator};
use grasshopper::testkit::{Case, Controller};
use grasshopper::text::quote;

use super::{Failure, Record, Rules, Scenario, Verdict};

/// `cpp/shim.cpp` cuts a combo or an answer to this length, so one that has it may have been longer.
const MOST_RELAYED: usize = 1_000_000;

pub struct Referee<'a> {
    secret: &'a Secret,
    simulator: Simulator<'a>,
    /// Only if there are lies to tell.
    controller: Option<Controller<'a>>,
    false_replies: BTreeMap<usize, usize>,
    illegal_combo: Option<Vec<usize>>,
    max_combos: Option<usize>,
}

impl<'a> Referee<'a> {
    pub fn new(rules: &Rules, case: &Case, secret: &'a Secret) -> Self {
        let simulator = match rules.record {
            Record::Nothing => Simulator::new(secret),
            Record::Combos | Record::CombosAndPrinting => Simulator::recording(secret),
        };
        let controller = match case.lies() {
            [] => None,
            lies => Some(Controller::new(secret, lies, case.guard())),
        };
        Self {
            secret,
            simulator,
            controller,
            false_replies: BTreeMap::new(),
            illegal_combo: None,
            max_combos: rules.max_combos.map(|max| max.at(secret.size())),
        }
    }

    pub fn combos(&self) -> usize {
        self.simulator.combos()
    }

    /// The reply that the solution gets.
    pub fn play(&mut self, combo: &[usize]) -> Result<usize, Failure> {
        let damage = self.damage(combo)?;
        let Some(controller) = &mut self.controller else {
            return Ok(damage);
        };
        let reply = controller.reply(combo).unwrap_or(damage);
        if reply != damage {
            self.false_replies.insert(self.combos(), reply);
        }
        Ok(reply)
    }

    fn damage(&mut self, combo: &[usize]) -> Result<usize, Failure> {
        let number = self.combos() + 1;
        self.simulator.play(combo).map_err(|fault| {
            // One press past the limit is enough to show.
            self.illegal_combo = Some(combo.iter().copied().take(MAX_PRESSES + 1).collect());
            let detail = match fault {
                Fault::ComboLimit => format!("is one more than the limit of {MAX_COMBOS}"),
                Fault::ButtonLimit => {
                    format!(
                        "has {} presses, and the limit is {MAX_PRESSES}",
                        length(combo.len())
                    )
                }
                _ => self.invalid_press(combo),
            };
            Failure::new(Verdict::Rule(fault), format!("combo {number} {detail}"))
        })
    }

    fn invalid_press(&self, combo: &[usize]) -> String {
        let last = self.secret.size().buttons() - 1;
        let press = combo.iter().take_while(|&&button| button <= last).count();
        let button = match combo[press] {
            usize::MAX => "a negative or huge button".into(),
            button => format!("button {button}"),
        };
        format!(
            "has {button} at press {}, but the buttons are 0 to {last}",
            press + 1
        )
    }

    pub fn answer(&mut self, letters: &str) -> Result<(), Failure> {
        let combos = match self.simulator.answer(letters) {
            Ok(combos) => combos,
            Err(fault) => return Err(self.wrong_answer(fault, letters)),
        };
        match self.max_combos {
            Some(max) if combos > max => Err(Failure::new(
                Verdict::TooManyCombos,
                format!("the answer is right, but its count is {combos} and --max-combos is {max}"),
            )),
            _ => Ok(()),
        }
    }

    fn wrong_answer(&self, fault: Fault, answer: &str) -> Failure {
        let secret = self.secret.to_string();
        let pairs = secret.chars().zip(answer.chars());
        let button = pairs.take_while(|(right, given)| right == given).count();
        let mut detail = match answer.strip_prefix(&secret) {
            Some(extra) => format!("every button is right, but {} follows", quote(extra)),
            None => {
                let expected = letter_at(&secret, button);
                let given = letter_at(answer, button);
                format!("button {button} is wrong: expected {expected}, given {given}")
            }
        };
        let letters = answer.chars().count();
        if letters != secret.len() {
            let given = length(letters);
            detail += &format!(" (the answer's length is {given}, not {})", secret.len());
        }

        let mut failure = Failure::new(Verdict::Rule(fault), detail);
        if button < secret.len() {
            failure.wrong_button = Some(button);
        }
        failure.after(self.combos())
    }

    pub fn finish(self, failure: Option<Failure>) -> Scenario {
        Scenario {
            combos: self.combos(),
            failure,
            transcript: self.simulator.transcript().to_vec(),
            illegal_combo: self.illegal_combo,
            false_replies: self.false_replies,
            untold_lies: self.controller.map_or(Vec::new(), |it| it.untold_lies()),
            ..Scenario::default()
        }
    }
}

fn letter_at(letters: &str, button: usize) -> String {
    match letters.chars().nth(button) {
        Some(letter) if letter.is_ascii_alphanumeric() => letter.into(),
        Some(other) => quote(&other.to_string()),
        None => "nothing".into(),
    }
}

/// Of a combo or an answer, for a message.
fn length(length: usize) -> String {
    match length {
        MOST_RELAYED => format!("more than {}", MOST_RELAYED - 1),
        _ => length.to_string(),
    }
}
