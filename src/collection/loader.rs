//! The collections in memory, which every screen shares, and the job that reads them.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::{BATCH, Collection, PackedGame, PackedGames};
use crate::runtime::{Job, Reporter, Waker};
use crate::session::Record;
use crate::text::{FileError, Source};

/// Twice what the largest WTHOR file holds. Only a file of very short lines has more.
const MAX_GAMES: usize = 1000 * BATCH;

/// Reads a file in one of a game's formats; `None` if it is something else.
pub type ListGames = fn(&Source) -> Option<PackedGames<'_>>;

/// A file's length and the time of its last change.
type Stamp = Option<(u64, SystemTime)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// A collection whose first games have been read.
pub struct Started {
    collection: Collection,
    /// What reads the others, if there are any.
    rest: Option<(Source, ListGames)>,
}

impl Started {
    pub fn read(
        game: &'static str,
        list: ListGames,
        source: Source,
        path: Option<PathBuf>,
    ) -> Self {
        let mut collection = Collection::new(game, source.name().to_owned(), path);
        collection.push(list(&source).into_iter().flatten().take(BATCH).collect());
        collection.is_loading = collection.len() == BATCH;
        let rest = collection.is_loading.then_some((source, list));
        Self { collection, rest }
    }

    /// How many games there are, which takes reading them all.
    pub fn count(&self) -> usize {
        match &self.rest {
            Some((source, list)) => list(source).map_or(0, Iterator::count),
            None => self.collection.len(),
        }
    }
}

enum Report {
    Batch(Arc<[PackedGame]>),
    Done(Option<FileError>),
}

struct Entry {
    collection: Collection,
    stamp: Stamp,
    job: Option<Job<Report>>,
}

/// Nothing is read until a screen asks for it.
#[derive(Default)]
pub struct Collections {
    entries: Vec<Entry>,
    /// Files are read in turn, so that only one is in memory whole.
    waiting: VecDeque<(PathBuf, ListGames)>,
    revision: u64,
}

impl Collections {
    /// Changes whenever any collection does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The collection from `path`. `None` stands for the last that came from no file.
    pub fn get(&self, path: Option<&Path>) -> Option<&Collection> {
        self.entry(path).map(|entry| &entry.collection)
    }

    fn entry(&self, path: Option<&Path>) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.collection.path.as_deref() == path)
    }

    /// The collection from `path`, unless the file has changed since.
    pub fn get_current(&self, path: &Path) -> Option<&Collection> {
        let entry = self.entry(Some(path)).filter(|entry| entry.stamp == stamp(path))?;
        Some(&entry.collection).filter(|it| it.is_loading || it.len() > 0)
    }

    pub fn remove(&mut self, path: Option<&Path>) {
        self.entries.retain(|entry| entry.collection.path.as_deref() != path);
        self.waiting.retain(|(waiting, _)| Some(waiting.as_path()) != path);
        self.revision += 1;
    }

    /// Takes a collection in, and reads the rest of it.
    pub fn add(&mut self, Started { collection, rest }: Started, waker: &Waker) {
        let job = rest.map(|(source, list)| {
            Job::spawn(waker, move |reporter| report(Ok(source), list, BATCH, &reporter))
        });
        self.insert(collection, job);
    }

    /// Has the file at `path` read, unless it has been.
    pub fn request(&mut self, game: &'static str, list: ListGames, path: &Path) {
        if self.get_current(path).is_none() {
            let file = path.to_string_lossy().into_owned();
            self.insert(Collection::new(game, file, Some(path.to_owned())), None);
            self.waiting.push_back((path.to_owned(), list));
        }
    }

    fn insert(&mut self, collection: Collection, job: Option<Job<Report>>) {
        self.remove(collection.path.as_deref());
        let stamp = collection.path.as_deref().and_then(stamp);
        self.entries.push(Entry { collection, stamp, job });
    }

    /// Takes in what has been read, and starts on the next file.
    pub fn update(&mut self, waker: &Waker) {
        for Entry { collection, job, .. } in &mut self.entries {
            while let Some(report) = job.as_ref().and_then(Job::poll) {
                self.revision += 1;
                match report {
                    Report::Batch(batch) => collection.push(batch),
                    Report::Done(problem) => {
                        collection.problem = problem;
                        collection.is_loading = false;
                        *job = None;
                    }
                }
            }
        }
        if self.entries.iter().all(|entry| entry.job.is_none())
            && let Some((path, list)) = self.waiting.pop_front()
            && let Some(entry) =
                self.entries.iter_mut().find(|entry| entry.collection.path.as_ref() == Some(&path))
        {
            let read = move |reporter| report(Source::read(&path), list, 0, &reporter);
            entry.job = Some(Job::spawn(waker, read));
        }
    }
}

fn report(
    source: Result<Source, FileError>,
    list: ListGames,
    skipped: usize,
    reporter: &Reporter<Report>,
) {
    let outcome = source.and_then(|mut source| {
        if source.text().is_ok_and(|text| !Record::is_in(text)) {
            source.drop_bytes();
        }
        let failed = |cause: String| FileError::new(source.name(), None, cause);
        let games = list(&source).ok_or_else(|| failed("this no longer holds games".into()))?;
        let mut games = games.skip(skipped);
        for _ in (skipped..MAX_GAMES).step_by(BATCH) {
            let batch: Arc<[_]> = games.by_ref().take(BATCH).collect();
            let is_last = batch.len() < BATCH;
            if !reporter.report(Report::Batch(batch)) || is_last {
                return Ok(());
            }
        }
        let cause = format!("only the first {MAX_GAMES} games are read");
        games.next().map_or(Ok(()), |_| Err(failed(cause)))
    });
    reporter.report(Report::Done(outcome.err()));
}
