//! The discs on the board and the side to move.

use std::cmp::Ordering;

use super::{Color, Square, Squares, bits};

/// Why a move was refused. A refused move changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The square holds a disc.
    #[error("{0} is taken")]
    Occupied(Square),
    /// A disc there would flip none.
    #[error("{0} flips no discs")]
    FlipsNothing(Square),
    /// Only a side with no move may pass, and only while the other side has one.
    #[error("a pass is not allowed here")]
    CannotPass,
}

/// A position. A side that has no move stays on turn until [`Position::pass`] is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    own: u64,
    other: u64,
    turn: Color,
}

impl Position {
    /// White on D4 and E5, Black on E4 and D5, Black to move.
    pub const START: Self =
        Self { own: 1 << 28 | 1 << 35, other: 1 << 27 | 1 << 36, turn: Color::Black };

    /// Any position, provided that no square holds two discs.
    pub fn new(black: Squares, white: Squares, turn: Color) -> Option<Self> {
        let (own, other) =
            if turn == Color::Black { (black.0, white.0) } else { (white.0, black.0) };
        (own & other == 0).then_some(Self { own, other, turn })
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// One side's discs.
    pub fn discs(&self, color: Color) -> Squares {
        Squares(if color == self.turn { self.own } else { self.other })
    }

    /// The disc on a square.
    pub fn disc(&self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// Where the side to move may play.
    pub fn legal_moves(&self) -> Squares {
        Squares(bits::moves(self.own, self.other))
    }

    /// The discs that a move would flip: none if it is illegal.
    pub fn flips(&self, square: Square) -> Squares {
        let is_free = (self.own | self.other) & square.bit() == 0;
        Squares(if is_free { bits::flips(self.own, self.other, square.bit()) } else { 0 })
    }

    /// Places a disc for the side to move, and returns the discs that it flipped.
    ///
    /// # Errors
    ///
    /// [`MoveError::Occupied`] if the square is taken, and [`MoveError::FlipsNothing`] if the move
    /// flips no disc.
    pub fn play(&mut self, square: Square) -> Result<Squares, MoveError> {
        match self.flips(square) {
            Squares(0) if self.disc(square).is_some() => Err(MoveError::Occupied(square)),
            Squares(0) => Err(MoveError::FlipsNothing(square)),
            flipped => {
                *self = Self {
                    own: self.own | flipped.0 | square.bit(),
                    other: self.other ^ flipped.0,
                    ..*self
                }
                .passed();
                Ok(flipped)
            }
        }
    }

    /// Gives the turn away, which is allowed only when it is forced.
    ///
    /// # Errors
    ///
    /// [`MoveError::CannotPass`] if the side to move has a move, or the game is over.
    pub fn pass(&mut self) -> Result<(), MoveError> {
        if !self.legal_moves().is_empty() || self.is_over() {
            return Err(MoveError::CannotPass);
        }
        *self = self.passed();
        Ok(())
    }

    /// Whether neither side can move.
    pub fn is_over(&self) -> bool {
        self.legal_moves().is_empty() && self.passed().legal_moves().is_empty()
    }

    /// The side with more discs, which is the winner once the game is over.
    pub fn leader(&self) -> Option<Color> {
        match self.own.count_ones().cmp(&self.other.count_ones()) {
            Ordering::Greater => Some(self.turn),
            Ordering::Less => Some(!self.turn),
            Ordering::Equal => None,
        }
    }

    /// Counts the lines of play `depth` plies long. A pass is a ply, and a game that ends sooner is
    /// one line.
    pub fn perft(&self, depth: u32) -> u64 {
        let moves = self.legal_moves();
        match depth {
            0 => 1,
            1 => moves.len().max(1) as u64,
            _ if moves.is_empty() && self.is_over() => 1,
            _ if moves.is_empty() => self.passed().perft(depth - 1),
            _ => moves.fold(0, |lines, square| {
                let mut next = *self;
                lines + next.play(square).map_or(0, |_| next.perft(depth - 1))
            }),
        }
    }

    fn passed(self) -> Self {
        Self { own: self.other, other: self.own, turn: !self.turn }
    }
}
