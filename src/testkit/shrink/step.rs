//! The ways to make a case simpler.

use std::ops::Range;

use crate::game::test_file::{SCENARIOS, Test};
use crate::game::{Secret, Size};
use crate::solver::Guard;
use crate::testkit::generate::draw::repair;
use crate::testkit::{Case, Lie, Trick};

/// One change to a case.
#[derive(Clone)]
pub enum Step {
    /// Puts the plainest secret in the place of every game, or of all but the last. A failure
    /// that counts its games then needs no step for each.
    PlainGames {
        keeps_last: bool,
    },
    DropEarlier(Range<usize>),
    /// A step on one of the earlier games.
    InEarlier(usize, Box<Self>),
    /// A step on the case and on each earlier part with as many buttons, which a cache may need.
    InAllAlike(Box<Self>),
    DropScenarios(Range<usize>),
    DropLies(Range<usize>),
    DropButtons(Range<usize>, Timing),
    /// Keeps the first so many attacks, after making `merged` one with the attack before it.
    DropAttacks {
        kept: usize,
        merged: u8,
    },
    /// Lowers the letters of a stretch that are above `cap`.
    Cap {
        scenario: usize,
        stretch: Range<usize>,
        cap: u8,
    },
    /// Swaps two letters throughout a secret.
    Swap {
        scenario: usize,
        letters: [u8; 2],
    },
    SetLie(usize, Lie),
    SetGuard(Guard),
    /// Another case altogether.
    Replace(Case),
}

/// What happens to the lies when buttons are dropped.
#[derive(Clone, Copy)]
pub enum Timing {
    Same,
    /// They move with the later buttons, to earlier combos.
    Earlier,
    /// They wrap around, into the shorter game.
    Wrapped,
}

impl Step {
    /// `None` if the case has shrunk past this step. No game gets smaller than `smallest`.
    pub fn apply(&self, case: &Case, smallest: Size) -> Option<Case> {
        let mut new = case.clone();
        let old = case.size();
        match self {
            Self::PlainGames { keeps_last } => new = plain_games(case, smallest, *keeps_last),
            Self::DropEarlier(dropped) => new.earlier = without(&case.earlier, dropped.clone())?,
            Self::InEarlier(index, step) => {
                let part = step.apply(case.earlier.get(*index)?, smallest)?;
                // `PlainGames` may split it, but an earlier part has none of its own.
                new.earlier[*index] = Some(part).filter(|part| part.earlier.is_empty())?;
            }
            Self::InAllAlike(step) => {
                new = step.apply(case, smallest)?;
                for part in &mut new.earlier {
                    if part.size().buttons() == old.buttons() {
                        *part = step.apply(part, smallest)?;
                    }
                }
            }
            Self::DropScenarios(dropped) => {
                new.test = Test::new(
                    without(case.secrets(), dropped.clone()).filter(|rest| !rest.is_empty())?,
                );
            }
            Self::DropLies(dropped) => new.lies = without(&case.lies, dropped.clone())?,
            Self::DropButtons(dropped, timing) => {
                old.buttons().checked_sub(dropped.end)?;
                let size = Size::new(old.buttons() - dropped.len(), old.attacks()).ok()?;
                new.test = rewritten(case, size, |_, attacks| {
                    drop(attacks.drain(dropped.clone()))
                });
                new.lies = retimed(case, size, *timing);
            }
            Self::DropAttacks { kept, merged } => {
                let size = Size::new(old.buttons(), *kept).ok()?;
                let lower = |attack: &mut u8| {
                    *attack = (*attack - u8::from(*attack >= *merged)).min(*kept as u8 - 1)
                };
                new.test = rewritten(case, size, |_, attacks| attacks.iter_mut().for_each(lower));
            }
            Self::Cap {
                scenario,
                stretch,
                cap,
            } => {
                new.test = in_scenario(case, *scenario, |attacks| {
                    attacks[stretch.clone()]
                        .iter_mut()
                        .for_each(|attack| *attack = *cap.min(attack));
                });
            }
            Self::Swap { scenario, letters } => {
                new.test = in_scenario(case, *scenario, |attacks| {
                    let swapped = attacks.iter_mut().filter(|attack| letters.contains(attack));
                    swapped.for_each(|attack| *attack ^= letters[0] ^ letters[1]);
                });
            }
            Self::SetLie(index, lie) => new.lies[*index] = *lie,
            Self::SetGuard(guard) => new.guard = *guard,
            Self::Replace(other) => new = other.clone(),
        }
        let lies = std::mem::take(&mut new.lies);
        Some(new.with_lies(lies))
    }
}

fn plain_games(case: &Case, smallest: Size, keeps_last: bool) -> Case {
    let plainest = repair(smallest, vec![0; smallest.buttons()]);
    let plain = vec![plainest; case.games() - usize::from(keeps_last)];
    let mut tests: Vec<Test> = plain
        .chunks(*SCENARIOS.end())
        .map(|secrets| Test::new(secrets.to_vec()))
        .collect();
    if keeps_last && let Some(last) = case.secrets().last() {
        tests.push(Test::new(vec![last.clone()]));
    }
    Case {
        test: tests.pop().expect("there is a game"),
        earlier: tests.into_iter().map(Test::into_case).collect(),
        ..case.clone()
    }
}

/// The lies of `case` for a game of `size`. Our own solver's counts stand in for any solver's.
pub fn retimed(case: &Case, size: Size, timing: Timing) -> Vec<Lie> {
    let [old_combos, combos] = [case.size(), size].map(|size| case.guard.bound(size).unwrap_or(0));
    let dropped = case.size().buttons().saturating_sub(size.buttons());
    let retime = |&lie: &Lie| match (timing, lie.trick) {
        (Timing::Same, _) => lie,
        (Timing::Wrapped, _) => lie.among(combos),
        (Timing::Earlier, trick) => Lie::new(
            lie.combo.saturating_add(combos).saturating_sub(old_combos),
            match trick {
                Trick::Set(button, attack) => Trick::Set(button.saturating_sub(dropped), attack),
                other => other,
            },
        ),
    };
    case.lies.iter().map(retime).collect()
}

/// The secrets of `case` at `size`, after `change` to each with its index.
fn rewritten(case: &Case, size: Size, change: impl Fn(usize, &mut Vec<u8>)) -> Test {
    let changed = |(index, secret): (usize, &Secret)| {
        let mut attacks = secret.attacks().to_vec();
        change(index, &mut attacks);
        repair(size, attacks)
    };
    Test::new(case.secrets().iter().enumerate().map(changed).collect())
}

fn in_scenario(case: &Case, scenario: usize, change: impl Fn(&mut Vec<u8>)) -> Test {
    rewritten(case, case.size(), |index, attacks| {
        if index == scenario {
            change(attacks);
        }
    })
}

/// `None` if `items` no longer reach that far.
fn without<T: Clone>(items: &[T], dropped: Range<usize>) -> Option<Vec<T>> {
    Some([items.get(..dropped.start)?, items.get(dropped.end..)?].concat())
}
