//! A hunt's verdict is on the solver that it was given, whatever the test does around the call.

use std::cell::Cell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use grasshopper::testkit::{Failure, Hunt, Kombo};

use super::solvers::{faulty, odd, right};
use super::{DEADLINE, RARE, alone, assert_passes, assert_says, case, folder, hunt, is_child};
use crate::support::size;

type Solver = fn(usize, usize, Kombo) -> String;

/// A `HashMap` has another order in each process, and each of these makes a new one.
const ROUNDS: usize = 5;

/// How often the test of this `folder` has started, in any process.
fn runs(folder: &Path) -> usize {
    fs::read(folder.join(".runs")).map_or(0, |marks| marks.len())
}

/// Returns its number, which is 1 for the caller.
fn count_this_run(folder: &Path) -> usize {
    let number = runs(folder) + 1;
    fs::write(folder.join(".runs"), "+".repeat(number)).unwrap();
    number
}

/// Hunts each of `solvers` in the order of a `HashMap`. A name is the kind of failure that is due.
fn each_gets_its_own_verdict(
    solvers: &[(&str, Solver)],
    run: impl Fn(Hunt, Solver) -> Result<usize, Failure>,
) {
    let folder = folder();
    let mut test = alone(|| {
        for (name, solver) in HashMap::<&str, Solver>::from_iter(solvers.to_vec()) {
            let cases = tempfile::tempdir_in(&folder).unwrap();
            let result = run(Hunt::new().buttons(4..=6).folder(cases.path()), solver);
            let kind = result.as_ref().map_or_else(Failure::kind, |_| "none");
            assert_eq!(kind, name, "{result:?}");
            assert!(!format!("{result:?}").contains("flaky"), "{result:?}");
        }
    });
    for _ in 0..ROUNDS {
        assert_passes(&mut test);
    }
}

#[test]
fn pointers_in_a_hash_map_get_their_own_verdicts() {
    let solvers: [(&str, Solver); 3] = [
        ("none", right),
        ("wrong answer", faulty::spoils_a_word),
        ("exit", faulty::exits_with_0),
    ];
    each_gets_its_own_verdict(&solvers, |hunt, solver| hunt.run(solver));
}

#[test]
fn boxes_in_a_hash_map_get_their_own_verdicts() {
    let solvers: [(&str, Solver); 2] = [("none", right), ("wrong answer", faulty::spoils_a_word)];
    each_gets_its_own_verdict(&solvers, |hunt, solver| hunt.run(Box::new(solver)));
}

thread_local! {
    static CHOSEN: Cell<Solver> = const { Cell::new(right) };
}

fn chosen(n: usize, s: usize, kombo: Kombo) -> String {
    CHOSEN.get()(n, s, kombo)
}

#[test]
fn a_closure_that_is_wrong_only_in_the_caller_fails() {
    if !is_child() {
        CHOSEN.set(faulty::fails_on_one_place_of_the_neighbour);
    }
    let hunt = hunt().attacks(2..=2);
    let failure = hunt.run(|n, s, kombo| chosen(n, s, kombo)).unwrap_err();
    assert_eq!(failure.kind(), "wrong answer");
}

#[test]
fn a_function_that_is_wrong_only_in_the_children_is_not_blamed() {
    if is_child() {
        CHOSEN.set(faulty::spoils_a_word);
    }
    let failure = hunt().run(chosen).unwrap_err();
    assert_eq!(failure.kind(), "unconfirmed wrong answer");
}

#[test]
fn a_function_that_is_wrong_in_every_other_process_does_not_pass() {
    let folder = folder();
    if count_this_run(&folder).is_multiple_of(2) {
        CHOSEN.set(faulty::answers_in_lower_case);
    }
    let hunt = Hunt::new().games(100).folder(folder);
    let failure = hunt.run(chosen).unwrap_err();
    assert_eq!(failure.kind(), "unconfirmed wrong answer");
    assert_says(failure, "It is flaky");
}

