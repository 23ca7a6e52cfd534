//! Which steps are tried, and in what order.

use std::ops::Range;

use super::step::{Step, Timing, retimed};
use crate::game::Size;
use crate::solver::Guard;
use crate::testkit::generate::draw::generate;
use crate::testkit::generate::rng;
use crate::testkit::generate::sizes::Sizes;
use crate::testkit::hunt::engine::stretches;
use crate::testkit::{Case, Family, Lie, Trick};

const DRAWS_PER_LENGTH: u64 = 20;

/// Fewer, since proptest stops after about a thousand steps.
const DRAWS_IN_FAMILY: u64 = 8;

type Pass = fn(&Case) -> Vec<Step>;

pub const QUICK_PASSES: usize = 10;

pub const PASSES: [Pass; QUICK_PASSES + 2] = [
    drop_games,
    drop_lies,
    |case| keep_an_end(case, 8),
    drop_attacks,
    // Plain letters come before deletions, because most deletions then give the same case.
    |case| cap_letters(case, 16),
    drop_buttons,
    |case| cap_letters(case, 1),
    swap_letters,
    lower_guard,
    soften_lies,
    |case| keep_an_end(case, usize::MAX),
    redraw_shorter,
];

/// The steps of `pass` for the case itself, and then for each of its earlier parts.
pub fn steps(pass: Pass, case: &Case) -> Vec<Step> {
    let mut steps = Vec::new();
    for step in pass(case) {
        if !case.earlier().is_empty() && matches!(step, Step::DropButtons(..)) {
            steps.push(Step::InAllAlike(Box::new(step.clone())));
        }
        steps.push(step);
    }
    for (index, earlier) in case.earlier().iter().enumerate() {
        for step in pass(earlier) {
            steps.push(Step::InEarlier(index, Box::new(step)));
        }
    }
    steps
}

fn drop_games(case: &Case) -> Vec<Step> {
    let count = case.secrets().len();
    // The last scenario is the one that failed, alone or after the one before it.
    let likely = [0..count - 1, 0..count.saturating_sub(2)];
    let mut steps = Vec::new();
    if case.games() > 2 {
        steps.push(Step::PlainGames { keeps_last: false });
        steps.push(Step::PlainGames { keeps_last: true });
    }
    steps.extend(stretches(0..case.earlier().len(), 1).map(Step::DropEarlier));
    steps.extend(likely.map(Step::DropScenarios));
    steps.extend(stretches(0..count, 1).map(Step::DropScenarios));
    steps
}

fn drop_lies(case: &Case) -> Vec<Step> {
    stretches(0..case.lies().len(), 1)
        .map(Step::DropLies)
        .collect()
}

/// Keeps only the first or the last buttons, for each length up to `longest`.
fn keep_an_end(case: &Case, longest: usize) -> Vec<Step> {
    let buttons = case.size().buttons();
    let lengths = *Size::BUTTONS.start()..=longest.min(buttons - 1);
    without_each(
        case,
        lengths.flat_map(|length| [length..buttons, 1..1 + buttons - length]),
    )
}

fn drop_buttons(case: &Case) -> Vec<Step> {
    without_each(case, stretches(1..case.size().buttons(), 1))
}

fn without_each(case: &Case, stretches: impl Iterator<Item = Range<usize>>) -> Vec<Step> {
    let timings: &[_] = match case.lies() {
        [] => &[Timing::Same],
        _ => &[Timing::Wrapped, Timing::Earlier, Timing::Same],
    };
    let steps = |dropped: Range<usize>| {
        timings
            .iter()
            .map(move |&timing| Step::DropButtons(dropped.clone(), timing))
    };
    stretches.flat_map(steps).collect()
}

fn drop_attacks(case: &Case) -> Vec<Step> {
    let attacks = case.size().attacks();
    let keeping = |kept| (1..attacks as u8).map(move |merged| Step::DropAttacks { kept, merged });
    (1..attacks).flat_map(keeping).collect()
}

/// Caps the letters of each stretch at `A`, or else at `B` or `C`.
fn cap_letters(case: &Case, shortest: usize) -> Vec<Step> {
    let mut steps = Vec::new();
    for stretch in stretches(1..case.size().buttons(), shortest) {
        for scenario in 0..case.secrets().len() {
            let caps = 0..case.size().attacks() as u8 - 1;
            steps.extend(caps.map(|cap| Step::Cap {
                scenario,
                stretch: stretch.clone(),
                cap,
            }));
        }
    }
    steps
}

