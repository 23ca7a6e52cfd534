//! The state machine that callers drive.

use std::fmt;
use std::iter::repeat_n;

use super::combo::{Combo, Exchange, Step};
use super::guard::Method;
use super::{Error, Guard};
use crate::game::{MAX_PRESSES, Secret, Size};

/// What the solver does next. The game has no other move, so a `match` needs no wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move<'a> {
    /// Play these buttons, and pass the damage to [`Solver::reply`].
    Combo(&'a [usize]),
    /// The game is over. Without a [`Guard`], this secret reproduces every reply.
    Answer(&'a Secret),
}

/// One game, as a state machine with no I/O.
///
/// ```
/// use grasshopper::game::{Secret, Simulator, Size};
/// use grasshopper::solver::{Move, Solver};
///
/// let secret = Secret::new(Size::new(6, 3)?, "ABCBBA")?;
/// let mut simulator = Simulator::new(&secret);
/// let mut solver = Solver::new(secret.size());
/// while let Move::Combo(buttons) = solver.next_move()? {
///     let damage = simulator.play(buttons)?;
///     solver.reply(damage);
/// }
/// assert_eq!(solver.next_move()?, Move::Answer(&secret));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    size: Size,
    method: Method,
    history: Vec<Exchange>,
    /// What the method said last. Anything but a combo to play is its end.
    step: Result<Step, Error>,
    /// The combo to play, press by press.
    presses: Vec<usize>,
}

impl Solver {
    /// Starts a game with no guard.
    pub fn new(size: Size) -> Self {
        Self::start(size, Guard::None)
    }

    /// Starts a game that keeps the promise of `guard`.
    ///
    /// # Errors
    /// When the guard's [`bound`](Guard::bound) does not fit in 400 combos.
    pub fn guarded(size: Size, guard: Guard) -> Result<Self, Error> {
        guard.bound(size)?;
        Ok(Self::start(size, guard))
    }

    fn start(size: Size, guard: Guard) -> Self {
        let mut method = Method::new(size, guard);
        let step = method.next_step(&[]);
        let mut presses = Vec::with_capacity(MAX_PRESSES);
        if let Ok(Step::Play(combo)) = &step {
            spell_out(combo, &mut presses);
        }
        Self {
            size,
            method,
            history: Vec::new(),
            step,
            presses,
        }
    }

    /// The next move. It stays the same until the next [`reply`](Self::reply).
    ///
    /// # Errors
    /// When the replies so far are false, and the guard cannot correct them. The game is then over.
    pub fn next_move(&self) -> Result<Move<'_>, Error> {
        match &self.step {
            Ok(Step::Play(_)) => Ok(Move::Combo(&self.presses)),
            Ok(Step::Answer(secret)) => Ok(Move::Answer(secret)),
            Err(error) => Err(error.clone()),
        }
    }

    /// Tells the solver the damage of its combo. Once the game is over, this does nothing.
    pub fn reply(&mut self, damage: usize) {
        let Ok(Step::Play(combo)) = &mut self.step else {
            return;
        };
        let combo = std::mem::take(combo);
        self.history.push(Exchange { combo, damage });
        self.step = match self.method.hear(self.history.len(), damage) {
            Ok(()) => self.method.next_step(&self.history),
            Err(error) => Err(error),
        };
        if let Ok(Step::Play(combo)) = &self.step {
            spell_out(combo, &mut self.presses);
        }
    }

    /// The game of a correcting solver, so that a test can aim its lies at one task.
    #[cfg(feature = "internals")]
    pub(crate) fn correcting(&self) -> Option<&super::guard::Correcting> {
        match &self.method {
            Method::Correcting(game) => Some(game),
            _ => None,
        }
    }
}

/// Replaces `presses` with those of `combo`.
fn spell_out(combo: &Combo, presses: &mut Vec<usize>) {
    presses.clear();
    for run in combo.runs() {
        presses.extend(repeat_n(run.button, run.presses));
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let purpose = match self.step {
            Ok(Step::Play(_)) => self.method.purpose(),
            _ => "nothing".into(),
        };
        out.debug_struct("Solver")
            .field("size", &self.size)
            .field("replies", &self.history.len())
            .field("asks", &purpose)
            .finish_non_exhaustive()
    }
}
