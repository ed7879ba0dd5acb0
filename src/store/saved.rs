//! The list of saved games.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::DateTime;
use jiff::{SignedDuration, ZonedDateTime};

use super::Store;
use crate::session::Record;
use crate::text::FileError;

const TIME_IN_NAME: &str = "%Y-%m-%d-%H%M%S-%6f";
/// Stands between the time that a name sorts by and the time on the clock, where they differ.
const CLOCK_MARK: char = '_';

/// A record in the store. Listing opens no file, so that thousands list at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    pub game: &'static str,
    folder: Arc<Path>,
    pub(super) name: OsString,
}

impl SavedGame {
    /// A file name that gives the time, and sorts after `latest` even if the clock has gone back.
    pub(super) fn name_after(latest: Option<&str>) -> String {
        let now = ZonedDateTime::now().datetime();
        let clock = now.strftime(TIME_IN_NAME);
        let next = latest
            .and_then(sort_time)
            .and_then(|time| time.checked_add(SignedDuration::from_micros(1)).ok());
        match next.filter(|&next| next > now) {
            Some(next) => format!("{}{CLOCK_MARK}{clock}.txt", next.strftime(TIME_IN_NAME)),
            None => format!("{clock}.txt"),
        }
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }

    pub fn read(&self) -> Result<Record, FileError> {
        Record::read(&self.path())
    }

    /// When the game began, or the file's name if the player chose it.
    pub fn label(&self) -> String {
        self.time_as(|_| "%-d %b %Y %H:%M")
    }

    /// The same in six characters: the day in this year, or else the year.
    pub fn day(&self) -> String {
        self.time_as(
            |time| if time.year() == ZonedDateTime::now().year() { "%-d %b" } else { "%Y" },
        )
    }

    fn time_as(&self, format: impl FnOnce(DateTime) -> &'static str) -> String {
        let name = self.name.to_string_lossy();
        match name.rsplit(CLOCK_MARK).next().and_then(sort_time) {
            Some(time) => time.strftime(format(time)).to_string(),
            None => name.into_owned(),
        }
    }

    pub(super) fn in_folder(&self, folder: &Path) -> Self {
        Self { folder: folder.into(), ..self.clone() }
    }

    /// The records in each game's folder, newest first.
    pub(super) fn list(
        games: impl IntoIterator<Item = &'static str>,
        folder_of: impl Fn(&str) -> Option<PathBuf>,
    ) -> Vec<Self> {
        let mut saved = Vec::new();
        for game in games {
            let Some(folder) = folder_of(game).map(Arc::<Path>::from) else { break };
            let names =
                fs::read_dir(&folder).into_iter().flatten().flatten().map(|file| file.file_name());
            let visible = names.filter(|name| !name.as_encoded_bytes().starts_with(b"."));
            saved.extend(visible.map(|name| Self { game, folder: folder.clone(), name }));
        }
        saved.sort_unstable_by(|a, b| b.name.cmp(&a.name));
        saved
    }
}

/// The time that a file's name starts with.
fn sort_time(name: &str) -> Option<DateTime> {
    DateTime::strptime(TIME_IN_NAME, name.split([CLOCK_MARK, '.']).next()?).ok()
}

impl Store {
    /// The saved records of these games, newest first.
    pub fn saved_games(&self, games: impl IntoIterator<Item = &'static str>) -> Vec<SavedGame> {
        SavedGame::list(games, |game| self.games_folder(game))
    }

    /// The saved records of one game: the one played last, and then the newest first.
    pub fn recent_games(&self, game: &'static str) -> Vec<SavedGame> {
        let played_last = self.recall(game);
        let mut saved = self.saved_games([game]);
        saved.sort_by_key(|saved| saved.name.to_str() != played_last.as_deref());
        saved
    }

    /// The last of the names that were made from a time.
    pub(super) fn latest_name(&self, game: &'static str) -> Option<String> {
        let saved = self.saved_games([game]).into_iter();
        saved
            .filter_map(|saved| saved.name.into_string().ok())
            .find(|name| sort_time(name).is_some())
    }
}
