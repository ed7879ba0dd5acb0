//! Flushes written files to the disk on a thread of its own, since a flush is too slow for a frame.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::text::FileError;

/// Writes that come this close together share one flush.
const BATCH_TIME: Duration = Duration::from_millis(100);

static QUEUE: OnceLock<Sender<Request>> = OnceLock::new();
static FAILURES: Mutex<BTreeMap<PathBuf, FileError>> = Mutex::new(BTreeMap::new());

enum Request {
    Sync(PathBuf),
    /// The sender is dropped once all earlier requests are done.
    Wait(Sender<()>),
}

/// Has a file, or the list of names in a folder, flushed soon.
pub(super) fn schedule(path: &Path) {
    let queue = QUEUE.get_or_init(|| {
        let (queue, requests) = mpsc::channel();
        thread::spawn(move || serve(&requests));
        queue
    });
    let _ = queue.send(Request::Sync(path.to_owned()));
}

/// Blocks until everything written so far has been flushed.
pub fn wait_for_disk() {
    let (done, wait) = mpsc::channel();
    if QUEUE.get().is_some_and(|queue| queue.send(Request::Wait(done)).is_ok()) {
        let _ = wait.recv();
    }
}

/// Why a flush of `path` failed, if one did since the last call.
pub(super) fn take_failure(path: &Path) -> Option<FileError> {
    FAILURES.lock().unwrap_or_else(PoisonError::into_inner).remove(path)
}

fn serve(requests: &Receiver<Request>) {
    while let Ok(mut request) = requests.recv() {
        let batch_ends = Instant::now() + BATCH_TIME;
        let mut paths = BTreeSet::new();
        let _waiter = loop {
            match request {
                Request::Sync(path) => paths.insert(path),
                Request::Wait(waiter) => break Some(waiter),
            };
            let time_left = batch_ends.checked_duration_since(Instant::now());
            match time_left.and_then(|time| requests.recv_timeout(time).ok()) {
                Some(next) => request = next,
                None => break None,
            }
        };
        // In reverse, so that a file's content comes before its name in the folder.
        for path in paths.into_iter().rev() {
            if let Err(error) = sync(&path) {
                let problem = FileError::io(&path, &error);
                FAILURES.lock().unwrap_or_else(PoisonError::into_inner).insert(path, problem);
            }
        }
    }
}

fn sync(path: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, NotFound, Unsupported};

    // Windows flushes only a file that is open for writing, and no folder.
    if cfg!(windows) && path.is_dir() {
        return Ok(());
    }
    let file = File::options().read(true).write(cfg!(windows)).open(path);
    match file.and_then(|file| file.sync_all()) {
        // The file is gone, or its file system has no flush.
        Err(error) if matches!(error.kind(), NotFound | Unsupported | InvalidInput) => Ok(()),
        result => result,
    }
}
