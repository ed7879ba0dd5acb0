//! An order list being built, with the steps that several strategies share.

use std::cmp::Reverse;

use super::routes::{Route, routes_to};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{Amount, Armies, Card, Forecast, Order, PlayerView};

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

    /// Shares the pool evenly among some territories. The first get the odd armies.
    pub fn share_pool(&mut self, among: &[TerritoryId]) {
        for (done, &to) in among.iter().enumerate() {
            let armies = self.forecast.pool.div_ceil((among.len() - done) as Armies);
            if armies > 0 {
                self.push(Order::Deploy { armies: Amount::UpTo(armies), to });
            }
        }
    }

    /// The territories that have somebody to attack.
    pub fn front(&self) -> impl Iterator<Item = TerritoryId> {
        let own = self.view.board.territories_of(self.view.player);
        own.filter(|&own| self.view.targets(own).next().is_some())
    }

    /// Bombs the largest hostile army in reach; of equals, one that faces `front`.
    pub fn bomb_the_largest(&mut self, front: TerritoryId) {
        let view = self.view;
        let bases = view.board.territories_of(view.player).chain([front]);
        let largest = bases
            .flat_map(|base| view.targets(base))
            .filter(|&target| is_hostile(view, target) && self.forecast.armies(target) > 1)
            .max_by_key(|&target| self.forecast.armies(target));
        if let Some(target) = largest {
            self.push(Order::Bomb(target));
        }
    }

    /// The territories that have armies and nobody to attack.
    pub fn rear(&self) -> impl Iterator<Item = TerritoryId> {
        self.view.board.territories_of(self.view.player).filter(|&own| {
            self.forecast.movable(own) > 0 && self.view.targets(own).next().is_none()
        })
    }

    /// The strongest territory that faces an opponent, or else a neutral. For a player who is
    /// boxed in by teammates, it is the one nearest to their front.
    pub fn main_front(&self) -> Option<TerritoryId> {
        let view = self.view;
        let rated = view.board.territories_of(view.player).filter_map(|own| {
            let opponents = view.targets(own).filter(|&target| is_hostile(view, target)).count();
            (opponents > 0).then(|| (own, (self.forecast.armies(own), opponents)))
        });
        let strongest = rated.min_by_key(|&(_, strength)| Reverse(strength)).map(|(own, _)| own);
        strongest
            .or_else(|| view.strongest_front(&self.forecast))
            .or_else(|| self.routes_to_the_front().first().map(|route| route.from))
    }

    /// Attacks the neutrals that are `allowed` with just enough armies, from the pool if need be.
    /// Continents that are nearly whole come first.
    pub fn expand(&mut self, allowed: impl Fn(TerritoryId) -> bool) {
        let (view, map) = (self.view, self.view.board.map());
        let mut is_wanted: Vec<_> =
            map.territories().map(|target| view.board.owner(target).is_none()).collect();
        if !is_wanted.contains(&true) {
            return;
        }
        for order in view.orders.iter().chain(&self.orders) {
            if let Order::Advance { to, .. } = order {
                is_wanted[to.index()] = false;
            }
        }
        let mut targets: Vec<_> = view
            .in_reach()
            .filter(|&target| is_wanted[target.index()] && allowed(target))
            .collect();
        targets.sort_by_key(|&target| (view.still_lacks(target), self.forecast.armies(target)));
        for to in targets {
            let bases = map.approaches(to).iter().copied().filter(|&from| view.owns(from));
            let Some(from) = bases.max_by_key(|&from| self.forecast.armies(from)) else { continue };
            let needed = view.rules.combat.attackers_needed(self.forecast.armies(to));
            let shortfall =
                (needed + view.rules.combat.garrison()).saturating_sub(self.forecast.armies(from));
            if shortfall > self.forecast.pool {
                continue;
            }
            if shortfall > 0 {
                self.push(Order::Deploy { armies: Amount::UpTo(shortfall), to: from });
            }
            self.push(Order::Advance { armies: Amount::UpTo(needed), from, to });
        }
    }

    /// Each idle army steps along a shortest route to the front, which may be a teammate's.
    pub fn advance_rear_armies(&mut self) {
        if self.rear().next().is_none() {
            return;
        }
        for Route { from, to, .. } in self.routes_to_the_front() {
            if self.view.is_friendly(to) && self.forecast.movable(from) > 0 {
                self.push(Order::Advance { armies: Amount::All, from, to });
            }
        }
    }

    /// Those that start in the player's territories, the shortest first.
    fn routes_to_the_front(&self) -> Vec<Route> {
        let (view, map) = (self.view, self.view.board.map());
        let goals: Vec<_> = map.territories().filter(|&other| !view.is_friendly(other)).collect();
        let mut routes = routes_to(map, &goals, 1, |_| 1);
        routes.retain(|route| view.owns(route.from));
        routes
    }
}

/// Whether an opponent holds a territory.
pub fn is_hostile(view: &PlayerView<'_>, territory: TerritoryId) -> bool {
    view.board.owner(territory).is_some_and(|owner| !view.team.contains(owner))
}
