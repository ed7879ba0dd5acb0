//! What can be seen one move ahead, with any number of players.

use rand::RngExt;

use super::super::rules::{Bitboard, Cells};
use crate::session::{Dice, Outcome};

/// The moves that win at once.
pub fn winning_moves<C: Cells>(board: &Bitboard<C>) -> C {
    board.playable() & board.threats(board.to_move())
}

/// The wins, or else the blocks, or else every move.
///
/// Only the next player's threats need blocking now. A later player's can be left to whoever
/// moves just before that player, who will have no choice.
pub fn forced_moves<C: Cells>(board: &Bitboard<C>) -> C {
    let blocks = board.playable() & board.threats(board.next_seat());
    or_else(winning_moves(board), or_else(blocks, board.playable()))
}

/// The [`forced_moves`], less those that let the next player win on the cell above, if that leaves
/// any.
pub fn safe_moves<C: Cells>(board: &Bitboard<C>) -> C {
    let forced_moves = forced_moves(board);
    or_else(forced_moves & !board.threats(board.next_seat()).under(), forced_moves)
}

/// Plays to the end, each move at random among its `choices`.
pub fn play_out<C: Cells>(
    mut board: Bitboard<C>,
    dice: &mut Dice,
    choices: impl Fn(&Bitboard<C>, &mut Dice) -> C,
) -> Outcome {
    loop {
        match board.outcome() {
            Some(outcome) => return outcome,
            None => board.place(random_cell(choices(&board, dice), dice)),
        }
    }
}

/// `cells`, or `otherwise` if there are none.
pub fn or_else<C: Cells>(cells: C, otherwise: C) -> C {
    if cells == C::NONE { otherwise } else { cells }
}

/// One of `cells`, each as likely as the next; none if there are none. No two may share a column.
pub fn random_cell<C: Cells>(cells: C, dice: &mut Dice) -> C {
    cells.pick(dice.random())
}
