//! The file of a study, which lies among the saved games and is written whole at every change.

use super::Store;
use super::record_file::RecordFile;
use crate::session::Record;
use crate::text::FileError;

/// Where one study is saved. A game's own file is never written: its study gets another.
pub struct StudyFile {
    store: Store,
    game: &'static str,
    file: Option<RecordFile>,
}

impl StudyFile {
    /// A study that gets a new file when it is first saved.
    pub fn new(store: &Store, game: &'static str) -> Self {
        Self { store: store.clone(), game, file: None }
    }

    /// Takes over the file that `record` was read from, if that is a study in the store which
    /// nobody else has open or has changed since.
    pub fn adopt(&mut self, record: &Record) {
        if record.study().is_some() {
            self.file = RecordFile::origin_of(record, &self.store, self.game);
        }
    }

    pub fn exists(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.path.exists())
    }

    pub fn save(&mut self, record: &Record) -> Result<(), FileError> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(RecordFile::create(&self.store, self.game, &mut None)?),
        };
        file.write_whole(record)?;
        let key = latest_key(self.game);
        if self.store.recall(&key).as_ref() != Some(&file.name) {
            self.store.remember(&key, &file.name)?;
        }
        file.take_sync_failure().map_or(Ok(()), Err)
    }

    /// The study of this kind of game that was saved last, if it can still be read.
    pub fn latest(&self) -> Option<Record> {
        let name = self.store.recall(&latest_key(self.game))?;
        let record = Record::read(&self.store.games_folder(self.game)?.join(name)).ok()?;
        record.study().is_some().then_some(record)
    }
}

fn latest_key(game: &str) -> String {
    format!("{game}-study")
}
