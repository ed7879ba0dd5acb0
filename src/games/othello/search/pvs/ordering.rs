//! Move ordering: first the moves that are likely to cut off, and that leave few replies.

use super::super::board::{DISC, Score, WIPEOUT};
use super::super::evaluator::ANY_SCORE;
use super::super::kernel::Kernel;
use super::super::node::{MOST_SELECTIVE, SearchLimit, SearchNode};
use super::super::pool::Stopped;
use super::super::shallow::RankedMove;
use super::Searcher;

/// A move that evaluates this far below `alpha` gets no ordering search.
const HOPELESS_MARGIN: Score = 20 * DISC;
/// The depth of the ordering search is the node's, less the offset of its phase, over this.
const DEPTH_DIVISOR: u8 = 3;
const MIDGAME_DEPTH_OFFSET: u8 = 7;
const ENDGAME_DEPTH_OFFSET: u8 = 14;
/// How far the window of the ordering search reaches beyond that of the node.
const WINDOW_BELOW_ALPHA: Score = 8 * DISC;
const WINDOW_ABOVE_BETA: Score = 16 * DISC;
/// The penalty for each reply that a move leaves.
const MIDGAME_MOBILITY_WEIGHT: Score = DISC / 2;
const ENDGAME_MOBILITY_WEIGHT: Score = 15 * DISC / 4;
/// In the endgame, the amount by which a move misses `alpha` adds this many quarters of itself.
const SHORTFALL_QUARTERS: Score = 3;

impl<K: Kernel> Searcher<'_, K> {
    /// Sets the `rank` of each move.
    #[inline(always)]
    pub fn order_moves(
        &mut self,
        node: SearchNode,
        moves: &mut [RankedMove],
    ) -> Result<(), Stopped> {
        let SearchNode { board, alpha, beta, limit } = node;
        let patterns = self.shallow.indexer.patterns(board);
        let (depth, per_reply) = match node.is_endgame() {
            true => (
                limit.depth.saturating_sub(ENDGAME_DEPTH_OFFSET) / DEPTH_DIVISOR,
                ENDGAME_MOBILITY_WEIGHT,
            ),
            false => (
                limit.depth.saturating_sub(MIDGAME_DEPTH_OFFSET) / DEPTH_DIVISOR,
                MIDGAME_MOBILITY_WEIGHT,
            ),
        };
        let low = (-beta - WINDOW_ABOVE_BETA).max(-WIPEOUT);
        let high = (WINDOW_BELOW_ALPHA - alpha).min(WIPEOUT);
        for RankedMove { square, flips, rank } in moves {
            let next = board.after(*square, *flips);
            let mut reply =
                self.shallow.evaluate_after(board, &patterns, *square, *flips, ANY_SCORE);
            if depth > 0 && -reply > alpha - HOPELESS_MARGIN {
                reply = self.search(
                    next,
                    low,
                    high,
                    SearchLimit { depth, selectivity: MOST_SELECTIVE },
                )?;
            }
            let shortfall = if node.is_endgame() { (reply + alpha).max(0) } else { 0 };
            *rank = reply
                + SHORTFALL_QUARTERS * shortfall / 4
                + per_reply * self.shallow.mobility(next);
        }
        Ok(())
    }
}
