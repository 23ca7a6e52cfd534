//! Every way in which the opener can end, found by playing it on every window.

use rustc_hash::FxHashSet;

use super::{Flaw, check_length};
use crate::solver::design::Design;
use crate::solver::facts::{Class, Names, Possible};
use crate::solver::opener::{Branch, Facts, Tree};
use crate::solver::pattern::{BLANK_ROW, FIRST_UNKNOWN, Row};
use crate::solver::planner::Counts;

/// The end of the opener on its last window.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ending {
    combos: usize,
    /// The pools among the window's real buttons.
    pools: Counts,
    /// The pools that each earlier scout left.
    pools_per_scout: Counts,
}

pub struct Openings<'a> {
    design: &'a Design,
    /// For each number of real buttons in the window, from 1. The rest of it is padding.
    by_real_buttons: Vec<FxHashSet<Ending>>,
}

impl<'a> Openings<'a> {
    pub fn check(design: &'a Design) -> Result<Self, Flaw> {
        let by_real_buttons = match Tree::new(design) {
            Some(tree) => endings_by_real_buttons(design, &tree)?,
            None => Vec::new(),
        };
        Ok(Self {
            design,
            by_real_buttons,
        })
    }

    /// The combos used and the pools left, for each way to open a game of `buttons`.
    pub fn endings(&self, buttons: usize) -> Vec<(usize, Counts)> {
        let with_fresh = |mut pools: Counts, fresh: usize| {
            pools[self.design.fresh()] += fresh as u16;
            pools
        };
        let Some(opener) = self.design.opener else {
            return vec![(0, with_fresh(Counts::default(), buttons - 1))];
        };
        let mut endings = Vec::new();
        for (scouts, start) in (1..buttons).step_by(opener.stride).enumerate() {
            let real = opener.window.min(buttons - start);
            for ending in &self.by_real_buttons[real - 1] {
                let mut pools = with_fresh(ending.pools, buttons - start - real);
                for (count, per_scout) in pools.iter_mut().zip(ending.pools_per_scout) {
                    *count += per_scout * scouts as u16;
                }
                endings.push((scouts + ending.combos, pools));
            }
        }
        endings
    }
}

fn endings_by_real_buttons(design: &Design, tree: &Tree) -> Result<Vec<FxHashSet<Ending>>, Flaw> {
    let (window, stride) = (tree.opener.window, tree.opener.stride);
    let (_, all_hit) = walk(tree, &BLANK_ROW)?;
    let (passed, ahead) = all_hit.0.split_at(stride);
    let last = design.attacks as u8 - 1;
    if passed
        .iter()
        .any(|facts| facts.allows(1) || facts.allows(last))
    {
        return Err("the window skips a neighbour".into());
    }
    if ahead
        .iter()
        .any(|&facts| facts != Possible::any(design.attacks))
    {
        return Err("a scout learns about the next window".into());
    }

    let mut leaves = FxHashSet::default();
    for number in 0..design.attacks.pow(window as u32) {
        let (mut row, mut digits) = (BLANK_ROW, number);
        for attack in &mut row[FIRST_UNKNOWN..][..window] {
            *attack = (digits % design.attacks) as u8;
            digits /= design.attacks;
        }
        leaves.insert(walk(tree, &row)?);
    }
    leaves.remove(&(1, all_hit));

    let mut endings = vec![FxHashSet::default(); window];
    for (combos, facts) in leaves {
        let neighbour = facts.neighbour(design.attacks);
        let (_, names) = neighbour.ok_or_else(|| format!("{facts:?} names no neighbour"))?;
        for real in 1..=window {
            let (buttons, padding) = facts.0.split_at(real);
            if padding.iter().all(|facts| facts.allows(0)) {
                endings[real - 1].insert(Ending {
                    combos,
                    pools: count_pools(design, names, buttons),
                    pools_per_scout: count_pools(design, names, passed),
                });
            }
        }
    }
    Ok(endings)
}

/// Plays the opener on `row`, and checks that what it learns is true.
fn walk<'a>(tree: &'a Tree, row: &Row) -> Result<(usize, &'a Facts), Flaw> {
    check_length(&tree.scout)?;
    let leaf = match tree.branch(tree.scout.damage(row)) {
        None => None,
        Some(Branch::Leaf(facts)) => Some((1, facts)),
        Some(Branch::FollowUp(follow_up)) => {
            check_length(&follow_up.pattern)?;
            let facts = follow_up.leaf(follow_up.pattern.damage(row));
            facts.map(|facts| (2, facts))
        }
    };
    let is_true = |(_, facts): &(usize, &Facts)| {
        let mut places = facts.0.iter().zip(&row[FIRST_UNKNOWN..]);
        places.all(|(possible, &attack)| possible.allows(attack))
    };
    leaf.filter(is_true)
        .ok_or_else(|| format!("the opener rules out the true window {row:?}"))
}

fn count_pools(design: &Design, names: Names, buttons: &[Possible]) -> Counts {
    let mut pools = Counts::default();
    for facts in buttons {
        if let Class::Pool(kind) = facts.classify(design, names) {
            pools[kind] += 1;
        }
    }
    pools
}
