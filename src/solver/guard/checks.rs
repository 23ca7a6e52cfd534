//! Combos that test many claims at once.
//!
//! Given a true neighbour, some buttons pass every check exactly when all their claims are true. And
//! the first check that they fail also fails on just those parts of them that hold an error of its
//! kind, so halving with it ends on a wrong claim.

use std::ops::Range;

use self::Part::{ForEach, Once};
use crate::solver::attacks::{Anchors, AttackSet};
use crate::solver::combo::Combo;
use crate::solver::pattern::Slot::{self, A, B};

/// One combo, for any number of buttons. It is written under the solver's names.
#[derive(Debug)]
pub struct Check(&'static [Part]);

#[derive(Debug)]
enum Part {
    Once(&'static [Slot]),
    /// For each button [`X`] that is claimed to have one of these attacks.
    ForEach(&'static str, &'static [Slot]),
}

/// The button whose claim is tested.
const X: Slot = Slot::Unknown(0);

const FOR_TWO: &[Check] = &[
    // Every press must hit.
    Check(&[Once(&[A]), ForEach("A", &[X])]),
    // Every press but the first must be blocked.
    Check(&[Once(&[A]), ForEach("B", &[X])]),
];

/// Every press must hit.
const FOR_THREE: &[Check] = &[Check(&[
    Once(&[B]),
    ForEach("B", &[X, B]),
    Once(&[A]),
    ForEach("A", &[X, A]),
    ForEach("C", &[X, B, A]),
])];

const FOR_FOUR: &[Check] = &[
    // Every press must hit. Then each claim is right, or off by two: `A` for `C`, or `B` for `D`.
    Check(&[
        Once(&[B]),
        ForEach("BD", &[X, B]),
        Once(&[A]),
        ForEach("AC", &[X, A]),
    ]),
    // Each claim that is off by two makes more presses hit.
    Check(&[
        Once(&[B]),
        ForEach("C", &[X]),
        ForEach("D", &[X, A]),
        Once(&[A, B, A]),
        ForEach("B", &[X]),
        ForEach("A", &[X, B]),
    ]),
];

/// The checks for two `attacks` or more, in the order in which they must be played.
pub fn of(attacks: usize) -> &'static [Check] {
    match attacks {
        2 => FOR_TWO,
        3 => FOR_THREE,
        _ => FOR_FOUR,
    }
}

impl Check {
    /// Its combo for `buttons`, whose claims are in `attack_of`, under their true names.
    pub fn combo(
        &self,
        buttons: Range<usize>,
        attack_of: &[u8],
        attacks: usize,
        anchors: Anchors,
    ) -> Combo {
        let mut combo = Combo::default();
        let mut press = |slots: &[Slot], tested: &[usize]| {
            for slot in slots {
                combo.press(slot.button(anchors, tested), 1);
            }
        };
        for part in self.0 {
            match *part {
                Once(slots) => press(slots, &[]),
                ForEach(letters, slots) => {
                    let wanted = AttackSet::named(letters);
                    for button in buttons.clone() {
                        if wanted.contains(anchors.naming.rename(attack_of[button], attacks)) {
                            press(slots, &[button]);
                        }
                    }
                }
            }
        }
        combo
    }
}

/// `A x A y A …`, in which every press hits exactly when none of `buttons` is a neighbour.
pub fn quiet(buttons: Range<usize>) -> Combo {
    let mut combo = Combo::starting_with(0);
    for button in buttons {
        combo.press(button, 1);
        combo.press(0, 1);
    }
    combo
}
