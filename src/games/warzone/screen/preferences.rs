//! The choices for the next new game, kept under `[warzone]` in the settings.

use serde::{Deserialize, Serialize};

use super::turn_time::TurnTime;
use crate::games::warzone::computer::Strategy;
use crate::games::warzone::engine::Engine;
use crate::games::warzone::map::{self, Strictness};
use crate::games::warzone::notation::{NewGame, NewPlayer, ParseRulesError};
use crate::games::warzone::players::{Control, PlayerError};
use crate::games::warzone::rules::Rules;
use crate::screen::Context;
use crate::session::Game;

const FRIEND: &str = "friend";

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// A bundled map's name, or a path.
    pub map: String,
    /// The player's own name; empty for a default one.
    pub name: String,
    /// Whether a friend has the first seat too. It counts only if another seat is a friend's.
    #[serde(rename = "onlooker")]
    pub is_onlooker: bool,
    /// The other players, in the order of joining.
    pub others: Vec<OtherPlayer>,
    pub rules: StoredRules,
    /// For a game with friends.
    pub turn_time: TurnTime,
}

/// Who takes a seat in a new game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SeatChoice {
    Computer(Strategy),
    /// A person at this keyboard.
    Human,
    /// A person who joins over SSH.
    Friend,
}

/// Stored as `[NAME:]STRATEGY`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct OtherPlayer {
    /// Empty for a default name.
    pub name: String,
    pub choice: SeatChoice,
}

/// Stored as the arguments of the `rules` command.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct StoredRules(pub Rules);

impl Preferences {
    pub fn load(cx: &mut Context) -> Self {
        cx.settings.get(Engine::ID)
    }

    pub fn save(&self, cx: &mut Context) {
        cx.settings.set(Engine::ID, self);
    }

    pub fn has_friends(&self) -> bool {
        self.others.iter().any(|other| other.choice == SeatChoice::Friend)
    }

    /// The small faults of a map file are forgiven.
    pub fn new_game(&self) -> NewGame {
        let player = |name: &str, control| NewPlayer {
            name: (!name.is_empty()).then(|| name.to_owned()),
            control,
        };
        let others = self.others.iter().map(|other| player(&other.name, other.choice.control()));
        let is_bundled = map::bundled_names().contains(&self.map.as_str());
        NewGame {
            map: self.map.clone(),
            strictness: if is_bundled { Strictness::Strict } else { Strictness::Lenient },
            players: [player(&self.name, Control::Human)].into_iter().chain(others).collect(),
            rules: self.rules.0,
        }
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            map: map::bundled_names()[0].to_owned(),
            name: String::new(),
            is_onlooker: false,
            turn_time: TurnTime::default(),
            others: vec![OtherPlayer::default()],
            rules: StoredRules(Rules::STANDARD),
        }
    }
}

impl SeatChoice {
    pub fn all() -> impl Iterator<Item = Self> {
        Strategy::ALL.into_iter().map(Self::Computer).chain([Self::Friend, Self::Human])
    }

    pub fn control(self) -> Control {
        match self {
            Self::Computer(strategy) => Control::Computer(strategy),
            Self::Human | Self::Friend => Control::Human,
        }
    }
}

impl Default for OtherPlayer {
    fn default() -> Self {
        Self { name: String::new(), choice: SeatChoice::Computer(Strategy::Beginner) }
    }
}

impl TryFrom<String> for OtherPlayer {
    type Error = PlayerError;

    fn try_from(text: String) -> Result<Self, PlayerError> {
        let (name, control) = text.rsplit_once(':').unwrap_or(("", &text));
        let choice = match control.trim().parse() {
            Ok(Control::Computer(strategy)) => SeatChoice::Computer(strategy),
            Ok(Control::Human) => SeatChoice::Human,
            Err(_) if control.trim().eq_ignore_ascii_case(FRIEND) => SeatChoice::Friend,
            Err(error) => return Err(error),
        };
        Ok(Self { name: name.trim().to_owned(), choice })
    }
}

impl From<OtherPlayer> for String {
    fn from(OtherPlayer { name, choice }: OtherPlayer) -> Self {
        let control = if choice == SeatChoice::Friend { FRIEND } else { choice.control().name() };
        if name.is_empty() { control.to_owned() } else { format!("{name}:{control}") }
    }
}

impl TryFrom<String> for StoredRules {
    type Error = ParseRulesError;

    fn try_from(text: String) -> Result<Self, ParseRulesError> {
        Rules::STANDARD.changed_by(&text).map(Self)
    }
}

impl From<StoredRules> for String {
    fn from(rules: StoredRules) -> Self {
        rules.0.to_string()
    }
}
