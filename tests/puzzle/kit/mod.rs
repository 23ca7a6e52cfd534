//! The kit on solvers with known faults, used as an outsider would.
//!
//! What needs many processes, or a hang, is in `tests/slow/kit`.

mod hunting;
mod strategies;

use std::fs;

use grasshopper::game::Secret;
use grasshopper::solver::{Guard, solve_guarded};
use grasshopper::testkit::{
    Case, CaseError, Check, Controller, Ending, Failure, Family, Guarded, Kombo, Outcome, check,
    check_here, replay,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

use crate::samples::case;
use crate::support::secret;

fn right(buttons: usize, attacks: usize, kombo: Kombo) -> String {
    let answer = grasshopper::solve(buttons, attacks, kombo);
    answer.expect("the replies are true").to_string()
}

/// What `proptest!` would report, with proptest's own limit on shrinking.
fn smallest<T: Arbitrary>(
    seed: u64,
    test: impl Fn(T) -> Result<Vec<Outcome>, Failure>,
) -> (String, T) {
    let config = Config {
        cases: 256,
        rng_seed: RngSeed::Fixed(seed),
        max_shrink_iters: 1024,
        failure_persistence: None,
        ..Config::default()
    };
    match TestRunner::new(config).run(&any::<T>(), |value| Ok(test(value).map(drop)?)) {
        Err(TestError::Fail(reason, value)) => (reason.to_string(), value),
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_broken_rule_is_a_failure_of_its_own_kind() {
    let failure = |solver: fn(usize, usize, Kombo) -> String| {
        let failure = Check::new()
            .max_combos(3)
            .run(solver, secret("ABCBBA"))
            .unwrap_err();
        assert_eq!(failure.case(), Some(&case("1 6 3 ABCBBA")));
        format!("{}: {}", failure.kind(), failure.detail())
    };
    assert_eq!(
        failure(|_, _, _| "ABCBCA".into()),
        "wrong answer: button 4 is B, but the answer has 'C'"
    );
    assert_eq!(
        failure(|_, _, _| "ABCBBAA".into()),
        "wrong answer: the answer's length is 7, but N is 6"
    );
    assert_eq!(
        failure(|_, _, kombo| kombo(&[6]).to_string()),
        "Yanlis buton (Invalid button): combo 1 presses button 6, but N is 6"
    );
    assert_eq!(
        failure(|_, _, kombo| kombo(&[0; 401]).to_string()),
        "Buton asildi (Button limit exceeded): combo 1 has 401 presses, and 400 are allowed"
    );
    assert_eq!(
        failure(|_, _, kombo| loop {
            kombo(&[]);
        }),
        "too many combos: at least 400 combos, and 3 are allowed"
    );
    assert_eq!(
        failure(|_, _, kombo| [0; 5].map(|_| kombo(&[])).len().to_string()),
        "too many combos: 5 combos, and 3 are allowed"
    );
    let panic = failure(|_, _, _| panic!("no {}", 1 + 1));
    assert!(
        panic.starts_with(concat!("panic at ", file!())) && panic.ends_with(": no 2"),
        "{panic}"
    );

    let endless = check(
        |_, _, kombo| -> String {
            loop {
                kombo(&[]);
            }
        },
        secret("ABAB"),
    )
    .unwrap_err();
    assert_eq!(endless.kind(), "Kombo asildi (Combo limit exceeded)");
    assert_eq!(endless.detail(), "combo 401 is played, and 400 are allowed");
    let refusal = check(|_, _, _| Err::<String, _>("no idea"), secret("ABAB")).unwrap_err();
    assert_eq!(
        (refusal.kind(), refusal.detail()),
        ("true replies refused", "no idea")
    );
    assert_eq!(
        Check::new()
            .max_combos(1)
            .run(right, secret("ABAB"))
            .unwrap()[0]
            .combos,
        1
    );
}

#[test]
fn a_report_shows_the_game_and_cuts_a_long_one_in_the_middle() {
    let report = |combos: usize| {
        let solver = move |_, _, kombo: Kombo| {
            for _ in 0..combos {
                kombo(&[0, 2, 2, 2, 1]);
            }
            "AAAA"
        };
        check(solver, secret("ABAB")).unwrap_err().to_string()
    };
    let game = "The game:\n  combo 1: 0 2×3 1 → 4\n  answer: AAAA\n";
    assert!(report(1).contains(game), "{}", report(1));
    let cut = "  combo 8: 0 2×3 1 → 4\n  … 85 more …\n  combo 94: ";
    assert!(report(100).contains(cut), "{}", report(100));
}

/// The letters are those of the first release.
#[test]
fn a_seed_stands_for_the_same_secret_in_every_release() {
    let size = crate::support::size(30, 4);
    let drawn: Vec<String> = Family::ALL
        .iter()
        .map(|family| family.draw(size, 7).to_string())
        .collect();
    assert_eq!(
        drawn,
        [
            "ACBDBCAAADABAAAACDBCDCAAABBCAD",
            "ABDBCACBDBCACBDBCACBDBCACBDBCA",
            "ACCCCCCDDDDDCCAAADDBBAAAAAAAAA",
            "ABABABAAABAAAAAABBABBBAAACABDB",
            "ADCBABAAABAAAAAABBABBBAAAAABAB",
            "ABABABAAABAAAAAABBABBBAAAAABCD",
            "AACACAAACAAAAAACDBCDCAAABBCADC"
        ]
    );
}

#[test]
fn a_lie_excuses_only_what_the_guard_does_not_promise() {
    // Button 3 is `B`, so the true reply is 1.
    let kind = |guard: Guard, lies: &str, answer: Result<&'static str, &'static str>| {
        let solver = move |_, _, kombo: Kombo| {
            [kombo(&[0, 3]), kombo(&[0, 3])].map(|_| answer.map(String::from))[0].clone()
        };
        let result = check(
            solver,
            case(&format!("1 4 2 AAAB \n {lies}")).guarded(guard),
        );
        result.map_or_else(|failure| failure.kind().to_string(), |_| "passes".into())
    };
    let (one, two) = ("combo 1: add 1", "combo 1: set 3 A \n combo 1: exceed 1");
    for (guard, lies, answer, expected) in [
        (Guard::None, two, Ok("AABA"), "passes"),
        (Guard::None, two, Ok("AAAA"), "invalid answer"),
        (Guard::None, two, Ok("AAAB"), "answer contradicts a reply"),
        (Guard::None, one, Ok("AABA"), "answer contradicts a reply"),
        (Guard::None, one, Err("lies"), "passes"),
        (
            Guard::None,
            "combo 1: say 1",
            Err("lies"),
            "true replies refused",
        ),
        (Guard::Detect(1), one, Ok("AAAB"), "passes"),
        (Guard::Detect(1), one, Err("lies"), "passes"),
        (Guard::Detect(1), one, Ok("AABA"), "misled within its guard"),
        (Guard::Detect(1), two, Ok("AABA"), "passes"),
        (Guard::Detect(2), two, Ok("AABA"), "misled within its guard"),
        (
            Guard::Correct(1),
            one,
            Ok("AABA"),
            "misled within its guard",
        ),
        (
            Guard::Correct(1),
            one,
            Err("lies"),
            "refused within its guard",
        ),
        (Guard::Correct(1), two, Err("lies"), "passes"),
    ] {
        assert_eq!(
            kind(guard, lies, answer),
            expected,
            "{guard}, {lies}, {answer:?}"
        );
    }
}

#[test]
fn the_controller_tells_each_kind_of_lie() {
    // On `ABCBBA` the true replies are 2, 3, 1 and 2. Only the second combo repeats a button.
    let combos: [&[usize]; 4] = [&[0, 1, 2], &[0, 0, 0], &[0, 1], &[0, 2]];
    for (lies, expected, untold) in [
        (
            "combo 2: add -1 \n combo 3: say 9 \n combo 1: lose 0",
            [3, 2, 9, 2],
            0,
        ),
        ("combo 2: set 1 A \n combo 9: add 1", [2, 3, 2, 2], 1),
        ("combo 1: replace C B", [1, 3, 1, 1], 0),
        ("combo 1: set 5 C \n combo 3: say 1", [2, 3, 1, 2], 2),
        ("combo 1: vouch 1", [1, 3, 1, 2], 0),
        ("combo 2: vouch 1", [2, 3, 1, 1], 0),
        ("combo 1: deny 2", [3, 3, 2, 2], 0),
        (
            "guard: detect 1 \n combo 1: deny 9 \n combo 2: add 1",
            [3, 3, 1, 2],
            1,
        ),
        (
            "guard: correct 1 \n combo 1: deny 9 \n combo 4: exceed 1",
            [3, 3, 1, 3],
            0,
        ),
    ] {
        let case = case(&format!("1 6 3 ABCBBA \n {lies}"));
        let mut controller = Controller::new(&case.secrets()[0], case.lies(), case.guard());
        assert_eq!(
            combos.map(|combo| controller.reply(combo).unwrap()),
            expected,
            "{lies}"
        );
        let differing = expected
            .iter()
            .zip([2, 3, 1, 2])
            .filter(|(reply, truth)| *reply != truth);
        assert_eq!(controller.false_replies(), differing.count(), "{lies}");
        assert_eq!(controller.untold_lies().len(), untold, "{lies}");
    }
}

#[test]
fn proptest_shrinks_a_bug_on_a_five_letter_word_to_eight_buttons_at_most() {
    for (seed, word) in (0..).zip([
        "DDDDD", "BCDAB", "CCCCC", "AAAAB", "DCBAD", "BBDBB", "CACAD", "DADAD",
    ]) {
        let mine = move |n, s, kombo: Kombo| right(n, s, kombo).replace(word, "");
        let (_, secret) = smallest(seed, |secret: Secret| check(mine, secret));
        assert!(
            secret.size().buttons() <= 8 && secret.to_string().contains(word),
            "{secret}"
        );
    }
}

#[test]
fn proptest_goes_on_to_shrink_the_value_after_a_secret() {
    let test = |(_, number): (Secret, u32)| {
        if number < 77 {
            Ok(Vec::new())
        } else {
            Err(Failure::new("", ""))
        }
    };
    assert_eq!(smallest(0, test).1, (secret("AAAA"), 77));
}

#[test]
fn a_solver_with_too_weak_a_guard_is_misled_and_its_case_is_small() {
    let unguarded = |n, s, kombo: Kombo| grasshopper::solve(n, s, kombo);
    let (reason, small) = smallest(0, |case: Guarded| {
        check(unguarded, Case::from(case).guarded(Guard::Detect(1)))
    });
    assert!(reason.starts_with("misled within its guard"), "{reason}");
    assert_eq!(
        (small.size().buttons(), small.lies().len()),
        (4, 1),
        "{small:?}"
    );

    let detecting = |n, s, kombo: Kombo| solve_guarded(n, s, Guard::Detect(1), kombo);
    let (reason, _) = smallest(0, |case: Guarded| {
        check(detecting, Case::from(case).guarded(Guard::Correct(1)))
    });
    assert!(reason.starts_with("refused within its guard"), "{reason}");
}

#[test]
fn ordinary_shapes_of_solver_are_taken() {
    struct Counting(usize);
    impl Counting {
        fn solve(&mut self, n: usize, s: usize, kombo: Kombo) -> Vec<u8> {
            self.0 += 1;
            right(n, s, kombo).into_bytes()
        }
    }
    let two = case("2 4 2 ABAB AABB");
    let mut borrowed = Counting(0);
    check_here(|n, s, kombo| borrowed.solve(n, s, kombo), &two).unwrap();
    assert_eq!(borrowed.0, 2);

    let mut owned = Counting(0);
    check(move |n, s, kombo| owned.solve(n, s, kombo), &two).unwrap();
    let bound = |n, s, kombo: Kombo| right(n, s, kombo).chars().collect::<Vec<char>>();
    check(bound, &two).unwrap();
    let numbers = check(|_, _, _| vec![0_u8; 4], secret("AAAA")).unwrap_err();
    assert_eq!(numbers.kind(), "wrong answer");
}

#[test]
fn cases_and_families_parse_and_print() {
    let secrets = [secret("ABAB"), secret("AABB")];
    assert_eq!(
        Case::new(secrets).ok(),
        "\u{FEFF}2 4 2 abab AABB".parse().ok()
    );
    assert_eq!(Case::new([]), Err(CaseError::Count(0)));
    let mixed = [secret("ABAB"), secret("ABC".repeat(2).as_str())];
    assert_eq!(Case::new(mixed), Err(CaseError::MixedSizes(2)));

    assert_eq!(Family::RareLast.to_string(), "rare-last");
    for &family in Family::ALL {
        assert_eq!(family.to_string().parse(), Ok(family));
    }
    let unknown = "rare".parse::<Family>().unwrap_err().to_string();
    assert!(unknown.starts_with("\"rare\" is not a family; they are random, "));
}

#[test]
fn a_check_of_ones_own_gets_its_case_from_a_replay() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), "1 4 2 ABAB").unwrap();
    let passes = |_: &Case| Ok(vec![Outcome::new(1, Ending::Right)]);
    assert_eq!(replay::<Secret>(folder.path(), passes), Ok(1));
    let failure = replay::<Secret>(folder.path(), |_| Err(Failure::new("mine", ""))).unwrap_err();
    assert_eq!(failure.case(), Some(&case("1 4 2 ABAB")));
}

