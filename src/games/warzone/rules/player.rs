//! A player's number.

use crate::session::Seat;

/// The most players that a game can have.
pub const MAX_PLAYERS: usize = 6;

/// A player of one game, numbered in the order of joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(u8);

impl PlayerId {
    /// The seats of a game for `count` players.
    pub(crate) fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..count.min(MAX_PLAYERS) as u8).map(Self)
    }

    pub(crate) fn seat(self) -> Seat {
        Seat::new(self.index())
    }

    /// The player's number, from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }
}
