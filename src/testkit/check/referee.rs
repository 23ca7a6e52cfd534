//! Plays the games of a case. A check, a hunt and a hunt's child all play here.

use std::panic::resume_unwind;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::excerpt::{Excerpt, Exchange};
use super::failure::Kind;
use super::oracle;
use super::watch::{Listed, Place, Watch};
use crate::game::{Fault, MAX_COMBOS, MAX_PRESSES, Secret, Size};
use crate::solver::Guard;
use crate::testkit::{Answer, Case, Controller, Ending, Failure, Kombo, Outcome};

/// A solver of any shape. Only our own takes the guard.
pub type Solver<'a> = dyn FnMut(Size, Guard, Kombo) -> Result<String, String> + 'a;

/// The user's `solver`, as a [`Solver`].
pub fn plain_shape<A: Answer>(
    mut solver: impl FnMut(usize, usize, Kombo) -> A,
) -> impl FnMut(Size, Guard, Kombo) -> Result<String, String> {
    move |size, _, kombo| solver(size.buttons(), size.attacks(), kombo).letters()
}

/// What a solver is held to. The times are its own.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Rules {
    pub max_combos: usize,
    /// A game that takes longer is slow.
    pub deadline: Duration,
    /// A game that takes longer is given up.
    pub patience: Duration,
    /// For all the games of one test.
    pub time_limit: Duration,
    /// A failure shows its game, and the last game's combos are told. That takes time.
    pub is_traced: bool,
}

/// What is told as it happens, since the solver may never return.
#[derive(Serialize, Deserialize)]
pub enum Event {
    Combo(Exchange),
    /// A judged game has passed.
    Passed {
        combos: usize,
        time: Duration,
    },
}

/// Plays `case` up to its first failure.
pub fn play_case(
    solver: &mut Solver,
    case: &Case,
    rules: Rules,
    place: Place,
    tell: &mut dyn FnMut(Event),
) -> Result<Vec<Outcome>, Failure> {
    let Listed(watch) = &Watch::start(place, rules.patience);
    let lenient = Rules {
        max_combos: MAX_COMBOS,
        is_traced: false,
        ..rules
    };
    let mut time_before = Duration::ZERO;
    for part in case.earlier() {
        for secret in part.secrets() {
            // It is played only for what it leaves behind.
            drop(Referee::new(secret, part, lenient, watch).play(solver, &mut |_| {}));
            time_before = watch.end_game().case;
        }
    }
    let mut outcomes = Vec::new();
    for (number, secret) in (1..).zip(case.secrets()) {
        let mut on_combo = |exchange: &Exchange| {
            if rules.is_traced && number == case.secrets().len() {
                tell(Event::Combo(exchange.clone()));
            }
        };
        let result = Referee::new(secret, case, rules, watch).play(solver, &mut on_combo);
        let times = watch.end_game();
        let outcome = result?;
        let time = times.game;
        if time > rules.deadline {
            return Err(Kind::Slow.because(format!(
                "a game took {time:.2?} of its own time, and `Hunt::deadline` is {:.2?}",
                rules.deadline
            )));
        }
        let total = times.case - time_before;
        if total > rules.time_limit {
            return Err(Kind::TimeLimit.because(format!(
                "a test had taken {total:.2?} by its scenario {number}, and the time limit is {:.2?}",
                rules.time_limit
            )));
        }
        let combos = outcome.combos;
        tell(Event::Passed { combos, time });
        outcomes.push(outcome);
    }
    Ok(outcomes)
}

/// For one game.
struct Referee<'a> {
    secret: &'a Secret,
    case: &'a Case,
    rules: Rules,
    watch: &'a Watch,
    controller: Controller<'a>,
    /// They are kept only for a trace, and for the oracle after a lie.
    exchanges: Vec<Exchange>,
    broken_rule: Option<Failure>,
}

impl<'a> Referee<'a> {
    fn new(secret: &'a Secret, case: &'a Case, rules: Rules, watch: &'a Watch) -> Self {
        Self {
            secret,
            case,
            rules,
            watch,
            controller: Controller::new(secret, case.lies(), case.guard()),
            exchanges: Vec::new(),
            broken_rule: None,
        }
    }

