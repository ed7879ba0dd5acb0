//! The exact null-window search of the last empty squares.
//!
//! Each search asks whether the margin beats `alpha`: a result above it is a lower bound, and any
//! other an upper bound. Margins are in whole discs.

use std::hint::select_unpredictable as select;

use super::board::{Board, CORNERS, X_SQUARES, quadrant, squares};
use super::kernel::Kernel;
use super::last_move::last_flips;
use super::shallow::ShallowSearch;
use super::stability::stability_cutoff;

const MAX_EMPTIES: usize = 12;
/// Lower than any margin: the best score before a move has been searched.
const NO_SCORE: i32 = -65;

// The weights of fastest-first ordering. The move with the lowest rank is tried first.
const REPLY_PENALTY: u32 = 4;
const CORNER_REPLY_PENALTY: u32 = 3;
const X_SQUARE_PENALTY: i32 = 1;
const PARITY_BONUS: i32 = 2;
const CORNER_BONUS: i32 = 1;
const HASH_MOVE_RANK: i32 = -99;

/// The moves of a position, each with the board and the replies that it leads to.
struct EndgameMoves {
    boards: [Board; MAX_EMPTIES],
    replies: [u64; MAX_EMPTIES],
    /// A rank, above six bits for the square and four for the index.
    ranks: [i32; MAX_EMPTIES],
    count: usize,
}

impl EndgameMoves {
    const EMPTY: Self = Self {
        boards: [Board { own: 0, other: 0 }; MAX_EMPTIES],
        replies: [0; MAX_EMPTIES],
        ranks: [i32::MAX; MAX_EMPTIES],
        count: 0,
    };

    /// Removes the move of the lowest rank.
    #[inline(always)]
    fn pop_best(&mut self) -> (u32, Board, u64) {
        let least = self.ranks[..self.count].iter().fold(i32::MAX, |least, &rank| least.min(rank));
        let index = least as usize % 16;
        self.ranks[index] = i32::MAX;
        (least as u32 / 16 % 64, self.boards[index], self.replies[index])
    }
}

