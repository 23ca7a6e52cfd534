//! Text as people and their programs save it: what is read, what is refused, and what is written.

use grasshopper::formats::grids::rows::{self, Header, Kind, Options, Refusal, characters};

const NONE: Options = Options {
    kind: None,
    header: None,
    separators: None,
    has_index: false,
    is_bare: false,
};
const CHARS: Options = Options {
    kind: Some(Kind::Characters),
    ..NONE
};
const NUMBERS: Options = Options {
    kind: Some(Kind::Numbers),
    ..NONE
};
const TITLE: Options = Options {
    header: Some(Header::Title),
    ..NONE
};

/// In every text here, `/` ends a line.
fn lines(text: &str) -> String {
    text.replace(" / ", "\n") + "\n"
}

/// The grid in `text`, as spaced integers or packed characters.
fn read(text: &str, options: Options) -> Result<String, Refusal> {
    let text = lines(text);
    let reading = rows::read(&text, options)?;
    let row = |cells: &[i64]| match reading.form.kind {
        Kind::Numbers => cells
            .iter()
            .map(i64::to_string)
            .collect::<Vec<_>>()
            .join(" "),
        Kind::Characters => cells.iter().copied().map(characters::character).collect(),
    };
    let rows: Vec<String> = reading
        .grid
        .cells
        .chunks(reading.grid.columns)
        .map(row)
        .collect();
    Ok(rows.join(" / "))
}

