//! Presses written over slots instead of buttons.
//!
//! In the notation, `A` and `B` are buttons known to perform those attacks, `a` to `j` are unknown
//! buttons, and a number repeats a press: `A a3 B` is five presses. A digit of weight `k` may also
//! repeat a press `(k)`, `(k+1)` or `(k-1)` times.

use smallvec::SmallVec;

use super::row::{FIRST_UNKNOWN, Row, SLOTS};
use crate::game::Tally;

/// Consecutive presses of one slot or, in a [`Combo`], of one button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub of: u16,
    pub presses: u16,
}

/// Runs of real buttons.
pub type Combo = Vec<Run>;

/// Runs of slots. They are always played after an `A` that hit.
#[derive(Clone, Debug, Default)]
pub struct Pattern(pub SmallVec<[Run; 14]>);

impl Pattern {
    /// Reads `notation`. Only a digit has a `weight`.
    pub fn parse(notation: &str, weight: Option<usize>) -> Result<Self, String> {
        let run = |word: &str| {
            let (letter, count) = word.split_at_checked(1)?;
            let of = "ABabcdefghij".find(letter)? as u16;
            let presses = match count.strip_prefix("(k").map(|rest| rest.strip_suffix(')')) {
                None if count.is_empty() => 1,
                None if count.starts_with(['+', '0']) => return None,
                None => count.parse().ok()?,
                Some(Some("")) => weight? as u16,
                Some(Some(offset)) if offset.starts_with(['+', '-']) => {
                    (weight? as u16).checked_add_signed(offset.parse().ok()?)?
                }
                Some(_) => return None,
            };
            (presses > 0).then_some(Run { of, presses })
        };
        let words = notation.split_whitespace();
        let runs = words.map(|word| run(word).ok_or_else(|| format!("{word:?} is no run")));
        runs.collect::<Result<_, _>>().map(Self)
    }

    pub fn presses(&self) -> usize {
        self.0.iter().map(|run| usize::from(run.presses)).sum()
    }

    /// The presses that hit, if the slots perform the attacks in `row`.
    pub fn score(&self, row: Row, attacks: usize) -> usize {
        let mut tally = Tally::after_a(attacks);
        for run in &self.0 {
            tally.press_run(row.attack(run.of.into()), run.presses.into());
        }
        tally.damage
    }

    /// Appends the runs to `combo`, with `anchors` as `A` and `B`, and `unknown` from `a` on.
    #[inline]
    pub fn press(&self, anchors: [u16; FIRST_UNKNOWN], unknown: &[u16], combo: &mut Combo) {
        let mut buttons = [0; SLOTS];
        buttons[..FIRST_UNKNOWN].copy_from_slice(&anchors);
        buttons[FIRST_UNKNOWN..][..unknown.len()].copy_from_slice(unknown);
        combo.extend(self.0.iter().map(|&Run { of, presses }| {
            let of = buttons[usize::from(of)];
            Run { of, presses }
        }));
    }
}

impl Run {
    pub fn once(of: u16) -> Self {
        Self { of, presses: 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_notation_repeats_presses() {
        let runs = Pattern::parse("A a3 B(k) j(k-1) b(k+2)", Some(7))
            .unwrap()
            .0;
        let runs: Vec<_> = runs.iter().map(|run| (run.of, run.presses)).collect();
        assert_eq!(runs, [(0, 1), (2, 3), (1, 7), (11, 6), (3, 9)]);
    }

    #[test]
    fn a_typo_is_refused() {
        let typos = "a1O aA a0 a07 a+3 a-3 C k 3 é a99999 a(k a(k1) a(k-7) a(j) a(k)2";
        for typo in typos.split(' ') {
            let error = Pattern::parse(&format!("A {typo} B"), Some(7)).unwrap_err();
            assert_eq!(error, format!("{typo:?} is no run"));
        }
        assert!(Pattern::parse("a(k)", None).is_err());
    }
}
