//! What the player can choose, in the settings file and in the options dialog.

use std::fmt;
use std::str::FromStr;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::setup::Variant;
use super::{Rules, Size};
use crate::ui::{Answers, Form};

pub type Level = UpTo<10>;
pub type Pieces = UpTo<99>;

/// A whole number from 1 to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct UpTo<const MAX: u8>(u8);

impl<const MAX: u8> UpTo<MAX> {
    pub fn get(self) -> usize {
        self.0.into()
    }
}

impl<const MAX: u8> TryFrom<i64> for UpTo<MAX> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let number = u8::try_from(number).ok().filter(|number| (1..=MAX).contains(number));
        number.map(Self).ok_or_else(|| format!("expected a number from 1 to {MAX}"))
    }
}

impl<const MAX: u8> FromStr for UpTo<MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<i64>().unwrap_or(0).try_into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum BoardSize {
    #[default]
    Fit,
    Fixed(Size),
}

impl FromStr for BoardSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.eq_ignore_ascii_case("fit") {
            true => Ok(Self::Fit),
            false => text.parse().map(Self::Fixed).map_err(|cause| format!("{cause}, or \"fit\"")),
        }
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
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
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
        }
    }
}

impl Options {
    /// The game that these options ask for, where `fitted` is the board that fills the window.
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
        }
    }

    pub fn add_fields(&self, form: Form) -> Form {
        let colours = Background::value_variants().iter().filter_map(Background::to_possible_value);
        let size = if self.size == BoardSize::Fit { String::new() } else { self.size.to_string() };
        form.choice("Level", 1..=10, self.level.get() - 1)
            .note(
                "Higher is faster, has more obstacles and scores more. New rules start a new game.",
            )
            .choice(
                "Background",
                colours.map(|c| c.get_name().to_owned()),
                self.background as usize,
            )
            .note("The colour of the board. The game goes on.")
            .switch("Pass through itself", self.pass_through)
            .note("The snake may cross its own body.")
            .switch("Wrap-around walls", self.wrap)
            .note("Leave by one edge and come back by the other.")
            .switch("Obstacles", self.obstacles)
            .note("Red squares to steer round.")
            .text("Board size", &size, "fit the window")
            .note("Type WxH, such as 30x18, or leave it empty to fit the window. Each size has its own high scores.")
            .choice("Pieces of food", 1..=99, self.food.get() - 1)
            .note("How many are on the board at once.")
    }

    pub fn from_answers(answers: &Answers) -> Result<Self, String> {
        let size = match answers.text("Board size") {
            "" => BoardSize::Fit,
            typed => typed.parse().map_err(|cause| format!("Board size: {cause}."))?,
        };
        Ok(Self {
            level: answers.text("Level").parse()?,
            background: Background::from_str(answers.text("Background"), true)?,
            pass_through: answers.switch("Pass through itself"),
            wrap: answers.switch("Wrap-around walls"),
            obstacles: answers.switch("Obstacles"),
            size,
            food: answers.text("Pieces of food").parse()?,
        })
    }
}

pub fn parse_switch(text: &str) -> Result<bool, String> {
    match text.to_lowercase().as_str() {
        "on" | "yes" | "true" => Ok(true),
        "off" | "no" | "false" => Ok(false),
        _ => Err("expected on or off".to_owned()),
    }
}
