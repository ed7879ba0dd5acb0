//! Games of the engine against itself, turned into positions with labels.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::super::board::{Board, DISC, Score, WIPEOUT, squares};
use super::super::kernel::{Kernel, Portable};
use super::super::scout::Scout;
use crate::games::othello::rules::Position;

/// From this many empty squares on, play and labels are exact.
const SOLVED: u32 = 11;
/// Searches meet many silly positions, so the games must hold some too.
const STRAY_CHANCE: f64 = 0.06;
/// Close positions matter most, so in this share of the games it is the leader who strays.
const CLOSE_GAMES: f64 = 0.85;
/// How much of a label comes from the label of the next position rather than from the search.
const HINDSIGHT: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    /// The margin that the side to move can expect.
    pub discs: f32,
}

struct Game {
    board: Board,
    /// Moves are random while more squares than this are empty.
    opening: u32,
    is_kept_close: bool,
    /// Each position, with whether the game went on by its best move.
    line: Vec<(Sample, bool)>,
}

/// The positions of so many games.
pub fn play<K: Kernel>(
    scout: &mut Scout<K>,
    games: usize,
    depth: u8,
    rng: &mut impl Rng,
) -> Vec<Sample> {
    let board = Board::from(&Position::START);
    let start = |_| Game {
        board,
        opening: rng.random_range(50..59),
        is_kept_close: rng.random_bool(CLOSE_GAMES),
        line: Vec::with_capacity(64),
    };
    let mut games: Vec<_> = (0..games).map(start).collect();
    // Games that keep in step use the same weights, which then stay in the cache.
    for _ in SOLVED..board.empties() {
        for game in &mut games {
            game.advance(scout, depth, rng);
        }
    }
    let mut samples = Vec::new();
    for mut game in games {
        while game.advance(scout, depth, rng) {}
        game.label();
        // The first few positions come up in every game, and the last few in hardly any search.
        let is_wanted =
            |sample: &Sample| (5..52).contains(&sample.board.empties()) || rng.random_ratio(1, 8);
        samples.extend(game.line.into_iter().map(|(sample, _)| sample).filter(is_wanted));
    }
    samples
}

impl Game {
    /// Makes a move or a pass, unless the game is over.
    fn advance<K: Kernel>(&mut self, scout: &mut Scout<K>, depth: u8, rng: &mut impl Rng) -> bool {
        let (kernel, board) = (scout.kernel, self.board);
        let (legal, replies) = kernel.enter(
            #[inline(always)]
            || kernel.moves_of_both(board),
        );
        if legal | replies == 0 {
            return false;
        }
        let guess = self.line.last().map_or(0, |(before, _)| -before.discs as i32);
        let (score, best) = if legal == 0 {
            (guess * DISC, None)
        } else {
            search(scout, board, legal, depth, guess)
        };
        let lead = f64::from(score) / f64::from(DISC);
        let chance =
            if self.is_kept_close { (0.02 * (lead - 2.0)).clamp(0.01, 0.5) } else { STRAY_CHANCE };
        let strays = board.empties() > self.opening || rng.random_bool(chance);
        let square = if strays { squares(legal).choose(rng) } else { best };
        self.line.push((Sample { board, discs: score as f32 / DISC as f32 }, square == best));
        self.board = square.map_or(board.passed(), |at| board.after(at, Portable.flips(board, at)));
        true
    }

    /// Carries the result back through the game, as far as the moves were the best known.
    fn label(&mut self) {
        let mut later = self.board.margin() as f32;
        self.line.push((Sample { board: self.board, discs: later }, false));
        for (sample, is_followed) in self.line.iter_mut().rev() {
            if *is_followed {
                let hindsight = if Portable.moves(sample.board) == 0 { 1.0 } else { HINDSIGHT };
                sample.discs += hindsight * (-later - sample.discs);
            }
            later = sample.discs;
        }
    }
}

fn search<K: Kernel>(
    scout: &mut Scout<K>,
    board: Board,
    legal: u64,
    depth: u8,
    guess: i32,
) -> (Score, Option<u32>) {
    let kernel = scout.kernel;
    kernel.enter(
        #[inline(always)]
        || {
            if board.empties() <= SOLVED {
                let margin = scout.margin(board, guess);
                for square in squares(legal) {
                    let next = board.after(square, kernel.flips(board, square));
                    if scout.finish(next, -margin) <= -margin {
                        return (margin * DISC, Some(square));
                    }
                }
            }
            let patterns = scout.digits.patterns(board);
            let (score, best) =
                scout.look_further(board, &patterns, legal, (-2 * WIPEOUT, 2 * WIPEOUT), depth);
            (score, Some(best))
        },
    )
}
