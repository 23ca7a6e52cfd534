//! The ways in which a game ends without an answer.

use crate::game::SizeError;

/// Why the solver gives no answer. Combos are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// `N` or `S` is out of range.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// No secret gives this reply after the earlier ones.
    #[error("combo {combo} got the reply {damage}, which no secret gives at that point")]
    #[non_exhaustive]
    ImpossibleReply {
        /// The combo.
        combo: usize,
        /// Its reply.
        damage: usize,
    },
    /// The replies leave one assignment of attacks, and it does not reproduce this one.
    #[error("combo {combo} got the reply {damage}, but the later replies imply {implied}")]
    #[non_exhaustive]
    Contradiction {
        /// The first such combo.
        combo: usize,
        /// Its reply.
        damage: usize,
        /// Its damage on that assignment.
        implied: usize,
    },
    /// The replies break the promise that every attack is on some button.
    #[error("after combo {combos}, the replies leave no button for attack {attack}")]
    #[non_exhaustive]
    MissingAttack {
        /// The first such attack.
        attack: char,
        /// The number of combos played.
        combos: usize,
    },
    /// A guard for so many lies could need more than 400 combos.
    #[error("a guard for {lies} lies does not fit in 400 combos; the most that fits is {most}")]
    #[non_exhaustive]
    GuardTooLarge {
        /// The lies asked for.
        lies: usize,
        /// The most lies that this kind of guard can allow for at this size.
        most: usize,
    },
    /// A combo of the answer's [`certificate`](crate::game::certificate) did not deal 1.
    #[error("combo {combo} tests the answer, and got {damage} instead of 1: some reply was false")]
    #[non_exhaustive]
    FailedCertificate {
        /// The combo.
        combo: usize,
        /// Its reply.
        damage: usize,
    },
    /// No secret gives all but `lies` of the replies.
    #[error("after combo {combos}, more than {lies} of the replies must be false")]
    #[non_exhaustive]
    TooManyLies {
        /// The lies that the guard allows for.
        lies: usize,
        /// The number of combos played.
        combos: usize,
    },
}

/// No secret gives a reply after the earlier ones. The game that hears of it knows which reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Impossible;
