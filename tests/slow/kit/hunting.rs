//! `hunt`, on every solver of the table, and its options.

use std::time::Duration;
use std::{fs, thread};

use grasshopper::game::Secret;
use grasshopper::solver::{Guard, solve_guarded};
use grasshopper::testkit::{Case, Failure, Family, Hunt, Kombo, read_case};

use super::solvers::{faulty, odd, right};
use super::{DEADLINE, RARE, alone, assert_passes, assert_says, case, folder, hunt, is_child};
use crate::support::size;

/// The failure starts with `report`, and has the `expected` case, which is saved.
#[track_caller]
fn finds(
    hunt: Hunt,
    solver: fn(usize, usize, Kombo) -> String,
    report: &str,
    expected: &str,
) -> Failure {
    let folder = folder();
    let failure = hunt.folder(&folder).run(solver).unwrap_err();
    assert!(failure.to_string().starts_with(report), "{failure}");
    assert_eq!(failure.case(), Some(&case(expected)), "{failure}");
    assert!(!failure.detail().contains("flaky"), "{failure}");
    let saved = folder.join("case-1.txt");
    assert_says(&failure, saved.to_str().unwrap());
    assert_eq!(read_case::<Secret>(saved).unwrap(), case(expected));
    failure
}

fn hasty() -> Hunt {
    Hunt::new().deadline(DEADLINE)
}

macro_rules! each_is_found {
    ($($solver:ident: $hunt:expr, $report:expr, $case:expr $(, $words:expr)*;)*) => {$(
        #[test]
        fn $solver() {
            let _failure = finds($hunt, faulty::$solver, $report, &$case);
            $(assert_says(&_failure, $words);)*
        }
    )*};
}

fn plain(buttons: usize) -> String {
    format!("1 {buttons} 1 {}", "A".repeat(buttons))
}

each_is_found! {
    spoils_a_word: Hunt::new(), "wrong answer: button 4 is C", "1 5 3 ABBAC";
    forgets_the_last_button: Hunt::new(), "wrong answer", "1 4 2 AAAB";
    keeps_256_letters: Hunt::new(), "wrong answer: the answer's length is 256", plain(257);
    answers_in_lower_case: Hunt::new(), "wrong answer", plain(4);
    fails_on_one_place_of_the_neighbour: Hunt::new().attacks(2..=2), "wrong answer",
        format!("1 318 2 {}B", "A".repeat(317));
    presses_button_n: Hunt::new(), "Yanlis buton", plain(16);
    presses_401_times: Hunt::new(), "Buton asildi", RARE;
    swallows_an_illegal_combo: Hunt::new(), "Buton asildi", RARE;
    plays_for_ever: Hunt::new(), "Kombo asildi", RARE;
    panics_in_a_helper: Hunt::new(), "panic at tests", RARE, "the helper gives up";
    catches_one_panic_and_passes_on_another: Hunt::new(), "panic: this one ends", RARE, "solvers.rs";
    exits_with_0: Hunt::new(), "exit", RARE;
    exits_from_a_thread: Hunt::new(), "exit", RARE;
    recurses_for_ever: Hunt::new(), "stack overflow", RARE;
    overflows_a_thread_of_its_own: Hunt::new(), "stack overflow", RARE;
    loops_from_256_buttons: hasty(), "hang", plain(256);
    deadlocks: hasty(), "hang", RARE;
    waits_for_a_thread_that_panicked: hasty(), "hang", RARE, "the thread's own words";
    holds_stdout_while_a_worker_panics: Hunt::new(), "panic: the worker's words", RARE, "solvers.rs";
    takes_2_6_s_at_400_buttons: Hunt::new().buttons(400..=400), "slow", plain(400);
    starts_with_a_wrong_global: Hunt::new(), "wrong answer", "1 4 2 AAAB";
    poisons_a_lock: Hunt::new(), "panic at tests", RARE, "the first panic";
    caches_the_neighbour: Hunt::new(), "wrong answer", "2 4 2 AABA AAAB", "an earlier game";
    caches_s_by_n: Hunt::new(), "wrong answer", "1 4 1 AAAA \n 1 4 2 AAAB", "an earlier game";
    breaks_at_its_65th_game: Hunt::new(), "wrong answer",
        format!("65 4 1 {}", "AAAA ".repeat(65)), "64 earlier games";
}

