//! The game from one seat: the board, and that player's own pool, hand and orders.
//!
//! Strategies get nothing else, so they cannot know more than a human would.

use std::cmp::Reverse;

use super::validity::{self, Invalid};
use super::{
    Armies, Board, Cards, Knowledge, MAX_PLAYERS, Memory, Odds, Order, PlayerId, PlayerSet,
    REINFORCEMENT, Rules, Sight,
};
use crate::games::warzone::map::TerritoryId;

/// Forecasting a longer list for each new order would make a huge script take quadratic time.
const MAX_FORECAST_ORDERS: usize = 1000;

/// What one player knows: the board, and their own pool, hand and orders.
#[derive(Clone, Copy, Debug)]
pub struct PlayerView<'a> {
    pub(crate) rules: Rules,
    /// Under fog, as it was last seen.
    pub(crate) board: &'a Board,
    /// `None` without fog.
    pub(crate) knowledge: Option<&'a Knowledge>,
    pub(crate) memory: &'a Memory,
    pub(crate) offers: &'a [TerritoryId],
    /// How many territories each player gets from the picks.
    pub(crate) starts: usize,
    /// The player and any teammates.
    pub(crate) team: PlayerSet,
    /// The turns with a conquest since the last card.
    pub(crate) conquests_towards_card: u8,
    /// Everyone, those who are out included.
    pub(crate) turn_order: &'a [PlayerId],
    /// Each seat's pool as the turn began. Under fog an opponent's is its income as far as known.
    pub(crate) pools: [Armies; MAX_PLAYERS],
    pub(crate) player: PlayerId,
    pub(crate) pool: Armies,
    pub(crate) hand: Cards,
    pub(crate) orders: &'a [Order],
    pub(crate) was_attacked: bool,
    /// For each seat, whether there is a truce with it this turn.
    pub(crate) truces: [bool; MAX_PLAYERS],
    pub(crate) turn: u32,
}

/// One of a player's territories and a neighbour that is not theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Front {
    /// The player's territory.
    pub own: TerritoryId,
    /// Its neighbour.
    pub other: TerritoryId,
}

