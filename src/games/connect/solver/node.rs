//! A position of two-player Connect 4 as the search sees it, and the arithmetic of scores.

use super::super::bits::{self, BOTTOM, CELLS};

/// The score of a win with disc number `disc` of the game; 0 if the grid is full by then.
#[inline(always)]
pub const fn win_score(disc: i32) -> i32 {
    if disc > CELLS { 0 } else { (CELLS + 2 - disc) / 2 }
}

/// The moves after which the owner of `threats` cannot win at once.
#[inline(always)]
pub fn safe_moves(occupied: u64, threats: u64) -> u64 {
    let playable = bits::playable(occupied);
    let blocks = playable & threats;
    let moves = if blocks == 0 { playable } else { blocks };
    if blocks & blocks.wrapping_sub(1) == 0 { moves & !(threats >> 1) } else { 0 }
}

/// A number that only this position and its mirror image have. It fits in 56 bits.
#[inline(always)]
pub fn key(mine: u64, occupied: u64) -> u64 {
    let key = mine + occupied + BOTTOM;
    key.min(bits::mirror(key))
}

/// A position that nobody has won yet. "Mine" is the side to move.
#[derive(Clone, Copy, Debug)]
pub struct SolverNode {
    pub mine: u64,
    pub occupied: u64,
    /// Free cells that would complete a line.
    pub my_threats: u64,
    pub their_threats: u64,
    /// The moves that do not lose at once.
    pub moves: u64,
    pub discs: i32,
}

impl SolverNode {
    pub fn new(mine: u64, occupied: u64) -> Self {
        let their_threats = bits::threats_of_four(mine ^ occupied) & !occupied;
        Self {
            mine,
            occupied,
            my_threats: bits::threats_of_four(mine) & !occupied,
            their_threats,
            moves: safe_moves(occupied, their_threats),
            discs: occupied.count_ones() as i32,
        }
    }

    /// The position after a disc lands on `cell` without winning.
    pub fn after(&self, cell: u64) -> Self {
        Self::new(self.mine ^ self.occupied, self.occupied | cell)
    }

    pub fn key(&self) -> u64 {
        key(self.mine, self.occupied)
    }

    /// The score, if the game ends within two moves.
    pub fn immediate_score(&self) -> Option<i32> {
        if self.my_threats & bits::playable(self.occupied) != 0 {
            Some(win_score(self.discs + 1))
        } else {
            (self.moves == 0).then(|| -win_score(self.discs + 2))
        }
    }
}
