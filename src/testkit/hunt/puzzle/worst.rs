//! The costliest secret that a search found, once it has been played again.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Costly, Puzzle};
use crate::game::{Secret, Subtask};
use crate::testkit::Case;
use crate::testkit::check::failure::CaseText;
use crate::testkit::hunt::engine::{Player, Purpose, Search, Stop};

/// A count that comes again so often is taken to be the secret's own.
const STEADY_REPLAYS: usize = 4;

/// A count that varies is sampled so often.
const VARYING_REPLAYS: usize = 20;

/// The costliest secret that was found. It is no proof that none costs more.
///
/// It displays, and unwraps, as a report for people.
#[derive(Clone, PartialEq, Eq)]
pub struct Worst(pub(crate) WorstParts);

/// These travel between processes. No public type is tied to serde.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorstParts {
    case: CaseText,
    combos: usize,
    range: RangeInclusive<usize>,
}

impl Worst {
    /// The secret.
    pub fn secret(&self) -> &Secret {
        &self.0.case.0.secrets()[0]
    }

    /// The combos that it took when it was played again, alone. If that varies, the most.
    pub fn combos(&self) -> usize {
        self.0.combos
    }

    /// From the fewest to the most combos that it ever took. The two differ if the solver plays by
    /// chance, or by its earlier games.
    pub fn range(&self) -> RangeInclusive<usize> {
        self.0.range.clone()
    }
}

impl Puzzle {
    /// Plays the costliest secrets with so many `attacks` again. `None` if none has been played.
    pub fn worst<P>(&self, search: &mut Search<P>, attacks: usize) -> Result<Option<Worst>, Stop<P>>
    where
        P: Player<Case = Case>,
    {
        let Some(climber) = self.climbers.get(&attacks) else {
            return Ok(None);
        };
        let mut worst: Option<Worst> = None;
        for costly in climber.costliest() {
            // The first may have owed its count to luck.
            let is_above = |combos| worst.as_ref().is_none_or(|worst| combos > worst.combos());
            if is_above(costly.combos) {
                let replayed = replay(search, costly)?;
                if is_above(replayed.combos()) {
                    worst = Some(replayed);
                }
            }
        }
        Ok(worst)
    }
}

fn replay<P>(search: &mut Search<P>, costly: &Costly) -> Result<Worst, Stop<P>>
where
    P: Player<Case = Case>,
{
    let case = Case::from(&costly.secret);
    let mut fewest = costly.combos;
    let mut most = costly.combos;
    let mut most_in_replays = 0;
    for replays in 0..VARYING_REPLAYS {
        if replays == STEADY_REPLAYS && fewest == most {
            break;
        }
        let combos = search.play_for_free(&case, Purpose::Fresh)?[0].combos;
        fewest = fewest.min(combos);
        most = most.max(combos);
        most_in_replays = most_in_replays.max(combos);
    }
    Ok(Worst(WorstParts {
        case: CaseText(case),
        combos: most_in_replays,
        range: fewest..=most,
    }))
}

impl fmt::Display for Worst {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.secret().size();
        let subtask = Subtask::of(size);
        writeln!(
            out,
            "S = {}: the count is {} at N = {}, which would leave {:.2} of {} points.",
            size.attacks(),
            self.combos(),
            size.buttons(),
            subtask.points(self.combos()),
            subtask.max_points(),
        )?;
        let (fewest, most) = self.range().into_inner();
        if fewest < most {
            writeln!(
                out,
                "The count varies on this secret, from {fewest} to {most}."
            )?;
        }
        write!(
            out,
            "This is the costliest secret found, and no proof that none costs more:\n{}",
            self.secret()
        )
    }
}

impl fmt::Debug for Worst {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
