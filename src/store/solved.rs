//! The puzzles that have been solved: a file for each game, a line for each puzzle.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Store, write_store_file};
use crate::text::{FileError, Text};

const KIND: &str = "puzzles";
const VERSION: u32 = 1;

impl Store {
    pub fn solved_puzzles(&self, game: &str) -> Result<BTreeSet<String>, FileError> {
        let Some(path) = self.puzzles_path(game).filter(|path| path.exists()) else {
            return Ok(BTreeSet::new());
        };
        let text = Text::read(&path)?;
        Ok(text.after_header(KIND, VERSION)?.map(|line| line.text.to_lowercase()).collect())
    }

    /// `puzzle` is one line in lower case.
    pub fn add_solved_puzzle(&self, game: &str, puzzle: &str) -> Result<(), FileError> {
        let Some(path) = self.puzzles_path(game) else { return Ok(()) };
        let _lock = self.lock_exclusive()?;
        let mut solved = self.solved_puzzles(game)?;
        solved.insert(puzzle.to_owned());
        let lines = Vec::from_iter(solved).join("\n");
        write_store_file(&path, &format!("gameboard {KIND} {VERSION}\n{lines}\n"))
    }

    fn puzzles_path(&self, game: &str) -> Option<PathBuf> {
        Some(self.data()?.join(KIND).join(format!("{game}.txt")))
    }
}
