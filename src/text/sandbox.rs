//! Keeps the code that runs for a guest away from this machine's files.
//!
//! A guest's context has no store. This covers the other way in, a path that is typed: inside
//! [`run`], nothing in `text` resolves, completes or reads one, and `store` writes none.

use std::cell::Cell;
use std::path::PathBuf;

/// A file was wanted where there are none.
#[derive(Debug, thiserror::Error)]
#[error("a guest has no files on the host's machine")]
pub struct NoFiles;

thread_local! {
    static IS_ACTIVE: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` without files.
pub fn run<T>(work: impl FnOnce() -> T) -> T {
    let was_active = IS_ACTIVE.replace(true);
    let result = work();
    IS_ACTIVE.set(was_active);
    result
}

/// `work`, made to run in the sandbox on another thread if this thread is in it now.
pub fn inherit<T>(work: impl FnOnce() -> T) -> impl FnOnce() -> T {
    let is_active = is_active();
    move || if is_active { run(work) } else { work() }
}

pub fn is_active() -> bool {
    IS_ACTIVE.get()
}

/// Refuses anything that is about to touch a file in the sandbox.
pub fn check() -> Result<(), NoFiles> {
    if is_active() { Err(NoFiles) } else { Ok(()) }
}

/// A path that no system accepts as a file, nor its parent as a folder.
pub fn nowhere() -> PathBuf {
    "\0/\0".into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::write_atomically;
    use crate::text::{Source, words};

    #[test]
    fn no_file_is_found_listed_read_or_written_even_from_another_thread() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("notes.txt");
        let typed = file.to_str().unwrap();
        let attempts = || {
            [
                write_atomically(&file, "text").is_ok(),
                words::path(typed).exists(),
                !words::path_completions(typed).is_empty(),
                Source::read(&file).is_ok(),
            ]
        };
        assert_eq!(attempts(), [true; 4]);
        assert_eq!(run(attempts), [false; 4]);
        let elsewhere = run(|| inherit(attempts));
        assert_eq!(std::thread::scope(|scope| scope.spawn(elsewhere).join().unwrap()), [false; 4]);
        assert_eq!(attempts(), [true; 4]);
    }
}
