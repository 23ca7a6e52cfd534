//! Builds the combo for a shape: `A`, then digits from the highest weight down, then a bottom.

use std::iter::repeat_n;

use super::design::Design;
use super::pattern::{FIRST_UNKNOWN, Pattern, Phase};
use super::planner::Shape;

/// A combo of the main phase.
#[derive(Debug)]
pub struct Ladder {
    pub pattern: Pattern,
    /// The kind of each pool that it presses, lowest first. Their keys fill the slots in order.
    pub operands: Vec<usize>,
}

impl Ladder {
    pub fn new(design: &Design, shape: &Shape) -> Self {
        let fresh = design.fresh();
        let mut pools = (shape.ladder.iter().enumerate())
            .flat_map(|(kind, &count)| repeat_n(kind, count.into()));

        let (bottom, mut operands, mut weight) = if shape.phase == Phase::Wide {
            let wide = design.wide;
            let operands = vec![fresh; wide.buttons.into()];
            (wide.notation, operands, wide.ladder_weight)
        } else {
            let lowest = pools.next().expect("a narrow combo reads a pool");
            let kind = design.kinds[lowest];
            (kind.probe, vec![lowest], kind.radix())
        };
        let bottom_keys: usize = operands.iter().map(|&kind| design.kinds[kind].keys()).sum();

        let half = (shape.phase == Phase::NarrowWithHalf).then_some((fresh, design.half, 2));
        let whole = pools.map(|kind| (kind, design.kinds[kind].digit, design.kinds[kind].radix()));
        let mut digits = Vec::new();
        for (kind, digit, radix) in half.into_iter().chain(whole) {
            digits.push(digit.expect("a carry is the lowest operand")(weight));
            operands.push(kind);
            weight *= radix;
        }

        let mut pattern = Pattern::new(shape.phase, design.attacks);
        for (rung, digit) in digits.iter().enumerate().rev() {
            pattern = pattern.then(digit, FIRST_UNKNOWN + bottom_keys + rung);
        }
        let pattern = pattern.then(bottom, FIRST_UNKNOWN);
        Self { pattern, operands }
    }
}
