//! The rules of a game, who sits where, and who starts.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::computer::Level;
use super::rules::{GridSize, MAX_PLAYERS, Rules, RulesError};
use crate::session::Seat;
use crate::text::{excerpt, words};

/// Why a line of a setup cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(
        "\"{}\" is no player; expected one of {}",
        excerpt(.0),
        Player::all().map(Player::name).collect::<Vec<_>>().join(", ")
    )]
    Player(String),
    #[error("\"{}\" is no colour; expected red, yellow or green", excerpt(.0))]
    Colour(String),
    #[error(
        "found \"{}\"; expected \"connect N\", \"size WxH\", a colour and its player, or \"first COLOUR\"",
        excerpt(.0)
    )]
    UnknownLine(String),
}

/// The colour of a player's discs. Play goes round in this order, whoever starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Red,
    Yellow,
    Green,
}

impl Colour {
    pub const ALL: [Self; MAX_PLAYERS] = [Self::Red, Self::Yellow, Self::Green];

    pub fn name(self) -> &'static str {
        ["Red", "Yellow", "Green"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|colour| colour.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Who plays a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub enum Player {
    Human,
    Computer(Level),
}

impl Player {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Human].into_iter().chain(Level::ALL.iter().copied().map(Self::Computer))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Computer(level) => level.name(),
        }
    }
}

impl FromStr for Player {
    type Err = SetupError;

    fn from_str(name: &str) -> Result<Self, SetupError> {
        Self::all()
            .find(|player| player.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| SetupError::Player(name.to_owned()))
    }
}

impl TryFrom<String> for Player {
    type Error = SetupError;

    fn try_from(name: String) -> Result<Self, SetupError> {
        name.parse()
    }
}

impl From<Player> for &str {
    fn from(player: Player) -> Self {
        player.name()
    }
}

/// What is chosen before the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: Rules,
    /// By colour. Green's is not used when two play.
    pub players: [Player; MAX_PLAYERS],
    pub first: Colour,
    /// Whether the game was started from a copy of another, and so is left out of the results.
    pub is_practice: bool,
}

impl Setup {
    pub const BETWEEN_PEOPLE: Self = Self {
        rules: Rules::CLASSIC,
        players: [Player::Human; MAX_PLAYERS],
        first: Colour::Red,
        is_practice: false,
    };

    pub fn colours(&self) -> impl Iterator<Item = Colour> + use<> {
        Colour::ALL.into_iter().take(self.rules.players())
    }

    /// The colour of a seat of the board, where seats count from whoever starts.
    pub fn colour(&self, seat: usize) -> Colour {
        Colour::ALL[(self.first as usize + seat) % self.rules.players()]
    }

    pub fn seat(&self, colour: Colour) -> Seat {
        let players = self.rules.players();
        Seat::new((colour as usize + players - self.first as usize) % players)
    }

    pub fn player(&self, colour: Colour) -> Player {
        self.players[colour as usize]
    }

    pub fn humans(&self) -> usize {
        self.colours().filter(|&colour| self.player(colour) == Player::Human).count()
    }

    /// The size of the grid, unless it is the standard one.
    pub fn other_size(&self) -> Option<GridSize> {
        Some(self.rules.size()).filter(|&size| size != GridSize::STANDARD)
    }

    /// The rules and the players in one line, which is the same for every game of a match.
    pub fn line_up(&self) -> String {
        let players: Vec<_> = self.colours().map(|colour| self.player(colour).name()).collect();
        let grid = self.other_size().map(|size| format!("@{size}")).unwrap_or_default();
        format!("{}{grid}:{}", self.rules.length(), players.join(","))
    }

    /// Takes in one line of a setup. To name Green is to make it a game for three.
    pub fn read_line(&mut self, line: &str) -> Result<(), SetupError> {
        let (word, value) = words::split_first(line);
        let mut length = self.rules.length();
        let mut players = self.rules.players();
        let mut size = self.rules.size();
        let mut seat = |colour: Colour| players = players.max(colour as usize + 1);
        if word.eq_ignore_ascii_case("connect") {
            length = value.parse().map_err(|_| RulesError::Length)?;
        } else if word.eq_ignore_ascii_case("size") {
            size = value.parse()?;
        } else if line.eq_ignore_ascii_case("practice") {
            self.is_practice = true;
        } else if word.eq_ignore_ascii_case("first") {
            self.first =
                Colour::named(value).ok_or_else(|| SetupError::Colour(value.to_owned()))?;
            seat(self.first);
        } else if let Some(colour) = Colour::named(word) {
            self.players[colour as usize] = value.parse()?;
            seat(colour);
        } else {
            return Err(SetupError::UnknownLine(line.to_owned()));
        }
        self.rules = Rules::new(length, players)?.on(size)?;
        Ok(())
    }
}

impl FromStr for Setup {
    type Err = SetupError;

    fn from_str(lines: &str) -> Result<Self, SetupError> {
        let mut setup = Self::BETWEEN_PEOPLE;
        lines.lines().try_for_each(|line| setup.read_line(line))?;
        Ok(setup)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "connect {}", self.rules.length())?;
        if let Some(size) = self.other_size() {
            writeln!(f, "size {size}")?;
        }
        for colour in self.colours() {
            writeln!(f, "{} {}", colour.name().to_lowercase(), self.player(colour).name())?;
        }
        writeln!(f, "first {}", self.first.name().to_lowercase())?;
        if self.is_practice { writeln!(f, "practice") } else { Ok(()) }
    }
}
