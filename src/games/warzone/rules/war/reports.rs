//! A game that someone else referees, kept up to date from what its player is told.

use super::War;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Armies, MAX_ARMIES, Occupant, Order, PlayerId};

impl War {
    /// Takes in who holds a territory. It is remembered even if it is out of sight.
    pub fn learn_occupant(&mut self, territory: TerritoryId, Occupant { owner, armies }: Occupant) {
        let former_owner = self.board.owner(territory);
        self.board.occupy(territory, owner, armies);
        self.fog.observe_report(territory, former_owner, &self.board, self.turn);
    }

    /// Takes in the orders of the last turn that `witness` saw `player` give.
    pub fn learn_orders(&mut self, witness: PlayerId, player: PlayerId, orders: &[Order]) {
        self.fog.set_seen_orders(&Vec::from_iter(orders.iter().map(|&order| (player, order))));
        for &order in orders {
            let state = &mut self.players[witness.index()];
            match order {
                Order::Deploy { armies: Amount::UpTo(armies), to } => {
                    state.memory.note_deploy(self.turn, player, to, armies.min(MAX_ARMIES));
                }
                Order::Advance { to, .. } => state.was_attacked |= self.board.owns(witness, to),
                _ => {}
            }
        }
    }

    /// Opens the next turn, in which `player` is told to have `pool` armies.
    pub fn learn_turn(&mut self, player: PlayerId, pool: Armies) {
        self.open_turn();
        self.players[player.index()].pool = pool.min(MAX_ARMIES);
    }
}