impl<'a> PlayerView<'a> {
    /// Whose view it is.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The territories, their owners and their armies.
    pub fn board(&self) -> &'a Board {
        self.board
    }

    /// The armies to deploy this turn. Listing a deploy does not lower it; see [`Self::forecast`].
    pub fn pool(&self) -> Armies {
        self.pool
    }

    /// The cards that no listed order has used.
    pub fn hand(&self) -> Cards {
        self.hand
    }

    /// The orders listed so far this turn.
    pub fn orders(&self) -> &'a [Order] {
        self.orders
    }

    /// Whether the owners, borders and truces of this moment allow an order.
    pub(crate) fn check(&self, order: Order) -> Result<(), Invalid> {
        validity::check(self.board, &self.truces, self.player, self.team, order)
    }

    /// Why an order would fail if nothing but the listed orders came before it.
    pub(crate) fn doubt(&self, order: Order) -> Option<Invalid> {
        let invalid = self.check(order).err();
        if invalid.is_some() || self.orders.len() > MAX_FORECAST_ORDERS {
            return invalid;
        }
        let forecast = self.forecast();
        let is_same_way = |listed: &Order| {
            matches!(listed, Order::Advance { .. })
                && (listed.origin(), listed.place()) == (order.origin(), order.place())
        };
        match order {
            Order::Advance { .. }
                if self.rules.has_strict_advances && self.orders.iter().any(is_same_way) =>
            {
                Some(Invalid::RepeatedAdvance)
            }
            Order::Deploy { .. } if forecast.pool == 0 => Some(Invalid::EmptyPool),
            _ => order.origin().filter(|&from| forecast.movable(from) == 0).map(Invalid::NoArmies),
        }
    }

    /// Wraps `work` with a copy of this view, so that it can run later or on another thread.
    pub(crate) fn detach<T, F: FnOnce(&PlayerView<'_>) -> T>(
        &self,
        work: F,
    ) -> impl FnOnce() -> T + use<T, F> {
        let Self {
            rules,
            starts,
            pools,
            player,
            team,
            pool,
            hand,
            conquests_towards_card,
            was_attacked,
            truces,
            turn,
            ..
        } = *self;
        let boards = (self.board.clone(), self.knowledge.cloned(), self.memory.clone());
        let lists = (self.turn_order.to_vec(), self.offers.to_vec(), self.orders.to_vec());
        move || {
            let ((board, knowledge, memory), (turn_order, offers, orders)) = (&boards, &lists);
            let knowledge = knowledge.as_ref();
            work(&PlayerView {
                rules,
                board,
                knowledge,
                memory,
                turn_order,
                offers,
                starts,
                pools,
                player,
                team,
                pool,
                hand,
                conquests_towards_card,
                orders,
                was_attacked,
                truces,
                turn,
            })
        }
    }

    /// The players of other teams who are still in, in turn order.
    pub fn opponents(&self) -> impl Iterator<Item = PlayerId> {
        let others = self.turn_order.iter().copied().filter(|&other| !self.team.contains(other));
        others.filter(|&other| !self.board.standing(other).is_out())
    }

    /// The same seat before any order was listed.
    pub(crate) fn with_empty_list(&self) -> Self {
        let played = self.orders.iter().filter_map(|order| order.card());
        Self { hand: played.fold(self.hand, Cards::with), orders: &[], ..*self }
    }

    /// Every territory that one of the player's own borders, in the order of the map.
    pub fn in_reach(&self) -> impl Iterator<Item = TerritoryId> {
        let map = self.board.map();
        map.territories().filter(move |&other| {
            !self.is_friendly(other) && map.approaches(other).iter().any(|&from| self.owns(from))
        })
    }

    /// Whether the player holds a territory.
    pub fn owns(&self, territory: TerritoryId) -> bool {
        self.board.owns(self.player, territory)
    }

    /// Whether the player or a teammate holds a territory.
    pub fn is_friendly(&self, territory: TerritoryId) -> bool {
        self.board.owner(territory).is_some_and(|owner| self.team.contains(owner))
    }

    /// How much of a territory the player sees now. For the rest, the board has what was last seen.
    pub fn sight(&self, territory: TerritoryId) -> Sight {
        self.knowledge.map_or(Sight::Full, |knowledge| knowledge.sight(territory))
    }

    /// The opponents' orders of the last turn that showed through the fog, with the armies that
    /// went. There are none unless the rules reveal orders.
    pub(crate) fn seen_orders(&self) -> &'a [(PlayerId, Order)] {
        self.knowledge.map_or(&[], Knowledge::seen_orders)
    }

    /// The territories to rank with [`Order::Pick`]. It is empty outside turn 0.
    pub fn offers(&self) -> &'a [TerritoryId] {
        self.offers
    }

    /// The exact odds of a battle under this game's rules.
    pub fn odds(&self, attackers: Armies, defenders: Armies) -> Odds {
        self.rules.combat.odds(attackers, defenders)
    }

    /// The territories that can be attacked from one of the player's own.
    pub fn targets(&self, from: TerritoryId) -> impl Iterator<Item = TerritoryId> {
        self.board.map().neighbours(from).iter().copied().filter(|&other| !self.is_friendly(other))
    }

    /// What the listed orders leave to give further orders with.
    pub fn forecast(&self) -> Forecast {
        let mut forecast = Forecast {
            pool: self.pool,
            armies: self.board.all_armies().to_vec(),
            garrison: self.rules.combat.garrison(),
        };
        for deploys in [true, false] {
            for &order in self.orders.iter().filter(|order| order.is_deploy() == deploys) {
                forecast.expect(self, order);
            }
        }
        forecast
    }

    /// Of the territories that can attack, the one with most armies; of equals, the one with most
    /// targets. Only a player who holds everything or nothing has none.
    pub fn strongest_front(&self, forecast: &Forecast) -> Option<TerritoryId> {
        let rated = self.board.territories_of(self.player).filter_map(|own| {
            let targets = self.targets(own).count();
            (targets > 0).then(|| (own, (forecast.armies(own), targets)))
        });
        rated.min_by_key(|&(_, strength)| Reverse(strength)).map(|(own, _)| own)
    }

    /// Each territory that an opponent can attack, with its strongest attacker, worst first.
    pub fn threats(&self) -> Vec<Front> {
        let board = self.board;
        let hostile = |&from: &TerritoryId| board.owner(from).is_some() && !self.is_friendly(from);
        let threatened = board.territories_of(self.player).filter_map(|own| {
            let attackers = board.map().approaches(own).iter().copied().filter(hostile);
            Some(Front { own, other: attackers.max_by_key(|&from| board.armies(from))? })
        });
        let mut fronts: Vec<_> = threatened.collect();
        fronts.sort_by_key(|front| margin(board.armies(front.own), board.armies(front.other)));
        fronts
    }

    /// Each territory in reach, with the best place to attack it from, easiest first.
    pub(crate) fn openings(&self, forecast: &Forecast) -> Vec<Front> {
        let map = self.board.map();
        let reachable =
            map.territories().filter(|&other| !self.is_friendly(other)).filter_map(|other| {
                let bases = map.approaches(other).iter().copied().filter(|&from| self.owns(from));
                Some(Front { own: bases.max_by_key(|&from| forecast.armies(from))?, other })
            });
        let mut fronts: Vec<_> = reachable.collect();
        fronts.sort_by_key(|&Front { own, other }| {
            let lead = margin(forecast.movable(own), forecast.armies(other));
            (forecast.movable(own) == 0, Reverse(lead), self.still_lacks(other))
        });
        fronts
    }

    /// How far the player is from holding the whole continent of `territory`.
    pub fn still_lacks(&self, territory: TerritoryId) -> usize {
        self.board.lacks(self.player, self.board.map().territory(territory).continent())
    }
}

