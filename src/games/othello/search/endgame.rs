//! The exact search of the last squares. Every function answers whether the margin beats `alpha`:
//! a result above it is a lower bound, any other an upper bound. Margins are in whole discs.

use super::board::{Board, CORNERS, X_SQUARES, quadrant, squares};
use super::kernel::Kernel;
use super::scout::{Move, Moves, Scout, pick};
use super::stability::ceiling;

/// Up to this many empty squares, parity alone orders the moves.
const FEW: u32 = 5;
const UNPLAYED: i32 = -65;

impl<K: Kernel> Scout<'_, K> {
    #[inline(always)]
    pub fn finish(&mut self, board: Board, alpha: i32) -> i32 {
        match board.empties() {
            0 => board.margin(),
            1 => self.last_one(board, board.empty().trailing_zeros()),
            2 => self.last_two(board, alpha),
            3..=FEW => self.last_few(board, alpha, board.odd_quadrants()),
            _ => self.last_many(board, alpha, board.odd_quadrants()),
        }
    }

    #[inline(always)]
    fn last_many(&mut self, board: Board, alpha: i32, odd: u64) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            || {
                self.nodes += 1;
                let mut known = self.endings.get(board.hash());
                if let Some(most) = ceiling(board, alpha) {
                    return most;
                }
                let legal = self.kernel.moves(board);
                if legal == 0 {
                    return match self.kernel.moves(board.passed()) {
                        0 => board.margin(),
                        _ => -self.last_many(board.passed(), -alpha - 1, odd),
                    };
                }
                let empties = board.empties();
                if i32::from(known.lower) > alpha {
                    return known.lower.into();
                } else if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                let mut moves = Moves::new();
                self.rank_endings(board, legal, odd, known.best, &mut moves);
                let mut best = UNPLAYED;
                for index in 0..moves.len() {
                    let Move { square, flips, .. } = pick(&mut moves, index);
                    let (next, odd) = (board.after(square, flips), odd ^ quadrant(square));
                    best = best.max(-if empties > FEW + 1 {
                        self.last_many(next, -alpha - 1, odd)
                    } else {
                        self.last_few(next, -alpha - 1, odd)
                    });
                    if best > alpha {
                        known.best = square as u8;
                        break;
                    }
                }
                *if best > alpha { &mut known.lower } else { &mut known.upper } = best as i8;
                self.endings.put(known);
                best
            },
        )
    }

    /// Prefers moves that leave few replies.
    #[inline(always)]
    fn rank_endings(&mut self, board: Board, legal: u64, odd: u64, first: u8, moves: &mut Moves) {
        for square in squares(legal) {
            let flips = self.kernel.flips(board, square);
            let is_in = |area: u64| (area >> square & 1) as i32;
            let rank =
                8 * self.mobility(board.after(square, flips)) - 4 * is_in(odd) - 4 * is_in(CORNERS)
                    + 2 * is_in(X_SQUARES);
            moves.push(Move {
                flips,
                square,
                rank: if square == u32::from(first) { -99 } else { rank },
            });
        }
    }

    #[inline(always)]
    fn last_few(&mut self, board: Board, alpha: i32, odd: u64) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            || {
                self.nodes += 1;
                let mut rest = self.kernel.moves(board);
                if rest == 0 {
                    return match self.kernel.moves(board.passed()) {
                        0 => board.margin(),
                        _ => -self.last_few(board.passed(), -alpha - 1, odd),
                    };
                }
                let empties = board.empties();
                if empties > 3
                    && let Some(most) = ceiling(board, alpha)
                {
                    return most;
                }
                let mut best = UNPLAYED;
                while rest != 0 && best <= alpha {
                    let square = if rest & odd != 0 { rest & odd } else { rest }.trailing_zeros();
                    rest ^= 1 << square;
                    let next = board.after(square, self.kernel.flips(board, square));
                    best = best.max(-match empties {
                        3 => self.last_two(next, -alpha - 1),
                        _ => self.last_few(next, -alpha - 1, odd ^ quadrant(square)),
                    });
                }
                best
            },
        )
    }

    #[inline(always)]
    fn last_two(&mut self, board: Board, alpha: i32) -> i32 {
        self.nodes += 1;
        match self.best_of_two(board, alpha) {
            UNPLAYED => match self.best_of_two(board.passed(), -alpha - 1) {
                UNPLAYED => board.margin(),
                score => -score,
            },
            score => score,
        }
    }

    #[inline(always)]
    fn best_of_two(&mut self, board: Board, alpha: i32) -> i32 {
        let (first, second) = (board.empty().trailing_zeros(), 63 - board.empty().leading_zeros());
        let mut best = UNPLAYED;
        for (square, last) in [(first, second), (second, first)] {
            let flips = self.kernel.flips(board, square);
            if flips != 0 && best <= alpha {
                best = best.max(-self.last_one(board.after(square, flips), last));
            }
        }
        best
    }

    #[inline(always)]
    fn last_one(&mut self, board: Board, square: u32) -> i32 {
        self.nodes += 1;
        let lead = 2 * board.own.count_ones() as i32 - 63;
        let gained = self.kernel.flips(board, square).count_ones() as i32;
        let lost = self.kernel.flips(board.passed(), square).count_ones() as i32;
        let after_pass = if lost > 0 { lead - 2 * lost - 1 } else { lead + lead.signum() };
        if gained > 0 { lead + 2 * gained + 1 } else { after_pass }
    }

    /// The exact margin, by closing in on it from a guess.
    pub fn margin(&mut self, board: Board, guess: i32) -> i32 {
        let (mut lower, mut upper, mut score) = (-64, 64, guess.clamp(-63, 64));
        while lower < upper {
            let alpha = if score == lower { score } else { score - 1 };
            score = self.finish(board, alpha);
            *if score > alpha { &mut lower } else { &mut upper } = score;
        }
        score
    }
}
