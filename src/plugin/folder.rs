//! A folder as a list to choose from.

use std::fs;
use std::path::{Path, PathBuf};

use crate::session::LoadProgress;
use crate::text::{FileError, clean, sandbox};

pub struct Folder {
    pub name: String,
    /// The folder above, then the folders inside, then the files. Hidden ones are left out.
    pub entries: Vec<FolderEntry>,
}

pub struct FolderEntry {
    pub path: PathBuf,
    /// A folder's ends in `/`.
    pub label: String,
    pub is_file: bool,
}

impl Folder {
    pub fn read(path: &Path, progress: &LoadProgress) -> Result<Self, FileError> {
        sandbox::check()?;
        let failed = |error: std::io::Error| FileError::io(path, &error);
        let path = path.canonicalize().map_err(failed)?;
        let name_of = |path: &Path| {
            clean(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()).into_owned()
        };
        let inside = fs::read_dir(&path).map_err(failed)?.flatten().map(|file| file.path());
        let mut found = Vec::new();
        for path in inside {
            progress.check()?;
            found.push((!path.is_dir(), name_of(&path), path));
        }
        found.retain(|(_, name, _)| !name.starts_with('.'));
        found.sort_by_cached_key(|(is_file, name, _)| (*is_file, name.to_lowercase()));

        let above = path.parent().map(|parent| (false, "..".to_owned(), parent.to_owned()));
        let entries = above.into_iter().chain(found).map(|(is_file, name, path)| FolderEntry {
            path,
            label: if is_file { name } else { name + "/" },
            is_file,
        });
        Ok(Self { name: name_of(&path), entries: entries.collect() })
    }
}
