//! Corrects `K` lies: read every batch once, test the batches in groups, and when a test fails, find
//! one batch by halving and read it again.
//!
//! The [`Ledger`] picks each task. This carries it out on real buttons, and says how it went.

use std::ops::Range;

use super::batches::Batches;
use super::checks;
use super::ledger::{Ledger, Reading, Task, first_half};
use crate::game::{Secret, Size};
use crate::solver::Error;
use crate::solver::attacks::{A, Anchors, AttackSet};
use crate::solver::combo::{Combo, Step};
use crate::solver::error::Impossible;
use crate::solver::opener::{Opener, Progress};
use crate::solver::playbook::Playbook;
use crate::solver::reader::{Opening, Reader};

#[derive(Clone, Debug)]
pub struct Correcting {
    size: Size,
    lies: usize,
    book: &'static Playbook,
    batches: Batches,
    ledger: Ledger,
    anchors: Anchors,
    /// The claim for each button, from the last reading of its batch.
    attack_of: Vec<u8>,
    /// The number of the check that a test has got to. After a failure, halving goes on with it.
    check: usize,
    activity: Activity,
}

/// How the ledger's task is being carried out.
#[derive(Clone, Debug)]
enum Activity {
    Asking(Question),
    Scouting(Opener),
    Reading(Reader),
    Over,
}

/// A combo that has one right reply.
#[derive(Clone, Debug)]
struct Question {
    combo: Combo,
    passing_reply: usize,
}

impl Correcting {
    pub fn new(size: Size, lies: usize) -> Self {
        let batches = Batches::of(size);
        let mut game = Self {
            size,
            lies,
            book: Playbook::of(size.attacks()),
            batches,
            ledger: Ledger::new(batches.shape, lies),
            anchors: Anchors::WITHOUT_NEIGHBOUR,
            attack_of: vec![A; size.buttons()],
            check: 0,
            activity: Activity::Over,
        };
        game.begin_task();
        game
    }

    /// What to do after so many `combos`.
    pub fn next_step(&mut self, combos: usize) -> Result<Step, Error> {
        loop {
            match &mut self.activity {
                Activity::Asking(question) => return Ok(Step::Play(question.combo.clone())),
                Activity::Scouting(opener) => match opener.next_combo() {
                    Some(combo) => return Ok(Step::Play(combo)),
                    None => self.end_task(false),
                },
                Activity::Reading(reader) => match reader.next_combo() {
                    Some(combo) => return Ok(Step::Play(combo)),
                    None => {
                        reader.write_claims(&mut self.attack_of);
                        self.end_task(true);
                    }
                },
                Activity::Over => return self.answer(combos).map(Step::Answer),
            }
        }
    }

    pub fn hear(&mut self, damage: usize) {
        match &mut self.activity {
            Activity::Asking(question) => {
                let passes = damage == question.passing_reply;
                self.hear_verdict(passes);
            }
            Activity::Scouting(opener) => match opener.hear(damage) {
                Ok(Progress::Searching) => {}
                // Only the neighbour is kept, since only that gets a test of its own.
                Ok(Progress::Found(opening)) => {
                    self.anchors = opening.anchors;
                    self.end_task(true);
                }
                Err(Impossible) => self.end_task(false),
            },
            Activity::Reading(reader) => {
                if reader.hear(damage) == Err(Impossible) {
                    self.end_task(false);
                }
            }
            Activity::Over => {}
        }
    }

    /// A test goes on until a check fails or all have passed. Any other question is a whole task.
    fn hear_verdict(&mut self, passes: bool) {
        let has_more_checks = self.check + 1 < checks::of(self.size.attacks()).len();
        if let Task::Test { group } = *self.ledger.task()
            && passes
            && has_more_checks
        {
            self.check += 1;
            self.activity = self.ask_check(self.batches.shape.batches_of(group));
        } else {
            self.end_task(passes);
        }
    }

    fn end_task(&mut self, went_well: bool) {
        self.ledger.hear(went_well);
        self.begin_task();
    }

    fn begin_task(&mut self) {
        self.activity = match self.ledger.task().clone() {
            Task::Scan { batch } => self.ask_if_quiet(batch..batch + 1),
            Task::HalveForNeighbour { among } => self.ask_if_quiet(first_half(&among)),
            Task::Scout { batch } => {
                let scout = self.book.scout.as_ref().expect("the shape needs a scout");
                Activity::Scouting(Opener::new(scout, self.batches.buttons_of(batch)))
            }
            // The second anchor must be blocked by the first.
            Task::Confirm { .. } => Activity::Asking(Question {
                combo: [self.anchors.a, self.anchors.b].into_iter().collect(),
                passing_reply: 1,
            }),
            Task::Read { batch, reading } => Activity::Reading(self.reader(batch, reading)),
            Task::Test { group } => {
                self.check = 0;
                self.ask_check(self.batches.shape.batches_of(group))
            }
            Task::HalveForError { among } => self.ask_check(first_half(&among)),
            Task::Answer | Task::GiveUp => Activity::Over,
        };
    }

    fn ask_if_quiet(&self, batches: Range<usize>) -> Activity {
        let combo = checks::quiet(self.batches.buttons_in(batches));
        Activity::Asking(Question {
            passing_reply: combo.presses(),
            combo,
        })
    }

    fn ask_check(&self, batches: Range<usize>) -> Activity {
        let attacks = self.size.attacks();
        let buttons = self.batches.buttons_in(batches);
        let check = &checks::of(attacks)[self.check];
        let combo = check.combo(buttons, &self.attack_of, attacks, self.anchors);
        Activity::Asking(Question {
            passing_reply: combo.damage(&self.attack_of, attacks),
            combo,
        })
    }

    fn reader(&self, batch: usize, reading: Reading) -> Reader {
        let attacks = self.size.attacks();
        let possible = match reading {
            Reading::Quiet => AttackSet::without_neighbours(attacks),
            Reading::First | Reading::Again => AttackSet::all(attacks),
        };
        let mut opening = Opening::uniform(self.anchors, self.batches.buttons_of(batch), possible);
        // The checks rely on the neighbour's claim. It is certain, so no lie may change it.
        for clue in &mut opening.clues {
            if clue.button == self.anchors.neighbour() {
                clue.possible = AttackSet::only(self.anchors.naming.neighbour_attack(attacks));
            }
        }
        Reader::new(self.book, opening)
    }

    fn answer(&self, combos: usize) -> Result<Secret, Error> {
        let too_many_lies = Error::TooManyLies {
            lies: self.lies,
            combos,
        };
        if *self.ledger.task() == Task::GiveUp {
            return Err(too_many_lies);
        }
        // With no more lies than were allowed for, the claims are true, and so keep the promises.
        Secret::from_attacks(self.size, self.attack_of.clone()).map_err(|_| too_many_lies)
    }

    /// The task that the combo which awaits its reply is for.
    pub fn task(&self) -> &Task {
        self.ledger.task()
    }

    /// The one reply with which that combo passes, if it is a question of that kind.
    #[cfg(feature = "internals")]
    pub fn passing_reply(&self) -> Option<usize> {
        match &self.activity {
            Activity::Asking(question) => Some(question.passing_reply),
            _ => None,
        }
    }
}
