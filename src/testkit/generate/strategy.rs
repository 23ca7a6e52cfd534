//! proptest's way in: it draws bytes for the fuzzer's decoders, and shrinks by our own steps.

use std::fmt::{self, Debug};
use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::{Arbitrary, Strategy, any};
use proptest::sample::select;
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;

use crate::game::{MAX_PRESSES, Secret, Size};
use crate::solver::{Guard, proven_bound};
use crate::testkit::generate::sizes::Sizes;
use crate::testkit::generate::tape::Tape;
use crate::testkit::hunt::engine::Shrinker;
use crate::testkit::shrink::CaseSteps;
use crate::testkit::{Case, Family, Guarded, Lie, Trick, generate::decode};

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
        let length = select(self.lengths).new_tree(runner)?.current();
        let mut bytes = vec(any::<u8>(), length).new_tree(runner)?.current();
        let edge = select(EDGES).new_tree(runner)?.current();
        if (0..4_u8).new_tree(runner)?.current() == 0 {
            decode::set_buttons(&mut bytes, edge);
        }
        let mut case = (self.decode)(&mut Tape(&bytes));
        if case.guard() != Guard::None && (0..4_u8).new_tree(runner)?.current() == 0 {
            let lies = scattered_lies(&case).new_tree(runner)?.current();
            case = case.with_lies(lies);
        }
        Ok(CaseTree::new(CaseSteps::FREE, case, self.value))
    }
}

/// Any possible replies, evenly over a game. The decoder's lies crowd its start, and keep near the
/// truth. A fuzzer moves them on by coverage, but proptest needs to be given these.
fn scattered_lies(case: &Case) -> impl Strategy<Value = Vec<Lie>> + use<> {
    let allowed = case.guard().lies();
    let combo = 1..=proven_bound(case.size()) + allowed + 2;
    let reply = 1..=MAX_PRESSES as u64;
    let lie = (combo, reply).prop_map(|(combo, reply)| Lie::new(combo, Trick::Say(reply)));
    vec(lie, 1..=allowed)
}

/// A strategy for the secrets of some sizes, or of one family. They shrink within those limits, so
/// a test needs no `prop_assume!`.
///
/// ```
/// use grasshopper::game::Size;
/// use grasshopper::testkit::{Family, Secrets, check};
/// use proptest::prelude::*;
///
/// let largest = Secrets::of(Size::new(400, 4)?);
/// let hard = Secrets::within(4..=50, 2..=3).family(Family::RareLast);
/// proptest!(ProptestConfig::with_cases(10), |(secret in prop_oneof![largest, hard])| {
///     check(|n, s, kombo| grasshopper::solve(n, s, kombo), &secret)?;
/// });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Secrets {
    sizes: Sizes,
    family: Option<Family>,
}

impl Secrets {
    /// The secrets of one size.
    pub fn of(size: Size) -> Self {
        Self {
            sizes: Sizes::only(size),
            family: None,
        }
    }

    /// The secrets with `N` in `buttons` and `S` in `attacks`. Every fourth has the first or the last
    /// `N`. If a range is empty or passes the rules' limits, the test fails and says so.
    pub fn within(buttons: RangeInclusive<usize>, attacks: RangeInclusive<usize>) -> Self {
        Self {
            sizes: Sizes { buttons, attacks },
            family: None,
        }
    }

    /// Only those of `family`. They shrink to other draws from it.
    pub fn family(self, family: Family) -> Self {
        Self {
            family: Some(family),
            ..self
        }
    }
}

/// The secrets of one family, at every size.
impl From<Family> for Secrets {
    fn from(family: Family) -> Self {
        Self::within(Size::BUTTONS, Size::ATTACKS).family(family)
    }
}

impl Strategy for Secrets {
    type Tree = CaseTree<Secret>;
    type Value = Secret;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        self.sizes.check()?;
        let buttons = match (0..8_u8).new_tree(runner)?.current() {
            0 => *self.sizes.buttons.start(),
            1 => *self.sizes.buttons.end(),
            _ => self.sizes.buttons.new_tree(runner)?.current(),
        };
        let size = select(self.sizes.with_buttons(buttons)).new_tree(runner)?;
        let any_family = select(Family::ALL).new_tree(runner)?.current();
        let seed = any::<u64>().new_tree(runner)?.current();
        let secret = self.family.unwrap_or(any_family).draw(size.current(), seed);
        let steps = CaseSteps {
            sizes: self.sizes.clone(),
            family: self.family,
            ..CaseSteps::FREE
        };
        Ok(CaseTree::new(steps, secret.into(), first_secret))
    }
}

/// A value of a [`CaseStrategy`] or of [`Secrets`], which shrinks by the steps of
/// [`shrink`](crate::testkit::shrink()).
#[derive(Clone)]
pub struct CaseTree<T> {
    shrinker: Shrinker<CaseSteps>,
    /// What proptest is trying instead of the shrinker's best.
    candidate: Option<Case>,
    value: fn(&Case) -> T,
}

impl<T> CaseTree<T> {
    fn new(steps: CaseSteps, case: Case, value: fn(&Case) -> T) -> Self {
        Self {
            shrinker: Shrinker::new(steps, case),
            candidate: None,
            value,
        }
    }
}

fn first_secret(case: &Case) -> Secret {
    case.secrets()[0].clone()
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
            value: first_secret,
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
