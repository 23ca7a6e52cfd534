//! The target `ambush`: lies wait for one task of the correcting guard. The oracle is `mislead`'s.
//!
//! The combo at which a task comes depends on the secret and on every earlier lie. So fresh bytes give
//! only a plan, and a rehearsal against the solver turns that into an ordinary [`Case`]. Stored inputs
//! depend on how the plan is decoded, so that must not change.
//!
//! It reads case files too, but has no mutator. A plan aims its lies anew at each secret, which text
//! cannot, and a rehearsal that panicked inside a mutator would leave no artifact.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use arbitrary::{Arbitrary, Unstructured};

pub use super::mislead::check;
use super::target::{Input, Target};
use super::watched;
use crate::game::{MAX_COMBOS, Secret, damage};
use crate::solver::{Guard, Move, Reading, Solver, Task};
use crate::testkit::generate::decode::case_file_or;
use crate::testkit::generate::tape::Tape;
use crate::testkit::{Case, Lie, Trick, from_bytes, recipe};

/// The input: a secret, a correcting guard, and the lies of a rehearsal.
pub struct Ambush(pub Case);

impl<'a> Arbitrary<'a> for Ambush {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let bytes = input.bytes(input.len())?;
        case_file_or(bytes, |tape| Plan::decode(tape).into_case()).map(Self)
    }
}

impl From<Ambush> for Case {
    fn from(ambush: Ambush) -> Self {
        ambush.0
    }
}

impl fmt::Debug for Ambush {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

pub(super) const TARGET: Target = Target {
    name: "ambush",
    input: Input::Case {
        decode: from_bytes::<Ambush>,
        check,
    },
};

#[derive(Clone, Debug)]
struct Plan {
    secret: Secret,
    /// The lies that the guard allows for.
    allowed: usize,
    /// As many as are allowed, or one more.
    most_lies: usize,
    traps: Vec<Trap>,
}

/// One lie that waits for its chance.
#[derive(Clone, Copy, Debug)]
struct Trap {
    aim: Aim,
    /// The chances that it lets go by first.
    patience: usize,
    decoy: Decoy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Aim {
    /// A scan hears that a batch with a neighbour has none.
    FalseQuiet,
    /// A scout hears that its window has no neighbour.
    HiddenNeighbour,
    /// A scout or its follow-up hears of the decoy.
    FalseNeighbour,
    /// A batch is first read as the decoy.
    Misreading,
    /// A false neighbour or a wrong group passes.
    FalsePass,
    /// A scan or a test that should pass does not.
    FalseAlarm,
    /// Halving is sent into the wrong half.
    Halving,
    /// A batch that is read again is read as the decoy.
    Repair,
}

/// The secret with one of a combo's buttons changed.
#[derive(Clone, Copy, Debug)]
struct Decoy {
    /// Picks the button.
    choice: usize,
    /// Picks how far its attack is moved on.
    shift: usize,
}

/// A combo that awaits its reply.
struct Moment<'a> {
    secret: &'a Secret,
    combo: &'a [usize],
    task: &'a Task,
    truth: usize,
    /// If only one reply passes.
    passing_reply: Option<usize>,
}

/// A lie of a rehearsal.
struct Told {
    lie: Lie,
    #[cfg_attr(not(test), expect(dead_code, reason = "only the tests ask"))]
    aim: Aim,
}

impl Plan {
    /// Takes ten bytes, then three for each trap, and the rest as edits of the secret.
    fn decode(tape: &mut Tape) -> Self {
        let mut recipe = recipe(tape);
        let choice = usize::from(tape.byte());
        // Most games have only a few batches, so that two lies often meet in one.
        if let Some(sizes) = [None, Some(16), Some(60), Some(170)][choice % 4] {
            recipe.make_small(sizes);
        }
        let allowed = tape.choose(&[1, 1, 2, 2, 2, 3, 4, 8]);
        // Some traps never get their chance, so there may be more traps than lies.
        let most_traps = allowed + choice / 4 % 4;
        let exceeds = choice / 16 == 15;

        let mut traps = Vec::new();
        while traps.len() < most_traps && !tape.is_empty() {
            traps.push(Trap::decode(tape));
        }
        Self {
            secret: recipe.secret(tape),
            allowed,
            most_lies: allowed + usize::from(exceeds),
            traps,
        }
    }

