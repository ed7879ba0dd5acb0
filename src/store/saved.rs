//! The list of saved games.

use std::fs;
use std::path::PathBuf;

use jiff::ZonedDateTime;
use jiff::civil::DateTime;

use super::Store;
use crate::session::{FileError, Record, Text};

const TIME_IN_NAME: &str = "%Y-%m-%d-%H%M%S";

/// A record in the store. Listing opens no file, so that thousands list at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub game: &'static str,
    pub path: PathBuf,
    name: String,
}

impl SavedGame {
    /// A file name that sorts by time.
    pub(super) fn new_name() -> String {
        let now = ZonedDateTime::now();
        format!("{}-{:06}.txt", now.strftime(TIME_IN_NAME), now.subsec_nanosecond() / 1000)
    }

    pub fn read(&self) -> Result<Record, FileError> {
        Record::parse(&Text::read(&self.path)?)
    }

    /// When the game began, or the file's name if the player chose it.
    pub fn label(&self) -> String {
        let time =
            self.name.rsplit_once('-').map(|(time, _)| DateTime::strptime(TIME_IN_NAME, time));
        match time {
            Some(Ok(time)) => time.strftime("%-d %b %Y %H:%M").to_string(),
            _ => self.name.clone(),
        }
    }
}

impl Store {
    /// The saved records of these games, newest first.
    pub fn saved_games(&self, games: impl IntoIterator<Item = &'static str>) -> Vec<SavedGame> {
        let mut saved = Vec::new();
        for game in games {
            for file in fs::read_dir(self.games_folder(game)).into_iter().flatten().flatten() {
                let name = file.file_name().to_string_lossy().into_owned();
                if !name.starts_with('.') {
                    saved.push(SavedGame { game, path: file.path(), name });
                }
            }
        }
        saved.sort_unstable_by(|a, b| b.name.cmp(&a.name));
        saved
    }
}
