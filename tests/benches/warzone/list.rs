//! An order list being written, with the steps that simple plans are made of.

use std::cmp::Reverse;
use std::collections::VecDeque;

use gameboard::games::warzone::{Amount, Armies, Card, Forecast, Order, PlayerView, TerritoryId};

/// How many orders are spent on getting the last move.
pub const DELAYS: usize = 35;

pub struct List<'a> {
    pub view: &'a PlayerView<'a>,
    pub forecast: Forecast,
    pub orders: Vec<Order>,
}

impl List<'_> {
    pub fn push(&mut self, order: Order) {
        self.forecast.expect(self.view, order);
        self.orders.push(order);
    }

    pub fn armies(&self, at: TerritoryId) -> Armies {
        self.forecast.armies(at)
    }

    pub fn needed(&self, to: TerritoryId) -> Armies {
        2 * self.armies(to) + 1
    }

    pub fn advance(&mut self, armies: Armies, from: TerritoryId, to: TerritoryId) {
        if armies > 0 {
            self.push(Order::Advance { armies: Amount::UpTo(armies), from, to });
        }
    }

    pub fn front(&self) -> Vec<TerritoryId> {
        let own = self.view.board().territories_of(self.view.player());
        own.filter(|&at| self.view.targets(at).next().is_some()).collect()
    }

    pub fn spread_pool(&mut self) {
        self.share_pool(&self.front());
    }

    /// Shares the pool among the half of the front that has most targets.
    pub fn fill_crossroads(&mut self) {
        let mut front = self.front();
        front.sort_by_key(|&at| Reverse(self.view.targets(at).count()));
        self.share_pool(&front[..front.len().div_ceil(2)]);
        if let Some(to) = self.view.strongest_front(&self.forecast) {
            (0..self.view.hand().count(Card::Reinforcement))
                .for_each(|_| self.push(Order::Reinforce(to)));
        }
    }

    fn share_pool(&mut self, front: &[TerritoryId]) {
        for (done, &to) in front.iter().enumerate() {
            let armies = self.forecast.pool().div_ceil((front.len() - done) as Armies);
            if armies > 0 {
                self.push(Order::Deploy { armies: Amount::UpTo(armies), to });
            }
        }
    }

    /// Moves single armies between the player's territories: all in the rear, and one from each on the front.
    pub fn delay(&mut self) {
        let (view, front) = (self.view, self.front());
        let moves = view.board().territories_of(view.player()).flat_map(|from| {
            let to = view.board().map().neighbours(from).iter().filter(|&&to| view.owns(to));
            let to = to.max_by_key(|&&to| view.targets(to).count());
            let armies = self.forecast.movable(from) as usize;
            let count = if front.contains(&from) { armies.min(1) } else { armies };
            to.into_iter().flat_map(move |&to| std::iter::repeat_n((from, to), count))
        });
        for (from, to) in Vec::from_iter(moves.take(DELAYS)) {
            self.advance(1, from, to);
        }
    }

    /// Sends so many armies at each neighbour, whatever stands there now.
    pub fn probe(&mut self, armies: Armies) {
        for from in self.front() {
            for to in self.view.targets(from) {
                self.advance(armies.min(self.forecast.movable(from)), from, to);
            }
        }
    }

    /// Sends one army at each weak neighbour, the weakest first, from its strongest approach.
    pub fn probe_the_weak(&mut self) {
        let mut targets = Vec::from_iter(self.view.in_reach().filter(|&to| self.armies(to) <= 3));
        targets.sort_by_key(|&to| self.armies(to));
        for to in targets {
            self.strike(1, to, 0);
        }
    }

    /// Every army of the front attacks its weakest neighbour if it can beat it.
    pub fn charge_safely(&mut self) {
        for from in self.front() {
            let weakest = self
                .view
                .targets(from)
                .min_by_key(|&to| (self.armies(to), self.view.still_lacks(to)));
            if let Some(to) = weakest.filter(|&to| self.armies(from) >= self.needed(to)) {
                self.push(Order::Advance { armies: Amount::All, from, to });
            }
        }
        self.march();
    }

    /// Every army of the front attacks its weakest neighbour, and the rear follows.
    pub fn charge(&mut self) {
        for from in self.front() {
            if let Some(to) = self.view.targets(from).min_by_key(|&to| self.armies(to)) {
                self.advance(self.forecast.movable(from), from, to);
            }
        }
        self.march();
    }

    /// Puts all that is left on the strongest front territory.
    pub fn mass(&mut self) -> Option<TerritoryId> {
        let to = self.view.strongest_front(&self.forecast)?;
        self.push(Order::Deploy { armies: Amount::All, to });
        (0..self.view.hand().count(Card::Reinforcement))
            .for_each(|_| self.push(Order::Reinforce(to)));
        Some(to)
    }

    pub fn bomb(&mut self) {
        for _ in 0..self.view.hand().count(Card::Bomb) {
            let largest = self.view.in_reach().max_by_key(|&at| self.armies(at));
            if let Some(target) = largest.filter(|&at| self.armies(at) > 3) {
                self.push(Order::Bomb(target));
            }
        }
    }

    /// Attacks if that takes no more than `budget` from the pool, and returns what it took.
    pub fn strike(&mut self, armies: Armies, to: TerritoryId, budget: Armies) -> Armies {
        let bases = self.view.board().map().approaches(to).iter().copied();
        let base = bases.filter(|&at| self.view.owns(at)).max_by_key(|&at| self.armies(at));
        let Some(from) = base.filter(|&from| armies <= self.forecast.movable(from) + budget) else {
            return 0;
        };
        let shortfall = armies.saturating_sub(self.forecast.movable(from));
        if shortfall > 0 {
            self.push(Order::Deploy { armies: Amount::UpTo(shortfall), to: from });
        }
        self.advance(armies, from, to);
        shortfall
    }

    /// Strikes the weakest neighbours, each with at least `least` armies.
    pub fn raid(&mut self, mut budget: Armies, least: Armies) {
        let (board, map) = (self.view.board(), self.view.board().map());
        let breaks_a_continent = |at| {
            board.owner(at).is_some_and(|it| board.lacks(it, map.territory(at).continent()) == 0)
        };
        let mut targets: Vec<_> = self.view.in_reach().collect();
        targets.sort_by_key(|&to| {
            (self.armies(to), Reverse(breaks_a_continent(to)), self.view.still_lacks(to))
        });
        for to in targets {
            budget -= self.strike(self.needed(to).max(least), to, budget);
        }
    }

    /// Walks the armies of the rear towards the front.
    pub fn march(&mut self) {
        for (from, to) in self.steps_towards(&Vec::from_iter(self.view.in_reach())) {
            if self.view.owns(to) {
                self.advance(self.forecast.movable(from), from, to);
            }
        }
    }

    /// Puts the rest of the pool on the territory that is nearest to a goal.
    pub fn mass_towards(&mut self, goals: &[TerritoryId]) {
        if let Some(&(to, _)) = self.steps_towards(goals).first() {
            self.push(Order::Deploy { armies: Amount::All, to });
        }
    }

    /// Every army steps towards the nearest goal, and attacks what it can beat on the way.
    pub fn march_towards(&mut self, goals: &[TerritoryId]) {
        for (from, to) in self.steps_towards(goals) {
            if self.view.owns(to) || self.forecast.movable(from) >= self.needed(to) {
                self.advance(self.forecast.movable(from), from, to);
            }
        }
    }

    /// From each of the player's territories, the nearest first, a step towards a goal.
    fn steps_towards(&self, goals: &[TerritoryId]) -> Vec<(TerritoryId, TerritoryId)> {
        let map = self.view.board().map();
        let (mut queue, mut steps) = (VecDeque::from_iter(goals.iter().copied()), Vec::new());
        let mut reached = vec![false; map.len()];
        goals.iter().for_each(|goal| reached[goal.index()] = true);
        while let Some(to) = queue.pop_front() {
            for &from in map.approaches(to) {
                if !std::mem::replace(&mut reached[from.index()], true) {
                    queue.push_back(from);
                    steps.extend(self.view.owns(from).then_some((from, to)));
                }
            }
        }
        steps
    }
}
