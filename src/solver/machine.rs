//! The state machine that callers drive.

use std::fmt;
use std::iter::repeat_n;

use super::guard::correct::Correcting;
use super::guard::detect::Detecting;
use super::pattern::Combo;
use super::plain::Plain;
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

#[derive(Clone)]
enum Game {
    Plain(Plain),
    Detecting(Detecting),
    Correcting(Correcting),
}

impl Solver {
    /// Starts a game with no guard.
    pub fn new(size: Size) -> Self {
        Self::start(size, Game::Plain(Plain::new(size)))
    }

    /// Starts a game that keeps the promise of `guard`.
    ///
    /// # Errors
    /// When the guard's [`bound`](Guard::bound) does not fit in 400 combos.
    pub fn guarded(size: Size, guard: Guard) -> Result<Self, Error> {
        guard.bound(size)?;
        Ok(match guard.needed_at(size) {
            Guard::None => Self::new(size),
            Guard::Detect(lies) => Self::start(size, Game::Detecting(Detecting::new(size, lies))),
            Guard::Correct(lies) => {
                Self::start(size, Game::Correcting(Correcting::new(size, lies)))
            }
        })
    }

    fn start(size: Size, game: Game) -> Self {
        let mut solver = Self {
            size,
            game,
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
        let heard = match &mut self.game {
            Game::Plain(game) => game.hear(damage),
            Game::Detecting(game) => game.hear(self.replies, damage),
            Game::Correcting(game) => {
                game.hear(damage);
                Ok(())
            }
        };
        self.result = heard.and_then(|()| self.ask()).transpose();
    }

    /// Poses the next combo, or returns the answer.
    fn ask(&mut self) -> Result<Option<Secret>, Error> {
        self.runs.clear();
        let answer = match &mut self.game {
            Game::Plain(game) => game.ask(&mut self.runs),
            Game::Detecting(game) => game.ask(&mut self.runs),
            Game::Correcting(game) => game.ask(self.replies, &mut self.runs),
        }?;
        self.combo.clear();
        for run in &self.runs {
            self.combo
                .extend(repeat_n(usize::from(run.of), run.presses.into()));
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
