//! The lists that the tab shows: the samples and saved games, a folder, or the games in one file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::File;

use super::target::Target;
use crate::plugin::GameEntry;
use crate::plugin::folder::{Folder, FolderEntry};
use crate::session::{LoadProgress, Script};
use crate::store::{SavedGame, Store};
use crate::text::{FileError, Source};

/// A titled list.
pub struct Listing {
    pub title: String,
    pub items: Vec<Item>,
}

/// One row of a [`Listing`].
pub enum Item {
    Heading(&'static str),
    Remark(&'static str),
    Sample(&'static File<'static>),
    Saved(&'static GameEntry, SavedGame),
    Path { path: PathBuf, label: String },
    Game { entry: &'static GameEntry, number: usize, script: Arc<Script> },
}

impl Listing {
    /// The bundled samples, then the player's own games.
    pub fn library(games: &'static [GameEntry], store: &Store) -> Self {
        let mut ordered: Vec<_> = games.iter().collect();
        ordered.sort_by_key(|entry| !entry.samples_first);
        let mut items = Vec::new();
        for entry in ordered {
            let mut samples: Vec<_> = entry.samples.files().collect();
            samples.sort_by_key(|file| file.path());
            items.push(Item::Heading(entry.title));
            items.extend(samples.into_iter().map(Item::Sample));
        }
        items.push(Item::Heading("Your saved games"));
        let saved = store.saved_games(games.iter().map(|entry| entry.id));
        if saved.is_empty() {
            items.push(Item::Remark("Games that you play appear here."));
        }
        let entry_of = |saved: &SavedGame| games.iter().find(|entry| entry.id == saved.game);
        items.extend(
            saved.into_iter().filter_map(|saved| Some(Item::Saved(entry_of(&saved)?, saved))),
        );
        Self { title: "Samples".to_owned(), items }
    }

    /// The folder above, then the folders inside, then the files.
    pub fn folder(path: &Path, progress: &LoadProgress) -> Result<Self, FileError> {
        let Folder { name, entries } = Folder::read(path, progress)?;
        let items =
            entries.into_iter().map(|FolderEntry { path, label, .. }| Item::Path { path, label });
        Ok(Self { title: name, items: items.collect() })
    }
}

impl Item {
    pub fn can_open(&self) -> bool {
        !matches!(self, Self::Heading(_) | Self::Remark(_))
    }

    /// The name and the description that the row shows.
    pub fn label(&self) -> (String, String) {
        match self {
            Self::Heading(text) | Self::Remark(text) => ((*text).to_owned(), String::new()),
            Self::Sample(file) => {
                let first_line = file.contents_utf8().and_then(|text| text.lines().next());
                let title = first_line.and_then(|line| line.strip_prefix("# ")).unwrap_or_default();
                (file.path().to_string_lossy().into_owned(), title.to_owned())
            }
            Self::Saved(entry, saved) => (entry.title.to_owned(), saved.label()),
            Self::Path { label, .. } => (label.clone(), String::new()),
            Self::Game { number, script, .. } => {
                (format!("Game {number}"), script.title.clone().unwrap_or_default())
            }
        }
    }

    /// What the row opens; `None` for a heading or a remark.
    pub fn target(&self) -> Option<Target> {
        Some(match self {
            Self::Heading(_) | Self::Remark(_) => return None,
            Self::Sample(file) => {
                Target::Source(Source::new(&file.path().to_string_lossy(), file.contents()))
            }
            Self::Saved(_, saved) => Target::Path(saved.path()),
            Self::Path { path, .. } => Target::Path(path.clone()),
            Self::Game { entry, script, .. } => Target::Script(entry, Arc::clone(script)),
        })
    }
}

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}
