//! A controller that fixes no secret until the game ends, and gives the reply that tells least.
//!
//! It keeps thousands of partial secrets that fit every reply so far, and draws a letter for a
//! button only when that is first pressed. It finds the costs that come from ambiguous replies.
//!
//! The solver itself only ever meets plain secrets. When the controller wants a reply that the
//! current secret does not give, the game starts again on a secret that gives all the replies so
//! far. A solver without chance then plays the same combos up to there.

use crate::game::{MAX_PRESSES, Secret, Size, Tally};
use crate::testkit::generate::{Choices, Rng};

const CANDIDATES: usize = 4000;

/// The attack of a button that has not been pressed.
const UNDRAWN: u8 = u8::MAX;

/// Steers one game. `combos_on` plays the solver on a secret, and returns its combos.
pub fn play<E>(
    size: Size,
    rng: &mut Rng,
    mut combos_on: impl FnMut(&Secret) -> Result<Vec<Vec<usize>>, E>,
) -> Result<(), E> {
    let mut controller = AdaptiveController::new(size);
    let mut secret = controller.any_secret(rng);
    let mut combos = combos_on(&secret)?;
    let mut next = 0;
    while let Some(combo) = combos.get(next) {
        next += 1;
        let Some(reply) = controller.reply(combo, rng) else {
            break;
        };
        if secret.damage(combo) != Some(reply) {
            secret = controller.any_secret(rng);
            let again = combos_on(&secret)?;
            if !again.starts_with(&combos[..next]) {
                // The solver plays by chance, so no secret can hold it to this game.
                break;
            }
            combos = again;
        }
    }
    Ok(())
}

struct AdaptiveController {
    size: Size,
    /// Each has an attack for the same buttons, and can be completed to a valid secret.
    candidates: Vec<Candidate>,
    undrawn_buttons: usize,
}

#[derive(Clone)]
struct Candidate {
    attack_of: Vec<u8>,
    /// Whether each attack is on some button.
    has: [bool; 4],
}

impl Candidate {
    fn set(&mut self, button: usize, attack: u8) {
        self.attack_of[button] = attack;
        self.has[usize::from(attack)] = true;
    }

    fn missing_attacks(&self, size: Size) -> impl Iterator<Item = u8> {
        (0..size.attacks() as u8).filter(|&attack| !self.has[usize::from(attack)])
    }

    fn damage(&self, runs: &[&[usize]], size: Size) -> usize {
        let mut tally = Tally::new(size.attacks());
        for run in runs {
            tally.press_run(self.attack_of[run[0]], run.len());
        }
        tally.damage
    }
}

impl AdaptiveController {
    fn new(size: Size) -> Self {
        let mut blank = Candidate {
            attack_of: vec![UNDRAWN; size.buttons()],
            has: [false; 4],
        };
        blank.set(0, 0);
        Self {
            size,
            candidates: vec![blank],
            undrawn_buttons: size.buttons() - 1,
        }
    }

    /// The reply that most candidates share. `None` if no draw could become a valid secret.
    fn reply(&mut self, combo: &[usize], rng: &mut Rng) -> Option<usize> {
        let runs: Vec<&[usize]> = combo.chunk_by(usize::eq).collect();
        let mut new_buttons = combo.to_vec();
        new_buttons.retain(|&button| self.candidates[0].attack_of[button] == UNDRAWN);
        new_buttons.sort_unstable();
        new_buttons.dedup();
        self.undrawn_buttons -= new_buttons.len();

        let mut by_reply = vec![Vec::new(); MAX_PRESSES + 1];
        for parent in self.candidates.iter().cycle().take(CANDIDATES) {
            let mut candidate = parent.clone();
            for &button in &new_buttons {
                candidate.set(button, self.any_attack(rng));
            }
            if candidate.missing_attacks(self.size).count() <= self.undrawn_buttons {
                by_reply[candidate.damage(&runs, self.size)].push(candidate);
            }
        }
        let reply = (0..by_reply.len()).max_by_key(|&reply| by_reply[reply].len())?;
        self.candidates = by_reply.swap_remove(reply);
        (!self.candidates.is_empty()).then_some(reply)
    }

    /// A valid secret that gives every reply so far.
    fn any_secret(&self, rng: &mut Rng) -> Secret {
        let candidate = &self.candidates[rng.below(self.candidates.len())];
        let mut missing = candidate.missing_attacks(self.size);
        let mut attacks = candidate.attack_of.clone();
        for attack in attacks.iter_mut().filter(|attack| **attack == UNDRAWN) {
            *attack = missing.next().unwrap_or_else(|| self.any_attack(rng));
        }
        Secret::from_attacks(self.size, attacks).expect("there was room for each missing attack")
    }

    fn any_attack(&self, rng: &mut Rng) -> u8 {
        rng.below(self.size.attacks()) as u8
    }
}
