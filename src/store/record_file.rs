//! One saved game's file, locked against other running copies and updated in place.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{LockFile, SavedGame, Store, sync, write_store_file};
use crate::session::Record;
use crate::text::{FileError, Text, sandbox};

/// The most that a disk writes in one step.
const SECTOR_BYTES: u64 = 512;

/// A saved game's file, which no other running copy of the program may write while this exists.
pub(super) struct RecordFile {
    store: Store,
    pub name: String,
    pub path: PathBuf,
    lock: LockFile,
    /// The file's length, if it is known to hold exactly what was last saved.
    length: Option<u64>,
}

impl RecordFile {
    /// `None` if another copy has the file.
    pub fn lock(store: &Store, game: &str, name: &str) -> Result<Option<Self>, FileError> {
        let _store_lock = store.lock_exclusive()?;
        let lock = store.open_lock(&format!("{game}-{name}"))?;
        // Where the file system has no locks, saving still matters more than sharing.
        if let Err(TryLockError::WouldBlock) = lock.file.try_lock() {
            return Ok(None);
        }
        let path = store.games_folder(game).ok_or(sandbox::NoFiles)?.join(name);
        Ok(Some(Self { store: store.clone(), name: name.to_owned(), path, lock, length: None }))
    }

    /// A new name that sorts after `latest`, which it then replaces. The folder is listed only to
    /// find the first.
    pub fn create(
        store: &Store,
        game: &'static str,
        latest: &mut Option<String>,
    ) -> Result<Self, FileError> {
        loop {
            let previous = latest.take().or_else(|| store.latest_name(game));
            let name = latest.insert(SavedGame::name_after(previous.as_deref()));
            if let Some(file) = Self::lock(store, game, name)?
                && !file.path.exists()
            {
                return Ok(file);
            }
        }
    }

    /// The saved game that `record` was read from, if writing to it would lose nothing.
    pub fn origin_of(record: &Record, store: &Store, game: &str) -> Option<Self> {
        let path = Path::new(record.origin());
        let name = path.strip_prefix(store.games_folder(game)?).ok()?.to_str()?;
        let file = Self::lock(store, game, name).ok()??;
        let saved = Record::parse(&Text::read(path).ok()?).ok()?;
        file.with_content(&saved).filter(|_| record.continues(&saved))
    }

    /// Notes that `saved` was read from this file. `None` if the file must stay as it is.
    pub fn with_content(mut self, saved: &Record) -> Option<Self> {
        if saved.recovery_notice().is_some() || self.path.metadata().ok()?.permissions().readonly()
        {
            return None;
        }
        // A file that was edited by hand has other offsets, so it is first written whole.
        let bytes = fs::read(&self.path).ok()?;
        self.length = (bytes == saved.to_string().as_bytes()).then_some(bytes.len() as u64);
        Some(self)
    }

    /// Brings the file up to `record`, whose first `unchanged` moves it holds already.
    pub fn write(&mut self, record: &Record, unchanged: usize) -> Result<(), FileError> {
        let file = File::options().write(true).open(&self.path).ok().filter(|file| {
            file.metadata().is_ok_and(|metadata| Some(metadata.len()) == self.length)
        });
        let (Some(mut file), Some(length)) = (file, self.length.take()) else {
            return self.write_whole(record);
        };
        let (offset, tail) = record.tail_after(unchanged);
        let written = replace_tail(&mut file, length, offset, &tail);
        self.length = match &written {
            Ok(length) => Some(*length),
            // The disk may have taken half of it. Ending the record again needs no new space.
            Err(_) => file
                .metadata()
                .and_then(|now| replace_tail(&mut file, now.len(), offset, Record::END))
                .ok(),
        };
        sync::schedule(&self.path);
        written.map_err(|error| FileError::io(&self.path, &error))?;
        Ok(())
    }

    /// Replaces the file in one step.
    pub fn write_whole(&mut self, record: &Record) -> Result<(), FileError> {
        let content = record.to_string();
        write_store_file(&self.path, &content)?;
        self.length = Some(content.len() as u64);
        Ok(())
    }

    /// Why the disk refused an earlier write, if it has since. The next write is then a whole one.
    pub fn take_sync_failure(&mut self) -> Option<FileError> {
        let problem = sync::take_failure(&self.path)?;
        self.length = None;
        Some(problem)
    }
}

/// Replaces everything from `offset` on, and returns the file's new length.
///
/// Old bytes are overwritten only inside one sector, and cut off beyond it. So an interruption
/// leaves the start of the old record or of the new one, and no mixture of the two.
fn replace_tail(file: &mut File, length: u64, offset: u64, tail: &str) -> io::Result<u64> {
    let new_length = offset + tail.len() as u64;
    let kept = new_length.min((offset + 1).next_multiple_of(SECTOR_BYTES));
    if kept < length {
        file.set_len(kept)?;
    }
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(tail.as_bytes())?;
    Ok(new_length)
}

impl Store {
    /// Whether a running copy, this one included, has the game open.
    pub fn is_in_play(&self, saved: &SavedGame) -> bool {
        matches!(RecordFile::lock(self, saved.game, &saved.name.to_string_lossy()), Ok(None))
    }
}

impl Drop for RecordFile {
    fn drop(&mut self) {
        if let Ok(_lock) = self.store.lock_exclusive() {
            let _ = fs::remove_file(&self.lock.path);
        }
    }
}
