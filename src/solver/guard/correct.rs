//! Corrects `K` lies: read the buttons in steps, certify all that is read after each, and rewind
//! when that fails. The [`ledger`](super::ledger) decides which of these comes next.

use std::ops::Range;

use super::ledger::{Ledger, Task};
use crate::game::{Secret, Size, most_certificate_combos, partial_certificate};
use crate::solver::Error;
use crate::solver::design::Design;
use crate::solver::pattern::{Combo, Run};
use crate::solver::plain::promised;
use crate::solver::playbook::Playbook;
use crate::solver::reader::Reader;
use crate::solver::row::Names;

/// A step is whole cycles of at least so many combos. Shorter steps need more certificates, and
/// longer ones cost more to play again.
const STEP_COMBOS: usize = 4;

#[derive(Clone, Debug)]
pub struct Correcting {
    size: Size,
    lies: usize,
    ledger: Ledger,
    frames: Vec<Reader>,
    activity: Activity,
}

#[derive(Clone, Debug)]
enum Activity {
    /// The first step, where the digits need a `B`: a neighbour is among these buttons. Unlike the
    /// scout, this leaves no doubt about other buttons that a certificate could not test.
    Halving(Range<u16>),
    /// Any other step, and its combos so far.
    Reading(Box<Reader>, usize),
    /// The combos that are left of a certificate, and their damage.
    Certifying(Vec<(Vec<usize>, usize)>),
    /// With an answer, or without.
    Over(bool),
}

/// The most combos of each step.
pub fn steps(size: Size) -> Vec<usize> {
    let design = Design::of(size.attacks());
    let (mut fresh, mut steps) = (size.buttons() - 1, Vec::new());
    if design.window > 0 {
        steps.push(fresh.next_power_of_two().ilog2() as usize + 1);
        fresh -= 1;
    }
    while fresh > 0 {
        let mut combos = 0;
        while let Some(cycle) = design.plan(fresh).filter(|_| combos < STEP_COMBOS) {
            combos += design.cycles[cycle].combos;
            fresh = fresh.saturating_sub(design.cycles[cycle].buttons);
        }
        steps.push(combos);
    }
    steps
}

/// The combos of a game with no setback, and the most that one adds: a step, its certificate, and
/// the certificate of the frame below if there is one.
pub fn cost(size: Size) -> (usize, usize) {
    let (steps, certificate) = (steps(size), most_certificate_combos(size.attacks()));
    let setbacks = (0..)
        .zip(&steps)
        .map(|(below, step)| step + certificate * (1 + below.min(1)));
    let base = steps.iter().map(|step| step + certificate).sum();
    (base, setbacks.fold(2 * certificate, usize::max))
}

impl Correcting {
    pub fn new(size: Size, lies: usize) -> Self {
        let ledger = Ledger::new(steps(size).len(), lies);
        let mut game = Self {
            size,
            lies,
            ledger,
            frames: Vec::new(),
            activity: Activity::Over(false),
        };
        game.begin(Task::Step);
        game
    }

    /// Writes the next combo, or returns the answer. `combos` have been played.
    pub fn ask(&mut self, combos: usize, combo: &mut Combo) -> Result<Option<Secret>, Error> {
        loop {
            match &mut self.activity {
                Activity::Halving(among) if among.len() == 1 => {
                    combo.extend([0, among.start].map(Run::once))
                }
                Activity::Halving(among) => {
                    let presses = (among.start..middle(among)).flat_map(|button| [button, 0]);
                    combo.extend([0].into_iter().chain(presses).map(Run::once));
                }
                Activity::Reading(reader, played) => {
                    let goes_on = reader.position.is_some() || *played < STEP_COMBOS;
                    if !(goes_on && reader.ask(combo)) {
                        let frame = Reader::clone(reader);
                        self.end_step(Some(frame));
                        continue;
                    }
                    *played += 1;
                }
                Activity::Certifying(tests) => {
                    let (buttons, _) = tests.last().expect("a certificate ends at its last reply");
                    combo.extend(buttons.iter().map(|&button| Run::once(button as u16)));
                }
                Activity::Over(has_answer) => {
                    let top = self.frames.last().filter(|_| *has_answer);
                    let attacks = top.map(|top| top.claims().into_iter().flatten().collect());
                    let answer =
                        attacks.and_then(|attacks| Secret::from_attacks(self.size, attacks).ok());
                    return answer.map(Some).ok_or(Error::TooManyLies {
                        lies: self.lies,
                        combos,
                    });
                }
            }
            return Ok(None);
        }
    }

    pub fn hear(&mut self, damage: usize) {
        match &mut self.activity {
            Activity::Halving(among) if among.len() == 1 => {
                let names = match damage {
                    1 => Some(Names::Same),
                    2 => Some(Names::Rotated),
                    _ => None,
                };
                let neighbour = among.start;
                self.end_step(names.map(|names| self.first_reader(Some((neighbour, names)))));
            }
            Activity::Halving(among) => {
                // Every press hits exactly when the first half has no neighbour.
                let half = among.start..middle(among);
                *among = if damage == 1 + 2 * half.len() {
                    half.end..among.end
                } else {
                    half
                };
            }
            Activity::Reading(reader, _) => {
                if reader.hear(damage).is_none() {
                    self.end_step(None);
                }
            }
            Activity::Certifying(tests) => {
                let holds = tests.pop().is_some_and(|(_, expected)| damage == expected);
                if !holds || tests.is_empty() {
                    let task = self.ledger.certified(holds);
                    self.begin(task);
                }
            }
            Activity::Over(_) => {}
        }
    }

    fn end_step(&mut self, frame: Option<Reader>) {
        let task = self.ledger.stepped(frame.is_some());
        self.frames.extend(frame);
        self.begin(task);
    }

    fn begin(&mut self, task: Task) {
        self.frames.truncate(self.ledger.height);
        let needs_neighbour = Design::of(self.size.attacks()).window > 0;
        self.activity = match (task, self.frames.last()) {
            (Task::Step, None) if needs_neighbour => {
                Activity::Halving(1..self.size.buttons() as u16)
            }
            (Task::Step, None) => Activity::Reading(self.first_reader(None).into(), 0),
            (Task::Step, Some(top)) => Activity::Reading(top.clone().into(), 0),
            (Task::Certify, Some(top)) => {
                Activity::Certifying(partial_certificate(&top.claims(), self.size.attacks()))
            }
            _ => Activity::Over(task == Task::Answer),
        };
    }

    fn first_reader(&self, neighbour: Option<(u16, Names)>) -> Reader {
        let (attacks, mut possible) = (self.size.attacks(), promised(self.size));
        if let Some((button, names)) = neighbour {
            possible[usize::from(button)] = names.neighbour(attacks);
        }
        let neighbour = neighbour.unwrap_or((0, Names::Same));
        Reader::new(Playbook::of(attacks), neighbour, &possible, None)
    }
}

fn middle(buttons: &Range<u16>) -> u16 {
    buttons.start.midpoint(buttons.end)
}