#[test]
fn a_folder_of_regressions_is_replayed_whole() {
    let folder = tempfile::tempdir().unwrap();
    let run = || {
        let mine = |n, s, kombo: Kombo| right(n, s, kombo).replace("BBB", "");
        replay::<Secret>(folder.path(), |case| check(mine, case))
            .map_err(|failure| failure.to_string())
    };
    let store = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    store(".gitkeep", b"");
    assert!(run().unwrap_err().contains("there is no case in it"));
    store("a.TXT", b"\xEF\xBB\xBF2 4 2\r\nabab aaab\r\n");
    store("crash-0", b"\x07");
    assert_eq!(run(), Ok(2));
    store("b.in", b"1 4 2 ABBB");
    let report = run().unwrap_err();
    assert!(report.contains("b.in.\n"), "{report}");
    assert!(report.ends_with("The case:\n1 4 2\nABBB\n"), "{report}");
    store("b.in", b"1 4 2\nABXB");
    assert!(
        run()
            .unwrap_err()
            .contains("b.in: line 2: secret 1: button 2 is 'X'")
    );
    store("b.in", &[b' '; (1 << 20) + 1]);
    assert!(run().unwrap_err().contains("larger than the limit of 1 MB"));
}

#[test]
fn a_bad_case_file_names_its_line() {
    for (text, message) in [
        ("", "line 1: T is missing"),
        (
            "1 4 2\nAABA\n\ncombo 0: add 1",
            "line 4: \"combo 0: add 1\" is not \"combo K:\"",
        ),
        (
            "1 4 2\nAABA\ncombo 1: add 1\nAABA",
            "line 4: \"AABA\" is not",
        ),
        (
            "1 4 2\nAABA\nguard: detect",
            "line 3: \"guard: detect\" is not the one",
        ),
        ("1 4 2\nAABA\nguard: detect 1\nguard: correct 1", "line 4: "),
        (
            "1 4 2\nAABA\n1 4 2",
            "line 3: T is 1, but the input ends before secret 1",
        ),
    ] {
        let error = Case::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert_eq!(
        case("1\n4\n2\naaba\nGUARD Detect 2\n Combo 2 : ADD +1 ").to_string(),
        "1 4 2\nAABA\nguard: detect 2\ncombo 2: add 1"
    );
}
