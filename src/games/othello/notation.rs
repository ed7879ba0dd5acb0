//! Games as other programs write them: moves, positions, diagrams, PGN, GGF, SGF, JSON and WTHOR.
//!
//! No reader passes over text that could be a move or a game without a [`Fault`] or a [`Warning`].

pub mod annotated;
mod details;
mod diagram;
mod error;
pub mod ggf;
mod json;
mod line;
mod moves;
mod pgn;
mod plain_text;
pub mod position;
mod sgf;
mod tree;
mod variations;
mod wthor;

pub use details::Details;
pub use error::ReplayError;
use error::{Fault, PlyError, SyntaxError};
pub use moves::read as read_moves;

use super::state::{GameState, Ply};
use super::{Color, Position, Square};
use crate::session::MoveTree;
use crate::text::{FileError, Source, excerpt};

/// How many warnings a game keeps. One more says that there are others.
const MAX_WARNINGS: usize = 5;

/// One game as its file gives it, which need not be legal.
#[derive(Clone, Debug, Default)]
pub struct ParsedGame {
    pub line: Option<usize>,
    pub start: Option<Position>,
    pub plies: Vec<Ply>,
    /// All its lines, if it has variations or comments.
    pub tree: Option<Box<MoveTree<Square>>>,
    pub details: Details,
    pub warnings: Vec<Warning>,
    /// Black's discs less White's, as the file claims.
    pub margin: Option<i32>,
    /// How Black fared against White, where the file gives that and no discs.
    pub lead: Option<std::cmp::Ordering>,
    /// Why the moves stop short of the game's end, or why it is not a game that we play.
    pub fault: Option<Fault>,
}

/// What a reader left out or assumed, in a game that can still be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error("\"{0}\" is not read as moves")]
    PassedOver(String),
    #[error("only the main line is played; the Samples tab opens the variations too")]
    Variations,
    #[error("the side to move is not given, so it is taken to be {0}")]
    SideAssumed(Color),
    #[error("more text is not read as moves")]
    More,
}

/// A format that games can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Moves,
    Pgn,
    Ggf,
}

/// The games of a file, read one at a time.
pub type ParsedGames<'a> = Box<dyn Iterator<Item = ParsedGame> + 'a>;

/// The games in a file, or `None` if it is in none of these formats.
pub fn read(source: &Source) -> Option<ParsedGames<'_>> {
    wthor::read(source).or_else(|| {
        let text = source.text().ok()?;
        let is_markup = || {
            let top = text.as_str().trim_start();
            ["<", "{\"", "{\n", "{ \"", "{\\rtf", "[{", "[\n{", "%PDF"]
                .iter()
                .any(|opening| top.starts_with(opening))
        };
        json::read(text.as_str())
            .or_else(|| pgn::read(text))
            .or_else(|| read_sgf_or_ggf(text.as_str()))
            .or_else(|| if is_markup() { None } else { plain_text::read(text) })
    })
}

/// The games in SGF or GGF, which share their syntax.
pub fn read_sgf_or_ggf(text: &str) -> Option<ParsedGames<'_>> {
    tree::read(text, |tree| if tree.is_sgf() { sgf::game(tree) } else { ggf::game(tree) })
}

pub fn write(format: Format, board: &GameState, details: &Details) -> String {
    match format {
        Format::Moves => moves::write(board),
        Format::Pgn => pgn::write(board, details),
        Format::Ggf => ggf::write(board, details),
    }
}

/// A value of PGN or SGF without the backslashes that protect its quotes and brackets.
fn unescape(value: &str) -> String {
    let mut characters = value.chars().peekable();
    let mut text = String::new();
    while let Some(c) = characters.next() {
        let escaped = characters.next_if(|next| c == '\\' && "\\\"[]:(".contains(*next));
        text.push(escaped.unwrap_or(c));
    }
    text
}

