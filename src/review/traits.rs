//! What a game for two implements to get a review, puzzles and results.

use super::analyser::{Analyser, MoveValue};
use super::board::ReviewBoard;
use crate::plugin::LevelResult;
use crate::session::{Game, Seat};

/// A game that can be reviewed move by move.
pub trait Reviewable: ReviewBoard + ValueScale {
    type Analyser: Analyser<Self>;

    /// Why this game, as it stands, cannot be reviewed.
    fn refusal(&self) -> Option<&'static str>;

    /// The setup in which a person plays the side to move, against the computer.
    fn retry_setup(&self) -> Self::Setup;

    /// The position in one line of lower case, by which a solved puzzle is stored.
    fn puzzle_key(&self) -> String;
}

/// What a game's scores mean, in marks, in words and in the chart.
pub trait ValueScale {
    /// The least loss that is a mistake, where the result is not known to change.
    const MISTAKE: f32;
    /// The same for a blunder. A lead of this much counts as a decided game.
    const BLUNDER: f32;

    fn side_name(&self, seat: Seat) -> String;

    /// What a move of this value leads to from here, such as "a win in 7".
    fn describe_value(&self, value: MoveValue) -> String;

    /// A score on a scale from -1 to 1.
    fn chart_height(score: f32) -> f32;
}

/// A game with computer opponents of several levels, counted from 0 for the weakest.
pub trait ComputerLevels: Game {
    fn level_names() -> Vec<String>;

    /// `None` unless this is one person's finished game against the computer, played from the start.
    fn level_result(&self) -> Option<LevelResult>;

    fn setup_against(level: usize) -> Self::Setup;
}
