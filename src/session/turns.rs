//! What games have in common when players take turns and see everything.

use super::Notation;

/// How a game of turns ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player in this seat won. Seats count from 0, in order of play.
    Won(usize),
    /// Nobody won.
    Drawn,
}

/// A position under turn-based rules.
pub trait Turns: Sized {
    type Move: Copy;

    /// The seat whose turn it is, counted from 0.
    fn to_move(&self) -> usize;

    /// The position after one of the legal moves.
    fn after(&self, legal: Self::Move) -> Self;

    fn outcome(&self) -> Option<Outcome>;
}

/// A recorded game of turns, in which each seat is taken by a person or by the computer.
pub trait Seated: Notation {
    fn position(&self) -> &impl Turns;

    fn is_human(&self, seat: usize) -> bool;

    fn awaits_human(&self) -> bool {
        self.position().outcome().is_none() && self.is_human(self.position().to_move())
    }
}
