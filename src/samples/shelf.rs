//! What there is to choose from: the library, a folder, or the games in one file.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::File;

use crate::app::{AnyReplay, Context, Entry, files};
use crate::session::text::clean;
use crate::session::{FileError, Script, Source};
use crate::store::SavedGame;

/// The list holds each game whole, at about 1.5 kB for a full game of Othello.
const MAX_LISTED_GAMES: usize = 200_000;

/// A titled list.
pub struct Shelf {
    pub title: String,
    pub items: Vec<Item>,
}

pub enum Item {
    Heading(&'static str),
    Remark(&'static str),
    Sample(&'static File<'static>),
    Saved(&'static Entry, SavedGame),
    Path { path: PathBuf, label: String },
    Game { entry: &'static Entry, number: usize, script: Box<Script> },
}

/// What choosing an item leads to.
pub enum Opened {
    Shelf(Shelf),
    Replay(&'static Entry, Box<dyn AnyReplay>),
}

impl Shelf {
    /// The bundled samples, then the player's own games.
    pub fn library(cx: &Context) -> Self {
        let mut games: Vec<_> = cx.games.iter().collect();
        games.sort_by_key(|entry| !entry.samples_first);
        let mut items = Vec::new();
        for entry in games {
            let mut samples: Vec<_> = entry.samples.files().collect();
            samples.sort_by_key(|file| file.path());
            items.push(Item::Heading(entry.title));
            items.extend(samples.into_iter().map(Item::Sample));
        }
        items.push(Item::Heading("Your saved games"));
        let saved = cx.store.saved_games(cx.games.iter().map(|entry| entry.id));
        if saved.is_empty() {
            items.push(Item::Remark("Games that you play appear here."));
        }
        let entry_of = |saved: &SavedGame| cx.game(saved.game);
        items.extend(
            saved.into_iter().filter_map(|saved| Some(Item::Saved(entry_of(&saved)?, saved))),
        );
        Self { title: "Samples".to_owned(), items }
    }

    /// The folder above, then the folders inside, then the files.
    pub fn folder(path: &Path) -> Result<Self, FileError> {
        let failed = |error: std::io::Error| FileError::io(path, &error);
        let path = path.canonicalize().map_err(failed)?;
        let name_of = |path: &Path| {
            clean(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()).into_owned()
        };
        let inside = fs::read_dir(&path).map_err(failed)?.flatten().map(|file| file.path());
        let mut found: Vec<_> = inside.map(|path| (!path.is_dir(), name_of(&path), path)).collect();
        found.retain(|(_, name, _)| !name.starts_with('.'));
        found.sort_by_cached_key(|(is_file, name, _)| (*is_file, name.to_lowercase()));

        let above = path.parent().map(|parent| (false, "..".to_owned(), parent.to_owned()));
        let items = above.into_iter().chain(found).map(|(is_file, name, path)| Item::Path {
            path,
            label: if is_file { name } else { name + "/" },
        });
        Ok(Self { title: name_of(&path), items: items.collect() })
    }
}

impl Item {
    pub fn can_open(&self) -> bool {
        !matches!(self, Self::Heading(_) | Self::Remark(_))
    }

    /// A name, and some words about it.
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

    /// The file on disk that it stands for.
    pub fn path(&self) -> Option<PathBuf> {
        match self {
            Self::Saved(_, saved) => Some(saved.path()),
            Self::Path { path, .. } => Some(path.clone()),
            _ => None,
        }
    }

    pub fn open(&self, cx: &mut Context) -> Option<Result<Opened, FileError>> {
        match self {
            Self::Sample(file) => {
                Some(open_source(&Source::new(&file.path().to_string_lossy(), file.contents()), cx))
            }
            Self::Game { entry, script, .. } => Some(open_script(entry, (**script).clone(), cx)),
            _ => self.path().map(|path| open_path(&path, cx)),
        }
    }
}

pub fn open_path(path: &Path, cx: &mut Context) -> Result<Opened, FileError> {
    if path.is_dir() {
        Shelf::folder(path).map(Opened::Shelf)
    } else {
        open_source(&Source::read(path)?, cx)
    }
}

pub fn open_source(source: &Source, cx: &mut Context) -> Result<Opened, FileError> {
    let mut contents = files::identify(source, cx.games)?;
    let entry = contents.entry;
    if !contents.has_several() {
        return open_script(entry, contents.first, cx);
    }
    let mut games = contents.scripts().zip(1..);
    let item = |(script, number)| Item::Game { entry, number, script: Box::new(script) };
    let mut items: Vec<_> = games.by_ref().take(MAX_LISTED_GAMES).map(item).collect();
    if games.next().is_some() {
        items.insert(0, Item::Remark("Only the first 200,000 games are listed."));
    }
    Ok(Opened::Shelf(Shelf { title: file_name(source.name()).to_owned(), items }))
}

pub fn open_script(
    entry: &'static Entry,
    script: Script,
    cx: &mut Context,
) -> Result<Opened, FileError> {
    Ok(Opened::Replay(entry, (entry.replay)(script, cx.seed())?))
}

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}
