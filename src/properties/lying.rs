//! The target `lying`: whatever lies it hears, the unguarded solver ends in an error that points at
//! a reply, or in a valid secret that reproduces every reply. That may be the wrong secret.
//!
//! Its input is a [`Case`]: a secret, and lies about it.

use super::target::{Input, Target};
use crate::solver::{Error, Guard, proven_bound, solve};
use crate::testkit::{Case, Controller, from_bytes};

/// The oracle.
pub fn check(case: &Case) {
    let size = case.size();
    for secret in case.secrets() {
        let mut controller = Controller::new(secret, case.lies(), Guard::None);
        let mut combos = Vec::new();
        let mut replies = Vec::new();
        let ending = solve(size.buttons(), size.attacks(), |combo| {
            let reply = controller.reply(combo).expect("every combo is legal");
            combos.push(combo.to_vec());
            replies.push(reply);
            reply
        });

        let count = combos.len();
        assert!(count <= proven_bound(size), "{count} pass the proven bound");
        if controller.false_replies() == 0 {
            assert_eq!(ending.as_ref(), Ok(secret), "every reply was true");
        }
        match ending {
            Ok(answer) => {
                assert_eq!(answer.size(), size);
                for (combo, reply) in combos.iter().zip(replies) {
                    assert_eq!(answer.damage(combo), Some(reply), "{answer} contradicts it");
                }
            }
            Err(error) => assert_points_at_a_reply(&error, &replies, Guard::None),
        }
    }
}

/// An error must name the combo and the reply that it is about, and name them rightly.
pub(super) fn assert_points_at_a_reply(error: &Error, replies: &[usize], guard: Guard) {
    let last = replies.len();
    let reply_to = |combo: usize| replies.get(combo.checked_sub(1)?).copied();
    let is_right = match *error {
        Error::ImpossibleReply { combo, damage } => {
            combo == last && reply_to(combo) == Some(damage)
        }
        Error::FailedCertificate { combo, damage } => {
            combo == last && reply_to(combo) == Some(damage) && damage != 1
        }
        Error::Contradiction {
            combo,
            damage,
            implied,
        } => reply_to(combo) == Some(damage) && implied != damage,
        Error::MissingAttack { combos, .. } => combos == last,
        Error::TooManyLies { combos, lies } => combos == last && lies == guard.lies(),
        Error::GuardTooLarge { .. } => replies.is_empty(),
        Error::Size(_) => false,
    };
    assert!(is_right, "the error names the wrong place: {error}");
}

pub(super) const TARGET: Target = Target {
    name: "lying",
    input: Input::Case {
        decode: from_bytes::<Case>,
        check,
    },
};
