//! Builds a table depth first, and reuses a state wherever its rows cover the new ones.
//!
//! The *keys* of a state are the side buttons that a link hands over to it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt::Write;

use grasshopper::solver::table_search;
use grasshopper::testkit::generate::{Rng, rng};
use indicatif::ProgressBar;

use crate::anneal::Walk;
use crate::rows::{Probe, Row, Rows, project};

/// A walk that has found no valid probe after so many steps is a dead end.
const STEPS: usize = 2_000_000;

/// How many of a state's probes are followed before its parent tries another of its own.
const TRIES: usize = 4;

/// States with more keys than this almost never cover another class.
const MOST_SHARED_KEYS: usize = 3;

const PROGRESS_UNITS: f64 = 1e6;

struct Schedule {
    modulus: usize,
    most_presses: usize,
    /// For each combo of the longest cycle: its fresh side buttons, and the most rows that it leaves.
    stages: &'static [(usize, usize)],
    /// For each cycle: the stage where it joins that one, and the fresh buttons that it takes there.
    roots: &'static [(usize, usize)],
}

#[rustfmt::skip]
const SCHEDULES: [Schedule; 3] = [
    Schedule { modulus: 3, most_presses: 18, stages: &[(3, 3), (0, 1)], roots: &[(0, 3), (1, 1)] },
    Schedule { modulus: 14, most_presses: 32, stages: &[(3, 2), (3, 4), (1, 1)], roots: &[(0, 3), (2, 2)] },
    Schedule {
        modulus: 6,
        most_presses: 12,
        stages: &[(3, 11), (2, 30), (0, 5), (3, 54), (0, 9), (1, 6), (0, 1)],
        roots: &[(0, 3), (3, 4), (6, 1)],
    },
];

#[derive(Clone)]
enum Link {
    Impossible,
    End,
    To(usize, Vec<usize>),
}

struct State {
    stage: usize,
    keys: usize,
    fresh: usize,
    /// Every row of its keys that it is known to solve.
    rows: Vec<Row>,
    probe: Probe,
    links: Vec<Link>,
}

struct Search<'a> {
    attacks: usize,
    schedule: &'a Schedule,
    effort: usize,
    rng: Rng,
    states: Vec<State>,
    /// For each stage and number of keys: the states that may be shared, and their rows as a mask.
    shared: BTreeMap<(usize, usize), Vec<(usize, u64)>>,
    progress: &'a ProgressBar,
}

/// The text of a table, or `None` if the search meets a dead end.
pub fn table(attacks: usize, seed: u64, effort: usize, progress: &ProgressBar) -> Option<String> {
    let schedule = &SCHEDULES[attacks - 2];
    let rng = rng(seed);
    let states = Vec::new();
    let shared = BTreeMap::new();
    let mut search = Search {
        attacks,
        schedule,
        effort,
        rng,
        states,
        shared,
        progress,
    };
    progress.set_length(PROGRESS_UNITS as u64);

    // The longest cycle is nearly all of the work.
    let mut roots = Vec::new();
    for (&(stage, fresh), done) in schedule.roots.iter().zip([0.0, 1.0, 1.0]) {
        roots.push(search.solve(stage, 0, fresh, vec![0], (done, 1.0 - done))?);
    }
    let mut entries = Vec::new();
    for table_search::Entry { loss, windows } in table_search::entries(attacks) {
        let pack = |window: &Vec<u8>| {
            window
                .iter()
                .rev()
                .fold(0, |row, &attack| row << 2 | Row::from(attack))
        };
        let rows: Vec<Row> = windows.iter().map(pack).collect();
        entries.push((
            loss,
            search.link(
                &rows,
                windows[0].len(),
                schedule.stages.len() - 1,
                (1.0, 0.0),
            )?,
        ));
    }
    Some(search.write(roots, &entries))
}

