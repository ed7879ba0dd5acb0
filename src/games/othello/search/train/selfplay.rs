//! Games of the engine against itself, turned into positions with labels.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::super::board::{Board, DISC, Score, WIPEOUT, squares};
use super::super::kernel::Kernel;
use super::super::scout::Scout;
use crate::games::othello::rules::Position;

/// From this many empty squares on, play and labels are exact.
const SOLVED: u32 = 11;
/// Searches meet many silly positions, so the games must hold some too.
const STRAY_CHANCE: f64 = 0.07;
/// How much of a label comes from the label of the next position rather than from the search.
const HINDSIGHT: f32 = 0.75;

#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    /// The margin that the side to move can expect.
    pub discs: f32,
}

/// Plays one game, and adds its positions to `samples`.
pub fn play<K: Kernel>(
    scout: &mut Scout<K>,
    depth: u8,
    rng: &mut impl Rng,
    samples: &mut Vec<Sample>,
) {
    let kernel = scout.kernel;
    let opening = rng.random_range(2..12);
    let mut board = Board::from(&Position::START);
    // Each position, with whether the game went on by its best move.
    let mut line = Vec::new();
    let mut score = 0;
    loop {
        let legal = kernel.moves(board);
        if legal == 0 && kernel.moves(board.passed()) == 0 {
            line.push((Sample { board, discs: board.margin() as f32 }, false));
            break;
        }
        let best;
        (score, best) =
            if legal == 0 { (-score, None) } else { search(scout, board, legal, depth, -score) };
        let strays = 60 - board.empties() < opening || rng.random_bool(STRAY_CHANCE);
        let square = if strays { squares(legal).choose(rng) } else { best };
        line.push((Sample { board, discs: score as f32 / DISC as f32 }, square == best));
        board = square.map_or(board.passed(), |at| board.after(at, kernel.flips(board, at)));
    }
    let mut later = 0.0;
    for (mut sample, is_followed) in line.into_iter().rev() {
        if kernel.moves(sample.board) == 0 && is_followed {
            sample.discs = -later;
        } else if is_followed {
            sample.discs += HINDSIGHT * (-later - sample.discs);
        }
        later = sample.discs;
        // The first few positions come up in every game, and need no such attention.
        if sample.board.empties() < 52 || rng.random_ratio(1, 8) {
            samples.push(sample);
        }
    }
}

fn search<K: Kernel>(
    scout: &mut Scout<K>,
    board: Board,
    legal: u64,
    depth: u8,
    guess: Score,
) -> (Score, Option<u32>) {
    let kernel = scout.kernel;
    kernel.enter(
        #[inline(always)]
        || {
            if board.empties() <= SOLVED {
                let margin = scout.margin(board, guess / DISC);
                for square in squares(legal) {
                    let next = board.after(square, kernel.flips(board, square));
                    if scout.finish(next, -margin) <= -margin {
                        return (margin * DISC, Some(square));
                    }
                }
            }
            let patterns = scout.digits.patterns(board);
            let (score, best) =
                scout.look_further(board, &patterns, legal, (-WIPEOUT, WIPEOUT), depth);
            (score, Some(best))
        },
    )
}
