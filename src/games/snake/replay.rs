//! A record of either kind, for the Samples tab and `gameboard replay`, which work on lines of text.

use std::fmt;
use std::str::FromStr;

use super::battle::{Battle, BattleError, BattleSetup, BattleSetupError};
use super::game::{MoveError, SnakeGame};
use super::setup::{Setup, SetupError};
use crate::session::{Game, GameInfo, MoveInputs, Notation, Reply, Scriptable, Seat, Viewer};
use crate::text::Note;

/// A game for one snake, or a battle.
pub enum AnySnakeGame {
    Solo(Box<SnakeGame>),
    Battle(Battle),
}

pub enum AnySetup {
    Solo(Box<Setup>),
    Battle(BattleSetup),
}

#[derive(Debug, thiserror::Error)]
pub enum AnyError {
    #[error(transparent)]
    SoloSetup(#[from] SetupError),
    #[error(transparent)]
    BattleSetup(#[from] BattleSetupError),
    #[error(transparent)]
    SoloMove(#[from] MoveError),
    #[error(transparent)]
    BattleMove(#[from] BattleError),
}

impl FromStr for AnySetup {
    type Err = AnyError;

    fn from_str(text: &str) -> Result<Self, AnyError> {
        Ok(match BattleSetup::is_in(text) {
            true => Self::Battle(text.parse()?),
            false => Self::Solo(Box::new(text.parse()?)),
        })
    }
}

impl fmt::Display for AnySetup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solo(setup) => setup.fmt(f),
            Self::Battle(setup) => setup.fmt(f),
        }
    }
}

impl Game for AnySnakeGame {
    const ID: &'static str = SnakeGame::ID;

    type Setup = AnySetup;
    type Command = String;
    type Event = Note;
    type Error = AnyError;
    type View<'a> = &'a Self;

    fn start(setup: AnySetup) -> Self {
        match setup {
            AnySetup::Solo(setup) => Self::Solo(Box::new(SnakeGame::start(*setup))),
            AnySetup::Battle(setup) => Self::Battle(Battle::start(setup)),
        }
    }

    fn acting_seat(&self) -> Seat {
        Seat::FIRST
    }

    fn play(
        &mut self,
        seat: Seat,
        line: &String,
        inputs: &mut MoveInputs<'_>,
    ) -> Result<Reply<Note>, AnyError> {
        Ok(match self {
            Self::Solo(game) => play_line(game.as_mut(), seat, line, inputs)?,
            Self::Battle(battle) => play_line(battle, seat, line, inputs)?,
        })
    }

    fn view(&self, _: Viewer) -> &Self {
        self
    }

    fn can_undo(&self) -> bool {
        false
    }
}

fn play_line<G: Notation>(
    game: &mut G,
    seat: Seat,
    line: &str,
    inputs: &mut MoveInputs<'_>,
) -> Result<Reply<Note>, G::Error> {
    let Reply { events, is_move } = game.play(seat, &game.parse(seat, line)?, inputs)?;
    Ok(Reply { events: game.word_all(&events), is_move })
}

impl Notation for AnySnakeGame {
    fn parse(&self, _: Seat, line: &str) -> Result<String, AnyError> {
        Ok(line.to_owned())
    }

    fn spell(&self, line: &String) -> String {
        line.clone()
    }

    fn word(&self, note: &Note) -> Vec<Note> {
        vec![note.clone()]
    }

    fn describe(&self) -> String {
        match self {
            Self::Solo(game) => game.describe(),
            Self::Battle(battle) => battle.describe(),
        }
    }

    fn info(&self) -> GameInfo {
        match self {
            Self::Solo(game) => game.info(),
            Self::Battle(battle) => battle.info(),
        }
    }

    fn summary(&self) -> String {
        match self {
            Self::Solo(game) => game.summary(),
            Self::Battle(battle) => battle.summary(),
        }
    }
}

impl Scriptable for AnySnakeGame {}
