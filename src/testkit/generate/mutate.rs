//! A fuzzer's mutator, which edits a case as a value and writes it as a case file.
//!
//! One changed bit of a seed gives an unrelated secret, so a fuzzer cannot keep what reached a branch
//! and change the rest. An edit here changes one stretch of letters, one lie or the guard.

use arbitrary::Arbitrary;

use super::decode::NO_CASE;
use super::draw::repair;
use super::{Choices, Rng, rng};
use crate::game::{MAX_COMBOS, Secret, Size};
use crate::testkit::case::replay::from_bytes;
use crate::testkit::{Case, Lie, Trick};

/// Most edits are short, so that what a branch needs survives them. The long ones shrink quickly.
const STRETCHES: [usize; 9] = [1, 1, 1, 2, 3, 5, 8, 40, 200];

/// The numbers of bytes from which a fresh case is drawn. More of them give more lies.
const FRESH_BYTES: [usize; 6] = [8, 8, 14, 18, 22, 41];

/// Edits are drawn until one fits in `max_size`. That rule is what makes `cargo fuzz tmin` shrink.
const TRIES: usize = 100;

/// The mutator for a fuzz target that takes a `T`: a [`Secret`], a [`Case`] or a
/// [`Guarded`](crate::testkit::Guarded). Its parameters and its result are those of libfuzzer-sys's
/// `fuzz_mutator!`.
///
/// It replaces the input in `data[..size]` with the case file of a similar case, of at most `max_size`
/// bytes. So coverage can lead the fuzzer to a secret letter by letter, and what it finds is saved
/// as text. One case in 20 is fresh.
///
/// ```
/// use grasshopper::game::Secret;
/// use grasshopper::testkit::{Case, mutate};
///
/// let mut data = *b"1 6 3\nABCBBA\n";
/// // This is how `cargo fuzz tmin` asks for a smaller input.
/// let size = mutate::<Secret>(&mut data, 13, 12, 0);
/// assert!(Case::parse(&data[..size])?.size().buttons() < 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn mutate<T>(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize
where
    T: for<'a> Arbitrary<'a> + Into<Case>,
{
    let size = size.min(data.len());
    let max_size = max_size.min(data.len());
    // Only `tmin` allows less than there is. It mutates a few times in a row, and each should shorten.
    let is_minimizing = max_size < size;
    let text_size = data[..size].trim_ascii_end().len();
    let longest = if is_minimizing {
        max_size.min(text_size)
    } else {
        max_size
    };
    let mut editor = Editor {
        rng: rng(seed.into()),
        is_minimizing,
        decode: from_bytes::<T>,
    };
    let old = from_bytes::<T>(&data[..size]).ok();
    let mutants = (0..TRIES).filter_map(|_| editor.mutant(old.as_ref()));
    let mut texts = mutants.map(|case| format!("{case}\n"));
    let text = texts.find(|text| text.len() <= longest);
    let new = text.as_ref().map_or(NO_CASE, String::as_bytes);
    if new.len() > max_size {
        return size.min(max_size);
    }
    // `tmin` mutates the result again, but still with the old size.
    data[..size].fill(b'\n');
    data[..new.len()].copy_from_slice(new);
    new.len()
}

struct Editor {
    rng: Rng,
    is_minimizing: bool,
    /// New lies and guards come from fresh inputs of the target's own type, so a target only ever
    /// gets the kinds that it takes.
    decode: fn(&[u8]) -> arbitrary::Result<Case>,
}

impl Editor {
    /// A fresh case, or `old` after one edit or a few.
    fn mutant(&mut self, old: Option<&Case>) -> Option<Case> {
        let Some(old) = old else {
            return self.fresh();
        };
        if self.rng.below(20) == 0 {
            return self.fresh();
        }
        let mut case = self.edit(old)?;
        while self.rng.below(4) == 0 {
            case = self.edit(&case)?;
        }
        Some(case).filter(|case| case != old)
    }

    fn fresh(&mut self) -> Option<Case> {
        let length = self.rng.pick(&FRESH_BYTES);
        let bytes: Vec<u8> = (0..length).map(|_| self.byte()).collect();
        (self.decode)(&bytes).ok()
    }

