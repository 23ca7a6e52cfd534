//! `Solver` as a state machine, under any order of calls and clones.

use grasshopper::game::Secret;
use grasshopper::solver::{Error, Guard, Move, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::scaled;

#[derive(Clone, Debug)]
enum Call {
    Look,
    /// So many true replies, without a look after the last.
    Truths(usize),
    /// A reply without a look at the combo.
    Reply(usize),
    Clone,
    Drop,
}

/// A solver, and the model of it: nothing but the replies that it has had.
#[derive(Clone)]
struct Branch {
    solver: Solver,
    replies: Vec<usize>,
    is_truthful: bool,
}

impl Branch {
    fn reply(&mut self, damage: usize) {
        self.solver.reply(damage);
        self.replies.push(damage);
    }

    fn tell_truths(&mut self, secret: &Secret, most: usize) {
        for _ in 0..most {
            let Ok(Move::Combo(combo)) = self.solver.next_move() else {
                return;
            };
            self.reply(secret.damage(combo).unwrap());
        }
    }

    /// A new solver makes the same move after the same replies, leaving out those past the end.
    fn agrees_with_its_model(&self, secret: &Secret, guard: Guard) -> Result<(), TestCaseError> {
        let mut model = Solver::guarded(secret.size(), guard).unwrap();
        let mut replies = self.replies.iter();
        while let (Ok(Move::Combo(_)), Some(&reply)) = (model.next_move(), replies.next()) {
            model.reply(reply);
        }
        prop_assert_eq!(self.solver.next_move(), model.next_move());
        Ok(())
    }
}

fn call() -> impl Strategy<Value = Call> {
    prop_oneof![
        2 => Just(Call::Look),
        4 => prop_oneof![1..4_usize, 1..200_usize].prop_map(Call::Truths),
        1 => prop_oneof![0..=401_usize, Just(usize::MAX)].prop_map(Call::Reply),
        2 => Just(Call::Clone),
        1 => Just(Call::Drop),
    ]
}

fn guard() -> impl Strategy<Value = Guard> {
    prop_oneof![
        Just(Guard::None),
        (0..3_usize).prop_map(Guard::Detect),
        (0..3_usize).prop_map(Guard::Correct)
    ]
}

proptest! {
    #![proptest_config(scaled(200))]

    #[test]
    fn a_solver_depends_on_nothing_but_its_own_replies(
        secret: Secret,
        guard in guard(),
        calls in vec((any::<Index>(), call()), 0..30),
    ) {
        let solver = Solver::guarded(secret.size(), guard).unwrap();
        let mut branches = vec![Branch { solver, replies: Vec::new(), is_truthful: true }];
        for (which, call) in calls {
            let (count, index) = (branches.len(), which.index(branches.len()));
            let branch = &mut branches[index];
            match call {
                Call::Look => branch.agrees_with_its_model(&secret, guard)?,
                Call::Truths(most) => branch.tell_truths(&secret, most),
                Call::Reply(damage) => {
                    branch.is_truthful &= !matches!(branch.solver.next_move(), Ok(Move::Combo(_)));
                    branch.reply(damage);
                }
                Call::Clone => branches.extend_from_within(index..=index),
                Call::Drop if count > 1 => drop(branches.remove(index)),
                Call::Drop => {}
            }
        }
        for mut branch in branches {
            branch.tell_truths(&secret, guard.bound(secret.size()).unwrap());
            branch.agrees_with_its_model(&secret, guard)?;
            let end: Result<_, Error> = branch.solver.next_move();
            prop_assert!(!matches!(end, Ok(Move::Combo(_))), "it does not stop");
            prop_assert!(!branch.is_truthful || end == Ok(Move::Answer(&secret)), "{end:?}");
        }
    }
}
