//! When a correcting solver steps, certifies, rewinds and stops. It knows nothing of buttons, which
//! lets the proof play every game against it.
//!
//! Each step puts a *frame* on a stack, and the top frame is then certified. A setback shows that
//! one more lie was told. A wrong answer needs one lie to go wrong, and one more for each frame that
//! then passes its certificate.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ledger {
    /// The frames on the stack.
    pub height: usize,
    /// The height at which every button is read. Steps above it play no combo.
    steps: usize,
    /// The lies that may be told besides those that have shown.
    spare_lies: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Step,
    Certify,
    Answer,
    GiveUp,
}

impl Ledger {
    pub fn new(steps: usize, lies: usize) -> Self {
        Self {
            height: 0,
            steps,
            spare_lies: lies,
        }
    }

    /// A step is over, with a new frame or at an impossible reply.
    pub fn stepped(&mut self, has_frame: bool) -> Task {
        if !has_frame {
            return self.set_back();
        }
        self.height += 1;
        Task::Certify
    }

    pub fn certified(&mut self, holds: bool) -> Task {
        if !holds {
            self.height -= 1;
            return self.set_back();
        }
        let complete_frames = (self.height + 1).saturating_sub(self.steps);
        if complete_frames >= self.spare_lies.max(1) {
            Task::Answer
        } else {
            Task::Step
        }
    }

    /// The top frame is certified again, since a wrong one can make true replies impossible.
    fn set_back(&mut self) -> Task {
        let Some(spare_lies) = self.spare_lies.checked_sub(1) else {
            return Task::GiveUp;
        };
        self.spare_lies = spare_lies;
        if self.height == 0 {
            Task::Step
        } else {
            Task::Certify
        }
    }
}
