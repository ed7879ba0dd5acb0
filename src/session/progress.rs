//! Progress and cancellation, shared between slow work and the screen that waits for it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::text::FileError;

/// How far the loading of a file or a seek in a replay has got, and whether it should stop.
#[derive(Debug, Default)]
pub struct LoadProgress {
    steps_done: AtomicUsize,
    steps: AtomicUsize,
    cancelled: AtomicBool,
}

/// What the work was last doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadStage {
    Reading,
    Playing { done: usize, total: usize },
}

/// The work was asked to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl From<Cancelled> for FileError {
    fn from(cancelled: Cancelled) -> Self {
        Self::new("", None, cancelled.to_string())
    }
}

impl LoadProgress {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Reports how many steps have been played, and checks for cancellation.
    pub fn played(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        self.steps_done.store(done, Relaxed);
        self.steps.store(total, Relaxed);
        self.check()
    }

    pub fn stage(&self) -> LoadStage {
        match self.steps.load(Relaxed) {
            0 => LoadStage::Reading,
            total => LoadStage::Playing { done: self.steps_done.load(Relaxed), total },
        }
    }
}
