//! What the library keeps: the collections that were opened, the names of games, and deleted games.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use url::Url;

use super::record_file::RecordFile;
use super::{SavedGame, Store, create_folder, sync, write_store_file};
use crate::text::{FileError, Text, clean, excerpt, sandbox, words};

const COLLECTIONS: &str = "collections";
const NAMES: &str = "names";
const VERSION: u32 = 1;
const TRASH: &str = "deleted";
/// Stands between a game's file and its name. No file's name holds it.
const NAME_MARK: &str = " / ";

/// A file of many games that the player has opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CollectionFile {
    pub game: String,
    pub path: PathBuf,
}

/// The names that the player has given to saved games.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct GameNames(BTreeMap<String, String>);

impl GameNames {
    pub fn get(&self, saved: &SavedGame) -> Option<&str> {
        if self.0.is_empty() { None } else { self.0.get(&key(saved)).map(String::as_str) }
    }
}

fn key(saved: &SavedGame) -> String {
    format!("{} {}", saved.game, clean(&saved.name.to_string_lossy()).trim())
}

/// Why a saved game stays where it is.
#[derive(Debug, thiserror::Error)]
pub enum MoveGameError {
    #[error("That game is open, so it is kept. Start another in its tab first.")]
    Open,
    #[error("That game is left where it is: {0}")]
    File(#[from] FileError),
}

impl Store {
    /// In the order in which they were first opened.
    pub fn collections(&self) -> Result<Vec<CollectionFile>, FileError> {
        self.read_list(COLLECTIONS, "a game and the path of a file", |line| {
            let (game, path) = words::split_first(line);
            let path = match path.starts_with("file:") {
                true => Url::parse(path).ok()?.to_file_path().ok()?,
                false => Some(path).filter(|path| !path.is_empty())?.into(),
            };
            Some(CollectionFile { game: game.to_lowercase(), path })
        })
    }

    pub fn add_collections(&self, files: &[CollectionFile]) -> Result<(), FileError> {
        self.change_collections(|known| {
            for file in files {
                match known.iter_mut().find(|known| known.path == file.path) {
                    Some(known) => known.clone_from(file),
                    None => known.push(file.clone()),
                }
            }
        })
    }

    pub fn forget_collection(&self, path: &Path) -> Result<(), FileError> {
        self.change_collections(|known| known.retain(|known| known.path != path))
    }

    fn change_collections(
        &self,
        change: impl FnOnce(&mut Vec<CollectionFile>),
    ) -> Result<(), FileError> {
        let _lock = self.lock_exclusive()?;
        let before = self.collections()?;
        let mut files = before.clone();
        change(&mut files);
        if files == before {
            return Ok(());
        }
        let lines = files.iter().map(|file| format!("{} {}", file.game, spell(&file.path)));
        self.write_list(COLLECTIONS, lines)
    }

    pub fn game_names(&self) -> Result<GameNames, FileError> {
        let names = self.read_list(NAMES, "a game, its file, \" / \" and a name", |line| {
            let (saved, name) = line.split_once(NAME_MARK)?;
            let (game, file) = words::split_first(saved);
            Some((format!("{} {file}", game.to_lowercase()), name.trim().to_owned()))
        });
        Ok(GameNames(names?.into_iter().collect()))
    }

    /// The game's own file is not touched. An empty name removes the one that it has.
    pub fn name_game(&self, saved: &SavedGame, name: &str) -> Result<(), FileError> {
        let _lock = self.lock_exclusive()?;
        let GameNames(mut names) = self.game_names()?;
        match clean(name).trim() {
            "" => names.remove(&key(saved)),
            name => names.insert(key(saved), name.to_owned()),
        };
        self.write_list(NAMES, names.iter().map(|(key, name)| format!("{key}{NAME_MARK}{name}")))
    }

    /// The games that [`Store::delete_game`] has put away, newest first.
    pub fn deleted_games(&self, games: impl IntoIterator<Item = &'static str>) -> Vec<SavedGame> {
        SavedGame::list(games, |game| self.trash_folder(game))
    }

    /// Moves a game to the deleted ones, and returns it as it is there.
    pub fn delete_game(&self, saved: &SavedGame) -> Result<SavedGame, MoveGameError> {
        let name = saved.name.to_string_lossy();
        // A tab or a table that has not been shown yet holds no lock on the game that it will resume.
        let is_at_table =
            |table: &PathBuf| Text::read(table).is_ok_and(|text| text.as_str().contains(&*name));
        if self.recall(saved.game).as_deref() == Some(&name)
            || self.tables(saved.game).iter().any(is_at_table)
        {
            return Err(MoveGameError::Open);
        }
        self.move_game(saved, self.trash_folder(saved.game))
    }

    /// Moves a deleted game back, and returns it as it is there.
    pub fn restore_game(&self, deleted: &SavedGame) -> Result<SavedGame, MoveGameError> {
        self.move_game(deleted, self.games_folder(deleted.game))
    }

    fn move_game(
        &self,
        saved: &SavedGame,
        folder: Option<PathBuf>,
    ) -> Result<SavedGame, MoveGameError> {
        let folder = folder.ok_or_else(|| FileError::from(sandbox::NoFiles))?;
        let lock = RecordFile::lock(self, saved.game, &saved.name.to_string_lossy())?;
        let _lock = lock.ok_or(MoveGameError::Open)?;
        let moved = saved.in_folder(&folder);
        let (from, to) = (saved.path(), moved.path());
        if to.symlink_metadata().is_ok() {
            return Err(FileError::new(&to.to_string_lossy(), None, "this file exists").into());
        }
        create_folder(&folder).map_err(|error| FileError::io(&folder, &error))?;
        fs::rename(&from, &to).map_err(|error| FileError::io(&from, &error))?;
        sync::schedule(&folder);
        Ok(moved)
    }

    fn trash_folder(&self, game: &str) -> Option<PathBuf> {
        Some(self.data()?.join(TRASH).join(game))
    }

    fn list_path(&self, kind: &str) -> Option<PathBuf> {
        Some(self.data()?.join(format!("{kind}.txt")))
    }

    fn read_list<T>(
        &self,
        kind: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<T>, FileError> {
        let Some(path) = self.list_path(kind).filter(|path| path.exists()) else {
            return Ok(Vec::new());
        };
        let text = Text::read(&path)?;
        let lines = text.after_header(kind, VERSION)?.filter(|line| !line.is_comment());
        let parsed = lines.map(|line| {
            parse(line.text).ok_or_else(|| {
                let cause = format!("found \"{}\"; expected {expected}", excerpt(line.text));
                text.error(Some(line.number), cause)
            })
        });
        parsed.collect()
    }

    fn write_list(&self, kind: &str, lines: impl Iterator<Item = String>) -> Result<(), FileError> {
        let lines: String = lines.map(|line| line + "\n").collect();
        let path = self.list_path(kind).ok_or(sandbox::NoFiles)?;
        write_store_file(&path, &format!("gameboard {kind} {VERSION}\n{lines}"))
    }
}

/// A path as it is, or as a URL if reading the line would change it.
fn spell(path: &Path) -> String {
    match (path.to_str().filter(|text| clean(text).trim() == *text), Url::from_file_path(path)) {
        (None, Ok(url)) => url.into(),
        _ => clean(&path.to_string_lossy()).into_owned(),
    }
}
