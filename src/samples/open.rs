//! Turns a file, a folder or one game into a list or a replay. This runs in the background.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::target::Target;
use crate::collection::Started;
use crate::plugin::folder::Folder;
use crate::plugin::{AnyReplay, GameEntry, files};
use crate::screen::Context;
use crate::session::LoadProgress;
use crate::store::CollectionFile;
use crate::text::{FileError, Source};

/// The result of opening a [`Target`].
pub enum Opened {
    Folder(Folder),
    /// A file of several games, and its path if it has one.
    Collection(&'static GameEntry, Box<Started>, Option<PathBuf>),
    /// Collections that are yet to be read, or are in memory.
    Remembered(&'static GameEntry, Vec<PathBuf>),
    Replay(&'static GameEntry, Box<dyn AnyReplay>),
}

/// Opens targets, with what that needs from the [`Context`] in a form that a thread can take.
pub struct Opener {
    games: &'static [GameEntry],
    seed: u64,
}

impl Opener {
    pub fn new(games: &'static [GameEntry], cx: &mut Context) -> Self {
        Self { games, seed: cx.seed() }
    }

    pub fn open(&self, target: Target, progress: &LoadProgress) -> Result<Opened, FileError> {
        match target {
            Target::Path(path) if path.is_dir() => {
                Folder::read(&path, progress).map(Opened::Folder)
            }
            Target::Path(path) => self.open_source(Source::read(&path)?, Some(path), progress),
            Target::Source(source) => {
                let path = source.folder().map(|_| source.name().into());
                self.open_source(source, path, progress)
            }
            Target::Script(entry, script) => {
                Ok(Opened::Replay(entry, (entry.load_replay)(script, self.seed, progress)?))
            }
            Target::Collections(entry, paths) => Ok(Opened::Remembered(entry, paths)),
        }
    }

    /// Opens `target` and, if it is one game, plays it to its end.
    pub fn open_at_end(
        &self,
        target: Target,
        progress: &LoadProgress,
    ) -> Result<Opened, FileError> {
        let mut opened = self.open(target, progress)?;
        if let Opened::Replay(_, replay) = &mut opened {
            replay.seek_with(usize::MAX, progress)?;
        }
        Ok(opened)
    }

    /// Those of `paths` that hold several games.
    pub fn find_collections(
        &self,
        paths: Vec<PathBuf>,
        progress: &LoadProgress,
    ) -> Vec<CollectionFile> {
        let paths = paths.into_iter().take_while(|_| progress.check().is_ok());
        let found = paths.filter_map(|path| {
            let source = Source::read(&path).ok()?;
            let mut contents = files::identify(&source, self.games).ok()?;
            let game = contents.has_several().then(|| contents.entry.id.to_owned())?;
            Some(CollectionFile { game, path: lasting_path(&path)? })
        });
        found.collect()
    }

    fn open_source(
        &self,
        source: Source,
        path: Option<PathBuf>,
        progress: &LoadProgress,
    ) -> Result<Opened, FileError> {
        progress.check()?;
        let mut contents = files::identify(&source, self.games)?;
        let entry = contents.entry;
        if !contents.has_several() {
            return self.open(Target::Script(entry, Arc::new(contents.first)), progress);
        }
        drop(contents);
        let path = path.as_deref().and_then(lasting_path);
        let started = Started::read(entry.id, entry.list, source, path.clone());
        Ok(Opened::Collection(entry, Box::new(started), path))
    }
}

/// The path by which a later launch finds the same file; `None` for a pipe.
fn lasting_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().filter(|path| path.is_file())
}
