//! The `[othello]` section of the settings, and the options that change it.

use std::num::NonZeroU32;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::OthelloScreen;
use crate::games::othello::Color;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::search::Level;
use crate::games::othello::setup::{Setup, read_level};
use crate::screen::Context;
use crate::session::Game;
use crate::ui::{Answers, Form};

const MOVE_TIME: &str = "Move time";
const ANALYSIS: &str = "Analysis";
const MOVE_TIMES_MS: [u32; 7] = [100, 300, 1_000, 3_000, 10_000, 30_000, 60_000];

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub level: Strength,
    pub plays_white: bool,
    move_time_ms: NonZeroU32,
    pub analysis: bool,
    /// What was last typed in the network dialogs.
    pub host: String,
    pub port: u16,
}

/// A level as a number in the settings.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "u8")]
pub struct Strength(pub Level);

impl TryFrom<i64> for Strength {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        read_level(&number.to_string()).map(Self).map_err(|error| error.to_string())
    }
}

impl From<Strength> for u8 {
    fn from(Strength(level): Strength) -> Self {
        level.number()
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            level: Strength(Level::new(2).unwrap_or(Level::TOP)),
            plays_white: false,
            move_time_ms: const { NonZeroU32::new(1_000).unwrap() },
            analysis: false,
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
        Setup::against(self.level.0, Color::ALL[usize::from(self.plays_white)])
    }

    pub fn move_time(&self) -> Duration {
        Duration::from_millis(self.move_time_ms.get().into())
    }

    /// The usual times, and the present one if the settings file gave another.
    fn move_times(&self) -> Vec<u32> {
        let mut times = [&MOVE_TIMES_MS[..], &[self.move_time_ms.get()]].concat();
        times.sort_unstable();
        times.dedup();
        times
    }
}

impl OthelloScreen {
    pub(super) fn option_fields(&self, mut form: Form) -> Form {
        for color in Color::ALL.into_iter().filter(|_| self.is_local()) {
            let players =
                (0..=10).map(|n| if n == 0 { "a person".to_owned() } else { format!("level {n}") });
            let present = self.session.game().setup.level(color).map_or(0, Level::number);
            form = form
                .choice(&color.to_string(), players, present.into())
                .note("A person, or the computer. It takes over from this move.");
        }
        let times = self.preferences.move_times();
        let present = times.partition_point(|&time| time < self.preferences.move_time_ms.get());
        form.choice(
            MOVE_TIME,
            times.iter().map(|&ms| format!("{} s", f64::from(ms) / 1e3)),
            present,
        )
        .note("The longest that the computer may think. Level 10 uses it all.")
        .switch(ANALYSIS, self.preferences.analysis)
        .note("A value on every legal square, except in network games.")
    }

    pub(super) fn take_options(&mut self, answers: &Answers, cx: &mut Context) {
        let time = self.preferences.move_times()[answers.choice(MOVE_TIME)];
        self.preferences.move_time_ms = NonZeroU32::new(time).unwrap_or(NonZeroU32::MIN);
        self.preferences.analysis = answers.switch(ANALYSIS);
        let OthelloGame { setup, board } = self.session.game();
        let chosen = |color: Color| Level::new(answers.choice(&color.to_string()) as u8);
        if let Some(levels) = self.is_local().then(|| Color::ALL.map(chosen))
            && levels != setup.levels
        {
            let setup = Setup { levels, is_practice: board.last_move().is_some(), ..setup.clone() };
            if let Some((color, level)) = setup.challenge() {
                self.preferences.level = Strength(level);
                self.preferences.plays_white = color == Color::White;
            }
            self.begin(OthelloGame::session(&setup, &board.plies));
        }
        self.preferences.save(cx);
    }
}
