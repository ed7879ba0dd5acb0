//! The null-window search, which asks whether a score is at least some target.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::super::bits::{self, CELLS};
use super::kernel::{ChildNodes, Kernel};
use super::node::{self, SolverNode, win_score};
use super::transposition::{PositionHash, ScoreBounds, TranspositionTable};

/// A search with fewer moves than this ahead of it costs less than a look-up in main memory.
const MAIN_TABLE_MIN_DEPTH: i32 = 18;
/// Breaks ties between moves in favour of the centre.
const TIE_BREAK: [u32; 8] = [1, 3, 5, 7, 6, 4, 2, 0];
/// How many nodes are visited between two checks for a stop.
const NODES_PER_POLL: u64 = 1024;
/// The solver first looks for wins this many moves ahead, and for losses one move later.
const QUICK_WIN_PLIES: [i32; 3] = [5, 9, 13];
/// It does so only for wins with at most this many discs on the grid.
const QUICK_WIN_MAX_DISCS: i32 = 32;
/// How many bits of a hash index the table of nodes that are being searched.
const BUSY_INDEX_BITS: u32 = 12;
/// Makes every ordering score positive, so that it sorts above a postponed move.
const ORDER_SCORE_OFFSET: i64 = 1000;

/// What threads share in a parallel search (simplified ABDADA): each puts off the moves that
/// another is searching.
pub struct ParallelState {
    /// The hashes of the nodes that some thread is searching.
    busy: Vec<AtomicU64>,
    /// Set once any thread has the answer.
    pub finished: AtomicBool,
}

impl ParallelState {
    pub fn new() -> Self {
        let busy = (0..1 << BUSY_INDEX_BITS).map(|_| AtomicU64::new(0)).collect();
        Self { busy, finished: false.into() }
    }

    fn slot(&self, hash: PositionHash) -> &AtomicU64 {
        &self.busy[(hash.bits() >> (u64::BITS - BUSY_INDEX_BITS)) as usize]
    }
}

/// One thread's search. Its methods return `None` when they are stopped.
pub struct NullWindowSearch<'a> {
    /// The large table, for positions with a long search ahead.
    main_table: &'a TranspositionTable,
    /// A table that stays in the processor's cache, for the rest.
    local_table: &'a TranspositionTable,
    kernel: Kernel,
    cancelled: &'a AtomicBool,
    pub parallel: Option<&'a ParallelState>,
    /// The search stops soon after it has visited this many nodes.
    pub node_limit: u64,
    pub nodes: u64,
}

impl<'a> NullWindowSearch<'a> {
    pub fn new(
        main_table: &'a TranspositionTable,
        local_table: &'a TranspositionTable,
        kernel: Kernel,
        cancelled: &'a AtomicBool,
    ) -> Self {
        Self {
            main_table,
            local_table,
            kernel,
            cancelled,
            parallel: None,
            node_limit: u64::MAX,
            nodes: 0,
        }
    }

    /// The exact score, by null-window searches outward from `guess`.
    pub fn solve(&mut self, node: &SolverNode, guess: i32) -> Option<i32> {
        if let Some(score) = node.immediate_score() {
            return Some(score);
        }
        let discs = node.discs;
        let mut bounds = ScoreBounds { lower: -win_score(discs + 4), upper: win_score(discs + 3) };
        // A quick win is far cheaper to find by looking for it than by working up from a draw.
        let last_discs = QUICK_WIN_PLIES.into_iter().map(|plies| discs + plies);
        for last_disc in last_discs.filter(|&disc| disc <= QUICK_WIN_MAX_DISCS) {
            self.narrow(node, &mut bounds, win_score(last_disc))?;
            self.narrow(node, &mut bounds, 1 - win_score(last_disc + 1))?;
        }
        while bounds.lower < bounds.upper {
            let target = guess.clamp(bounds.lower + 1, bounds.upper);
            self.narrow(node, &mut bounds, target)?;
        }
        Some(bounds.lower)
    }

    /// Tightens `bounds` with one search, unless they already say whether `target` is reached.
    fn narrow(&mut self, node: &SolverNode, bounds: &mut ScoreBounds, target: i32) -> Option<()> {
        if bounds.lower < target && target <= bounds.upper {
            match self.search(node, target)? {
                score if score >= target => bounds.lower = score,
                score => bounds.upper = score,
            }
        }
        Some(())
    }

