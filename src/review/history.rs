//! A game as the list of its moves.

use crate::session::{Seated, Session};

/// A game for two that can list the moves behind it and those ahead.
pub trait MoveHistory: Seated + Clone {
    type Move: Copy + PartialEq + Send;

    /// The setup and the moves that led to this position.
    fn history(&self) -> (Self::Setup, Vec<Self::Move>);

    fn legal_moves(&self) -> Vec<Self::Move>;

    /// The game after one more move; `None` if that is not legal.
    fn with_move(&self, played: Self::Move) -> Option<Self>;

    fn command_for(played: Self::Move) -> Self::Command;

    /// A move as it is typed.
    fn move_name(&self, played: Self::Move) -> String {
        self.spell(&Self::command_for(played))
    }
}

/// Makes a move for the side to move.
pub fn play<G: MoveHistory>(session: &mut Session<G>, played: G::Move) -> Result<(), G::Error> {
    session.play(session.game().acting_seat(), &G::command_for(played))?;
    Ok(())
}
