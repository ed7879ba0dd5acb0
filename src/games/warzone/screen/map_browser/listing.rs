//! The lists of the map browser: the first one, and a folder's.

use std::path::{Path, PathBuf};

use crate::games::warzone::map;
use crate::plugin::folder::{Folder, FolderEntry};
use crate::session::LoadProgress;
use crate::text::FileError;

/// The endings of the files that are listed.
const ENDINGS: [&str; 2] = ["map", "txt"];

pub struct Listing {
    pub title: String,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub label: String,
    pub target: Target,
}

/// What choosing a row leads to.
#[derive(Clone)]
pub enum Target {
    /// A bundled map's name, or a path.
    Map(String),
    Folder(PathBuf),
    TypedPath,
}

impl Listing {
    /// The bundled maps, what is in the player's own folder, and the ways to any other.
    pub fn home(own_folder: &Path, progress: &LoadProgress) -> Self {
        let row = |label: &str, target| Row { label: label.to_owned(), target };
        let bundled = map::bundled_names().into_iter();
        let mut rows = Vec::from_iter(bundled.map(|name| row(name, Target::Map(name.to_owned()))));
        // The folder exists only if the player has made it.
        if let Ok(own) = Self::folder(own_folder, progress) {
            // The first row is the folder above.
            rows.extend(own.rows.into_iter().skip(1));
        }
        rows.push(row("Current folder…", Target::Folder(".".into())));
        rows.push(row("Type a path…", Target::TypedPath));
        Self { title: "Maps".to_owned(), rows }
    }

    pub fn folder(path: &Path, progress: &LoadProgress) -> Result<Self, FileError> {
        let Folder { name, entries } = Folder::read(path, progress)?;
        let rows = entries.into_iter().filter_map(Row::of).collect();
        Ok(Self { title: name, rows })
    }
}

impl Row {
    fn of(FolderEntry { path, label, is_file }: FolderEntry) -> Option<Self> {
        if !is_file {
            return Some(Self { label, target: Target::Folder(path) });
        }
        let ending = path.extension()?;
        let is_map = ENDINGS.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted));
        is_map.then(|| Self { label, target: Target::Map(path.to_string_lossy().into_owned()) })
    }

    pub fn is_map(&self) -> bool {
        matches!(self.target, Target::Map(_))
    }
}
