//! The computer player: a selective search over a learned evaluation, and an exact solver.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//! use std::time::Duration;
//!
//! use gameboard::games::othello::Position;
//! use gameboard::games::othello::search::{Engine, Level};
//!
//! let time = Duration::from_millis(20);
//! let stop = AtomicBool::new(false);
//! let choice = Engine::new(1).choose(&Position::START, Level::TOP, time, 7, &stop);
//! assert!(choice.is_some_and(|rated| Position::START.legal_moves().contains(rated.square)));
//! ```

mod board;
pub(super) mod book;
mod endgame;
mod endgame_cache;
mod evaluator;
mod kernel;
mod last_move;
mod level;
mod network;
mod node;
mod octants;
mod patterns;
mod pool;
mod probcut;
mod pvs;
mod root;
mod shallow;
mod shapes;
mod stability;
mod time;
#[cfg(any(test, feature = "othello-trainer"))]
mod train;
mod transposition;
mod weights;

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub use level::Level;
pub use time::TimeLeft;
#[cfg(feature = "othello-trainer")]
#[doc(hidden)]
pub use train::train;

use super::{Position, Square};
use board::Board;
use evaluator::Evaluator;
use kernel::with_fastest_kernel;
use pool::SearchPool;
use root::{RootSearch, SearchGoal};
use time::{IterationTimer, MoveBudget};
use transposition::TranspositionTable;

/// The size of the transposition table.
const TABLE_BYTES: usize = 64 << 20;
/// Enough for every level but the top one.
const SMALL_TABLE_BYTES: usize = 1 << 20;
const MAX_THREADS: usize = 64;
/// One part in this many of the move time is kept for stopping the threads.
const TIME_RESERVE_DIVISOR: u32 = 50;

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
    table_bytes: usize,
    table: Option<TranspositionTable>,
}

impl Engine {
    /// An engine that searches on 1 to 64 threads. Its table of 64 MB is made when first needed.
    pub fn new(threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), table_bytes: TABLE_BYTES, table: None }
    }

    /// With half the table, which leaves room in memory for a library of games.
    pub(crate) fn for_review() -> Self {
        Self { table_bytes: TABLE_BYTES / 2, ..Self::new(1) }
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
        self.choose_within(position.into(), level, MoveBudget::fixed(move_time), seed, stop)
    }

    /// The same in a game with a clock. Hard moves get more of the time than easy ones, and the
    /// last moves, which are solved at once, get hardly any.
    pub fn choose_on_clock(
        &mut self,
        position: &Position,
        level: Level,
        time: TimeLeft,
        seed: u64,
        stop: &AtomicBool,
    ) -> Option<Rated> {
        let board = Board::from(position);
        self.choose_within(board, level, MoveBudget::of_clock(time, board.empties()), seed, stop)
    }

    fn choose_within(
        &mut self,
        board: Board,
        level: Level,
        budget: MoveBudget,
        seed: u64,
        stop: &AtomicBool,
    ) -> Option<Rated> {
        let timer = IterationTimer::start(budget);
        let pool = SearchPool::new(stop, deadline(budget.limit));
        let mut root = RootSearch::new(board, level.move_bias(board, seed));
        let goal = SearchGoal::BestMove { depth: level.depth(board), timer };
        if level == Level::TOP {
            self.search(&mut root, goal, &pool);
        } else {
            let table = TranspositionTable::new(SMALL_TABLE_BYTES);
            with_fastest_kernel!(|kernel| pool.run(kernel, &table, 1, |searcher| root.deepen(
                searcher,
                Evaluator::PATTERNS,
                goal
            )));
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
        let pool = SearchPool::new(stop, deadline(move_time));
        let mut root = RootSearch::new(position.into(), |_, _| 0);
        let timer = IterationTimer::start(MoveBudget::fixed(move_time));
        self.search(&mut root, SearchGoal::BestMove { depth, timer }, &pool);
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
        let mut root = RootSearch::new(position.into(), |_, _| 0);
        self.search(
            &mut root,
            SearchGoal::AllMoves { depth: max_depth, report },
            &SearchPool::new(stop, None),
        );
    }

    /// The result of perfect play, or `None` if stopped first.
    pub fn solve(&mut self, position: &Position, stop: &AtomicBool) -> Option<Solution> {
        let board = Board::from(position);
        if position.is_over() {
            return Some(Solution { square: None, score: board.margin(), nodes: 1 });
        }
        let must_pass = position.legal_moves().is_empty();
        let mut root = RootSearch::new(if must_pass { board.passed() } else { board }, |_, _| 0);
        let nodes = self.search(&mut root, SearchGoal::Solve, &SearchPool::new(stop, None));
        let best = root.best().filter(|_| root.is_proved())?;
        let score = best.value.discs as i32;
        Some(match must_pass {
            true => Solution { square: None, score: -score, nodes },
            false => Solution { square: Some(best.square), score, nodes },
        })
    }

    /// Searches on all threads with the large table. Returns the number of nodes visited.
    fn search(&mut self, root: &mut RootSearch, goal: SearchGoal, pool: &SearchPool) -> u64 {
        let table = self.table.get_or_insert_with(|| TranspositionTable::new(self.table_bytes));
        table.advance_age();
        let is_solving = matches!(goal, SearchGoal::Solve);
        let evaluator = if is_solving { Evaluator::PATTERNS } else { Evaluator::strongest() };
        with_fastest_kernel!(|kernel| pool
            .run(kernel, table, self.threads, |searcher| root.deepen(searcher, evaluator, goal)))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("threads", &self.threads).finish_non_exhaustive()
    }
}

/// When the search must stop, or `None` if that is too far off for an `Instant`.
fn deadline(move_time: Duration) -> Option<Instant> {
    Instant::now().checked_add(move_time - move_time / TIME_RESERVE_DIVISOR)
}

#[cfg(test)]
mod tests;