#[cfg(target_os = "linux")]
each_is_found! {
    waits_for_an_endless_program: hasty(), "hang", RARE;
    aborts: Hunt::new(), "abort", RARE;
    writes_to_a_wild_pointer: Hunt::new(), "crash", RARE, "SIGSEGV";
    panics_without_unwinding: Hunt::new(), "abort", RARE, "solvers.rs", "there is no way out";
    takes_all_memory: Hunt::new().deadline(Duration::from_secs(60)), "runaway memory", RARE;
}

#[test]
fn leaves_a_lock_held() {
    let failure = hasty()
        .folder(folder())
        .run(faulty::leaves_a_lock_held)
        .unwrap_err();
    assert_eq!(failure.kind(), "hang");
    assert_says(&failure, "It needs an earlier game");
    assert_says(&failure, "\nACCB\n");
}

#[test]
fn chance_is_called_flaky_and_never_blamed_on_an_earlier_game() {
    let failure = hunt().run(faulty::fails_one_game_in_ten).unwrap_err();
    assert_says(&failure, "It is flaky");
    assert!(!failure.detail().contains("earlier game"), "{failure}");
    assert_eq!(failure.case().unwrap().secrets().len(), 1, "{failure}");
}

#[test]
fn a_slow_set_up_does_not_hide_chance() {
    let folder = folder();
    let runs = folder.join(".runs");
    // Every third process passes, which stands for chance, and the first replay is not one of those.
    let unsteady = |n, s, kombo: Kombo| {
        let earlier_runs = fs::read_to_string(&runs).unwrap_or_default();
        fs::write(&runs, format!("{earlier_runs}+")).unwrap();
        if earlier_runs.len() == 1 {
            thread::sleep(Duration::from_millis(1200));
        }
        match earlier_runs.len() % 3 {
            2 => right(n, s, kombo),
            _ => String::new(),
        }
    };
    let failure = Hunt::new().folder(&folder).run(unsteady).unwrap_err();
    assert_says(&failure, "It is flaky");
    assert!(!failure.detail().contains("smaller case"), "{failure}");
}

/// A thread that the solver has left running may end the child just after a case's last game.
#[test]
#[allow(clippy::print_stdout)]
fn a_death_after_the_last_game_is_that_games_failure() {
    fn dies_late(_: usize, _: usize, _: Kombo) -> String {
        // That moment is too short to aim at, so this says what the child would have said by then.
        let passed = r#"{"Event":{"Passed":{"combos":0,"time":{"secs":0,"nanos":0}}}}"#;
        println!("\u{1}grasshopper:{passed}\u{2}");
        std::process::exit(0)
    }
    let failure = hunt().shrink(dies_late, case(RARE)).unwrap_err();
    assert_eq!(failure.kind(), "exit");
    assert_eq!(failure.case(), Some(&case(&plain(4))));
}

#[test]
#[allow(clippy::print_stderr)]
fn a_long_report_arrives_whole_while_a_thread_prints() {
    fn noisy(_: usize, _: usize, _: Kombo) -> String {
        if is_child() {
            thread::spawn(|| (0..2000).for_each(|_| eprintln!("{}", "x".repeat(400))));
        }
        panic!("{}", "é".repeat(100_000))
    }
    let failure = hunt().shrink(noisy, case(RARE)).unwrap_err();
    assert!(failure.kind().starts_with("panic at"), "{}", failure.kind());
    assert!(failure.detail().starts_with(&"é".repeat(100_000)));
}

#[test]
fn a_main_may_hold_its_standard_input() {
    let _held = std::io::stdin().lock();
    hunt().games(10).run(right).unwrap();
}

