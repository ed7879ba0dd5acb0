//! The arguments of a search: a position, an alpha-beta window, a depth and a selectivity.

use super::board::{Board, Score};

/// Stands in a table entry for "no best move is known".
pub const NO_MOVE: u8 = 64;

/// The selectivity at which ProbCut prunes most. Each higher level prunes less.
pub const MOST_SELECTIVE: u8 = 0;
/// The selectivity at which ProbCut is off.
pub const NO_SELECTIVITY: u8 = 4;

/// The shallow search takes over at this remaining depth in the midgame.
const SHALLOW_DEPTH: u8 = 3;
/// The shallow search takes over at this many empty squares in the endgame.
const SHALLOW_EMPTIES: u8 = 10;

/// How deep and how selectively a position is searched. A greater limit is more thorough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SearchLimit {
    /// In moves, not counting passes. At most the number of empty squares.
    pub depth: u8,
    /// The ProbCut level, from [`MOST_SELECTIVE`] to [`NO_SELECTIVITY`].
    pub selectivity: u8,
}

impl SearchLimit {
    /// The limit after one move.
    #[inline(always)]
    pub fn next(self) -> Self {
        Self { depth: self.depth - 1, ..self }
    }

    /// Whether a search to this limit is at least as thorough as one to `other`.
    #[inline(always)]
    pub fn covers(self, other: Self) -> bool {
        self.depth >= other.depth && self.selectivity >= other.selectivity
    }
}

/// A position in the search tree, with its window and its limit.
#[derive(Clone, Copy)]
pub struct SearchNode {
    pub board: Board,
    pub alpha: Score,
    pub beta: Score,
    pub limit: SearchLimit,
}

impl SearchNode {
    /// Whether the search goes to the end of the game.
    #[inline(always)]
    pub fn is_endgame(&self) -> bool {
        u32::from(self.limit.depth) == self.board.empties()
    }

    /// Whether the search asks only on which side of `alpha` the score lies.
    #[inline(always)]
    pub fn is_null_window(&self) -> bool {
        self.beta == self.alpha + 1
    }

    /// How many more moves are made before the shallow search takes over.
    #[inline(always)]
    pub fn height(&self) -> u8 {
        self.limit.depth.saturating_sub(if self.is_endgame() {
            SHALLOW_EMPTIES
        } else {
            SHALLOW_DEPTH
        })
    }
}
