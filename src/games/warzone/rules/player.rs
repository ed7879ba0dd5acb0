//! A player's number, and what a player keeps off the board.

use super::{Armies, Cards, Order};

pub const MAX_PLAYERS: usize = 6;

/// A seat, in the order in which the players joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(u8);

impl PlayerId {
    /// The seats of a game for `count` players.
    pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..count.min(MAX_PLAYERS) as u8).map(Self)
    }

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
