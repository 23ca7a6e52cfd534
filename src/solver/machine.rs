//! The state machine that callers drive.

use std::fmt;
use std::iter::repeat_n;

use super::guard::Game;
use super::pattern::Combo;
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
    game: Game,
    replies: usize,
    /// The combo that awaits its reply, as runs and press by press.
    runs: Combo,
    combo: Vec<usize>,
    /// Set when the game is over.
    result: Option<Result<Secret, Error>>,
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
        guard.bound(size).map(|_| Self::start(size, guard))
    }

    fn start(size: Size, guard: Guard) -> Self {
        let mut solver = Self {
            size,
            game: Game::new(size, guard),
            replies: 0,
            runs: Combo::new(),
            combo: Vec::with_capacity(MAX_PRESSES),
            result: None,
        };
        solver.result = solver.ask().transpose();
        solver
    }

    /// The next move. It stays the same until the next [`reply`](Self::reply).
    ///
    /// # Errors
    /// When the replies so far are false, and the guard cannot correct them. The game is then over.
    pub fn next_move(&self) -> Result<Move<'_>, Error> {
        match &self.result {
            None => Ok(Move::Combo(&self.combo)),
            Some(Ok(secret)) => Ok(Move::Answer(secret)),
            Some(Err(error)) => Err(error.clone()),
        }
    }

    /// Tells the solver the damage of its combo. Once the game is over, this does nothing.
    pub fn reply(&mut self, damage: usize) {
        if self.result.is_some() {
            return;
        }
        self.replies += 1;
        let heard = self.game.hear(self.replies, damage);
        self.result = heard.and_then(|()| self.ask()).transpose();
    }

    /// Poses the next combo, or returns the answer.
    fn ask(&mut self) -> Result<Option<Secret>, Error> {
        self.runs.clear();
        let answer = self.game.ask(self.replies, &mut self.runs)?;
        self.combo.clear();
        for run in &self.runs {
            let presses = repeat_n(usize::from(run.of), run.presses.into());
            self.combo.extend(presses);
        }
        Ok(answer)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let purpose = match &self.game {
            _ if self.result.is_some() => "nothing".into(),
            Game::Plain(game) => game.purpose(),
            _ => "guarded".into(),
        };
        out.debug_struct("Solver")
            .field("size", &self.size)
            .field("replies", &self.replies)
            .field("asks", &purpose)
            .finish_non_exhaustive()
    }
}
