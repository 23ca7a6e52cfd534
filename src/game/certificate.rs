//! Combos that show an answer to be the secret, however it was found.

use super::{MAX_PRESSES, Secret};

/// At most `S` combos that all deal 1 exactly when `claim` is the secret.
///
/// Each presses one button that is claimed for an attack, and then every button that is claimed for
/// the next. It deals 1 only if all of those are blocked. So the claims are right relative to each
/// other, and button 0 is among them. With one attack there is one secret, and no combo is needed.
///
/// ```
/// use grasshopper::game::{Secret, Size, certificate};
///
/// let size = Size::new(6, 3)?;
/// let secret = Secret::new(size, "ABCBBA")?;
/// let holds = |claim| certificate(claim).iter().all(|combo| secret.damage(combo) == Some(1));
/// let wrong = Secret::new(size, "ABCBCA")?;
/// assert!(holds(&secret) && !holds(&wrong));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn certificate(claim: &Secret) -> Vec<Vec<usize>> {
    let claims: Vec<_> = claim.attacks().iter().copied().map(Some).collect();
    let tests = partial_certificate(&claims, claim.size().attacks());
    tests.into_iter().map(|(combo, _)| combo).collect()
}

/// The most combos of a [`partial_certificate`].
pub(crate) fn most_certificate_combos(attacks: usize) -> usize {
    [0, 2, 4, 5][attacks - 1]
}

/// Combos with the damage that they all deal exactly when every one of `claims` is true.
///
/// Button 0 must be claimed as `A` and, with three attacks or more, some button as its neighbour.
/// The claimed attacks are then a stretch of the cycle.
pub(crate) fn partial_certificate(
    claims: &[Option<u8>],
    attacks: usize,
) -> Vec<(Vec<usize>, usize)> {
    let mut classes = vec![Vec::new(); attacks];
    for (button, claim) in claims.iter().enumerate() {
        claim.inspect(|&attack| classes[usize::from(attack)].push(button));
    }
    let mut tests = Vec::new();
    for (attack, class) in classes
        .iter()
        .enumerate()
        .filter(|(_, class)| attacks > 1 && !class.is_empty())
    {
        if let Some(&before) = classes[(attack + attacks - 1) % attacks].first() {
            tests.push(([&[before], &class[..]].concat(), 1));
            continue;
        }
        // Nothing is claimed that would block this class. So none of it may block another of it,
        // and each must block the next class.
        tests.push((class.clone(), class.len()));
        if let Some(&after) = classes[(attack + 1) % attacks].first() {
            for part in class.chunks(MAX_PRESSES / 2) {
                tests.push((
                    part.iter().flat_map(|&button| [button, after]).collect(),
                    part.len(),
                ));
            }
        }
    }
    tests
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;
    use crate::testkit::draw::every_secret;

    fn holds(claims: &[Option<u8>], truth: &Secret) -> bool {
        let attacks = truth.size().attacks();
        let tests = partial_certificate(claims, attacks);
        assert!(tests.len() <= most_certificate_combos(attacks));
        assert!(tests.iter().all(|(combo, _)| combo.len() <= MAX_PRESSES));
        (tests.iter()).all(|(combo, damage)| truth.damage(combo) == Some(*damage))
    }

    #[test]
    fn a_partial_certificate_holds_exactly_when_its_claims_are_true() {
        for (buttons, attacks) in [(7, 2), (7, 3), (6, 4)] {
            let truths: Vec<_> = every_secret(Size::new(buttons, attacks).unwrap()).collect();
            let choices = attacks + 1;
            for number in 0..choices.pow(buttons as u32 - 1) {
                let claim = |button: u32| (number / choices.pow(button) % choices).checked_sub(1);
                let claims = [Some(0)]
                    .into_iter()
                    .chain((0..buttons as u32 - 1).map(claim));
                let claims: Vec<_> = claims
                    .map(|claim| claim.map(|attack| attack as u8))
                    .collect();
                let has_neighbour = [1, attacks as u8 - 1]
                    .iter()
                    .any(|&n| claims.contains(&Some(n)));
                for truth in truths.iter().filter(|_| has_neighbour || attacks == 2) {
                    let mut pairs = claims.iter().zip(truth.attacks());
                    let is_true =
                        pairs.all(|(claim, &attack)| claim.is_none_or(|claim| claim == attack));
                    assert_eq!(holds(&claims, truth), is_true, "{claims:?} on {truth}");
                }
            }
        }
    }

    #[test]
    fn a_class_too_large_for_one_combo_is_tested_whole() {
        let size = Size::new(400, 4).unwrap();
        let mut claims = vec![Some(0); 400];
        claims[397..].copy_from_slice(&[Some(1), Some(2), None]);
        for (button, attack) in
            (1..397).flat_map(|button| (0..4).map(move |attack| (button, attack)))
        {
            let mut attacks: Vec<u8> = claims.iter().map(|claim| claim.unwrap_or(3)).collect();
            attacks[button] = attack;
            assert_eq!(
                holds(&claims, &Secret::from_attacks(size, attacks).unwrap()),
                attack == 0
            );
        }
    }
}
