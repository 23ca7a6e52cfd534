//! Sets of rows, and a probe's residue on 64 of them at once.
//!
//! The search is the one place that needs the rule this fast. The proof checks its result with the
//! game's own.

/// Two bits for the attack of each letter, from `a` up.
pub type Row = u32;

/// One slot for each press: 0 is `A`, 1 is `B`, and the letters follow.
pub type Probe = Vec<usize>;

const MOST_ANSWERS: usize = 14;

/// Enough to count the presses of any probe.
const COUNTER_BITS: usize = 6;

pub fn project(row: Row, keys: &[usize]) -> Row {
    (keys.iter().rev()).fold(0, |projected, key| projected << 2 | row >> (2 * key) & 3)
}

/// For one slot of 64 rows: the two bits of its attack, then those of the attack that it blocks.
type Planes = [u64; 4];

pub struct Rows {
    rows: Vec<Row>,
    pub letters: usize,
    modulus: usize,
    /// For each 64 rows, which of them exist and the planes of each slot.
    words: Vec<(u64, Vec<Planes>)>,
}

impl Rows {
    /// `rows` over `keys` letters, with every choice for `fresh` more.
    pub fn new(rows: &[Row], keys: usize, fresh: usize, attacks: u32, modulus: usize) -> Self {
        let mut rows = rows.to_vec();
        let letters = keys + fresh;
        for letter in keys..letters {
            let choices = |row: Row| (0..attacks).map(move |attack| row | attack << (2 * letter));
            rows = rows.into_iter().flat_map(choices).collect();
        }
        let word = |rows: &[Row]| {
            let planes = |slot: usize| {
                let mut planes = Planes::default();
                for (lane, row) in rows.iter().enumerate() {
                    let attack = (row << 4 | 0b0100) >> (2 * slot) & 3;
                    let bits = u64::from(attack | ((attack + 1) % attacks) << 2);
                    (0..4).for_each(|bit| planes[bit] |= (bits >> bit & 1) << lane);
                }
                planes
            };
            (
                u64::MAX >> (64 - rows.len()),
                (0..2 + letters).map(planes).collect(),
            )
        };
        let words = rows.chunks(64).map(word).collect();
        Self {
            rows,
            letters,
            modulus,
            words,
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// For each 64 rows, which of them give each residue.
    fn residues(&self, probe: &[usize]) -> impl Iterator<Item = [u64; MOST_ANSWERS]> {
        self.words.iter().map(move |(present, slots)| {
            let mut blocked = [u64::MAX, 0];
            let mut counter = [0; COUNTER_BITS];
            for &slot in probe {
                let [low, high, next_low, next_high] = slots[slot];
                let mut carry = (low ^ blocked[0]) | (high ^ blocked[1]);
                blocked[0] ^= carry & (blocked[0] ^ next_low);
                blocked[1] ^= carry & (blocked[1] ^ next_high);
                for bit in &mut counter {
                    (*bit, carry) = (*bit ^ carry, *bit & carry);
                }
            }
            let mut residues = [0; MOST_ANSWERS];
            for (score, residue) in (0..=probe.len()).zip((0..self.modulus).cycle()) {
                let agrees = |bit: usize| counter[bit] ^ (score as u64 >> bit & 1).wrapping_sub(1);
                residues[residue] |= (0..COUNTER_BITS).fold(*present, |all, bit| all & agrees(bit));
            }
            residues
        })
    }

    /// By how many rows in all the residues' classes pass `most_rows`.
    pub fn excess(&self, probe: &[usize], most_rows: usize) -> usize {
        let mut sizes = [0; MOST_ANSWERS];
        for residues in self.residues(probe) {
            for (size, lanes) in sizes.iter_mut().zip(&residues[..self.modulus]) {
                *size += lanes.count_ones() as usize;
            }
        }
        sizes
            .iter()
            .map(|size| size.saturating_sub(most_rows))
            .sum()
    }

    /// The rows that give each residue.
    pub fn split(&self, probe: &[usize]) -> Vec<Vec<Row>> {
        let mut classes = vec![Vec::new(); self.modulus];
        for (residues, rows) in self.residues(probe).zip(self.rows.chunks(64)) {
            for (class, lanes) in classes.iter_mut().zip(residues) {
                class.extend(
                    (0..)
                        .zip(rows)
                        .filter(|(lane, _)| lanes >> lane & 1 == 1)
                        .map(|(_, row)| row),
                );
            }
        }
        classes
    }
}
