//! A game by hand, from a pipe.

use std::collections::HashSet;

use crate::run::{Run, grasshopper};
use crate::support::assert_shows;

/// Plays the statement's example.
fn play(lines: impl AsRef<[u8]>) -> Run {
    grasshopper(&["play", "--secret", "ABCBBA"], lines)
}

/// The rest of the line of standard error that starts with `start`.
#[track_caller]
fn after<'a>(run: &'a Run, start: &str) -> &'a str {
    let mut lines = run.stderr.lines();
    lines.find_map(|line| line.strip_prefix(start)).unwrap()
}

#[test]
fn the_statements_combos_get_their_damage_and_then_their_trace() {
    let run = play("0 1 2\n0 0 0\n5 1 3 2 2 0\n2 2 1\nABCBBA\n");
    assert_eq!(run.exits(0), "2\n3\n3\n3\n");
    run.says("The secret was ABCBBA.\n  combo 1: damage 2 of 3\n");
    run.says("button 5 1 3 2×2 0\n    attack A B B   C A\n    hits   1 . .   2 .\n");
}

#[test]
fn the_solvers_count_is_the_one_that_grade_gives() {
    let letters = "ABCD".repeat(100);
    let graded = grasshopper(&["grade"], format!("1 400 4 {letters}"));
    let count = graded.exits(0).trim();
    let run = grasshopper(&["play", "--secret", &letters], format!("0\n{letters}"));
    run.says(&format!(
        "You played 1 combo. Our solver takes {count} combos"
    ));
    assert_eq!(run.exits(0), "1\n");
    assert!(!run.stderr.contains(" fit"), "{run:#?}");
}

#[test]
fn it_takes_what_people_type() {
    let clean = play("0 2 2 2 1\nABCBBA\n");
    assert_eq!(clean.exits(0), "5\n");
    for typed in [
        "0,2,2,2,1\nabcbba",
        " 0, 2x3;\t1, \r\nA B C B B A\r\n",
        "\u{FEFF}{0, 2 X 3, 1}\r\"AbcBba\"\r",
        "[0 2×2 2*1 1]\na,b,c,b,b,a\nwhatever follows\n",
    ] {
        let run = play(typed);
        assert_eq!(run.exits(0), clean.stdout);
        assert_eq!(run.stderr, clean.stderr);
    }
}

#[test]
fn a_slip_gets_a_message_and_costs_no_combo() {
    for (slip, message) in [
        (&b""[..], "Type some buttons"),
        (b"0 6", "no button \"6\": they go from 0 to 5"),
        (b"01", "no button \"01\""),
        (b"99999999999999999999999", "no button"),
        (b"0 -1", "\"-1\" is not a button"),
        (b"0 1 B", "\"B\" is not a button"),
        (b"x3", "\"x3\" is not a button"),
        (b"hello", "\"hello\" is not a button"),
        (b"\x1b[A\xFF", "\"\\u{1b}\" is not a button"),
        (b"1x", "\"1x\" needs a count"),
        (b"1x0", "\"1x0\" needs a count"),
        (b"0 1x400", "at most 400 presses"),
        (b"1x99999999999999999999999", "at most 400 presses"),
        (b"ABCBB", "has 6 letters, not 5"),
        (b"ABCBBAA", "has 6 letters, not 7"),
        (b"ABCBBD", "no attack D: the last is C"),
        (b"HELP", "0 1x3 2"),
    ] {
        let run = play([slip, b"\n0x400\nABCBBA\n"].concat());
        run.says(message).says("You played 1 combo.");
        assert_eq!(run.exits(0), "400\n");
    }
}

#[test]
fn after_the_last_combo_the_player_may_still_answer() {
    let run = play("0\n".repeat(401) + "ABCBBA");
    run.says("No combo is left").says("You played 400 combos.");
    assert_eq!(run.exits(0), "1\n".repeat(400));
}

#[test]
fn a_game_without_the_right_answer_exits_1_and_says_why() {
    for (ending, message) in [
        ("", "You gave no answer."),
        ("Give up\nABCBBA", "You gave no answer."),
        ("AACBBA", "combo 2 would have dealt 2, not 1."),
        ("ABCCCC", "It was a guess"),
        ("ABBBBB", "attack C never appears"),
    ] {
        let run = play(format!("0\n0 1\n{ending}"));
        run.says(message).says("The secret was ABCBBA.").exits(1);
    }
}

#[test]
fn it_counts_the_secrets_that_fit_and_knows_a_guess() {
    // Of 3⁵ strings, 180 have both B and C. If button 1 is B, 3⁴ − 2⁴ have a C.
    let guess = play("0 1\n0 1 1\nABCBBA");
    guess.says("\n180 secrets fit.\n  65 secrets fit, down from 180.\n");
    guess.says("That taught nothing new. 65 secrets fit.");
    guess.says("it was a guess: 65 secrets").exits(0);

    let sure = play("0 1 1 0\n0 2 2 0\n0 3 3 0\n0 4 4 0\n0 5 5 0\nABCBBA");
    sure.says("Only 1 secret fits, down from 3.").exits(0);
    assert!(!sure.stderr.contains("guess"), "{sure:#?}");
}

#[test]
fn each_game_is_fresh_and_its_seed_plays_it_again() {
    let mut secrets = HashSet::new();
    for _ in 0..3 {
        let first = grasshopper(&["play", "-n", "40", "-s", "4"], "");
        let call = after(&first, "This game is: grasshopper ");
        let again = grasshopper(&call.split(' ').collect::<Vec<_>>(), "");
        assert_eq!(again.stderr, first.stderr);

        let secret = after(&first, "The secret was ").trim_end_matches('.');
        assert_eq!(first.stderr.matches(secret).count(), 1, "it leaked");
        secrets.insert(secret.to_string());
    }
    assert!(secrets.len() > 1);
}

#[test]
fn the_first_lesson_explains_each_press_as_the_manual_shows() {
    let call = ["play", "--show", "--secret", "abcbba"];
    let run = grasshopper(&call, "5 1x2 2 0\nABCBBA");
    let reasons = "    button 5 is A, and hits, as the first press always does
    button 1 is B, and is blocked: the last hit, A, blocks B (2 presses)
    button 2 is C, and hits: the last hit, A, does not block C
    button 0 is A, and is blocked: the last hit, C, blocks A\n";
    run.says("The secret is ABCBBA.").says(reasons).exits(0);
    assert_shows("docs/game.md", reasons);
    assert!(!run.stderr.contains("guess"), "{run:#?}");
}

#[test]
fn a_bad_secret_or_input_exits_2() {
    for (options, cause) in [
        (&["--secret", "ABC"][..], "N is 3"),
        (&["--secret", "BACA"], "button 0 is B"),
        (&["--secret", "ACCA"], "attack B never appears"),
        (&["--secret", "ABCDE"], "button 4 is 'E'"),
        (&["--secret", "ABBA", "-s", "3"], "attack C never appears"),
        (&["--secret", "ABBA", "-n", "5"], "its length is 4"),
        (&["--secret", "ABBA", "--seed", "1"], "cannot be used with"),
    ] {
        let call = [&["play"], options].concat();
        grasshopper(&call, "").says(cause).exits(2);
    }
    play(b"\xFF\xFE0\0\n\0").says("not as UTF-16").exits(2);
    play("0 ".repeat(1 << 20)).says("longer than 1 MB").exits(2);
}
