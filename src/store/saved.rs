//! The list of saved games.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::ZonedDateTime;
use jiff::civil::DateTime;

use super::Store;
use crate::session::{FileError, Record, Text};

const TIME_IN_NAME: &str = "%Y-%m-%d-%H%M%S";

/// A record in the store. Listing opens no file, so that thousands list at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub game: &'static str,
    folder: Arc<Path>,
    pub(super) name: OsString,
}

impl SavedGame {
    /// A file name that sorts by time.
    pub(super) fn new_name() -> String {
        let now = ZonedDateTime::now();
        format!("{}-{:06}.txt", now.strftime(TIME_IN_NAME), now.subsec_nanosecond() / 1000)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }

    pub fn read(&self) -> Result<Record, FileError> {
        Record::parse(&Text::read(&self.path())?)
    }

    /// When the game began, or the file's name if the player chose it.
    pub fn label(&self) -> String {
        let name = self.name.to_string_lossy();
        let time = name.rsplit_once('-').map(|(time, _)| DateTime::strptime(TIME_IN_NAME, time));
        match time {
            Some(Ok(time)) => time.strftime("%-d %b %Y %H:%M").to_string(),
            _ => name.into_owned(),
        }
    }
}

impl Store {
    /// The saved records of these games, newest first.
    pub fn saved_games(&self, games: impl IntoIterator<Item = &'static str>) -> Vec<SavedGame> {
        let mut saved = Vec::new();
        for game in games {
            let folder = Arc::<Path>::from(self.games_folder(game));
            let names =
                fs::read_dir(&folder).into_iter().flatten().flatten().map(|file| file.file_name());
            let visible = names.filter(|name| !name.as_encoded_bytes().starts_with(b"."));
            saved.extend(visible.map(|name| SavedGame { game, folder: folder.clone(), name }));
        }
        saved.sort_unstable_by(|a, b| b.name.cmp(&a.name));
        saved
    }
}
