//! An order list being built, with the steps that several strategies share.

use std::collections::VecDeque;

use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Card, Forecast, Order, PlayerView};

pub struct OrderBuilder<'a> {
    pub view: &'a PlayerView<'a>,
    pub forecast: Forecast,
    /// Those added to what the player had listed already.
    pub orders: Vec<Order>,
}

impl<'a> OrderBuilder<'a> {
    pub fn new(view: &'a PlayerView<'a>) -> Self {
        Self { view, forecast: view.forecast(), orders: Vec::new() }
    }

    pub fn push(&mut self, order: Order) {
        self.forecast.expect(self.view, order);
        self.orders.push(order);
    }

    /// Puts the pool and every reinforcement card on one territory.
    pub fn deploy_everything(&mut self, to: TerritoryId) {
        if self.forecast.pool > 0 {
            self.push(Order::Deploy { armies: Amount::UpTo(self.forecast.pool), to });
        }
        for _ in 0..self.view.hand.count(Card::Reinforcement) {
            self.push(Order::Reinforce(to));
        }
    }

    /// The territories that have armies and nobody to attack.
    pub fn rear(&self) -> impl Iterator<Item = TerritoryId> {
        self.view
            .board
            .territories_of(self.view.player)
            .filter(|&own| self.forecast.armies(own) > 0 && self.view.targets(own).next().is_none())
    }

    /// Searches backwards from the front, so that each army steps along a shortest way to it.
    pub fn advance_rear_armies(&mut self) {
        let (view, map) = (self.view, self.view.board.map());
        let mut waiting = self.rear().count();
        if waiting == 0 {
            return;
        }
        let own = view.board.territories_of(view.player);
        let mut frontier: VecDeque<_> =
            own.filter(|&own| view.targets(own).next().is_some()).collect();
        let mut reached = vec![false; map.len()];
        frontier.iter().for_each(|front| reached[front.index()] = true);
        while waiting > 0
            && let Some(to) = frontier.pop_front()
        {
            for &from in map.approaches(to) {
                if view.owns(from) && !std::mem::replace(&mut reached[from.index()], true) {
                    frontier.push_back(from);
                    if self.forecast.armies(from) > 0 {
                        self.push(Order::Advance { armies: Amount::All, from, to });
                        waiting -= 1;
                    }
                }
            }
        }
    }
}
