//! What a player has seen in earlier turns that the board does not show.

use super::effect::{Effect, Executed};
use super::validity::Invalid;
use super::{Armies, MAX_PLAYERS, Order, PlayerId};
use crate::games::warzone::map::TerritoryId;

/// The deploys of so many turns are added up. By then a map has been shared out.
pub const REMEMBERED_TURNS: u32 = 40;

/// One player's notes on the others.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// The territories that were offered in turn 0.
    pub offers: Vec<TerritoryId>,
    /// Those of the player's picks that someone else got first.
    pub lost_picks: Vec<TerritoryId>,
    /// For each of the first turns, the armies that each seat was seen to deploy.
    totals: Vec<[Armies; MAX_PLAYERS]>,
    /// The last turn in which any deploy was seen, and those deploys.
    latest_turn: u32,
    latest: Vec<(PlayerId, TerritoryId, Armies)>,
}

impl Memory {
    /// Takes in an order that `observer` saw.
    pub fn observe(&mut self, observer: PlayerId, turn: u32, executed: &Executed) {
        match (executed.order, executed.outcome, executed.player == observer) {
            (_, Err(Invalid::AlreadyPicked(offer)), true) => self.lost_picks.push(offer),
            (Order::Deploy { to, .. }, Ok(Effect::Deployed { armies, .. }), false) => {
                self.note_deploy(turn, executed.player, to, armies);
            }
            _ => {}
        }
    }

    /// Takes in another player's deploy from the pool.
    pub fn note_deploy(&mut self, turn: u32, player: PlayerId, to: TerritoryId, armies: Armies) {
        if std::mem::replace(&mut self.latest_turn, turn) != turn {
            self.latest.clear();
        }
        self.latest.push((player, to, armies));
        if turn <= REMEMBERED_TURNS {
            self.totals.resize(self.totals.len().max(turn as usize + 1), [0; MAX_PLAYERS]);
            let total = &mut self.totals[turn as usize][player.index()];
            *total = total.saturating_add(armies);
        }
    }

    /// The armies that a player was seen to deploy in one of the first turns.
    pub fn deployed(&self, player: PlayerId, turn: u32) -> Armies {
        self.totals.get(turn as usize).map_or(0, |totals| totals[player.index()])
    }

    /// Where a player was seen to deploy in the turn before `turn`, and how many.
    pub fn deploys_before(
        &self,
        player: PlayerId,
        turn: u32,
    ) -> impl Iterator<Item = (TerritoryId, Armies)> {
        let latest = if self.latest_turn + 1 == turn { &self.latest[..] } else { &[] };
        latest.iter().filter(move |deploy| deploy.0 == player).map(|&(_, to, armies)| (to, armies))
    }
}
