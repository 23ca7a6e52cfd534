//! Right solvers whose worst case can be worked out by hand, and what the search finds of it.

use std::sync::atomic::{AtomicUsize, Ordering};

use grasshopper::solver::proven_bound;
use grasshopper::testkit::{Hunt, Kombo};

use super::solvers::{faulty, right};
use super::{assert_says, hunt};
use crate::support::size;

/// For two attacks: reads eight buttons a combo, which is 50 combos at `N = 400`. It plays a combo
/// again when `doubts` says so, given its block's number and the replies so far.
fn by_eights(n: usize, kombo: Kombo, doubts: impl Fn(usize, &[usize]) -> bool) -> String {
    let buttons: Vec<usize> = (1..n).collect();
    let mut answer = String::from("A");
    let mut replies = Vec::new();
    for (number, block) in buttons.chunks(8).enumerate() {
        let mut combo = vec![0];
        for (place, &button) in block.iter().enumerate() {
            combo.extend(vec![button; 1 << place]);
        }
        let reply = kombo(&combo) - 1;
        replies.push(reply);
        if doubts(number, &replies) {
            kombo(&combo);
        }
        answer.extend((0..block.len()).map(|place| ['B', 'A'][reply >> place & 1]));
    }
    answer
}

/// Whether each of `buttons`, at most 199, is an `A`.
fn are_all_a(buttons: &[usize], kombo: Kombo) -> bool {
    let mut combo = vec![0];
    combo.extend(buttons.iter().flat_map(|&button| [button, 0]));
    kombo(&combo) == combo.len()
}

/// Finds the first button that is no `A`: it tests `stride` buttons at a time, and then halves.
fn first_neighbour(n: usize, stride: usize, kombo: Kombo) -> usize {
    let buttons: Vec<usize> = (1..n).collect();
    let mut left = buttons
        .chunks(stride)
        .find(|chunk| !are_all_a(chunk, kombo))
        .unwrap();
    while left.len() > 1 {
        let (front, back) = left.split_at(left.len() / 2);
        left = if are_all_a(front, kombo) { back } else { front };
    }
    left[0]
}

/// For three attacks: finds a neighbour, asks which it is, and reads five buttons a combo, which is
/// 80 more at `N = 400`. `doubts` is as for `by_eights`.
fn by_fives(
    n: usize,
    stride: usize,
    kombo: Kombo,
    doubts: impl Fn(usize, usize) -> bool,
) -> String {
    let neighbour = first_neighbour(n, stride, kombo);
    // `first` blocks `second`. A button gives the digit 0 if it is like `second`, 1 if like `first`.
    let (first, second, letters) = match kombo(&[0, neighbour]) {
        1 => (0, neighbour, ['B', 'A', 'C']),
        _ => (neighbour, 0, ['A', 'C', 'B']),
    };
    let buttons: Vec<usize> = (1..n).collect();
    let mut answer = String::from("A");
    for (number, block) in buttons.chunks(5).enumerate() {
        let weights = (0..block.len() as u32).map(|place| 3_usize.pow(place));
        let mut combo = Vec::new();
        for (&button, weight) in block.iter().zip(weights.clone()) {
            combo.extend([vec![first], vec![button; weight], vec![second; weight]].concat());
        }
        let reply = kombo(&combo) - block.len();
        if doubts(number, reply) {
            kombo(&combo);
        }
        answer.extend(weights.map(|weight| letters[reply / weight % 3]));
    }
    answer
}

fn doubts_one_reply_in_243(n: usize, _: usize, kombo: Kombo) -> String {
    by_fives(n, 199, kombo, |block, reply| {
        reply == (37 * block + 12) % 243
    })
}

struct Costly {
    name: &'static str,
    solver: fn(usize, usize, Kombo) -> String,
    attacks: usize,
    /// At `N = 400`.
    true_worst: usize,
    /// What the search must reach. It misses what needs many rare replies at once.
    found: usize,
}

