//! What a check reports.

use std::fmt::{self, Display};

use super::Case;

/// A broken property. It displays, and unwraps, as a report for people.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure(Box<Parts>);

#[derive(Clone, PartialEq, Eq)]
struct Parts {
    kind: String,
    detail: String,
    case: Option<Case>,
}

impl Failure {
    /// A failure of `kind`, which must not depend on the case, with particulars that may.
    pub fn new(kind: impl Display, detail: impl Display) -> Self {
        let (kind, detail) = (kind.to_string(), detail.to_string());
        Self(Box::new(Parts {
            kind,
            detail,
            case: None,
        }))
    }

    /// What went wrong, such as `wrong answer`, `hang` or the place of a panic. Shrink only while
    /// this stays the same, and the small case shows the same bug. A later release may reword it.
    pub fn kind(&self) -> &str {
        &self.0.kind
    }

    /// The particulars.
    pub fn detail(&self) -> &str {
        &self.0.detail
    }

    /// The case that fails, with any earlier game that it needs.
    pub fn case(&self) -> Option<&Case> {
        self.0.case.as_ref()
    }

    pub(crate) fn on(mut self, case: Case) -> Self {
        self.0.case = Some(case);
        self
    }

    pub(crate) fn noting(mut self, note: impl Display) -> Self {
        self.0.detail = format!("{}\n{note}", self.0.detail);
        self
    }

    /// Fails with `kind` unless the two are equal.
    #[cfg(feature = "unstable")]
    pub(crate) fn unless_equal<T: PartialEq + fmt::Debug>(
        kind: &str,
        found: T,
        expected: T,
    ) -> Result<(), Self> {
        if found == expected {
            return Ok(());
        }
        Err(Self::new(
            kind,
            format!("got {found:?}, expected {expected:?}"),
        ))
    }
}

impl Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.kind(), self.detail())?;
        self.case()
            .map_or(Ok(()), |case| write!(out, "\n\nThe case:\n{case}\n"))
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}

impl std::error::Error for Failure {}

/// The smallest case that `fails` with the kind of `failure`, starting from `case`, and its failure.
pub fn shrink_failure(
    mut failure: Failure,
    case: Case,
    mut fails: impl FnMut(&Case) -> Option<Failure>,
) -> (Case, Failure) {
    let small = super::shrink(case, |case| {
        let same = fails(case).filter(|again| again.kind() == failure.kind());
        same.map(|same| failure = same).is_some()
    });
    (small, failure)
}