fn margin(own: Armies, other: Armies) -> i64 {
    own.cast_signed() - other.cast_signed()
}

/// The pool and the armies as a player's own orders would leave them if nobody interfered.
/// Armies that are ordered to advance are counted nowhere, as they can do nothing more.
#[derive(Clone, Debug)]
pub struct Forecast {
    pub(crate) pool: Armies,
    armies: Vec<Armies>,
    garrison: Armies,
}

impl Forecast {
    /// The armies left to deploy.
    pub fn pool(&self) -> Armies {
        self.pool
    }

    /// The armies that a territory is expected to have that have no orders.
    pub fn armies(&self, territory: TerritoryId) -> Armies {
        self.armies[territory.index()]
    }

    /// Those of them that need not stay behind.
    pub fn movable(&self, territory: TerritoryId) -> Armies {
        self.armies(territory).saturating_sub(self.garrison)
    }

    /// Takes one more order into account.
    pub fn expect(&mut self, view: &PlayerView<'_>, order: Order) {
        let movable = order.origin().map_or(0, |from| self.movable(from));
        let there = &mut self.armies;
        match order {
            Order::Deploy { armies, to } if view.owns(to) => {
                let armies = armies.of(self.pool);
                self.pool -= armies;
                there[to.index()] += armies;
            }
            Order::Reinforce(to) if view.owns(to) => there[to.index()] += REINFORCEMENT,
            Order::Advance { armies, from, to }
                if view.owns(from) && view.board.map().borders(from, to) =>
            {
                there[from.index()] -= armies.of(movable);
            }
            Order::Airlift { armies, from, to } if view.owns(from) && view.is_friendly(to) => {
                let armies = armies.of(movable);
                there[from.index()] -= armies;
                there[to.index()] += armies;
            }
            Order::Bomb(target) if !view.is_friendly(target) => there[target.index()] /= 2,
            Order::Blockade(territory) if view.owns(territory) => there[territory.index()] = 0,
            _ => {}
        }
    }
}
