//! The computer's choice of move, at five levels and under any rules.

pub mod mcts;
mod opponent_model;
mod tactics;
mod traps;

use std::fmt;
use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::bits;
use super::rules::{Bitboard, Board, Cells};
use super::solver::{Cancelled, Position, Solver};
use crate::session::Dice;
use mcts::{MctsTree, Opponents};

const MEDIUM_PLAYOUTS: u32 = 60;
const HARD_PLAYOUTS: u32 = 2_000;
/// For the top level under rules that the solver does not take.
const PERFECT_PLAYOUTS: u32 = 20_000;
/// On a large grid, where a playout is long, the top level stops at about this many moves in all.
const PERFECT_MOVES: u32 = 2_400_000;
/// For the search for a proven win that comes before the search for traps.
const PROOF_PLAYOUTS: u32 = 2_000;

/// How well the computer plays. Every level takes a win in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// Otherwise plays at random.
    Beginner,
    /// Also blocks a win in one.
    Easy,
    /// Looks a little way ahead.
    Medium,
    /// Sees most traps, and sets them.
    Hard,
    /// Exact in the classic game. Under other rules, the longest search.
    Perfect,
}

impl Level {
    /// Every level, from the weakest.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Perfect];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A computer player. It keeps its solver's table from one move to the next.
///
/// ```
/// use gameboard::games::connect::{Board, Computer, Level, Rules};
///
/// let opening = Computer::new().choose(&Board::new(Rules::CLASSIC), Level::Perfect, 1);
/// assert_eq!(opening, Some(3));
/// ```
#[derive(Debug, Default)]
pub struct Computer {
    pub(super) solver: Solver,
}

impl Computer {
    /// A player that takes next to no memory until it first plays perfectly.
    pub fn new() -> Self {
        Self::default()
    }

    /// The column to play, or `None` if the game is over. The `seed` picks among equal moves.
    ///
    /// Each level does a set amount of work, so the answer does not depend on the machine's speed.
    pub fn choose(&mut self, board: &Board, level: Level, seed: u64) -> Option<usize> {
        self.choose_until(board, level, seed, &AtomicBool::new(false)).ok()?
    }

    /// [`Computer::choose`], which stops when `cancel` is set.
    pub(super) fn choose_until(
        &mut self,
        board: &Board,
        level: Level,
        seed: u64,
        cancel: &AtomicBool,
    ) -> Result<Option<usize>, Cancelled> {
        let dice = &mut Dice::seed_from_u64(seed);
        let Some(standard) = board.standard() else {
            return choose_plainly(board.bitboard(), level, dice, cancel);
        };
        if level == Level::Perfect {
            if let Ok(position) = Position::try_from(board) {
                let mut cells: Vec<_> = bits::each(tactics::safe_moves(&standard)).collect();
                cells.shuffle(dice);
                return self.solver.first_best(&position, &cells, cancel);
            }
            if board.rules().players() > 2
                && !is_obvious(&standard)
                && traps::opponents_think(&standard)
            {
                return Ok(Some(win_or_trap(&standard, dice, cancel)?.column()));
            }
        }
        choose_plainly(&standard, level, dice, cancel)
    }
}

/// Whether there is a win to take, or no choice.
fn is_obvious<C: Cells>(board: &Bitboard<C>) -> bool {
    tactics::winning_moves(board) != C::NONE || tactics::safe_moves(board).each().count() <= 1
}

/// The column that a level plays without the solver or the search for traps.
fn choose_plainly<C: Cells>(
    board: &Bitboard<C>,
    level: Level,
    dice: &mut Dice,
    cancel: &AtomicBool,
) -> Result<Option<usize>, Cancelled> {
    let opponents = match (level, board.rules().players()) {
        (Level::Perfect, 3..) => Opponents::Fallible,
        _ => Opponents::Flawless,
    };
    let mut search = |playouts| match is_obvious(board) {
        true => Ok(tactics::random_cell(tactics::safe_moves(board), dice)),
        false => Ok(MctsTree::search(board, playouts, opponents, dice, cancel)?.best_cell()),
    };
    let cells = (board.rules().columns() * board.rules().rows()) as u32;
    let cell = match level {
        Level::Beginner => tactics::random_cell(
            tactics::or_else(tactics::winning_moves(board), board.playable()),
            dice,
        ),
        Level::Easy => tactics::random_cell(tactics::forced_moves(board), dice),
        Level::Medium => search(MEDIUM_PLAYOUTS)?,
        Level::Hard => search(HARD_PLAYOUTS)?,
        Level::Perfect => search(PERFECT_PLAYOUTS.min(PERFECT_MOVES / cells))?,
    };
    Ok((cell != C::NONE).then(|| cell.column()))
}

/// A proven win if a short search finds one, or else the move most likely to cause a mistake.
fn win_or_trap(
    board: &Bitboard<u64>,
    dice: &mut Dice,
    cancel: &AtomicBool,
) -> Result<u64, Cancelled> {
    let tree = MctsTree::search(board, PROOF_PLAYOUTS, Opponents::Flawless, dice, cancel)?;
    match tree.proof().is_some_and(|proof| proof.rewards[board.to_move()] == 1.0) {
        true => Ok(tree.best_cell()),
        false => traps::best_cell(board, dice, cancel),
    }
}

#[cfg(test)]
mod tests;
