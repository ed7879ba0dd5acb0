//! A turn's orders in a form that is easy to change, with every army accounted for.

use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::rules::{Amount, Armies, Order};
use crate::games::warzone::strategy::list::List;

#[derive(Clone)]
pub struct Plan {
    /// For each territory, what it gets from the pool.
    pub deployed: Vec<Armies>,
    /// For each territory, the armies that have no order.
    pub spare: Vec<Armies>,
    /// Advances and cards, in the order in which they run.
    pub steps: Vec<Order>,
}

impl Plan {
    /// The plan that adds nothing to `list`.
    pub fn idle(list: &List<'_>) -> Self {
        let map = list.outlook.board.map();
        let spare = map.territories().map(|territory| list.forecast.armies(territory)).collect();
        Self { deployed: vec![0; map.len()], spare, steps: Vec::new() }
    }

    pub fn spare(&self, territory: TerritoryId) -> Armies {
        self.spare[territory.index()]
    }

    pub fn deploy(&mut self, armies: Armies, to: TerritoryId) {
        self.deployed[to.index()] += armies;
        self.spare[to.index()] += armies;
    }

    /// Takes back a deploy of armies that are spare.
    pub fn undeploy(&mut self, armies: Armies, from: TerritoryId) {
        self.deployed[from.index()] -= armies;
        self.spare[from.index()] -= armies;
    }

    /// Sends spare armies with a new order, at `place`.
    pub fn advance(&mut self, place: usize, armies: Armies, from: TerritoryId, to: TerritoryId) {
        self.spare[from.index()] -= armies;
        self.steps.insert(place, Order::Advance { armies: Amount::UpTo(armies), from, to });
    }

    /// Adds spare armies to the advance at `place`.
    pub fn strengthen(&mut self, place: usize, more: Armies) {
        if let Order::Advance { armies: Amount::UpTo(armies), from, .. } = &mut self.steps[place] {
            *armies += more;
            self.spare[from.index()] -= more;
        }
    }

    /// Keeps some armies of the advance at `place` at home. One that is left with none goes.
    pub fn weaken(&mut self, place: usize, fewer: Armies) {
        if let Order::Advance { armies: Amount::UpTo(armies), from, .. } = &mut self.steps[place] {
            *armies -= fewer;
            self.spare[from.index()] += fewer;
            if *armies == 0 {
                self.steps.remove(place);
            }
        }
    }

    pub fn orders(&self, map: &Map) -> impl Iterator<Item = Order> {
        let places = map.territories().zip(&self.deployed).filter(|&(_, &armies)| armies > 0);
        let deploys =
            places.map(|(to, &armies)| Order::Deploy { armies: Amount::UpTo(armies), to });
        deploys.chain(self.steps.iter().copied())
    }
}
