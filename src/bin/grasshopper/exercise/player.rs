//! A solution to the islands exercise, as a player.

use grasshopper::exercise::{FairGrid, Layout, Reply, built_in_output};
use grasshopper::game::Fault;
use grasshopper::testkit::engine::{Cost, Played, Player, Purpose};

use crate::judge::batch::Run;
use crate::judge::players::{Failed, suited};
use crate::judge::{Error, Failure, Judge, Scenario, Solution, Usage, Verdict};

type Result<T> = std::result::Result<T, Error>;

/// On a larger grid, a right solution may run out of stack, or of its arrays.
const MODEST_SIDE: usize = 10;
const SIZE_ADVICE: &str =
    ". The statement sets no limit on a grid's size, and --max-side lowers ours";

pub struct IslandsPlayer<'a> {
    judge: Judge<'a>,
    /// How its input is written.
    pub layout: Layout,
    /// It has printed more than the two numbers.
    pub has_printed_words: bool,
    /// The most that any one run took.
    pub usage: Option<Usage>,
}

impl<'a> IslandsPlayer<'a> {
    /// Finds the layout that the solution reads: the first of those that fit it best.
    pub fn new(judge: Judge<'a>) -> Result<Self> {
        let mut best_layout = Layout::ALL[0];
        let mut best_fit = Fit::Nothing;
        for layout in Layout::ALL {
            let fit = fit(judge, layout)?;
            if fit > best_fit {
                best_layout = layout;
                best_fit = fit;
            }
            if fit == Fit::BothWaysUp {
                break;
            }
        }
        Ok(Self {
            judge,
            layout: best_layout,
            has_printed_words: false,
            usage: None,
        })
    }

    /// `None` if it answers rightly.
    pub fn grade(&mut self, grid: &FairGrid) -> Result<Option<Failure>> {
        self.grade_with(self.judge, grid)
    }

    fn grade_with(&mut self, judge: Judge, grid: &FairGrid) -> Result<Option<Failure>> {
        let run = run(judge, grid, self.layout)?;
        if let Solution::Program(_) = judge.solution {
            self.usage = Some(run.usage.max(self.usage.unwrap_or_default()));
        }
        if let Some(mut failure) = run.failure {
            if grid.rows().max(grid.columns()) > MODEST_SIDE {
                failure.detail += SIZE_ADVICE;
            }
            return Ok(Some(failure));
        }
        let reply = Reply::read(&run.output);
        if let Err(cause) = reply.judge(grid) {
            return Ok(Some(Failure::new(Verdict::Rule(Fault::WrongAnswer), cause)));
        }
        self.has_printed_words |= reply.has_words;
        Ok(None)
    }
}

impl Player for IslandsPlayer<'_> {
    type Case = FairGrid;
    type Failure = Failed;
    type Error = Error;

    fn play(&mut self, grid: &FairGrid, purpose: Purpose<'_, Failed>) -> Result<Played<Failed>> {
        let failure = self.grade_with(suited(self.judge, &purpose), grid)?;
        let failed = failure.map(|failure| Failed {
            number: 1,
            scenario: Scenario {
                failure: Some(failure),
                ..Scenario::default()
            },
        });
        Ok(Played {
            games: vec![Cost::default()],
            failure: failed,
        })
    }
}

/// How far a solution gets with the statement's example in some layout.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Nothing,
    TwoNumbers,
    Example,
    /// A solution that takes the first row for a header passes the example only one way up.
    BothWaysUp,
}

fn fit(judge: Judge, layout: Layout) -> Result<Fit> {
    let example = FairGrid::example();
    let first = run(judge, &example, layout)?;
    if !passes(&first, &example) {
        let has_two_numbers = Reply::read(&first.output).has_two_numbers();
        return Ok(if has_two_numbers {
            Fit::TwoNumbers
        } else {
            Fit::Nothing
        });
    }
    let turned = example.upside_down();
    let second = run(judge, &turned, layout)?;
    Ok(if passes(&second, &turned) {
        Fit::BothWaysUp
    } else {
        Fit::Example
    })
}

fn passes(run: &Run, grid: &FairGrid) -> bool {
    run.failure.is_none() && Reply::read(&run.output).judge(grid).is_ok()
}

fn run(judge: Judge, grid: &FairGrid, layout: Layout) -> Result<Run> {
    match judge.solution {
        Solution::Program(_) => judge.run_on(grid.to_text(layout).as_bytes()),
        Solution::BuiltIn(_) => Ok(Run {
            output: built_in_output(grid).into_bytes(),
            failure: None,
            usage: Usage::default(),
        }),
    }
}
