//! What a player keeps off the board, and the changes to their order list.

use std::collections::BTreeSet;

use super::{Armies, Card, Cards, MAX_PLAYERS, Memory, Order, PlayerSet};
use crate::games::warzone::map::TerritoryId;

/// Why an order list cannot be changed as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderError {
    NoCard(Card),
    /// There is no order at this place, counted from 0.
    NoSuchOrder(usize),
    /// Turn 0 takes nothing but picks.
    PicksOnly,
    /// A pick came after turn 0, or in a game without picks.
    NoPicks,
    NotOffered(TerritoryId),
    AlreadyRanked(TerritoryId),
}

#[derive(Clone, Debug, Default)]
pub(super) struct PlayerState {
    /// The player and any teammates.
    pub team: PlayerSet,
    pub pool: Armies,
    pub hand: Cards,
    pub orders: Vec<Order>,
    /// The source and the target of each advance that has run this turn, if advances are strict.
    pub advances: BTreeSet<(TerritoryId, TerritoryId)>,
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

impl PlayerState {
    pub fn issue(&mut self, order: Order, deck: &mut Cards) -> Result<(), OrderError> {
        if let Order::Pick(territory) = order
            && self.orders.contains(&order)
        {
            return Err(OrderError::AlreadyRanked(territory));
        }
        if let Some(card) = order.card()
            && !self.hand.pass(card, deck)
        {
            return Err(OrderError::NoCard(card));
        }
        self.orders.push(order);
        Ok(())
    }

    pub fn withdraw(&mut self, place: usize, deck: &mut Cards) -> Result<Order, OrderError> {
        if place >= self.orders.len() {
            return Err(OrderError::NoSuchOrder(place));
        }
        let order = self.orders.remove(place);
        if let Some(card) = order.card() {
            // A card in a list is never drawn, so it is still in the deck.
            deck.pass(card, &mut self.hand);
        }
        Ok(order)
    }

    pub fn reorder(&mut self, from: usize, to: usize) -> Result<(), OrderError> {
        if let Some(beyond) = [from, to].into_iter().find(|&place| place >= self.orders.len()) {
            return Err(OrderError::NoSuchOrder(beyond));
        }
        let order = self.orders.remove(from);
        self.orders.insert(to, order);
        Ok(())
    }

    /// Adds picks from `offers` until the list is as long as they are.
    pub fn complete_ranking(&mut self, offers: &[TerritoryId]) {
        let spare = offers.iter().map(|&offer| Order::Pick(offer));
        let spare = spare.filter(|pick| !self.orders.contains(pick));
        let spare = Vec::from_iter(spare.take(offers.len().saturating_sub(self.orders.len())));
        self.orders.extend(spare);
    }

    /// Drops everything but the team. The hand goes to the deck.
    pub fn go_out(&mut self, deck: &mut Cards) {
        for card in self.hand.iter() {
            self.hand.pass(card, deck);
        }
        *self = Self { team: self.team, ..Self::default() };
    }
}
