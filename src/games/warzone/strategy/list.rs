//! An order list being written, with the steps that several strategies share.

use std::collections::VecDeque;

use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Card, Forecast, Order, Outlook};

pub struct List<'a> {
    pub outlook: &'a Outlook<'a>,
    pub forecast: Forecast,
    /// Those added to what the player had listed already.
    pub orders: Vec<Order>,
}

impl<'a> List<'a> {
    pub fn new(outlook: &'a Outlook<'a>) -> Self {
        Self { outlook, forecast: outlook.forecast(), orders: Vec::new() }
    }

    pub fn push(&mut self, order: Order) {
        self.forecast.expect(self.outlook, order);
        self.orders.push(order);
    }

    /// Puts the pool and every reinforcement card on one territory.
    pub fn deploy_everything(&mut self, to: TerritoryId) {
        if self.forecast.pool > 0 {
            self.push(Order::Deploy { armies: Amount::UpTo(self.forecast.pool), to });
        }
        for _ in 0..self.outlook.hand.count(Card::Reinforcement) {
            self.push(Order::Reinforce(to));
        }
    }

    /// The territories that have armies and nobody to attack.
    pub fn rear(&self) -> impl Iterator<Item = TerritoryId> {
        self.outlook.board.territories_of(self.outlook.player).filter(|&own| {
            self.forecast.armies(own) > 0 && self.outlook.targets(own).next().is_none()
        })
    }

    /// Searches backwards from the front, so that each army steps along a shortest way to it.
    pub fn bring_up_the_rear(&mut self) {
        let (outlook, map) = (self.outlook, self.outlook.board.map());
        let mut waiting = self.rear().count();
        if waiting == 0 {
            return;
        }
        let own = outlook.board.territories_of(outlook.player);
        let mut frontier: VecDeque<_> =
            own.filter(|&own| outlook.targets(own).next().is_some()).collect();
        let mut reached = vec![false; map.len()];
        frontier.iter().for_each(|front| reached[front.index()] = true);
        while waiting > 0
            && let Some(to) = frontier.pop_front()
        {
            for &from in map.approaches(to) {
                if outlook.owns(from) && !std::mem::replace(&mut reached[from.index()], true) {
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
