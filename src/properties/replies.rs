//! The target `replies`: the solver hears any numbers at all, with no secret behind them.

use arbitrary::{Arbitrary, Unstructured};

use super::target::{Input, Target};
use crate::game::{MAX_PRESSES, Size};
use crate::solver::{Guard, solve_guarded};
use crate::testkit::generate::tape::Tape;

/// The input.
#[derive(Clone, Debug)]
pub struct Replies {
    /// The size of the game.
    pub size: Size,
    /// What the solver promises.
    pub guard: Guard,
    /// They are given in turn, again and again. With none, every reply is 1.
    pub numbers: Vec<usize>,
}

/// The oracle.
pub fn check(input: &Replies) {
    let Replies { size, guard, .. } = *input;
    let bound = guard.bound(size).expect("a small guard fits");
    let mut numbers = input.numbers.iter().cycle();
    let mut heard = Vec::new();
    let ending = solve_guarded(size.buttons(), size.attacks(), guard, |combo| {
        assert!(heard.len() < bound, "it plays more combos than its bound");
        assert!(combo.len() <= MAX_PRESSES, "a combo is too long");
        assert!(combo.iter().all(|&button| button < size.buttons()));
        let reply = *numbers.next().unwrap_or(&1);
        heard.push((combo.to_vec(), reply));
        reply
    });
    // An error is always allowed, and a `Secret` is valid by construction.
    let Ok(answer) = ending else { return };
    assert_eq!(answer.size(), size);
    if guard == Guard::None {
        for (combo, reply) in heard {
            assert_eq!(
                answer.damage(&combo),
                Some(reply),
                "{answer} contradicts it"
            );
        }
    }
}

impl Replies {
    /// Four bytes choose the game, and each further two a reply. Stored inputs depend on this, so it
    /// must not change.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut tape = Tape(bytes);
        let buttons = tape.within(Size::BUTTONS);
        let attacks = tape.within(Size::ATTACKS);
        let choice = usize::from(tape.byte());
        let lies = 1 + choice / 4 % 3;
        let guard = match choice % 4 {
            0 | 1 => Guard::None,
            2 => Guard::Detect(lies),
            _ => Guard::Correct(lies),
        };
        let mut numbers = Vec::new();
        while !tape.is_empty() {
            numbers.push(match tape.u16() {
                // Most are near enough to the truth to be believed. Eight more bytes spell any other.
                0xFF00.. => (u64::from(tape.u32()) << 32 | u64::from(tape.u32())) as usize,
                number => usize::from(number) % (MAX_PRESSES + 2),
            });
        }
        Self {
            size: Size::new(buttons, attacks).expect("both are in range"),
            guard,
            numbers,
        }
    }
}

impl<'a> Arbitrary<'a> for Replies {
    fn arbitrary(input: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        input.bytes(input.len()).map(Self::from_bytes)
    }
}

pub(super) const TARGET: Target = Target {
    name: "replies",
    input: Input::Bytes {
        describe: |bytes| format!("{:?}", Replies::from_bytes(bytes)),
        check: |bytes| check(&Replies::from_bytes(bytes)),
    },
};
