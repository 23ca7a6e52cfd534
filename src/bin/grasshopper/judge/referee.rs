//! One scenario: the simulator's rulings, with explanations.

use std::collections::BTreeMap;

use grasshopper::game::{Fault, MAX_COMBOS, MAX_PRESSES, Secret, Simulator};
use grasshopper::testkit::{Case, Controller};

use super::{Failure, Record, Rules, Scenario, Verdict};

pub struct Referee<'a> {
    secret: &'a Secret,
    simulator: Simulator<'a>,
    /// Only if there are lies to tell.
    controller: Option<Controller<'a>>,
    false_replies: BTreeMap<usize, usize>,
    max_combos: Option<usize>,
}

impl<'a> Referee<'a> {
    pub fn new(rules: &Rules, case: &Case, secret: &'a Secret) -> Self {
        let simulator = match rules.record {
            Record::Nothing => Simulator::new(secret),
            Record::Combos | Record::CombosAndPrinting => Simulator::recording(secret),
        };
        Self {
            secret,
            simulator,
            controller: (!case.lies().is_empty())
                .then(|| Controller::new(secret, case.lies(), case.guard())),
            false_replies: BTreeMap::new(),
            max_combos: rules.max_combos.map(|max| max.at(secret.size())),
        }
    }

    pub fn combos(&self) -> usize {
        self.simulator.combos()
    }

    /// The reply that the solution gets.
    pub fn play(&mut self, combo: &[usize]) -> Result<usize, Failure> {
        let damage = self.damage(combo)?;
        let told = (self.controller.as_mut()).and_then(|controller| controller.reply(combo).ok());
        let false_reply = told.filter(|&reply| reply != damage);
        (self.false_replies).extend(false_reply.map(|reply| (self.simulator.combos(), reply)));
        Ok(false_reply.unwrap_or(damage))
    }

    fn damage(&mut self, combo: &[usize]) -> Result<usize, Failure> {
        let number = self.combos() + 1;
        self.simulator.play(combo).map_err(|fault| {
            let detail = match fault {
                Fault::ComboLimit => format!("is one more than the limit of {MAX_COMBOS}"),
                Fault::ButtonLimit => {
                    format!(
                        "has {} presses, and the limit is {MAX_PRESSES}",
                        combo.len()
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
        match (self.simulator.answer(letters), self.max_combos) {
            (Err(fault), _) => {
                let (button, detail) = self.first_difference(letters);
                let mut failure = Failure::new(Verdict::Rule(fault), detail);
                failure.wrong_button = Some(button).filter(|&it| it < self.secret.size().buttons());
                Err(failure.after(self.combos()))
            }
            (Ok(combos), Some(max)) if combos > max => Err(Failure::new(
                Verdict::TooManyCombos,
                format!("the answer is right, but its count is {combos} and --max-combos is {max}"),
            )),
            (Ok(_), _) => Ok(()),
        }
    }

    fn first_difference(&self, answer: &str) -> (usize, String) {
        let secret = self.secret.to_string();
        let pairs = secret.chars().zip(answer.chars());
        let button = pairs.take_while(|(right, given)| right == given).count();
        let name = |letters: &str| match letters.chars().nth(button) {
            Some(letter) => letter.escape_debug().to_string(),
            None => "nothing".into(),
        };
        let (expected, given) = (name(&secret), name(answer));
        let difference = format!("button {button} is wrong: expected {expected}, given {given}");
        let detail = match answer.chars().count() {
            length if length == secret.len() => difference,
            length => format!(
                "{difference} (the answer's length is {length}, not {})",
                secret.len()
            ),
        };
        (button, detail)
    }

    pub fn finish(self, failure: Option<Failure>) -> Scenario {
        Scenario {
            combos: self.combos(),
            failure,
            transcript: self.simulator.transcript().to_vec(),
            false_replies: self.false_replies,
            untold_lies: self.controller.map_or(Vec::new(), |it| it.untold_lies()),
            ..Scenario::default()
        }
    }
}
