//! A game in progress, and the secrets that its replies still allow.

use grasshopper::game::{MAX_COMBOS, Secret, Simulator, Turn};
use grasshopper::testkit::every_secret;

/// With no more secrets than these, trying a combo on each keeps nobody waiting.
const FEW_SECRETS: usize = 100_000;

pub struct Game<'a> {
    pub secret: &'a Secret,
    pub shows_secret: bool,
    simulator: Simulator<'a>,
    fitting: Option<Vec<Secret>>,
}

impl<'a> Game<'a> {
    pub fn new(secret: &'a Secret, shows_secret: bool) -> Self {
        let size = secret.size();
        let most_secrets = size.attacks().saturating_pow(size.buttons() as u32 - 1);
        let is_small = most_secrets <= FEW_SECRETS;
        Self {
            secret,
            shows_secret,
            simulator: Simulator::recording(secret),
            fitting: is_small.then(|| every_secret(size).collect()),
        }
    }

    /// Plays a legal combo, unless none is left.
    pub fn play(&mut self, buttons: &[usize]) -> Option<Turn> {
        if self.simulator.combos() == MAX_COMBOS {
            return None;
        }
        let damage = self.simulator.play(buttons).expect("the combo is legal");
        if let Some(fitting) = &mut self.fitting {
            fitting.retain(|secret| secret.damage(buttons) == Some(damage));
        }
        self.turns().last().cloned()
    }

    pub fn turns(&self) -> &[Turn] {
        self.simulator.transcript()
    }

    /// The secrets that give every reply so far, if the size is small enough to list them.
    pub fn fitting(&self) -> Option<&[Secret]> {
        self.fitting.as_deref()
    }

    pub fn is_right(&self, answer: &str) -> bool {
        answer == self.secret.to_string()
    }

    /// How many combos the built-in solver takes on this secret.
    pub fn solvers_combos(&self) -> usize {
        let size = self.secret.size();
        let mut simulator = Simulator::new(self.secret);
        let kombo = |buttons: &[usize]| simulator.play(buttons).expect("its combos are legal");
        grasshopper::solve(size.buttons(), size.attacks(), kombo).expect("the replies are true");
        simulator.combos()
    }
}
