//! Alpha-beta near the leaves, where a search is too short to need the table, a clock or threads.

use arrayvec::ArrayVec;

use super::board::{Board, C_SQUARES, CORNERS, DISC, Score, WIPEOUT, X_SQUARES, squares};
use super::endgame_cache::EndgameCache;
use super::evaluator::{Evaluator, Window};
use super::kernel::Kernel;
use super::node::{MOST_SELECTIVE, SearchLimit};
use super::patterns::{INDEXER, PatternIndexer, Patterns};
use super::probcut::{NETWORK_ERRORS, PATTERN_ERRORS, ProbCutMargins};

/// A legal move with its flips and its place in the move order.
#[derive(Clone, Copy)]
pub struct RankedMove {
    pub flips: u64,
    /// The lower, the sooner the move is tried.
    pub rank: i32,
    pub square: u32,
}

pub type MoveList = ArrayVec<RankedMove, 64>;

/// Brings the best-ranked move from `moves[from..]` to `from`. Most nodes never need a full sort.
#[inline(always)]
pub fn pick_best(moves: &mut [RankedMove], from: usize) -> RankedMove {
    let mut least = i32::MAX;
    for (index, candidate) in moves.iter().enumerate().skip(from) {
        least = least.min(candidate.rank << 6 | index as i32);
    }
    moves.swap(from, least as usize % 64);
    moves[from]
}

/// One thread's evaluation and its searches of the last few moves, in the midgame or the endgame.
pub struct ShallowSearch<'a, K> {
    pub kernel: K,
    pub evaluator: Evaluator<'a>,
    pub indexer: &'a PatternIndexer,
    pub endgame_cache: EndgameCache,
    pub nodes: u64,
}

impl<'a, K: Kernel> ShallowSearch<'a, K> {
    pub fn new(kernel: K, evaluator: Evaluator<'a>) -> Self {
        Self { kernel, evaluator, indexer: &INDEXER, endgame_cache: EndgameCache::new(), nodes: 0 }
    }

    /// The number of legal moves, with corners counted twice.
    #[inline(always)]
    pub fn mobility(&self, board: Board) -> i32 {
        let moves = self.kernel.moves(board);
        (moves.count_ones() + (moves & CORNERS).count_ones()) as i32
    }

    /// The ProbCut margins between a search `shallow` moves deep and one to the limit `deep`.
    #[inline(always)]
    pub fn margins(&self, empties: u32, shallow: u8, deep: SearchLimit) -> ProbCutMargins {
        let model =
            if self.evaluator.network.is_some() { &NETWORK_ERRORS } else { &PATTERN_ERRORS };
        model.margins(empties, shallow, deep)
    }

    /// The static evaluation.
    #[inline(always)]
    pub fn evaluate(&mut self, board: Board) -> Score {
        self.nodes += 1;
        self.evaluator.evaluate(self.kernel, board, &self.indexer.patterns(board))
    }

    /// The value of the position after a move, for the player who is then to move.
    #[inline(always)]
    pub fn evaluate_after(
        &mut self,
        board: Board,
        patterns: &Patterns,
        square: u32,
        flips: u64,
        window: Window,
    ) -> Score {
        self.nodes += 1;
        let patterns = self.indexer.after(patterns, square, flips);
        self.evaluator.evaluate_near(self.kernel, board.after(square, flips), &patterns, window)
    }

    /// Alpha-beta, `depth` moves deep, with ProbCut on the static evaluation of each move.
    #[inline(always)]
    pub fn alpha_beta(
        &mut self,
        board: Board,
        patterns: &Patterns,
        alpha: Score,
        beta: Score,
        depth: u8,
    ) -> Score {
        self.kernel.enter(
            #[inline(always)]
            || {
                self.nodes += 1;
                if depth == 0 {
                    return self.evaluator.evaluate(self.kernel, board, patterns);
                }
                match self.kernel.moves(board) {
                    0 if self.kernel.moves(board.passed()) == 0 => board.margin() * DISC,
                    0 => -self.alpha_beta(board.passed(), &patterns.passed(), -beta, -alpha, depth),
                    moves if depth == 1 => {
                        self.search_one_ply(board, patterns, moves, (alpha, beta))
                    }
                    moves => self.search_moves(board, patterns, moves, (alpha, beta), depth).0,
                }
            },
        )
    }

    /// A search one move deep. It tries corners first, and the squares next to them last.
    #[inline(always)]
    fn search_one_ply(
        &mut self,
        board: Board,
        patterns: &Patterns,
        moves: u64,
        (alpha, beta): Window,
    ) -> Score {
        const RISKY: u64 = X_SQUARES | C_SQUARES;
        let mut best = -WIPEOUT;
        let mut rest = moves;
        while rest != 0 && best < beta {
            let safe = if rest & !RISKY != 0 { rest & !RISKY } else { rest };
            let square = if rest & CORNERS != 0 { rest & CORNERS } else { safe }.trailing_zeros();
            rest ^= 1 << square;
            let flips = self.kernel.flips(board, square);
            best = best.max(-self.evaluate_after(board, patterns, square, flips, (-beta, -alpha)));
        }
        best
    }

    /// The score and the best move among `legal`, which is not empty.
    #[inline(always)]
    pub fn search_moves(
        &mut self,
        board: Board,
        patterns: &Patterns,
        legal: u64,
        (alpha, beta): (Score, Score),
        depth: u8,
    ) -> (Score, u32) {
        let limit = SearchLimit { depth: depth - 1, selectivity: MOST_SELECTIVE };
        let ProbCutMargins { least, most } = self.margins(board.empties() - 1, 0, limit);
        let mut moves = MoveList::new();
        for square in squares(legal) {
            let flips = self.kernel.flips(board, square);
            let window = (-beta - most, -alpha - least);
            let reply = self.evaluate_after(board, patterns, square, flips, window);
            if -(reply + most) >= beta {
                return (beta, square);
            }
            moves.push(RankedMove { flips, square, rank: reply });
        }
        let mut best = (-Score::MAX, 0);
        for index in 0..moves.len() {
            let RankedMove { square, flips, rank: reply } = pick_best(&mut moves, index);
            let alpha = alpha.max(best.0);
            if -(reply + least) <= alpha {
                return if best.0 < alpha { (alpha, square) } else { best };
            }
            let next = self.indexer.after(patterns, square, flips);
            let score =
                -self.alpha_beta(board.after(square, flips), &next, -beta, -alpha, limit.depth);
            if score > best.0 {
                best = (score, square);
                if score >= beta {
                    break;
                }
            }
        }
        best
    }
}
