//! What a hunt and its child process say to each other, as lines of JSON.
//!
//! The child's lines share a pipe with whatever the solver prints, so each starts with a mark.

use serde::{Deserialize, Serialize};

use crate::game::Secret;
use crate::testkit::{Case, Failure, Worst};

/// Is set in a child, to the name of the program and of the thread that hunts.
pub const CHILD_VARIABLE: &str = "GRASSHOPPER_CHILD_OF";

pub const MARK: &str = "\u{1}grasshopper:";

/// From the parent.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// The call that the child has reached is an earlier one, which ended like this.
    Return(Conclusion),
    /// It is the call that plays.
    Play {
        #[serde(with = "as_text")]
        case: Case,
        extra: Extra,
    },
}

/// What the parent wants to hear beside the verdicts. Each takes time.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Extra {
    Nothing,
    Combos,
    Backtrace,
}

/// From the child.
#[derive(Serialize, Deserialize)]
pub enum Report {
    /// It has reached the call of this name.
    Reached(String),
    /// The presses of the next combo of a game that is about to pass.
    Combo(Vec<usize>),
    /// A panic has started, which may or may not end the game.
    Panic(String),
    /// The same, on a thread that plays no game.
    PanicElsewhere(FailureText),
    /// An earlier game is over.
    Played,
    /// A judged game has passed, in so many combos.
    Passed(usize),
    /// A game has failed. Naming the frames of its backtrace takes time that is not the solver's.
    Failing,
    Failed(FailureText),
}

/// What a call of the kit returns.
#[derive(Clone, Serialize, Deserialize)]
pub enum Conclusion {
    Passed {
        games: usize,
    },
    Worst {
        #[serde(with = "as_text")]
        secret: Case,
        combos: usize,
        fewest: usize,
        most: usize,
    },
    Failed(FailureText),
}

impl From<Worst> for Conclusion {
    fn from(worst: Worst) -> Self {
        Self::Worst {
            secret: worst.secret.into(),
            combos: worst.combos,
            fewest: *worst.range.start(),
            most: *worst.range.end(),
        }
    }
}

impl Conclusion {
    /// The number of games that passed.
    pub fn into_games(self) -> Result<usize, Failure> {
        match self {
            Self::Passed { games } => Ok(games),
            Self::Failed(failure) => Err(failure.into()),
            Self::Worst { .. } => unreachable!("only a search for the worst case ends so"),
        }
    }

    pub fn into_worst(self) -> Result<Worst, Failure> {
        match self {
            Self::Worst {
                secret,
                combos,
                fewest,
                most,
            } => Ok(Worst {
                secret: Secret::clone(&secret.secrets()[0]),
                combos,
                range: fewest..=most,
            }),
            Self::Failed(failure) => Err(failure.into()),
            Self::Passed { .. } => unreachable!("a search for the worst case plays a secret"),
        }
    }
}

/// A [`Failure`], which is not to be tied to serde for good.
#[derive(Clone, Serialize, Deserialize)]
pub struct FailureText {
    kind: String,
    detail: String,
    asides: String,
    case: Option<String>,
}

impl From<&Failure> for FailureText {
    fn from(failure: &Failure) -> Self {
        let frames = failure.frames().map(|frames| format!("{frames}\n"));
        Self {
            kind: failure.kind().into(),
            detail: failure.detail().into(),
            asides: frames.unwrap_or_default() + failure.asides(),
            case: failure.case().map(Case::to_string),
        }
    }
}

impl From<FailureText> for Failure {
    fn from(text: FailureText) -> Self {
        let failure = Self::new(text.kind, text.detail).with_aside(&text.asides);
        match text.case.map(|case| case.parse::<Case>()) {
            Some(case) => failure.with_case(case.expect("a case reads back as it was written")),
            None => failure,
        }
    }
}

pub fn to_line(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message has only plain data") + "\n"
}

mod as_text {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::testkit::Case;

    pub fn serialize<S: Serializer>(case: &Case, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&case.to_string())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Case, D::Error> {
        let text = String::deserialize(input)?;
        text.parse().map_err(D::Error::custom)
    }
}
