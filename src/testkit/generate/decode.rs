//! The distributions of fresh secrets and lies, as what bytes stand for. proptest and the fuzzer's
//! mutator both draw such bytes, so both tools see the same ones.
//!
//! Any bytes make a valid case, and a few of them reach 400 buttons, because they choose a family and
//! a seed instead of spelling out letters. Stored inputs depend on every line here, so none of it may
//! change.

use std::fmt;
use std::ops::Deref;

use arbitrary::{Arbitrary, Result, Unstructured};

use crate::game::{Secret, Size};
use crate::solver::Guard;
use crate::testkit::generate::draw::repair;
use crate::testkit::generate::first_bounds::first_bound;
use crate::testkit::generate::tape::Tape;
use crate::testkit::{Case, Family, Lie, Trick};

/// The families that bytes choose from, which a later family does not join.
const FAMILIES: usize = 7;

/// A case with a [`Guard`] for 1 to 12 lies, and lies that are aimed at it.
///
/// Some stand by a nearby secret for as long as the lies last, and some lie to a certificate. One
/// case in eight may tell more lies than its guard allows for. For a solver with one fixed promise,
/// put that in place with [`Case::guarded`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Guarded(pub(crate) Case);

/// A secret of a family, before its edits.
pub(crate) struct Recipe {
    size: Size,
    family: Family,
    seed: u32,
}

/// Takes eight bytes.
pub(crate) fn recipe(tape: &mut Tape) -> Recipe {
    // More attacks mean more of a solver, so they get more of the values.
    let attacks = tape.choose(&[4, 3, 2, 4, 3, 4, 2, 1]);
    let buttons = 4 + usize::from(tape.u16()) % 397;
    Recipe {
        size: Size::new(buttons, attacks).expect("both are in range"),
        family: tape.choose(&Family::ALL[..FAMILIES]),
        seed: tape.u32(),
    }
}

/// Makes the recipe in `bytes` have so many `buttons`.
#[cfg(feature = "proptest")]
pub(crate) fn set_buttons(bytes: &mut [u8], buttons: usize) {
    bytes[1..3].copy_from_slice(&(buttons as u16 - 4).to_le_bytes());
}

impl Recipe {
    /// Takes the rest of `tape` as edits of three bytes, each of which sets a run of buttons to one
    /// attack. With enough of them, it gives any secret.
    pub fn secret(&self, tape: &mut Tape) -> Secret {
        let size = self.size;
        let mut attacks = self.family.draw(size, self.seed.into()).attacks().to_vec();
        while !tape.is_empty() {
            let start = usize::from(tape.u16()) % size.buttons();
            let run = tape.byte();
            let end = size.buttons().min(start + 1 + usize::from(run >> 2));
            attacks[start..end].fill((run & 3) % size.attacks() as u8);
        }
        repair(size, attacks)
    }

    /// Keeps `N` among the smallest `choices`.
    pub fn make_small(&mut self, choices: usize) {
        let buttons = 4 + self.size.buttons() % choices;
        self.size = Size::new(buttons, self.size.attacks()).expect("both are in range");
    }
}

pub(crate) fn secret(tape: &mut Tape) -> Secret {
    recipe(tape).secret(tape)
}

pub(crate) fn case(tape: &mut Tape) -> Case {
    let mut recipe = recipe(tape);
    let choice = usize::from(tape.byte());
    // Half of the games are tiny: there the bound is tightest, and windows are mostly padding.
    if choice / 8 % 2 == 1 {
        recipe.make_small(9);
    }
    // One lie gets deepest into a game, and 95 can make up every reply of it.
    let most_lies = [1, 1, 2, 2, 2, 3, 8, 95][choice % 8];
    let lies = lies(tape, most_lies, first_bound(recipe.size), any_trick);
    Case::from(recipe.secret(tape)).with_lies(lies)
}

pub(crate) fn guarded(tape: &mut Tape) -> Guarded {
    let mut recipe = recipe(tape);
    let choice = usize::from(tape.byte());
    // Three in four games are short, so that a lie often meets their end.
    if let Some(choices) = [None, Some(9), Some(40), Some(100)][choice % 4] {
        recipe.make_small(choices);
    }
    let allowed = tape.choose(&[1, 1, 1, 2, 2, 3, 5, 12]);
    let unguarded = first_bound(recipe.size);
    let (guard, combos) = match choice / 4 % 2 {
        0 => (
            Guard::Detect(allowed),
            unguarded + allowed * recipe.size.attacks(),
        ),
        _ => (Guard::Correct(allowed), 2 * unguarded + 6 * allowed + 6),
    };
    let mut lies = lies(tape, [1, 2, 3, 12][choice / 8 % 4], combos, aimed_trick);
    if choice / 32 == 7 {
        lies.push(Lie::new(1, Trick::Exceed([1, 400][lies.len() % 2])));
    }
    Guarded(
        Case::from(recipe.secret(tape))
            .guarded(guard)
            .with_lies(lies),
    )
}

