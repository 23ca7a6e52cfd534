//! Solvers that false replies cannot mislead.

pub mod batches;
pub mod checks;
mod correct;
mod detect;
pub mod ledger;
mod method;

use std::fmt;
use std::str::FromStr;

use batches::Batches;
#[cfg(feature = "internals")]
pub use correct::Correcting;
pub use method::Method;

use super::{Error, proven_bound};
use crate::game::{MAX_COMBOS, Size};

/// What a solver promises when some replies are *lies*: not the true secret's damage.
///
/// With more lies than it allows for, a guarded solver may give any answer or error. It still plays
/// only legal combos, and stops within its [`bound`](Self::bound).
///
/// It displays as `none`, `detect K` or `correct K`, and parses from those.
///
/// ```
/// use grasshopper::game::Size;
/// use grasshopper::solver::Guard;
///
/// let size = Size::new(400, 4)?;
/// assert_eq!(Guard::None.bound(size), Ok(94));
/// assert_eq!(Guard::Detect(1).bound(size), Ok(98));
/// assert!(Guard::Correct(100).bound(size).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Guard {
    /// The answer reproduces every reply, but one lie can make it wrong.
    #[default]
    None,
    /// With at most so many lies: the true secret or an error, and never a wrong answer.
    Detect(usize),
    /// With at most so many lies: always the true secret.
    Correct(usize),
}

/// A guard for `K` lies, from 1 up, plays at most `base + K × per_lie` combos.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    base: usize,
    per_lie: usize,
}

impl Guard {
    /// The number of lies that it allows for.
    pub fn lies(self) -> usize {
        match self {
            Self::None => 0,
            Self::Detect(lies) | Self::Correct(lies) => lies,
        }
    }

    /// The most combos that the solver plays with this guard, whatever the replies.
    ///
    /// With no lies, or with one attack, that is [`proven_bound`]. Otherwise, at `N = 400`:
    ///
    /// | | `S = 2` | `S = 3` | `S = 4` |
    /// |---|--:|--:|--:|
    /// | `Detect(K)` | 47 + 2K | 75 + 3K | 94 + 4K |
    /// | The largest `K` that fits | 176 | 108 | 76 |
    /// | `Correct(K)` | 48 + 8K | 81 + 8K | 102 + 10K |
    /// | The largest `K` that fits | 44 | 39 | 29 |
    ///
    /// Any solver needs `K` more than the [counting bound](crate::game::counting_bound) to detect,
    /// and `2K` more to correct. One combo short of that bound, two secrets can still fit every
    /// reply. If `K` more replies suit the first, all of them may be lies, so a solver that detects
    /// cannot yet answer. If `K` more then suit the second, each secret is contradicted at most `K`
    /// times, so a solver that corrects cannot choose.
    ///
    /// # Errors
    /// When it would be more than a scenario's 400. The error names the largest `K` that fits.
    pub fn bound(self, size: Size) -> Result<usize, Error> {
        let Cost { base, per_lie } = match self.needed_at(size) {
            Self::None => return Ok(proven_bound(size)),
            Self::Detect(_) => Cost {
                base: proven_bound(size),
                per_lie: size.attacks(),
            },
            Self::Correct(_) => Batches::of(size).cost(),
        };
        let lies = self.lies();
        let most = (MAX_COMBOS - base) / per_lie;
        if lies > most {
            return Err(Error::GuardTooLarge { lies, most });
        }
        Ok(base + lies * per_lie)
    }

    /// There is nothing to guard against with no lies, or with only one secret.
    fn needed_at(self, size: Size) -> Self {
        if self.lies() == 0 || size.attacks() == 1 {
            Self::None
        } else {
            self
        }
    }
}

impl fmt::Display for Guard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => write!(out, "none"),
            Self::Detect(lies) => write!(out, "detect {lies}"),
            Self::Correct(lies) => write!(out, "correct {lies}"),
        }
    }
}

/// Text that names no [`Guard`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not \"none\", \"detect K\" or \"correct K\", with a number of lies for K")]
pub struct UnknownGuard(String);

impl FromStr for Guard {
    type Err = UnknownGuard;

    fn from_str(text: &str) -> Result<Self, UnknownGuard> {
        let lowered = text.to_lowercase();
        let words: Vec<&str> = lowered.split_whitespace().collect();
        let guard = match words[..] {
            ["none"] => Some(Self::None),
            ["detect", lies] => lies.parse().ok().map(Self::Detect),
            ["correct", lies] => lies.parse().ok().map(Self::Correct),
            _ => None,
        };
        guard.ok_or_else(|| UnknownGuard(text.to_owned()))
    }
}
