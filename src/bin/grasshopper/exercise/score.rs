//! A solution's points for the islands exercise.

use grasshopper::exercise::FairGrid;
use grasshopper::exercise::suite::{self, Group, POINTS, SMALLEST_SIDE};
use indicatif::ProgressBar;

use super::player::IslandsPlayer;
use super::{WORDS_NOTE, explain, summary};
use crate::commands::exit::{self, Error};
use crate::commands::puzzle::problem::Problem;
use crate::commands::puzzle::score::sheet::{Loss, Replayed, Sheet, SubtaskScore, Suite};
use crate::judge::{self, Failure, Judge};

pub struct IslandsSuite {
    groups: Vec<Group>,
    seed: Option<u64>,
    /// Those that choose the problem.
    options: String,
}

impl IslandsSuite {
    pub fn new(max_side: usize, seed: Option<u64>) -> exit::Result<Self> {
        if max_side < SMALLEST_SIDE {
            return Err(Error::bad_input(format_args!(
                "the suite needs a --max-side of at least {SMALLEST_SIDE}"
            )));
        }
        Ok(Self {
            groups: suite::groups(max_side, seed),
            seed,
            options: Problem::Islands { max_side }.options().join(" "),
        })
    }

    /// They are numbered from 1, through all the groups.
    pub fn grid(&self, number: usize) -> exit::Result<&FairGrid> {
        let grids = self.groups.iter().flat_map(|group| &group.grids);
        let found = number
            .checked_sub(1)
            .and_then(|index| grids.clone().nth(index));
        found.ok_or_else(|| Error::bad_input(format!("--suite must be from 1 to {}", self.work())))
    }

    /// Plays up to the first failure, since that leaves no points. `first` numbers its first grid.
    fn play_group(
        &self,
        group: &Group,
        first: usize,
        player: &mut IslandsPlayer,
        bar: &ProgressBar,
    ) -> Result<SubtaskScore, judge::Error> {
        let mut verdict = None;
        let mut loss = None;
        bar.set_message(group.name);
        let end = bar.position() + group.grids.len() as u64;
        for (number, grid) in (first..).zip(&group.grids) {
            bar.inc(1);
            if let Some(failure) = player.grade(grid)? {
                verdict = Some(failure.verdict);
                loss = Some(self.loss(group, number, grid, &failure));
                break;
            }
        }
        bar.set_position(end);
        Ok(SubtaskScore {
            name: group.name.into(),
            points: if verdict.is_none() { POINTS } else { 0.0 },
            verdict,
            usage: player.usage.take(),
            count: None,
            loss,
        })
    }

    fn loss(&self, group: &Group, number: usize, grid: &FairGrid, failure: &Failure) -> Loss {
        let place = format!("{}, grid {number} ({})", group.name, summary(grid));
        Loss {
            cause: format!("{place}:\n{}", explain(grid, failure)),
            input: Replayed::from_suite(&self.options, number, self.seed),
            is_whole_test: false,
            grade: format!("grade {}", self.options),
            hunt: format!("hunt {}", self.options),
        }
    }
}

impl Suite for IslandsSuite {
    fn subtask_names(&self) -> Vec<String> {
        self.groups.iter().map(|group| group.name.into()).collect()
    }

    fn work(&self) -> u64 {
        self.groups.iter().map(|it| it.grids.len() as u64).sum()
    }

    fn play(&self, judge: Judge, bar: &ProgressBar) -> Result<Sheet, judge::Error> {
        let mut player = IslandsPlayer::new(judge)?;
        let mut subtasks = Vec::new();
        let mut first = 1;
        for group in &self.groups {
            subtasks.push(self.play_group(group, first, &mut player, bar)?);
            first += group.grids.len();
        }
        let doubt = player.has_printed_words.then(|| WORDS_NOTE.into());
        Ok(Sheet {
            table: table(&subtasks),
            subtasks,
            doubts: doubt.into_iter().collect(),
            harder_test: format!("hunt {}", self.options),
        })
    }
}

fn table(subtasks: &[SubtaskScore]) -> String {
    let mut table = String::from("group     points  out of  verdict\n");
    for each in subtasks {
        let verdict = each.verdict_or_ok();
        table += &format!(
            "{:8}  {:6.2}  {POINTS:6}  {verdict}\n",
            each.name, each.points
        );
    }
    let total: f64 = subtasks.iter().map(|each| each.points).sum();
    let out_of = POINTS * subtasks.len() as f64;
    table + &format!("total     {total:6.2}  {out_of:6}")
}
