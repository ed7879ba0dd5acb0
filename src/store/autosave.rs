//! Keeps the games of one kind on disk as they are played.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use super::record_file::RecordFile;
use super::{Store, wait_for_disk};
use crate::session::{Record, Revision};
use crate::text::FileError;

const RETRY_DELAY: Duration = Duration::from_secs(2);

/// Follows the record of a game in progress. Each new game gets a file of its own.
pub struct Autosave {
    store: Store,
    game: &'static str,
    /// The state that was last tracked or skipped.
    seen: Option<Revision>,
    current: Option<TrackedGame>,
    /// Games that a newer one replaced, oldest first. Each is kept until it is saved.
    replaced: Vec<TrackedGame>,
    /// When the last save was tried, if it failed.
    failed_at: Option<Instant>,
    /// The name of the last file that was made.
    latest_name: Option<String>,
    /// Whether its game is the one that the tab resumes.
    is_for_tab: bool,
}

/// What came of a call to [`Autosave::flush`].
#[derive(Debug, PartialEq, Eq)]
pub enum SaveStatus {
    Saved,
    /// Saving has just begun to fail, so the player should be told.
    Failed(FileError),
    StillFailing,
}

/// A copy of a record, kept until it is saved even if another game has begun.
struct TrackedGame {
    record: Record,
    file: Option<RecordFile>,
    /// How many of the first moves the file holds, if it is behind the record.
    outdated_from: Option<usize>,
}

impl Autosave {
    pub fn new(store: &Store, game: &'static str) -> Self {
        Self {
            store: store.clone(),
            game,
            seen: None,
            current: None,
            replaced: Vec::new(),
            failed_at: None,
            latest_name: None,
            is_for_tab: true,
        }
    }

    /// For the games of a table, which keeps the name of their file itself.
    pub fn for_table(store: &Store, game: &'static str) -> Self {
        Self { is_for_tab: false, ..Self::new(store, game) }
    }

    /// Carries on with the saved game called `name`. `None` if another copy is playing it.
    pub fn take_up(&mut self, name: &str) -> Result<Option<Record>, FileError> {
        if Path::new(name).file_name() != Some(name.as_ref()) {
            return Err(FileError::new(name, None, "expected the name of a saved game"));
        }
        let Some(file) = RecordFile::lock(&self.store, self.game, name)? else { return Ok(None) };
        let record = Record::read(&file.path)?;
        self.follow(record.clone(), Some(file));
        Ok(Some(record))
    }

    /// The name of the present game's file, once that has been written.
    pub fn file_name(&self) -> Option<&str> {
        let current = self.current.as_ref().filter(|game| game.outdated_from != Some(0))?;
        Some(&current.file.as_ref()?.name)
    }

    fn follow(&mut self, record: Record, file: Option<RecordFile>) {
        let file = file.and_then(|file| file.with_content(&record));
        self.seen = Some(record.revision());
        self.current = Some(TrackedGame { record, file, outdated_from: None });
    }

    /// Hands the game that was last played, if there is one, to `open`.
    ///
    /// A file that is damaged, or that `open` refuses, is never written to. If it could be
    /// recovered, or another copy is playing it, the next move here starts a file of its own.
    pub fn resume<T>(
        &mut self,
        open: impl FnOnce(Record) -> Result<T, FileError>,
    ) -> Result<Option<T>, FileError> {
        let Some(name) = self.store.recall(self.game) else { return Ok(None) };
        let Some(folder) = self.store.games_folder(self.game) else { return Ok(None) };
        let path = folder.join(&name);
        if path.file_name() != Some(name.as_ref()) || !path.exists() {
            return Ok(None);
        }
        // Lock before reading, or the owner could make one more move in between.
        let file = RecordFile::lock(&self.store, self.game, &name).ok().flatten();
        let record = Record::read(&path)?;
        let opened = open(record.clone())?;
        self.follow(record, file);
        Ok(Some(opened))
    }

    /// Gives `record` no file until it changes.
    pub fn skip(&mut self, record: &Record) {
        self.seen = Some(record.revision());
    }

    /// Notes what has changed in `record`, without touching the disk. Says whether it is another
    /// game than the last one.
    pub fn track(&mut self, record: &Record) -> bool {
        let revision = record.revision();
        if self.seen.replace(revision) == Some(revision) {
            return false;
        }
        if let Some(current) = &mut self.current
            && current.record.revision().game == revision.game
        {
            let unchanged = current.record.update_from(record);
            current.outdated_from = Some(unchanged.min(current.outdated_from.unwrap_or(unchanged)));
            return false;
        }
        let game = TrackedGame { record: record.clone(), file: None, outdated_from: Some(0) };
        self.replaced.extend(self.current.replace(game));
        true
    }

    pub fn has_unsaved(&self) -> bool {
        self.replaced.iter().chain(&self.current).any(|game| game.outdated_from.is_some())
    }

    /// When to flush again, if the last flush failed.
    pub fn retry_at(&self) -> Option<Instant> {
        self.failed_at.map(|moment| moment + RETRY_DELAY)
    }

    /// Writes all tracked changes, and makes a changed game the one that the next launch resumes.
    pub fn flush(&mut self, now: Instant) -> SaveStatus {
        let was_failing = self.failed_at.take().is_some();
        let Err(problem) = self.write_changes() else { return SaveStatus::Saved };
        self.failed_at = Some(now);
        if was_failing { SaveStatus::StillFailing } else { SaveStatus::Failed(problem) }
    }

    /// Saves for the last time, and waits for the disk.
    pub fn close(&mut self, record: &Record) -> Result<(), FileError> {
        self.track(record);
        self.write_changes()?;
        wait_for_disk();
        let file = self.current.as_mut().and_then(|game| game.file.as_mut());
        file.and_then(RecordFile::take_sync_failure).map_or(Ok(()), Err)
    }

    fn write_changes(&mut self) -> Result<(), FileError> {
        let mut result = Ok(());
        for mut game in std::mem::take(&mut self.replaced) {
            // A game without a move is not worth keeping once another has begun.
            if game.record.is_empty() {
                if let Some(file) = &game.file {
                    let _ = fs::remove_file(&file.path);
                }
            } else if let Err(problem) = self.write(&mut game, false) {
                result = Err(problem);
                self.replaced.push(game);
            }
        }
        if let Some(mut game) = self.current.take() {
            result = self.write(&mut game, self.is_for_tab).and(result);
            self.current = Some(game);
        }
        result
    }

    fn write(&mut self, game: &mut TrackedGame, is_current: bool) -> Result<(), FileError> {
        let TrackedGame { record, file, outdated_from } = game;
        let Some(unchanged) = outdated_from else { return Ok(()) };
        let file = match file {
            Some(file) => file,
            None => {
                *unchanged = 0;
                file.insert(match RecordFile::origin_of(record, &self.store, self.game) {
                    Some(origin) => origin,
                    None => RecordFile::create(&self.store, self.game, &mut self.latest_name)?,
                })
            }
        };
        if let Some(problem) = file.take_sync_failure() {
            return Err(problem);
        }
        file.write(record, *unchanged)?;
        *unchanged = record.moves().len();
        // Checked after every move, because another copy may have played since.
        if is_current && self.store.recall(self.game).as_ref() != Some(&file.name) {
            self.store.remember(self.game, &file.name)?;
        }
        *outdated_from = None;
        Ok(())
    }
}
