//! Combos that show an answer to be the secret, however it was found.

use super::Secret;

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
    let attacks = claim.size().attacks();
    if attacks == 1 {
        return Vec::new();
    }
    let mut buttons_by_attack = vec![Vec::new(); attacks];
    for (button, &attack) in claim.attacks().iter().enumerate() {
        buttons_by_attack[usize::from(attack)].push(button);
    }

    let mut combos = Vec::new();
    for (attack, buttons) in buttons_by_attack.iter().enumerate() {
        let attack_before = (attack + attacks - 1) % attacks;
        let mut combo = vec![buttons_by_attack[attack_before][0]];
        combo.extend(buttons);
        combos.push(combo);
    }
    combos
}
