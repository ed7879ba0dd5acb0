//! The `[connect]` section of the settings.

use serde::{Deserialize, Serialize};

use super::super::computer::Level;
use super::super::rules::{MAX_PLAYERS, Rules};
use super::super::setup::{Colour, Player, Setup};
use crate::controller::SearchSettings;
use crate::screen::Context;

const SECTION: &str = "connect";
const OPPONENT: Player = Player::Computer(Level::Medium);

/// Who makes the first move of a new game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Starter {
    Red,
    Yellow,
    Green,
    InTurn,
}

impl Starter {
    pub const ALL: [Self; 4] = [Self::Red, Self::Yellow, Self::Green, Self::InTurn];

    pub fn colour(self) -> Option<Colour> {
        Colour::ALL.get(self as usize).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    red: Player,
    yellow: Player,
    green: Player,
    pub first: Starter,
    pub analysis: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        let (red, yellow, green) = (Player::Human, OPPONENT, OPPONENT);
        Self { red, yellow, green, first: Starter::Red, analysis: false }
    }
}

impl Preferences {
    pub fn load(cx: &mut Context) -> Self {
        cx.settings.get(SECTION)
    }

    pub fn save(&self, cx: &mut Context) {
        cx.settings.set(SECTION, self);
    }

    pub fn players(&self) -> [Player; MAX_PLAYERS] {
        [self.red, self.yellow, self.green]
    }

    pub fn set_players(&mut self, players: [Player; MAX_PLAYERS]) {
        [self.red, self.yellow, self.green] = players;
    }

    pub fn search_settings(&self) -> SearchSettings<()> {
        SearchSettings { analysis: self.analysis, limits: () }
    }

    pub fn take_turns(&self) -> bool {
        self.first == Starter::InTurn
    }

    pub fn setup(&self, rules: Rules) -> Setup {
        let first = self.first.colour().filter(|&colour| (colour as usize) < rules.players());
        Setup {
            rules,
            players: self.players(),
            first: first.unwrap_or(Colour::Red),
            is_practice: false,
        }
    }

    /// The usual setup if it has exactly one person in it; otherwise a person plays Red alone.
    pub fn against_computers(&self, rules: Rules) -> Setup {
        let mut setup = self.setup(rules);
        if setup.humans() != 1 {
            let computer = |player| if player == Player::Human { OPPONENT } else { player };
            setup.players = [Player::Human, computer(self.yellow), computer(self.green)];
        }
        setup
    }
}
