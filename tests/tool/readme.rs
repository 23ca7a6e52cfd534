//! What the README shows is what the command prints.

use crate::docs::assert_shows;
use crate::run::grasshopper;

#[test]
fn the_readmes_game_is_the_solvers_own() {
    let run = grasshopper(&["grade", "--trace"], "1 6 3\nABCBBA\n");
    assert_shows("README.md", &format!("{}{}", run.stderr, run.exits(0)));
}
