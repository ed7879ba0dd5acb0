//! A player's number, and what a player keeps off the board.

use super::{Armies, Cards, Order};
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

#[derive(Clone, Debug, Default)]
pub(super) struct PlayerState {
    pub pool: Armies,
    pub hand: Cards,
    pub orders: Vec<Order>,
    /// Whether a territory was taken this turn, which earns a card.
    pub has_conquered: bool,
    /// Whether anyone has attacked, bombed or robbed this player.
    pub was_attacked: bool,
    /// For each seat, whether there is a truce with it this turn.
    pub truces: [bool; MAX_PLAYERS],
}
