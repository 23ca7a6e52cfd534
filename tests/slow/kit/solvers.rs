//! Solvers with one known fault each, and right ones with odd habits.
//!
//! `scripts/faulty_solvers.py` copies this file into a crate of its own, so it needs only the kit.

use std::cell::Cell;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;
use std::{process, thread};

use grasshopper::testkit::Kombo;

/// Most faults show only on a secret that holds this word. The smallest is `ACCB`.
const RARE: &str = "CCB";

pub fn right(buttons: usize, attacks: usize, kombo: Kombo) -> String {
    let answer = grasshopper::solve(buttons, attacks, kombo);
    answer.expect("the replies are true").to_string()
}

/// Solves, and then does `harm` if the secret is a rare one.
fn rarely(buttons: usize, attacks: usize, kombo: Kombo, harm: impl FnOnce(Kombo)) -> String {
    let answer = right(buttons, attacks, kombo);
    if answer.contains(RARE) {
        harm(kombo);
    }
    answer
}

/// True once in `odds`, and not the same from run to run.
fn chance(odds: u64) -> bool {
    RandomState::new().hash_one(0).is_multiple_of(odds)
}

/// Takes a kilobyte of stack for each level.
fn recurse(levels: usize) -> u8 {
    let frame = black_box([0_u8; 1024]);
    if levels == 0 {
        return frame[0];
    }
    recurse(levels - 1) | black_box(&frame)[1]
}

pub mod faulty {
    use super::*;

    pub fn spoils_a_word(n: usize, s: usize, kombo: Kombo) -> String {
        right(n, s, kombo).replace("ABBAC", "ABBAA")
    }

    pub fn forgets_the_last_button(n: usize, s: usize, kombo: Kombo) -> String {
        format!("{}A", &right(n, s, kombo)[..n - 1])
    }

    pub fn keeps_256_letters(n: usize, s: usize, kombo: Kombo) -> String {
        right(n, s, kombo).chars().take(256).collect()
    }

    pub fn answers_in_lower_case(n: usize, s: usize, kombo: Kombo) -> String {
        right(n, s, kombo).to_lowercase()
    }

    pub fn fails_on_one_place_of_the_neighbour(n: usize, s: usize, kombo: Kombo) -> String {
        let answer = right(n, s, kombo);
        match answer.find('B') {
            Some(317) if s == 2 => String::new(),
            _ => answer,
        }
    }

    pub fn presses_button_n(n: usize, s: usize, kombo: Kombo) -> String {
        if n.is_multiple_of(16) {
            kombo(&[n]);
        }
        right(n, s, kombo)
    }

