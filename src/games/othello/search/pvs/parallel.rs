//! Parallel search by Young Brothers Wait.
//!
//! Once the first move of a node has failed to cut off, the rest will probably all have to be
//! searched, so the node becomes a split point from which idle threads take moves.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use super::super::board::Score;
use super::super::evaluator::Evaluator;
use super::super::kernel::Kernel;
use super::super::node::SearchNode;
use super::super::pool::{SearchPool, SplitPoint, SplitProgress, Stopped, lock};
use super::super::shallow::{MoveList, RankedMove, ShallowSearch};
use super::super::transposition::TranspositionTable;
use super::Searcher;

/// A lower node is searched in less time than it takes to hand it to another thread.
const MIN_SPLIT_HEIGHT: u8 = 4;
/// How many nodes are visited between two checks for a stop.
const VISITS_PER_POLL: u32 = 8;

/// Tells the helper threads to finish when dropped, so also if the main thread panics.
struct StopHelpersOnDrop<'a>(&'a AtomicBool);

impl Drop for StopHelpersOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(false, Relaxed);
    }
}

impl SearchPool<'_> {
    /// Runs `search` on this thread while the others help. Returns the nodes that all visited.
    pub fn run<K: Kernel>(
        &self,
        kernel: K,
        table: &TranspositionTable,
        threads: usize,
        search: impl FnOnce(&mut Searcher<K>) -> Result<(), Stopped>,
    ) -> u64 {
        let searcher = || Searcher {
            shallow: ShallowSearch::new(kernel, Evaluator::PATTERNS),
            table,
            pool: self,
            split: None,
            visits: 0,
        };
        let help = || {
            let mut helper = searcher();
            helper.help(None, || self.has_helpers.load(Relaxed));
            helper.shallow.nodes
        };
        self.has_helpers.store(threads > 1, Relaxed);
        thread::scope(|scope| {
            let stop_helpers = StopHelpersOnDrop(&self.has_helpers);
            // If the system grants fewer threads, the search only takes longer.
            let helpers: Vec<_> = (1..threads)
                .flat_map(|_| thread::Builder::new().spawn_scoped(scope, help))
                .collect();
            let mut main = searcher();
            let (Ok(()) | Err(Stopped)) = search(&mut main);
            drop(stop_helpers);
            main.shallow.nodes + helpers.into_iter().flat_map(|helper| helper.join()).sum::<u64>()
        })
    }
}

impl<K: Kernel> Searcher<'_, K> {
    /// Fails if the search should stop.
    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        self.visits = self.visits.wrapping_add(1);
        let must_stop = self.visits % VISITS_PER_POLL == 1
            && (self.pool.stop.load(Relaxed)
                || self.split.as_deref().is_some_and(SplitPoint::is_aborted)
                || self.pool.deadline.is_some_and(|deadline| Instant::now() >= deadline));
        if must_stop { Err(Stopped) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn can_split(&self, node: SearchNode) -> bool {
        node.height() >= MIN_SPLIT_HEIGHT
            && node.is_null_window()
            && self.pool.has_helpers.load(Relaxed)
    }

    /// Makes `node` a split point and searches `moves`. `best` is the result of its first move.
    pub fn split_search(
        &mut self,
        node: SearchNode,
        moves: &[RankedMove],
        best: (Score, u32),
    ) -> Result<(Score, u32), Stopped> {
        let mut waiting: MoveList = moves.iter().copied().collect();
        waiting.sort_unstable_by_key(|candidate| Reverse(candidate.rank));
        let split = Arc::new(SplitPoint {
            node,
            evaluator: self.shallow.evaluator,
            parent: self.split.clone(),
            is_cut: false.into(),
            unfinished: moves.len().into(),
            progress: Mutex::new(SplitProgress { waiting, best, was_stopped: false }),
        });
        lock(&self.pool.split_points).push(split.clone());
        self.pool.splits_opened.fetch_add(1, Relaxed);
        self.work_at(&split);
        lock(&self.pool.split_points).retain(|open| !Arc::ptr_eq(open, &split));
        self.help(Some(&split), || {
            split.unfinished.load(Relaxed) > 0 && !split.is_cut.load(Relaxed)
        });
        let progress = lock(&split.progress);
        if progress.was_stopped && progress.best.0 < node.beta {
            Err(Stopped)
        } else {
            Ok(progress.best)
        }
    }

    /// Searches moves of `split` until none is waiting.
    fn work_at(&mut self, split: &Arc<SplitPoint>) {
        let SearchNode { board, alpha, beta, limit } = split.node;
        self.set_evaluator(split.evaluator);
        let outer = self.split.replace(split.clone());
        while let Some(RankedMove { square, flips, .. }) = split.take() {
            let reply = self.search(board.after(square, flips), -beta, -alpha, limit.next());
            split.record(square, reply.map(|score| -score));
        }
        self.split = outer;
    }

    /// Works at any split point under `below` for as long as `is_wanted` holds.
    fn help(&mut self, below: Option<&SplitPoint>, is_wanted: impl Fn() -> bool) {
        while is_wanted() {
            let seen = self.pool.splits_opened.load(Relaxed);
            if let Some(split) = self.pool.best_split_point(below) {
                self.work_at(&split);
                continue;
            }
            while is_wanted() && self.pool.splits_opened.load(Relaxed) == seen {
                thread::yield_now();
            }
        }
    }
}