    fn into_case(self) -> Case {
        let mut told = Vec::new();
        // If the solver panics, the lies so far make it panic again when the case is checked.
        let rehearsal = || watched(&self, |plan| plan.rehearse(&mut told));
        let _ = catch_unwind(AssertUnwindSafe(rehearsal));

        let mut lies: Vec<Lie> = told.iter().map(|each| each.lie).collect();
        if lies.len() > self.allowed {
            lies.push(Lie::new(1, Trick::Exceed(1)));
        }
        Case::from(self.secret)
            .guarded(Guard::Correct(self.allowed))
            .with_lies(lies)
    }

    /// Plays the solver until the last lie is told, and adds each to `told`.
    fn rehearse(&self, told: &mut Vec<Told>) {
        let guard = Guard::Correct(self.allowed);
        let Ok(mut solver) = Solver::guarded(self.secret.size(), guard) else {
            return;
        };
        let mut traps = self.traps.clone();
        for number in 1..=MAX_COMBOS {
            if traps.is_empty() || told.len() == self.most_lies {
                return;
            }
            let Some(moment) = Moment::of(&solver, &self.secret) else {
                return;
            };
            let mut reply = moment.truth;
            if let Some(trap) = spring(&mut traps, &moment) {
                reply = trap.reply(&moment);
                told.push(Told {
                    lie: Lie::new(number, moment.trick_for(reply)),
                    aim: trap.aim,
                });
            }
            solver.reply(reply);
        }
    }
}

/// Takes out the first trap that has a false reply for `moment`, and no patience left.
fn spring(traps: &mut Vec<Trap>, moment: &Moment) -> Option<Trap> {
    for index in 0..traps.len() {
        let trap = &mut traps[index];
        if trap.reply(moment) == moment.truth {
            continue;
        }
        if trap.patience == 0 {
            return Some(traps.remove(index));
        }
        trap.patience -= 1;
    }
    None
}

impl Trap {
    fn decode(tape: &mut Tape) -> Self {
        const AIMS: [Aim; 12] = [
            Aim::Misreading,
            Aim::FalsePass,
            Aim::Repair,
            Aim::Halving,
            Aim::FalseNeighbour,
            Aim::FalseQuiet,
            Aim::HiddenNeighbour,
            Aim::FalseAlarm,
            // These come twice, since the others often need them first, or to do harm.
            Aim::Misreading,
            Aim::FalsePass,
            Aim::FalseNeighbour,
            Aim::FalseQuiet,
        ];
        let aim = tape.choose(&AIMS);
        let choice = usize::from(tape.byte());
        // A game reads in up to a hundred combos, but has only a few of the other kinds.
        let patience = match aim {
            Aim::Misreading => [0, 0, 1, 2, 5, 11, 37, 70][choice % 8],
            _ => [0, 0, 0, 0, 0, 1, 1, 3][choice % 8],
        };
        let decoy = Decoy {
            choice: tape.byte().into(),
            shift: choice / 8,
        };
        Self {
            aim,
            patience,
            decoy,
        }
    }

