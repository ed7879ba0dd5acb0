//! What the review asks of a game's engine, and the values that it gets back.

use std::cmp::Ordering;
use std::sync::atomic::AtomicBool;

use super::history::MoveHistory;
use crate::session::Seat;

/// The value of a move for the side that makes it, in the game's own units. Above 0 is a win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveValue {
    pub score: f32,
    pub exact: bool,
}

impl MoveValue {
    pub fn exactly(score: i32) -> Self {
        Self { score: score as f32, exact: true }
    }

    /// The value of a move by `mover`, as the side that has the first seat sees it.
    pub fn for_first_seat(self, mover: Seat) -> Self {
        if mover == Seat::FIRST { self } else { Self { score: 0.0 - self.score, ..self } }
    }

    /// `Greater` for a win or a lead.
    pub fn sign(self) -> Ordering {
        self.score.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
    }
}

/// The value of a move that was played, beside that of the best move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison<M> {
    /// The move played, if none is better.
    pub best: M,
    pub best_value: MoveValue,
    pub played_value: MoveValue,
}

impl<M> Comparison<M> {
    /// What the move gave away, to a tenth of a unit. No estimate is more accurate than that.
    pub fn loss(&self) -> f32 {
        ((self.best_value.score - self.played_value.score).max(0.0) * 10.0).round() / 10.0
    }

    pub fn is_exact(&self) -> bool {
        self.best_value.exact && self.played_value.exact
    }

    /// Whether the move is proved to give up a win or a draw.
    pub fn worsens_result(&self) -> bool {
        self.is_exact() && self.played_value.sign() < self.best_value.sign()
    }
}

/// How long an [`Analyser`] may take over one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// A whole game takes a moment.
    Quick,
    /// A whole game takes a few seconds.
    Full,
}

/// An engine that values the moves of `G`. An answer is `None` if it is cancelled or needs more
/// effort.
pub trait Analyser<G: MoveHistory>: Default + Send + 'static {
    /// Compares a legal move with the best one.
    fn compare(
        &mut self,
        game: &G,
        played: G::Move,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Comparison<G::Move>>;

    /// Reports the values of the legal moves, best first, each time that it knows more.
    fn value_moves(
        &mut self,
        game: &G,
        cancel: &AtomicBool,
        report: &mut dyn FnMut(Vec<(G::Move, MoveValue)>),
    );

    fn best_move(&mut self, game: &G, cancel: &AtomicBool) -> Option<G::Move>;

    /// The exact score of every legal move, provided that a person could work the position out.
    fn solve_puzzle(
        &mut self,
        game: &G,
        effort: Effort,
        cancel: &AtomicBool,
    ) -> Option<Vec<(G::Move, i32)>>;

    /// A quick game between weak computer players, which is the same for the same seed.
    fn self_play(&mut self, seed: u64) -> G;
}
