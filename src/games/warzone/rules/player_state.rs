//! What a player keeps off the board.

use super::{Armies, Cards, MAX_PLAYERS, Order};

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