#[test]
fn a_function_that_is_wrong_only_in_the_caller_fails() {
    if !is_child() {
        CHOSEN.set(faulty::spoils_a_word);
    }
    let hunt = hunt();
    let failure = hunt.run(chosen).unwrap_err();
    assert_eq!(failure.case(), Some(&case("1 5 3 ABBAC")));
    let failure = hunt.worst_case(chosen, size(20, 3)).unwrap_err();
    assert_eq!(failure.kind(), "wrong answer");
}

/// The caller has the first of these, and every child has the second.
fn hunt_two_faced(own: Solver, childs: Solver) -> Result<usize, Failure> {
    let solver = if is_child() { childs } else { own };
    hunt()
        .games(2000)
        .run(move |n, s, kombo| solver(n, s, kombo))
}

#[test]
fn a_wrong_solver_fails_though_every_child_passes() {
    let failure = hunt_two_faced(faulty::spoils_a_word, right).unwrap_err();
    assert_eq!(failure.kind(), "wrong answer");
    assert_eq!(failure.case(), Some(&case("1 5 3 ABBAC")));
}

#[test]
fn a_right_solver_is_not_blamed_for_a_childs_answer() {
    let failure = hunt_two_faced(right, faulty::spoils_a_word).unwrap_err();
    assert_eq!(failure.kind(), "unconfirmed wrong answer");
    assert_says(failure, "cannot be sure");
}

#[test]
fn a_right_solver_is_not_blamed_for_a_childs_exit() {
    let failure = hunt_two_faced(right, faulty::exits_with_0).unwrap_err();
    assert_eq!(failure.kind(), "unconfirmed exit");
    assert_eq!(failure.case(), Some(&case(RARE)));
}

#[cfg(target_os = "linux")]
#[test]
fn a_function_that_exits_only_in_the_children_is_not_blamed() {
    if is_child() {
        CHOSEN.set(faulty::exits_with_0);
    }
    assert_eq!(hunt().run(chosen).unwrap_err().kind(), "unconfirmed exit");
}

#[cfg(target_os = "linux")]
#[test]
fn a_closure_with_data_is_blamed_for_its_own_exit() {
    let failure = hunt_two_faced(faulty::exits_with_0, faulty::exits_with_0).unwrap_err();
    assert_eq!(failure.kind(), "exit");
    assert_eq!(failure.case(), Some(&case(RARE)));
}

/// A fork has none of the caller's other threads, so this solver hangs there.
#[test]
fn a_right_solver_with_a_worker_is_not_blamed_for_a_childs_exit() {
    let solver: Solver = if is_child() {
        faulty::exits_with_0
    } else {
        right
    };
    let (worker, jobs) = mpsc::sync_channel(0);
    thread::spawn(move || jobs.iter().count());
    let with_a_worker = |n, s, kombo: Kombo| {
        worker.send(()).unwrap();
        worker.send(()).unwrap();
        solver(n, s, kombo)
    };
    let hunt = hunt().buttons(4..=4).deadline(DEADLINE);
    let failure = hunt.run(with_a_worker).unwrap_err();
    assert_eq!(failure.kind(), "unconfirmed exit");
}

#[test]
fn a_closure_that_needs_earlier_games_only_in_the_children_is_not_blamed() {
    if is_child() {
        CHOSEN.set(faulty::breaks_at_its_65th_game);
    }
    let failure = hunt().run(|n, s, kombo| chosen(n, s, kombo)).unwrap_err();
    assert_eq!(failure.kind(), "unconfirmed wrong answer");
}

/// As when another test keeps a pool of threads busy, for longer than a hang takes.
#[test]
fn a_solver_is_not_blamed_for_one_wait_in_the_caller() {
    let mut must_wait = !is_child();
    let waits_once = |n, s, kombo: Kombo| {
        if std::mem::take(&mut must_wait) {
            thread::sleep(5 * DEADLINE);
        }
        right(n, s, kombo)
    };
    let hunt = hunt().games(10).deadline(DEADLINE);
    assert_passes(&mut alone(|| _ = hunt.run(waits_once).unwrap()));
}

