//! One run through an opening, in which the player makes one side's moves.

use super::deck::Drill;
use crate::games::othello::rules::Symmetry;
use crate::games::othello::state::GameState;
use crate::games::othello::{MoveError, Position, Square};
use crate::session::Turns;

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{0}.")]
    Illegal(#[from] MoveError),
    #[error("Not {played}: this opening goes on with {expected}.")]
    Slip { played: Square, expected: Square },
}

/// How much the player has been helped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guidance {
    None,
    /// An earlier move was shown.
    Earlier,
    /// The next move is shown.
    ThisMove,
    /// An opening that is new to the player is shown move by move.
    EveryMove,
}

pub struct Attempt {
    pub drill: Drill,
    pub board: GameState,
    pub guidance: Guidance,
    /// Why the last move was refused, if it was.
    pub refusal: Option<Refusal>,
    /// Which way the board is turned, unless the player's first move says otherwise.
    symmetry: Symmetry,
}

impl Attempt {
    pub fn new(drill: Drill, guidance: Guidance, symmetry: Symmetry) -> Self {
        Self { drill, board: GameState::default(), guidance, refusal: None, symmetry }
    }

    pub fn is_done(&self) -> bool {
        self.board.plies.len() == self.drill.opening.line.moves.len()
    }

    pub fn awaits_player(&self) -> bool {
        !self.is_done() && self.board.position.turn() == self.drill.color
    }

    /// The position that the next move must lead to, or to an image of it.
    fn goal(&self) -> Option<Position> {
        let moves = self.drill.opening.line.moves.get(..=self.board.plies.len())?;
        Some(moves.iter().fold(Position::START, |position, &square| position.after(Some(square))))
    }

    fn is_right(&self, square: Square) -> bool {
        let reached = self.board.position.after(Some(square)).canonical();
        self.goal().is_some_and(|goal| goal.canonical() == reached)
    }

    /// The opening's next move, on the board as it is turned.
    pub fn expected(&self) -> Option<Square> {
        let written = *self.drill.opening.line.moves.get(self.board.plies.len())?;
        let preferred = [self.symmetry.square(written)];
        preferred.into_iter().chain(self.board.position.legal_moves()).find(|&it| self.is_right(it))
    }

    /// The move that the board should mark.
    pub fn shown_move(&self) -> Option<Square> {
        let is_shown = matches!(self.guidance, Guidance::ThisMove | Guidance::EveryMove);
        self.expected().filter(|_| is_shown && self.awaits_player())
    }

    pub fn show_move(&mut self) {
        if self.guidance != Guidance::EveryMove {
            self.guidance = Guidance::ThisMove;
        }
    }

    /// Makes the next move of either side, or says in `refusal` why not. Only a legal move that
    /// leaves the opening is a slip.
    pub fn play(&mut self, played: Square) -> bool {
        let Some(expected) = self.expected() else { return false };
        if self.board.position.legal_moves().contains(played) && !self.is_right(played) {
            self.refusal = Some(Refusal::Slip { played, expected });
            self.show_move();
            return false;
        }
        self.refusal = self.board.play(played).err().map(Refusal::from);
        if self.refusal.is_none() && self.guidance == Guidance::ThisMove {
            self.guidance = Guidance::Earlier;
        }
        self.refusal.is_none()
    }
}
