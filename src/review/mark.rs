//! The grades that a review gives to moves.

use crate::text::Tone;

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Best,
    Good,
    Mistake,
    Blunder,
}

impl Mark {
    pub const ALL: [Self; 4] = [Self::Best, Self::Good, Self::Mistake, Self::Blunder];

    pub fn name(self) -> &'static str {
        ["best", "good", "mistake", "blunder"][self as usize]
    }

    pub fn sign(self) -> &'static str {
        ["★", "+", "?", "??"][self as usize]
    }

    /// The sign, and the name too if `width` characters hold both.
    pub fn label(self, width: usize) -> String {
        match self.sign().chars().count() + 1 + self.name().len() <= width {
            true => format!("{} {}", self.sign(), self.name()),
            false => self.sign().to_owned(),
        }
    }

    pub fn tone(self) -> Tone {
        [Tone::Good, Tone::Heading, Tone::Warning, Tone::Error][self as usize]
    }
}
