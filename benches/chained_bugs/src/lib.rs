//! Plays a solver with seven planted bugs, and tells when each first makes it fail.
//!
//! All seven are in one run, and each is mended once it is found. `SOLVER=ours` plants them in our
//! own solver instead of the plain one.

mod bugs;
mod plain;

use std::sync::{LazyLock, Mutex};
use std::{env, process};

use bugs::{BUGS, Game};
use grasshopper::game::Secret;
use grasshopper::testkit::{Kombo, check_here};

struct Search {
    is_ours: bool,
    games: usize,
    /// The places in [`BUGS`] of those that are not found yet.
    planted: Vec<usize>,
}

static SEARCH: LazyLock<Mutex<Search>> = LazyLock::new(|| {
    Mutex::new(Search {
        is_ours: env::var_os("SOLVER").is_some_and(|name| name == "ours"),
        games: 0,
        planted: (0..BUGS.len()).collect(),
    })
});

/// Plays one game. It prints a line for a bug that fails it, and exits after the last bug.
#[allow(clippy::print_stdout, reason = "only the script reads it")]
pub fn play(secret: &Secret) {
    let mut search = SEARCH.lock().unwrap();
    search.games += 1;
    let mut struck = None;
    let solver = |buttons, attacks, kombo: Kombo| {
        let game = search.solve(buttons, attacks, kombo);
        let mut planted = search.planted.iter().copied();
        match planted.find(|&bug| (BUGS[bug].strikes)(&game)) {
            Some(bug) => {
                struck.get_or_insert(bug);
                String::new()
            }
            None => game.letters,
        }
    };
    let result = check_here(solver, secret);
    assert_eq!(result.is_err(), struck.is_some(), "{result:?}");
    if let Some(found) = struck {
        let name = BUGS[found].name;
        println!("{}\t{name}", search.games);
        search.planted.retain(|&bug| bug != found);
        if search.planted.is_empty() {
            process::exit(0);
        }
    }
}

impl Search {
    fn solve(&self, buttons: usize, attacks: usize, kombo: Kombo) -> Game {
        let mut replies = Vec::new();
        let mut listen = |combo: &[usize]| {
            let reply = kombo(combo);
            replies.push(reply);
            reply
        };
        let letters = if self.is_ours {
            let answer = grasshopper::solve(buttons, attacks, listen);
            answer.expect("the replies are true").to_string()
        } else {
            plain::solve(buttons, attacks, &mut listen)
        };
        Game { letters, replies }
    }
}
