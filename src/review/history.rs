//! A game as the list of its moves.

use crate::session::{Seated, Session};

/// A game for two that can list the moves behind it and those ahead.
pub trait MoveHistory: Seated + Clone {
    type Move: Copy + PartialEq + Send;

    /// The setup and the moves that led to this position.
    fn history(&self) -> (Self::Setup, Vec<Self::Move>);

    fn legal_moves(&self) -> Vec<Self::Move>;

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
