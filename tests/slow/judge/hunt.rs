//! `hunt`, on solutions whose smallest failing case is known.

use super::Folder;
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
    assert_eq!(smallest("global", "--seed 1"), "2 4 2\nAAAB\nAABA\n");
}

#[test]
fn a_bug_that_needs_257_buttons_shrinks_to_257() {
    assert_eq!(
        smallest("byte", "-s 2"),
        format!("1 257 1\n{}\n", "A".repeat(257))
    );
}

#[test]
fn a_crash_and_an_illegal_combo_keep_their_verdicts() {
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
    let case = smallest("place", "-s 3");
    assert_eq!(
        case,
        format!("1 400 3\n{}C{}B\n", "A".repeat(317), "A".repeat(81))
    );
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky_and_is_kept() {
    let folder = Folder::with(&[]);
    // Every third process fails, from the first on.
    let script = "echo >> runs; [ $(($(wc -l < runs) % 3)) = 1 ] && exit 1
                  for i in $(seq $t); do echo '! AAAA'; done";
    let run = hunt_script(&folder, "-s 1", script);
    let (_, counts) = run.exits(1).split_once("it failed in ").unwrap();
    let counts: Vec<usize> = counts.split(' ').flat_map(str::parse).take(2).collect();
    assert!(counts[0].abs_diff(counts[1] / 3) <= 1, "{run:?}");
    assert!(run.stdout.contains("It is flaky"), "{run:?}");
    assert!(
        run.stdout.contains("1 of 1 scenarios of the search"),
        "{run:?}"
    );
    assert_eq!(folder.read("failing.in"), "1 4 1\nAAAA\n");
}

#[test]
fn a_failure_that_comes_only_once_in_a_later_scenario_is_kept() {
    let folder = Folder::with(&[]);
    let script = "[ -e ran ] || { echo > ran; echo '! AAAA'; exit 1; }
                  for i in $(seq $t); do echo '! AAAA'; done";
    let run = hunt_script(&folder, "-s 1", script);
    assert!(run.exits(1).contains("it failed in 0 of"), "{run:?}");
    assert_eq!(folder.read("failing.in"), "1 4 1\nAAAA\n");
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
    let mine = ["failing.in", "a.py", "a.h", "run", "notes.txt", "Makefile"];
    let folder = Folder::with(&mine.map(|name| (name, "mine")));
    hunt_script(&folder, "-s 1", "exit 1").exits(1);
    for call in [
        "--out ./a.py --solution a.py",
        "--out a.py -- python3 a.py",
        "--out run -- sh ./run",
        "--out run -- sh -c true;sh<run",
        "--out a.h --solution a.py",
        "--out notes.txt",
        "--out Makefile --worst",
        "--out notes.txt --problem islands",
    ] {
        folder
            .run(&format!("hunt {call}"), "")
            .says("--out names")
            .exits(2);
    }
    assert_eq!(mine.map(|name| folder.read(name)), ["mine"; 6]);
    assert_eq!(folder.read("failing-2.in"), "1 4 1\nAAAA\n");
}

#[test]
fn a_test_that_a_hunt_would_not_write_is_not_replaced() {
    let folder = Folder::with(&[]);
    let generated = folder.run("gen -n 40 -s 2 -t 100", "").stdout;
    for mine in [
        &generated,
        "1 4 2 ABAB",
        "1 4 2\nABAB\ncombo 1: add 3\n",
        "1 1 2\r\n1 0\r\n",
    ] {
        folder.write("mine.in", mine);
        let run = hunt_script(&folder, "-s 1 --out mine.in", "exit 1");
        run.says("--out names mine.in").exits(2);
        assert_eq!(folder.read("mine.in"), mine);
    }
}

#[test]
fn a_case_an_empty_file_and_a_device_may_be_written_over() {
    let files = [
        ("old.in", "2 4 2\nABAB\nAABB\n"),
        ("grid.txt", "1 1 2\n1 0\n"),
        ("empty", ""),
    ];
    let folder = Folder::with(&files);
    for (name, _) in files {
        hunt_script(&folder, &format!("-s 1 --out {name}"), "exit 1").exits(1);
        assert_eq!(folder.read(name), "1 4 1\nAAAA\n");
    }
    hunt_script(&folder, "-s 1 --out /dev/null", "exit 1").exits(1);
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_the_search() {
    let folder = Folder::with(&[("a/b", "")]);
    for out in ["missing/case.in", "a"] {
        let run = hunt_script(&folder, &format!("--out {out}"), "touch started; exit 1");
        run.says(&format!("cannot write {out}")).exits(3);
    }
    assert!(!folder.path("started").exists());
}

#[test]
fn a_case_that_cannot_be_saved_is_still_printed() {
    let run = hunt_script(&Folder::with(&[]), "--out /dev/full", "exit 1");
    let printed = run.says("cannot write /dev/full").exits(3);
    assert!(printed.contains("1 4 1\nAAAA\n"));
}

fn own_program() -> String {
    shlex::try_quote(env!("CARGO_BIN_EXE_grasshopper"))
        .unwrap()
        .into()
}

#[test]
fn a_case_that_cannot_be_printed_is_still_saved() {
    let folder = Folder::with(&[]);
    let hunt = format!("{} hunt -- false > /dev/full", own_program());
    folder.shell(&hunt).exits(3);
    assert_eq!(folder.read("failing.in"), "1 4 1\nAAAA\n");
}

#[test]
fn ctrl_c_while_it_shrinks_saves_the_best_case_so_far() {
    // It is right for four buttons, and interrupts the judge as soon as that tries a shorter game.
    let script = "read t n s; read _ _ _ judge _ < /proc/$PPID/stat
                  [ $n = 400 ] && touch found && exit 1
                  [ -e found ] && kill -INT $judge && exec sleep 100
                  for i in $(seq $t); do echo '! AAAA'; done";
    let folder = Folder::with(&[("a.sh", script)]);
    let hunt = format!(
        "env --default-signal {} hunt -s 1 -- sh a.sh; echo $?",
        own_program()
    );
    let run = folder.shell(&hunt);
    assert!(run.exits(0).ends_with("\n130\n"), "{run:?}");
    assert!(run.stdout.contains("Shrinking was cut short"), "{run:?}");
    assert!(folder.read("failing.in").starts_with("1 400 1\n"));
}

#[test]
fn ctrl_c_ends_a_wait_for_a_pipes_reader() {
    let folder = Folder::with(&[("a.c", "int main() { return 1; }")]);
    // The system says where a process waits. `fifo_open` calls `wait_for_partner`.
    let script = format!(
        "mkfifo pipe; env --default-signal {} hunt --out pipe --solution a.c &
         for i in $(seq 300); do
             grep -q 'partner\\|fifo\\|pipe' /proc/$!/wchan && break; sleep 0.1
         done
         kill -INT $!; wait $!; echo $?",
        own_program()
    );
    assert_eq!(folder.shell(&script).exits(0), "130\n");
}

#[test]
fn too_many_combos_get_a_line_each() {
    let script = "for i in $(seq $t); do
                    for x in $(seq 30); do echo '? 3 0 1 1'; done
                    echo '! AAAA'
                  done";
    let options = "-s 1 --max-combos 29 --time-limit 60";
    let run = hunt_script(&Folder::with(&[]), options, script);
    for number in 1..=30 {
        let line = format!("  combo {number}: damage 1 of 3, 0 1×2\n");
        assert!(run.exits(1).contains(&line), "{run:?}");
    }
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
