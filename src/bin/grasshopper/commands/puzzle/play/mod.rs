//! `grasshopper play`

mod entry;
mod game;
mod prompt;
mod wording;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};

use grasshopper::game::{Secret, Size};
use grasshopper::testkit::Family;

use super::options::within;
use crate::commands::console::{note, print_line};
use crate::commands::exit::{Error, Result, Status};
use entry::Entry;
use game::Game;
use prompt::Prompt;

/// The size of the statement's example.
const USUAL_BUTTONS: usize = 6;
const USUAL_ATTACKS: usize = 3;

/// A fresh seed is below this, so that it is short enough to copy from a blackboard.
const FRESH_SEEDS: u64 = 1_000_000;

/// Play the puzzle by hand
///
/// Type a combo as its buttons, such as "0 1 2" or "{0, 1, 2}", and get its damage. "1x3" or "1*3"
/// presses button 1 three times. Type all N letters to answer, "help" for the rules, or "give up",
/// "quit" or Ctrl-D to stop. Any other line gets a message and costs no combo, as does a combo that
/// would break a limit.
///
/// Up to N = 17, 11 and 9 for S = 2, 3 and 4, each combo is followed by the number of secrets that
/// still fit, and a lucky guess is pointed out. The end shows the secret, the hits of each combo,
/// our solver's count, and a combo that rules out a wrong answer, if one does.
///
/// The input may be a pipe, in UTF-8 with lines of at most 1 MB. Standard output has only each
/// damage, as a bare number unless it is a terminal. It exits with status 0 if the answer is right,
/// and otherwise with 1.
///
/// For a lesson, play with --show and have the class predict each damage. With -s 2, find a combo
/// that reads one button, and then one that reads all of -n 4. With -s 3, find two secrets that
/// "0 1" cannot tell apart, and a combo that can.
#[derive(clap::Args)]
pub struct Args {
    /// The number of buttons, from 4 to 400 [default: 6]
    #[arg(short = 'n', value_name = "N", value_parser = within(Size::BUTTONS))]
    buttons: Option<usize>,

    /// The number of attacks, from 1 to 4 [default: 3]
    #[arg(short = 's', value_name = "S", value_parser = within(Size::ATTACKS))]
    attacks: Option<usize>,

    /// Chooses the secret [default: a fresh one, which the first line gives]
    #[arg(long, value_name = "K")]
    seed: Option<u64>,

    /// Play this secret, such as ABCBBA, with its own N and S
    #[arg(long, value_name = "LETTERS", conflicts_with = "seed")]
    secret: Option<String>,

    /// For a first lesson: show the secret, and say why each press hit or was blocked
    #[arg(long)]
    show: bool,
}

pub fn run(args: Args) -> Result {
    let secret = match &args.secret {
        Some(letters) => given_secret(letters, &args)?,
        None => drawn_secret(&args)?,
    };
    let mut game = Game::new(&secret, args.show);
    note(wording::welcome(&game));
    let answer = play_until_answer(&mut game)?;
    note(wording::review(&game, answer.as_deref()));
    let is_right = answer.is_some_and(|letters| game.is_right(&letters));
    Ok(Status::failed_if(!is_right))
}

fn given_secret(letters: &str, args: &Args) -> Result<Secret> {
    let letters = letters.trim().to_ascii_uppercase();
    let buttons = args.buttons.unwrap_or(letters.chars().count());
    // Every attack is on some button, so the last letter that is used gives their number.
    let last_used = b"ABCD"
        .iter()
        .rposition(|it| letters.as_bytes().contains(it));
    let attacks = args.attacks.unwrap_or(last_used.unwrap_or(0) + 1);

    let refuse = |cause: String| Error::bad_input(format_args!("--secret: {cause}"));
    let size = Size::new(buttons, attacks).map_err(|error| refuse(error.to_string()))?;
    Secret::new(size, &letters).map_err(|error| refuse(error.to_string()))
}

/// Also says how to draw it again.
fn drawn_secret(args: &Args) -> Result<Secret> {
    let buttons = args.buttons.unwrap_or(USUAL_BUTTONS);
    let attacks = args.attacks.unwrap_or(USUAL_ATTACKS);
    let size = Size::new(buttons, attacks).map_err(Error::bad_input)?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    note(format_args!(
        "This game is: grasshopper play -n {buttons} -s {attacks} --seed {seed}"
    ));
    Ok(Family::Random.draw(size, seed))
}

fn fresh_seed() -> u64 {
    // The standard library keys each hasher with the system's randomness.
    RandomState::new().hash_one("seed") % FRESH_SEEDS
}

/// There is no answer if the player gives up, or the input ends.
fn play_until_answer(game: &mut Game) -> Result<Option<String>> {
    let size = game.secret.size();
    let mut prompt = Prompt::new();
    while let Some(line) = prompt.ask(game.turns().len() + 1)? {
        match Entry::parse(&line, size) {
            Ok(Entry::Combo(buttons)) => play_combo(game, &buttons)?,
            Ok(Entry::Answer(letters)) => return Ok(Some(letters)),
            Ok(Entry::Help) => note(wording::help(game)),
            Ok(Entry::GiveUp) => return Ok(None),
            Err(slip) => note(format_args!("  {slip} That cost no combo.")),
        }
    }
    Ok(None)
}

fn play_combo(game: &mut Game, buttons: &[usize]) -> Result<()> {
    let fitted_before = game.fitting().map(<[Secret]>::len);
    let Some(turn) = game.play(buttons) else {
        note("  No combo is left. Answer, or give up.");
        return Ok(());
    };
    // A program wants the bare number, but a person must be told what it is.
    if io::stdout().is_terminal() {
        print_line(format_args!("  damage {}", turn.damage))?;
    } else {
        print_line(turn.damage)?;
    }
    if game.shows_secret {
        note(wording::reasons(game.secret, &turn));
    }
    if let (Some(before), Some(fitting)) = (fitted_before, game.fitting()) {
        note(wording::progress(before, fitting.len()));
    }
    Ok(())
}
