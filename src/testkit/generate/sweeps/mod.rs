//! Tests that are laid out by how solutions work and fail. `score` and `export` draw them from one
//! fixed seed, and a hunt draws them anew for each round.

mod shapes;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::game::test_file::{SCENARIOS, Test};
use crate::game::{Secret, Size};
use crate::testkit::generate::draw::every_secret;
use crate::testkit::generate::{Choices, Rng};
use shapes::{Shape, neighbour_places};

/// Solutions read buttons in blocks. Up to this size of block, every remainder is tried.
const LARGEST_BLOCK: usize = 20;

const MOST_SCENARIOS: usize = *SCENARIOS.end();

/// No block, one block, and two blocks with each remainder.
const SMALL: RangeInclusive<usize> = *Size::BUTTONS.start()..=2 * LARGEST_BLOCK;

/// Powers of two, where narrow types and bit tricks end, and the buttons that fit one combo at four,
/// three and two presses each.
const THRESHOLDS: [usize; 6] = [64, 100, 128, 133, 200, 256];

/// A size with no more secrets than these has them all.
const FEW_SECRETS: usize = 400;

/// The tests that look for one kind of fault, from small to large.
pub struct Sweep {
    /// What it sweeps.
    pub name: &'static str,
    /// In the order of play.
    pub tests: Vec<Test>,
}

/// Every sweep, for a solution that takes so many `buttons`. The first is of the small sizes.
pub fn sweeps(buttons: &RangeInclusive<usize>, attacks: usize, rng: &mut Rng) -> [Sweep; 5] {
    let most = *buttons.end();
    let is_taken = |count: &usize| buttons.contains(count);
    let small = SMALL.filter(is_taken);
    // A solution may count all buttons, or all but the one or two that it knows.
    let around_thresholds = THRESHOLDS.into_iter().flat_map(|size| size - 1..=size + 2);
    let thresholds = around_thresholds.filter(is_taken);
    let remainders = (most.saturating_sub(LARGEST_BLOCK)..most).filter(is_taken);

    let mut dealer = Dealer::new(attacks, rng);
    // This is dealt first, since it alone needs particular secrets.
    let neighbours = dealer.neighbours(most);
    let sweep = |name, tests| Sweep { name, tests };
    [
        sweep("small", dealer.assorted(small, 50)),
        sweep("threshold", dealer.assorted(thresholds, 24)),
        sweep("remainder", dealer.assorted(remainders, 20)),
        sweep("largest", dealer.assorted([most], MOST_SCENARIOS)),
        sweep("neighbour", neighbours),
    ]
}

/// Deals secrets into tests, none twice.
pub struct Dealer<'a> {
    attacks: usize,
    rng: &'a mut Rng,
    dealt: HashSet<Secret>,
}

impl<'a> Dealer<'a> {
    /// For secrets of so many `attacks`.
    pub fn new(attacks: usize, rng: &'a mut Rng) -> Self {
        let dealt = HashSet::new();
        Self {
            attacks,
            rng,
            dealt,
        }
    }

    /// For each of `buttons`, so many scenarios that take the shapes in turn.
    pub fn assorted(
        &mut self,
        buttons: impl IntoIterator<Item = usize>,
        scenarios: usize,
    ) -> Vec<Test> {
        let mut tests = Vec::new();
        for buttons in buttons {
            let size = self.size(buttons);
            let secrets = match few_secrets(size) {
                // A global that is not reset needs a second scenario, even if there is one secret.
                Some(only) if only.len() == 1 => vec![only[0].clone(); scenarios],
                Some(all) => all,
                None => self.draw(size, Shape::assortment(size).into_iter().cycle(), scenarios),
            };
            tests.extend(self.shuffle_into_tests(secrets));
        }
        tests
    }

    /// A solution must find a neighbour of `A` before it can read the rest, and what that costs
    /// depends on where the first one is.
    fn neighbours(&mut self, buttons: usize) -> Vec<Test> {
        let size = self.size(buttons);
        let shapes = neighbour_places(size);
        let secrets = self.draw(size, shapes.iter().copied(), shapes.len());
        self.shuffle_into_tests(secrets)
    }

    fn size(&self, buttons: usize) -> Size {
        Size::new(buttons, self.attacks).expect("the sweeps keep to the limits")
    }

    /// A shape that gives a secret again loses its turn.
    fn draw(
        &mut self,
        size: Size,
        shapes: impl Iterator<Item = Shape>,
        most: usize,
    ) -> Vec<Secret> {
        let secrets = shapes.map(|shape| shape.secret(size, self.rng));
        let new = secrets.filter(|secret| self.dealt.insert(secret.clone()));
        new.take(most).collect()
    }

    /// What one scenario leaves behind does most harm to one that is unlike it.
    fn shuffle_into_tests(&mut self, mut secrets: Vec<Secret>) -> Vec<Test> {
        self.rng.shuffle(&mut secrets);
        let batches = secrets.chunks(MOST_SCENARIOS);
        batches.map(|batch| Test::new(batch.to_vec())).collect()
    }
}

/// Every secret of `size`, if there are few.
fn few_secrets(size: Size) -> Option<Vec<Secret>> {
    let secrets: Vec<Secret> = every_secret(size).take(FEW_SECRETS + 1).collect();
    (secrets.len() <= FEW_SECRETS).then_some(secrets)
}