const SOLVERS: &[Costly] = &[
    Costly {
        name: "Plays a block again on one of its 243 replies",
        solver: doubts_one_reply_in_243,
        attacks: 3,
        // Every block can give its reply. The first is then `ACCAA`, whose neighbour takes 9.
        true_worst: 9 + 1 + 80 + 80,
        found: 122,
    },
    Costly {
        name: "Seeks the neighbour eight buttons at a time",
        solver: |n, _, kombo| by_fives(n, 8, kombo, |_, _| false),
        attacks: 3,
        true_worst: 50 + 3 + 1 + 80,
        found: 134,
    },
    Costly {
        name: "Plays a block again if its letters are all alike",
        solver: |n, _, kombo| {
            by_eights(n, kombo, |block, replies| {
                [0, 255].contains(&replies[block])
            })
        },
        attacks: 2,
        true_worst: 50 + 50,
        found: 100,
    },
    Costly {
        name: "Plays a block again if it has exactly two `A`",
        solver: |n, _, kombo| {
            by_eights(n, kombo, |block, replies| replies[block].count_ones() == 2)
        },
        attacks: 2,
        true_worst: 50 + 50,
        found: 100,
    },
    Costly {
        name: "Plays one more combo if the first neighbour is button 317",
        solver: one_over,
        attacks: 2,
        true_worst: 50 + 1,
        found: 51,
    },
    Costly {
        name: "Reads a ninth button too, and again if the reply is ambiguous",
        solver: by_nines,
        attacks: 2,
        true_worst: 50,
        found: 50,
    },
    Costly {
        name: "Plays a block again if its reply equals the one before",
        solver: |n, _, kombo| {
            by_eights(n, kombo, |block, replies| {
                block > 0 && replies[block] == replies[block - 1]
            })
        },
        attacks: 2,
        true_worst: 50 + 49,
        found: 99,
    },
    Costly {
        name: "Plays a block again if its reply is the highest so far",
        solver: |n, _, kombo| {
            by_eights(n, kombo, |block, replies| {
                replies[..block]
                    .iter()
                    .all(|&earlier| earlier < replies[block])
            })
        },
        attacks: 2,
        true_worst: 50 + 50,
        found: 81,
    },
    Costly {
        name: "Plays a block again if it has an odd reply, after a search by 20",
        solver: |n, _, kombo| by_fives(n, 20, kombo, |_, reply| reply % 2 == 1),
        attacks: 3,
        // Five `A` reply 121 when the neighbour is a `B`, so that can be among the last 19 buttons.
        true_worst: 20 + 5 + 1 + 80 + 80,
        found: 186,
    },
    Costly {
        name: "Plays a block again if the replies so far add up to a multiple of 16",
        solver: |n, _, kombo| {
            by_eights(n, kombo, |_, replies| {
                replies.iter().sum::<usize>() % 16 == 0
            })
        },
        attacks: 2,
        true_worst: 50 + 50,
        found: 100,
    },
    Costly {
        name: "Plays one more combo if two blocks in a row reply 77 and 201",
        solver: |n, _, kombo| {
            by_eights(n, kombo, |block, replies| {
                block == 30 && replies.ends_with(&[77, 201])
            })
        },
        attacks: 2,
        true_worst: 50 + 1,
        found: 50,
    },
];

/// Reads nine buttons a combo, in an order of its own. The ninth has the weight 144, so a reply from
/// 144 to 255 leaves it open, and it starts the next block. At worst every block reads only eight.
fn by_nines(n: usize, _: usize, kombo: Kombo) -> String {
    let mut unread: Vec<usize> = (1..n).collect();
    unread.sort_by_key(|button| button * 173 % 401);
    let mut blocks = Vec::new();
    let mut letters = vec!['A'; n];
    while !unread.is_empty() {
        let block = unread[..unread.len().min(9)].to_vec();
        let mut combo = vec![0];
        for (place, &button) in block.iter().enumerate() {
            combo.extend(vec![button; (1 << place).min(144)]);
        }
        let reply = kombo(&combo) - 1;
        let is_open = block.len() == 9 && (144..256).contains(&reply);
        if block.len() == 9 && reply < 144 {
            letters[block[8]] = 'B';
        }
        unread.drain(..block.len() - usize::from(is_open));
        blocks.push((block, reply));
    }
    for (block, mut reply) in blocks.into_iter().rev() {
        if block.len() == 9 && letters[block[8]] == 'A' {
            reply -= 144;
        }
        for (place, &button) in block.iter().take(8).enumerate() {
            letters[button] = ['B', 'A'][reply >> place & 1];
        }
    }
    letters.into_iter().collect()
}