impl ParsedGame {
    fn unreadable(fault: Fault) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }

    /// How many of the plies are not passes.
    fn squares(&self) -> usize {
        self.plies.iter().flatten().count()
    }

    /// Adds a ply, unless a fault has ended the game.
    fn push(&mut self, ply: Ply) {
        if self.plies.len() >= moves::MAX_PLIES {
            self.fault.get_or_insert(Fault::AtNextMove(SyntaxError::TooManyMoves));
        } else if self.fault.is_none() {
            self.plies.push(ply);
        }
    }

    fn warn(&mut self, warning: Warning) {
        let warning = if self.warnings.len() < MAX_WARNINGS { warning } else { Warning::More };
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Leaves `text` unread, with a warning if it could hold a move.
    fn pass_over(&mut self, text: &str) {
        // Some programs write a square as two digits.
        let is_numbers =
            text.trim().len() >= 5 && text.bytes().all(|byte| matches!(byte, b'1'..=b'8' | b' '));
        if is_numbers || moves::may_hold_moves(text) {
            self.warn(Warning::PassedOver(excerpt(&text.trim().replace('\n', " ")).into_owned()));
        }
    }

    /// All the warnings as one message. `number` is the game's place in its file.
    pub fn warning(&self, source: &Source, number: usize) -> Option<String> {
        let causes: Vec<_> = self.warnings.iter().map(Warning::to_string).collect();
        (!causes.is_empty()).then(|| {
            let cause = format!("game {number}: {}", causes.join("; "));
            FileError::new(source.name(), self.line, cause).to_string()
        })
    }

    /// Plays the moves. Passes may be written or left out, but only where they are forced.
    pub fn replay(&self) -> Result<GameState, ReplayError> {
        let unreadable = match &self.fault {
            Some(Fault::Variant(variant)) => return Err(ReplayError::Variant(variant.clone())),
            Some(Fault::Foreign(game)) => return Err(ReplayError::Foreign(game)),
            Some(Fault::AtNextMove(cause)) => Some(cause),
            None => None,
        };
        let mut board = GameState::starting_at(self.start.unwrap_or(Position::START));
        let at_next_move = |board: &GameState, cause| ReplayError::AtMove {
            number: board.moves().count() + 1,
            cause,
        };
        let mut has_passed = false;
        for &ply in &self.plies {
            let outcome = match (ply, board.turn()) {
                (None, None) => Ok(()),
                (None, Some(_)) if board.passer().is_some() && !has_passed => Ok(()),
                (None, Some(mover)) => Err(PlyError::UnforcedPass(mover)),
                (Some(square), None) => Err(PlyError::AfterEnd(square)),
                (Some(square), Some(mover)) => {
                    board.play(square).map_err(|cause| PlyError::Illegal { cause, mover })
                }
            };
            outcome.map_err(|cause| at_next_move(&board, cause))?;
            has_passed = ply.is_none();
        }
        match unreadable {
            Some(cause) => Err(at_next_move(&board, PlyError::Unreadable(cause.clone()))),
            None => Ok(board),
        }
    }

    /// What is wrong with the result in the file, if the game is finished and ends otherwise.
    pub fn wrong_result(&self, board: &GameState) -> Option<ReplayError> {
        let claimed = self.margin.filter(|_| board.position.is_over())?;
        let margins = [board.final_counts(), board.counts()].map(|[b, w]| b as i32 - w as i32);
        (!margins.contains(&claimed))
            .then_some(ReplayError::WrongResult { claimed, actual: margins[0] })
    }

    /// The error with its file, its line and the game's number.
    pub fn error(&self, source: &Source, number: usize, cause: &ReplayError) -> FileError {
        let separator = if matches!(cause, ReplayError::AtMove { .. }) { "," } else { ":" };
        FileError::new(source.name(), self.line, format!("game {number}{separator} {cause}"))
    }
}

#[cfg(test)]
mod form_tests;
#[cfg(test)]
mod tests;
