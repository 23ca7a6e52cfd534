//! Reads a table of probes. A table only suggests the next probe: nothing trusts it for rows.
//!
//! `state 7 | 1 | b A2 a | 75b 79ab . -` is state 7. It takes one fresh side button and plays that
//! probe, whose letters are the *keys* that the link to it handed over, and then the fresh buttons.
//! A link for each residue follows. `79ab` leads to state 79, with `a` and `b` as its keys; `.`
//! ends the cycle, and `-` cannot happen.
//!
//! `enter 2a | 1 5` says that a scout that loses 1 or 5 presses goes on by the link `2a`.

use std::collections::HashMap;

use super::pattern::Pattern;
use super::row::FIRST_UNKNOWN;

#[derive(Debug, Default)]
pub struct Table {
    pub states: Vec<State>,
    /// The link for each of the scout's losses that has one.
    pub entries: HashMap<usize, Link>,
}

#[derive(Debug)]
pub struct State {
    pub fresh: usize,
    pub probe: Pattern,
    /// `None` where the cycle does not go on.
    pub links: Vec<Option<Link>>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub state: usize,
    /// The slot of each key.
    pub keys: Vec<usize>,
}

impl Table {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut table = Self::default();
        for (number, line) in (1..).zip(text.lines()) {
            let place = |cause| format!("line {number} of the table: {cause}");
            table.add(line).map_err(place)?;
        }
        Ok(table)
    }

    fn add(&mut self, line: &str) -> Result<(), String> {
        let fields = Vec::from_iter(line.split('|').map(str::trim));
        let next_state = self.states.len();
        match (fields[0].split_once(' '), &fields[1..]) {
            (Some(("state", name)), [fresh, probe, links]) if number(name)? == next_state => {
                let links = links.split(' ').map(|word| match word {
                    "." | "-" => Ok(None),
                    _ => link(word).map(Some),
                });
                self.states.push(State {
                    fresh: number(fresh)?,
                    probe: Pattern::parse(probe, None)?,
                    links: links.collect::<Result<_, _>>()?,
                });
            }
            (Some(("enter", word)), [losses]) => {
                for loss in losses.split(' ') {
                    self.entries.insert(number(loss)?, link(word)?);
                }
            }
            _ => return Err("it is neither the next state nor an entry".into()),
        }
        Ok(())
    }
}

fn number(word: &str) -> Result<usize, String> {
    word.parse().map_err(|_| format!("{word:?} is no number"))
}

fn link(word: &str) -> Result<Link, String> {
    let name = word.trim_end_matches(|key| ('a'..='j').contains(&key));
    let slot = |key| FIRST_UNKNOWN + usize::from(key - b'a');
    let keys = word[name.len()..].bytes().map(slot).collect();
    number(name).map(|state| Link { state, keys })
}
