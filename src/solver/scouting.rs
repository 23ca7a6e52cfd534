//! The first phase of a game: move a window along the buttons until the opener names a neighbour.

use super::design::Design;
use super::facts::{Names, Possible};
use super::opener::{Branch, Facts, FollowUp, Tree};
use super::pattern::{Buttons, FIRST_UNKNOWN, Question};
use crate::game::Size;

/// The buttons that the digits press as `A` and `B`, and the names under which they are those.
#[derive(Clone, Copy, Debug)]
pub struct Anchors {
    pub a: u16,
    pub b: u16,
    pub names: Names,
}

impl Anchors {
    fn new(neighbour: u16, names: Names) -> Self {
        let (a, b) = match names {
            Names::Same => (0, neighbour),
            Names::Rotated => (neighbour, 0),
        };
        Self { a, b, names }
    }
}

#[derive(Clone, Debug)]
pub struct Scouting {
    tree: Option<&'static Tree>,
    window_start: usize,
    follow_up: Option<&'static FollowUp>,
    /// What is known of each button.
    pub facts: Vec<Possible>,
    /// Set once the main phase can start.
    pub anchors: Option<Anchors>,
}

impl Scouting {
    pub fn new(size: Size) -> Self {
        let tree = Tree::cached(Design::of(size.attacks()));
        let mut facts = vec![Possible::any(size.attacks()); size.buttons()];
        facts[0] = Possible::only(0);
        Self {
            tree,
            window_start: 1,
            follow_up: None,
            facts,
            // A design with no opener never presses `B`.
            anchors: tree.is_none().then(|| Anchors::new(0, Names::Same)),
        }
    }

    /// The next combo, or `None` once a neighbour is found or the buttons have run out.
    pub fn ask(&self) -> Option<Question> {
        let tree = self.tree?;
        if self.anchors.is_some() || self.window_start >= self.facts.len() {
            return None;
        }
        // Button 0 is `A`, and also pads a window that runs past the last button.
        let mut buttons = Buttons::default();
        let unread = self.window_start as u16..self.facts.len() as u16;
        for (slot, button) in buttons[FIRST_UNKNOWN..].iter_mut().zip(unread) {
            *slot = button;
        }
        let pattern = self.follow_up.map_or(&tree.scout, |next| &next.pattern);
        Some(Question { pattern, buttons })
    }

    /// Learns from the reply to `question`. `None` if no secret gives it.
    pub fn hear(&mut self, question: &Question, damage: usize) -> Option<()> {
        let tree = self.tree?;
        let window = &question.buttons[FIRST_UNKNOWN..];
        // The tree treats padding as unknown, so some of its leaves deny that button 0 is `A`.
        let fits = |leaf: &&Facts| {
            let mut places = window.iter().zip(&leaf.0);
            places.all(|(&button, learnt)| button != 0 || learnt.allows(0))
        };
        let leaf = match self.follow_up.take() {
            Some(follow_up) => follow_up.leaf(damage)?,
            None => match tree.branch(damage)? {
                Branch::Leaf(leaf) => leaf,
                Branch::FollowUp(follow_up) => {
                    // A follow-up that cannot end well could be one combo more than the bound.
                    follow_up.leaves().find(fits)?;
                    self.follow_up = Some(follow_up);
                    return Some(());
                }
            },
        };
        let leaf = Some(leaf).filter(fits)?;
        for (known, &learnt) in self.facts[self.window_start..].iter_mut().zip(&leaf.0) {
            *known = learnt;
        }
        let neighbour = leaf.neighbour(tree.scout.attacks);
        self.anchors = neighbour.map(|(place, names)| Anchors::new(window[place], names));
        self.window_start += tree.opener.stride;
        Some(())
    }
}
