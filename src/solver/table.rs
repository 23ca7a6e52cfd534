//! Decodes replies by simulation: play a ladder on every row that its operands allow, and group
//! the rows by their damage. No formula has to agree with the digits.

use std::ops::Range;
use std::sync::{PoisonError, RwLock};

use arrayvec::ArrayVec;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::design::Design;
use super::ladder::Ladder;
use super::pattern::{BLANK_ROW, FIRST_UNKNOWN, Row, SLOTS};
use super::planner::Shape;
use crate::game::letter;

/// No kind has more rows than a fresh button among four attacks.
const MAX_ROWS: usize = 4;

/// What one reply says.
#[derive(Debug)]
pub struct Outcome {
    /// The rows that give this reply.
    rows: ArrayVec<Row, MAX_ROWS>,
    /// The pool that stands for the doubt between them, if there are several.
    pub left: Option<Leftover>,
}

/// A new pool, whose keys tell the rows of an outcome apart.
#[derive(Clone, Debug)]
pub struct Leftover {
    pub kind: usize,
    pub keys: Range<usize>,
}

impl Outcome {
    /// `None` if no row gives the reply. The proof shows that otherwise some kind always fits.
    fn new(design: &Design, rows: &[Row]) -> Option<Self> {
        let left = match rows {
            [] => return None,
            [_] => None,
            _ => Some(Leftover::find(design, rows)?),
        };
        let rows = rows.iter().copied().collect();
        Some(Self { rows, left })
    }

    /// The true row, given the attack in each key slot of the leftover pool.
    pub fn resolve(&self, attack_in: impl Fn(usize) -> u8) -> &Row {
        let keys = self.left.as_ref().map_or(0..0, |left| left.keys.clone());
        let agrees = |row: &&Row| keys.clone().all(|slot| row[slot] == attack_in(slot));
        let row = self.rows.iter().find(agrees);
        row.expect("a pool is only ever read as one of its rows")
    }
}

impl Leftover {
    /// The last kind that fits `rows` on some adjacent slots. Later kinds are cheaper to read.
    fn find(design: &Design, rows: &[Row]) -> Option<Self> {
        let kinds = design.kinds.iter().enumerate().rev();
        let mut candidates = kinds.filter(|(_, kind)| kind.radix() == rows.len());
        candidates.find_map(|(index, kind)| {
            let fits = |keys: &Range<usize>| {
                let spells = |row: &Row, letters: &str| {
                    letters
                        .chars()
                        .eq(keys.clone().map(|slot| letter(row[slot])))
                };
                let mut wanted = kind.rows.iter();
                wanted.all(|letters| rows.iter().any(|row| spells(row, letters)))
            };
            let ends = FIRST_UNKNOWN + kind.keys()..=SLOTS;
            let keys = ends.map(|end| end - kind.keys()..end).find(fits)?;
            Some(Self { kind: index, keys })
        })
    }
}

/// A ladder, with the outcome of each reply.
#[derive(Debug)]
pub struct Table {
    pub ladder: Ladder,
    outcomes: Vec<Option<Outcome>>,
}

impl Table {
    pub fn new(design: &Design, shape: &Shape) -> Self {
        let ladder = Ladder::new(design, shape);
        let mut by_damage = vec![Vec::new(); ladder.pattern.presses() + 1];
        for row in possible_rows(design, &ladder.operands) {
            by_damage[ladder.pattern.damage(&row)].push(row);
        }
        let outcomes = by_damage.iter().map(|rows| Outcome::new(design, rows));
        let outcomes = outcomes.collect();
        Self { ladder, outcomes }
    }

    /// The table for `shape`, built on first use. Shapes are few, so tables are kept for good.
    pub fn cached(design: &Design, shape: &Shape) -> &'static Self {
        static TABLES: RwLock<FxHashMap<(usize, Shape), &Table>> =
            RwLock::new(FxHashMap::with_hasher(FxBuildHasher));

        let key = (design.attacks, *shape);
        let tables = TABLES.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = tables.get(&key) {
            return table;
        }
        drop(tables);
        let mut tables = TABLES.write().unwrap_or_else(PoisonError::into_inner);
        let build = || &*Box::leak(Box::new(Self::new(design, shape)));
        tables.entry(key).or_insert_with(build)
    }

    /// `None` if no secret gives this reply.
    pub fn outcome(&self, damage: usize) -> Option<&Outcome> {
        self.outcomes.get(damage)?.as_ref()
    }
}

/// Every way to choose one row of each operand.
pub fn possible_rows(design: &Design, operands: &[usize]) -> Vec<Row> {
    let mut rows = vec![BLANK_ROW];
    let mut first_key = FIRST_UNKNOWN;
    for &operand in operands {
        let kind = design.kinds[operand];
        let choices = |mut row: Row| {
            kind.rows.iter().map(move |letters| {
                for (attack, letter) in row[first_key..].iter_mut().zip(letters.bytes()) {
                    *attack = letter - b'A';
                }
                row
            })
        };
        rows = rows.into_iter().flat_map(choices).collect();
        first_key += kind.keys();
    }
    rows
}
