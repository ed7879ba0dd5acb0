//! The searches that are too short to need a clock or threads. Here: those that end in the evaluation.

use arrayvec::ArrayVec;

use super::board::{Board, C_SQUARES, CORNERS, DISC, Score, WIPEOUT, X_SQUARES, squares};
use super::endings::Endings;
use super::kernel::Kernel;
use super::patterns::{DIGITS, Digits, Patterns};
use super::probcut::{Forecast, HASTY};
use super::table::Draft;
use super::weights::Weights;

#[derive(Clone, Copy)]
pub struct Move {
    pub flips: u64,
    /// The lower, the sooner the move is tried.
    pub rank: i32,
    pub square: u32,
}

pub type Moves = ArrayVec<Move, 64>;

/// Brings the best-ranked move from `moves[from..]` to `from`. Most nodes never need a full sort.
#[inline(always)]
pub fn pick(moves: &mut [Move], from: usize) -> Move {
    let mut least = i32::MAX;
    for (index, candidate) in moves.iter().enumerate().skip(from) {
        least = least.min(candidate.rank << 6 | index as i32);
    }
    moves.swap(from, least as usize % 64);
    moves[from]
}

pub struct Scout<'a, K> {
    pub kernel: K,
    pub weights: &'a Weights,
    pub digits: &'a Digits,
    pub endings: Endings,
    pub nodes: u64,
}

impl<'a, K: Kernel> Scout<'a, K> {
    pub fn new(kernel: K, weights: &'a Weights) -> Self {
        Self { kernel, weights, digits: &DIGITS, endings: Endings::new(), nodes: 0 }
    }

    /// How freely the side to move can play. Corners count twice.
    #[inline(always)]
    pub fn mobility(&self, board: Board) -> i32 {
        let moves = self.kernel.moves(board);
        (moves.count_ones() + (moves & CORNERS).count_ones()) as i32
    }

    #[inline(always)]
    pub fn evaluate(&mut self, board: Board) -> Score {
        self.nodes += 1;
        self.weights.evaluate(self.kernel, board, &self.digits.patterns(board))
    }

    /// The value of the position after a move, for the player who is then to move.
    #[inline(always)]
    pub fn evaluate_after(
        &mut self,
        board: Board,
        patterns: &Patterns,
        square: u32,
        flips: u64,
    ) -> Score {
        self.nodes += 1;
        let patterns = self.digits.after(patterns, square, flips);
        self.weights.evaluate(self.kernel, board.after(square, flips), &patterns)
    }

    /// Alpha-beta, `depth` moves deep, without the moves that look hopeless at first sight.
    #[inline(always)]
    pub fn look(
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
                    return self.weights.evaluate(self.kernel, board, patterns);
                }
                match self.kernel.moves(board) {
                    0 if self.kernel.moves(board.passed()) == 0 => board.margin() * DISC,
                    0 => -self.look(board.passed(), &patterns.passed(), -beta, -alpha, depth),
                    moves if depth == 1 => self.look_once(board, patterns, moves, beta),
                    moves => self.look_further(board, patterns, moves, (alpha, beta), depth).0,
                }
            },
        )
    }

    #[inline(always)]
    fn look_once(&mut self, board: Board, patterns: &Patterns, moves: u64, beta: Score) -> Score {
        const RISKY: u64 = X_SQUARES | C_SQUARES;
        let mut best = -WIPEOUT;
        let mut rest = moves;
        while rest != 0 && best < beta {
            let safe = if rest & !RISKY != 0 { rest & !RISKY } else { rest };
            let square = if rest & CORNERS != 0 { rest & CORNERS } else { safe }.trailing_zeros();
            rest ^= 1 << square;
            let flips = self.kernel.flips(board, square);
            best = best.max(-self.evaluate_after(board, patterns, square, flips));
        }
        best
    }

    /// The value and the best of `legal`, which is not empty.
    #[inline(always)]
    pub fn look_further(
        &mut self,
        board: Board,
        patterns: &Patterns,
        legal: u64,
        (alpha, beta): (Score, Score),
        depth: u8,
    ) -> (Score, u32) {
        let draft = Draft { depth: depth - 1, care: HASTY };
        let Forecast { least, most } = Forecast::new(board.empties() - 1, 0, draft);
        let mut moves = Moves::new();
        for square in squares(legal) {
            let flips = self.kernel.flips(board, square);
            let reply = self.evaluate_after(board, patterns, square, flips);
            if -(reply + most) >= beta {
                return (beta, square);
            }
            moves.push(Move { flips, square, rank: reply });
        }
        let mut best = (-Score::MAX, 0);
        for index in 0..moves.len() {
            let Move { square, flips, rank: reply } = pick(&mut moves, index);
            let alpha = alpha.max(best.0);
            if -(reply + least) <= alpha {
                return if best.0 < alpha { (alpha, square) } else { best };
            }
            let next = self.digits.after(patterns, square, flips);
            let score = -self.look(board.after(square, flips), &next, -beta, -alpha, draft.depth);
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
