//! Which move to try first: one that is likely to be good enough, and cheap to prove so.

use super::board::{DISC, Score, WIPEOUT};
use super::crew::Stopped;
use super::kernel::Kernel;
use super::probcut::HASTY;
use super::scout::Move;
use super::table::Draft;
use super::tree::{Node, Searcher};

/// A move that looks this far short of `alpha` is not worth a closer look.
const HOPELESS: Score = 20 * DISC;

impl<K: Kernel> Searcher<'_, K> {
    #[inline(always)]
    pub fn rank(&mut self, node: Node, moves: &mut [Move]) -> Result<(), Stopped> {
        let Node { board, alpha, beta, draft } = node;
        let patterns = self.scout.digits.patterns(board);
        let (depth, per_reply) = match node.is_ending() {
            true => (draft.depth.saturating_sub(14) / 3, 15 * DISC / 4),
            false => (draft.depth.saturating_sub(7) / 3, DISC / 2),
        };
        let (low, high) = ((-beta - 16 * DISC).max(-WIPEOUT), (8 * DISC - alpha).min(WIPEOUT));
        for Move { square, flips, rank } in moves {
            let next = board.after(*square, *flips);
            let mut reply = self.scout.evaluate_after(board, &patterns, *square, *flips);
            if depth > 0 && -reply > alpha - HOPELESS {
                reply = self.search(next, low, high, Draft { depth, care: HASTY })?;
            }
            let shortfall = if node.is_ending() { (reply + alpha).max(0) } else { 0 };
            *rank = reply + 3 * shortfall / 4 + per_reply * self.scout.mobility(next);
        }
        Ok(())
    }
}
