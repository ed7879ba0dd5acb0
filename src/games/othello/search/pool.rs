//! What the threads of a search share: the split points that have work, and the signal to stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;
use std::{iter, ptr};

use super::board::Score;
use super::evaluator::Evaluator;
use super::node::SearchNode;
use super::shallow::{MoveList, RankedMove};

/// The search was told to stop, ran out of time, or was cut off by another thread.
pub struct Stopped;

/// The state that all threads of one search share.
pub struct SearchPool<'a> {
    pub stop: &'a AtomicBool,
    pub deadline: Option<Instant>,
    pub has_helpers: AtomicBool,
    /// The split points whose moves idle threads may take.
    pub split_points: Mutex<Vec<Arc<SplitPoint>>>,
    /// How many split points have been opened. Idle threads watch this instead of taking the lock.
    pub splits_opened: AtomicUsize,
}

/// A node whose remaining moves are searched by several threads.
pub struct SplitPoint {
    pub node: SearchNode,
    pub evaluator: Evaluator<'static>,
    pub parent: Option<Arc<SplitPoint>>,
    pub is_cut: AtomicBool,
    /// The moves that are waiting or being searched.
    pub unfinished: AtomicUsize,
    pub progress: Mutex<SplitProgress>,
}

/// The moves of a split point that no thread has taken, and the best result so far.
pub struct SplitProgress {
    /// The most promising last.
    pub waiting: MoveList,
    pub best: (Score, u32),
    pub was_stopped: bool,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> SearchPool<'a> {
    pub fn new(stop: &'a AtomicBool, deadline: Option<Instant>) -> Self {
        Self {
            stop,
            deadline,
            has_helpers: false.into(),
            split_points: Mutex::default(),
            splits_opened: 0.into(),
        }
    }

    /// The highest split point that has work, anywhere or only under `below`.
    pub fn best_split_point(&self, below: Option<&SplitPoint>) -> Option<Arc<SplitPoint>> {
        let is_open = |split: &&Arc<SplitPoint>| {
            below.is_none_or(|top| split.ancestors().any(|above| ptr::eq(above, top)))
                && !split.is_aborted()
                && !lock(&split.progress).waiting.is_empty()
        };
        lock(&self.split_points)
            .iter()
            .filter(is_open)
            .max_by_key(|split| split.node.height())
            .cloned()
    }
}

impl SplitPoint {
    /// This split point and those above it.
    fn ancestors(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether a beta cutoff here or above has made further work useless.
    pub fn is_aborted(&self) -> bool {
        self.ancestors().any(|split| split.is_cut.load(Relaxed))
    }

    pub fn take(&self) -> Option<RankedMove> {
        lock(&self.progress).waiting.pop()
    }

    /// Records the result of one move, and drops the waiting moves after a cutoff or a stop.
    pub fn record(&self, square: u32, score: Result<Score, Stopped>) {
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
