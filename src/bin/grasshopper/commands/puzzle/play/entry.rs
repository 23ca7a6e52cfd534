//! What a typed line means.

use std::iter::repeat_n;

use grasshopper::game::{MAX_PRESSES, Size};
use grasshopper::text::quote;

/// These count as spaces, so that a list from a program can be pasted.
const PUNCTUATION: [char; 10] = [',', ';', '(', ')', '[', ']', '{', '}', '"', '\''];

pub enum Entry {
    /// From 1 to 400 presses, of buttons that exist.
    Combo(Vec<usize>),
    /// One capital for each button, each the name of an attack.
    Answer(String),
    Help,
    GiveUp,
}

/// Why a line means nothing. It displays as advice to the player.
#[derive(Debug, thiserror::Error)]
pub enum Slip {
    #[error("Type some buttons, the answer, \"help\" or \"give up\".")]
    Blank,
    #[error("{} is not a button, an answer, \"help\" or \"give up\".", quote(.0))]
    Unknown(String),
    #[error("There is no button {}: they go from 0 to {last}, with spaces between.", quote(.word))]
    NoSuchButton { word: String, last: usize },
    #[error("{} needs a count from 1 up: 1x3 is three presses of button 1.", quote(.0))]
    BadCount(String),
    #[error("A combo has at most {MAX_PRESSES} presses.")]
    TooManyPresses,
    #[error("An answer has {expected} letters, not {found}. A combo is made of numbers.")]
    AnswerLength { expected: usize, found: usize },
    #[error("There is no attack {found}: the last is {last}.")]
    NoSuchAttack { found: char, last: char },
}

impl Entry {
    pub fn parse(line: &str, size: Size) -> Result<Self, Slip> {
        let spaced = line.replace(PUNCTUATION, " ");
        let words: Vec<&str> = spaced.split_whitespace().collect();
        let capitals = words.concat().to_ascii_uppercase();
        match capitals.as_str() {
            "" => Err(Slip::Blank),
            "HELP" | "?" => Ok(Self::Help),
            "GIVEUP" | "QUIT" | "EXIT" | "Q" => Ok(Self::GiveUp),
            letters if looks_like_answer(letters, size) => parse_answer(letters, size),
            _ => parse_combo(&words, size),
        }
    }
}

/// The names of the attacks, in order.
pub fn attack_names(size: Size) -> Vec<char> {
    ('A'..).take(size.attacks()).collect()
}

/// Whether it is letters, of the right number or of the right kind.
fn looks_like_answer(capitals: &str, size: Size) -> bool {
    let are_within = |last| capitals.chars().all(|it| ('A'..=last).contains(&it));
    are_within('D') || (are_within('Z') && capitals.len() == size.buttons())
}

fn parse_answer(letters: &str, size: Size) -> Result<Entry, Slip> {
    let names = attack_names(size);
    if let Some(found) = letters.chars().find(|letter| !names.contains(letter)) {
        let last = names[names.len() - 1];
        return Err(Slip::NoSuchAttack { found, last });
    }
    if letters.len() != size.buttons() {
        return Err(Slip::AnswerLength {
            expected: size.buttons(),
            found: letters.len(),
        });
    }
    Ok(Entry::Answer(letters.into()))
}

fn parse_combo(words: &[&str], size: Size) -> Result<Entry, Slip> {
    let mut presses = Vec::new();
    for run in join_runs(words) {
        let (button, count) = run.split_once(is_times).unwrap_or((&run, "1"));
        if !is_number(button) {
            return Err(Slip::Unknown(run));
        }
        let button = parse_button(button, size)?;
        if !is_number(count) || count.bytes().all(|digit| digit == b'0') {
            return Err(Slip::BadCount(run));
        }
        // Digits fail to parse only if they are too many.
        let count = count.parse().unwrap_or(usize::MAX);
        if count > MAX_PRESSES - presses.len() {
            return Err(Slip::TooManyPresses);
        }
        presses.extend(repeat_n(button, count));
    }
    Ok(Entry::Combo(presses))
}

/// Makes one word of `1 x 3`.
fn join_runs(words: &[&str]) -> Vec<String> {
    let mut runs: Vec<String> = Vec::new();
    for &word in words {
        match runs.last_mut() {
            Some(run) if run.ends_with(is_times) || word.starts_with(is_times) => *run += word,
            _ => runs.push(word.into()),
        }
    }
    runs
}

fn parse_button(digits: &str, size: Size) -> Result<usize, Slip> {
    // Whoever types 01 means two buttons, and not button 1.
    let has_leading_zero = digits.len() > 1 && digits.starts_with('0');
    match digits.parse() {
        Ok(button) if button < size.buttons() && !has_leading_zero => Ok(button),
        _ => Err(Slip::NoSuchButton {
            word: digits.into(),
            last: size.buttons() - 1,
        }),
    }
}

fn is_times(sign: char) -> bool {
    matches!(sign, 'x' | 'X' | '×' | '*')
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
