//! The proof of the worst case: an exhaustive search over the solver's own planner, ladders,
//! tables and opener, for every `N`.
//!
//! A game is some scouts in which every press hits, one path through the opener's tree, and then
//! the main phase from the pools that these leave. The bound is the longest such game.
//! False replies change nothing: the solver stops at a reply that leaves these paths.
//!
//! It does not cover the matching of pools to real buttons in `scouting` and `reading`. The tests
//! that play whole games do.

mod main_phase;
mod opening;

use super::design::{Design, Kind, Opener, WideBottom};
use super::pattern::Pattern;
use super::proven_bound;
use crate::game::{MAX_PRESSES, Size};
use main_phase::MainPhase;
use opening::Openings;

/// Why a design is not proven.
type Flaw = String;

/// Shows that the longest game is [`proven_bound`], for each `N` up to `most_buttons`.
fn prove(design: &Design, most_buttons: usize) -> Result<(), Flaw> {
    let openings = Openings::check(design)?;
    let mut main_phase = MainPhase::new(design);
    let (mut longest_games, mut bounds) = (Vec::new(), Vec::new());
    for buttons in 4..=most_buttons {
        let mut longest = 0;
        for (combos, pools) in openings.endings(buttons) {
            longest = longest.max(combos + main_phase.worst(pools)?);
        }
        longest_games.push(longest);
        bounds.push(proven_bound(Size::new(buttons, design.attacks).unwrap()));
    }
    if longest_games == bounds {
        return Ok(());
    }
    let reach = |combos| {
        3 + longest_games
            .iter()
            .take_while(|&&game| game <= combos)
            .count()
    };
    let table: Vec<_> = (0..=*longest_games.iter().max().unwrap())
        .map(reach)
        .collect();
    Err(format!(
        "the stored bounds differ: REACH would be {table:?}"
    ))
}

fn check_length(pattern: &Pattern) -> Result<(), Flaw> {
    match pattern.presses() {
        ..=MAX_PRESSES => Ok(()),
        presses => Err(format!("{presses} presses in {pattern:?}")),
    }
}

#[test]
fn bound_holds_for_two_attacks() {
    assert_eq!(prove(Design::of(2), 400), Ok(()));
}

#[test]
fn bound_holds_for_three_attacks() {
    assert_eq!(prove(Design::of(3), 400), Ok(()));
}

#[test]
fn bound_holds_for_four_attacks() {
    assert_eq!(prove(Design::of(4), 400), Ok(()));
}

#[track_caller]
fn assert_refuted(design: Design, reason: &str) {
    let flaw = prove(&design, 60).unwrap_err();
    assert!(flaw.contains(reason), "{flaw}");
}

fn with_ladder_weight(attacks: usize, ladder_weight: usize) -> Design {
    let design = *Design::of(attacks);
    let wide = WideBottom {
        ladder_weight,
        ..design.wide
    };
    Design { wide, ..design }
}

#[test]
fn a_changed_ladder_weight_is_refuted() {
    assert_refuted(with_ladder_weight(2, 2), "is not decoded");
    // These still decode, but take more combos than the bound promises.
    assert_refuted(with_ladder_weight(2, 4), "bounds differ");
    assert_refuted(with_ladder_weight(3, 13), "bounds differ");
    assert_refuted(with_ladder_weight(4, 5), "bounds differ");
}

#[test]
fn a_digit_with_a_wrong_weight_is_refuted() {
    let design = *Design::of(3);
    let mut kinds: Vec<Kind> = design.kinds.to_vec();
    kinds[0].digit = Some(|k| format!("a{k} B A"));
    let kinds = kinds.leak();
    assert_refuted(Design { kinds, ..design }, "is not exact");
}

fn with_opener(change: impl FnOnce(&mut Opener)) -> Design {
    let mut design = *Design::of(3);
    change(design.opener.as_mut().unwrap());
    design
}

#[test]
fn a_401st_press_is_refuted() {
    let scout = "a100 A201 b25 A50 c6 A12 d A e A f A";
    assert_refuted(with_opener(|opener| opener.scout = scout), "401 presses");
}

#[test]
fn an_opener_that_can_miss_its_neighbour_is_refuted() {
    let blind = with_opener(|opener| opener.follow_up = |_| "d A".into());
    assert_refuted(blind, "names no neighbour");
    assert_refuted(with_opener(|opener| opener.stride = 7), "skips a neighbour");
}
