//! Corrects `K` lies: read the buttons in steps, certify all that is read after each, and rewind
//! when that fails. The [`ledger`](super::ledger) decides which of these comes next.

use std::ops::Range;

use super::ledger::{Ledger, Task};
use crate::game::{Secret, Size, most_certificate_combos, partial_certificate};
use crate::solver::Error;
use crate::solver::attacks::{Anchors, AttackSet, Naming};
use crate::solver::combo::Step;
use crate::solver::design::Design;
use crate::solver::playbook::Playbook;
use crate::solver::reader::{Opening, Reader};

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
    Halving(Range<usize>),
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
    if design.scout.is_some() {
        steps.push(fresh.next_power_of_two().ilog2() as usize + 1);
        fresh -= 1;
    }
    while fresh > 0 {
        let mut combos = 0;
        while let Some(cycle) = design.choose_cycle(fresh).filter(|_| combos < STEP_COMBOS) {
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

    /// What to do after so many `combos`.
    pub fn next_step(&mut self, combos: usize) -> Result<Step, Error> {
        loop {
            let combo = match &mut self.activity {
                Activity::Halving(among) if among.len() == 1 => {
                    [0, among.start].into_iter().collect()
                }
                Activity::Halving(among) => {
                    let presses = (among.start..middle(among)).flat_map(|button| [button, 0]);
                    [0].into_iter().chain(presses).collect()
                }
                Activity::Reading(reader, played) => {
                    let goes_on = reader.is_in_a_cycle() || *played < STEP_COMBOS;
                    let Some(combo) = goes_on.then(|| reader.next_combo()).flatten() else {
                        let frame = Reader::clone(reader);
                        self.end_step(Some(frame));
                        continue;
                    };
                    *played += 1;
                    combo
                }
                Activity::Certifying(tests) => {
                    let (buttons, _) = tests.last().expect("a certificate ends at its last reply");
                    buttons.iter().copied().collect()
                }
                Activity::Over(has_answer) => {
                    let top = self.frames.last().filter(|_| *has_answer);
                    let attacks =
                        top.map(|top| claims(top, self.size).into_iter().flatten().collect());
                    let answer =
                        attacks.and_then(|attacks| Secret::from_attacks(self.size, attacks).ok());
                    return answer.map(Step::Answer).ok_or(Error::TooManyLies {
                        lies: self.lies,
                        combos,
                    });
                }
            };
            return Ok(Step::Play(combo));
        }
    }

    pub fn hear(&mut self, damage: usize) {
        match &mut self.activity {
            Activity::Halving(among) if among.len() == 1 => {
                let names = match damage {
                    1 => Some(Naming::Same),
                    2 => Some(Naming::Rotated),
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
                if reader.hear(damage).is_err() {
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
        let needs_neighbour = Design::of(self.size.attacks()).scout.is_some();
        self.activity = match (task, self.frames.last()) {
            (Task::Step, None) if needs_neighbour => Activity::Halving(1..self.size.buttons()),
            (Task::Step, None) => Activity::Reading(self.first_reader(None).into(), 0),
            (Task::Step, Some(top)) => Activity::Reading(top.clone().into(), 0),
            (Task::Certify, Some(top)) => Activity::Certifying(partial_certificate(
                &claims(top, self.size),
                self.size.attacks(),
            )),
            _ => Activity::Over(task == Task::Answer),
        };
    }

    fn first_reader(&self, neighbour: Option<(usize, Naming)>) -> Reader {
        let attacks = self.size.attacks();
        let (button, naming) = neighbour.unwrap_or((0, Naming::Same));
        let anchors = Anchors::new(button, naming);
        let mut opening =
            Opening::uniform(anchors, 1..self.size.buttons(), AttackSet::all(attacks));
        if neighbour.is_some() {
            opening.clues[button - 1].possible = AttackSet::only(naming.neighbour_attack(attacks));
        }
        Reader::new(Playbook::of(attacks), opening)
    }
}

fn claims(reader: &Reader, size: Size) -> Vec<Option<u8>> {
    let mut attack_of = vec![u8::MAX; size.buttons()];
    attack_of[0] = 0;
    reader.write_claims(&mut attack_of);
    let read = |attack| (attack != u8::MAX).then_some(attack);
    attack_of.into_iter().map(read).collect()
}

fn middle(buttons: &Range<usize>) -> usize {
    buttons.start.midpoint(buttons.end)
}