fn swap_letters(case: &Case) -> Vec<Step> {
    let pairs =
        || (1..case.size().attacks() as u8).flat_map(|high| (0..high).map(move |low| [low, high]));
    let swaps = |scenario| pairs().map(move |letters| Step::Swap { scenario, letters });
    (0..case.secrets().len()).flat_map(swaps).collect()
}

fn lower_guard(case: &Case) -> Vec<Step> {
    let fewer = below(case.guard().lies() as u64).map(|lies| lies as usize);
    let guards = fewer.map(|lies| match case.guard() {
        Guard::Correct(_) => Guard::Correct(lies),
        _ => Guard::Detect(lies),
    });
    guards.map(Step::SetGuard).collect()
}

fn soften_lies(case: &Case) -> Vec<Step> {
    let softened = |(index, &lie)| softer(lie).map(move |lie| Step::SetLie(index, lie));
    case.lies().iter().enumerate().flat_map(softened).collect()
}

/// A bug may show at fewer buttons only on quite different letters, which no deletion gives.
fn redraw_shorter(case: &Case) -> Vec<Step> {
    let lengths = below(case.size().buttons() as u64);
    let mut steps = Vec::new();
    for size in lengths.flat_map(|length| Size::new(length as usize, case.size().attacks())) {
        let draws = (0..DRAWS_PER_LENGTH).map(|seed| Case {
            test: generate(Family::ALL, size, case.secrets().len(), &mut rng(seed)),
            lies: retimed(case, size, Timing::Wrapped),
            ..case.clone()
        });
        steps.extend(draws.map(Step::Replace));
    }
    steps
}

/// Secrets of `family` at the fewest buttons, and then at sizes that close in on that of `case`.
pub fn redraw_in_family(case: &Case, family: Family, sizes: &Sizes) -> Vec<Step> {
    let fewest = *sizes.buttons.start();
    let buttons = case.size().buttons();
    let closing_in = below((buttons - fewest) as u64).map(|more| fewest + more as usize);
    let mut steps = Vec::new();
    for length in (fewest..fewest + 4).chain(closing_in).chain([buttons]) {
        for size in sizes.with_buttons(length) {
            let draws = (0..DRAWS_IN_FAMILY).map(|seed| family.draw(size, seed).into());
            steps.extend(draws.map(Step::Replace));
        }
    }
    steps
}

/// The same trick on an earlier combo, and smaller tricks on the same one.
fn softer(Lie { combo, trick }: Lie) -> impl Iterator<Item = Lie> {
    let mut tricks = vec![Trick::Add(1), Trick::Add(-1)];
    let fewer = |count: u16| below(count.into()).map(|count| count as u16);
    match trick {
        Trick::Add(amount) => {
            let smaller = fewer(amount.unsigned_abs());
            tricks.extend(smaller.map(|smaller| Trick::Add(smaller as i16 * amount.signum())));
        }
        Trick::Say(damage) => tricks.extend(below(damage).map(Trick::Say)),
        Trick::Lose(lost) => tricks.extend(fewer(lost).map(Trick::Lose)),
        Trick::Set(button, to) => {
            tricks.extend(below(button as u64).map(|button| Trick::Set(button as usize, to)));
            tricks.extend((0..to).map(|to| Trick::Set(button, to)));
        }
        Trick::Replace(from, to) => tricks.extend((0..to).map(|to| Trick::Replace(from, to))),
        Trick::Vouch(times) => tricks.extend(fewer(times).map(Trick::Vouch)),
        Trick::Deny(times) => tricks.extend(fewer(times).map(Trick::Deny)),
        Trick::Exceed(lies) => tricks.extend(fewer(lies).map(Trick::Exceed)),
    }
    let earlier = below(combo as u64 - 1).map(move |before| Lie::new(before as usize + 1, trick));
    earlier.chain(tricks.into_iter().map(move |trick| Lie::new(combo, trick)))
}

/// 0, then values that close in on `value` by halves.
fn below(value: u64) -> impl Iterator<Item = u64> {
    let steps = (0..u64::BITS).map(move |halvings| value >> halvings);
    steps
        .take_while(|&step| step > 0)
        .map(move |step| value - step)
}
