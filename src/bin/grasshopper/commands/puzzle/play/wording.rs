//! What the game tells the player.

use grasshopper::game::{MAX_COMBOS, MAX_PRESSES, Secret, Size, Turn};

use super::entry::attack_names;
use super::game::Game;
use crate::commands::puzzle::trace::trace;
use crate::judge::Scenario;

pub fn welcome(game: &Game) -> String {
    let mut lines = vec![rules(game.secret.size())];
    lines.push("Type a combo, such as 0 1 2, or the answer, or \"help\".".into());
    lines.extend(known_so_far(game));
    lines.join("\n")
}

pub fn help(game: &Game) -> String {
    let size = game.secret.size();
    let mut lines = vec![rules(size)];
    lines.push(format!(
        "  0 1 2      plays a combo. You have {MAX_COMBOS}, of up to {MAX_PRESSES} presses each\n  \
           0 1x3 2    is short for 0 1 1 1 2\n  \
           {:<10} answer, with the attack of each button in order. That ends the game\n  \
           give up    ends the game, and shows the secret",
        format!("{} letters", size.buttons())
    ));
    lines.extend(known_so_far(game));
    lines.join("\n")
}

fn rules(size: Size) -> String {
    let names: Vec<String> = attack_names(size).iter().map(char::to_string).collect();
    format!(
        "Buttons 0 to {last} each hide an attack: {attacks}. Button 0 is A, and every attack is used.\n\
         A hit blocks the next attack in the cycle {cycle} → A, until something else hits.\n\
         A combo is a list of presses, and its damage is the number that hit. Find every attack.",
        last = size.buttons() - 1,
        attacks = names.join(", "),
        cycle = names.join(" → "),
    )
}

fn known_so_far(game: &Game) -> Vec<String> {
    let mut lines = Vec::new();
    if game.shows_secret {
        lines.push(format!("The secret is {}.", game.secret));
    }
    if let Some(fitting) = game.fitting() {
        lines.push(format!("{}.", secrets_fit(fitting.len())));
    }
    lines
}

/// What a combo taught, from the numbers of secrets that fitted before it and after it.
pub fn progress(before: usize, after: usize) -> String {
    if after == before {
        format!("  That taught nothing new. {}.", secrets_fit(after))
    } else {
        format!("  {}, down from {before}.", secrets_fit(after))
    }
}

fn secrets_fit(count: usize) -> String {
    match count {
        1 => "Only 1 secret fits".into(),
        _ => format!("{count} secrets fit"),
    }
}

/// Why each press hit or was blocked. Like presses in a row share a line.
pub fn reasons(secret: &Secret, turn: &Turn) -> String {
    let letters: Vec<char> = secret.to_string().chars().collect();
    let mut last_hit = None;
    let mut reasons = Vec::new();
    for (&button, &hits) in turn.buttons.iter().zip(&turn.hits) {
        let attack = letters[button];
        let reason = match last_hit {
            None => "hits, as the first press always does".into(),
            Some(last) if hits => format!("hits: the last hit, {last}, does not block {attack}"),
            Some(last) => format!("is blocked: the last hit, {last}, blocks {attack}"),
        };
        reasons.push(format!("    button {button} is {attack}, and {reason}"));
        if hits {
            last_hit = Some(attack);
        }
    }

    let mut lines = Vec::new();
    for alike in reasons.chunk_by(String::eq) {
        lines.push(match alike.len() {
            1 => alike[0].clone(),
            presses => format!("{} ({presses} presses)", alike[0]),
        });
    }
    lines.join("\n")
}

/// The end of the game: each combo with its attacks, the verdict, and the solver's count.
pub fn review(game: &Game, answer: Option<&str>) -> String {
    let scenario = Scenario {
        transcript: game.turns().to_vec(),
        ..Scenario::default()
    };
    let trace = trace(1, game.secret, &scenario);
    let mut lines = vec![format!("The secret was {}.", game.secret)];
    // The trace's heading numbers the scenarios of a test, and here there is no test.
    lines.extend(trace.lines().skip(1).map(String::from));

    match answer {
        None => lines.push("You gave no answer.".into()),
        Some(letters) if game.is_right(letters) => {
            lines.push("Right!".into());
            lines.extend(lucky_guess(game));
        }
        Some(letters) => lines.push(format!("{letters} is wrong. {}", mistake(game, letters))),
    }
    lines.push(format!(
        "You played {}. Our solver takes {} on this secret.",
        combos(game.turns().len()),
        combos(game.solvers_combos())
    ));
    lines.join("\n")
}

/// Says so if the replies allowed another answer. Nobody guesses a secret that is shown.
fn lucky_guess(game: &Game) -> Option<String> {
    if game.shows_secret {
        return None;
    }
    let fitting = game.fitting()?;
    let other = fitting.iter().find(|&secret| secret != game.secret)?;
    Some(format!(
        "But it was a guess: {} secrets fitted every reply, and {other} is another.",
        fitting.len()
    ))
}

/// How the player could have known that an answer was wrong.
fn mistake(game: &Game, letters: &str) -> String {
    let answer = match Secret::new(game.secret.size(), letters) {
        Ok(answer) => answer,
        Err(broken_promise) => return format!("No secret is like it: {broken_promise}."),
    };
    for (number, turn) in (1..).zip(game.turns()) {
        let damage = answer.damage(&turn.buttons).expect("the buttons exist");
        if damage != turn.damage {
            let dealt = turn.damage;
            return format!("On it, combo {number} would have dealt {damage}, not {dealt}.");
        }
    }
    "It was a guess: it fits every reply, but so does the secret.".into()
}

fn combos(count: usize) -> String {
    match count {
        1 => "1 combo".into(),
        _ => format!("{count} combos"),
    }
}
