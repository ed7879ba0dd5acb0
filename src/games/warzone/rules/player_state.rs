//! What a player keeps off the board.

use super::{Armies, Cards, MAX_PLAYERS, Memory, Order, PlayerSet};

#[derive(Clone, Debug, Default)]
pub(super) struct PlayerState {
    /// The player and any teammates.
    pub team: PlayerSet,
    pub pool: Armies,
    pub hand: Cards,
    pub orders: Vec<Order>,
    /// Whether a territory was taken this turn, which counts towards a card.
    pub has_conquered: bool,
    /// The turns with a conquest since the last card.
    pub conquests_towards_card: u8,
    /// Whether anyone has attacked, bombed or robbed this player.
    pub was_attacked: bool,
    /// For each seat, whether there is a truce with it this turn.
    pub truces: [bool; MAX_PLAYERS],
    pub memory: Memory,
}
