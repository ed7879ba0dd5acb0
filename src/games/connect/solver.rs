//! The exact solver for four in a row between two players.

mod book;
mod kernel;
mod node;
mod pairing;
mod position;
mod search;
mod transposition;

use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, thread};

#[cfg(feature = "connect-book")]
pub use book::generate::generate_book;
pub use position::{Position, PositionError};

use super::bits::{self, COLUMNS};
use kernel::Kernel;
use node::{SolverNode, win_score};
use search::{NullWindowSearch, ParallelState};
use transposition::TranspositionTable;

/// With the small table, this keeps a solver under 64 MB.
const TABLE_BYTES: usize = 60 << 20;
/// A search shorter than this is over before more threads could help.
const SINGLE_THREAD_NODES: u64 = 10_000;

/// The search was stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was cancelled")]
pub struct Cancelled;

/// Finds exact scores, and remembers what it learns from one position to the next.
///
/// A score is for the side to move, if the winner wins as soon and the loser loses as late as
/// possible. A draw is 0. A win is 22 less the number of discs that the winner plays in the whole
/// game, and a loss is the negative of that.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use gameboard::games::connect::{Position, Solver};
///
/// let mut solver = Solver::new();
/// let position: Position = "4455".parse()?;
/// assert_eq!(solver.solve(&position), 18);
///
/// let columns = solver.score_columns(&position, &AtomicBool::new(false))?;
/// assert_eq!([columns[2], columns[5]], [Some(18), Some(18)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    tables: Option<SolverTables>,
    table_bytes: usize,
    threads: usize,
    uses_book: bool,
    kernel: Kernel,
    nodes: u64,
}

/// The solver's transposition tables.
struct SolverTables {
    /// Shared by all threads, for nodes with a deep search ahead.
    main_table: TranspositionTable,
    /// One for each thread, small enough to stay in the cache, for the other nodes.
    local_tables: Vec<TranspositionTable>,
}

impl SolverTables {
    fn new(bytes: usize, threads: usize) -> Self {
        let local_table = || TranspositionTable::new(transposition::CACHED_BYTES.min(bytes));
        Self {
            main_table: TranspositionTable::new(bytes),
            local_tables: (0..threads).map(|_| local_table()).collect(),
        }
    }
}

impl Solver {
    /// A solver with one thread and the opening book. It takes 64 MB when it first has to search.
    pub fn new() -> Self {
        Self {
            tables: None,
            table_bytes: TABLE_BYTES,
            threads: 1,
            uses_book: true,
            kernel: Kernel::fastest(),
            nodes: 0,
        }
    }

    /// Whether to look up positions of up to eight discs rather than search them.
    #[must_use]
    pub fn with_book(self, uses_book: bool) -> Self {
        Self { uses_book, ..self }
    }

