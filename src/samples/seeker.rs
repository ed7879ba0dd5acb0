//! Moves a replay to the wanted position in the background, since even one step can be slow.

use std::time::{Duration, Instant};

use crate::plugin::AnyReplay;
use crate::runtime::Task;
use crate::screen::Context;
use crate::session::LoadStage;

/// A replay and the position that it should be at.
pub struct Seeker {
    /// `None` while `task` has it.
    replay: Option<Box<dyn AnyReplay>>,
    task: Option<Task<Box<dyn AnyReplay>>>,
    /// Where the replay was when `task` took it.
    origin: usize,
    /// `None` once the seek is complete or has been cancelled.
    target: Option<usize>,
}

impl Seeker {
    pub fn new(replay: Box<dyn AnyReplay>) -> Self {
        Self { origin: replay.position(), replay: Some(replay), task: None, target: None }
    }

    /// The replay, unless a seek is running.
    pub fn replay(&self) -> Option<&dyn AnyReplay> {
        self.replay.as_deref()
    }

    /// The position that the replay is at or is heading for.
    pub fn position(&self) -> usize {
        self.target.or(self.replay().map(AnyReplay::position)).unwrap_or(self.origin)
    }

    pub fn is_seeking(&self) -> bool {
        self.has_target() || self.task.is_some()
    }

    pub fn has_target(&self) -> bool {
        self.target.is_some()
    }

    /// How far a seek has got, once it has run for long enough to say so.
    pub fn slow_progress(&self, now: Instant) -> Option<usize> {
        match self.task.as_ref().filter(|task| task.is_slow(now))?.progress().stage() {
            LoadStage::Playing { done, .. } => Some(done),
            _ => Some(self.origin),
        }
    }

    /// Replaces any earlier target. `target` is at most the length of the script.
    pub fn seek(&mut self, target: usize) {
        self.cancel();
        self.target = Some(target);
    }

    /// Stops after the step that is being played.
    pub fn cancel(&mut self) {
        self.target = None;
        if let Some(task) = &self.task {
            task.progress().cancel();
        }
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        match &self.task {
            Some(task) => Some(task.next_frame(now)),
            None => self.target.map(|_| now),
        }
    }

    /// Collects a finished seek, or else starts one and gives it `wait` to finish.
    pub fn update(&mut self, wait: Duration, cx: &Context) {
        let mut returned = self.task.as_ref().and_then(Task::poll);
        if let Some(target) = self.target
            && let Some(mut replay) = self.replay.take()
        {
            self.origin = replay.position();
            let task = cx.tasks.spawn(cx.now, move |progress| {
                // A cancelled seek leaves the replay valid, at the step that it reached.
                let _ = replay.seek_with(target, progress);
                replay
            });
            returned = cx.tasks.wait(&task, wait);
            self.task = Some(task);
        }
        if let Some(replay) = returned {
            self.target.take_if(|target| *target == replay.position());
            self.replay = Some(replay);
            self.task = None;
        }
    }
}
