//! A solution to the islands exercise, as a player.

use std::time::Instant;

use grasshopper::game::Fault;
use grasshopper::unstable::hunt::{Game, Played, Player, Purpose};
use grasshopper::unstable::islands::{FairGrid, Layout, Reply, built_in_output};

use super::{Failed, lap, suited};
use crate::judge::batch::Run;
use crate::judge::{Error, Failure, Judge, Result, Scenario, Solution, Usage, Verdict};

pub struct IslandsPlayer<'a> {
    judge: Judge<'a>,
    /// How its input is written.
    pub layout: Layout,
    /// It has printed more than the two numbers.
    pub has_printed_words: bool,
    /// Of its latest run.
    pub usage: Option<Usage>,
    last_played: Instant,
}

impl<'a> IslandsPlayer<'a> {
    /// Finds the layout that the solution reads, by running it on the statement's example.
    pub fn new(judge: Judge<'a>) -> Result<Self> {
        let example = FairGrid::example();
        let mut first_with_two_integers = None;
        let mut first_passed = None;
        for layout in Layout::ALL {
            let run = run(judge, &example, layout)?;
            let reply = Reply::read(&run.output);
            if run.failure.is_none() && reply.judge(&example).is_ok() {
                first_passed = Some(layout);
                break;
            }
            if reply.has_two_integers() {
                first_with_two_integers.get_or_insert(layout);
            }
        }
        let layout = first_passed.or(first_with_two_integers);
        Ok(Self {
            judge,
            layout: layout.unwrap_or(Layout::ALL[0]),
            has_printed_words: false,
            usage: None,
            last_played: Instant::now(),
        })
    }
}

impl Player for IslandsPlayer<'_> {
    type Case = FairGrid;
    type Failure = Failed;
    type Error = Error;

    fn play(&mut self, grid: &FairGrid, purpose: Purpose<'_, Failed>) -> Result<Played<Failed>> {
        let run = run(suited(self.judge, &purpose), grid, self.layout)?;
        let reply = Reply::read(&run.output);
        if let Solution::Program(_) = self.judge.solution {
            self.usage = Some(run.usage);
        }
        let failure = match (run.failure, reply.judge(grid)) {
            (Some(failure), _) => Some(failure),
            (None, Err(cause)) => Some(Failure::new(Verdict::Rule(Fault::WrongAnswer), cause)),
            (None, Ok(())) => {
                self.has_printed_words |= reply.has_words();
                None
            }
        };
        let failed = failure.map(|failure| Failed {
            number: 1,
            scenario: Scenario {
                failure: Some(failure),
                ..Scenario::default()
            },
        });
        Ok(Played {
            games: vec![Game::default()],
            failure: failed,
            time: lap(&mut self.last_played),
        })
    }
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
