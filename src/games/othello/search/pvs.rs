//! Principal variation search (PVS) with a transposition table.
//!
//! It is also the exact solver, when its depth is the number of empty squares.

mod ordering;
mod parallel;
mod pruning;

use std::sync::Arc;

use super::board::{Board, DISC, Score, WIPEOUT, squares};
use super::evaluator::Evaluator;
use super::kernel::Kernel;
use super::node::{NO_MOVE, SearchLimit, SearchNode};
use super::pool::{SearchPool, SplitPoint, Stopped};
use super::shallow::{MoveList, RankedMove, ShallowSearch, pick_best};
use super::stability::stability_cutoff;
use super::transposition::{TableEntry, TranspositionTable};

/// How far an aspiration window first reaches to either side of the guess.
const ASPIRATION_WINDOW: Score = DISC;
/// How much further it reaches after each failure.
const ASPIRATION_GROWTH: Score = DISC / 4;

/// The state of one thread's search.
pub struct Searcher<'a, K> {
    shallow: ShallowSearch<'static, K>,
    table: &'a TranspositionTable,
    pool: &'a SearchPool<'a>,
    /// The innermost split point that this thread is working under.
    split: Option<Arc<SplitPoint>>,
    /// Counts calls of `poll`, which checks for a stop only now and then.
    visits: u32,
}

impl<K: Kernel> Searcher<'_, K> {
    pub fn set_evaluator(&mut self, evaluator: Evaluator<'static>) {
        self.shallow.evaluator = evaluator;
    }

    /// How many positions this thread has visited.
    pub fn nodes(&self) -> u64 {
        self.shallow.nodes
    }

    /// The score of a position, found with an aspiration window around `guess`.
    pub fn aspiration_search(
        &mut self,
        board: Board,
        guess: Score,
        limit: SearchLimit,
    ) -> Result<Score, Stopped> {
        let is_endgame = u32::from(limit.depth) == board.empties();
        let guess = if is_endgame { (guess + DISC).div_euclid(2 * DISC) * 2 * DISC } else { guess };
        let mut step = ASPIRATION_WINDOW;
        let mut alpha = guess - step;
        let mut beta = guess + step;
        loop {
            let score =
                self.search(board, alpha.max(-WIPEOUT - 1), beta.min(WIPEOUT + 1), limit)?;
            if score <= alpha {
                alpha = score - step;
                beta = score + step.min(beta - score);
            } else if score >= beta {
                alpha = score - step.min(score - alpha);
                beta = score + step;
            } else {
                return Ok(score);
            }
            // A selective search can contradict itself, but a window that keeps growing ends that.
            step += ASPIRATION_GROWTH;
        }
    }

    /// Fail-soft alpha-beta: a result outside `alpha..beta` is a bound on the score.
    #[inline(always)]
    pub fn search(
        &mut self,
        board: Board,
        alpha: Score,
        beta: Score,
        limit: SearchLimit,
    ) -> Result<Score, Stopped> {
        self.shallow.kernel.enter(
            #[inline(always)]
            || {
                let node = SearchNode { board, alpha, beta, limit };
                if node.height() > 0 {
                    return self.visit(node);
                }
                Ok(if !node.is_endgame() {
                    self.search_shallow(node)
                } else if node.is_null_window() {
                    self.shallow.solve_null_window(board, alpha.div_euclid(DISC)) * DISC
                } else {
                    self.shallow.exact_margin(board, alpha / DISC) * DISC
                })
            },
        )
    }

    /// Tries the cheap cutoffs, then searches the moves and stores the result.
    #[inline(always)]
    fn visit(&mut self, node: SearchNode) -> Result<Score, Stopped> {
        let SearchNode { board, alpha, beta, limit } = node;
        let kernel = self.shallow.kernel;
        let key = board.hash();
        self.table.prefetch(key);
        self.shallow.nodes += 1;
        self.poll()?;
        if node.is_endgame()
            && let Some(most) = stability_cutoff(board, alpha.div_euclid(DISC))
        {
            return Ok(most * DISC);
        }
        let legal = kernel.moves(board);
        if legal == 0 {
            return Ok(match kernel.moves(board.passed()) {
                0 => board.margin() * DISC,
                _ => -self.search(board.passed(), -beta, -alpha, limit)?,
            });
        }
        let known = self.table.get(key);
        if let Some(score) = known.and_then(|entry| entry.cutoff(alpha, beta, limit)) {
            return Ok(score);
        }
        if let Some(score) = self.probcut(node)? {
            return Ok(score);
        }
        let mut moves = MoveList::new();
        for square in squares(legal) {
            let flips = kernel.flips(board, square);
            if node.height() > 1 {
                self.table.prefetch(board.after(square, flips).hash());
            }
            moves.push(RankedMove { flips, square, rank: 0 });
        }
        let (score, best) = match self.transposition_cutoff(node, &moves) {
            Some(cut) => cut,
            None => {
                self.search_moves(node, &mut moves, known.map_or(NO_MOVE, |entry| entry.best))?
            }
        };
        let best = if score > alpha { best as u8 } else { NO_MOVE };
        self.table.put(key, TableEntry::new(score, alpha, beta, limit, best));
        Ok(score)
    }

    /// Enhanced transposition cutoff: a move that the table shows to reach `beta`, and its score.
    #[inline(always)]
    fn transposition_cutoff(&self, node: SearchNode, moves: &[RankedMove]) -> Option<(Score, u32)> {
        if node.height() > 1 {
            for &RankedMove { square, flips, .. } in moves {
                let entry = self.table.get(node.board.after(square, flips).hash());
                if let Some(entry) = entry
                    && entry.limit.covers(node.limit.next())
                    && -entry.upper >= node.beta
                {
                    return Some((-entry.upper, square));
                }
            }
        }
        None
    }

    /// The score and the best move. The other moves are ordered only if `hash_move` does not cut
    /// off.
    #[inline(always)]
    fn search_moves(
        &mut self,
        node: SearchNode,
        moves: &mut [RankedMove],
        hash_move: u8,
    ) -> Result<(Score, u32), Stopped> {
        let SearchNode { board, beta, limit, .. } = node;
        let hash_move = moves.iter().position(|candidate| candidate.square == u32::from(hash_move));
        moves.swap(0, hash_move.unwrap_or(0));
        let mut best = (-Score::MAX, 0);
        for index in 0..moves.len() {
            let alpha = node.alpha.max(best.0);
            if index == usize::from(hash_move.is_some()) && index + 1 < moves.len() {
                self.order_moves(SearchNode { alpha, ..node }, &mut moves[index..])?;
            }
            if index == 1 && moves.len() > 2 && self.can_split(node) {
                return self.split_search(node, &moves[1..], best);
            }
            let RankedMove { square, flips, .. } = pick_best(moves, index);
            let next = board.after(square, flips);
            let window_top = if index == 0 { beta } else { alpha + 1 };
            let mut score = -self.search(next, -window_top, -alpha, limit.next())?;
            if score >= window_top && score < beta {
                score = -self.search(next, -beta, -alpha, limit.next())?;
            }
            if score > best.0 {
                best = (score, square);
                if score >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }
}
