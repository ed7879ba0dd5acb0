//! Masses everything on one front and attacks where resistance is least.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Card, Forecast, Order, Outlook, favours_attacker};

pub fn plan(outlook: &Outlook<'_>, plan: &mut Vec<Order>) {
    let mut planner = Planner { outlook, forecast: outlook.forecast(), plan };
    let Some(spearhead) = outlook.strongest_front(&planner.forecast) else { return };
    planner.deploy(spearhead);
    planner.bomb(spearhead);
    planner.airlift(spearhead);
    planner.attack(spearhead);
    planner.bring_up_the_rear();
}

struct Planner<'a> {
    outlook: &'a Outlook<'a>,
    forecast: Forecast,
    plan: &'a mut Vec<Order>,
}

impl Planner<'_> {
    fn order(&mut self, order: Order) {
        self.forecast.expect(self.outlook, order);
        self.plan.push(order);
    }

    fn deploy(&mut self, to: TerritoryId) {
        if self.forecast.pool > 0 {
            self.order(Order::Deploy { armies: Amount::UpTo(self.forecast.pool), to });
        }
        for _ in 0..self.outlook.hand.count(Card::Reinforcement) {
            self.order(Order::Reinforce(to));
        }
    }

    /// Bombs the largest army in reach; of equals, one that faces the spearhead.
    fn bomb(&mut self, spearhead: TerritoryId) {
        let outlook = self.outlook;
        for _ in 0..outlook.hand.count(Card::Bomb) {
            let bases = outlook.board.territories_of(outlook.player).chain([spearhead]);
            let largest = bases
                .flat_map(|base| outlook.targets(base))
                .filter(|&target| self.forecast.armies(target) > 1)
                .max_by_key(|&target| self.forecast.armies(target));
            let Some(target) = largest else { return };
            self.order(Order::Bomb(target));
        }
    }

    fn airlift(&mut self, to: TerritoryId) {
        for _ in 0..self.outlook.hand.count(Card::Airlift) {
            let largest = self.rear().max_by_key(|&from| self.forecast.armies(from));
            let Some(from) = largest else { return };
            self.order(Order::Airlift { armies: Amount::All, from, to });
        }
    }

    fn attack(&mut self, spearhead: TerritoryId) {
        let outlook = self.outlook;
        // A list that is being continued may already hold the main attack.
        let led = outlook.orders.iter().any(|order| matches!(order, Order::Advance { .. }));
        self.attack_from(spearhead, !led);
        for from in outlook.board.territories_of(outlook.player) {
            self.attack_from(from, false);
        }
    }

    fn attack_from(&mut self, from: TerritoryId, at_any_odds: bool) {
        let attackers = self.forecast.armies(from);
        if attackers == 0 {
            return;
        }
        let weakness = |&target: &TerritoryId| {
            let onward = self.outlook.targets(target).count();
            (self.forecast.armies(target), self.outlook.still_lacks(target), Reverse(onward))
        };
        if let Some(to) = self.outlook.targets(from).min_by_key(weakness)
            && (at_any_odds || favours_attacker(attackers, self.forecast.armies(to)))
        {
            self.order(Order::Advance { armies: Amount::All, from, to });
        }
    }

    /// The territories that have armies and nobody to attack.
    fn rear(&self) -> impl Iterator<Item = TerritoryId> {
        self.outlook.board.territories_of(self.outlook.player).filter(|&own| {
            self.forecast.armies(own) > 0 && self.outlook.targets(own).next().is_none()
        })
    }

    /// Searches backwards from the front, so that each army steps along a shortest way to it.
    fn bring_up_the_rear(&mut self) {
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
                        self.order(Order::Advance { armies: Amount::All, from, to });
                        waiting -= 1;
                    }
                }
            }
        }
    }
}
