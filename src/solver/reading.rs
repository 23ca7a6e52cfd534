//! The main phase of a game: play the planner's ladders on real buttons until no pool is left.

use super::design::{Design, MAX_KINDS};
use super::facts::{Class, Possible};
use super::pattern::{Buttons, FIRST_UNKNOWN, Question, SLOTS};
use super::planner::{Counts, plan};
use super::scouting::Anchors;
use super::table::{Outcome, Table};

#[derive(Clone, Debug)]
pub struct Reading {
    design: &'static Design,
    anchors: Anchors,
    pools: Pools,
    /// The attack of each solved button, under the anchors' names.
    attacks: Vec<u8>,
    /// The table of the combo that awaits its reply.
    asked: Option<&'static Table>,
    heard: Vec<(Buttons, &'static Outcome)>,
}

impl Reading {
    pub fn new(design: &'static Design, anchors: Anchors, facts: &[Possible]) -> Self {
        let mut pools = Pools::default();
        let mut attacks = vec![0; facts.len()];
        // Last button first, so that the stacks hand out the buttons in order.
        let mut buttons = (0..facts.len() as u16).rev();
        for alike in facts.chunk_by(|left, right| left == right).rev() {
            let class = alike[0].classify(design, anchors.names);
            for button in buttons.by_ref().take(alike.len()) {
                match class {
                    Class::Solved(attack) => attacks[usize::from(button)] = attack,
                    Class::Pool(kind) => pools.push(kind, &[button]),
                }
            }
        }
        Self {
            design,
            anchors,
            pools,
            attacks,
            asked: None,
            heard: Vec::new(),
        }
    }

    /// The next combo, or `None` when no pool is left.
    pub fn ask(&mut self) -> Option<Question> {
        let shape = plan(self.design, &self.pools.counts)?;
        let table = *self.asked.insert(Table::cached(self.design, &shape));
        // A spare slot holds `A`, as it does in every row.
        let mut buttons = [self.anchors.a; SLOTS];
        buttons[1] = self.anchors.b;
        let mut slot = FIRST_UNKNOWN;
        for &kind in &table.ladder.operands {
            let keys = self.design.kinds[kind].keys();
            self.pools.pop(kind, &mut buttons[slot..][..keys]);
            slot += keys;
        }
        let pattern = &table.ladder.pattern;
        Some(Question { pattern, buttons })
    }

    /// Learns from the reply to `question`. `None` if no secret gives it.
    pub fn hear(&mut self, question: &Question, damage: usize) -> Option<()> {
        let outcome = self.asked.take()?.outcome(damage)?;
        if let Some(left) = &outcome.left {
            let keys = &question.buttons[left.keys.clone()];
            self.pools.push(left.kind, keys);
        }
        self.heard.push((question.buttons, outcome));
        Some(())
    }

    /// The attack of every button, once no pool is left.
    ///
    /// A later combo read the keys of each leftover pool, so going backwards settles every row.
    pub fn attacks(&self) -> Vec<u8> {
        let mut attacks = self.attacks.clone();
        for (buttons, outcome) in self.heard.iter().rev() {
            let row = outcome.resolve(|slot| attacks[usize::from(buttons[slot])]);
            for slot in FIRST_UNKNOWN..SLOTS {
                attacks[usize::from(buttons[slot])] = row[slot];
            }
        }
        for attack in &mut attacks {
            *attack = self.anchors.names.restore(*attack, self.design.attacks);
        }
        attacks
    }
}

/// For each kind, a stack of the key buttons of its pools.
#[derive(Clone, Debug, Default)]
struct Pools {
    counts: Counts,
    keys: [Vec<u16>; MAX_KINDS],
}

impl Pools {
    fn push(&mut self, kind: usize, keys: &[u16]) {
        self.counts[kind] += 1;
        self.keys[kind].extend(keys.iter().copied());
    }

    fn pop(&mut self, kind: usize, keys: &mut [u16]) {
        self.counts[kind] -= 1;
        for key in keys.iter_mut().rev() {
            *key = self.keys[kind].pop().expect("the planner counted it");
        }
    }
}