impl Search<'_> {
    /// A link that solves `rows` from `stage` on. `share` is its start and its part of the progress.
    fn link(
        &mut self,
        rows: &[Row],
        letters: usize,
        stage: usize,
        share: (f64, f64),
    ) -> Option<Link> {
        let keys = match self.known_link(rows, letters, stage) {
            Ok(link) => return Some(link),
            Err(keys) => keys,
        };
        let rows = rows.iter().map(|&row| project(row, &keys)).collect();
        let state = self.solve(
            stage,
            keys.len(),
            self.schedule.stages[stage].0,
            rows,
            share,
        )?;
        Some(Link::To(state, keys))
    }

    /// A link that needs no new state, or else the fewest keys that tell `rows` apart.
    fn known_link(&self, rows: &[Row], letters: usize, stage: usize) -> Result<Link, Vec<usize>> {
        if rows.is_empty() {
            return Ok(Link::Impossible);
        } else if stage == self.schedule.stages.len() {
            return Ok(Link::End);
        }
        let mut subsets: Vec<u32> = (0..1 << letters).collect();
        subsets.sort_by_key(|subset| subset.count_ones());
        let mut fewest = None;
        for subset in subsets {
            let keys: Vec<usize> = (0..letters)
                .filter(|letter| subset >> letter & 1 == 1)
                .collect();
            if keys.len() > MOST_SHARED_KEYS && fewest.is_some() {
                break;
            }
            if self.attacks.pow(keys.len() as u32) < rows.len() || !tells_apart(rows, &keys) {
                continue;
            }
            if let Some(states) = self.shared.get(&(stage, keys.len())) {
                for keys in orders(&keys) {
                    let wanted = mask(rows.iter().map(|&row| project(row, &keys)));
                    if let Some((state, _)) =
                        states.iter().find(|(_, covered)| wanted & !covered == 0)
                    {
                        return Ok(Link::To(*state, keys));
                    }
                }
            }
            fewest.get_or_insert(keys);
        }
        Err(fewest.expect("all the letters tell the rows apart"))
    }

    fn solve(
        &mut self,
        stage: usize,
        keys: usize,
        fresh: usize,
        rows: Vec<Row>,
        share: (f64, f64),
    ) -> Option<usize> {
        self.progress
            .set_position((share.0 * PROGRESS_UNITS) as u64);
        self.progress
            .set_message(format!("{} states", self.states.len()));
        let all = Rows::new(
            &rows,
            keys,
            fresh,
            self.attacks as u32,
            self.schedule.modulus,
        );
        let part = share.1 / self.schedule.modulus as f64;
        let (probe, links) = self
            .best_probes(&all, stage)
            .into_iter()
            .find_map(|probe| {
                let links = (0..).zip(all.split(&probe)).map(|(index, class)| {
                    self.link(
                        &class,
                        all.letters,
                        stage + 1,
                        (share.0 + part * f64::from(index), part),
                    )
                });
                links
                    .collect::<Option<Vec<_>>>()
                    .map(|links| (probe, links))
            })?;
        self.states.push(State {
            stage,
            keys,
            fresh,
            rows,
            probe,
            links,
        });
        self.share_last();
        Some(self.states.len() - 1)
    }

    fn share_last(&mut self) {
        let (number, state) = self
            .states
            .iter()
            .enumerate()
            .next_back()
            .expect("one was added");
        if state.keys <= MOST_SHARED_KEYS && state.fresh == self.schedule.stages[state.stage].0 {
            let covered = mask(state.rows.iter().copied());
            self.shared
                .entry((state.stage, state.keys))
                .or_default()
                .push((number, covered));
        }
    }

    /// Valid probes, those that need the fewest and simplest new states first.
    fn best_probes(&mut self, rows: &Rows, stage: usize) -> Vec<Probe> {
        let has_b = self.attacks > 2;
        let walk = Walk {
            rows,
            slots: (0..2 + rows.letters)
                .filter(|&slot| has_b || slot != 1)
                .collect(),
            most_presses: self.schedule.most_presses,
            most_rows: self.schedule.stages[stage].1,
            temperature: 0.15 + 0.175 * (rows.len() as f64 / self.schedule.modulus as f64).sqrt(),
        };
        let mut ranked = BTreeSet::new();
        let mut splits = HashSet::new();
        let mut rng = self.rng.clone();
        walk.run(STEPS, &mut rng, |probe| {
            let classes = rows.split(probe);
            if splits.contains(&classes) {
                return true;
            }
            let new_keys = classes
                .iter()
                .filter_map(|class| self.known_link(class, rows.letters, stage + 1).err());
            let cost: usize = new_keys.map(|keys| 10 + keys.len()).sum();
            splits.insert(classes);
            ranked.insert((cost, probe.len(), probe.clone()));
            cost > 0 && splits.len() < self.effort
        });
        self.rng = rng;
        ranked
            .into_iter()
            .take(TRIES)
            .map(|(_, _, probe)| probe)
            .collect()
    }

    /// Numbers the states in the order in which they are first linked, which drops the dead ends.
    fn write(&self, mut order: Vec<usize>, entries: &[(usize, Link)]) -> String {
        let name = |link: &Link, order: &mut Vec<usize>| match link {
            Link::Impossible => "-".into(),
            Link::End => ".".into(),
            Link::To(state, keys) => {
                let number = order
                    .iter()
                    .position(|each| each == state)
                    .unwrap_or(order.len());
                order.extend((number == order.len()).then_some(state));
                keys.iter()
                    .fold(number.to_string(), |name, key| name + letter(2 + key))
            }
        };
        let mut losses = BTreeMap::<String, String>::new();
        for (loss, link) in entries {
            *losses.entry(name(link, &mut order)).or_default() += &format!(" {loss}");
        }
        let mut text = String::new();
        let mut number = 0;
        while let Some(&state) = order.get(number) {
            let State {
                fresh,
                probe,
                links,
                ..
            } = &self.states[state];
            let runs = probe.chunk_by(usize::eq).map(|run| match run.len() {
                1 => letter(run[0]).into(),
                presses => format!("{}{presses}", letter(run[0])),
            });
            let links: Vec<String> = links.iter().map(|link| name(link, &mut order)).collect();
            let probe = runs.collect::<Vec<String>>().join(" ");
            let links = links.join(" ");
            writeln!(text, "state {number} | {fresh} | {probe} | {links}").expect("it is a string");
            number += 1;
        }
        losses.iter().fold(text, |text, (link, losses)| {
            text + &format!("enter {link} |{losses}\n")
        })
    }
}

fn letter(slot: usize) -> &'static str {
    &"ABabcdefghij"[slot..=slot]
}

fn tells_apart(rows: &[Row], keys: &[usize]) -> bool {
    let kept: Row = keys.iter().map(|key| 3 << (2 * key)).sum();
    (1..rows.len()).all(|later| {
        rows[..later]
            .iter()
            .all(|row| (row ^ rows[later]) & kept != 0)
    })
}

/// Rows of up to three keys, as one bit each.
fn mask(rows: impl Iterator<Item = Row>) -> u64 {
    rows.fold(0, |mask, row| mask | 1 << row)
}

fn orders(keys: &[usize]) -> Vec<Vec<usize>> {
    let with_first = |first: usize| {
        let rest = [&keys[..first], &keys[first + 1..]].concat();
        orders(&rest)
            .into_iter()
            .map(move |order| [&keys[first..=first], &order].concat())
    };
    match keys {
        [] => vec![Vec::new()],
        _ => (0..keys.len()).flat_map(with_first).collect(),
    }
}