    /// A lower bound of at least `target`, or an upper bound below it.
    ///
    /// `node` must have no immediate score. A position is looked up and stored by its parent, which
    /// fetches the entries of all its children from memory together.
    pub fn search(&mut self, node: &SolverNode, target: i32) -> Option<i32> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_POLL) && self.must_stop() {
            return None;
        }
        let depth = CELLS + 1 - 2 * target.max(1 - target) - node.discs;
        let (table, parallel) = if depth < MAIN_TABLE_MIN_DEPTH {
            (self.local_table, None)
        } else {
            (self.main_table, self.parallel)
        };
        let theirs = node.mine ^ node.occupied;
        let mut hashes = [PositionHash::of(0); 8];
        for cell in bits::each(node.moves) {
            let hash = PositionHash::of(node::key(theirs, node.occupied | cell));
            table.prefetch(hash);
            hashes[bits::column_of(cell)] = hash;
        }

        let mut children = ChildNodes::default();
        let mut best = self.kernel.expand(node, &mut children).max(-win_score(node.discs + 4));
        // The kernel has seen every win in three moves, so the next chance is in five.
        let best_possible = win_score(node.discs + 5);
        if best >= target {
            return Some(best);
        } else if best_possible < target {
            return Some(best_possible);
        }

        let mut queue = MoveQueue::default();
        for column in bits::each(node.moves).map(bits::column_of) {
            let known = table.get(hashes[column]);
            if -known.upper >= target {
                return Some(-known.upper);
            }
            let open = -known.lower >= target;
            best = if open { best } else { best.max(-known.lower) };
            queue.push_if(open, column, children.order_score[column]);
        }

        let mut is_first = true;
        while let Some((column, postponed)) = queue.pop() {
            let hash = hashes[column];
            let before = self.nodes;
            let child = children.node(node, column);
            let reply = match parallel {
                None => self.search(&child, 1 - target)?,
                Some(parallel)
                    if !is_first
                        && !postponed
                        && parallel.slot(hash).load(Relaxed) == hash.bits() =>
                {
                    queue.postpone(column);
                    continue;
                }
                Some(parallel) => {
                    if let Some(score) = table.get(PositionHash::of(node.key())).cutoff(target) {
                        return Some(score);
                    }
                    self.search_marked_busy(parallel, &child, hash, 1 - target)?
                }
            };
            table.put(hash, ScoreBounds::from_search(reply, 1 - target), self.nodes - before);
            if -reply >= target {
                return Some(-reply);
            }
            best = best.max(-reply);
            is_first = false;
        }
        Some(best)
    }

    /// `search`, with the node marked busy so that other threads try other moves first.
    fn search_marked_busy(
        &mut self,
        parallel: &ParallelState,
        node: &SolverNode,
        hash: PositionHash,
        target: i32,
    ) -> Option<i32> {
        if let Some(score) = self.main_table.get(hash).cutoff(target) {
            return Some(score);
        }
        parallel.slot(hash).store(hash.bits(), Relaxed);
        let score = self.search(node, target);
        parallel.slot(hash).store(0, Relaxed);
        score
    }

    #[cold]
    fn must_stop(&self) -> bool {
        self.nodes >= self.node_limit
            || self.cancelled.load(Relaxed)
            || self.parallel.is_some_and(|parallel| parallel.finished.load(Relaxed))
    }
}

/// The moves still to try, each packed as ordering score, tie-break and column.
#[derive(Default)]
struct MoveQueue {
    ranks: [u32; 8],
    len: usize,
}

impl MoveQueue {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, column: usize, order_score: i64) {
        self.ranks[self.len % 8] = ((order_score + ORDER_SCORE_OFFSET) as u32) << 6
            | TIE_BREAK[column] << 3
            | column as u32;
        self.len += usize::from(wanted);
    }

    fn postpone(&mut self, column: usize) {
        self.ranks[self.len] = TIE_BREAK[column] << 3 | column as u32;
        self.len += 1;
    }

    /// The best column, and whether it was postponed before.
    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, bool)> {
        self.len = self.len.checked_sub(1)?;
        // One pass of a selection sort, without a branch to mispredict.
        let mut best = self.ranks[self.len % 8];
        for rank in &mut self.ranks[..self.len] {
            let lower = best.min(*rank);
            best = best.max(*rank);
            *rank = lower;
        }
        Some((best as usize % 8, best < 1 << 6))
    }
}
