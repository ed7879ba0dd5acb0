//! The computer player: a selective search over a learned evaluation, and an exact solver.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//! use std::time::Duration;
//!
//! use gameboard::games::othello::Position;
//! use gameboard::games::othello::search::{Engine, Level};
//!
//! let (time, stop) = (Duration::from_millis(20), AtomicBool::new(false));
//! let choice = Engine::new(1).choose(&Position::START, Level::TOP, time, 7, &stop);
//! assert!(choice.is_some_and(|rated| Position::START.legal_moves().contains(rated.square)));
//! ```

mod board;
mod crew;
mod endgame;
mod endings;
mod kernel;
mod last_move;
mod level;
mod order;
mod patterns;
mod probcut;
mod root;
mod scout;
mod shapes;
mod stability;
mod table;
#[cfg(any(test, feature = "othello-trainer"))]
mod train;
mod tree;
mod weights;

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub use level::Level;
#[cfg(feature = "othello-trainer")]
#[doc(hidden)]
pub use train::train;

use super::{Position, Square};
use board::Board;
use crew::Crew;
use kernel::with_fastest;
use root::{Goal, Root};
use table::Table;

const TABLE_BYTES: usize = 64 << 20;
/// Enough for every level but the top one.
const SMALL_TABLE_BYTES: usize = 1 << 20;
const MOST_THREADS: usize = 64;

/// The final margin that the side to move can expect. Empty squares go to the winner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    /// From -64 to 64.
    pub discs: f32,
    /// Whether this is proved to be the result of perfect play.
    pub exact: bool,
}

/// A move and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rated {
    /// Where the disc goes.
    pub square: Square,
    /// For the side that makes the move.
    pub value: Value,
    /// How many moves ahead the search looked, counting this one and no passes.
    pub depth: u8,
}

/// The result of perfect play from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// A best move, or `None` if the side to move has no move.
    pub square: Option<Square>,
    /// The final margin of the side to move. Empty squares go to the winner.
    pub score: i32,
    /// How many positions were visited.
    pub nodes: u64,
}

/// Searches positions, and remembers what it found from one search to the next.
///
/// Every search ends within a millisecond or two once its `stop` is set.
pub struct Engine {
    threads: usize,
    table: Option<Table>,
}

impl Engine {
    /// An engine that searches on 1 to 64 threads. Its table of 64 MB is made when first needed.
    pub fn new(threads: usize) -> Self {
        Self { threads: threads.clamp(1, MOST_THREADS), table: None }
    }

    /// The move that a player of this level makes, or `None` if the side to move has no move.
    ///
    /// When stopped or out of time, it gives the best move so far. Games vary with `seed`. Below
    /// the top level the same seed gives the same move, if the time is enough.
    pub fn choose(
        &mut self,
        position: &Position,
        level: Level,
        move_time: Duration,
        seed: u64,
        stop: &AtomicBool,
    ) -> Option<Rated> {
        let (board, crew) = (Board::from(position), Crew::new(stop, deadline(move_time)));
        let mut root = Root::new(board, level.leanings(board, seed));
        let goal = Goal::Move { depth: level.depth(board) };
        if level == Level::TOP {
            self.search(&mut root, goal, &crew);
        } else {
            let table = Table::new(SMALL_TABLE_BYTES);
            with_fastest!(|kernel| crew.run(kernel, &table, 1, |it| root.deepen(it, goal)));
        }
        root.best()
    }

    /// The best move that a search `depth` moves deep finds, or `None` if the side to move has no
    /// move. When stopped or out of time, it gives the best move so far.
    pub fn choose_at_depth(
        &mut self,
        position: &Position,
        depth: u8,
        move_time: Duration,
        stop: &AtomicBool,
    ) -> Option<Rated> {
        let crew = Crew::new(stop, deadline(move_time));
        let mut root = Root::new(position.into(), |_, _| 0);
        self.search(&mut root, Goal::Move { depth }, &crew);
        root.best()
    }

    /// Reports a value for every legal move, best first, each time that the search has deepened.
    ///
    /// It ends at `max_depth` or when stopped. If `max_depth` is at least the number of empty
    /// squares, the last report is exact. With no legal move there is no report.
    pub fn analyse(
        &mut self,
        position: &Position,
        max_depth: u8,
        stop: &AtomicBool,
        report: &mut dyn FnMut(&[Rated]),
    ) {
        let mut root = Root::new(position.into(), |_, _| 0);
        self.search(&mut root, Goal::Values { depth: max_depth, report }, &Crew::new(stop, None));
    }

    /// The result of perfect play, or `None` if stopped first.
    pub fn solve(&mut self, position: &Position, stop: &AtomicBool) -> Option<Solution> {
        let board = Board::from(position);
        if position.is_over() {
            return Some(Solution { square: None, score: board.margin(), nodes: 1 });
        }
        let must_pass = position.legal_moves().is_empty();
        let mut root = Root::new(if must_pass { board.passed() } else { board }, |_, _| 0);
        let nodes = self.search(&mut root, Goal::Proof, &Crew::new(stop, None));
        let best = root.best().filter(|_| root.is_proved())?;
        let score = best.value.discs as i32;
        Some(match must_pass {
            true => Solution { square: None, score: -score, nodes },
            false => Solution { square: Some(best.square), score, nodes },
        })
    }

    /// Returns how many positions were visited.
    fn search(&mut self, root: &mut Root, goal: Goal, crew: &Crew) -> u64 {
        let table = self.table.get_or_insert_with(|| Table::new(TABLE_BYTES));
        table.grow_older();
        with_fastest!(|kernel| crew.run(kernel, table, self.threads, |it| root.deepen(it, goal)))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("threads", &self.threads).finish_non_exhaustive()
    }
}

/// Leaves a little of the time for winding up. `None` if it is too far off to tell.
fn deadline(move_time: Duration) -> Option<Instant> {
    Instant::now().checked_add(move_time - move_time / 50)
}

#[cfg(test)]
mod tests;
