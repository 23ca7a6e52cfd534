//! Makes a failing case small, by moves that know the puzzle and keep every secret valid.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::case::Case;
use super::draw::{generate, repair, rng};
use super::family::Family;
use super::lie::{Lie, Trick};
use crate::game::test_file::Test;
use crate::game::{Secret, Size};
use crate::solver::proven_bound;

const DRAWS_PER_LENGTH: u64 = 20;

/// The simplest case that it can reach from `case` through cases for which `still_fails`.
///
/// Simpler means fewer scenarios, then fewer buttons, fewer attacks, fewer lies, letters earlier
/// in the alphabet, and smaller lies. No case is tried twice. A predicate that runs out of time
/// can refuse everything from then on, and gets the best case so far.
pub fn shrink(case: Case, still_fails: impl FnMut(&Case) -> bool) -> Case {
    let mut shrinker = Shrinker {
        best: case,
        passed: FxHashSet::default(),
        still_fails,
    };
    loop {
        let before = shrinker.best.clone();
        shrinker.drop_scenarios();
        shrinker.drop_lies();
        shrinker.try_lengths(8);
        shrinker.drop_attacks();
        // Plain letters come before deletions, because most deletions then give the same case.
        shrinker.lower_letters(16);
        shrinker.drop_buttons();
        shrinker.lower_letters(1);
        shrinker.rename_letters();
        shrinker.soften_lies();
        if shrinker.best == before {
            shrinker.try_lengths(usize::MAX);
            shrinker.draw_shorter_secrets();
        }
        if shrinker.best == before {
            return before;
        }
    }
}

struct Shrinker<F> {
    best: Case,
    passed: FxHashSet<Case>,
    still_fails: F,
}

impl<F: FnMut(&Case) -> bool> Shrinker<F> {
    /// Keeps `candidate` if it is simpler and still fails. Being simpler is why shrinking ends.
    fn attempt(&mut self, candidate: Case) -> bool {
        if complexity(&candidate) >= complexity(&self.best) || self.passed.contains(&candidate) {
            return false;
        }
        let fails = (self.still_fails)(&candidate);
        if fails {
            self.best = candidate;
        } else {
            self.passed.insert(candidate);
        }
        fails
    }

    fn size(&self) -> Size {
        self.best.test.size()
    }

    fn secrets(&self) -> &[Secret] {
        self.best.test.secrets()
    }

    fn attempt_secrets(&mut self, secrets: Vec<Secret>) -> bool {
        let (test, lies) = (Test::new(secrets), self.best.lies.clone());
        self.attempt(Case { test, lies })
    }

    fn attempt_lies(&mut self, lies: Vec<Lie>) -> bool {
        let test = self.best.test.clone();
        self.attempt(Case { test, lies })
    }

    fn drop_scenarios(&mut self) {
        let count = self.secrets().len();
        // The last scenario is the one that failed, alone or after the one before it.
        let likely = [0..count - 1, 0..count.saturating_sub(2)];
        for dropped in likely.into_iter().chain(stretches(0..count, 1)) {
            if let Some(rest) = without(self.secrets(), dropped).filter(|rest| !rest.is_empty()) {
                self.attempt_secrets(rest);
            }
        }
    }

    fn drop_lies(&mut self) {
        for dropped in stretches(0..self.best.lies.len(), 1) {
            if let Some(rest) = without(&self.best.lies, dropped) {
                self.attempt_lies(rest);
            }
        }
    }

    /// Keeps only the first or the last buttons, for each length up to `longest`.
    fn try_lengths(&mut self, longest: usize) {
        let buttons = self.size().buttons();
        for length in *Size::BUTTONS.start()..=longest.min(buttons - 1) {
            if self.attempt_without(length..buttons)
                || self.attempt_without(1..1 + buttons - length)
            {
                return;
            }
        }
    }

