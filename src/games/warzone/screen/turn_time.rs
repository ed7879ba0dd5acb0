//! The time for a turn at a table: as it is chosen, and as it runs out.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::text::excerpt;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
const UNITS: [(char, u64); 4] = [('d', DAY), ('h', HOUR), ('m', MINUTE), ('s', 1)];
const MAX_DAYS: u64 = 30;

/// Written as `none`, or as a number with its unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TurnTime {
    /// 0 is no limit.
    pub seconds: u64,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "\"{0}\" is no time for a turn; expected none, or up to {MAX_DAYS}d as in 90s, 5m, 12h or 2d"
)]
pub struct ParseTurnTimeError(String);

impl TurnTime {
    /// Those that the new-game dialog offers.
    pub fn usual() -> [Self; 8] {
        [0, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, DAY, 3 * DAY]
            .map(|seconds| Self { seconds })
    }
}

impl FromStr for TurnTime {
    type Err = ParseTurnTimeError;

    fn from_str(typed: &str) -> Result<Self, ParseTurnTimeError> {
        let text = typed.trim().to_lowercase();
        if matches!(text.as_str(), "none" | "0") {
            return Ok(Self::default());
        }
        let seconds = UNITS.into_iter().find_map(|(letter, unit)| {
            text.strip_suffix(letter)?.trim_end().parse::<u64>().ok()?.checked_mul(unit)
        });
        let seconds = seconds.filter(|&seconds| seconds <= MAX_DAYS * DAY);
        seconds
            .map(|seconds| Self { seconds })
            .ok_or_else(|| ParseTurnTimeError(excerpt(typed).to_string()))
    }
}

impl fmt::Display for TurnTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match UNITS.into_iter().find(|&(_, unit)| self.seconds.is_multiple_of(unit)) {
            Some((letter, unit)) if self.seconds > 0 => {
                write!(f, "{}{letter}", self.seconds / unit)
            }
            _ => f.write_str("none"),
        }
    }
}

impl TryFrom<String> for TurnTime {
    type Error = ParseTurnTimeError;

    fn try_from(text: String) -> Result<Self, ParseTurnTimeError> {
        text.parse()
    }
}

impl From<TurnTime> for String {
    fn from(time: TurnTime) -> Self {
        time.to_string()
    }
}

/// What is left of a turn, shown in seconds for the last hour and in minutes before that.
#[derive(Clone, Copy)]
pub struct Countdown(pub Duration);

impl Countdown {
    /// Rounded up, so that it shows 0:00 only once the time is up.
    fn seconds(self) -> u64 {
        self.0.as_secs() + u64::from(self.0.subsec_nanos() > 0)
    }

    pub fn is_urgent(self) -> bool {
        self.seconds() <= MINUTE / 4
    }

    /// How soon it will read differently.
    pub fn next_change(self) -> Option<Duration> {
        let seconds = self.seconds();
        let shown = if seconds >= HOUR { seconds - seconds % MINUTE } else { seconds };
        Some(self.0 - Duration::from_secs(shown.checked_sub(1)?))
    }
}

impl fmt::Display for Countdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seconds() {
            seconds @ HOUR.. => write!(f, "{}h{:02}", seconds / HOUR, seconds % HOUR / MINUTE),
            seconds => write!(f, "{}:{:02}", seconds / MINUTE, seconds % MINUTE),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_needs_its_unit() {
        for (typed, written) in [("90s", "90s"), (" 120 S", "2m"), ("48h", "2d"), ("None", "none")]
        {
            assert_eq!(typed.parse::<TurnTime>().unwrap().to_string(), written);
        }
        for typed in ["", "5", "-1m", "31d", "1.5h", "99999999999999999999d"] {
            assert!(typed.parse::<TurnTime>().is_err(), "{typed}");
        }
    }

    #[test]
    fn a_countdown_wakes_just_when_it_changes() {
        for (milliseconds, shown, next) in
            [(7_230_500, "2h00", "1h59"), (3_600_000, "1h00", "59:59"), (400, "0:01", "0:00")]
        {
            let left = Countdown(Duration::from_millis(milliseconds));
            let later = left.0 - left.next_change().unwrap();
            assert_eq!(left.to_string(), shown);
            assert_eq!(Countdown(later + Duration::from_millis(1)).to_string(), shown);
            assert_eq!(Countdown(later).to_string(), next);
        }
        assert_eq!(Countdown(Duration::ZERO).next_change(), None);
    }
}
