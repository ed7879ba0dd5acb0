//! What the player can choose, and the variant of the game that follows from it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::rules::{Rules, Size, SnakeError};

/// The time of a step at each level.
const STEP_MILLISECONDS: [u64; 10] = [200, 170, 145, 125, 105, 90, 78, 66, 56, 48];
/// With `speed_up`, each meal leaves this much of the time of a step, down to the least share.
const SPEED_UP_FACTOR: f64 = 0.985;
const LEAST_STEP_SHARE: f64 = 0.5;
/// Small enough for a meal every second or two, and for eyes in a window of 120x40.
const ARCADE_RULES: Rules = Rules { food: 3, ..Rules::new(Size::fixed(28, 16)) };

/// Why some text is not a value of an option.
#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error("expected a number from 1 to {max}")]
    OutOfRange { max: u8 },
    #[error("{0}, or \"fit\"")]
    NotASize(SnakeError),
    #[error("expected on or off")]
    NotASwitch,
}

pub type Level = UpTo<10>;
pub type Wins = UpTo<9>;
pub type Pieces = UpTo<99>;

/// A whole number from 1 to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct UpTo<const MAX: u8>(u8);

impl<const MAX: u8> UpTo<MAX> {
    /// For a number that is written in the program.
    pub const fn fixed(number: u8) -> Self {
        assert!(1 <= number && number <= MAX);
        Self(number)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=MAX).map(Self)
    }

    pub fn get(self) -> usize {
        self.0.into()
    }
}

impl Level {
    pub fn step_time(self) -> Duration {
        Duration::from_millis(STEP_MILLISECONDS[self.get() - 1])
    }
}

impl<const MAX: u8> TryFrom<i64> for UpTo<MAX> {
    type Error = OptionError;

    fn try_from(number: i64) -> Result<Self, OptionError> {
        let number = u8::try_from(number).ok().filter(|number| (1..=MAX).contains(number));
        number.map(Self).ok_or(OptionError::OutOfRange { max: MAX })
    }
}

impl<const MAX: u8> FromStr for UpTo<MAX> {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        text.parse::<i64>().unwrap_or(0).try_into()
    }
}

/// A size, or whatever fills the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum BoardSize {
    #[default]
    Fit,
    Fixed(Size),
}

impl FromStr for BoardSize {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        if text.eq_ignore_ascii_case("fit") {
            return Ok(Self::Fit);
        }
        text.parse().map(Self::Fixed).map_err(OptionError::NotASize)
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fit => f.write_str("fit"),
            Self::Fixed(size) => size.fmt(f),
        }
    }
}

impl TryFrom<String> for BoardSize {
    type Error = OptionError;

    fn try_from(text: String) -> Result<Self, OptionError> {
        text.parse()
    }
}

impl From<BoardSize> for String {
    fn from(size: BoardSize) -> Self {
        size.to_string()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Background {
    #[default]
    Black,
    #[serde(alias = "gray")]
    #[value(alias = "gray")]
    Grey,
    Blue,
    Green,
    Purple,
    Sand,
    White,
}

/// The `[snake]` section of the settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub level: Level,
    pub background: Background,
    pub pass_through: bool,
    pub wrap: bool,
    pub obstacles: bool,
    pub size: BoardSize,
    pub food: Pieces,
    pub bonus: bool,
    pub speed_up: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: UpTo(3),
            background: Background::default(),
            pass_through: false,
            wrap: false,
            obstacles: true,
            size: BoardSize::Fit,
            food: UpTo(1),
            bonus: false,
            speed_up: false,
        }
    }
}

impl Options {
    /// The classic game that these options ask for, where `fitted` is the board that fills the window.
    pub fn variant(&self, fitted: Size) -> Variant {
        let size = match self.size {
            BoardSize::Fit => fitted,
            BoardSize::Fixed(size) => size,
        };
        let rules = Rules::new(size).with_wrap(self.wrap).with_pass_through(self.pass_through);
        Variant {
            rules: rules.with_food(self.food.get()),
            level: self.level,
            obstacles: self.obstacles,
            bonus: self.bonus,
            speed_up: self.speed_up,
        }
    }

    pub fn arcade(&self) -> Variant {
        Variant::arcade(self.level, self.speed_up)
    }

    /// Whether the options that only the classic game has are the same.
    pub fn has_classic_rules_of(&self, other: Self) -> bool {
        let Self { level, speed_up, background, .. } = *self;
        *self == Self { level, speed_up, background, ..other }
    }
}

/// The options that shape a game. Each variant has its own high scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub rules: Rules,
    pub level: Level,
    pub obstacles: bool,
    pub bonus: bool,
    pub speed_up: bool,
}

impl Variant {
    /// The default game, which is the same in every window.
    pub fn arcade(level: Level, speed_up: bool) -> Self {
        Self { rules: ARCADE_RULES, level, obstacles: true, bonus: true, speed_up }
    }

    pub fn is_arcade(&self) -> bool {
        *self == Self::arcade(self.level, self.speed_up)
    }

    /// The time of a step after so many meals.
    pub fn step_time(&self, meals: u32) -> Duration {
        if !self.speed_up {
            return self.level.step_time();
        }
        self.level.step_time().mul_f64(SPEED_UP_FACTOR.powf(meals.into()).max(LEAST_STEP_SHARE))
    }

    pub fn points_for_food(&self) -> u64 {
        10 * self.level.get() as u64
    }
}

/// Names the table of high scores, so it must not change.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules { size, wrap, pass_through, food } = self.rules;
        write!(f, "size {size}, level {}, food {food}", self.level.get())?;
        [("obstacles", self.obstacles), ("wrap", wrap), ("pass-through", pass_through)]
            .into_iter()
            .try_for_each(|(name, on)| write!(f, ", {name} {}", if on { "on" } else { "off" }))?;
        // Older tables do not name these two.
        let mut newer = [("bonus", self.bonus), ("speed-up", self.speed_up)].into_iter();
        newer.try_for_each(|(name, on)| if on { write!(f, ", {name} on") } else { Ok(()) })
    }
}

pub fn parse_switch(text: &str) -> Result<bool, OptionError> {
    match text.to_lowercase().as_str() {
        "on" | "yes" | "true" => Ok(true),
        "off" | "no" | "false" => Ok(false),
        _ => Err(OptionError::NotASwitch),
    }
}