#[test]
fn a_solver_that_is_slow_only_in_the_caller_does_not_pass() {
    let nap = if is_child() {
        Duration::ZERO
    } else {
        2 * DEADLINE
    };
    let naps = |n, s, kombo: Kombo| {
        thread::sleep(nap);
        right(n, s, kombo)
    };
    let hunt = hunt().size(size(4, 1)).games(1).deadline(DEADLINE);
    assert_passes(&mut alone(|| {
        assert_eq!(hunt.run(naps).unwrap_err().kind(), "unconfirmed slow");
    }));
}

#[cfg(target_os = "linux")]
#[test]
fn a_function_that_is_slow_only_in_the_children_is_not_blamed() {
    if is_child() {
        CHOSEN.set(|n, s, kombo| {
            thread::sleep(2 * DEADLINE);
            right(n, s, kombo)
        });
    }
    let hunt = hunt().size(size(4, 1)).deadline(DEADLINE);
    assert_eq!(hunt.run(chosen).unwrap_err().kind(), "unconfirmed slow");
}

#[test]
fn a_pointer_that_no_child_has_is_played_here() {
    let solver: Solver = if is_child() { faulty::aborts } else { right };
    hunt().games(2000).run(solver).unwrap();
}

#[test]
fn a_closure_that_captures_nothing_is_blamed_for_its_hang() {
    let hunt = hunt().deadline(DEADLINE);
    let failure = hunt
        .run(|n, s, kombo| faulty::deadlocks(n, s, kombo))
        .unwrap_err();
    assert_eq!(
        (failure.kind(), failure.case()),
        ("hang", Some(&case(RARE)))
    );
}

#[test]
fn a_closure_counts_into_what_it_captures() {
    let mut most = 0;
    let counting = |n, s, kombo: Kombo| {
        let mut combos = 0;
        let answer = right(n, s, &mut |combo| {
            combos += 1;
            kombo(combo)
        });
        most = most.max(combos);
        answer
    };
    hunt().attacks(2..=2).games(2000).run(counting).unwrap();
    assert_eq!(most, 47);
}

#[test]
fn a_closure_counts_into_a_static() {
    static GAMES: AtomicUsize = AtomicUsize::new(0);
    let counting = |n, s, kombo: Kombo| {
        GAMES.fetch_add(1, Ordering::Relaxed);
        right(n, s, kombo)
    };
    let games = hunt().games(200).run(counting).unwrap();
    assert_eq!(GAMES.load(Ordering::Relaxed), games);
}

#[test]
fn a_solver_that_borrows_has_the_large_stack_too() {
    let games = Cell::new(0);
    let deep = |n, s, kombo: Kombo| {
        games.set(games.get() + 1);
        odd::uses_16_mb_of_stack(n, s, kombo)
    };
    assert_eq!(hunt().games(50).run(deep), Ok(games.get()));
}

#[test]
fn a_stale_field_is_shrunk_with_its_earlier_game() {
    let mut attacks_by_buttons = HashMap::new();
    let stale = |n, s, kombo: Kombo| {
        grasshopper::solve(n, *attacks_by_buttons.entry(n).or_insert(s), kombo)
    };
    let failure = hunt().buttons(4..=6).run(stale).unwrap_err();
    assert_eq!(failure.kind(), "wrong answer");
    assert_eq!(failure.case(), Some(&case("1 4 1 AAAA \n 1 4 2 AAAB")));
}

#[cfg(target_os = "linux")]
#[test]
fn the_program_may_be_replaced_meanwhile() {
    let folder = folder();
    let program = folder.join(env::current_exe().unwrap().file_name().unwrap());
    let mut test = super::alone_in(&program, || {
        if !is_child() {
            fs::remove_file(&program).unwrap();
            fs::write(&program, "another build").unwrap();
        }
        let hunt = Hunt::new().folder(folder.join("cases")).games(200);
        hunt.run(right).unwrap();
        assert_eq!(hunt.run(faulty::exits_with_0).unwrap_err().kind(), "exit");
    });
    // A copy would be open for writing while other tests fork, and then could not be run.
    fs::hard_link(env::current_exe().unwrap(), &program).unwrap();
    assert_passes(&mut test);
}