    pub fn presses_401_times(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |kombo| _ = kombo(&[0; 401]))
    }

    pub fn swallows_an_illegal_combo(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |kombo| {
            _ = catch_unwind(AssertUnwindSafe(|| kombo(&[0; 401])));
        })
    }

    pub fn plays_for_ever(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |kombo| while kombo(&[0]) == 1 {})
    }

    pub fn panics_in_a_helper(n: usize, s: usize, kombo: Kombo) -> String {
        #[inline(never)]
        fn the_helper() {
            assert!(black_box(false), "the helper gives up");
        }
        rarely(n, s, kombo, |_| the_helper())
    }

    pub fn catches_one_panic_and_passes_on_another(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |_| {
            _ = catch_unwind(|| panic!("this one is harmless"));
            let thread = thread::spawn(|| panic!("this one ends the game"));
            let Err(payload) = thread.join();
            resume_unwind(payload);
        })
    }

    pub fn panics_without_unwinding(n: usize, s: usize, kombo: Kombo) -> String {
        extern "C" fn cannot_unwind() {
            panic!("there is no way out");
        }
        rarely(n, s, kombo, |_| cannot_unwind())
    }

    pub fn exits_with_0(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |_| process::exit(0))
    }

    pub fn exits_from_a_thread(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |_| {
            _ = thread::spawn(|| process::exit(0)).join()
        })
    }

    pub fn aborts(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |_| process::abort())
    }

    #[allow(unsafe_code)]
    pub fn writes_to_a_wild_pointer(n: usize, s: usize, kombo: Kombo) -> String {
        // SAFETY: there is none, which is the fault. No program has memory at this address.
        rarely(n, s, kombo, |_| unsafe {
            (64 as *mut u8).write_volatile(0)
        })
    }

    pub fn recurses_for_ever(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |_| _ = recurse(usize::MAX))
    }

    pub fn overflows_a_thread_of_its_own(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |_| {
            _ = thread::spawn(|| recurse(16 << 10)).join()
        })
    }

    pub fn loops_from_256_buttons(n: usize, s: usize, kombo: Kombo) -> String {
        let mut button = 0_u8;
        while usize::from(button) < n {
            button = black_box(button).wrapping_add(1);
        }
        right(n, s, kombo)
    }

    pub fn takes_all_memory(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |_| {
            loop {
                black_box(vec![1_u8; 1 << 20].leak());
            }
        })
    }

    pub fn deadlocks(n: usize, s: usize, kombo: Kombo) -> String {
        static LOCK: Mutex<()> = Mutex::new(());
        let _held = LOCK.lock().unwrap();
        rarely(n, s, kombo, |_| drop(LOCK.lock()))
    }

    pub fn poisons_a_lock(n: usize, s: usize, kombo: Kombo) -> String {
        static LOCK: Mutex<()> = Mutex::new(());
        let _held = LOCK.lock().unwrap();
        rarely(n, s, kombo, |_| panic!("the first panic"))
    }

    pub fn leaves_a_lock_held(n: usize, s: usize, kombo: Kombo) -> String {
        static LOCK: Mutex<()> = Mutex::new(());
        let held = LOCK.lock().unwrap();
        rarely(n, s, kombo, |_| std::mem::forget(held))
    }

    pub fn caches_the_neighbour(n: usize, s: usize, kombo: Kombo) -> String {
        thread_local! {
            static NEIGHBOUR: Cell<Option<usize>> = const { Cell::new(None) };
        }
        let mut answer = right(n, s, kombo);
        if let Some(found) = answer.find('B') {
            let cached = NEIGHBOUR.get().unwrap_or(found).min(n - 1);
            NEIGHBOUR.set(Some(cached));
            answer.replace_range(cached..=cached, "B");
        }
        answer
    }

    pub fn caches_s_by_n(n: usize, s: usize, kombo: Kombo) -> String {
        static ATTACKS: LazyLock<Mutex<HashMap<usize, usize>>> = LazyLock::new(Mutex::default);
        let cached = *ATTACKS.lock().unwrap().entry(n).or_insert(s);
        let answer = grasshopper::solve(n, cached, kombo);
        answer.map_or(String::new(), |answer| answer.to_string())
    }

    pub fn breaks_at_its_65th_game(n: usize, s: usize, kombo: Kombo) -> String {
        static GAMES: AtomicUsize = AtomicUsize::new(0);
        match GAMES.fetch_add(1, Ordering::Relaxed) {
            64 => String::new(),
            _ => right(n, s, kombo),
        }
    }

    pub fn starts_with_a_wrong_global(n: usize, s: usize, kombo: Kombo) -> String {
        static NEIGHBOUR: AtomicUsize = AtomicUsize::new(1);
        let mut answer = right(n, s, kombo);
        if NEIGHBOUR.swap(0, Ordering::Relaxed) == 1 && s > 1 {
            answer.replace_range(1..2, "B");
        }
        answer
    }

    pub fn waits_for_a_thread_that_panicked(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |_| {
            thread::spawn(|| panic!("the thread's own words"));
            loop {
                thread::park();
            }
        })
    }

    pub fn holds_stdout_while_a_worker_panics(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |_| {
            let _held = io::stdout().lock();
            let Err(payload) = thread::spawn(|| panic!("the worker's words")).join();
            resume_unwind(payload);
        })
    }

    #[cfg(unix)]
    pub fn waits_for_an_endless_program(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |_| {
            let mut program = process::Command::new("sleep");
            program
                .stdout(process::Stdio::null())
                .stderr(process::Stdio::null());
            program.arg("30").status().unwrap();
        })
    }

    pub fn fails_one_game_in_ten(n: usize, s: usize, kombo: Kombo) -> String {
        if chance(10) {
            return String::new();
        }
        right(n, s, kombo)
    }

    pub fn takes_2_6_s_at_400_buttons(n: usize, s: usize, kombo: Kombo) -> String {
        thread::sleep(Duration::from_micros(6500 * n as u64));
        right(n, s, kombo)
    }
}

pub mod odd {
    use super::*;

    pub fn builds_a_table_once(n: usize, s: usize, kombo: Kombo) -> String {
        static TABLE: LazyLock<u64> = LazyLock::new(|| {
            let step = |state: u64, _| black_box(state).wrapping_mul(3).wrapping_add(1);
            (0..black_box(30_000_000)).fold(0, step)
        });
        black_box(*TABLE);
        right(n, s, kombo)
    }

    pub fn uses_16_mb_of_stack(n: usize, s: usize, kombo: Kombo) -> String {
        if n == 4 {
            recurse(16 << 10);
        }
        right(n, s, kombo)
    }

    pub fn keeps_300_mb(n: usize, s: usize, kombo: Kombo) -> String {
        static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| vec![1; 300 << 20]);
        black_box(TABLE[n]);
        right(n, s, kombo)
    }

    pub fn prints_unfinished_lines(n: usize, s: usize, kombo: Kombo) -> String {
        if n == 4 {
            let mut stdout = io::stdout();
            stdout
                .write_all(b"solving \xFF\n{\"Passed\":0}\nstill")
                .unwrap();
            stdout.flush().unwrap();
            io::stderr().write_all(b"has overflowed its stack").unwrap();
        }
        right(n, s, kombo)
    }

    pub fn catches_its_own_panic(n: usize, s: usize, kombo: Kombo) -> String {
        rarely(n, s, kombo, |_| _ = catch_unwind(|| panic!("harmless")))
    }

    pub fn waits_for_a_thread(n: usize, s: usize, kombo: Kombo) -> String {
        let answer = right(n, s, kombo);
        thread::spawn(move || answer).join().unwrap()
    }

    pub fn plays_by_chance(n: usize, s: usize, kombo: Kombo) -> String {
        if chance(2) {
            kombo(&[n - 1]);
        }
        right(n, s, kombo)
    }

    pub fn goes_to_every_limit(n: usize, s: usize, kombo: Kombo) -> String {
        let mut combos = 0;
        let answer = right(n, s, &mut |combo| {
            combos += 1;
            kombo(combo)
        });
        kombo(&[n - 1; 400]);
        for _ in combos + 1..400 {
            kombo(&[]);
        }
        answer
    }

    pub fn counts_its_games(n: usize, s: usize, kombo: Kombo) -> String {
        static GAMES: AtomicUsize = AtomicUsize::new(0);
        if GAMES.fetch_add(1, Ordering::Relaxed).is_multiple_of(500) {
            thread::sleep(Duration::from_millis(30));
        }
        right(n, s, kombo)
    }
}