    /// The number of threads that share a hard position.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), tables: None, ..self }
    }

    /// The size of the main table. It changes the speed, and never the answers.
    #[must_use]
    pub fn with_table_bytes(self, table_bytes: usize) -> Self {
        Self { table_bytes, tables: None, ..self }
    }

    /// Leaves the solver with an empty table, ready to search.
    pub fn clear(&mut self) {
        match &mut self.tables {
            Some(SolverTables { main_table, local_tables }) => {
                [main_table].into_iter().chain(local_tables).for_each(TranspositionTable::clear)
            }
            None => self.tables = Some(SolverTables::new(self.table_bytes, self.threads)),
        }
    }

    /// How many positions it has searched since it was made.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The exact score.
    pub fn solve(&mut self, position: &Position) -> i32 {
        self.score(&position.0, &AtomicBool::new(false)).expect("nothing can set the flag")
    }

    /// The score that the side to move gets by playing `column`; `None` if it cannot be played.
    ///
    /// Another thread can set `cancel` to stop the search within a millisecond.
    ///
    /// # Errors
    ///
    /// [`Cancelled`] if `cancel` was set before the search had its answer.
    pub fn score_column(
        &mut self,
        position: &Position,
        column: usize,
        cancel: &AtomicBool,
    ) -> Result<Option<i32>, Cancelled> {
        let node = &position.0;
        Ok(match position.landing(column) {
            None => None,
            Some(cell) if cell & node.my_threats != 0 => Some(win_score(node.discs + 1)),
            Some(cell) => Some(-self.score(&node.after(cell), cancel)?),
        })
    }

    /// [`Solver::score_column`] for every column.
    ///
    /// # Errors
    ///
    /// [`Cancelled`] if `cancel` was set before every column had its score.
    pub fn score_columns(
        &mut self,
        position: &Position,
        cancel: &AtomicBool,
    ) -> Result<[Option<i32>; COLUMNS], Cancelled> {
        let mut scores = [None; COLUMNS];
        for (column, score) in scores.iter_mut().enumerate() {
            *score = self.score_column(position, column, cancel)?;
        }
        Ok(scores)
    }

    /// The first of `cells` that keeps the score of the position. One of them must.
    ///
    /// This is much cheaper than scoring them all, as it never asks how bad a worse move is.
    pub(super) fn first_best(
        &mut self,
        position: &Position,
        cells: &[u64],
        cancel: &AtomicBool,
    ) -> Result<Option<usize>, Cancelled> {
        let (last, others) = match *cells {
            [] => return Ok(None),
            [only] => return Ok(Some(bits::column_of(only))),
            [ref others @ .., last] => (last, others),
        };
        let node = &position.0;
        let target = 1 - self.score(node, cancel)?;
        for &cell in others {
            if cell & node.my_threats != 0 || !self.reaches(&node.after(cell), target, cancel)? {
                return Ok(Some(bits::column_of(cell)));
            }
        }
        Ok(Some(bits::column_of(last)))
    }

    /// The score, if it is immediate or in the book.
    fn known_score(&self, node: &SolverNode) -> Option<i32> {
        node.immediate_score().or_else(|| self.uses_book.then(|| book::score(node))?)
    }

    fn score(&mut self, node: &SolverNode, cancel: &AtomicBool) -> Result<i32, Cancelled> {
        self.known_score(node).map_or_else(|| self.run(cancel, |search| search.solve(node, 0)), Ok)
    }

    /// Whether the score of `node` is at least `target`.
    fn reaches(
        &mut self,
        node: &SolverNode,
        target: i32,
        cancel: &AtomicBool,
    ) -> Result<bool, Cancelled> {
        let known = self.known_score(node);
        let searched = || self.run(cancel, |search| search.search(node, target));
        Ok(known.map_or_else(searched, Ok)? >= target)
    }

    /// Runs `task` on one thread. If that proves long, it starts again on all threads and takes the
    /// first answer.
    fn run(
        &mut self,
        cancel: &AtomicBool,
        task: impl Fn(&mut NullWindowSearch<'_>) -> Option<i32> + Sync,
    ) -> Result<i32, Cancelled> {
        let SolverTables { main_table, local_tables } =
            &*self.tables.get_or_insert_with(|| SolverTables::new(self.table_bytes, self.threads));
        let kernel = self.kernel;
        let mut search = NullWindowSearch::new(main_table, &local_tables[0], kernel, cancel);
        search.node_limit = if self.threads > 1 { SINGLE_THREAD_NODES } else { u64::MAX };
        let mut answer = task(&mut search);
        self.nodes += search.nodes;
        if answer.is_some() || cancel.load(Ordering::Relaxed) {
            return answer.ok_or(Cancelled);
        }

        let parallel = ParallelState::new();
        let work = |local_table| {
            let mut search = NullWindowSearch::new(main_table, local_table, kernel, cancel);
            search.parallel = Some(&parallel);
            let answer = task(&mut search);
            parallel.finished.store(true, Ordering::Relaxed);
            (answer, search.nodes)
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |local_table| {
                thread::Builder::new().spawn_scoped(scope, move || work(local_table)).ok()
            };
            let helpers: Vec<_> = local_tables[1..].iter().filter_map(spawn).collect();
            let own = work(&local_tables[0]);
            for (found, nodes) in helpers.into_iter().flat_map(|helper| helper.join()).chain([own])
            {
                answer = answer.or(found);
                self.nodes += nodes;
            }
        });
        answer.ok_or(Cancelled)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("table_bytes", &self.table_bytes)
            .field("threads", &self.threads)
            .field("uses_book", &self.uses_book)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
