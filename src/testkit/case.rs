//! Secrets with the lies that their controller tells: what is fuzzed, shrunk and stored.

use super::Lie;
use crate::game::test_file::Test;
use crate::game::{Secret, Size};
use crate::solver::Guard;

/// One or more secrets of one size, and the lies that are told anew about each.
///
/// It displays as a case file, which [`parse`](Self::parse) reads.
///
/// ```
/// use grasshopper::game::{Secret, Size};
/// use grasshopper::solver::Guard;
/// use grasshopper::testkit::{Case, Lie, Trick};
///
/// let case = Case::from(Secret::new(Size::new(6, 3)?, "ABCBBA")?)
///     .guarded(Guard::Detect(1))
///     .with_lies([Lie::new(2, Trick::Add(-1))]);
/// assert_eq!(case.to_string(), "1 6 3\nABCBBA\nguard: detect 1\ncombo 2: add -1");
/// assert_eq!(Case::parse(case.to_string().as_bytes())?, case);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case {
    /// None of these has earlier games of its own.
    pub(super) earlier: Vec<Self>,
    pub(super) test: Test,
    pub(super) guard: Guard,
    pub(super) lies: Vec<Lie>,
}

impl Case {
    /// Replaces the lies. A button or an attack that the secrets lack wraps around.
    #[must_use]
    pub fn with_lies(mut self, lies: impl IntoIterator<Item = Lie>) -> Self {
        self.lies = lies.into_iter().map(|lie| lie.fit(self.size())).collect();
        self
    }

    /// Holds the solver to the promise of `guard`. The controller then tells only as many lies as
    /// the guard allows for, unless a [`Trick::Exceed`](super::Trick::Exceed) says otherwise.
    #[must_use]
    pub fn guarded(self, guard: Guard) -> Self {
        Self { guard, ..self }
    }

    /// Has `earlier` played first, for a failure that needs what it leaves behind. Whether the
    /// solver passes that one does not count.
    #[must_use]
    pub fn after(mut self, mut earlier: Self) -> Self {
        let before_that = std::mem::take(&mut earlier.earlier);
        self.earlier
            .splice(..0, before_that.into_iter().chain([earlier]));
        self
    }

    /// The size of every secret.
    pub fn size(&self) -> Size {
        self.test.size()
    }

    /// From 1 to 100 secrets, which are played in turn.
    pub fn secrets(&self) -> &[Secret] {
        self.test.secrets()
    }

    /// The lies.
    pub fn lies(&self) -> &[Lie] {
        &self.lies
    }

    /// The promise that the solver is held to.
    pub fn guard(&self) -> Guard {
        self.guard
    }

    /// The cases that are played first, in order.
    pub fn earlier(&self) -> &[Self] {
        &self.earlier
    }
}

impl Test {
    /// The case of these secrets, with no lies.
    pub fn into_case(self) -> Case {
        Case {
            earlier: Vec::new(),
            test: self,
            guard: Guard::None,
            lies: Vec::new(),
        }
    }
}

impl From<Secret> for Case {
    fn from(secret: Secret) -> Self {
        Test::new(vec![secret]).into_case()
    }
}

impl From<&Secret> for Case {
    fn from(secret: &Secret) -> Self {
        secret.clone().into()
    }
}

impl From<&Self> for Case {
    fn from(case: &Self) -> Self {
        case.clone()
    }
}
