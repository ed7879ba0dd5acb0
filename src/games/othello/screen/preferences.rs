//! The `[othello]` section of the settings.

use std::num::NonZeroU32;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::conditions::StoredClock;
use super::engine::ComputerOptions;
use crate::controller::SearchSettings;
use crate::games::othello::Color;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::search::Level;
use crate::games::othello::setup::{Setup, read_level};
use crate::screen::Context;
use crate::session::Game;

const MOVE_TIMES_MS: [u32; 7] = [100, 300, 1_000, 3_000, 10_000, 30_000, 60_000];

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub level: StoredLevel,
    pub plays_white: bool,
    pub move_time_ms: NonZeroU32,
    pub analysis: bool,
    pub markers: bool,
    pub book: bool,
    pub random_start: bool,
    pub clock: StoredClock,
    /// What was last typed in the network dialogs.
    pub host: String,
    pub port: u16,
}

/// A level as a number in the settings.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "u8")]
pub struct StoredLevel(pub Level);

impl TryFrom<i64> for StoredLevel {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        read_level(&number.to_string()).map(Self).map_err(|error| error.to_string())
    }
}

impl From<StoredLevel> for u8 {
    fn from(StoredLevel(level): StoredLevel) -> Self {
        level.number()
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            level: StoredLevel(Level::new(2).unwrap_or(Level::TOP)),
            plays_white: false,
            move_time_ms: const { NonZeroU32::new(1_000).unwrap() },
            analysis: false,
            markers: true,
            book: true,
            random_start: false,
            clock: StoredClock(None),
            host: String::new(),
            port: 12300,
        }
    }
}

impl Preferences {
    pub fn load(cx: &mut Context) -> Self {
        cx.settings.get(OthelloGame::ID)
    }

    pub fn save(&self, cx: &mut Context) {
        cx.settings.set(OthelloGame::ID, self);
    }

    pub fn against_computer(&self) -> Setup {
        Setup::against(self.level.0, self.color())
    }

    pub fn color(&self) -> Color {
        if self.plays_white { Color::White } else { Color::Black }
    }

    pub fn search_settings(&self) -> SearchSettings<ComputerOptions> {
        let move_time = Duration::from_millis(self.move_time_ms.get().into());
        let limits = ComputerOptions { move_time, uses_book: self.book };
        SearchSettings { analysis: self.analysis, limits }
    }

    /// The usual times, and the present one if the settings file gave another.
    pub fn move_times(&self) -> Vec<NonZeroU32> {
        let usual = MOVE_TIMES_MS.into_iter().filter_map(NonZeroU32::new);
        let mut times: Vec<_> = usual.chain([self.move_time_ms]).collect();
        times.sort_unstable();
        times.dedup();
        times
    }
}