/// Fails with every case in which `found` is not what is expected.
#[track_caller]
fn check(cases: &[(&str, &str)], found: impl Fn(&str) -> String, agree: fn(&str, &str) -> bool) {
    let mut faults = String::new();
    for (text, expected) in cases {
        let found = found(text);
        if !agree(&found, expected) {
            faults += &format!("\n{text:?} gave {found:?}, not {expected:?}");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[track_caller]
fn assert_read(options: Options, cases: &[(&str, &str)]) {
    let found = |text: &str| read(text, options).unwrap_or_else(|refusal| refusal.to_string());
    check(cases, found, str::eq);
}

#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    let found =
        |text: &str| read(text, NONE).unwrap_or_else(|refusal| format!("refused: {refusal}"));
    check(cases, found, |found, cause| {
        found.starts_with("refused") && found.contains(cause)
    });
}

#[test]
fn integers_are_read_with_no_option() {
    assert_read(
        NONE,
        &[
            ("0 1 2 / 1 1 0 / 2 0 0", "0 1 2 / 1 1 0 / 2 0 0"),
            ("0.000e+00 1.000e+00 / -1.0 2.50E1", "0 1 / -1 25"),
            ("1. 1e3 1200e-2 -0.0 0e999", "1 1000 12 0 0"),
            (
                "9007199254740993.0 -9.223372036854775808e18",
                "9007199254740993 -9223372036854775808",
            ),
            ("1.0e+00 / 0.0e+00", "1 / 0"),
            ("1.000 2.000", "1 2"),
            ("1.000;0.000", "1 0"),
            ("1,0;1,0;0,0 / 0,0;1,0;0,0", "1 1 0 / 0 1 0"),
            ("\t1\t0 / \t / \t0\t1", "1 0 / 0 1"),
            ("100000000\t2 / 1\t\t2", "100000000 2 / 1 2"),
            ("\t1 0 / \t / 0 1", "1 0 / 0 1"),
            ("  1\t-1\t / +1 \u{a0} 00", "1 -1 / 1 0"),
            (",, / 1,0, / 0,1, / ,, / ,,", "1 0 / 0 1"),
            (" / 1;-1; /  / 1; 0 ;; / ;;", "1 -1 / 1 0"),
            ("1 0; / 0 1;", "1 0 / 0 1"),
            (r#""1","−1" / "1","0""#, "1 -1 / 1 0"),
            ("| 1 | 0 | / | 0 | 1 |", "1 0 / 0 1"),
            ("5 / 10 / 200", "5 / 10 / 200"),
            ("-1 / 05", "-1 / 5"),
            ("0,1 / 1,0", "0 1 / 1 0"),
            ("1 1 1 1", "1 1 1 1"),
        ],
    );
}

#[test]
fn characters_are_read_with_no_option() {
    assert_read(
        NONE,
        &[
            ("#..# / ..##", "#..# / ..##"),
            ("0110 / 0200", "0110 / 0200"),
            ("11110 / 11010", "11110 / 11010"),
            (
                "11111111111111111112 / 11111111111111111112",
                "11111111111111111112 / 11111111111111111112",
            ),
            (r#""0110", / "0110","#, "0110 / 0110"),
            ("0110, / 0110, / ,", "0110 / 0110"),
            (r#"" .." / " ..""#, " .. /  .."),
            ("#..  / ..# ", "#.. / ..#"),
            ("# . # / . . #", "#.# / ..#"),
            ("#  .  # / #  #  #", "#.# / ###"),
            ("|#|.|#| / |#|#|#|", "#.# / ###"),
            ("#, ., # / #, #, #", "#.# / ###"),
            ("#\t. / .\t#", "#. / .#"),
            (r#"",","""" / " ",."#, ",\" /  ."),
            ("x,x / 0,0", "xx / 00"),
            ("a,b / c,d", "ab / cd"),
            ("S   E / #   # / #####", "S   E / #   # / #####"),
            ("XXXXX / X   X / XXXXX", "XXXXX / X   X / XXXXX"),
            ("## # /      / # ##", "## # /      / # ##"),
            (" ## / ## ", " ## / ## "),
            ("AAAA / BBCD / EEEC", "AAAA / BBCD / EEEC"),
            ("Sabqp / abcry / qpsuv", "Sabqp / abcry / qpsuv"),
            ("[].. / []..", "[].. / [].."),
            ("█░░ / ██░", "█░░ / ██░"),
        ],
    );
}

#[test]
fn what_stands_around_the_rows_is_left_out() {
    assert_read(
        NONE,
        &[
            ("3 1 / 1 / 0 / 1", "1 / 0 / 1"),
            ("2 / 3 / 1 1 0 / 0 1 1", "1 1 0 / 0 1 1"),
            ("3 2 / #.. / ..#", "#.. / ..#"),
            ("2 2 / # . / . #", "#. / .#"),
            ("2 3 / #.# / ...", "#.# / ..."),
            ("2 3 / 123 / 456", "123 / 456"),
            ("3 / 111 / 101 / 111", "111 / 101 / 111"),
            ("02 / 11 / 10", "02 / 11 / 10"),
            ("1 / 2 2 / 1 0 / 0 1", "1 0 / 0 1"),
            ("1 2 2 / 1 0 0 1", "1 0 / 0 1"),
            ("sep=; / 1;1 / 0;1", "1 1 / 0 1"),
            ("Survey 2024,, / ,, / a,b,c / 1,1,0", "1 1 0"),
            ("Pond / by the mill / 1 1 / 0 1", "1 1 / 0 1"),
            ("# made 2024 / 1 1 0", "1 1 0"),
            ("MAP / LWWL / WLLW", "LWWL / WLLW"),
            ("depth / 5 / 10", "5 / 10"),
            ("Map 1 / 2 3 / #.. / ..#", "#.. / ..#"),
            ("Map 12 / ##### / #...#", "##### / #...#"),
            ("left,right / #,. / .,.", "#. / .."),
            (",0,1 / 0,1,1 / 1,0,1", "1 1 / 0 1"),
            (",0,1 / 0,#,. / 1,.,#", "#. / .#"),
            ("\t0\t1 / 0\t1\t1 / 1\t0\t1", "1 1 / 0 1"),
            (" 0 1 2 / 0 1 1", "0 1 2 / 0 1 1"),
            (" 0 1 2 / 0 1 1 0 / 1 0 0 1", "1 1 0 / 0 0 1"),
            ("   0  1 / 0  1  1 / 1  0  1", "1 1 / 0 1"),
            ("   a  b / 0  #  . / 1  .  #", "#. / .#"),
            (",0,1 / 3,1,1 / 7,0,1", "1 1 / 0 1"),
            (",0,1 / top,1,1 / low,0,1", "1 1 / 0 1"),
            (r#""","V1","V2" / "1",1,1 / "2",0,1"#, "1 1 / 0 1"),
        ],
    );
}

#[test]
fn lists_are_read_with_no_option() {
    assert_read(
        NONE,
        &[
            ("[[0,10],[-1,1]]", "0 10 / -1 1"),
            ("[0, 0] / [0, 1]", "0 0 / 0 1"),
            ("[[ 0.  0.] /  [ 0.  1.]]", "0 0 / 0 1"),
            ("array([[0, 0], /        [0, 1]], dtype=uint8)", "0 0 / 0 1"),
            (r#"grid = [ /   ["0","0"], /   ["0","1"], / ]"#, "00 / 01"),
            ("[['1', '1'], ['#', '1']]", "11 / #1"),
            (r#"["001", "011"]"#, "001 / 011"),
            (r#"[".\\", "\u2588\""]"#, ".\\ / █\""),
            ("Input: image = [[0,0],[0,1]], sr = 1, sc = 1", "0 0 / 0 1"),
            (r#"{ /   "grid": [[0, 0], [0, 1]] / }"#, "0 0 / 0 1"),
        ],
    );
}

#[test]
fn an_option_lifts_the_rule_against_a_reading() {
    assert_read(
        CHARS,
        &[
            ("1 O 1 / 0 0 1", "1O1 / 001"),
            ("WWL / ,,L", "WWL / ,,L"),
            ("3 1 / # / . / #", "# / . / #"),
        ],
    );
    assert_read(
        NUMBERS,
        &[("11110 / 01010", "11110 / 1010"), ("1.000;2.000", "1 2")],
    );
    assert_read(
        TITLE,
        &[
            ("0 1 2 / 1 1 0", "1 1 0"),
            ("Pond / 2 2 / 1 0 / 0 1", "2 2 / 1 0 / 0 1"),
        ],
    );
    assert_read(
        Options {
            has_index: true,
            ..NONE
        },
        &[("a 1 0 / b 0 1", "1 0 / 0 1"), (",0 / 7,1 / 3,0", "1 / 0")],
    );
    assert_read(
        Options {
            separators: Some(false),
            ..NONE
        },
        &[("[[0,1]]", "[[0,1]]"), ("1 0 / 0 1", "1 0 / 0 1")],
    );
}

#[test]
fn a_text_with_several_readings_is_refused_and_each_is_named() {
    let choices = |text: &str| match read(text, NONE) {
        Err(Refusal::Ambiguous(choices)) => {
            let options = choices.iter().filter_map(|choice| choice.options);
            let named =
                options.map(|options| format!("{options}: {}", read(text, options).unwrap()));
            named.collect::<Vec<_>>().join("; ")
        }
        other => format!("{other:?}"),
    };
    let cases = [
        (
            "0,1,2 / 1,1,0",
            "--header none: 0 1 2 / 1 1 0; --header title: 1 1 0",
        ),
        (
            "1,2,3 / 1,1,0",
            "--header none: 1 2 3 / 1 1 0; --header title: 1 1 0",
        ),
        (
            "0,1,2 / #,.,#",
            "--header none: 012 / #.#; --header title: #.#",
        ),
        (
            "0,1,1 / 1,1,0 / 2,0,0",
            "--numbers: 0 1 1 / 1 1 0 / 2 0 0; --index: 1 1 / 1 0 / 0 0",
        ),
        (
            "0,#,. / 1,#,. / 2,.,.",
            "--chars: 0#. / 1#. / 2..; --index: #. / #. / ..",
        ),
        (
            "id a / 0 5 / 1 5 / 2 6",
            "--numbers: 0 5 / 1 5 / 2 6; --index: 5 / 5 / 6",
        ),
        ("110 / 120", "--numbers: 110 / 120; --chars: 110 / 120"),
        (r#"["12","34"]"#, "--chars: 12 / 34; --numbers: 12 34"),
        ("1 2 / 1 0", "--header size: 1 0; --header none: 1 2 / 1 0"),
        (
            "1 1 3 / 0 1 1",
            "--header none: 1 1 3 / 0 1 1; --header exercise: 0 1 1",
        ),
        (
            "Level / #...#",
            "--header none: Level / #...#; --header title: #...#",
        ),
        (
            "# # / # #",
            "--separators yes: ## / ##; --separators no: # # / # #",
        ),
        (
            "#  # / #  .",
            "--separators yes: ## / #.; --separators no: #  # / #  .",
        ),
        (
            " #. /  ..",
            "--separators yes: #. / ..; --separators no:  #. /  ..",
        ),
        (
            "#~ /    / #~",
            "--separators yes: #~ / #~; --separators no: #~ /    / #~",
        ),
    ];
    check(&cases, choices, str::eq);
}

#[test]
fn a_slip_is_refused_and_never_read_as_another_form() {
    assert_refused(&[
        ("", "line 1: the grid is empty"),
        (
            " / 1 2 / 3",
            "line 3: this row has length 1, but the row on line 2 has length 2",
        ),
        (
            "0.5 1",
            r#"line 1: cell 1 is "0.5", which is not an integer"#,
        ),
        (
            "0.5 / 1.5",
            "not an integer (if each character is a cell, use --chars)",
        ),
        ("1 1.00000000000000001", "not an integer"),
        ("1 1e-30", "not an integer"),
        ("1 1e19", "does not fit in 64 bits"),
        ("1 1e2000000000", "does not fit in 64 bits"),
        (
            "1.000;1.000 / 0;2.000",
            r#"line 1: "1.000" may have a separator of thousands"#,
        ),
        (
            r#"0,0 / "1,000",0"#,
            r#"line 2: "1,000" may have a separator of thousands"#,
        ),
        ("1 000;1 000 / 2 000;1 000", r#"line 1: cell 1 is "1 000""#),
        ("1 000\t1 / 2 000\t1", r#"line 1: cell 1 is "1 000""#),
        ("1,5;0 / 0;1", r#"line 1: cell 1 is "1,5""#),
        ("1,0 / 0 1", r#"line 2: cell 1 is "0 1""#),
        (
            "| a | b | / |:--|:--| / | # | . |",
            "line 2: cell 1 is \":--\"",
        ),
        ("   a  b / id      / 0  #  . / 1  .  #", "line 1: cell 1"),
        ("NaN,#,. / #,#,. / .,.,#", r#"line 1: cell 1 is "NaN""#),
        ("1,,2", "line 1: cell 2 is empty"),
        ("1\t\t1 / 1\t\t1", "cell 2 is empty"),
        ("1\t\t / \t1\t / \t\t1", "line 2: cell 1 is empty"),
        ("1\t\t1 / 1\t1\t", "line 1: cell 2 is empty"),
        ("1,1 / , / 1,1", "line 2: cell 1 is empty"),
        ("1\t1 / \t / 1\t1", "line 2: cell 1 is empty"),
        (",0,1 / 1,1,1 / 1,0,1", "line 1: cell 1 is empty"),
        (",1,1 / 0,1,1 / 1,0,1", "line 1: cell 1 is empty"),
        ("1 0 / １ 1", r#"line 2: cell 1 is "１""#),
        ("a,b,c / １,1,0 / 0,1,0", r#"line 2: cell 1 is "１""#),
        (
            "1 O 1 / 0 0 1",
            r#"line 1: cell 2 is "O", which is not an integer (if each character"#,
        ),
        ("10 O 1 / 0 0 1", r#"line 1: cell 2 is "O""#),
        ("nan,nan / 0,1", r#"line 1: cell 1 is "nan""#),
        ("NA,NA / 0,1", r#"line 1: cell 1 is "NA""#),
        ("1 0x1 1 / 0 0 1 1", r#"line 1: cell 2 is "0x1""#),
        ("TRUE,FALSE / FALSE,TRUE", r#"line 1: cell 1 is "TRUE""#),
        ("10 / 200 / x", r#"line 3: cell 1 is "x""#),
        ("1101 / 110 / 1001", "line 2: this row has length 3"),
        ("AAAA / BBBB / CCC", "line 3: this row has length 3"),
        ("S..#. / #..# / #..E", "line 2: this row has length 4"),
        (
            "3 3 / #.# / #..",
            "line 1: 3 3 is not the size of the 2 × 3 grid",
        ),
        (
            "3 3 / 1 0 1 / 0 0 1",
            "line 1: 3 3 is not the size of the 2 × 3 grid",
        ),
        ("2 4 2 / 1 0 2 0 / 1 0 2 0", "the lines 2 × 4"),
        ("#.. / #.\u{7}", "line 2: cell 3 is the control character"),
        (
            "[[1,0], / [1]]",
            "line 2: row 2 has length 1, but the first has length 2",
        ),
        ("[[1,0], / [1,1]", "line 2: a bracket is not closed"),
        ("[[1,,0]]", "in row 1, cell 2 is empty"),
        ("[[[1,0]]]", "a grid has only two dimensions"),
        ("[[1,0],1]", "row 2 does not begin as the first does"),
        ("[[1 1 ... 0 0]]", r#"cell 3 is "...""#),
        ("[[True, False]]", r#"cell 1 is "True""#),
        ("[[1,0]] / 0 1", r#"line 2: "0 1" follows the last row"#),
        ("[[1,0]] / [[0,1]]", "follows the last row"),
    ]);
}

/// `text` with `value` in its first cell, and with `separator` if one is given.
fn saved(text: &str, value: char, separator: Option<char>) -> String {
    let text = lines(text);
    let mut reading = rows::read(&text, NONE).unwrap();
    reading.grid.cells[0] = characters::cell(value).unwrap();
    match reading.form.save(reading.grid, separator, NONE) {
        Ok(saved) => saved.text.trim_end_matches('\n').replace('\n', " / "),
        Err(error) => error.to_string(),
    }
}

#[test]
fn only_the_changed_cell_is_written_anew() {
    let cases = [
        (
            "a;b;c\r /  1.0; 1,0 ;\"0\"\r / ;;",
            "a;b;c\r /  7; 1,0 ;\"0\"\r / ;;",
        ),
        ("   0  1 / 0  1  1 / 1  0  1", "   0  1 / 0  7  1 / 1  0  1"),
        ("Map / 2 3 / #.. / ..#", "Map / 2 3 / 7.. / ..#"),
        ("1 2 2 / 1 0 0 1", "1 2 2 / 7 0 0 1"),
        (
            "x = array([[ 0., 10.]], dtype=f4)",
            "x = array([[ 7, 10.]], dtype=f4)",
        ),
        (r#"["\u2588\u2588"]"#, r#"["7\u2588"]"#),
    ];
    check(&cases, |text| saved(text, '7', None), str::eq);
}

#[test]
fn punctuation_is_written_so_that_it_stays_a_cell() {
    let quotes = [
        ("#,. / .,.", r#""""",. / .,."#),
        (r#"[["a","b"]]"#, r#"[["\"","b"]]"#),
    ];
    check(&quotes, |text| saved(text, '"', None), str::eq);
    let spaces = [("# . #", r#"" " . #"#), ("#.. / ...", " .. / ...")];
    check(&spaces, |text| saved(text, ' ', None), str::eq);
}

#[test]
fn another_separator_goes_between_the_labels_too() {
    let cases = [
        (
            "sep=; / My map / a, b;c / 1;1",
            r#"My map / "a, b",c / 7,1"#,
        ),
        ("   a  b / 0  1  1 / 1  0  1", ",a,b / 0,7,1 / 1,0,1"),
        ("2 3 / #.. / ..#", "2,3 / 7,.,. / .,.,#"),
        ("1 / 2 2 / 1 0 0 1", "1,2,2 / 7,0 / 0,1"),
        ("grid = [[1, 0]]", "7,0"),
    ];
    check(&cases, |text| saved(text, '7', Some(',')), str::eq);
}
