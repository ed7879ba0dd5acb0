//! Who takes part in a battle, how long it is, and how fast.

use std::fmt;
use std::str::FromStr;

use crate::games::snake::computer::Skill;
use crate::games::snake::options::{Level, OptionError, Options, Wins};
use crate::games::snake::rules::arena::MAX_SNAKES;
use crate::text::{excerpt, words};

pub const DEFAULT_WINS: Wins = Wins::fixed(3);
/// One on WASD, and one on the arrows.
pub const MAX_AT_KEYBOARD: usize = 2;
/// The key that only a battle's setup has.
const PLAYERS: &str = "players";

/// Who steers a snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person,
    Computer(Skill),
}

impl Player {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Person].into_iter().chain(Skill::ALL.map(Self::Computer))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Person => "person",
            Self::Computer(skill) => skill.name(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BattleSetup {
    pub(super) players: Vec<Player>,
    /// How many rounds win the battle.
    pub wins: Wins,
    pub level: Level,
}

/// Why there can be no such battle.
#[derive(Debug, thiserror::Error)]
pub enum BattleSetupError {
    #[error("a battle has from 2 to {MAX_SNAKES} snakes, and this one would have {0}")]
    Count(usize),
    #[error("found \"{}\"; expected person, easy, medium or hard", excerpt(.0))]
    Player(String),
    #[error("found \"{}\"; expected {PLAYERS}, wins or level", excerpt(.0))]
    UnknownKey(String),
    #[error("found \"{line}\"; {cause}", line = excerpt(.0), cause = .1)]
    Value(String, OptionError),
}

impl BattleSetup {
    pub fn new(players: Vec<Player>, wins: Wins, level: Level) -> Result<Self, BattleSetupError> {
        match players.len() {
            2..=MAX_SNAKES => Ok(Self { players, wins, level }),
            count => Err(BattleSetupError::Count(count)),
        }
    }

    /// Whether the setup of a record is that of a battle, sound or not.
    pub fn is_in(setup: &str) -> bool {
        setup.lines().any(|line| words::split_first(line).0.eq_ignore_ascii_case(PLAYERS))
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The same with everyone moved down a seat.
    pub fn rotated(mut self) -> Self {
        self.players.rotate_left(1);
        self
    }
}

impl fmt::Display for BattleSetup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let players = Vec::from_iter(self.players.iter().map(|player| player.name())).join(" ");
        writeln!(f, "{PLAYERS} {players}\nwins {}\nlevel {}", self.wins.get(), self.level.get())
    }
}

impl FromStr for BattleSetup {
    type Err = BattleSetupError;

    fn from_str(text: &str) -> Result<Self, BattleSetupError> {
        let mut players = Vec::new();
        let mut wins = DEFAULT_WINS;
        let mut level = Options::default().level;
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            let (key, value) = words::split_first(line);
            let refuse = |cause| BattleSetupError::Value(line.to_owned(), cause);
            match key.to_lowercase().as_str() {
                PLAYERS => {
                    players = value.split_whitespace().map(player).collect::<Result<_, _>>()?
                }
                "wins" => wins = value.parse().map_err(refuse)?,
                "level" => level = value.parse().map_err(refuse)?,
                _ => return Err(BattleSetupError::UnknownKey(line.to_owned())),
            }
        }
        Self::new(players, wins, level)
    }
}

fn player(word: &str) -> Result<Player, BattleSetupError> {
    let known = Player::all().find(|player| word.eq_ignore_ascii_case(player.name()));
    known.ok_or_else(|| BattleSetupError::Player(word.to_owned()))
}
