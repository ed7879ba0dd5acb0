//! What a game of turns for two supplies in order to be reviewed. Moves are text, as in a record.

use std::cmp::Ordering;
use std::sync::atomic::AtomicBool;

use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::assessment::Mark;
use crate::plugin::LevelResult;
use crate::session::{Game, Seated};
use crate::ui::{Painter, Theme};

/// The value of a move for the side that makes it, in the game's own units. Above 0 is a win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth {
    pub score: f32,
    pub exact: bool,
}

impl Worth {
    pub fn exactly(score: i32) -> Self {
        Self { score: score as f32, exact: true }
    }

    /// `Greater` for a win or a lead.
    pub fn result(self) -> Ordering {
        self.score.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
    }
}

/// A move that was played, beside the best.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The move played, if none is better.
    pub best: String,
    pub of_best: Worth,
    pub of_played: Worth,
}

/// How long a judge may take over one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A whole game takes a moment.
    Glance,
    /// A whole game takes a few seconds.
    Full,
}

/// A game's engine. Each answer is `None` if it is cancelled or needs more effort.
pub trait Judge<G>: Default {
    fn compare(
        &mut self,
        game: &G,
        played: &str,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Comparison>;

    /// The exact score of every legal move, provided that a person could work the position out.
    fn prove(
        &mut self,
        game: &G,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Vec<(String, i32)>>;

    /// A quick game between fallible computers, which is the same for the same seed.
    fn spar(&mut self, seed: u64) -> G;
}

/// Why a move is picked out on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// The player is about to choose it.
    Cursor,
    Marked(Mark),
}

/// The colours of a game's chart.
pub struct Paints {
    /// The usual ground, and that behind the chosen move.
    pub grounds: [Color; 2],
    /// For each seat, its exact values and its estimates.
    pub seats: [[Color; 2]; 2],
}

/// A game that can be reviewed move by move.
pub trait Reviewable: Seated + Clone + Default + Send {
    type Judge: Judge<Self>;

    /// The least loss that is a mistake, and a blunder, where the result is not known to change.
    const MISTAKE: f32;
    const BLUNDER: f32;

    /// Why this game, as it stands, is not to be reviewed.
    fn refusal(&self) -> Option<&'static str>;

    /// The setup and the moves that led here, spelled as [`Reviewable::legal_moves`] spells them.
    fn history(&self) -> (String, Vec<String>);

    fn legal_moves(&self) -> Vec<String>;

    /// The position in one line, by which a solved puzzle is remembered.
    fn key(&self) -> String;

    /// The setup in which a person plays the side to move, against the computer.
    fn practice(&self) -> String;

    fn side(&self, seat: usize) -> String;

    /// What a move of this worth leads to, such as "a win in 7".
    fn phrase(&self, worth: Worth) -> String;

    /// A score on a scale from -1 to 1.
    fn height(score: f32) -> f32;

    fn paints(&self, theme: &Theme) -> Paints;

    /// The columns that the largest board to fit in `room` takes.
    fn board_width(room: Rect, theme: &Theme) -> u16;

    fn draw_pointing(&self, painter: &mut Painter<'_>, area: Rect, pointers: &[(&str, Pointer)]);

    /// The move under the mouse, legal or not, on the board that is drawn in `area`.
    fn move_at(area: Rect, theme: &Theme, at: Position) -> Option<String>;
}

/// A game with computer opponents of several levels.
pub trait Ranked: Game {
    /// From the weakest.
    fn levels() -> Vec<String>;

    /// `None` unless this is one person's finished game against the computer, played from the start.
    fn standing(&self) -> Option<LevelResult>;

    fn setup_against(level: usize) -> String;
}
