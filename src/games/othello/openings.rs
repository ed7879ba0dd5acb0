//! The customary names of openings, and random starts in which neither side is ahead.

use std::collections::HashMap;
use std::sync::LazyLock;

use rand::SeedableRng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::rules::{OpeningLine, Symmetry, entries};
use super::state::GameState;
use super::{Position, Square};
use crate::session::{Dice, Turns};

/// A line of play with a name.
#[derive(Debug, PartialEq, Eq)]
pub struct Opening {
    /// The usual name first, with a comma before each other one.
    names: &'static str,
    pub line: OpeningLine,
}

/// Each opening comes straight before its variations.
pub static OPENINGS: LazyLock<Vec<Opening>> = LazyLock::new(|| {
    let opening = |entry: &'static str| {
        let (names, moves) = entry.split_once(": ")?;
        Some(Opening { names, line: OpeningLine::read(moves)? })
    };
    entries(include_str!("openings/names.txt")).filter_map(opening).collect()
});

static BY_POSITION: LazyLock<HashMap<Position, &Opening>> = LazyLock::new(|| {
    OPENINGS.iter().map(|opening| (opening.line.position.canonical(), opening)).collect()
});

impl Opening {
    /// The last named position of a game, however it was reached and whichever way it is turned.
    pub fn of(board: &GameState) -> Option<&'static Self> {
        /// No name comes later than this.
        const LONGEST_LINE: usize = 21;
        let positions =
            board.plies.iter().take(LONGEST_LINE).scan(board.start, |position, &ply| {
                *position = position.after(ply);
                Some(*position)
            });
        positions.filter_map(|position| BY_POSITION.get(&position.canonical()).copied()).last()
    }

    pub fn name(&self) -> &'static str {
        self.names.split(", ").next().unwrap_or(self.names)
    }

    pub fn other_names(&self) -> Option<&'static str> {
        self.names.split_once(", ").map(|(_, others)| others)
    }

    /// Whether this goes on from where `other` ends.
    pub fn is_variation_of(&self, other: &Self) -> bool {
        self != other && self.line.moves.starts_with(&other.line.moves)
    }
}

/// The moves of a balanced start.
pub fn random_start(seed: u64) -> Vec<Square> {
    let mut dice = Dice::seed_from_u64(seed);
    let line = entries(include_str!("openings/starts.txt")).choose(&mut dice);
    let line = line.and_then(OpeningLine::read).unwrap_or(OpeningLine::START);
    let symmetry = Symmetry::OF_START.choose(&mut dice).unwrap_or(&Symmetry::OF_START[0]);
    line.moves.into_iter().map(|square| symmetry.square(square)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn name_after(moves: impl IntoIterator<Item = Square>) -> Option<&'static str> {
        let mut board = GameState::default();
        moves.into_iter().for_each(|square| board.play(square).unwrap());
        Opening::of(&board).map(Opening::name)
    }

    #[test]
    fn every_opening_is_named_from_each_first_move() {
        assert_eq!(OPENINGS.len(), entries(include_str!("openings/names.txt")).count());
        for opening in OPENINGS.iter() {
            for symmetry in Symmetry::OF_START {
                let moves = opening.line.moves.iter().map(|&square| symmetry.square(square));
                assert_eq!(name_after(moves), Some(opening.name()));
            }
        }
    }

    #[test]
    fn a_name_comes_by_any_order_of_moves_and_stays_until_the_next() {
        let name = |moves| name_after(OpeningLine::read(moves).unwrap().moves);
        assert_eq!(name("f5"), None);
        assert_eq!(name("f5d6c3d3c4"), Some("Tiger"));
        assert_eq!(name("f5d6c4d3c3"), Some("Tiger"));
        assert_eq!(name("f5d6c3d3c4b5"), Some("Tiger"));
    }

    #[test]
    fn the_starts_are_legal_and_all_different() {
        let starts = entries(include_str!("openings/starts.txt"));
        let position = |start| OpeningLine::read(start).unwrap().position.canonical();
        assert_eq!(starts.clone().map(position).collect::<HashSet<_>>().len(), starts.count());
        let drawn: HashSet<_> = (0..20).map(random_start).collect();
        assert!(drawn.len() > 15 && drawn.iter().all(|moves| moves.len() == 8));
    }
}
