//! A test with the lies that its controller tells: what is fuzzed, shrunk and stored.

use std::fmt;

use crate::tape::Tape;

use super::lie::Lie;
use super::recipe::Recipe;
use crate::game::Size;
use crate::game::test_file::Test;
use crate::text::{self, ParseError, quote};

/// It displays as its file: the grader's format, then a line for each lie.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// The secrets.
    pub test: Test,
    /// Told anew in every scenario.
    pub lies: Vec<Lie>,
}

impl Case {
    /// One scenario, with `lies` made to fit it.
    pub fn new(recipe: &Recipe, lies: &[Lie]) -> Self {
        Self {
            test: Test::new(vec![recipe.secret()]),
            lies: lies.iter().map(|lie| lie.fit(recipe.size)).collect(),
        }
    }

    /// The secrets, as a test.
    pub fn test(&self) -> &Test {
        &self.test
    }

    /// The one decoder of fuzz bytes: a recipe, the lies if `may_lie`, then edits to the secret.
    pub fn decode(bytes: &[u8], may_lie: bool) -> Self {
        let input = &mut Tape(bytes);
        let mut recipe = Recipe::decode(input);
        let lies = if may_lie {
            decode_lies(input, &mut recipe.size)
        } else {
            Vec::new()
        };
        Self::new(&recipe.with_edits(input), &lies)
    }

    /// Reads a case file.
    pub fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        let text = text::decode(bytes)?;
        let first_lie = text::words(&text).find(|(_, word)| word.eq_ignore_ascii_case("combo"));
        let is_lie = |line| first_lie.is_some_and(|(first, _)| line >= first);
        let test = Test::from_words(text::words(&text).take_while(|&(line, _)| !is_lie(line)))?;
        let parse_lie = |(number, line): (usize, &str)| {
            Lie::parse(line, test.size()).ok_or_else(|| {
                let forms = "add D, say D, lose D, set BUTTON X or replace X Y";
                let cause = format!("{} is not \"combo K:\" and then {forms}", quote(line));
                ParseError::new(number, cause + ", within N and S")
            })
        };
        let lies = text::lines(&text)
            .filter(|&(number, line)| is_lie(number) && !line.trim().is_empty())
            .map(parse_lie)
            .collect::<Result<_, _>>()?;
        Ok(Self { test, lies })
    }
}

fn decode_lies(input: &mut Tape, size: &mut Size) -> Vec<Lie> {
    let choice = usize::from(input.byte());
    // One lie gets deepest into a game, and 95 can make up every reply of it.
    let most_lies = [1, 1, 2, 2, 2, 3, 8, 95][choice % 8];
    // Half of the games are tiny: there the bound is tightest, and windows are mostly padding.
    if choice / 8 % 2 == 1 {
        *size = Size::new(4 + size.buttons() % 9, size.attacks()).expect("both are in range");
    }
    let mut lies = Vec::new();
    while lies.len() < most_lies && !input.is_empty() {
        lies.push(Lie::decode(input));
    }
    lies
}

impl From<Test> for Case {
    fn from(test: Test) -> Self {
        let lies = Vec::new();
        Self { test, lies }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.test)?;
        self.lies.iter().try_for_each(|lie| write!(out, "\n{lie}"))
    }
}
