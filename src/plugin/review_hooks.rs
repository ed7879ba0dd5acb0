//! A game's review, puzzles and computer levels, with their types erased.

use color_eyre::Result;

use crate::output::CliOutput;
use crate::screen::{BoundScreen, Context, StudyPurpose};
use crate::session::{Record, Script};
use crate::text::FileError;

type OpenStudy = fn(&Script, StudyPurpose, &mut Context) -> Result<BoundScreen, FileError>;

/// The entry points of a game's review screens and of `gameboard review`.
#[derive(Clone, Copy)]
pub struct ReviewHooks {
    pub review: fn(Record, &mut Context) -> Result<BoundScreen, FileError>,
    /// The study board, which then stands in for the replay too.
    pub study: Option<OpenStudy>,
    /// Prints the review of a record, which has this number in its file.
    pub print: fn(Record, usize, &mut CliOutput) -> Result<()>,
    pub puzzles: Option<fn(&mut Context) -> BoundScreen>,
    pub levels: Option<LevelHooks>,
}

/// What the results need to know of a game's computer levels, which count from 0 for the weakest.
#[derive(Clone, Copy)]
pub struct LevelHooks {
    pub names: fn() -> Vec<String>,
    /// `None` unless the record is of one person's finished game against the computer.
    pub result: fn(Record) -> Result<Option<LevelResult>, FileError>,
    /// A game against this level, before its first move. The seed is for a game that is dealt.
    pub new_game: fn(usize, u64) -> Record,
}

/// How a person's game against one computer level ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelResult {
    pub level: usize,
    pub result: PlayerResult,
}

/// The result of a game for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerResult {
    Win,
    Draw,
    Loss,
}
