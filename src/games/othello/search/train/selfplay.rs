//! Games of the engine against itself, turned into positions with labels.

use std::ops::Range;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::super::board::{Board, DISC, Score, WIPEOUT, squares};
use super::super::kernel::{Kernel, Portable};
use super::super::shallow::ShallowSearch;
use crate::games::othello::rules::Position;

/// From this many empty squares on, play and labels are exact.
const EXACT_EMPTIES: u32 = 11;
/// The chance of a random move. Searches meet many bad positions, so the games must hold some too.
const RANDOM_MOVE_CHANCE: f64 = 0.06;
/// Close positions matter most, so in this share of the games the leader makes the random moves.
const CLOSE_GAME_SHARE: f64 = 0.85;
/// How much of a label comes from the label of the next position rather than from the search.
const TD_LAMBDA: f32 = 0.8;
/// The random opening ends at a number of empty squares in this range.
const OPENING_END: Range<u32> = 50..59;
/// In a close game, the chance of a random move grows by this for each disc of lead over
/// `TOLERATED_LEAD`, within the two bounds.
const CHANCE_PER_DISC: f64 = 0.02;
const TOLERATED_LEAD: f64 = 2.0;
const MIN_CHANCE: f64 = 0.01;
const MAX_CHANCE: f64 = 0.5;
/// Every position with this many empty squares is a sample. Of the others, one in `THINNING` is.
const SAMPLED_EMPTIES: Range<u32> = 5..52;
const THINNING: u32 = 8;

/// A position and its label.
#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    /// The margin that the side to move can expect.
    pub discs: f32,
}

/// A self-play game in progress.
struct SelfPlayGame {
    board: Board,
    /// Moves are random while more squares than this are empty.
    opening: u32,
    is_kept_close: bool,
    /// Each position, with whether the game went on by its best move.
    history: Vec<(Sample, bool)>,
}

/// The positions of so many games.
pub fn play<K: Kernel>(
    shallow: &mut ShallowSearch<K>,
    games: usize,
    depth: u8,
    rng: &mut impl Rng,
) -> Vec<Sample> {
    let board = Board::from(&Position::START);
    let start = |_| SelfPlayGame {
        board,
        opening: rng.random_range(OPENING_END),
        is_kept_close: rng.random_bool(CLOSE_GAME_SHARE),
        history: Vec::with_capacity(64),
    };
    let mut games: Vec<_> = (0..games).map(start).collect();
    // Games that keep in step use the same weights, which then stay in the cache.
    for _ in EXACT_EMPTIES..board.empties() {
        for game in &mut games {
            game.advance(shallow, depth, rng);
        }
    }
    let mut samples = Vec::new();
    for mut game in games {
        while game.advance(shallow, depth, rng) {}
        game.label();
        // The first few positions come up in every game, and the last few in hardly any search.
        let is_wanted = |sample: &Sample| {
            SAMPLED_EMPTIES.contains(&sample.board.empties()) || rng.random_ratio(1, THINNING)
        };
        samples.extend(game.history.into_iter().map(|(sample, _)| sample).filter(is_wanted));
    }
    samples
}

impl SelfPlayGame {
    /// Makes a move or a pass, unless the game is over.
    fn advance<K: Kernel>(
        &mut self,
        shallow: &mut ShallowSearch<K>,
        depth: u8,
        rng: &mut impl Rng,
    ) -> bool {
        let kernel = shallow.kernel;
        let board = self.board;
        let (legal, replies) = kernel.enter(
            #[inline(always)]
            || kernel.moves_of_both(board),
        );
        if legal | replies == 0 {
            return false;
        }
        let guess = self.history.last().map_or(0, |(before, _)| -before.discs as i32);
        let (score, best) = if legal == 0 {
            (guess * DISC, None)
        } else {
            search(shallow, board, legal, depth, guess)
        };
        let lead = f64::from(score) / f64::from(DISC);
        let chance = if self.is_kept_close {
            (CHANCE_PER_DISC * (lead - TOLERATED_LEAD)).clamp(MIN_CHANCE, MAX_CHANCE)
        } else {
            RANDOM_MOVE_CHANCE
        };
        let is_random = board.empties() > self.opening || rng.random_bool(chance);
        let square = if is_random { squares(legal).choose(rng) } else { best };
        self.history.push((Sample { board, discs: score as f32 / DISC as f32 }, square == best));
        self.board = square.map_or(board.passed(), |at| board.after(at, Portable.flips(board, at)));
        true
    }

    /// Carries the result back through the game, as far as the moves were the best known.
    fn label(&mut self) {
        let mut later = self.board.margin() as f32;
        self.history.push((Sample { board: self.board, discs: later }, false));
        for (sample, is_followed) in self.history.iter_mut().rev() {
            if *is_followed {
                let lambda = if Portable.moves(sample.board) == 0 { 1.0 } else { TD_LAMBDA };
                sample.discs += lambda * (-later - sample.discs);
            }
            later = sample.discs;
        }
    }
}

/// The score and the best move of a position that has a legal move.
fn search<K: Kernel>(
    shallow: &mut ShallowSearch<K>,
    board: Board,
    legal: u64,
    depth: u8,
    guess: i32,
) -> (Score, Option<u32>) {
    let kernel = shallow.kernel;
    kernel.enter(
        #[inline(always)]
        || {
            if board.empties() <= EXACT_EMPTIES {
                let margin = shallow.exact_margin(board, guess);
                for square in squares(legal) {
                    let next = board.after(square, kernel.flips(board, square));
                    if shallow.solve_null_window(next, -margin) <= -margin {
                        return (margin * DISC, Some(square));
                    }
                }
            }
            let patterns = shallow.indexer.patterns(board);
            let (score, best) =
                shallow.search_moves(board, &patterns, legal, (-2 * WIPEOUT, 2 * WIPEOUT), depth);
            (score, Some(best))
        },
    )
}
