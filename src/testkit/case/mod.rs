//! Secrets with the lies that their controller tells: what is fuzzed, shrunk and stored.

mod file;
pub(crate) mod lie;
pub(crate) mod replay;

use crate::game::test_file::{SCENARIOS, Test};
use crate::game::{Secret, Size};
use crate::solver::Guard;
use crate::testkit::Lie;

/// One or more secrets of one size, and the lies that are told anew about each.
///
/// It displays as a case file, which [`parse`](Self::parse) and `str::parse` read.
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
/// assert_eq!(case.to_string().parse::<Case>()?, case);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case {
    /// None of these has earlier games of its own.
    pub(crate) earlier: Vec<Self>,
    pub(crate) test: Test,
    pub(crate) guard: Guard,
    pub(crate) lies: Vec<Lie>,
}

/// Why some secrets are not a [`Case`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CaseError {
    /// There are so many.
    #[error("there are {0} secrets, but a case has from 1 to 100")]
    Count(usize),
    /// The one with this number, from 1, is not of the size of the first.
    #[error("secret {0} differs in size from the first")]
    MixedSizes(usize),
}

impl Case {
    /// A case of `secrets`, which are played in turn, with no lies.
    ///
    /// # Errors
    /// Unless there are from 1 to 100, all of one size.
    pub fn new(secrets: impl IntoIterator<Item = Secret>) -> Result<Self, CaseError> {
        let secrets: Vec<Secret> = secrets.into_iter().collect();
        if !SCENARIOS.contains(&secrets.len()) {
            return Err(CaseError::Count(secrets.len()));
        }
        let size = secrets[0].size();
        match secrets.iter().position(|secret| secret.size() != size) {
            Some(index) => Err(CaseError::MixedSizes(index + 1)),
            None => Ok(Test::new(secrets).into_case()),
        }
    }

    /// Replaces the lies. A button or an attack that the secrets lack wraps around.
    #[must_use]
    pub fn with_lies(mut self, lies: impl IntoIterator<Item = Lie>) -> Self {
        self.lies = lies.into_iter().map(|lie| lie.fit(self.size())).collect();
        self
    }

    /// Holds the solver to the promise of `guard`. The controller then tells only as many lies as
    /// the guard allows for, unless a [`Trick::Exceed`](crate::testkit::Trick::Exceed) says otherwise.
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

    /// The earlier cases, and then this one.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Self> {
        self.earlier.iter().chain([self])
    }

    /// The game of the secret with this `number`, from 1, alone.
    pub(crate) fn game(&self, number: usize) -> Self {
        Self {
            earlier: Vec::new(),
            test: Test::new(vec![self.secrets()[number - 1].clone()]),
            guard: self.guard,
            lies: self.lies.clone(),
        }
    }

    /// The number of secrets in all its parts.
    pub(crate) fn games(&self) -> usize {
        self.parts().map(|part| part.secrets().len()).sum()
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
