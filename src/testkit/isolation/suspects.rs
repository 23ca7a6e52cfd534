//! The earlier games that a failure is most likely to need.

use std::cell::RefCell;

use crate::game::Size;
use crate::testkit::{Case, Family};

thread_local! {
    static LAST_PASSED: RefCell<Option<Case>> = const { RefCell::new(None) };
    /// It may have left a lock held or poisoned.
    static FIRST_FAILED: RefCell<Option<Case>> = const { RefCell::new(None) };
}

/// Notes a case that has just passed.
pub fn remember(case: Case) {
    LAST_PASSED.set(Some(case));
}

/// Notes a case that fails alone.
pub(super) fn remember_failed(case: &Case) {
    FIRST_FAILED.with_borrow_mut(|first| *first = first.take().or_else(|| Some(case.clone())));
}

/// What a cache could confuse with `case`, the case itself, the largest and the smallest games, and
/// what was really played before it.
pub(super) fn suspects(case: &Case) -> Vec<Case> {
    let games_of = |buttons| {
        let sizes = Size::ATTACKS.flat_map(move |attacks| Size::new(buttons, attacks));
        sizes.map(|size| Case::from(Family::Random.draw(size, 0)))
    };
    let extremes = [*Size::BUTTONS.start(), *Size::BUTTONS.end()].map(games_of);
    let played = [&LAST_PASSED, &FIRST_FAILED].map(|kept| kept.with_borrow(Clone::clone));
    let similar = games_of(case.size().buttons()).chain([case.clone()]);
    similar
        .chain(extremes.into_iter().flatten())
        .chain(played.into_iter().flatten())
        .collect()
}