    /// A bug may show at fewer buttons only on quite different letters, which no deletion gives.
    fn draw_shorter_secrets(&mut self) {
        let (old, scenarios) = (self.size(), self.secrets().len());
        let lengths = below(old.buttons() as u64).map(|length| length as usize);
        for size in lengths.flat_map(|length| Size::new(length, old.attacks())) {
            let lies: Vec<Lie> = self.best.lies.iter().map(|lie| lie.fit(size)).collect();
            for seed in 0..DRAWS_PER_LENGTH {
                let test = generate(Family::ALL, size, scenarios, &mut rng(seed));
                let lies = lies.clone();
                if self.attempt(Case { test, lies }) {
                    return;
                }
            }
        }
    }

    fn drop_buttons(&mut self) {
        for dropped in stretches(1..self.size().buttons(), 1) {
            self.attempt_without(dropped);
        }
    }

    fn attempt_without(&mut self, dropped: Range<usize>) -> bool {
        let old = self.size();
        let size = Size::new(old.buttons().saturating_sub(dropped.len()), old.attacks());
        let (Ok(size), true) = (size, dropped.end <= old.buttons()) else {
            return false;
        };
        let mut candidate = self.rewritten(size, |attacks| drop(attacks.drain(dropped.clone())));
        if self.attempt(candidate.clone()) {
            return true;
        }
        // A lie about a later button must move with it, to an earlier combo.
        for (lie, old_lie) in candidate.lies.iter_mut().zip(&self.best.lies) {
            let combos_saved = proven_bound(old) - proven_bound(size);
            lie.combo = old_lie.combo.saturating_sub(combos_saved).max(1);
            if let Trick::Set(button, attack) = old_lie.trick {
                lie.trick = Trick::Set(button.saturating_sub(dropped.len()), attack);
            }
        }
        self.attempt(candidate)
    }

    /// Keeps the first few attacks, or all but one.
    fn drop_attacks(&mut self) {
        let old = self.size();
        for kept in 1..old.attacks() {
            let size = Size::new(old.buttons(), kept).expect("it is between 1 and S");
            for merged in 1..old.attacks() as u8 {
                let lower = |attack: u8| (attack - u8::from(attack >= merged)).min(kept as u8 - 1);
                let candidate = self.rewritten(size, |attacks| {
                    attacks
                        .iter_mut()
                        .for_each(|attack| *attack = lower(*attack));
                });
                if self.attempt(candidate) {
                    return;
                }
            }
        }
    }

    /// The best case at `size`, after `change` to each secret.
    fn rewritten(&self, size: Size, change: impl Fn(&mut Vec<u8>)) -> Case {
        let secrets = self.secrets().iter();
        Case {
            test: Test::new(secrets.map(|old| changed(old, size, &change)).collect()),
            lies: self.best.lies.iter().map(|lie| lie.fit(size)).collect(),
        }
    }

    fn attempt_in(&mut self, scenario: usize, change: impl Fn(&mut Vec<u8>)) -> bool {
        let secret = changed(&self.secrets()[scenario], self.size(), change);
        secret < self.secrets()[scenario] && {
            let mut secrets = self.secrets().to_vec();
            secrets[scenario] = secret;
            self.attempt_secrets(secrets)
        }
    }

    /// Caps the letters of each stretch at `A`, or else at `B` or `C`.
    fn lower_letters(&mut self, shortest: usize) {
        for stretch in stretches(1..self.size().buttons(), shortest) {
            for scenario in 0..self.secrets().len() {
                (0..self.size().attacks() as u8 - 1).any(|cap| {
                    self.attempt_in(scenario, |attacks| {
                        let stretch = attacks[stretch.clone()].iter_mut();
                        stretch.for_each(|attack| *attack = cap.min(*attack));
                    })
                });
            }
        }
    }