    /// What it would reply. That is the truth if this is not its moment.
    fn reply(&self, moment: &Moment) -> usize {
        let passing = moment.passing_reply.unwrap_or(moment.truth);
        let failing = passing - 1;
        let passes = moment.truth == passing;
        match (self.aim, moment.task) {
            (Aim::FalseQuiet, Task::Scan { .. }) => passing,
            (Aim::HiddenNeighbour, Task::Scout { .. }) => moment.combo.len(),
            (Aim::FalseNeighbour, Task::Scout { .. }) => self.decoy.reply(moment),
            (Aim::Misreading, Task::Read { reading, .. }) if *reading != Reading::Again => {
                self.decoy.reply(moment)
            }
            (Aim::Repair, Task::Read { reading, .. }) if *reading == Reading::Again => {
                self.decoy.reply(moment)
            }
            (Aim::FalsePass, Task::Confirm { .. } | Task::Test { .. }) => passing,
            (Aim::FalseAlarm, Task::Scan { .. } | Task::Confirm { .. } | Task::Test { .. })
                if passes =>
            {
                failing
            }
            (Aim::Halving, Task::HalveForNeighbour { .. } | Task::HalveForError { .. }) => {
                if passes { failing } else { passing }
            }
            _ => moment.truth,
        }
    }
}

impl Decoy {
    fn reply(self, moment: &Moment) -> usize {
        let mut buttons = moment.combo.to_vec();
        // Dropping the long runs first leaves little to sort.
        buttons.dedup();
        buttons.sort_unstable();
        buttons.dedup();
        let button = buttons[self.choice % buttons.len()];

        let attacks = moment.secret.size().attacks();
        let mut attack_of = moment.secret.attacks().to_vec();
        let shift = 1 + self.shift % (attacks - 1);
        attack_of[button] = ((usize::from(attack_of[button]) + shift) % attacks) as u8;
        damage(&attack_of, attacks, moment.combo).unwrap_or(moment.truth)
    }
}

impl<'a> Moment<'a> {
    /// `None` if the game is over, has nothing to guard, or plays a button that does not exist.
    fn of(solver: &'a Solver, secret: &'a Secret) -> Option<Self> {
        let game = solver.correcting()?;
        let Ok(Move::Combo(combo)) = solver.next_move() else {
            return None;
        };
        Some(Self {
            secret,
            combo,
            task: game.task(),
            truth: secret.damage(combo)?,
            passing_reply: game.passing_reply(),
        })
    }

    /// The way to give `reply` that best keeps its sense while the case is shrunk.
    fn trick_for(&self, reply: usize) -> Trick {
        if reply == self.combo.len() {
            Trick::Lose(0)
        } else if Some(reply) == self.passing_reply {
            Trick::Say(reply as u64)
        } else {
            Trick::Add(reply as i16 - self.truth as i16)
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use sha2::{Digest, Sha256};

    use super::*;
    use crate::properties::solver;

    fn inputs(count: u16) -> impl Iterator<Item = Vec<u8>> {
        (0..count).map(|number| Sha256::digest(number.to_le_bytes())[..22].to_vec())
    }

    #[test]
    fn a_thousand_inputs_keep_their_plans() {
        let mut plans = Sha256::new();
        for bytes in inputs(1000) {
            plans.update(format!("{:?}", Plan::decode(&mut Tape(&bytes))));
        }
        assert_eq!(
            plans.finalize()[..8],
            [114, 162, 109, 147, 155, 135, 250, 132]
        );
    }

    #[test]
    fn the_controller_tells_every_lie_of_the_rehearsal() {
        for bytes in inputs(300) {
            let outcomes = solver::check(from_bytes::<Ambush>(&bytes).unwrap()).unwrap();
            assert_eq!(outcomes[0].untold_lies, []);
        }
    }

    #[test]
    #[ignore = "`cargo slow` runs it"]
    fn each_lie_is_followed_by_those_that_it_makes_possible() {
        let mut pairs = BTreeMap::new();
        for bytes in inputs(6000) {
            let mut told = Vec::new();
            Plan::decode(&mut Tape(&bytes)).rehearse(&mut told);
            for pair in told.windows(2) {
                *pairs.entry([pair[0].aim, pair[1].aim]).or_insert(0) += 1;
            }
        }
        for wanted in [
            [Aim::FalseNeighbour, Aim::FalsePass],
            [Aim::FalseQuiet, Aim::FalsePass],
            [Aim::FalseQuiet, Aim::Halving],
            [Aim::HiddenNeighbour, Aim::Halving],
            [Aim::Misreading, Aim::FalsePass],
            [Aim::Misreading, Aim::Halving],
            [Aim::Misreading, Aim::Repair],
            [Aim::FalseAlarm, Aim::Repair],
        ] {
            let count = pairs.get(&wanted).unwrap_or(&0);
            assert!(*count >= 5, "{wanted:?} comes only {count} times");
        }
    }
}
