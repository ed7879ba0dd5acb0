//! The course of one game: its position, its plies, and the events of a move.

use super::rules::Clocks;
use super::{Color, MoveError, Position, Square, Squares};

/// Something that a command made happen. Counts are of Black's discs and White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Moved {
        mover: Color,
        square: Square,
        flipped: Squares,
        counts: [usize; 2],
    },
    /// This side has no legal move.
    Passed(Color),
    Resigned(Color),
    Ended {
        counts: [usize; 2],
    },
    Quit(Color),
    /// This side has lost on time.
    TimedOut(Color),
}

/// A square, or `None` for a pass.
pub type Ply = Option<Square>;

/// A position, with the plies that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameState {
    pub start: Position,
    pub position: Position,
    /// The sides take these in strict turn.
    pub plies: Vec<Ply>,
    /// The discs that the last move turned over.
    pub flipped: Squares,
    /// Who quit a network game, or resigned any other.
    pub quitter: Option<Color>,
    pub clocks: Option<Clocks>,
}

impl Default for GameState {
    fn default() -> Self {
        Self::starting_at(Position::START)
    }
}

impl GameState {
    pub fn starting_at(start: Position) -> Self {
        let mut position = start;
        let plies = position.pass().ok().map(|()| None).into_iter().collect();
        Self { start, position, plies, flipped: Squares::default(), quitter: None, clocks: None }
    }

    pub fn play(&mut self, square: Square) -> Result<(), MoveError> {
        self.flipped = self.position.play(square)?;
        self.plies.push(Some(square));
        if self.position.pass().is_ok() {
            self.plies.push(None);
        }
        Ok(())
    }

    /// The side to move, until the game ends.
    pub fn turn(&self) -> Option<Color> {
        let is_in_play = self.quitter.is_none() && !self.is_decided();
        is_in_play.then(|| self.position.turn())
    }

    /// The side that has lost on time.
    pub fn flagged(&self) -> Option<Color> {
        self.clocks?.flagged()
    }

    /// Whether the game has ended with a result, on the board or on time.
    pub fn is_decided(&self) -> bool {
        self.flagged().is_some() || self.position.is_over()
    }

    /// Who has won a game that is decided; `None` for a draw.
    pub fn winner(&self) -> Option<Color> {
        self.flagged().map(|loser| !loser).or(self.position.leader())
    }

    /// The squares played, without the passes.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Square> {
        self.plies.iter().flatten().copied()
    }

    /// Who made the last move, and where.
    pub fn last_move(&self) -> Option<(Color, Square)> {
        let square = self.moves().next_back()?;
        Some((self.position.disc(square)?, square))
    }

    /// What the last move made happen.
    pub fn last_events(&self) -> Vec<Event> {
        let Some((mover, square)) = self.last_move() else { return Vec::new() };
        let counts = self.counts();
        let mut events = vec![Event::Moved { mover, square, flipped: self.flipped, counts }];
        events.extend(self.passer().map(Event::Passed));
        if self.position.is_over() {
            events.push(Event::Ended { counts });
        }
        events.extend(self.flagged().map(Event::TimedOut));
        events
    }

    /// The side that has just had to pass.
    pub fn passer(&self) -> Option<Color> {
        (self.plies.last() == Some(&None)).then(|| !self.position.turn())
    }

    pub fn count(&self, color: Color) -> usize {
        self.position.discs(color).len()
    }

    /// Black's discs and White's.
    pub fn counts(&self) -> [usize; 2] {
        Color::ALL.map(|color| self.count(color))
    }

    pub fn empties(&self) -> usize {
        64 - self.count(Color::Black) - self.count(Color::White)
    }

    /// Black's discs and White's as files give them: after the end, empty squares go to the winner.
    pub fn final_counts(&self) -> [usize; 2] {
        Color::ALL.map(|color| {
            self.count(color)
                + match self.position.leader() {
                    _ if !self.position.is_over() => 0,
                    Some(winner) => usize::from(winner == color) * self.empties(),
                    None => self.empties() / 2,
                }
        })
    }

    /// The legal move that flips most, the first of them in reading order.
    pub fn greediest_move(&self) -> Option<Square> {
        self.position
            .legal_moves()
            .min_by_key(|&square| std::cmp::Reverse(self.position.flips(square).len()))
    }
}
