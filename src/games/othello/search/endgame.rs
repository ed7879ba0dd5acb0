//! The exact search of the last squares. Every function answers whether the margin beats `alpha`:
//! a result above it is a lower bound, any other an upper bound. Margins are in whole discs.

use std::hint::select_unpredictable as select;

use super::board::{Board, CORNERS, X_SQUARES, quadrant, squares};
use super::kernel::Kernel;
use super::last_move::last_flips;
use super::scout::Scout;
use super::stability::ceiling;

const MOST_EMPTIES: usize = 12;
const UNPLAYED: i32 = -65;

/// The moves of a position, each with the board and the replies that it leads to.
struct Choices {
    boards: [Board; MOST_EMPTIES],
    replies: [u64; MOST_EMPTIES],
    /// A rank, above six bits for the square and four for the index.
    ranks: [i32; MOST_EMPTIES],
    count: usize,
}

impl Choices {
    const NONE: Self = Self {
        boards: [Board { own: 0, other: 0 }; MOST_EMPTIES],
        replies: [0; MOST_EMPTIES],
        ranks: [i32::MAX; MOST_EMPTIES],
        count: 0,
    };

    /// Removes the move of the lowest rank.
    #[inline(always)]
    fn take(&mut self) -> (u32, Board, u64) {
        let least = self.ranks[..self.count].iter().fold(i32::MAX, |least, &rank| least.min(rank));
        let index = least as usize % 16;
        self.ranks[index] = i32::MAX;
        (least as u32 / 16 % 64, self.boards[index], self.replies[index])
    }
}

impl<K: Kernel> Scout<'_, K> {
    /// At most [`MOST_EMPTIES`] squares may be empty.
    #[inline(always)]
    pub fn finish(&mut self, board: Board, alpha: i32) -> i32 {
        self.last_many(board, self.kernel.moves(board), alpha, board.odd_quadrants())
    }

    /// Tries first the moves that leave the fewest replies.
    #[inline(always)]
    fn last_many(&mut self, board: Board, legal: u64, alpha: i32, odd: u64) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            || {
                self.nodes += 1;
                if let Some(most) = ceiling(board, alpha) {
                    return most;
                }
                if legal == 0 {
                    return match self.kernel.moves(board.passed()) {
                        0 => board.margin(),
                        replies => -self.last_many(board.passed(), replies, -alpha - 1, odd),
                    };
                }
                let mut known = self.endings.get(board.hash());
                if i32::from(known.lower) > alpha {
                    return known.lower.into();
                } else if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                let mut choices = Choices::NONE;
                self.list(board, legal, odd, known.best, &mut choices);
                let mut best = UNPLAYED;
                for _ in 0..choices.count {
                    let (square, next, replies) = choices.take();
                    let odd = odd ^ quadrant(square);
                    best = best.max(-match board.empties() {
                        6 => self.last_few::<5>(next, replies, -alpha - 1, odd),
                        _ => self.last_many(next, replies, -alpha - 1, odd),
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

    /// Two short loops keep the processor busier than one long one.
    #[inline(always)]
    fn list(&self, board: Board, legal: u64, odd: u64, favourite: u8, choices: &mut Choices) {
        for (square, next) in squares(legal).zip(&mut choices.boards) {
            *next = board.after(square, self.kernel.flips(board, square));
        }
        for (index, square) in (0..MOST_EMPTIES).zip(squares(legal)) {
            let next = choices.boards[index];
            let replies = self.kernel.moves(next);
            if board.empties() > 6 {
                self.endings.prefetch(next.hash());
            }
            let is_in = |area: u64| (area >> square & 1) as i32;
            let cost = (4 * replies.count_ones() + 3 * (replies & CORNERS).count_ones()) as i32;
            let rank = cost - 2 * is_in(odd) - is_in(CORNERS) + is_in(X_SQUARES);
            let rank = select(square == u32::from(favourite), -99, rank);
            choices.ranks[index] = rank << 10 | (square << 4) as i32 | index as i32;
            choices.replies[index] = replies;
            choices.count = index + 1;
        }
    }

    /// With three to five squares left, parity alone orders the moves.
    #[inline(always)]
    fn last_few<const EMPTIES: u32>(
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
                            -self.last_few::<EMPTIES>(board.passed(), replies, -alpha - 1, odd)
                        }
                    };
                }
                if EMPTIES > 3
                    && let Some(most) = ceiling(board, alpha)
                {
                    return most;
                }
                let (mut best, mut rest) = (UNPLAYED, legal);
                while rest != 0 && best <= alpha {
                    let prefer =
                        |among: u64, area: u64| select(among & area != 0, among & area, among);
                    let square = prefer(prefer(rest, odd), CORNERS).trailing_zeros();
                    rest ^= 1 << square;
                    let next = board.after(square, self.kernel.flips(board, square));
                    let odd = odd ^ quadrant(square);
                    best = best.max(-match EMPTIES {
                        5 => self.last_few::<4>(next, self.kernel.moves(next), -alpha - 1, odd),
                        4 => self.last_few::<3>(next, self.kernel.moves(next), -alpha - 1, odd),
                        _ => self.last_two(next),
                    });
                }
                best
            },
        )
    }

    #[inline(always)]
    fn last_two(&mut self, board: Board) -> i32 {
        self.nodes += 3;
        match self.best_of_two(board) {
            UNPLAYED => match self.best_of_two(board.passed()) {
                UNPLAYED => board.margin(),
                score => -score,
            },
            score => score,
        }
    }

    /// Working out both moves costs less than the wrong guesses of a branch between them.
    #[inline(always)]
    fn best_of_two(&self, board: Board) -> i32 {
        let (first, second) = (board.empty().trailing_zeros(), 63 - board.empty().leading_zeros());
        self.first_of_two(board, first, second).max(self.first_of_two(board, second, first))
    }

    #[inline(always)]
    fn first_of_two(&self, board: Board, square: u32, last: u32) -> i32 {
        let flips = self.kernel.flips(board, square);
        let theirs = board.other ^ flips;
        let lead = 63 - 2 * theirs.count_ones() as i32;
        let (lost, gained) = last_flips(theirs, last);
        let after_pass = select(gained > 0, lead + 2 * gained + 1, lead + (lead >> 31 | 1));
        select(flips == 0, UNPLAYED, select(lost > 0, lead - 2 * lost - 1, after_pass))
    }

    /// The exact margin, by closing in on it from a guess.
    pub fn margin(&mut self, board: Board, guess: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            || {
                let (mut lower, mut upper, mut score) = (-64, 64, guess.clamp(-63, 64));
                while lower < upper {
                    let alpha = if score == lower { score } else { score - 1 };
                    score = self.finish(board, alpha);
                    *if score > alpha { &mut lower } else { &mut upper } = score;
                }
                score
            },
        )
    }
}
