//! Keeps one game's current record on disk.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::{SavedGame, Store, write_own};
use crate::session::{FileError, Record, Stamp, Text};

/// Follows the record of a game in progress. Each new game gets a file of its own.
pub struct Autosave {
    store: Store,
    game: &'static str,
    claim: Option<Claim>,
    /// The state that needs no saving.
    settled: Option<Stamp>,
}

/// The sole right, among running copies, to write one saved game.
struct Claim {
    store: Store,
    path: PathBuf,
    lock: (PathBuf, File),
    game: u64,
    has_moves: bool,
    is_current: bool,
}

impl Autosave {
    pub fn new(store: &Store, game: &'static str) -> Self {
        Self { store: store.clone(), game, claim: None, settled: None }
    }

    /// Hands the game that was last played, if there is one, to `open`.
    ///
    /// A file that cannot be read, or that `open` refuses, is never written to. If another copy
    /// is playing the game, the next move here starts a file of its own.
    pub fn resume<T>(
        &mut self,
        open: impl FnOnce(Record) -> Result<T, FileError>,
    ) -> Result<Option<T>, FileError> {
        let Some(name) = self.store.recall(self.game) else { return Ok(None) };
        let path = self.store.games_folder(self.game).join(&name);
        if path.file_name() != Some(name.as_ref()) || !path.exists() {
            return Ok(None);
        }
        // Claim before reading, or the owner could make one more move in between.
        let mut claim = self.try_claim(&name).ok().flatten();
        let record = Record::parse(&Text::read(&path)?)?;
        let (stamp, has_moves) = (record.stamp(), !record.is_empty());
        let opened = open(record)?;
        if let Some(claim) = &mut claim {
            (claim.game, claim.has_moves, claim.is_current) = (stamp.game, has_moves, true);
        }
        (self.claim, self.settled) = (claim, Some(stamp));
        Ok(Some(opened))
    }

    /// Declares that `record` is not worth a file until it changes.
    pub fn skip(&mut self, record: &Record) {
        self.settled = Some(record.stamp());
    }

    pub fn is_saved(&self, record: &Record) -> bool {
        self.settled == Some(record.stamp())
    }

    /// Writes `record` if it has changed, and makes it the game that the next launch resumes.
    pub fn save(&mut self, record: &Record) -> Result<(), FileError> {
        if self.is_saved(record) {
            return Ok(());
        }
        let put_aside = self.claim.take_if(|claim| claim.game != record.stamp().game);
        let claim = match self.claim.take() {
            Some(claim) => claim,
            None => self.claim_origin(record).map_or_else(|| self.claim_new_file(), Ok)?,
        };
        let claim = self.claim.insert(claim);
        claim.game = record.stamp().game;
        write_own(&claim.path, &record.to_string())?;
        claim.has_moves = !record.is_empty();
        if !claim.is_current {
            let name = claim.path.file_name().unwrap_or_default().to_string_lossy();
            self.store.remember(self.game, &name)?;
            claim.is_current = true;
        }
        if let Some(unplayed) = put_aside.filter(|claim| !claim.has_moves) {
            let _ = fs::remove_file(&unplayed.path);
        }
        self.settled = Some(record.stamp());
        Ok(())
    }

    /// Saves and waits for the disk, which is too slow to do after every move.
    pub fn close(&mut self, record: &Record) -> Result<(), FileError> {
        self.save(record)?;
        if let Some(file) = self.claim.as_ref().and_then(|claim| File::open(&claim.path).ok()) {
            let _ = file.sync_all();
        }
        Ok(())
    }

    /// The saved game that `record` was read from, if writing to it would lose nothing.
    fn claim_origin(&self, record: &Record) -> Option<Claim> {
        let path = Path::new(record.origin());
        let name = path.strip_prefix(self.store.games_folder(self.game)).ok()?.to_str()?;
        let claim = self.try_claim(name).ok()??;
        record.continues(&Record::parse(&Text::read(path).ok()?).ok()?).then_some(claim)
    }

    fn claim_new_file(&self) -> Result<Claim, FileError> {
        loop {
            if let Some(claim) = self.try_claim(&SavedGame::new_name())?
                && !claim.path.exists()
            {
                return Ok(claim);
            }
        }
    }

    fn try_claim(&self, name: &str) -> Result<Option<Claim>, FileError> {
        let _alone = self.store.exclusive()?;
        let lock = self.store.open_lock(&format!("{}-{name}", self.game))?;
        // Where the file system has no locks, saving still matters more than sharing.
        if let Err(TryLockError::WouldBlock) = lock.1.try_lock() {
            return Ok(None);
        }
        let (store, path) = (self.store.clone(), self.store.games_folder(self.game).join(name));
        Ok(Some(Claim { store, path, lock, game: 0, has_moves: true, is_current: false }))
    }
}

impl Store {
    /// Whether a running copy, this one included, has the game open.
    pub fn is_in_play(&self, saved: &SavedGame) -> bool {
        let name = saved.name.to_string_lossy();
        matches!(Autosave::new(self, saved.game).try_claim(&name), Ok(None))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Ok(_alone) = self.store.exclusive() {
            let _ = fs::remove_file(&self.lock.0);
        }
    }
}
