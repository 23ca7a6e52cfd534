//! Chooses the next combo of the main phase. It sees only how many pools of each kind remain,
//! which is what lets the proof visit every state.

use super::design::{Design, MAX_KINDS};
use super::pattern::Phase;

/// The most values that a ladder may span. The other presses of the 400 join its digits together.
const MAX_SPAN: usize = 384;

/// The number of pools of each kind in a design.
pub type Counts = [u16; MAX_KINDS];

/// A combo, up to the choice of buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub phase: Phase,
    /// The pools that it reads in full. A wide bottom or a half takes fresh buttons besides.
    pub ladder: Counts,
}

/// The next combo, or `None` when no pool is left.
pub fn plan(design: &Design, pools: &Counts) -> Option<Shape> {
    let lowest = pools.iter().position(|&count| count > 0)?;
    let fresh = design.fresh();

    if design.kinds[lowest].digit.is_none() {
        let (mut ladder, span) = fill(design, pools, design.kinds[lowest].radix());
        ladder[lowest] = 1;
        let has_room = span <= MAX_SPAN / 2 && ladder[fresh] < pools[fresh];
        let phase = match design.half {
            Some(_) if has_room => Phase::NarrowWithHalf,
            _ => Phase::Narrow,
        };
        return Some(Shape { phase, ladder });
    }

    let (ladder, span) = fill(design, pools, 1);
    if span == MAX_SPAN || ladder == *pools || pools[fresh] < design.wide.buttons {
        let phase = Phase::Narrow;
        return Some(Shape { phase, ladder });
    }

    let mut above_bottom = *pools;
    above_bottom[fresh] -= design.wide.buttons;
    let (ladder, _) = fill(design, &above_bottom, design.wide.ladder_weight);
    let phase = Phase::Wide;
    Some(Shape { phase, ladder })
}

/// The bits and fresh buttons whose ladder from `weight` up spans the most, and that span.
///
/// A tie goes to bits, which saves fresh buttons for wide bottoms.
fn fill(design: &Design, pools: &Counts, weight: usize) -> (Counts, usize) {
    let fresh = design.fresh();
    let mut ladder = Counts::default();
    for (index, kind) in design.kinds[..fresh].iter().enumerate() {
        if kind.digit.is_some() {
            ladder[index] = pools[index].min(kind.most_per_combo);
        }
    }
    let bits_at_hand: u16 = ladder.iter().sum();

    let (mut best_span, mut bits_wanted) = (0, 0);
    let mut span_without_bits = weight;
    for fresh_buttons in 0..=pools[fresh] {
        let Some(room) = (MAX_SPAN / span_without_bits).checked_ilog2() else {
            break;
        };
        let bits = bits_at_hand.min(room as u16);
        if span_without_bits << bits > best_span {
            (best_span, bits_wanted) = (span_without_bits << bits, bits);
            ladder[fresh] = fresh_buttons;
        }
        span_without_bits *= design.attacks;
    }

    for taken in &mut ladder[..fresh] {
        *taken = bits_wanted.min(*taken);
        bits_wanted -= *taken;
    }
    (ladder, best_span)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bound is the same either way, so the proof does not see this.
    #[test]
    fn the_last_fresh_buttons_still_make_a_wide_bottom() {
        let design = Design::of(4);
        let phase_with = |fresh_buttons| {
            let mut pools = Counts::default();
            pools[design.fresh() - 1] = 20;
            pools[design.fresh()] = fresh_buttons;
            plan(design, &pools).unwrap().phase
        };
        assert_eq!([1, 2].map(phase_with), [Phase::Narrow, Phase::Wide]);
    }
}
