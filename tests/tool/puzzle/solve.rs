//! `solve`, against scripted judges.

use crate::run::grasshopper;

#[test]
fn it_asks_and_answers() {
    for replies in ["1 6 3\n282\n", "\u{FEFF}1 6 3\r\n\r\n 282 "] {
        let run = grasshopper(&["solve"], replies);
        let lines: Vec<&str> = run.exits(0).lines().collect();
        assert!(lines[0].starts_with("? 399 0 0 0 0 3 3 3 0 "));
        assert_eq!(lines[1..], ["! ABCBBA"]);
    }
}

#[test]
fn nonsense_gets_no_answer_and_exits_2() {
    for (replies, message) in [
        ("", "line 1: the input ends before \"T N S\""),
        ("1 6 3 ABCBBA\n", "line 1: \"ABCBBA\" follows \"T N S\""),
        ("1 6 9\n", "line 1: S is \"9\""),
        (
            "1 9 3\n284\n",
            "line 3: the input ends before the reply to a combo",
        ),
        ("1 6 3\n-1\n", "line 2: \"-1\" is not a damage"),
        (
            "1 9 3\n284\n0\n",
            "line 3: scenario 1: combo 2 got the reply 0",
        ),
        ("1 6 3\n399\n", "the replies leave no button for attack B"),
    ] {
        let run = grasshopper(&["solve"], replies);
        assert!(!run.says(message).exits(2).contains('!'));
    }
}
