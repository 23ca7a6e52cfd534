//! What a check or a hunt reports.

use std::fmt::{self, Display};

use crate::testkit::Case;
use crate::testkit::check::isolation::Frames;

/// A broken property. It displays, and unwraps, as a report for people.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure(Box<Parts>);

#[derive(Clone, PartialEq, Eq)]
struct Parts {
    kind: String,
    detail: String,
    /// Lines of the report that are not particulars, such as what to try next.
    asides: String,
    frames: Option<Frames>,
    case: Option<Case>,
}

impl Failure {
    /// The kind of a game that was given up.
    pub(crate) const HANG: &str = "hang";

    /// A failure of `kind`, which must not depend on the case, with particulars that may.
    pub fn new(kind: impl Display, detail: impl Display) -> Self {
        Self(Box::new(Parts {
            kind: kind.to_string(),
            detail: detail.to_string(),
            asides: String::new(),
            frames: None,
            case: None,
        }))
    }

    /// The same failure, on `case`.
    #[must_use]
    pub fn with_case(mut self, case: impl Into<Case>) -> Self {
        self.0.case = Some(case.into());
        self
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

    /// Adds a line to the particulars.
    pub(crate) fn noting(mut self, note: impl Display) -> Self {
        self.0.detail = format!("{}\n{note}", self.0.detail);
        self
    }

    pub(crate) fn asides(&self) -> &str {
        &self.0.asides
    }

    /// Those of the panic that it comes from.
    pub(crate) fn frames(&self) -> Option<&Frames> {
        self.0.frames.as_ref()
    }

    pub(crate) fn with_frames(mut self, frames: Option<Frames>) -> Self {
        self.0.frames = frames;
        self
    }

    /// Adds `lines` to the report alone.
    pub(crate) fn with_aside(mut self, lines: &str) -> Self {
        for line in lines.lines() {
            self.0.asides.push_str(line);
            self.0.asides.push('\n');
        }
        self
    }

    /// Fails with `kind` unless the two are equal.
    #[cfg(feature = "internals")]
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
        if let Some(frames) = self.frames() {
            write!(out, "\n{frames}")?;
        }
        for line in self.asides().lines() {
            write!(out, "\n{line}")?;
        }
        match self.case() {
            Some(case) => write!(out, "\n\nThe case:\n{case}\n"),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}

impl std::error::Error for Failure {}
