//! Lines of play from the usual start, as the bundled openings, starts and book write them.

use super::{Position, Square};

/// Some first moves, none of them after a pass, and the position that they lead to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpeningLine {
    pub moves: Vec<Square>,
    pub position: Position,
}

impl OpeningLine {
    pub const START: Self = Self { moves: Vec::new(), position: Position::START };

    /// Reads `f5d6c3`. `None` unless every move is legal.
    pub fn read(text: &str) -> Option<Self> {
        let mut names = (0..text.len()).step_by(2).map(|at| text.get(at..at + 2));
        names.try_fold(Self::START, |line, name| line.then(name?.parse().ok()?))
    }

    /// The line with one more move, if that is legal.
    pub fn then(mut self, square: Square) -> Option<Self> {
        self.position.play(square).ok()?;
        self.moves.push(square);
        Some(self)
    }
}

impl std::fmt::Display for OpeningLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.moves.iter().try_for_each(|square| f.write_str(&square.to_string().to_lowercase()))
    }
}

/// The lines of a bundled text that are not comments.
pub fn entries(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}
