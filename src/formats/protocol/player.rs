//! The solution's side of the protocol, played by the built-in solver.

use std::io::{self, BufRead, Write};

use super::{Lines, Message};
use crate::game::test_file::Header;
use crate::solver::{Guard, Move, Solver};
use crate::text::{ParseError, quote};

/// Why the solver stopped before its last answer.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// The judge's lines make no sense.
    #[error(transparent)]
    Nonsense(#[from] ParseError),
    /// A stream is broken.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Plays every scenario that the judge on `input` announces.
pub fn play(input: impl BufRead, mut output: impl Write, guard: Guard) -> Result<(), PlayError> {
    let mut judge = Judge {
        input: Some(input),
        lines: Lines::default(),
        line: 0,
    };
    let mut send = |message: Message| {
        output.write_all(format!("{message}\n").as_bytes())?;
        output.flush()
    };
    let header = judge.header()?;
    for scenario in 1..=header.scenarios {
        let solver = Solver::guarded(header.size, guard);
        let mut solver = solver.map_err(|error| judge.error(error.to_string()))?;
        loop {
            let refusal = |error| judge.error(format!("scenario {scenario}: {error}"));
            match solver.next_move().map_err(refusal)? {
                Move::Answer(secret) => {
                    send(Message::Answer(secret.to_string()))?;
                    break;
                }
                Move::Combo(buttons) => send(Message::Combo(buttons.to_vec()))?,
            }
            solver.reply(judge.damage()?);
        }
    }
    Ok(())
}

struct Judge<R> {
    /// `None` once it has ended.
    input: Option<R>,
    lines: Lines,
    /// The number of the last line read.
    line: usize,
}

impl<R: BufRead> Judge<R> {
    fn header(&mut self) -> Result<Header, PlayError> {
        let text = self.next_line("\"T N S\"")?;
        let line = self.line;
        let mut words = text.split_whitespace().map(|word| (line, word));
        let header = Header::parse(&mut words, &mut self.line)?;
        match words.next() {
            None => Ok(header),
            Some((_, extra)) => Err(self.error(format!("{} follows \"T N S\"", quote(extra)))),
        }
    }

    fn damage(&mut self) -> Result<usize, PlayError> {
        let text = self.next_line("the reply to a combo")?;
        text.parse()
            .map_err(|_| self.error(format!("{} is not a damage", quote(&text))))
    }

    fn next_line(&mut self, expected: &str) -> Result<String, PlayError> {
        loop {
            let taken = self.lines.take();
            if let Some(text) = taken.map_err(|error| ParseError::new(self.line + 1, error))? {
                self.line += 1;
                if !text.is_empty() {
                    return Ok(String::from_utf8_lossy(text).into());
                }
            } else if let Some(input) = &mut self.input {
                let arrived = input.fill_buf()?;
                let length = arrived.len();
                self.lines.push(arrived);
                input.consume(length);
                if length == 0 {
                    self.lines.finish();
                    self.input = None;
                }
            } else {
                return Err(self.error(format!("the input ends before {expected}")));
            }
        }
    }

    fn error(&self, cause: String) -> PlayError {
        ParseError::new(self.line, cause).into()
    }
}
