//! A table on disk: the record of its game, and the private file that names that record.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::session::Record;
use crate::store::{Autosave, SaveStatus, Store, write_private};
use crate::table::SavedTable;
use crate::text::{FileError, Text};

/// A saved table, and where it is.
pub struct FoundTable {
    path: PathBuf,
    pub table: SavedTable,
}

/// The saved tables of a game, newest first.
pub fn saved_tables(
    store: &Store,
    game: &str,
) -> impl Iterator<Item = Result<FoundTable, FileError>> + use<> {
    let read =
        |path: PathBuf| Ok(FoundTable { table: SavedTable::parse(&Text::read(&path)?)?, path });
    store.tables(game).into_iter().map(read)
}

/// Their codes are of no more use.
pub fn remove_finished(store: &Store, game: &str) {
    for found in saved_tables(store, game).flatten().filter(|found| found.table.is_finished) {
        let _ = fs::remove_file(found.path);
    }
}

/// Keeps one open table saved.
pub struct TableFiles {
    store: Store,
    game: &'static str,
    autosave: Autosave,
    save_delay: Duration,
    last_save: Option<Instant>,
    path: Option<PathBuf>,
    /// What the table's file holds, and the record that it names.
    written: String,
    named_record: String,
}

impl TableFiles {
    pub fn new(store: &Store, game: &'static str, save_delay: Duration) -> Self {
        Self {
            store: store.clone(),
            game,
            autosave: Autosave::for_table(store, game),
            save_delay,
            last_save: None,
            path: None,
            written: String::new(),
            named_record: String::new(),
        }
    }

    /// Takes up the game of a saved table. `None` if another copy has it.
    pub fn resume(&mut self, found: &FoundTable) -> Result<Option<Record>, FileError> {
        self.path = Some(found.path.clone());
        self.written = found.table.to_string();
        self.named_record.clone_from(&found.table.record);
        self.autosave.take_up(&found.table.record)
    }

    pub fn save_record(&mut self, record: &Record, now: Instant) -> Result<(), FileError> {
        let is_new = self.autosave.track(record);
        let is_first = self.last_save.is_none() && self.autosave.has_unsaved();
        if is_new || is_first || self.deadline().is_some_and(|due| due <= now) {
            self.last_save = Some(now);
            if let SaveStatus::Failed(problem) = self.autosave.flush(now) {
                return Err(problem);
            }
        }
        Ok(())
    }

    /// Whether the record has a file that the table's file does not name yet.
    pub fn is_behind(&self) -> bool {
        self.autosave.file_name().is_some_and(|name| name != self.named_record)
    }

    /// Fills in the name of the record, and writes the table if it has changed.
    pub fn save_table(&mut self, mut table: SavedTable) -> Result<(), FileError> {
        self.autosave.file_name().unwrap_or(&self.named_record).clone_into(&mut table.record);
        let text = table.to_string();
        if table.record.is_empty() || text == self.written {
            return Ok(());
        }
        let path = match &self.path {
            Some(path) => path,
            None => self.path.insert(self.store.table_path(self.game, &table.record)?),
        };
        write_private(path, &text)?;
        (self.written, self.named_record) = (text, table.record);
        Ok(())
    }

    /// When the record is next due to be written.
    pub fn deadline(&self) -> Option<Instant> {
        let due = self.last_save.filter(|_| self.autosave.has_unsaved());
        self.autosave.retry_at().or(due.map(|last| last + self.save_delay))
    }

    pub fn remove_table(&mut self) -> Result<(), FileError> {
        let Some(path) = self.path.take().filter(|path| path.exists()) else { return Ok(()) };
        fs::remove_file(&path).map_err(|error| FileError::io(&path, &error))
    }

    pub fn close(&mut self, record: &Record) -> Result<(), FileError> {
        self.autosave.close(record)
    }
}
