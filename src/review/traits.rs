//! What a game for two implements to get a review, puzzles and results.

use super::analyser::{Analyser, Comparison, MoveValue};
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

    /// The setup of a study of this game: the same start and players, at one keyboard, and left
    /// out of the results.
    fn study_setup(&self) -> Self::Setup;

    /// The position in one line of lower case, by which a solved puzzle is stored.
    fn puzzle_key(&self) -> String;

    /// If puzzles are graded and played out: in how many of the winner's moves a move of this exact
    /// score ends the game. `None` for a draw too.
    fn moves_to_win(&self, _score: i32) -> Option<usize> {
        None
    }

    /// What anyone can see to be wrong with `played`, in a sentence.
    fn explain_mistake(&self, _played: Self::Move) -> Option<String> {
        None
    }

    /// How far ahead one must look to understand a mistake. The review opens on the least.
    fn mistake_depth(&self, _comparison: &Comparison<Self::Move>) -> usize {
        0
    }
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

    /// The same by the name of the side that it favours, such as "Red wins in 7".
    fn state_value(&self, value: MoveValue) -> String;

    /// The same in a few characters, which mean the same whichever side is to move.
    fn value_label(&self, value: MoveValue) -> String;

    /// How to read those labels, for the help.
    fn explain_labels(&self) -> &'static str;

    /// A move's value for the side to move, on a scale from -1 to 1.
    fn chart_height(&self, value: MoveValue) -> f32;

    /// Heights on that scale for the first seat, with their labels.
    fn chart_scale(&self) -> Vec<(f32, String)>;
}

/// A game with computer opponents of several levels, counted from 0 for the weakest.
pub trait ComputerLevels: Game {
    fn level_names() -> Vec<String>;

    /// `None` unless this is one person's finished game against the computer, played from the start.
    fn level_result(&self) -> Option<LevelResult>;

    fn setup_against(level: usize) -> Self::Setup;
}