#[test]
fn limits_hold_without_a_child() {
    let sleeps = |n, s, kombo: Kombo| {
        thread::sleep(Duration::from_millis(150));
        right(n, s, kombo)
    };
    let hunt = hunt()
        .size(size(4, 1))
        .time_limit(Duration::from_millis(10));
    let unnamed = thread::spawn(move || hunt.games(1).run(sleeps));
    let failure = unnamed.join().unwrap().unwrap_err();
    assert_eq!(failure.kind(), "too slow for the time limit");
    assert_says(&failure, "in the test's own process");
}

#[test]
fn a_game_past_the_deadline_is_slow_and_no_hang() {
    let sleeps = |n, s, kombo: Kombo| {
        if n == 400 {
            thread::sleep(2 * DEADLINE);
        }
        right(n, s, kombo)
    };
    let failure = hasty().folder(folder()).run(sleeps).unwrap_err();
    assert_eq!(failure.kind(), "slow");
    assert_eq!(failure.case(), Some(&case(&plain(400))));
}

#[test]
fn a_time_limit_holds_for_the_games_of_a_test_together() {
    let sleeps = |n, s, kombo: Kombo| {
        thread::sleep(Duration::from_millis(20));
        right(n, s, kombo)
    };
    let limited = hunt().attacks(2..=2).time_limit(Duration::from_millis(200));
    let failure = limited.run(sleeps).unwrap_err();
    assert_eq!(failure.kind(), "too slow for the time limit");
    assert!(failure.case().unwrap().secrets().len() > 5, "{failure}");
    assert!(!failure.detail().contains("flaky"), "{failure}");
}

macro_rules! each_passes {
    ($($solver:ident),*) => {$(
        #[test]
        fn $solver() {
            let hunt = hunt().games(600);
            assert_passes(&mut alone(|| assert!(hunt.run(odd::$solver).unwrap() >= 600)));
        }
    )*};
}

each_passes!(
    builds_a_table_once,
    uses_16_mb_of_stack,
    keeps_300_mb,
    prints_unfinished_lines,
    catches_its_own_panic,
    waits_for_a_thread,
    plays_by_chance,
    goes_to_every_limit,
    counts_its_games
);

#[test]
fn our_own_solver_passes_the_default_hunt() {
    let games = grasshopper::testkit::hunt(|n, s, kombo| grasshopper::solve(n, s, kombo)).unwrap();
    assert!(games > 25_000, "{games}");
}

#[test]
fn saved_cases_come_first_and_nothing_is_overwritten() {
    let folder = folder();
    let needle = "ABBABAABBBAABABBAAABAB";
    if !is_child() {
        fs::write(
            folder.join("case-1.txt"),
            format!("1 23 2\r\n{needle}B\r\n"),
        )
        .unwrap();
        fs::write(folder.join("other-size.txt"), "1 4 3 ACCB").unwrap();
    }
    let mine = |n, s, kombo: Kombo| {
        assert_eq!(s, 2);
        right(n, s, kombo).replace(needle, "")
    };
    let hunt = Hunt::new().attacks(2..=2).games(1).folder(&folder);
    let first = hunt.run(mine).unwrap_err();
    let second = hunt.run(mine).unwrap_err();
    assert_eq!(first.case(), Some(&case(&format!("1 22 2 {needle}"))));
    assert_says(&first, "case-2.txt");
    assert_eq!(first, second);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    assert!(
        fs::read(folder.join("case-1.txt"))
            .unwrap()
            .ends_with(b"B\r\n")
    );
}

#[test]
fn bad_settings_and_bad_files_are_named() {
    let folder = folder();
    fs::write(folder.join("typo.txt"), "1 4 2\nABXB").unwrap();
    let hunt = Hunt::new().folder(folder);
    assert_says(hunt.run(right).unwrap_err(), "typo.txt: line 2");
    assert_says(hunt.buttons(2..=9).run(right).unwrap_err(), "N is 2");
}

