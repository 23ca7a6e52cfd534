//! proptest's way in: it draws bytes for the fuzzer's decoders, and shrinks by our own steps.

use std::fmt::{self, Debug};

use proptest::collection::vec;
use proptest::prelude::{Arbitrary, Strategy, any};
use proptest::sample::select;
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;

use super::shrink::Shrinker;
use super::{Case, Guarded, decode};
use crate::game::Secret;
use crate::tape::Tape;

/// A fuzzer finds these sizes by their coverage. proptest sees none, so every fourth case has one.
const EDGES: &[usize] = &[4, 5, 6, 7, 8, 256, 257, 399, 400, 400];

/// The strategy of `any::<Secret>()`, `any::<Case>()` and `any::<Guarded>()`.
#[derive(Clone, Debug)]
pub struct CaseStrategy<T> {
    /// The numbers of bytes to choose from.
    lengths: &'static [usize],
    decode: fn(&mut Tape) -> Case,
    value: fn(&Case) -> T,
}

impl<T: Debug> Strategy for CaseStrategy<T> {
    type Tree = CaseTree<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let bytes = select(self.lengths).prop_flat_map(|length| vec(any::<u8>(), length));
        let (mut bytes, edge, choice) = (bytes, select(EDGES), 0..4).new_tree(runner)?.current();
        if choice == 0 {
            decode::set_buttons(&mut bytes, edge);
        }
        let shrinker = Shrinker::new((self.decode)(&mut Tape(&bytes)));
        Ok(CaseTree {
            shrinker,
            candidate: None,
            value: self.value,
        })
    }
}

/// A value of a [`CaseStrategy`], which shrinks by the steps of [`shrink`](super::shrink()).
pub struct CaseTree<T> {
    shrinker: Shrinker,
    /// What proptest is trying instead of the shrinker's best.
    candidate: Option<Case>,
    value: fn(&Case) -> T,
}

impl<T: Debug> ValueTree for CaseTree<T> {
    type Value = T;

    fn current(&self) -> T {
        (self.value)(self.candidate.as_ref().unwrap_or(&self.shrinker.best))
    }

    fn simplify(&mut self) -> bool {
        if let Some(failing) = self.candidate.take() {
            self.shrinker.record(failing, true);
        }
        self.candidate = self.shrinker.next_candidate();
        self.candidate.is_some()
    }

    /// After the last candidate this goes back to the best, which counts as a change.
    fn complicate(&mut self) -> bool {
        let Some(passing) = self.candidate.take() else {
            return false;
        };
        self.shrinker.record(passing, false);
        self.candidate = self.shrinker.next_candidate();
        true
    }
}

impl<T> Debug for CaseTree<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("CaseTree")
            .field(&self.shrinker.best)
            .finish()
    }
}

impl Arbitrary for Secret {
    type Parameters = ();
    type Strategy = CaseStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        CaseStrategy {
            // Edits spoil a family's shape, so most secrets have none.
            lengths: &[8, 8, 8, 11, 14],
            decode: |tape| decode::secret(tape).into(),
            value: |case| case.secrets()[0].clone(),
        }
    }
}

impl Arbitrary for Case {
    type Parameters = ();
    type Strategy = CaseStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        CaseStrategy {
            lengths: &[13, 17, 17, 21, 41],
            decode: decode::case,
            value: Self::clone,
        }
    }
}

impl Arbitrary for Guarded {
    type Parameters = ();
    type Strategy = CaseStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        CaseStrategy {
            lengths: &[14, 18, 18, 22, 58],
            decode: |tape| decode::guarded(tape).into(),
            value: |case| Self(case.clone()),
        }
    }
}