    /// Swaps two letters throughout a secret.
    fn rename_letters(&mut self) {
        let attacks = self.size().attacks() as u8;
        for scenario in 0..self.secrets().len() {
            for (low, high) in (1..attacks).flat_map(|high| (0..high).map(move |low| (low, high))) {
                self.attempt_in(scenario, |attacks| {
                    let swapped = attacks.iter_mut().filter(|each| [low, high].contains(each));
                    swapped.for_each(|attack| *attack ^= low ^ high);
                });
            }
        }
    }

    fn soften_lies(&mut self) {
        for index in 0..self.best.lies.len() {
            while softer(self.best.lies[index]).any(|lie| {
                let mut lies = self.best.lies.clone();
                lies[index] = lie;
                self.attempt_lies(lies)
            }) {}
        }
    }
}

fn complexity(case: &Case) -> impl Ord {
    let lie_size = |lie: &Lie| match lie.trick {
        Trick::Add(amount) => (lie.combo, 0, amount.unsigned_abs().into(), lie.trick),
        Trick::Say(damage) => (lie.combo, 1, damage, lie.trick),
        Trick::Lose(_) | Trick::Set(..) | Trick::Replace(..) => (lie.combo, 2, 0, lie.trick),
    };
    let (secrets, lies) = (case.test.secrets(), case.lies.iter().map(lie_size));
    let counts = (secrets.len(), case.test.size(), case.lies.len());
    (counts, secrets, lies.collect::<Vec<_>>())
}

/// The same trick on an earlier combo, and smaller tricks on the same one.
fn softer(Lie { combo, trick }: Lie) -> impl Iterator<Item = Lie> {
    let mut tricks = vec![Trick::Add(1), Trick::Add(-1)];
    match trick {
        Trick::Add(amount) => {
            let smaller = below(amount.unsigned_abs().into());
            tricks.extend(smaller.map(|smaller| Trick::Add(smaller as i16 * amount.signum())));
        }
        Trick::Say(damage) => tricks.extend(below(damage).map(Trick::Say)),
        Trick::Lose(lost) => tricks.extend(below(lost.into()).map(|lost| Trick::Lose(lost as u16))),
        Trick::Set(button, to) => {
            tricks.extend(below(button as u64).map(|button| Trick::Set(button as usize, to)));
            tricks.extend((0..to).map(|to| Trick::Set(button, to)));
        }
        Trick::Replace(from, to) => tricks.extend((0..to).map(|to| Trick::Replace(from, to))),
    }
    let earlier = below(combo as u64 - 1).map(|before| before as usize + 1);
    let earlier = earlier.map(move |combo| Lie { combo, trick });
    earlier.chain(tricks.into_iter().map(move |trick| Lie { combo, trick }))
}

/// 0, then values that close in on `value` by halves.
fn below(value: u64) -> impl Iterator<Item = u64> {
    let steps = (0..u64::BITS).map(move |halvings| value >> halvings);
    steps
        .take_while(|&step| step > 0)
        .map(move |step| value - step)
}

/// Stretches of `whole`, from all of it down to length `shortest`, by halves. Each length goes
/// from the end to the start, so that deleting one stretch does not move the next.
fn stretches(whole: Range<usize>, shortest: usize) -> impl Iterator<Item = Range<usize>> {
    let longest = whole.len().next_power_of_two();
    let lengths = (0..usize::BITS).map(move |halvings| longest >> halvings);
    let lengths = lengths.take_while(move |&length| length >= shortest);
    lengths.flat_map(move |length| {
        let (starts, end) = (whole.clone().step_by(length), whole.end);
        starts
            .rev()
            .map(move |start| start..end.min(start + length))
    })
}

/// `None` if `items` no longer reach that far.
fn without<T: Clone>(items: &[T], dropped: Range<usize>) -> Option<Vec<T>> {
    Some([items.get(..dropped.start)?, items.get(dropped.end..)?].concat())
}

fn changed(secret: &Secret, size: Size, change: impl Fn(&mut Vec<u8>)) -> Secret {
    let mut attacks = secret.attacks().to_vec();
    change(&mut attacks);
    repair(size, attacks)
}
