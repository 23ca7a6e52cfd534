//! A right solver such as a contestant might write first. It reads two buttons to a combo.

use grasshopper::testkit::Kombo;

pub fn solve(buttons: usize, attacks: usize, kombo: Kombo) -> String {
    if attacks == 1 {
        return "A".repeat(buttons);
    }
    let all: Vec<usize> = (0..buttons).collect();
    let group = all.chunks(20).find(|group| has_neighbour(group, kombo));
    let mut group = group.expect("some button is B").iter().copied();
    let neighbour = group.find(|&button| has_neighbour(&[button], kombo));
    let neighbour = neighbour.expect("the group has one");

    // The attack of `next` follows that of `first`.
    let is_b = kombo(&[0, neighbour]) == 1;
    let [first, next] = if is_b { [0, neighbour] } else { [neighbour, 0] };
    let first_attack = if is_b { 0 } else { attacks - 1 };
    // These score 4, 1, 5 or 6, by how far the button's attack is after that of `first`.
    let presses = |button| [button, button, next, button, next, first];

    let mut letters = String::new();
    for pair in all.chunks(2) {
        let mut combo = vec![first];
        combo.extend(presses(pair[0]));
        combo.extend(presses(pair[pair.len() - 1]).repeat(7));
        let scores = kombo(&combo) - 1;
        for score in [scores % 7, scores / 7] {
            let distance = [4, 1, 5, 6].iter().position(|&each| each == score);
            let attack = (first_attack + distance.expect("the replies are true")) % attacks;
            letters.push(char::from(b'A' + attack as u8));
        }
    }
    letters.truncate(buttons);
    letters
}

/// Whether one of `buttons` is next to `A` in the cycle, so that it blocks `A` or is blocked.
fn has_neighbour(buttons: &[usize], kombo: Kombo) -> bool {
    let mut combo = vec![0];
    combo.extend(buttons.iter().flat_map(|&button| [button, 0]));
    kombo(&combo) < combo.len()
}
