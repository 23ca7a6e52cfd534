//! The one rule of combat. The simulator and the solver both use this copy.

/// A combo in progress. Attacks are numbered from 0, which is `A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tally {
    attacks: usize,
    /// The successor of the last attack that hit.
    blocked: usize,
    pub damage: usize,
}

impl Tally {
    pub fn new(attacks: usize) -> Self {
        Self {
            attacks,
            // No attack has this number, so the first press hits.
            blocked: usize::MAX,
            damage: 0,
        }
    }

    /// The rest of a combo, after an `A` that hit.
    pub fn after_a(attacks: usize) -> Self {
        let mut tally = Self::new(attacks);
        tally.press(0);
        tally.damage = 0;
        tally
    }

    /// Presses a button of `attack`, and says whether it hit.
    #[inline]
    pub fn press(&mut self, attack: u8) -> bool {
        // Widened, so that the fuzzer's build has no overflow check to trace on every press.
        let attack = usize::from(attack);
        let hits = attack != self.blocked;
        if hits {
            let next = attack + 1;
            self.blocked = if next == self.attacks { 0 } else { next };
            self.damage += 1;
        }
        hits
    }

    /// Presses one button `count` times, at least once, in constant time.
    #[inline]
    pub fn press_run(&mut self, attack: u8, count: usize) {
        // A run hits or misses as a whole, unless the only attack blocks itself.
        if self.press(attack) && self.attacks > 1 {
            self.damage += count - 1;
        }
    }
}

/// The presses of `combo` that hit, if each button has the attack that `attack_of` gives it. `None`
/// if the combo names a button that has none.
pub(crate) fn damage(attack_of: &[u8], attacks: usize, combo: &[usize]) -> Option<usize> {
    let mut tally = Tally::new(attacks);
    for &button in combo {
        tally.press(*attack_of.get(button)?);
    }
    Some(tally.damage)
}
