//! The solver's own time on the largest tests, beside a plain loop over the same presses.
//!
//! It leaves out growing the shared tree of positions, which the first games of a process pay for.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use grasshopper::game::{Secret, Size};
use grasshopper::solve;
use grasshopper::testkit::Family;

/// A game played in advance, so that neither side is charged for the other's work.
struct Game {
    secret: Secret,
    combos: Vec<Vec<usize>>,
    replies: Vec<usize>,
}

impl Game {
    fn play(secret: &Secret) -> Self {
        let mut combos = Vec::new();
        let mut replies = Vec::new();
        solve(400, secret.size().attacks(), |combo| {
            combos.push(combo.to_vec());
            replies.push(secret.damage(combo).unwrap());
            replies[replies.len() - 1]
        })
        .unwrap();
        let secret = secret.clone();
        Self {
            secret,
            combos,
            replies,
        }
    }

    fn solve_again(&self) {
        let mut replies = self.replies.iter();
        let answer = solve(400, self.secret.size().attacks(), |combo| {
            black_box(combo);
            *replies.next().unwrap()
        });
        assert_eq!(answer.as_ref(), Ok(&self.secret));
    }

    fn press_by_press(&self) {
        for (combo, &reply) in self.combos.iter().zip(&self.replies) {
            assert_eq!(self.secret.damage(combo), Some(reply));
        }
    }
}

fn largest_test(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("largest-games");
    group.sample_size(20);
    for attacks in 2..=4 {
        let size = Size::new(400, attacks).unwrap();
        // More games than one test has, so that the tree does not all stay in the nearest cache.
        let secrets = (0..1000).zip(Family::ALL.iter().cycle());
        let games: Vec<Game> = secrets
            .map(|(seed, family)| Game::play(&family.draw(size, seed)))
            .collect();
        group.bench_function(BenchmarkId::new("solver", attacks), |bencher| {
            bencher.iter(|| games.iter().for_each(Game::solve_again));
        });
        group.bench_function(BenchmarkId::new("press-by-press", attacks), |bencher| {
            bencher.iter(|| games.iter().for_each(Game::press_by_press));
        });
    }
}

criterion_group!(benches, largest_test);
criterion_main!(benches);
