//! The rules once more, as plainly as they can be written. It shares nothing with `game`, not even
//! a constant, so that a mistake there shows as a difference.

/// Whether each press hits, on buttons that perform the letters in `secret`.
pub fn hits(secret: &[u8], attacks: usize, combo: &[usize]) -> Vec<bool> {
    let cycle = &b"ABCD"[..attacks];
    let mut successor = [0; 256];
    for (place, &letter) in cycle.iter().enumerate() {
        successor[usize::from(letter)] = cycle[(place + 1) % attacks];
    }
    // No letter is 0, so nothing blocks the first press.
    let mut last_hit = 0_u8;
    let hits = combo.iter().map(|&button| {
        let hits = secret[button] != successor[usize::from(last_hit)];
        if hits {
            last_hit = secret[button];
        }
        hits
    });
    hits.collect()
}

/// The number of presses that hit.
pub fn damage(secret: &[u8], attacks: usize, combo: &[usize]) -> usize {
    hits(secret, attacks, combo)
        .into_iter()
        .filter(|&hit| hit)
        .count()
}

/// The grader's line for an illegal combo, which is the `number`th of its scenario.
pub fn fault(buttons: usize, number: usize, combo: &[usize]) -> Option<&'static str> {
    if number > 400 {
        Some("Kombo asildi (Combo limit exceeded)")
    } else if combo.len() > 400 {
        Some("Buton asildi (Button limit exceeded)")
    } else if combo.iter().any(|&button| button >= buttons) {
        Some("Yanlis buton (Invalid button)")
    } else {
        None
    }
}

/// The grader's line for an answer after `combos` legal combos.
pub fn verdict(secret: &str, combos: usize, answer: &str) -> String {
    if answer == secret {
        combos.to_string()
    } else {
        "Yanlis cevap (Wrong answer)".into()
    }
}

/// Whether `letters` keep the statement's promises.
pub fn is_valid(letters: &str, buttons: usize, attacks: usize) -> bool {
    let alphabet = &"ABCD"[..attacks];
    letters.len() == buttons
        && letters.starts_with('A')
        && letters.chars().all(|letter| alphabet.contains(letter))
        && alphabet.chars().all(|letter| letters.contains(letter))
}
