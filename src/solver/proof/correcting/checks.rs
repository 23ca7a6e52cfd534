//! The checks say what the ledger takes them to say, and fit in a combo.

use std::ops::Range;

use crate::game::{MAX_PRESSES, Size};
use crate::solver::attacks::{A, Anchors, AttackSet, Naming};
use crate::solver::guard::batches::Batches;
use crate::solver::guard::checks::{self, Check};
use crate::solver::guard::ledger::MOST_SEARCHED;
use crate::solver::row::{Row, extended};

/// Button 1 is the neighbour, and the buttons to test follow it.
const FIRST_TESTED: usize = 2;

/// Every way to give attacks to so many `tested` buttons, after button 0 and a true neighbour.
fn assignments(tested: usize, attacks: usize, naming: Naming) -> Vec<Vec<u8>> {
    let spell_out = |row: Row| {
        let mut attack_of = vec![A, naming.neighbour_attack(attacks)];
        attack_of.extend((0..tested).map(|place| row.attack(place)));
        attack_of
    };
    let rows = extended(vec![Row::BLANK], 0..tested, attacks);
    rows.into_iter().map(spell_out).collect()
}

/// What the solver claims, beside what is so.
#[derive(Debug)]
struct Trial<'a> {
    attacks: usize,
    anchors: Anchors,
    claims: &'a [u8],
    truth: &'a [u8],
}

impl Trial<'_> {
    fn fails(&self, check: &Check, buttons: Range<usize>) -> bool {
        let combo = check.combo(buttons, self.claims, self.attacks, self.anchors);
        combo.damage(self.truth, self.attacks) != combo.damage(self.claims, self.attacks)
    }

    fn assert_sound(&self) {
        let tested = FIRST_TESTED..self.claims.len();
        let mut checks = checks::of(self.attacks).iter();
        let Some(failed) = checks.find(|check| self.fails(check, tested.clone())) else {
            assert_eq!(self.claims, self.truth, "{self:?}");
            return;
        };
        let mut culprits = tested.clone().collect::<Vec<usize>>();
        culprits.retain(|&button| self.fails(failed, button..button + 1));
        for &button in &culprits {
            assert_ne!(self.claims[button], self.truth[button], "{self:?}");
        }
        for start in tested.clone() {
            for part in (start + 1..=tested.end).map(|end| start..end) {
                let has_culprit = culprits.iter().any(|button| part.contains(button));
                assert_eq!(self.fails(failed, part), has_culprit, "{self:?}");
            }
        }
    }
}

#[test]
fn only_true_claims_pass_and_the_first_check_that_fails_leads_to_a_wrong_one() {
    for (attacks, tested) in [(2, 6), (3, 4), (4, 4)] {
        for naming in [Naming::Same, Naming::Rotated] {
            let anchors = match attacks {
                2 => Anchors::WITHOUT_NEIGHBOUR,
                _ => Anchors::new(1, naming),
            };
            let assignments = assignments(tested, attacks, naming);
            for claims in &assignments {
                for truth in &assignments {
                    let trial = Trial {
                        attacks,
                        anchors,
                        claims,
                        truth,
                    };
                    trial.assert_sound();
                }
            }
        }
    }
}

#[test]
fn every_press_of_a_scan_hits_exactly_when_there_is_no_neighbour() {
    for attacks in [3, 4] {
        let quiet = AttackSet::without_neighbours(attacks);
        for truth in assignments(5, attacks, Naming::Same) {
            let combo = checks::quiet(FIRST_TESTED..truth.len());
            let all_hit = combo.damage(&truth, attacks) == combo.presses();
            let scanned = &truth[FIRST_TESTED..];
            assert_eq!(all_hit, scanned.iter().all(|&each| quiet.contains(each)));
        }
    }
}

#[test]
fn the_longest_checks_and_scans_fit_in_a_combo() {
    for attacks in 2..=4 {
        let size = Size::new(400, attacks).unwrap();
        let batches = Batches::of(size);
        let scan = checks::quiet(batches.buttons_in(0..MOST_SEARCHED));
        assert!(scan.presses() <= MAX_PRESSES);

        // A button's presses depend on its own claim alone, so the longest has all claims alike.
        let group = batches.buttons_in(batches.shape.batches_of(0));
        for claim in 0..attacks as u8 {
            let claims = vec![claim; size.buttons()];
            for check in checks::of(attacks) {
                let anchors = Anchors::WITHOUT_NEIGHBOUR;
                let combo = check.combo(group.clone(), &claims, attacks, anchors);
                assert!(combo.presses() <= MAX_PRESSES);
            }
        }
    }
}
