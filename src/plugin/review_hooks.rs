//! What a game offers for looking back: its review, its puzzles and its levels.

use std::cmp::Ordering;

use color_eyre::Result;

use crate::output::CliOutput;
use crate::screen::{BoundScreen, Context};
use crate::session::Record;
use crate::text::FileError;

/// The entry points of a game's review screens and of `gameboard review`.
#[derive(Clone, Copy)]
pub struct ReviewHooks {
    pub review: fn(Record, &mut Context) -> Result<BoundScreen, FileError>,
    /// Prints the review of a record, which has this number in its file.
    pub print: fn(Record, usize, &mut CliOutput) -> Result<()>,
    pub puzzles: Option<fn(&mut Context) -> BoundScreen>,
    pub ladder: Option<Ladder>,
}

/// A game's computer opponents, from the weakest.
#[derive(Clone, Copy)]
pub struct Ladder {
    pub levels: fn() -> Vec<String>,
    /// `None` unless the record is of one person's finished game against the computer.
    pub result: fn(Record) -> Result<Option<LevelResult>, FileError>,
    /// The setup of a new game against a level.
    pub setup: fn(usize) -> String,
}

/// How a person fared against one level of a [`Ladder`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelResult {
    pub level: usize,
    /// `Greater` for a win.
    pub result: Ordering,
}