#[test]
fn shrinking_keeps_to_the_sizes() {
    let hunt = Hunt::new().buttons(10..=12).attacks(3..=4);
    finds(
        hunt,
        faulty::answers_in_lower_case,
        "wrong answer",
        "1 10 3 AAAAAAAABC",
    );
}

#[test]
fn a_guard_is_held_to_its_promise() {
    let detecting = |n, s, kombo: Kombo| solve_guarded(n, s, Guard::Detect(1), kombo);
    let hunt = hunt().games(1500);
    hunt.clone().guard(Guard::Detect(1)).run(detecting).unwrap();
    for guard in [Guard::Detect(2), Guard::Correct(1)] {
        let failure = hunt
            .clone()
            .games(20_000)
            .guard(guard)
            .run(detecting)
            .unwrap_err();
        assert!(failure.kind().ends_with("within its guard"), "{failure}");
        assert_eq!(failure.case().map(Case::guard), Some(guard));
    }
}

#[test]
fn a_given_case_is_shrunk_against_any_solver() {
    let large = Family::Random.draw(size(400, 4), 0);
    let hunt = hunt();
    hunt.shrink(right, &large).unwrap();
    let failure = hunt.shrink(faulty::exits_with_0, &large).unwrap_err();
    assert_eq!(failure.case(), Some(&case(RARE)));
}

#[test]
#[allow(clippy::print_stdout, clippy::print_stderr)]
fn the_report_has_what_was_printed_on_the_shrunk_case_alone() {
    fn chatty(n: usize, s: usize, kombo: Kombo) -> String {
        eprintln!("N is {n}");
        let answer = faulty::spoils_a_word(n, s, kombo);
        print!("I say {answer}");
        answer
    }
    let failure = hunt().run(chatty).unwrap_err();
    let end = "  answer: ABBAA\n\nThe solver printed:\n  N is 5\n  I say ABBAA\n\nThe case:";
    assert_says(failure, end);
}

#[test]
fn the_environment_sets_the_search_and_a_pass_says_what_it_covered() {
    let mut test = alone(|| _ = hunt().attacks(2..=2).games(1).run(right).unwrap());
    test.env("GRASSHOPPER_SEED", "7");
    let stderr = assert_passes(test.env("GRASSHOPPER_GAMES", "6000"));
    let (games, rest) = stderr.split_once(" games passed, with seed 7:").unwrap();
    assert!((6000..6100).contains(&games.parse().unwrap()), "{stderr}");
    assert_says(rest, "S = 2: at most 47 combos");

    let output = test.env("GRASSHOPPER_GAMES", "many").output().unwrap();
    assert_says(
        String::from_utf8_lossy(&output.stderr),
        "GRASSHOPPER_GAMES is \"many\"",
    );
}

/// Its child is in a group of its own, so Ctrl-Z stops only the reader of the child's output.
#[cfg(target_os = "linux")]
#[test]
#[allow(clippy::print_stdout)]
fn a_solver_that_prints_is_not_blamed_while_its_parent_is_stopped() {
    fn stops_the_parent(n: usize, s: usize, kombo: Kombo) -> String {
        if !is_child() {
            return right(n, s, kombo);
        }
        let parent = std::os::unix::process::parent_id();
        let script = format!("kill -STOP {parent}; echo; sleep 2; kill -CONT {parent}");
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &script])
            .stdout(std::process::Stdio::piped());
        let mut shell = shell.spawn().unwrap();
        std::io::Read::read_exact(shell.stdout.as_mut().unwrap(), &mut [0]).unwrap();
        println!("{}", " ".repeat(1 << 20));
        shell.wait().unwrap();
        right(n, s, kombo)
    }
    let hasty = hunt().deadline(Duration::from_millis(500));
    assert_passes(&mut alone(|| {
        hasty.shrink(stops_the_parent, case(RARE)).unwrap()
    }));
}
