//! The longest main phase from any count of pools, with a check of each ladder on the way.

use rustc_hash::FxHashMap;

use super::{Flaw, check_length};
use crate::game::{Tally, letter};
use crate::solver::design::Design;
use crate::solver::pattern::{Pattern, Phase, Row};
use crate::solver::planner::{Counts, Shape, plan};
use crate::solver::table::{Table, possible_rows};

/// What a ladder does to the counts.
#[derive(Clone, Copy)]
struct Effect {
    taken: Counts,
    /// A bit for each kind of pool that some reply leaves.
    may_leave: u16,
    may_leave_nothing: bool,
}

pub struct MainPhase<'a> {
    design: &'a Design,
    effects: FxHashMap<Shape, Effect>,
    worst: FxHashMap<Counts, u8>,
}

impl<'a> MainPhase<'a> {
    pub fn new(design: &'a Design) -> Self {
        Self {
            design,
            effects: FxHashMap::default(),
            worst: FxHashMap::default(),
        }
    }

    /// The most combos that reading `pools` can take.
    pub fn worst(&mut self, pools: Counts) -> Result<usize, Flaw> {
        self.search(pools, 0).map(usize::from)
    }

    fn search(&mut self, pools: Counts, depth: u8) -> Result<u8, Flaw> {
        if let Some(&known) = self.worst.get(&pools) {
            return Ok(known);
        }
        let Some(shape) = plan(self.design, &pools) else {
            let unread = pools.iter().any(|&count| count > 0);
            return if unread {
                Err(format!("{pools:?} are never read"))
            } else {
                Ok(0)
            };
        };
        let depth = depth.checked_add(1).ok_or("the game does not end")?;
        let effect = self.effect(shape)?;

        let mut rest = pools;
        for (count, taken) in rest.iter_mut().zip(effect.taken) {
            *count = (count.checked_sub(taken))
                .ok_or_else(|| format!("{shape:?} takes more than {pools:?}"))?;
        }
        let mut worst = 0;
        if effect.may_leave_nothing {
            worst = self.search(rest, depth)?;
        }
        for kind in (0..rest.len()).filter(|kind| effect.may_leave & (1 << kind) != 0) {
            let mut next = rest;
            next[kind] += 1;
            worst = worst.max(self.search(next, depth)?);
        }
        self.worst.insert(pools, worst + 1);
        Ok(worst + 1)
    }

    fn effect(&mut self, shape: Shape) -> Result<Effect, Flaw> {
        if let Some(&known) = self.effects.get(&shape) {
            return Ok(known);
        }
        let effect = check_ladder(self.design, &shape)?;
        self.effects.insert(shape, effect);
        Ok(effect)
    }
}

/// Checks that whatever the true row is, its reply and the leftover pool lead back to it.
fn check_ladder(design: &Design, shape: &Shape) -> Result<Effect, Flaw> {
    let table = Table::new(design, shape);
    let (pattern, operands) = (&table.ladder.pattern, &table.ladder.operands);
    check_length(pattern)?;

    let mut effect = Effect {
        taken: Counts::default(),
        may_leave: 0,
        may_leave_nothing: false,
    };
    for &kind in operands {
        effect.taken[kind] += 1;
    }
    for row in possible_rows(design, operands) {
        let undecoded = || format!("{row:?} is not decoded after {shape:?}");
        let damage = press_by_press(pattern, &row);
        let outcome = table.outcome(damage).ok_or_else(undecoded)?;
        if *outcome.resolve(|slot| row[slot]) != row {
            return Err(undecoded());
        }
        match &outcome.left {
            None => effect.may_leave_nothing = true,
            Some(_) if shape.phase == Phase::Narrow => {
                return Err(format!("{shape:?} is not exact on {row:?}"));
            }
            Some(left) => {
                let keys: String = left.keys.clone().map(|slot| letter(row[slot])).collect();
                if !design.kinds[left.kind].rows.contains(&keys.as_str()) {
                    return Err(undecoded());
                }
                effect.may_leave |= 1 << left.kind;
            }
        }
    }
    Ok(effect)
}

/// The damage as the simulator counts it, without the solver's shortcut over runs.
fn press_by_press(pattern: &Pattern, row: &Row) -> usize {
    let mut tally = Tally::new(pattern.attacks);
    for run in &pattern.runs {
        for _ in 0..run.presses {
            tally.press(row[run.slot]);
        }
    }
    tally.damage
}
