//! Test files as people save them, and as they get them wrong.

use crate::run::grasshopper;

const CLEAN: &str = "2 6 3\nABCBBA\nAAAABC\n";

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}")
        .encode_utf16()
        .flat_map(unit)
        .collect()
}

#[test]
fn every_way_of_saving_gives_the_same_game() {
    let clean = grasshopper(&["grade", "--trace"], CLEAN);
    let windows = CLEAN.replace('\n', "\r\n");
    let variants: [Vec<u8>; 11] = [
        windows.clone().into(),
        CLEAN.replace('\n', "\r").into(),
        format!("\u{FEFF}{CLEAN}").into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        CLEAN.to_lowercase().into(),
        CLEAN.replace(' ', "\t").into(),
        format!("\n{}", CLEAN.replace('\n', "\n\n")).into(),
        CLEAN.replace('\n', " ").into(),
        CLEAN.replace('\n', "  \n").into(),
        CLEAN.trim_end().into(),
    ];
    for variant in variants {
        let run = grasshopper(&["grade", "--trace"], &variant);
        assert_eq!((run.exits(0), &run.stderr), (clean.exits(0), &clean.stderr));
    }
}

#[test]
fn bad_input_names_its_line_and_cause_before_anything_is_played() {
    for (input, message) in [
        ("", "line 1: T is missing"),
        ("1 6", "line 1: S is missing"),
        ("0 6 3", "line 1: T is \"0\", but it must be from 1 to 100"),
        ("101 6 3", "line 1: T is \"101\""),
        (
            "1\n3 3\nABC",
            "line 2: N is \"3\", but it must be from 4 to 400",
        ),
        ("1 401 3", "line 1: N is \"401\""),
        (
            "1 99999999999999999999 3",
            "line 1: N is \"99999999999999999999\"",
        ),
        ("1 6 0", "line 1: S is \"0\", but it must be from 1 to 4"),
        ("1 6 5", "line 1: S is \"5\""),
        ("1 6 -3", "line 1: S is \"-3\""),
        (
            "2 6 3\nABCBBA\nABCBB",
            "line 3: secret 2: its length is 5, but N is 6",
        ),
        (
            "2 6 3\nABCBBA\n\nABCBBD",
            "line 4: secret 2: button 5 is 'D'",
        ),
        ("1 6 3\nABCBBÇ", "line 2: secret 1: button 5 is 'Ç'"),
        ("1 6 3\r\nBACBBA", "line 2: secret 1: button 0 is B"),
        ("1 6 3\nABABBA", "line 2: secret 1: attack C never appears"),
        (
            "2 6 3\nABCBBA\n",
            "line 2: T is 2, but the input ends before secret 2",
        ),
        (
            "1 6 3\nABCBBA\nABCBBA",
            "line 3: T is 1, but \"ABCBBA\" follows the last secret",
        ),
    ] {
        assert_eq!(grasshopper(&["grade"], input).says(message).exits(2), "");
    }
}

#[test]
fn input_stops_at_one_megabyte() {
    let padded = |bytes: usize| CLEAN.to_string() + &" ".repeat(bytes - CLEAN.len());
    grasshopper(&["grade"], padded(1 << 20)).exits(0);
    let over = grasshopper(&["grade"], padded((1 << 20) + 1));
    over.says("larger than the limit of 1 MB").exits(2);
}

#[test]
fn an_unreadable_file_is_named() {
    grasshopper(&["grade", "no-such.in"], "")
        .says("no-such.in: ")
        .exits(2);
}
