//! The options that choose the problem, for `score`, `hunt`, `grade` and `gen`.

use grasshopper::exercise::{LARGEST_SIDE, USUAL_SIDE};

use super::options::within;
use crate::commands::exit::{Error, Result};

#[derive(clap::Args)]
pub struct ProblemArgs {
    /// The problem that is solved [default: grasshopper]
    #[arg(long, value_name = "NAME")]
    problem: Option<Name>,

    /// For islands, the most rows or columns, up to 1000 [default: 30]
    #[arg(long, value_name = "CELLS", value_parser = within(1..=LARGEST_SIDE))]
    max_side: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Name {
    /// The interactive puzzle
    Grasshopper,
    /// The largest-island exercise
    Islands,
}

#[derive(Clone, Copy)]
pub enum Problem {
    Grasshopper,
    Islands { max_side: usize },
}

impl Problem {
    /// The options that choose it.
    pub fn options(self) -> Vec<String> {
        let Self::Islands { max_side } = self else {
            return Vec::new();
        };
        let mut options = vec!["--problem".into(), "islands".into()];
        if max_side != USUAL_SIDE {
            options.extend(["--max-side".into(), max_side.to_string()]);
        }
        options
    }
}

impl ProblemArgs {
    /// `puzzle_options` has each option that only the puzzle takes, and whether it was given.
    pub fn choose(&self, puzzle_options: &[(&str, bool)]) -> Result<Problem> {
        let misplaced = puzzle_options.iter().find(|(_, is_given)| *is_given);
        match (self.problem.unwrap_or(Name::Grasshopper), misplaced) {
            (Name::Grasshopper, _) if self.max_side.is_some() => {
                Err(Error::bad_input("--max-side needs --problem islands"))
            }
            (Name::Grasshopper, _) => Ok(Problem::Grasshopper),
            (Name::Islands, Some((option, _))) => Err(Error::bad_input(format_args!(
                "{option} belongs to the puzzle, and not to --problem islands"
            ))),
            (Name::Islands, None) => Ok(Problem::Islands {
                max_side: self.max_side.unwrap_or(USUAL_SIDE),
            }),
        }
    }
}
