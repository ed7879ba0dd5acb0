//! Values that another thread may compute before they are needed.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

type Work<T> = Box<dyn FnOnce() -> T + Send>;

/// Optional background work: running it only saves a wait later.
pub type PrefetchTask = Work<()>;

/// A lazy value shared between threads. Whichever asks first computes it, so threads change its
/// timing and never its result.
#[derive(Debug)]
pub struct SharedLazy<T>(Arc<Shared<T>>);

#[derive(Debug)]
struct Shared<T> {
    value: LazyLock<T, Work<T>>,
    has_begun: AtomicBool,
}

impl<T: Send + Sync + 'static> SharedLazy<T> {
    pub fn new(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Arc::new(Shared { value: LazyLock::new(Box::new(work)), has_begun: false.into() }))
    }

    pub fn get(&self) -> &T {
        self.0.has_begun.store(true, Relaxed);
        &self.0.value
    }

    /// The work, unless it has begun or has been handed out. It is skipped once the value is dropped.
    pub fn prefetch_task(&self) -> Option<PrefetchTask> {
        let is_due = Arc::weak_count(&self.0) == 0 && !self.0.has_begun.load(Relaxed);
        let shared = is_due.then(|| Arc::downgrade(&self.0))?;
        Some(Box::new(move || {
            if let Some(shared) = shared.upgrade() {
                Self(shared).get();
            }
        }))
    }
}

impl<T> Clone for SharedLazy<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn the_work_is_done_once_and_only_while_it_is_wanted() {
        let (began, log) = mpsc::channel();
        let [kept, dropped] = ["kept", "dropped"].map(|name| {
            let began = began.clone();
            SharedLazy::new(move || began.send(name).map(|()| 7))
        });
        let tasks = [kept.prefetch_task(), kept.prefetch_task(), dropped.prefetch_task()];
        assert!(tasks[1].is_none());
        drop(dropped);
        tasks.into_iter().flatten().for_each(|task| task());
        assert_eq!(Vec::from_iter(log.try_iter()), ["kept"]);
        assert!(kept.prefetch_task().is_none() && *kept.get() == Ok(7));
    }
}