#[test]
fn the_test_may_change_to_a_relative_folder() {
    let folder = folder();
    let mut test = alone(|| {
        env::set_current_dir("inner").unwrap();
        let hunt = Hunt::new().folder("cases");
        let failure = hunt.run(faulty::exits_with_0).unwrap_err();
        assert_eq!(failure.case(), Some(&case(RARE)));
    });
    fs::create_dir(folder.join("inner")).unwrap();
    assert_passes(test.current_dir(&folder));
    assert!(folder.join("inner/cases/case-1.txt").exists());
}

#[test]
fn a_slow_set_up_runs_only_a_few_times() {
    let folder = folder();
    count_this_run(&folder);
    thread::sleep(Duration::from_millis(600));
    let failure = Hunt::new()
        .folder(&folder)
        .run(faulty::keeps_256_letters)
        .unwrap_err();
    assert_eq!(failure.case().unwrap().size().buttons(), 257);
    let runs = runs(&folder);
    assert!(runs <= 6, "{runs}");
}

/// A busy machine can make one start look slow.
#[test]
fn one_slow_start_costs_no_fresh_children() {
    let folder = folder();
    if count_this_run(&folder) == 2 {
        thread::sleep(Duration::from_millis(600));
    }
    Hunt::new().games(1000).folder(&folder).run(right).unwrap();
    assert_eq!(runs(&folder), 1 + 8);
}

/// The scope keeps a child from unwinding, so each takes seconds to end.
#[test]
fn a_test_that_is_slow_to_end_runs_only_a_few_times() {
    let folder = folder();
    count_this_run(&folder);
    let (stop, stopped) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || stopped.recv());
        let result = Hunt::new().folder(&folder).run(faulty::spoils_a_word);
        stop.send(()).unwrap();
        assert_eq!(result.unwrap_err().case(), Some(&case("1 5 3 ABBAC")));
    });
    let runs = runs(&folder);
    assert!(runs <= 6, "{runs}");
}

#[test]
fn threads_with_no_name_have_a_folder_each() {
    let folder = folder();
    let mut test = alone(|| {
        let solvers: [Solver; 2] = [faulty::spoils_a_word, faulty::forgets_the_last_button];
        for solver in solvers {
            let hunter = thread::spawn(move || grasshopper::testkit::hunt(solver));
            hunter.join().unwrap().unwrap_err();
        }
    });
    assert_passes(test.env("CARGO_MANIFEST_DIR", &folder));
    let inside = |folder| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let folders = inside(folder.join("grasshopper-regressions")).flat_map(inside);
    let cases: Vec<usize> = folders.map(|folder| inside(folder).count()).collect();
    assert_eq!(cases, [1, 1]);
}

#[test]
fn a_test_that_holds_a_lock_gets_the_plain_failure_in_its_own_process() {
    let folder = folder();
    let lock = File::create(folder.join(".lock")).unwrap();
    lock.lock().unwrap();
    let failure = Hunt::new()
        .folder(folder)
        .run(faulty::spoils_a_word)
        .unwrap_err();
    assert_eq!(failure.case(), Some(&case("1 5 3 ABBAC")));
    assert_says(&failure, "in the test's own process");
}

#[test]
fn a_closure_that_fails_by_chance_is_blamed_and_called_flaky() {
    let unlucky = |n, s, kombo: Kombo| faulty::fails_one_game_in_ten(n, s, kombo);
    let failure = hunt().run(unlucky).unwrap_err();
    assert_eq!(failure.kind(), "wrong answer");
    assert_says(failure, "It is flaky");
}