/// Takes four bytes for each of up to `most` lies among the first `combos`.
fn lies(tape: &mut Tape, most: usize, combos: usize, trick: fn(u8, u16) -> Trick) -> Vec<Lie> {
    let mut lies = Vec::new();
    while lies.len() < most && !tape.is_empty() {
        let when = usize::from(tape.byte());
        let choice = tape.byte();
        let value = tape.u16();
        // The opener trusts least and forgets most, so the first two combos get half of the lies.
        let earlier = when
            .checked_sub(128)
            .map_or(when % 2, |later| later * combos.div_ceil(128));
        lies.push(Lie::new(1 + earlier, trick(choice, value)).among(combos));
    }
    lies
}

fn any_trick(choice: u8, value: u16) -> Trick {
    let kind = choice % 12;
    let attack = choice / 12;
    match kind {
        0 => Trick::Add(1),
        1 => Trick::Add(-1),
        2 => Trick::Add((value as i8).into()),
        3 => Trick::Say((value % 402).into()),
        4 => Trick::Say([0, 1 << 16, 1 << 32, u64::MAX][usize::from(attack % 4)]),
        5 => Trick::Set(value.into(), attack),
        6 => Trick::Set(0, attack),
        7 => Trick::Replace(attack, value as u8),
        8 | 9 => Trick::Lose(0),
        _ => Trick::Lose(1 + value % 4),
    }
}

pub(crate) fn aimed_trick(choice: u8, value: u16) -> Trick {
    let times = [1, 1, 2, 400][usize::from(value % 4)];
    match choice % 8 {
        0..3 => Trick::Set(value.into(), choice / 8),
        3 => Trick::Vouch(times),
        4 => Trick::Deny(times),
        _ => any_trick(choice / 8, value),
    }
}

/// A whole input has no length of its own. One that other values follow starts with it.
fn next_bytes<'a>(input: &mut Unstructured<'a>) -> Result<&'a [u8]> {
    let length = 8 + usize::from(Tape(input.bytes(input.len().min(1))?).byte()) % 24;
    input.bytes(length.min(input.len()))
}

/// What the mutator writes when no case file fits. Any other bytes are a case, which might fail too,
/// and `cargo fuzz tmin` would then trade the smallest case file for them.
pub(crate) const NO_CASE: &[u8] = b"(no case)";

/// A whole input that is a case file is that case. Any other is for `decode`.
pub(crate) fn case_file_or(bytes: &[u8], decode: fn(&mut Tape) -> Case) -> Result<Case> {
    if bytes == NO_CASE {
        return Err(arbitrary::Error::IncorrectFormat);
    }
    Ok(Case::parse(bytes).unwrap_or_else(|_| decode(&mut Tape(bytes))))
}

/// A whole input that is a case file stands for its last secret. What any other stands for is
/// stable, whatever the version of `arbitrary`.
impl<'a> Arbitrary<'a> for Secret {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        Ok(secret(&mut Tape(next_bytes(input)?)))
    }

    fn arbitrary_take_rest(input: Unstructured<'a>) -> Result<Self> {
        let case = case_file_or(input.take_rest(), |tape| secret(tape).into())?;
        Ok(case.secrets().last().expect("a case has one").clone())
    }
}

/// A whole input that is a case file is that case. What any other stands for is stable.
impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        Ok(case(&mut Tape(next_bytes(input)?)))
    }

    fn arbitrary_take_rest(input: Unstructured<'a>) -> Result<Self> {
        case_file_or(input.take_rest(), case)
    }
}

/// A whole input that is a case file is that case. What any other stands for is stable.
impl<'a> Arbitrary<'a> for Guarded {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        Ok(guarded(&mut Tape(next_bytes(input)?)))
    }

    fn arbitrary_take_rest(input: Unstructured<'a>) -> Result<Self> {
        case_file_or(input.take_rest(), |tape| guarded(tape).into()).map(Self)
    }
}

impl Deref for Guarded {
    type Target = Case;

    fn deref(&self) -> &Case {
        &self.0
    }
}

impl From<Guarded> for Case {
    fn from(guarded: Guarded) -> Self {
        guarded.0
    }
}

impl From<&Guarded> for Case {
    fn from(guarded: &Guarded) -> Self {
        guarded.0.clone()
    }
}

impl fmt::Debug for Guarded {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