    /// Of several games it keeps only the last.
    fn edit(&mut self, case: &Case) -> Option<Case> {
        let mut secret = case.secrets().last()?.clone();
        let mut guard = case.guard();
        let mut lies = case.lies().to_vec();
        match self.rng.below(16) {
            0 => guard = self.fresh()?.guard(),
            1 | 2 => lies.push(*self.fresh()?.lies().first()?),
            3..8 if !lies.is_empty() => {
                let combos = guard.bound(secret.size()).unwrap_or(MAX_COMBOS);
                self.edit_lies(&mut lies, combos);
            }
            _ => secret = self.edit_secret(&secret)?,
        }
        Some(Case::from(secret).guarded(guard).with_lies(lies))
    }

    fn edit_secret(&mut self, secret: &Secret) -> Option<Secret> {
        let mut attack_of = secret.attacks().to_vec();
        let mut attacks = secret.size().attacks();
        let start = self.rng.among(1..attack_of.len());
        let length = match self.rng.pick(&STRETCHES) {
            // A bug may need `N` to keep its remainder, so a whole block of any length must go.
            usual if self.is_minimizing => self.rng.within(1..=4 * usual),
            usual => usual,
        };
        let end = attack_of.len().min(start + length);
        let drawn: Vec<u8> = (start..end)
            .map(|_| self.rng.below(attacks) as u8)
            .collect();
        match self.rng.below(13) {
            0..4 => attack_of[start..end].copy_from_slice(&drawn),
            4 => attack_of[start..end].fill(drawn[0]),
            5 | 6 => drop(attack_of.drain(start..end)),
            7 | 8 => drop(attack_of.splice(start..start, drawn)),
            9 => {
                let place = self.rng.within(0..=attack_of.len() - drawn.len());
                attack_of.copy_within(start..end, place);
            }
            10 => attack_of.truncate(end),
            11 => attack_of.extend(drawn),
            _ => attacks = self.rng.within(Size::ATTACKS),
        }
        attack_of.truncate(*Size::BUTTONS.end());
        for attack in &mut attack_of {
            *attack %= attacks as u8;
        }
        let size = Size::new(attack_of.len(), attacks).ok()?;
        Some(repair(size, attack_of))
    }

    /// Drops, moves, repeats or changes one of `lies`, in a game of about so many `combos`.
    fn edit_lies(&mut self, lies: &mut Vec<Lie>, combos: usize) {
        let index = self.rng.below(lies.len());
        let Lie { combo, trick } = lies[index];
        let nearby = combo.saturating_add_signed(self.rng.pick(&[-2, -1, 1, 2]));
        match self.rng.below(8) {
            0 | 1 => drop(lies.remove(index)),
            2 => lies[index] = Lie::new(nearby, trick),
            3 => lies[index] = Lie::new(self.rng.within(0..=combos), trick),
            4 => lies.push(Lie::new(nearby, trick)),
            _ => lies[index] = Lie::new(combo, self.vary(trick)),
        }
    }

    fn vary(&mut self, trick: Trick) -> Trick {
        match trick {
            Trick::Add(amount) => Trick::Add(self.near(amount.into()) as i16),
            Trick::Say(damage) => Trick::Say(self.near(damage.into()) as u64),
            Trick::Lose(presses) => Trick::Lose(self.near(presses.into()) as u16),
            Trick::Vouch(times) => Trick::Vouch(self.near(times.into()) as u16),
            Trick::Deny(times) => Trick::Deny(self.near(times.into()) as u16),
            Trick::Exceed(lies) => Trick::Exceed(self.near(lies.into()) as u16),
            Trick::Set(button, _) => Trick::Set(self.near(button as i128) as usize, self.byte()),
            Trick::Replace(..) => Trick::Replace(self.byte(), self.byte()),
        }
    }

    /// The caller may let it wrap around, since any number makes a lie.
    fn near(&mut self, number: i128) -> i128 {
        let any_reply = self.rng.within(0..=401) as i128;
        self.rng
            .pick(&[number - 1, number + 1, number / 2, number * 2, any_reply])
    }

    fn byte(&mut self) -> u8 {
        self.rng.below(256) as u8
    }
}
