//! A class's marks as CSV.

use super::{ALL_A, CRASH, Folder, RIGHT, mark};

fn cells(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).flexible(true);
    let records = builder.from_reader(text.as_bytes()).into_records();
    let rows = records.map(|row| row.unwrap().iter().map(String::from).collect());
    rows.collect()
}

#[test]
fn the_first_columns_stay_and_text_is_quoted() {
    let wasteful = RIGHT.replace("print(", "print('? 0', flush=True); input(); print(");
    let folder = Folder::with(&[("class/007.py", &wasteful)]);
    let run = mark(&folder, "--csv");
    let (header, row) = run.exits(0).split_once('\n').unwrap();
    assert_eq!(
        header,
        r#""pupil","solution","S = 1","total","verdict","S = 1 combos","S = 1 seconds","files judged""#
    );
    let start = r#""007","class/007.py",0.99,0.99,"OK: right answers, but too many combos",1,"#;
    let rest = row.strip_prefix(start).expect(row);
    let seconds: f64 = rest.strip_suffix(",1\n").unwrap().parse().unwrap();
    assert!(seconds > 0.0);
}

#[test]
fn a_name_stays_text_wherever_a_spreadsheet_splits() {
    let names = [
        "+1",
        "-1",
        "=1+1",
        "@a",
        "Ali;=1+1;x",
        "Bo,=1,x",
        "O\"Neil, Pat",
    ];
    let folder = Folder::with(&[]);
    for name in names {
        folder.write(&format!("class/{name}/a.py"), CRASH);
    }
    for (option, delimiter) in [("--csv", b','), ("--decimal-comma", b';')] {
        let run = mark(&folder, option);
        let rows = cells(run.exits(1), delimiter);
        let pupils: Vec<&str> = rows.iter().map(|row| &*row[0]).collect();
        assert_eq!(pupils[..4], ["'+1", "'-1", "'=1+1", "'@a"]);
        assert_eq!(pupils[4..], names[4..]);

        let split = [cells(&run.stdout, b','), cells(&run.stdout, b';')];
        for cell in split.concat().concat() {
            assert!(!cell.starts_with(['=', '+', '-', '@']), "{cell}");
        }
    }
}

#[test]
fn excel_gets_a_byte_order_mark_and_the_numbers_of_its_language() {
    let folder = Folder::with(&[("class/Şükrü.c", ALL_A)]);
    let run = mark(&folder, "--excel");
    assert!(run.exits(0).starts_with("\u{FEFF}\"pupil\",\"solution\""));
    let run = mark(&folder, "--excel --decimal-comma");
    let row = "\n\"Şükrü\";\"class/Şükrü.c\";1,00;1,00;\"OK\";0;";
    assert!(run.exits(0).contains(row), "{run:?}");
}
