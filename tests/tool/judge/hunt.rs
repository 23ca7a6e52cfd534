//! `hunt`, on solutions whose smallest failing case is known.

use super::Folder;
use crate::needs::needs;
use crate::run::Run;
use crate::support::in_repo;

/// The case that a hunt saves. Its times are so long that they only catch a hang.
fn smallest(bug: &str, options: &str) -> String {
    let folder = Folder::with(&[]);
    let mut hunt = folder.command(&format!(
        "hunt --seconds 500 --time-limit 60 {options} --solution"
    ));
    let run = Run::of(
        hunt.arg(in_repo("tests/solutions/planted.cpp"))
            .env("BUG", bug),
        "",
    );
    run.exits(1);
    folder.read("failing.in")
}

fn hunt_script(folder: &Folder, options: &str, script: &str) -> Run {
    let script = format!("read t n s; {script}");
    Run::of(
        folder
            .command(&format!("hunt {options} -- sh -c"))
            .arg(script),
        "",
    )
}

#[test]
fn a_left_over_global_shrinks_to_two_scenarios() {
    needs!("g++");
    assert_eq!(smallest("global", "--seed 1"), "2 4 2\nAAAB\nAABA\n");
}

#[test]
fn a_bug_that_needs_257_buttons_shrinks_to_257() {
    needs!("g++");
    assert_eq!(
        smallest("byte", "-s 2"),
        format!("1 257 1\n{}\n", "A".repeat(257))
    );
}

#[test]
fn a_crash_and_an_illegal_combo_keep_their_verdicts() {
    needs!("g++");
    assert_eq!(smallest("crash", "--seed 2"), "1 4 3\nACCB\n");
    assert_eq!(smallest("button", "-s 3"), "1 16 3\nAAAAAAAAAAAAAABC\n");
}

#[test]
fn too_many_combos_shrink_to_the_first_size_that_needs_them() {
    let folder = Folder::with(&[]);
    let hunt = folder.run("hunt --seconds 100 -s 2 --max-combos 3 --out slow.in", "");
    assert!(
        hunt.exits(1).ends_with(" grade slow.in --max-combos 3\n"),
        "{hunt:?}"
    );
    assert!(folder.read("slow.in").starts_with("1 27 2\n"), "{hunt:?}");
    folder.run("grade slow.in --max-combos 3", "").exits(1);
}

#[test]
fn the_search_climbs_to_counts_that_no_family_reaches() {
    needs!("g++");
    let password = "1 33 2\nABBABAABBBAABABBAAABABABBAABBBABA\n";
    assert_eq!(smallest("costly", "-s 2 --max-combos 102"), password);
}

#[test]
fn a_long_game_is_cut_to_the_combos_that_pressed_the_wrong_button() {
    let script = "for i in $(seq $t); do
                    for x in $(seq 60); do echo \"? 2 0 $((x == 23 || x == 41 ? 2 : 1))\"; done
                    echo '! AABA'
                  done";
    let run = hunt_script(&Folder::with(&[]), "-s 1 --time-limit 60", script);
    let combos = run.exits(1).lines().filter(|line| line.contains("combo"));
    let expected = [
        "  button 2 is pressed in 2 of the 60 combos",
        "  combo 23: damage 1 of 2",
        "  combo 41: damage 1 of 2",
        "Yanlis cevap (Wrong answer): after combo 60, button 2 is wrong: expected A, given B",
    ];
    assert_eq!(Vec::from_iter(combos.take(4)), expected);
}

#[test]
fn the_sweeps_find_a_fault_that_needs_the_neighbour_at_one_button() {
    needs!("g++");
    let case = smallest("place", "-s 3");
    assert_eq!(
        case,
        format!("1 400 3\n{}C{}B\n", "A".repeat(317), "A".repeat(81))
    );
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky_and_is_kept() {
    let folder = Folder::with(&[]);
    // Every third process fails in its first scenario, and the others pass two.
    let script = "echo >> runs; [ $(($(wc -l < runs) % 3)) = 1 ] && exit 1
                  echo '! AAAA'; echo '! AAAA'";
    let run = hunt_script(&folder, "-s 1", script);
    // The first two runs were the search, and the replay that showed it to be flaky.
    let replays = folder.read("runs").len() - 2;
    let failures = (replays + 1) / 3;
    let counts = format!(
        "It failed in 1 of 1 scenarios of the search, and in {failures} of {} scenarios",
        2 * replays - failures
    );
    assert!(
        run.exits(1).contains("flaky") && run.stdout.contains(&counts),
        "{run:?}"
    );
    assert_eq!(folder.read("failing.in"), "2 4 1\nAAAA\nAAAA\n");
}

#[test]
fn a_slow_fault_is_shrunk_too() {
    let folder = Folder::with(&[]);
    let run = hunt_script(&folder, "--time-limit 0.1", "while :; do :; done");
    assert!(
        run.exits(1).contains(" --time-limit 0.1 -- sh -c "),
        "{run:?}"
    );
    assert_eq!(folder.read("failing.in"), "1 4 1\nAAAA\n");
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let mine = ["failing.in", "a.py", "a.h", "run"];
    let folder = Folder::with(&mine.map(|name| (name, "mine")));
    hunt_script(&folder, "-s 1", "exit 1").exits(1);
    for call in [
        "--out ./a.py --solution a.py",
        "--out a.py -- python3 a.py",
        "--out run -- sh ./run",
        "--out run -- sh -c true;sh<run",
        "--out a.h --solution a.py",
    ] {
        folder
            .run(&format!("hunt {call}"), "")
            .says("--out names")
            .exits(2);
    }
    assert_eq!(mine.map(|name| folder.read(name)), ["mine"; 4]);
    assert_eq!(folder.read("failing-2.in"), "1 4 1\nAAAA\n");
}

#[test]
fn a_case_that_cannot_be_saved_is_still_printed() {
    let run = hunt_script(&Folder::with(&[]), "--out missing/case.in", "exit 1");
    assert!(
        run.says("cannot write missing/case.in")
            .exits(3)
            .contains("1 4 1\nAAAA\n")
    );
}

#[test]
fn finding_nothing_says_what_was_tried() {
    let folder = Folder::with(&[]);
    let run = folder.run("hunt --seconds 0.3 --max-combos full", "");
    assert!(run.exits(0).starts_with("No failure in "), "{run:?}");
    assert!(
        run.stdout.contains("S = 1: the worst count was 0"),
        "{run:?}"
    );
    assert!(!folder.path("failing.in").exists());
    let hurried = folder.run("hunt --seconds 0.001", "");
    assert!(hurried.exits(0).contains("before the end of the sweeps"));
}
