//! Simple plans, of the kind that a person tries against a computer.

use std::cmp::Reverse;
use std::collections::VecDeque;

use gameboard::games::warzone::{Amount, Armies, Card, Forecast, Order, PlayerView, TerritoryId};

pub type Plan = fn(&mut List<'_>);

pub const PLANS: [(&str, Plan); 8] = [
    ("stack", stack),
    ("hunter", hunter),
    ("turtle", turtle),
    ("swarm", swarm),
    ("fan", fan),
    ("continents", continents),
    ("ambush", ambush),
    ("cards", cards),
];

pub fn orders(plan: Plan, view: &PlayerView<'_>) -> Vec<Order> {
    let mut list = List { view, forecast: view.forecast(), orders: Vec::new() };
    plan(&mut list);
    list.orders
}

/// One army, which takes the largest neighbour that it can.
fn stack(list: &mut List<'_>) {
    let Some(from) = list.mass() else { return };
    list.bomb();
    let beatable = list.view.targets(from).filter(|&to| list.needed(to) <= list.armies(from));
    if let Some(to) = beatable.max_by_key(|&to| list.armies(to)) {
        list.advance(list.armies(from), from, to);
    }
    list.march();
}

/// The stack, with raids on empty land by whatever it can spare.
fn hunter(list: &mut List<'_>) {
    list.raid(list.forecast.pool() / 3, 1);
    stack(list);
}

/// Everything on one territory, which strikes only at twice the strength needed.
fn turtle(list: &mut List<'_>) {
    let Some(from) = list.mass() else { return };
    list.bomb();
    let largest = list.view.targets(from).max_by_key(|&to| list.armies(to));
    if let Some(to) =
        largest.filter(|&to| list.armies(to) > 5 && 2 * list.needed(to) < list.armies(from))
    {
        list.advance(list.armies(from), from, to);
    }
}

/// As many attacks as the armies allow, the cheapest first.
fn swarm(list: &mut List<'_>) {
    list.bomb();
    list.raid(list.forecast.pool(), 1);
    list.raid(list.forecast.pool(), 3);
    list.mass();
    list.march();
}

/// Every army splits evenly among the neighbours that it can beat.
fn fan(list: &mut List<'_>) {
    list.bomb();
    list.raid(list.forecast.pool() * 2 / 3, 2);
    list.mass();
    for from in list.view.board().territories_of(list.view.player()) {
        let mut targets: Vec<_> = list.view.targets(from).collect();
        targets.sort_by_key(|&to| list.armies(to));
        while let Some(to) = targets.pop() {
            let share = list.armies(from) / (targets.len() as Armies + 1);
            if share >= list.needed(to) {
                list.advance(share, from, to);
            }
        }
    }
    list.march();
}

/// Completes the nearest continents in force, as one would in Risk.
fn continents(list: &mut List<'_>) {
    list.bomb();
    let mut targets: Vec<_> = list.view.in_reach().collect();
    targets.sort_by_key(|&to| (list.view.still_lacks(to), list.armies(to)));
    for to in targets {
        let armies = list.needed(to) + list.forecast.pool() / 6;
        list.strike(armies, to, list.forecast.pool());
    }
    list.mass();
    list.march();
}

/// Keeps the pool off the board until it can crush the largest army in reach.
fn ambush(list: &mut List<'_>) {
    list.bomb();
    if let Some(to) = list.view.in_reach().max_by_key(|&to| list.armies(to))
        && list.armies(to) > 5
    {
        list.strike(list.needed(to) + 8, to, list.forecast.pool());
    }
    list.raid(list.forecast.pool().min(12), 1);
    list.march();
}

/// The swarm, which bombs, strikes, and then hides behind a truce or a blockade.
fn cards(list: &mut List<'_>) {
    let view = list.view;
    swarm(list);
    let place = list.orders.iter().filter(|order| order.is_deploy()).count();
    if view.hand().count(Card::Diplomacy) > 0 {
        let place = (place + 3).min(list.orders.len());
        list.orders.splice(place..place, view.opponents().next().map(Order::Negotiate));
    }
    if view.hand().count(Card::Blockade) > 0 && view.board().standing(view.player()).territories > 3
    {
        list.orders.extend(view.threats().first().map(|front| Order::Blockade(front.own)));
    }
}

pub struct List<'a> {
    view: &'a PlayerView<'a>,
    forecast: Forecast,
    orders: Vec<Order>,
}

impl List<'_> {
    fn push(&mut self, order: Order) {
        self.forecast.expect(self.view, order);
        self.orders.push(order);
    }

    fn armies(&self, at: TerritoryId) -> Armies {
        self.forecast.armies(at)
    }

    fn needed(&self, to: TerritoryId) -> Armies {
        2 * self.armies(to) + 1
    }

    fn advance(&mut self, armies: Armies, from: TerritoryId, to: TerritoryId) {
        self.push(Order::Advance { armies: Amount::UpTo(armies), from, to });
    }

    /// Puts all that is left on the strongest front territory.
    fn mass(&mut self) -> Option<TerritoryId> {
        let to = self.view.strongest_front(&self.forecast)?;
        self.push(Order::Deploy { armies: Amount::All, to });
        (0..self.view.hand().count(Card::Reinforcement))
            .for_each(|_| self.push(Order::Reinforce(to)));
        Some(to)
    }

    fn bomb(&mut self) {
        for _ in 0..self.view.hand().count(Card::Bomb) {
            let largest = self.view.in_reach().max_by_key(|&at| self.armies(at));
            if let Some(target) = largest.filter(|&at| self.armies(at) > 3) {
                self.push(Order::Bomb(target));
            }
        }
    }

    /// Attacks if that takes no more than `budget` from the pool, and returns what it took.
    fn strike(&mut self, armies: Armies, to: TerritoryId, budget: Armies) -> Armies {
        let bases = self.view.board().map().approaches(to).iter().copied();
        let base = bases.filter(|&at| self.view.owns(at)).max_by_key(|&at| self.armies(at));
        let Some(from) = base.filter(|&from| armies <= self.armies(from) + budget) else {
            return 0;
        };
        let shortfall = armies.saturating_sub(self.armies(from));
        if shortfall > 0 {
            self.push(Order::Deploy { armies: Amount::UpTo(shortfall), to: from });
        }
        self.advance(armies, from, to);
        shortfall
    }

    /// Strikes the weakest neighbours, each with at least `least` armies.
    fn raid(&mut self, mut budget: Armies, least: Armies) {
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
    fn march(&mut self) {
        let (view, map) = (self.view, self.view.board().map());
        let mut queue: VecDeque<_> = view.in_reach().collect();
        let mut reached: Vec<_> = map.territories().map(|at| !view.owns(at)).collect();
        while let Some(to) = queue.pop_front() {
            for &from in map.approaches(to) {
                if !std::mem::replace(&mut reached[from.index()], true) {
                    queue.push_back(from);
                    if view.owns(to) && self.armies(from) > 0 {
                        self.advance(self.armies(from), from, to);
                    }
                }
            }
        }
    }
}
