//! Games as other programs write them: move strings, positions, PGN, GGF and WTHOR.

pub mod ggf;
mod moves;
mod pgn;
pub mod position;
mod wthor;

use super::game::{Board, Ply};
use super::setup::Setup;
use super::{Color, Position};
use crate::session::{FileError, Script, Source};

/// One game as its file gives it, which need not be legal.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub line: Option<usize>,
    pub start: Option<Position>,
    pub plies: Vec<Ply>,
    /// Black's, then White's.
    pub names: [String; 2],
    /// Black's discs less White's, as the file claims.
    pub margin: Option<i32>,
    /// Why the moves stop short of the game's end, or why it is not a game that we play.
    pub fault: Option<Fault>,
}

#[derive(Clone, Debug)]
pub enum Fault {
    /// What should be the next move cannot be read.
    AtNextMove(String),
    Variant(String),
}

/// A format that games can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Moves,
    Pgn,
    Ggf,
}

/// The games of a file, read one at a time.
pub type Listings<'a> = Box<dyn Iterator<Item = Listing> + 'a>;

/// The games in a file, or `None` if it is in none of these formats.
pub fn read(source: &Source) -> Option<Listings<'_>> {
    wthor::read(source).or_else(|| {
        let text = source.text().ok()?;
        ggf::read(text.as_str()).or_else(|| pgn::read(text)).or_else(|| moves::read(text))
    })
}

pub fn write(format: Format, board: &Board, names: &[String; 2]) -> String {
    match format {
        Format::Moves => moves::write(board),
        Format::Pgn => pgn::write(board, names),
        Format::Ggf => ggf::write(board, names),
    }
}

impl Listing {
    /// Plays the moves. Passes may be written or left out, but only where they are forced.
    pub fn replay(&self) -> Result<Board, String> {
        if let Some(Fault::Variant(variant)) = &self.fault {
            return Err(format!("{variant} is not played here, so the game is skipped"));
        }
        let mut board = Board::starting_at(self.start.unwrap_or(Position::START));
        let at_next_move =
            |board: &Board, cause: &str| format!("move {}: {cause}", board.moves().count() + 1);
        let mut has_passed = false;
        for &ply in &self.plies {
            let outcome = match (ply, board.turn()) {
                (None, None) => Ok(()),
                (None, Some(_)) if board.passer().is_some() && !has_passed => Ok(()),
                (None, Some(turn)) => Err(format!("{turn} passes but has a legal move")),
                (Some(square), None) => Err(format!("{square} comes after the end of the game")),
                (Some(square), Some(turn)) => board
                    .play(square)
                    .map_err(|error| format!("{error}; expected a legal move for {turn}")),
            };
            outcome.map_err(|cause| at_next_move(&board, &cause))?;
            has_passed = ply.is_none();
        }
        match &self.fault {
            Some(Fault::AtNextMove(cause)) => Err(at_next_move(&board, cause)),
            _ => Ok(board),
        }
    }

    /// What is wrong with the result in the file, if the game is finished and ends otherwise.
    pub fn wrong_result(&self, board: &Board) -> Option<String> {
        let claimed = self.margin.filter(|_| board.position.is_over())?;
        let margins = [board.final_counts(), Color::ALL.map(|color| board.count(color))]
            .map(|[b, w]| b as i32 - w as i32);
        (!margins.contains(&claimed)).then(|| {
            format!(
                "the file gives Black a margin of {claimed:+}, but the moves give {:+}",
                margins[0]
            )
        })
    }

    pub fn error(&self, source: &Source, number: usize, cause: &str) -> FileError {
        let joint = if cause.starts_with("move ") { "," } else { ":" };
        FileError::new(source.name(), self.line, format!("game {number}{joint} {cause}"))
    }

    pub fn players(&self) -> Option<String> {
        self.names.iter().any(|name| !name.is_empty()).then(|| self.names.join(" - "))
    }

    pub fn script(&self, source: &Source, number: usize) -> Script {
        let mut script = Script::default();
        script.file = source.name().to_owned();
        script.title = self.players();
        script.setup = Setup { start: self.start, ..Setup::default() }.to_string();
        match self.replay() {
            Ok(board) => {
                script.steps = board.moves().map(|square| (self.line, square.to_string())).collect()
            }
            Err(cause) => script.fault = Some(self.error(source, number, &cause)),
        }
        script
    }
}

#[cfg(test)]
mod tests;
