//! Multi-ProbCut: a node is pruned when a shallow search puts it far outside the window.

use super::super::board::{DISC, Score, WIPEOUT};
use super::super::kernel::Kernel;
use super::super::node::{MOST_SELECTIVE, NO_SELECTIVITY, SearchLimit, SearchNode};
use super::super::pool::Stopped;
use super::super::probcut::ProbCutMargins;
use super::Searcher;

/// A cut on the evaluation alone needs a wider margin, by the likely range over this number.
const STATIC_SLACK_DIVISOR: Score = 6;
/// The probing search is about two moves deep for each this many moves of the node's depth.
const DEPTH_PER_PROBE_PAIR: u8 = 5;

impl<K: Kernel> Searcher<'_, K> {
    /// Runs the shallow search, unless the static evaluation is far outside the window.
    #[inline(always)]
    pub fn search_shallow(
        &mut self,
        SearchNode { board, alpha, beta, limit }: SearchNode,
    ) -> Score {
        let patterns = self.shallow.indexer.patterns(board);
        if limit.depth > 1 && beta == alpha + 1 {
            let static_score = self.shallow.alpha_beta(board, &patterns, alpha, beta, 0);
            let ProbCutMargins { least, most } = self.shallow.margins(board.empties(), 0, limit);
            if static_score + least >= beta {
                return beta;
            } else if static_score + most <= alpha {
                return alpha;
            }
        }
        self.shallow.alpha_beta(board, &patterns, alpha, beta, limit.depth)
    }

    /// The bound that a full search would very likely give.
    #[inline(always)]
    pub fn probcut(&mut self, node: SearchNode) -> Result<Option<Score>, Stopped> {
        let SearchNode { board, alpha, beta, limit } = node;
        if limit.selectivity == NO_SELECTIVITY || !node.is_null_window() {
            return Ok(None);
        }
        // Final margins are even, so the threshold between low and high runs between two of them.
        let (low, high) = match alpha.div_euclid(2 * DISC) * 2 * DISC {
            even if node.is_endgame() => (even, even + 2 * DISC),
            _ => (alpha, beta),
        };
        let threshold = (low + high) / 2;
        let static_score = self.shallow.evaluate(board);
        let ProbCutMargins { least, most } = self.shallow.margins(board.empties(), 0, limit);
        let slack = (most - least) / STATIC_SLACK_DIVISOR;
        if static_score + least - slack > threshold {
            return Ok(Some(high));
        } else if static_score + most + slack < threshold {
            return Ok(Some(low));
        }
        let expects_fail_high = static_score + (least + most) / 2 > threshold;
        let depth = (limit.depth / DEPTH_PER_PROBE_PAIR * 2 + limit.depth % 2).min(limit.depth - 2);
        let ProbCutMargins { least, most } = self.shallow.margins(board.empties(), depth, limit);
        let probe_alpha = threshold - if expects_fail_high { least } else { most };
        if probe_alpha.abs() >= WIPEOUT {
            return Ok(None);
        }
        let probe = SearchLimit { depth, selectivity: MOST_SELECTIVE };
        let fails_high = self.search(board, probe_alpha, probe_alpha + 1, probe)? > probe_alpha;
        Ok((fails_high == expects_fail_high).then_some(if fails_high { high } else { low }))
    }
}
