//! Clocks with an increment.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::Color;

const MAX_MINUTES: u16 = 600;
const MAX_INCREMENT: u16 = 600;

/// Each side's time, written `5+3`: minutes for the game, and seconds more after each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeControl {
    pub minutes: u16,
    pub increment: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected a clock such as 5+3: 1 to {MAX_MINUTES} minutes, and up to {MAX_INCREMENT} seconds a move"
)]
pub struct ParseTimeControlError;

impl FromStr for TimeControl {
    type Err = ParseTimeControlError;

    fn from_str(text: &str) -> Result<Self, ParseTimeControlError> {
        let (minutes, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (minutes.trim().parse(), increment.trim().parse()) {
            (Ok(minutes @ 1..=MAX_MINUTES), Ok(increment @ ..=MAX_INCREMENT)) => {
                Ok(Self { minutes, increment })
            }
            _ => Err(ParseTimeControlError),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.minutes, self.increment)
    }
}

/// Both clocks, as they stood after the last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    remaining: [Duration; 2],
    pub increment: Duration,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        let remaining = [Duration::from_secs(60 * u64::from(control.minutes)); 2];
        Self { remaining, increment: Duration::from_secs(control.increment.into()) }
    }

    pub fn remaining(&self, color: Color) -> Duration {
        self.remaining[color as usize]
    }

    /// The clocks after a move that took `used`; `None` if the mover's time ran out first.
    pub fn after_move(mut self, mover: Color, used: Duration) -> Option<Self> {
        let left = self.remaining(mover).checked_sub(used).filter(|left| !left.is_zero())?;
        self.remaining[mover as usize] = left + self.increment;
        Some(self)
    }

    pub fn run_out(&mut self, color: Color) {
        self.remaining[color as usize] = Duration::ZERO;
    }

    /// The side that has lost on time.
    pub fn flagged(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.remaining(color).is_zero())
    }
}