    fn play(
        mut self,
        solver: &mut Solver,
        on_combo: &mut dyn FnMut(&Exchange),
    ) -> Result<Outcome, Failure> {
        let (size, guard, watch) = (self.secret.size(), self.case.guard(), self.watch);
        let is_traced = self.rules.is_traced;
        let mut kombo = |combo: &[usize]| match self.reply(combo, on_combo) {
            Some(reply) => reply,
            // Unlike a panic, this runs no hook.
            None => resume_unwind(Box::new("the solver broke a rule")),
        };
        let answer = watch.catching(is_traced, || solver(size, guard, &mut kombo));
        let last_line = match &answer {
            Ok(Ok(letters)) => Some(format!("answer: {letters}")),
            Ok(Err(reason)) => Some(format!("refusal: {reason}")),
            Err(_) => None,
        };
        self.verdict(answer).map_err(|failure| {
            if !is_traced {
                return failure;
            }
            let mut game = Excerpt::of_game(&self.exchanges);
            last_line.inspect(|line| game.push(line));
            failure.with_section("The game", game)
        })
    }

    /// `None` once a rule is broken.
    fn reply(&mut self, combo: &[usize], on_combo: &mut dyn FnMut(&Exchange)) -> Option<usize> {
        if self.broken_rule.is_some() {
            return None;
        }
        let reply = match self.controller.reply(combo) {
            Ok(reply) => reply,
            Err(fault) => {
                let failure = self.explain(fault, combo);
                self.watch.note_fault(self.broken_rule.insert(failure));
                return None;
            }
        };
        // The game goes on, so that the report can give its count.
        if self.controller.combos() - 1 == self.rules.max_combos {
            self.watch.note_fault(&self.too_many_combos("at least "));
        }
        if self.rules.is_traced || !self.case.lies().is_empty() {
            let presses = combo.to_vec();
            on_combo(self.exchanges.push_mut(Exchange { presses, reply }));
        }
        Some(reply)
    }

    /// The first fault is the verdict, even if the solver has caught its unwinding.
    fn verdict(&self, answer: Result<Result<String, String>, Failure>) -> Result<Outcome, Failure> {
        if self.controller.combos() > self.rules.max_combos {
            let has_ended = answer.is_ok() && self.broken_rule.is_none();
            return Err(self.too_many_combos(if has_ended { "" } else { "at least " }));
        }
        if let Some(failure) = &self.broken_rule {
            return Err(failure.clone());
        }
        let outcome = Outcome {
            combos: self.controller.combos(),
            false_replies: self.controller.false_replies(),
            untold_lies: self.controller.untold_lies(),
            ending: match answer? {
                Ok(letters) if letters == self.secret.to_string() => Ending::Right,
                Ok(letters) => Ending::Misled(letters),
                Err(reason) => Ending::Refused(reason),
            },
        };
        oracle::judge(self.secret, self.case.guard(), &self.exchanges, &outcome)?;
        Ok(outcome)
    }

    fn too_many_combos(&self, bound: &str) -> Failure {
        let (count, allowed) = (self.controller.combos(), self.rules.max_combos);
        let detail = format!("{bound}{count} combos, and {allowed} are allowed");
        Failure::new("too many combos", detail)
    }

    fn explain(&self, fault: Fault, combo: &[usize]) -> Failure {
        let buttons = self.secret.size().buttons();
        let highest = combo.iter().max().unwrap_or(&0);
        let cause = match fault {
            Fault::InvalidButton => format!("presses button {highest}, but N is {buttons}"),
            Fault::ButtonLimit => {
                format!("has {} presses, and {MAX_PRESSES} are allowed", combo.len())
            }
            _ => format!("is played, and {MAX_COMBOS} are allowed"),
        };
        let number = self.controller.combos() + 1;
        Failure::new(fault, format!("combo {number} {cause}"))
    }
}
