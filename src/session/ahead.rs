//! Values that another thread may work out before they are needed.

use std::sync::{Arc, LazyLock};

type Work<T> = Box<dyn FnOnce() -> T + Send>;

/// Work that nothing depends on being done: it only saves a wait later.
pub type Errand = Work<()>;

/// A value that whoever wants it first works out, so that threads change its timing and no more.
#[derive(Debug)]
pub struct Ahead<T>(Arc<LazyLock<T, Work<T>>>);

impl<T: Send + Sync + 'static> Ahead<T> {
    pub fn new(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(work))))
    }

    pub fn get(&self) -> &T {
        &self.0
    }

    /// The work, unless it is done or has been handed out. It is skipped once the value is dropped.
    pub fn errand(&self) -> Option<Errand> {
        let is_due = Arc::weak_count(&self.0) == 0 && LazyLock::get(&self.0).is_none();
        let value = is_due.then(|| Arc::downgrade(&self.0))?;
        Some(Box::new(move || {
            value.upgrade().inspect(|value| _ = LazyLock::force(value));
        }))
    }
}

impl<T> Clone for Ahead<T> {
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
            Ahead::new(move || began.send(name).map(|()| 7))
        });
        let errands = [kept.errand(), kept.errand(), dropped.errand()];
        assert!(errands[1].is_none());
        drop(dropped);
        errands.into_iter().flatten().for_each(|errand| errand());
        assert_eq!(Vec::from_iter(log.try_iter()), ["kept"]);
        assert!(kept.errand().is_none() && *kept.get() == Ok(7));
    }
}
