//! The state machine that joins the two phases, and checks the answer before giving it.

use std::fmt;

use super::Error;
use super::design::Design;
use super::pattern::Question;
use super::reading::Reading;
use super::scouting::Scouting;
use crate::game::{MAX_PRESSES, Secret, SecretError, Size};

/// What the solver does next. The game has no other move, so a `match` needs no wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move<'a> {
    /// Play these buttons, and pass the damage to [`Solver::reply`].
    Combo(&'a [usize]),
    /// The game is over. This secret reproduces every reply.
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
    scouting: Scouting,
    /// Starts when scouting ends.
    reading: Option<Reading>,
    /// Every question that has its reply.
    transcript: Vec<(Question, usize)>,
    /// The question that awaits its reply, and its presses.
    asked: Option<Question>,
    combo: Vec<usize>,
    /// Set when the game is over.
    result: Option<Result<Secret, Error>>,
}

impl Solver {
    /// Starts a game.
    pub fn new(size: Size) -> Self {
        let mut solver = Self {
            size,
            scouting: Scouting::new(size),
            reading: None,
            transcript: Vec::new(),
            asked: None,
            combo: Vec::with_capacity(MAX_PRESSES),
            result: None,
        };
        solver.result = solver.advance();
        solver
    }

    /// The next move. It stays the same until the next [`reply`](Self::reply).
    ///
    /// # Errors
    /// When no valid secret gives the replies so far. The game is then over.
    pub fn next_move(&self) -> Result<Move<'_>, Error> {
        match &self.result {
            None => Ok(Move::Combo(&self.combo)),
            Some(Ok(secret)) => Ok(Move::Answer(secret)),
            Some(Err(error)) => Err(error.clone()),
        }
    }

    /// Tells the solver the damage of its combo. Once the game is over, this does nothing.
    pub fn reply(&mut self, damage: usize) {
        let Some(question) = self.asked.take() else {
            return;
        };
        self.transcript.push((question, damage));
        let heard = match &mut self.reading {
            Some(reading) => reading.hear(&question, damage),
            None => self.scouting.hear(&question, damage),
        };
        self.result = match heard {
            Some(()) => self.advance(),
            None => Some(Err(Error::ImpossibleReply {
                combo: self.transcript.len(),
                damage,
            })),
        };
    }

    /// What each combo so far was for.
    #[cfg(feature = "unstable")]
    pub(crate) fn phases(&self) -> impl Iterator<Item = super::Phase> {
        self.transcript.iter().map(|(asked, _)| asked.pattern.phase)
    }

    /// Poses the next question, or returns the result if there is none.
    fn advance(&mut self) -> Option<Result<Secret, Error>> {
        if let Some(question) = self.scouting.ask() {
            return self.pose(question);
        }
        let Some(anchors) = self.scouting.anchors else {
            return Some(Err(self.missing('B')));
        };
        let design = Design::of(self.size.attacks());
        let start = || Reading::new(design, anchors, &self.scouting.facts);
        let reading = self.reading.get_or_insert_with(start);
        match reading.ask() {
            Some(question) => self.pose(question),
            None => {
                let attacks = reading.attacks();
                Some(self.verify(attacks))
            }
        }
    }

    fn pose(&mut self, question: Question) -> Option<Result<Secret, Error>> {
        question.spell(&mut self.combo);
        self.asked = Some(question);
        None
    }

    /// The opener forgets correlations, so a false reply can pass every check before this one.
    fn verify(&self, attacks: Vec<u8>) -> Result<Secret, Error> {
        for (combo, (question, damage)) in (1..).zip(&self.transcript) {
            let (damage, implied) = (*damage, question.damage(&attacks));
            if damage != implied {
                return Err(Error::Contradiction {
                    combo,
                    damage,
                    implied,
                });
            }
        }
        Secret::from_attacks(self.size, attacks).map_err(|error| match error {
            SecretError::MissingAttack(attack) => self.missing(attack),
            _ => unreachable!("every button has an attack, and button 0 is never read"),
        })
    }

    fn missing(&self, attack: char) -> Error {
        let combos = self.transcript.len();
        Error::MissingAttack { attack, combos }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Solver")
            .field("size", &self.size)
            .field("replies", &self.transcript.len())
            .finish_non_exhaustive()
    }
}
