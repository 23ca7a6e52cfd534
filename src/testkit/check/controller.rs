//! Replies to combos, with a case's lies.

use crate::game::{Fault, MAX_PRESSES, Secret, check_limits, damage};
use crate::solver::Guard;
use crate::testkit::{Lie, Trick};

/// Replies to the combos of one game, and tells lies.
///
/// ```
/// use grasshopper::testkit::{Case, Controller};
///
/// let case = Case::parse(b"1 6 3 ABCBBA \n combo 2: add 5")?;
/// let mut controller = Controller::new(&case.secrets()[0], case.lies(), case.guard());
/// assert_eq!(controller.reply(&[0, 1, 2]), Ok(2));
/// assert_eq!(controller.reply(&[0, 1, 2]), Ok(7));
/// assert_eq!(controller.false_replies(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Controller<'a> {
    secret: &'a Secret,
    /// The attacks that it pretends to have, once a trick has changed them.
    pretence: Option<Vec<u8>>,
    lies: Vec<Telling>,
    most_false_replies: usize,
    false_replies: usize,
    combos: usize,
}

/// A lie, and how far it has got.
#[derive(Clone, Copy, Debug)]
struct Telling {
    lie: Lie,
    /// The false replies that it has had a part in.
    told: usize,
}

impl Telling {
    /// What its trick makes of the `reply` to `combo`, which is the `number`th of the game.
    fn distort(self, reply: usize, combo: &[usize], number: usize) -> usize {
        let is_now = self.lie.combo == number;
        let goes_on = |times: u16| {
            self.lie.combo <= number && self.told < times.into() && repeats_no_button(combo)
        };
        match self.lie.trick {
            Trick::Add(amount) if is_now => reply.saturating_add_signed(amount.into()),
            Trick::Say(damage) if is_now => damage.try_into().unwrap_or(usize::MAX),
            Trick::Lose(lost) if is_now => combo.len().saturating_sub(lost.into()),
            Trick::Vouch(times) if goes_on(times) => reply.min(1),
            Trick::Deny(times) if goes_on(times) => reply.saturating_add(1),
            _ => reply,
        }
    }

    /// Whether it has changed the pretended attacks by the `number`th combo.
    fn pretends_at(self, number: usize) -> bool {
        self.lie.combo <= number && matches!(self.lie.trick, Trick::Set(..) | Trick::Replace(..))
    }
}

impl<'a> Controller<'a> {
    /// With a `guard`, it tells the truth once it has given as many false replies as that allows for.
    pub fn new(secret: &'a Secret, lies: &[Lie], guard: Guard) -> Self {
        let untold = |lie: &Lie| Telling {
            lie: lie.fit(secret.size()),
            told: 0,
        };
        Self {
            secret,
            pretence: None,
            lies: lies.iter().map(untold).collect(),
            most_false_replies: if guard == Guard::None {
                usize::MAX
            } else {
                guard.lies()
            },
            false_replies: 0,
            combos: 0,
        }
    }

    /// The reply to the next combo.
    ///
    /// # Errors
    /// When the combo breaks a rule. It then does not count.
    pub fn reply(&mut self, combo: &[usize]) -> Result<usize, Fault> {
        check_limits(self.combos, combo)?;
        let attacks = self.secret.size().attacks();
        let damage_on =
            |attack_of: &[u8]| damage(attack_of, attacks, combo).ok_or(Fault::InvalidButton);
        let truth = damage_on(self.secret.attacks())?;
        self.combos += 1;
        if self.lies.is_empty() {
            return Ok(truth);
        }

        self.begin_tricks();
        let pretended = match &self.pretence {
            Some(attack_of) => damage_on(attack_of)?,
            None => truth,
        };
        let mut reply = pretended;
        let mut taking_part = Vec::new();
        for (index, telling) in self.lies.iter().enumerate() {
            let distorted = telling.distort(reply, combo, self.combos);
            let pretence_shows = pretended != truth && telling.pretends_at(self.combos);
            if distorted != reply || pretence_shows {
                taking_part.push(index);
            }
            reply = distorted;
        }
        if reply == truth || self.false_replies == self.most_false_replies {
            return Ok(truth);
        }
        self.false_replies += 1;
        for index in taking_part {
            self.lies[index].told += 1;
        }
        Ok(reply)
    }

    /// Makes the lasting changes that are due at this combo.
    fn begin_tricks(&mut self) {
        let true_attacks = || self.secret.attacks().to_vec();
        for Telling { lie, .. } in &self.lies {
            if lie.combo != self.combos {
                continue;
            }
            match lie.trick {
                Trick::Set(button, to) => {
                    self.pretence.get_or_insert_with(true_attacks)[button] = to;
                }
                Trick::Replace(from, to) => {
                    for attack in self.pretence.get_or_insert_with(true_attacks) {
                        if *attack == from {
                            *attack = to;
                        }
                    }
                }
                Trick::Exceed(more) => {
                    self.most_false_replies = self.most_false_replies.saturating_add(more.into());
                }
                _ => {}
            }
        }
    }

    /// The legal combos so far.
    pub fn combos(&self) -> usize {
        self.combos
    }

    /// The replies so far that were not the true secret's damage.
    pub fn false_replies(&self) -> usize {
        self.false_replies
    }

    /// The lies that have made no reply false so far.
    pub fn untold_lies(&self) -> Vec<Lie> {
        self.lies
            .iter()
            .filter(|telling| telling.told == 0)
            .map(|telling| telling.lie)
            .filter(|lie| !matches!(lie.trick, Trick::Exceed(_)))
            .collect()
    }
}

/// The combo is legal, so its buttons are below 400.
fn repeats_no_button(combo: &[usize]) -> bool {
    let mut is_pressed = [false; MAX_PRESSES];
    for &button in combo {
        if is_pressed[button] {
            return false;
        }
        is_pressed[button] = true;
    }
    true
}
