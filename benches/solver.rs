//! The solver's own time on the largest test, beside a plain loop over the same presses.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use grasshopper::game::{Secret, Size};
use grasshopper::solve;
use grasshopper::testkit::Family;
use grasshopper::testkit::draw::{generate, rng};

/// A game played in advance, so that neither side is charged for the other's work.
struct Game {
    secret: Secret,
    combos: Vec<Vec<usize>>,
    replies: Vec<usize>,
}

impl Game {
    fn play(secret: &Secret) -> Self {
        let (mut combos, mut replies) = (Vec::new(), Vec::new());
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
    let mut group = criterion.benchmark_group("largest-test");
    for attacks in 2..=4 {
        let size = Size::new(400, attacks).unwrap();
        let test = generate(Family::ALL, size, 100, &mut rng(0));
        let games: Vec<Game> = test.secrets().iter().map(Game::play).collect();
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
