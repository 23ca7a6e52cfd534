//! Replies to combos, with a case's lies.

use super::{Lie, Trick};
use crate::game::{Fault, MAX_PRESSES, Secret, Tally, check_limits};
use crate::solver::Guard;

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
    /// Each lie, and how many false replies it has had a part in.
    lies: Vec<(Lie, usize)>,
    most_false_replies: usize,
    false_replies: usize,
    combos: usize,
}

impl<'a> Controller<'a> {
    /// With a `guard`, it tells the truth once it has given as many false replies as that allows for.
    pub fn new(secret: &'a Secret, lies: &[Lie], guard: Guard) -> Self {
        Self {
            secret,
            pretence: None,
            lies: lies.iter().map(|lie| (lie.fit(secret.size()), 0)).collect(),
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
        let truth = damage(self.secret.attacks(), attacks, combo)?;
        self.combos += 1;
        if self.lies.is_empty() {
            return Ok(truth);
        }

        self.begin_tricks();
        let pretended = self
            .pretence
            .as_ref()
            .map_or(Ok(truth), |each| damage(each, attacks, combo))?;
        let (mut reply, mut taking_part) = (pretended, Vec::new());
        for (index, &(lie, told)) in self.lies.iter().enumerate() {
            let (is_now, has_begun) = (lie.combo == self.combos, lie.combo <= self.combos);
            let goes_on = |times: u16| has_begun && told < times.into() && repeats_no_button(combo);
            let before = reply;
            reply = match lie.trick {
                Trick::Add(amount) if is_now => reply.saturating_add_signed(amount.into()),
                Trick::Say(damage) if is_now => damage.try_into().unwrap_or(usize::MAX),
                Trick::Lose(lost) if is_now => combo.len().saturating_sub(lost.into()),
                Trick::Vouch(times) if goes_on(times) => reply.min(1),
                Trick::Deny(times) if goes_on(times) => reply.saturating_add(1),
                _ => reply,
            };
            let pretends = has_begun && matches!(lie.trick, Trick::Set(..) | Trick::Replace(..));
            if reply != before || pretends && pretended != truth {
                taking_part.push(index);
            }
        }
        if reply == truth || self.false_replies == self.most_false_replies {
            return Ok(truth);
        }
        self.false_replies += 1;
        taking_part
            .into_iter()
            .for_each(|index| self.lies[index].1 += 1);
        Ok(reply)
    }

    /// Makes the lasting changes that are due at this combo.
    fn begin_tricks(&mut self) {
        for (lie, _) in self.lies.iter().filter(|(lie, _)| lie.combo == self.combos) {
            let true_attacks = || self.secret.attacks().to_vec();
            match lie.trick {
                Trick::Set(button, to) => {
                    self.pretence.get_or_insert_with(true_attacks)[button] = to
                }
                Trick::Replace(from, to) => {
                    let attacks = self.pretence.get_or_insert_with(true_attacks).iter_mut();
                    attacks
                        .filter(|attack| **attack == from)
                        .for_each(|attack| *attack = to);
                }
                Trick::Exceed(more) => {
                    self.most_false_replies = self.most_false_replies.saturating_add(more.into())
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
        let is_untold =
            |(lie, told): &&(Lie, usize)| *told == 0 && !matches!(lie.trick, Trick::Exceed(_));
        self.lies
            .iter()
            .filter(is_untold)
            .map(|&(lie, _)| lie)
            .collect()
    }
}

/// Run by run, since most presses repeat the last and a fuzzer's build is slow.
pub(super) fn damage(
    attack_of: &[u8],
    attacks: usize,
    mut combo: &[usize],
) -> Result<usize, Fault> {
    let mut tally = Tally::new(attacks);
    while let Some(&button) = combo.first() {
        let presses = combo.iter().take_while(|&&each| each == button).count();
        tally.press_run(*attack_of.get(button).ok_or(Fault::InvalidButton)?, presses);
        combo = &combo[presses..];
    }
    Ok(tally.damage)
}

/// The combo is legal, so its buttons are below 400.
fn repeats_no_button(combo: &[usize]) -> bool {
    let mut is_pressed = [false; MAX_PRESSES];
    combo
        .iter()
        .all(|&button| !std::mem::replace(&mut is_pressed[button], true))
}
