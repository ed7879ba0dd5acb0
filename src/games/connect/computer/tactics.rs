//! What can be seen one move ahead, with any number of players.

use rand::RngExt;

use super::super::bits;
use super::super::rules::Board;
use crate::session::{Dice, Outcome};

/// The moves that win at once.
pub fn winning_moves(board: &Board) -> u64 {
    board.playable() & board.threats(board.to_move())
}

/// The wins, or else the blocks, or else every move.
///
/// Only the next player's threats need blocking now. A later player's can be left to whoever
/// moves just before that player, who will have no choice.
pub fn forced_moves(board: &Board) -> u64 {
    let blocks = board.playable() & board.threats(board.next_seat());
    or_else(winning_moves(board), or_else(blocks, board.playable()))
}

/// The [`forced_moves`], less those that let the next player win on the cell above, if that leaves
/// any.
pub fn safe_moves(board: &Board) -> u64 {
    let forced_moves = forced_moves(board);
    or_else(forced_moves & !(board.threats(board.next_seat()) >> 1), forced_moves)
}

/// Plays to the end, each move at random among its `choices`.
pub fn play_out(
    mut board: Board,
    dice: &mut Dice,
    choices: impl Fn(&Board, &mut Dice) -> u64,
) -> Outcome {
    loop {
        match board.outcome() {
            Some(outcome) => return outcome,
            None => board.place(random_cell(choices(&board, dice), dice)),
        }
    }
}

/// `cells`, or `otherwise` if there are none.
pub fn or_else(cells: u64, otherwise: u64) -> u64 {
    if cells == 0 { otherwise } else { cells }
}

/// One of `cells`, each as likely as the next; none if there are none. No two may share a column.
pub fn random_cell(cells: u64, dice: &mut Dice) -> u64 {
    const BYTES: u64 = u64::MAX / 0xff;
    // Playouts spend their time here, so there is no loop. Each byte counts the cells up to its
    // column, and then overflows into its top bit if that is more than are to be skipped.
    let counts = bits::columns_of(cells).wrapping_mul(BYTES);
    let skipped = (u64::from(dice.random::<u32>()) * (counts >> 56)) >> 32;
    let reached = (counts + (0x7f - skipped) * BYTES) & BYTES << 7;
    cells & 0xff << (reached.trailing_zeros() & 56)
}
