//! The threads of a search, and what stops them.
//!
//! Once the first move of a position has failed, the rest will probably all have to be searched,
//! so they are offered to any idle thread ("young brothers wait").

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;
use std::{iter, ptr, thread};

use super::board::Score;
use super::kernel::Kernel;
use super::scout::{Move, Moves, Scout};
use super::table::Table;
use super::tree::{Node, Searcher};
use super::weights::LEARNED;

/// Lower positions are searched sooner than they could be handed over.
const SHARED_HEIGHT: u8 = 4;
const VISITS_PER_POLL: u32 = 8;

/// The search was told to stop, ran out of time, or was made needless by another thread.
pub struct Stopped;

pub struct Crew<'a> {
    stop: &'a AtomicBool,
    deadline: Option<Instant>,
    has_helpers: AtomicBool,
    offers: Mutex<Vec<Arc<Split>>>,
    /// How many offers there have been. Idle threads watch this, and leave the lock alone.
    offered: AtomicUsize,
}

/// A position whose moves are on offer.
pub struct Split {
    node: Node,
    parent: Option<Arc<Split>>,
    is_cut: AtomicBool,
    unfinished: AtomicUsize,
    progress: Mutex<Progress>,
}

struct Progress {
    /// The most promising last.
    waiting: Moves,
    best: (Score, u32),
    was_stopped: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sends the helpers home, even if the leader panics.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(false, Relaxed);
    }
}

impl<'a> Crew<'a> {
    pub fn new(stop: &'a AtomicBool, deadline: Option<Instant>) -> Self {
        Self {
            stop,
            deadline,
            has_helpers: false.into(),
            offers: Mutex::default(),
            offered: 0.into(),
        }
    }

    /// Runs `lead` on this thread with the others helping. Returns how many nodes they all visited.
    pub fn run<K: Kernel>(
        &self,
        kernel: K,
        table: &Table,
        threads: usize,
        lead: impl FnOnce(&mut Searcher<K>) -> Result<(), Stopped>,
    ) -> u64 {
        let searcher = || Searcher {
            scout: Scout::new(kernel, &LEARNED),
            table,
            crew: self,
            split: None,
            visits: 0,
        };
        let help = || {
            let mut helper = searcher();
            helper.help(None, || self.has_helpers.load(Relaxed));
            helper.scout.nodes
        };
        self.has_helpers.store(threads > 1, Relaxed);
        thread::scope(|scope| {
            let dismissal = Dismissal(&self.has_helpers);
            // If the system grants fewer threads, the search only takes longer.
            let helpers: Vec<_> = (1..threads)
                .flat_map(|_| thread::Builder::new().spawn_scoped(scope, help))
                .collect();
            let mut leader = searcher();
            let (Ok(()) | Err(Stopped)) = lead(&mut leader);
            drop(dismissal);
            leader.scout.nodes + helpers.into_iter().flat_map(|helper| helper.join()).sum::<u64>()
        })
    }

    /// The largest piece of work on offer, anywhere or only below one position.
    fn best_offer(&self, below: Option<&Split>) -> Option<Arc<Split>> {
        let is_open = |split: &&Arc<Split>| {
            below.is_none_or(|top| split.lineage().any(|above| ptr::eq(above, top)))
                && !split.is_needless()
                && !lock(&split.progress).waiting.is_empty()
        };
        lock(&self.offers).iter().filter(is_open).max_by_key(|split| split.node.height()).cloned()
    }
}

impl Split {
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |split| split.parent.as_deref())
    }

    fn is_needless(&self) -> bool {
        self.lineage().any(|split| split.is_cut.load(Relaxed))
    }

    fn take(&self) -> Option<Move> {
        lock(&self.progress).waiting.pop()
    }

    fn record(&self, square: u32, score: Result<Score, Stopped>) {
        let mut progress = lock(&self.progress);
        match score {
            Ok(score) => progress.best = progress.best.max((score, square)),
            Err(Stopped) => progress.was_stopped = true,
        }
        let is_cut = progress.best.0 >= self.node.beta;
        let dropped =
            if is_cut || progress.was_stopped { progress.waiting.drain(..).count() } else { 0 };
        self.is_cut.store(is_cut, Relaxed);
        self.unfinished.fetch_sub(1 + dropped, Relaxed);
    }
}

impl<K: Kernel> Searcher<'_, K> {
    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        self.visits = self.visits.wrapping_add(1);
        let must_stop = self.visits % VISITS_PER_POLL == 1
            && (self.crew.stop.load(Relaxed)
                || self.split.as_deref().is_some_and(Split::is_needless)
                || self.crew.deadline.is_some_and(|deadline| Instant::now() >= deadline));
        if must_stop { Err(Stopped) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn is_worth_sharing(&self, node: Node) -> bool {
        node.height() >= SHARED_HEIGHT && node.is_test() && self.crew.has_helpers.load(Relaxed)
    }

    /// Searches `moves` with whoever is idle. `best` is the result of the move before them.
    pub fn share(
        &mut self,
        node: Node,
        moves: &[Move],
        best: (Score, u32),
    ) -> Result<(Score, u32), Stopped> {
        let mut waiting: Moves = moves.iter().copied().collect();
        waiting.sort_unstable_by_key(|candidate| Reverse(candidate.rank));
        let split = Arc::new(Split {
            node,
            parent: self.split.clone(),
            is_cut: false.into(),
            unfinished: moves.len().into(),
            progress: Mutex::new(Progress { waiting, best, was_stopped: false }),
        });
        lock(&self.crew.offers).push(split.clone());
        self.crew.offered.fetch_add(1, Relaxed);
        self.work_at(&split);
        lock(&self.crew.offers).retain(|offer| !Arc::ptr_eq(offer, &split));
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

    fn work_at(&mut self, split: &Arc<Split>) {
        let Node { board, alpha, beta, draft } = split.node;
        let outer = self.split.replace(split.clone());
        while let Some(Move { square, flips, .. }) = split.take() {
            let reply = self.search(board.after(square, flips), -beta, -alpha, draft.next());
            split.record(square, reply.map(|score| -score));
        }
        self.split = outer;
    }

    fn help(&mut self, below: Option<&Split>, is_wanted: impl Fn() -> bool) {
        while is_wanted() {
            let seen = self.crew.offered.load(Relaxed);
            if let Some(split) = self.crew.best_offer(below) {
                self.work_at(&split);
                continue;
            }
            while is_wanted() && self.crew.offered.load(Relaxed) == seen {
                thread::yield_now();
            }
        }
    }
}
