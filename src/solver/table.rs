//! Reads a table, which says what probe to play next. Nothing trusts it for what a reply means.
//!
//! A line such as `state 7 | 1 | b A2 a | 75b 79ab . -` has four fields:
//!
//! 1. The number of the *state*.
//! 2. How many fresh buttons it adds to the side buttons.
//! 3. Its probe. The first letters stand for the side buttons that the link to this state handed
//!    over, and the next for those that it adds.
//! 4. A *link* for each residue, from 0 up. `79ab` leads to state 79, and hands over this state's
//!    `a` and `b`. A `.` ends the cycle, and a `-` marks a residue that cannot happen.
//!
//! A line such as `enter 2a | 1 5` says that after a scout with a loss of 1 or 5, the side game
//! starts on the scout's window, by the link `2a`.
//!
//! A table holds no rows. The solver works those out with the game's rule, so a wrong table fails
//! the proof.
//!
//! The tables are made depth first. For each set of rows, simulated annealing looks for a probe that
//! splits them evenly enough, unless an earlier state already solves them. Those in `tables/` are
//! from one greedy run, with no attempt to make them small, by a C++ program that is not in this
//! repository. `tools/search_probes` is the same kind of search, and finds others with the same counts.

use std::collections::HashMap;

use super::pattern::{Pattern, place_named};

#[derive(Debug, Default)]
pub struct Table {
    pub states: Vec<State>,
    /// The link for each of the scout's losses that has one.
    pub entries: HashMap<usize, Link>,
}

#[derive(Debug)]
pub struct State {
    /// How many side buttons it adds.
    pub added: usize,
    pub probe: Pattern,
    /// For each residue. `None` where the cycle does not go on.
    pub links: Vec<Option<Link>>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub state: usize,
    /// The places of the side buttons that the next state calls `a`, `b` and so on.
    pub handed_over: Vec<usize>,
}

impl Table {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut table = Self::default();
        for (number, line) in (1..).zip(text.lines()) {
            table
                .add_line(line)
                .map_err(|cause| format!("line {number} of the table: {cause}"))?;
        }
        Ok(table)
    }

    fn add_line(&mut self, line: &str) -> Result<(), String> {
        let fields: Vec<&str> = line.split('|').map(str::trim).collect();
        let next_state = format!("state {}", self.states.len());
        if let [name, added, probe, links] = fields[..]
            && name == next_state
        {
            self.states.push(State {
                added: parse_number(added)?,
                probe: Pattern::parse(probe)?,
                links: parse_links(links)?,
            });
        } else if let [name, losses] = fields[..]
            && let Some(link) = name.strip_prefix("enter ")
        {
            let link = parse_link(link)?;
            for loss in losses.split(' ') {
                self.entries.insert(parse_number(loss)?, link.clone());
            }
        } else {
            return Err("it is neither the next state nor an entry".into());
        }
        Ok(())
    }
}

fn parse_links(field: &str) -> Result<Vec<Option<Link>>, String> {
    let mut links = Vec::new();
    for word in field.split(' ') {
        match word {
            "." | "-" => links.push(None),
            _ => links.push(Some(parse_link(word)?)),
        }
    }
    Ok(links)
}

fn parse_link(word: &str) -> Result<Link, String> {
    let number = word.trim_end_matches(|letter| place_named(letter).is_some());
    let letters = &word[number.len()..];
    Ok(Link {
        state: parse_number(number)?,
        handed_over: letters.chars().filter_map(place_named).collect(),
    })
}

fn parse_number(word: &str) -> Result<usize, String> {
    word.parse().map_err(|_| format!("{word:?} is no number"))
}