impl<K: Kernel> ShallowSearch<'_, K> {
    /// Solves `board` with a null window. At most [`MAX_EMPTIES`] squares may be empty.
    #[inline(always)]
    pub fn solve_null_window(&mut self, board: Board, alpha: i32) -> i32 {
        self.solve_many(board, self.kernel.moves(board), alpha, board.odd_quadrants())
    }

    /// With six or more squares left: fastest-first ordering, and the endgame cache. `odd` is the
    /// quadrants with an odd number of empty squares.
    #[inline(always)]
    fn solve_many(&mut self, board: Board, legal: u64, alpha: i32, odd: u64) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            || {
                self.nodes += 1;
                if let Some(most) = stability_cutoff(board, alpha) {
                    return most;
                }
                if legal == 0 {
                    return match self.kernel.moves(board.passed()) {
                        0 => board.margin(),
                        replies => -self.solve_many(board.passed(), replies, -alpha - 1, odd),
                    };
                }
                let mut known = self.endgame_cache.get(board.hash());
                if i32::from(known.lower) > alpha {
                    return known.lower.into();
                } else if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                let mut moves = EndgameMoves::EMPTY;
                self.generate_moves(board, legal, odd, known.best, &mut moves);
                let mut best = NO_SCORE;
                for _ in 0..moves.count {
                    let (square, next, replies) = moves.pop_best();
                    let odd = odd ^ quadrant(square);
                    best = best.max(-match board.empties() {
                        6 => self.solve_few::<5>(next, replies, -alpha - 1, odd),
                        _ => self.solve_many(next, replies, -alpha - 1, odd),
                    });
                    if best > alpha {
                        known.best = square as u8;
                        break;
                    }
                }
                if best > alpha {
                    known.lower = best as i8;
                } else {
                    known.upper = best as i8;
                }
                self.endgame_cache.put(known);
                best
            },
        )
    }

    /// Generates and ranks the moves. Two short loops pipeline better than one long one.
    #[inline(always)]
    fn generate_moves(
        &self,
        board: Board,
        legal: u64,
        odd: u64,
        hash_move: u8,
        moves: &mut EndgameMoves,
    ) {
        for (square, next) in squares(legal).zip(&mut moves.boards) {
            *next = board.after(square, self.kernel.flips(board, square));
        }
        for (index, square) in (0..MAX_EMPTIES).zip(squares(legal)) {
            let next = moves.boards[index];
            let replies = self.kernel.moves(next);
            if board.empties() > 6 {
                self.endgame_cache.prefetch(next.hash());
            }
            let is_in = |area: u64| (area >> square & 1) as i32;
            let cost = (REPLY_PENALTY * replies.count_ones()
                + CORNER_REPLY_PENALTY * (replies & CORNERS).count_ones())
                as i32;
            let rank = cost - PARITY_BONUS * is_in(odd) - CORNER_BONUS * is_in(CORNERS)
                + X_SQUARE_PENALTY * is_in(X_SQUARES);
            let rank = select(square == u32::from(hash_move), HASH_MOVE_RANK, rank);
            moves.ranks[index] = rank << 10 | (square << 4) as i32 | index as i32;
            moves.replies[index] = replies;
            moves.count = index + 1;
        }
    }

    /// With three to five squares left, parity alone orders the moves.
    #[inline(always)]
    fn solve_few<const EMPTIES: u32>(
        &mut self,
        board: Board,
        legal: u64,
        alpha: i32,
        odd: u64,
    ) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            || {
                self.nodes += 1;
                if legal == 0 {
                    return match self.kernel.moves(board.passed()) {
                        0 => board.margin(),
                        replies => {
                            -self.solve_few::<EMPTIES>(board.passed(), replies, -alpha - 1, odd)
                        }
                    };
                }
                if EMPTIES > 3
                    && let Some(most) = stability_cutoff(board, alpha)
                {
                    return most;
                }
                let mut best = NO_SCORE;
                let mut rest = legal;
                while rest != 0 && best <= alpha {
                    let prefer =
                        |among: u64, area: u64| select(among & area != 0, among & area, among);
                    let square = prefer(prefer(rest, odd), CORNERS).trailing_zeros();
                    rest ^= 1 << square;
                    let next = board.after(square, self.kernel.flips(board, square));
                    let odd = odd ^ quadrant(square);
                    best = best.max(-match EMPTIES {
                        5 => self.solve_few::<4>(next, self.kernel.moves(next), -alpha - 1, odd),
                        4 => self.solve_few::<3>(next, self.kernel.moves(next), -alpha - 1, odd),
                        _ => self.solve_two(next),
                    });
                }
                best
            },
        )
    }

    #[inline(always)]
    fn solve_two(&mut self, board: Board) -> i32 {
        self.nodes += 3;
        match self.best_of_two(board) {
            NO_SCORE => match self.best_of_two(board.passed()) {
                NO_SCORE => board.margin(),
                score => -score,
            },
            score => score,
        }
    }

    /// Works out both moves, which costs less than a mispredicted branch between them.
    #[inline(always)]
    fn best_of_two(&self, board: Board) -> i32 {
        let first = board.empty().trailing_zeros();
        let second = 63 - board.empty().leading_zeros();
        self.first_of_two(board, first, second).max(self.first_of_two(board, second, first))
    }

    /// The margin after playing `square` and then `last`, or [`NO_SCORE`] if `square` is illegal.
    #[inline(always)]
    fn first_of_two(&self, board: Board, square: u32, last: u32) -> i32 {
        let flips = self.kernel.flips(board, square);
        let theirs = board.other ^ flips;
        let lead = 63 - 2 * theirs.count_ones() as i32;
        let (lost, gained) = last_flips(theirs, last);
        let after_pass = select(gained > 0, lead + 2 * gained + 1, lead + (lead >> 31 | 1));
        select(flips == 0, NO_SCORE, select(lost > 0, lead - 2 * lost - 1, after_pass))
    }

    /// The exact margin, by MTD(f): null-window searches that close in on it from `guess`.
    pub fn exact_margin(&mut self, board: Board, guess: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            || {
                let mut lower = -64;
                let mut upper = 64;
                let mut score = guess.clamp(-63, 64);
                while lower < upper {
                    let alpha = if score == lower { score } else { score - 1 };
                    score = self.solve_null_window(board, alpha);
                    if score > alpha {
                        lower = score;
                    } else {
                        upper = score;
                    }
                }
                score
            },
        )
    }
}
