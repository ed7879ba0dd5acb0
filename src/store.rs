//! What is kept between launches: settings, games and scores.

mod autosave;
mod drills;
mod library;
mod record_file;
mod saved;
mod scores;
mod settings;
mod solved;
mod study_file;
mod sync;
mod tables;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;

pub use autosave::{Autosave, SaveStatus};
pub use drills::Streaks;
pub use library::{CollectionFile, GameNames};
pub use saved::SavedGame;
pub use scores::Score;
pub use settings::Settings;
pub use study_file::StudyFile;
pub use sync::wait_for_disk;
pub use tables::write_private;

use crate::text::{FileError, Text, sandbox};

/// The folders that hold the player's files. Nothing is created until something is saved.
#[derive(Clone, Debug)]
pub struct Store(Option<Folders>);

#[derive(Clone, Debug)]
struct Folders {
    config: PathBuf,
    data: PathBuf,
}

/// An open file that exists only to be locked.
struct LockFile {
    path: PathBuf,
    file: File,
}

impl Store {
    /// A guest's store. It has no folders, so it holds nothing and keeps nothing.
    pub const NONE: Self = Self(None);

    /// `GAMEBOARD_HOME`, or else the platform's folders.
    pub fn locate() -> Self {
        if let Some(home) = std::env::var_os("GAMEBOARD_HOME").filter(|home| !home.is_empty()) {
            return Self::at(Path::new(&home));
        }
        match etcetera::base_strategy::choose_native_strategy() {
            Ok(base) => Self(Some(Folders {
                config: base.config_dir().join("gameboard"),
                data: base.data_dir().join("gameboard"),
            })),
            Err(_) => Self::at(Path::new(".gameboard")),
        }
    }

    pub fn at(home: &Path) -> Self {
        Self(Some(Folders { config: home.to_owned(), data: home.to_owned() }))
    }

    fn data(&self) -> Option<&Path> {
        self.0.as_ref().map(|folders| folders.data.as_path())
    }

    /// A line kept by [`Store::remember`].
    pub fn recall(&self, name: &str) -> Option<String> {
        let text = Text::read(&self.data()?.join("current").join(name)).ok()?;
        text.lines().next().map(|line| line.text.to_owned())
    }

    /// Stores one line of state for the next launch, such as the open tab.
    pub fn remember(&self, name: &str, line: &str) -> Result<(), FileError> {
        let Some(data) = self.data() else { return Ok(()) };
        write_store_file(&data.join("current").join(name), &format!("{line}\n"))
    }

    /// A folder in the player's data that the player fills, such as `maps`.
    pub fn data_folder(&self, name: &str) -> PathBuf {
        self.data().map_or_else(sandbox::nowhere, |data| data.join(name))
    }

    fn games_folder(&self, game: &str) -> Option<PathBuf> {
        Some(self.data()?.join("games").join(game))
    }

    fn open_lock(&self, name: &str) -> Result<LockFile, FileError> {
        let data = self.data().ok_or(sandbox::NoFiles)?;
        let folder = data.join("locks");
        let path = folder.join(name);
        let opened = create_folder(&folder).and_then(|()| File::create(&path));
        let file = opened.map_err(|error| FileError::io(data, &error))?;
        Ok(LockFile { path, file })
    }

    /// Keeps other running copies out of shared files until the result is dropped.
    fn lock_exclusive(&self) -> Result<File, FileError> {
        let LockFile { path, file } = self.open_lock("store")?;
        // A copy that was stopped while it held the lock must not freeze this one.
        let deadline = Instant::now() + Duration::from_secs(2);
        while let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            if Instant::now() > deadline {
                let cause = "another copy of gameboard keeps it locked";
                return Err(FileError::new(&path.to_string_lossy(), None, cause));
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(file)
    }
}

/// Replaces the file at `path` in one step, so that a reader finds the old content or the new.
pub fn write_atomically(path: &Path, content: &str) -> Result<(), FileError> {
    replace_file(path, content, |temporary, existing| {
        let file = File::create_new(temporary)?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(file)
    })
}

/// `create` makes the temporary file, and is told of the file that this will replace.
fn replace_file(
    path: &Path,
    content: &str,
    create: fn(&Path, Option<&fs::Metadata>) -> io::Result<File>,
) -> Result<(), FileError> {
    sandbox::check()?;
    let write = || -> io::Result<()> {
        // Follow a link, so that a file kept elsewhere stays linked.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = target.metadata().ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(io::Error::other("this is not an ordinary file"));
        }
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut temporary = tempfile::Builder::new()
            .make_in(folder.unwrap_or(Path::new(".")), |temporary| {
                create(temporary, existing.as_ref())
            })?;
        temporary.as_file_mut().write_all(content.as_bytes())?;
        // On Windows `persist` fails while anyone has the target open, and `rename` does not.
        let mut temporary = temporary.into_temp_path();
        fs::rename(&temporary, &target)?;
        temporary.disable_cleanup(true);
        sync::schedule(path);
        sync::schedule(folder.unwrap_or(Path::new(".")));
        Ok(())
    };
    write().map_err(|error| FileError::io(path, &error))
}

/// Writes a file of the store, creating its folder.
fn write_store_file(path: &Path, content: &str) -> Result<(), FileError> {
    if let Some(folder) = path.parent() {
        create_folder(folder).map_err(|error| FileError::io(folder, &error))?;
    }
    write_atomically(path, content)
}

/// Creates a folder and those above it, so that their names too survive a power cut.
fn create_folder(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|ancestor| !ancestor.exists()).count();
    fs::create_dir_all(folder)?;
    for parent in folder.ancestors().skip(1).take(missing) {
        sync::schedule(&Path::new(".").join(parent));
    }
    Ok(())
}

#[cfg(test)]
mod tests;