fn one_over(n: usize, _: usize, kombo: Kombo) -> String {
    let answer = by_eights(n, kombo, |_, _| false);
    if answer.find('B') == Some(317) {
        kombo(&[0]);
    }
    answer
}

#[test]
fn worst_case_table() {
    let hunt = hunt();
    for costly in SOLVERS {
        let worst = hunt
            .worst_case(costly.solver, size(400, costly.attacks))
            .unwrap();
        let due = costly.found..=costly.true_worst;
        assert!(due.contains(&worst.combos()), "{}: {worst}", costly.name);
    }
}

#[test]
fn a_count_that_varies_is_given_as_a_range() {
    /// It wastes a combo in each game but the first of its process, and every replay is a first.
    fn tires(n: usize, s: usize, kombo: Kombo) -> String {
        static GAMES: AtomicUsize = AtomicUsize::new(0);
        if GAMES.fetch_add(1, Ordering::Relaxed) > 0 {
            kombo(&[0]);
        }
        right(n, s, kombo)
    }
    let worst = hunt().games(200).worst_case(tires, size(4, 2)).unwrap();
    assert_eq!((worst.combos(), worst.range()), (1, 1..=2));
    assert_says(worst, "varies on this secret, from 1 to 2");
}

#[test]
fn a_saved_case_of_another_size_is_no_failure_of_the_search() {
    let folder = super::folder();
    std::fs::write(
        folder.join("case-1.txt"),
        "1 257 1 ".to_string() + &"A".repeat(257),
    )
    .unwrap();
    let worst = Hunt::new()
        .folder(folder)
        .games(10)
        .worst_case(faulty::keeps_256_letters, size(9, 1));
    assert_eq!(worst.unwrap().secret().size(), size(9, 1));
}

#[test]
fn the_climber_gathers_rare_replies() {
    let worst = hunt()
        .worst_case(doubts_one_reply_in_243, size(400, 3))
        .unwrap();
    assert!(worst.combos() >= 110, "{worst}");
    let mut combos = 0;
    doubts_one_reply_in_243(400, 3, &mut |combo| {
        combos += 1;
        worst.secret().damage(combo).unwrap()
    });
    assert_eq!(worst.range(), combos..=combos);
}

/// A late neighbour costs 97 at once, but leaves no room for the rare replies.
#[test]
fn the_climber_leaves_a_dead_end() {
    fn solver(n: usize, _: usize, kombo: Kombo) -> String {
        by_fives(n, 40, kombo, |block, reply| {
            reply == (37 * block + 12) % 243
        })
    }
    let worst = hunt().worst_case(solver, size(400, 3)).unwrap();
    assert!(worst.combos() >= 110, "{worst}");
}

#[test]
fn the_adaptive_controller_keeps_every_reply_ambiguous() {
    let worst = hunt()
        .games(500)
        .worst_case(by_nines, size(400, 2))
        .unwrap();
    assert_eq!(worst.combos(), 50);
}

#[test]
fn our_proven_bounds_are_reached() {
    let hunt = hunt().games(1500);
    for attacks in 1..=4 {
        let worst = hunt.worst_case(right, size(400, attacks)).unwrap();
        assert_eq!(worst.combos(), proven_bound(size(400, attacks)));
        assert!(worst.to_string().contains("no proof"), "{worst}");
    }
}

#[test]
fn within_full_score_fails_a_solver_that_is_one_over_for_one_place_of_the_neighbour() {
    let hunt = hunt().attacks(2..=2).full_score();
    let failure = hunt.run(one_over).unwrap_err();
    assert_eq!(failure.kind(), "too many combos");
    assert_says(failure.detail(), "51 combos, and 50 are allowed");
    let secret = &failure.case().unwrap().secrets()[0];
    assert_eq!(secret.to_string().find('B'), Some(317));
}

#[test]
fn a_wrong_answer_on_the_way_is_an_ordinary_shrunk_failure() {
    let failure = hunt()
        .worst_case(faulty::spoils_a_word, size(400, 3))
        .unwrap_err();
    assert_eq!(failure.case().unwrap().to_string(), "1 5 3\nABBAC");
}
