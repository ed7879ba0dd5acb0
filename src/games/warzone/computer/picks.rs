//! Rankings of the offered territories, for turn 0.

use rand::RngExt;

use super::Strategy;
use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::rules::{Armies, Order, PlayerView};
use crate::session::Dice;

/// How much faster than its cost a continent loses appeal, as a cheap one also pays sooner.
const COST_EXPONENT: f32 = 1.3;
/// Added to the cost of a continent: the turn that even the smallest takes, in armies,
const BASE_COST: f32 = 2.0;
/// and the guard for each territory by which it can be entered.
const ENTRANCE_COST: f32 = 1.0;
/// The random variation in the expert's ratings, so that its ranking cannot be foretold.
const NOISE: f32 = 0.15;
/// The lower levels misjudge a continent by more.
const MEDIUM_NOISE: f32 = 0.3;
const EASY_NOISE: f32 = 0.6;

pub fn plan(strategy: Strategy, view: &PlayerView<'_>, dice: &mut Dice) -> Vec<Order> {
    let map = view.board.map();
    let costs = continent_costs(view);
    let rate = |offer: TerritoryId| {
        let continent = map.territory(offer).continent();
        let cost = costs[continent.index()] - conquest_cost(view, offer);
        let yield_rate = map.continent(continent).bonus() as f32 / cost.powf(COST_EXPONENT);
        let mut jitter = |noise: f32| 1.0 + noise * dice.random_range(-1.0..1.0);
        match strategy {
            // A newcomer looks at the bonus, and not at what it costs.
            Strategy::Beginner => map.continent(continent).bonus() as f32 * jitter(NOISE),
            Strategy::Easy => yield_rate * jitter(EASY_NOISE),
            Strategy::Medium => yield_rate * jitter(MEDIUM_NOISE),
            Strategy::Expert | Strategy::Master => yield_rate * jitter(NOISE),
            Strategy::Aggressive | Strategy::Cheater => map.neighbours(offer).len() as f32,
            Strategy::Benevolent | Strategy::Neutral => -(map.approaches(offer).len() as f32),
            Strategy::Random => dice.random(),
        }
    };
    ranking(view, rate)
}

/// Ranks enough offers that the list cannot run out, whatever the others pick.
pub fn ranking(view: &PlayerView<'_>, mut rate: impl FnMut(TerritoryId) -> f32) -> Vec<Order> {
    let mut rated: Vec<_> = unranked(view).map(|offer| (offer, rate(offer))).collect();
    rated.sort_by(|a, b| b.1.total_cmp(&a.1));
    rated.truncate((view.starts * view.turn_order.len()).saturating_sub(view.orders.len()));
    rated.into_iter().map(|(offer, _)| Order::Pick(offer)).collect()
}

/// The offers that the player has not listed, the most promising first.
pub fn unranked(view: &PlayerView<'_>) -> impl Iterator<Item = TerritoryId> {
    let mut is_listed = vec![false; view.board.map().len()];
    for listed in view.orders.iter().filter_map(|order| order.place()) {
        is_listed[listed.index()] = true;
    }
    view.offers.iter().copied().filter(move |offer| !is_listed[offer.index()])
}

/// For each continent, the armies that it takes to conquer and to guard.
fn continent_costs(view: &PlayerView<'_>) -> Vec<f32> {
    let map = view.board.map();
    let mut costs = vec![BASE_COST; map.continents().count()];
    for territory in map.territories() {
        let guard = if is_entrance(map, territory) { ENTRANCE_COST } else { 0.0 };
        costs[map.territory(territory).continent().index()] +=
            conquest_cost(view, territory) + guard;
    }
    costs
}

fn conquest_cost(view: &PlayerView<'_>, territory: TerritoryId) -> f32 {
    /// Keeps the sums exact as floats.
    const MOST_COUNTED: Armies = 100;
    view.rules.combat.attackers_needed(view.board.armies(territory)).min(MOST_COUNTED) as f32
}

fn is_entrance(map: &Map, territory: TerritoryId) -> bool {
    let continent = map.territory(territory).continent();
    map.approaches(territory).iter().any(|&from| map.territory(from).continent() != continent)
}
