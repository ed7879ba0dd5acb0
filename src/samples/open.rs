//! Turns a file, a folder or one game into a listing or a replay. This runs in the background.

use std::sync::Arc;

use super::listing::{Item, Listing, file_name};
use super::target::Target;
use crate::plugin::{AnyReplay, GameEntry, files};
use crate::screen::Context;
use crate::session::LoadProgress;
use crate::text::{FileError, Source};

/// The list holds each game whole, at about 1.5 kB for a full game of Othello.
const MAX_LISTED_GAMES: usize = 200_000;

/// The result of opening a [`Target`].
pub enum Opened {
    Listing(Listing),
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
                Listing::folder(&path, progress).map(Opened::Listing)
            }
            Target::Path(path) => self.open_source(&Source::read(&path)?, progress),
            Target::Source(source) => self.open_source(&source, progress),
            Target::Script(entry, script) => {
                Ok(Opened::Replay(entry, (entry.load_replay)(script, self.seed, progress)?))
            }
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

    fn open_source(&self, source: &Source, progress: &LoadProgress) -> Result<Opened, FileError> {
        progress.check()?;
        let mut contents = files::identify(source, self.games)?;
        let entry = contents.entry;
        if !contents.has_several() {
            return self.open(Target::Script(entry, Arc::new(contents.first)), progress);
        }
        let mut items = Vec::new();
        for (script, number) in contents.scripts().zip(1..) {
            if number > MAX_LISTED_GAMES {
                items.insert(0, Item::Remark("Only the first 200,000 games are listed."));
                break;
            }
            progress.listed(number)?;
            items.push(Item::Game { entry, number, script: Arc::new(script) });
        }
        Ok(Opened::Listing(Listing { title: file_name(source.name()).to_owned(), items }))
    }
}
