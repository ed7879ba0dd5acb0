//! Which move to try first: one that is likely to be good enough, and cheap to prove so.

use super::board::{DISC, Score, WIPEOUT};
use super::crew::Stopped;
use super::kernel::Kernel;
use super::probcut::HASTY;
use super::scout::Move;
use super::table::Draft;
use super::tree::{Node, Searcher};

impl<K: Kernel> Searcher<'_, K> {
    #[inline(always)]
    pub fn rank(&mut self, node: Node, moves: &mut [Move]) -> Result<(), Stopped> {
        let Node { board, alpha, draft, .. } = node;
        let patterns = self.scout.digits.patterns(board);
        let (depth, per_reply) = match node.is_ending() {
            true => (draft.depth.saturating_sub(14) / 3, 3 * DISC),
            false => (draft.depth.saturating_sub(5) / 3, DISC / 2),
        };
        for Move { square, flips, rank } in moves {
            let next = board.after(*square, *flips);
            let mut reply: Score = self.scout.evaluate_after(board, &patterns, *square, *flips);
            if depth > 0 && -reply > alpha - 20 * DISC {
                let (low, high) = (-node.beta - 16 * DISC, -alpha + 8 * DISC);
                reply = self.search(
                    next,
                    low.max(-WIPEOUT),
                    high.min(WIPEOUT),
                    Draft { depth, care: HASTY },
                )?;
            }
            *rank = reply + per_reply * self.scout.mobility(next);
        }
        Ok(())
    }
}
