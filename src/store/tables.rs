//! The files of tables and the host's key, which only their owner may read.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{Store, create_folder, replace_file};
use crate::text::{FileError, Text, sandbox};

const KEY_KIND: &str = "host-key";
const KEY_VERSION: u32 = 1;

impl Store {
    /// The files of a game's tables, newest first.
    pub fn tables(&self, game: &str) -> Vec<PathBuf> {
        let listing = self.tables_folder().ok().and_then(|all| fs::read_dir(all.join(game)).ok());
        let files = listing.into_iter().flatten().flatten();
        let visible = files.filter(|file| !file.file_name().as_encoded_bytes().starts_with(b"."));
        let mut paths: Vec<_> = visible.map(|file| file.path()).collect();
        paths.sort_unstable_by(|a, b| b.cmp(a));
        paths
    }

    /// Where a new table is kept. It is named after its first game.
    pub fn table_path(&self, game: &str, record: &str) -> Result<PathBuf, FileError> {
        Ok(self.tables_folder()?.join(game).join(record))
    }

    /// The key that `parse` reads from its file. The first time, `new` is written there.
    pub fn host_key<K: ToString>(
        &self,
        new: K,
        parse: impl FnOnce(&str) -> Option<K>,
    ) -> Result<K, FileError> {
        let path = self.tables_folder()?.join(format!("{KEY_KIND}.txt"));
        let _lock = self.lock_exclusive()?;
        if !path.exists() {
            let content = format!("gameboard {KEY_KIND} {KEY_VERSION}\n{}\n", new.to_string());
            return write_private(&path, &content).map(|()| new);
        }
        let text = Text::read(&path)?;
        let line = text.after_header(KEY_KIND, KEY_VERSION)?.next();
        line.and_then(|line| parse(line.text)).ok_or_else(|| {
            let cause = "this is no key; delete the file to have a new one made";
            text.error(line.map(|line| line.number), cause)
        })
    }

    fn tables_folder(&self) -> Result<PathBuf, FileError> {
        Ok(self.data().ok_or(sandbox::NoFiles)?.join("tables"))
    }
}

/// Replaces a file in one step with one that nobody else could read at any moment.
pub fn write_private(path: &Path, content: &str) -> Result<(), FileError> {
    let folder = path.parent().unwrap_or(Path::new("."));
    create_folder(folder).map_err(|error| FileError::io(folder, &error))?;
    replace_file(path, content, |temporary, _| {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.write(true).create_new(true).open(temporary)
    })
}
