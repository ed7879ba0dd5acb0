//! The null-window search, which asks whether a score is at least some target.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::super::bits::{self, CELLS};
use super::kernel::{Children, Kernel};
use super::node::{self, Node, win_with};
use super::table::{Bounds, Hash, Table};

/// A search with fewer moves than this ahead of it costs less than a look-up in main memory.
const FAR_HORIZON: i32 = 18;
/// Breaks ties between moves in favour of the centre.
const TIE_BREAK: [u32; 8] = [1, 3, 5, 7, 6, 4, 2, 0];
/// Nodes between two looks at whether to stop.
const PATIENCE: u64 = 1024;

/// What the threads that work on one position share, besides the table.
pub struct Team {
    /// Positions that some thread is inside.
    busy: Vec<AtomicU64>,
    pub finished: AtomicBool,
}

impl Team {
    pub fn new() -> Self {
        Self { busy: (0..4096).map(|_| AtomicU64::new(0)).collect(), finished: false.into() }
    }

    fn slot(&self, hash: Hash) -> &AtomicU64 {
        &self.busy[(hash.bits() >> 52) as usize]
    }
}

/// One thread's search. Its methods return `None` when they are stopped.
pub struct Search<'a> {
    /// The large table, for positions with a long search ahead.
    far: &'a Table,
    /// A table that stays in the processor's cache, for the rest.
    near: &'a Table,
    kernel: Kernel,
    cancelled: &'a AtomicBool,
    pub team: Option<&'a Team>,
    /// The search stops soon after it has visited this many nodes.
    pub node_limit: u64,
    pub nodes: u64,
}

impl<'a> Search<'a> {
    pub fn new(far: &'a Table, near: &'a Table, kernel: Kernel, cancelled: &'a AtomicBool) -> Self {
        Self { far, near, kernel, cancelled, team: None, node_limit: u64::MAX, nodes: 0 }
    }

    /// The exact score, sought outward from `guess`.
    pub fn solve(&mut self, node: &Node, guess: i32) -> Option<i32> {
        if let Some(score) = node.obvious_score() {
            return Some(score);
        }
        let discs = node.discs;
        let mut bounds = Bounds { lower: -win_with(discs + 4), upper: win_with(discs + 3) };
        // A quick win is far cheaper to find by looking for it than by working up from a draw.
        for last_disc in [discs + 5, discs + 9, discs + 13].into_iter().filter(|&disc| disc <= 32) {
            self.narrow(node, &mut bounds, win_with(last_disc))?;
            self.narrow(node, &mut bounds, 1 - win_with(last_disc + 1))?;
        }
        while bounds.lower < bounds.upper {
            let target = guess.clamp(bounds.lower + 1, bounds.upper);
            self.narrow(node, &mut bounds, target)?;
        }
        Some(bounds.lower)
    }

    fn narrow(&mut self, node: &Node, bounds: &mut Bounds, target: i32) -> Option<()> {
        if bounds.lower < target && target <= bounds.upper {
            match self.test(node, target)? {
                score if score >= target => bounds.lower = score,
                score => bounds.upper = score,
            }
        }
        Some(())
    }

    /// A lower bound of at least `target`, or an upper bound below it.
    ///
    /// `node` must have no obvious score. A position is looked up and stored by its parent, which
    /// fetches the entries of all its children from memory together.
    pub fn test(&mut self, node: &Node, target: i32) -> Option<i32> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(PATIENCE) && self.must_stop() {
            return None;
        }
        let horizon = CELLS + 1 - 2 * target.max(1 - target) - node.discs;
        let (table, team) =
            if horizon < FAR_HORIZON { (self.near, None) } else { (self.far, self.team) };
        let theirs = node.mine ^ node.occupied;
        let mut hashes = [Hash::of(0); 8];
        for cell in bits::each(node.moves) {
            let hash = Hash::of(node::key(theirs, node.occupied | cell));
            table.prefetch(hash);
            hashes[bits::column_of(cell)] = hash;
        }

        let mut children = Children::default();
        let mut best = self.kernel.expand(node, &mut children).max(-win_with(node.discs + 4));
        // The kernel has seen every win in three moves, so the next chance is in five.
        let ceiling = win_with(node.discs + 5);
        if best >= target {
            return Some(best);
        } else if ceiling < target {
            return Some(ceiling);
        }

        let mut queue = Queue::default();
        for column in bits::each(node.moves).map(bits::column_of) {
            let known = table.get(hashes[column]);
            if -known.upper >= target {
                return Some(-known.upper);
            }
            let open = -known.lower >= target;
            best = if open { best } else { best.max(-known.lower) };
            queue.push_if(open, column, children.promise[column]);
        }

        let mut eldest = true;
        while let Some((column, postponed)) = queue.pop() {
            let (hash, before) = (hashes[column], self.nodes);
            let child = children.node(node, column);
            let reply = match team {
                None => self.test(&child, 1 - target)?,
                Some(team)
                    if !eldest && !postponed && team.slot(hash).load(Relaxed) == hash.bits() =>
                {
                    queue.postpone(column);
                    continue;
                }
                Some(team) => {
                    if let Some(score) = table.get(Hash::of(node.key())).decide(target) {
                        return Some(score);
                    }
                    self.test_for(team, &child, hash, 1 - target)?
                }
            };
            table.put(hash, Bounds::from_test(reply, 1 - target), self.nodes - before);
            if -reply >= target {
                return Some(-reply);
            }
            best = best.max(-reply);
            eldest = false;
        }
        Some(best)
    }

    /// `test`, with a sign that sends the rest of the team to other moves first.
    fn test_for(&mut self, team: &Team, node: &Node, hash: Hash, target: i32) -> Option<i32> {
        if let Some(score) = self.far.get(hash).decide(target) {
            return Some(score);
        }
        team.slot(hash).store(hash.bits(), Relaxed);
        let score = self.test(node, target);
        team.slot(hash).store(0, Relaxed);
        score
    }

    #[cold]
    fn must_stop(&self) -> bool {
        self.nodes >= self.node_limit
            || self.cancelled.load(Relaxed)
            || self.team.is_some_and(|team| team.finished.load(Relaxed))
    }
}

/// The moves still to try, each packed as promise, tie-break and column.
#[derive(Default)]
struct Queue {
    ranks: [u32; 8],
    len: usize,
}

impl Queue {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, column: usize, promise: i64) {
        self.ranks[self.len % 8] =
            ((promise + 1000) as u32) << 6 | TIE_BREAK[column] << 3 | column as u32;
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
            (best, *rank) = (best.max(*rank), best.min(*rank));
        }
        Some((best as usize % 8, best < 1 << 6))
    }
}
