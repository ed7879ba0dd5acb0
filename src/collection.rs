//! Files of many games, packed small and read in the background.

mod loader;
mod packed;

use std::path::PathBuf;
use std::sync::Arc;

pub use loader::{Collections, ListGames, Started};
pub use packed::{Field, PackedGame, PackedGames, fold};

use crate::session::GameStatus;
use crate::text::FileError;

/// A file's games reach the screen this many at a time.
const BATCH: usize = 2048;

/// The games of one file that have been read so far. A clone shares them.
#[derive(Clone)]
pub struct Collection {
    /// The id of the game that they are of.
    pub game: &'static str,
    pub file: String,
    /// `None` if it did not come from an ordinary file.
    pub path: Option<PathBuf>,
    pub is_loading: bool,
    /// Why it has no games, or not all of them.
    pub problem: Option<FileError>,
    /// All but the last are full.
    batches: Vec<Arc<[PackedGame]>>,
    unreadable: usize,
}

/// A game's place in a list of collections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameId {
    collection: u32,
    index: u32,
}

impl GameId {
    /// Its place in its file, from 1.
    pub fn number(self) -> usize {
        self.index as usize + 1
    }

    /// `collections` are those that it was found in.
    pub fn find(self, collections: &[Collection]) -> Option<(&Collection, &PackedGame)> {
        let (collection, index) = (collections.get(self.collection as usize)?, self.index as usize);
        Some((collection, collection.batches.get(index / BATCH)?.get(index % BATCH)?))
    }
}

impl Collection {
    fn new(game: &'static str, file: String, path: Option<PathBuf>) -> Self {
        let batches = Vec::new();
        Self { game, file, path, is_loading: true, problem: None, batches, unreadable: 0 }
    }

    pub fn len(&self) -> usize {
        self.batches.last().map_or(0, |last| (self.batches.len() - 1) * BATCH + last.len())
    }

    /// How many of its games cannot be played.
    pub fn unreadable(&self) -> usize {
        self.unreadable
    }

    fn push(&mut self, batch: Arc<[PackedGame]>) {
        self.unreadable += batch.iter().filter(|it| it.status == GameStatus::Unreadable).count();
        if !batch.is_empty() {
            self.batches.push(batch);
        }
    }
}

/// Every game of `collections`, in order.
pub fn games(collections: &[Collection]) -> impl Iterator<Item = (GameId, &PackedGame)> {
    collections.iter().zip(0..).flat_map(|(whole, collection)| {
        let games = whole.batches.iter().flat_map(|batch| batch.iter());
        games.zip(0..).map(move |(game, index)| (GameId { collection, index }, game))
    })
}
