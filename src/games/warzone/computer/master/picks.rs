//! The master's ratings of the offered territories.

use rand::RngExt;

use super::weights::Weights;
use crate::games::warzone::computer::expert::step::float;
use crate::games::warzone::computer::picks::ranking;
use crate::games::warzone::computer::routes::steps_to;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{DEFENDER_HITS, Order, PlayerView};
use crate::session::Dice;

/// What is left of an effect between an offer and a continent with each step between them.
const STEP_SHARE: f32 = 0.4;
/// How likely an offer that is still free goes to an opponent.
const OPPONENT_SHARE: f32 = 0.5;
/// The random variation in the ratings, so that the ranking cannot be foretold.
const NOISE: f32 = 0.05;

pub fn plan(view: &PlayerView<'_>, weights: &Weights, dice: &mut Dice) -> Vec<Order> {
    plan_with_noise(view, weights, NOISE, dice)
}

pub fn plan_with_noise(
    view: &PlayerView<'_>,
    weights: &Weights,
    noise: f32,
    dice: &mut Dice,
) -> Vec<Order> {
    let ratings = ratings(view, weights);
    ranking(view, |offer| ratings[offer.index()] * (1.0 + noise * dice.random_range(-1.0..1.0)))
}

/// For each territory, its rating if it is on offer.
pub fn ratings(view: &PlayerView<'_>, weights: &Weights) -> Vec<f32> {
    let (board, map) = (view.board, view.board.map());
    let taken = map.territories().filter(|&at| board.owner(at).is_some());
    let mut starts = Vec::from_iter(view.offers.iter().copied().chain(taken));
    starts.sort_unstable();
    starts.dedup();
    let mut own = vec![0.0; map.len()];
    let mut neighbours = vec![0.0; map.len()];
    for &start in &starts {
        let steps = steps_to(map, map.continent(map.territory(start).continent()).territories());
        let nearness =
            |other: TerritoryId| STEP_SHARE.powi(steps[other.index()].clamp(1, 30) as i32 - 1);
        let others = || starts.iter().copied().filter(|&other| other != start);
        let hostility = |other| match board.owner(other) {
            None => OPPONENT_SHARE,
            Some(_) => f32::from(!view.is_friendly(other)),
        };
        let risks =
            others().map(|other| 2.0 * weights.pick_rivalry * hostility(other) * nearness(other));
        let worth = own_worth(view, start, weights);
        own[start.index()] = worth * risks.map(|risk| 1.0 - risk.min(1.0)).product::<f32>();
        for other in others() {
            neighbours[other.index()] += weights.pick_neighbours * worth * nearness(other);
        }
    }
    own.iter().zip(neighbours).map(|(own, neighbours)| own + neighbours).collect()
}

/// The bonus of an offer's continent, discounted by the turns that it takes from there.
pub fn own_worth(view: &PlayerView<'_>, offer: TerritoryId, weights: &Weights) -> f32 {
    let (board, map, rules) = (view.board, view.board.map(), &view.rules);
    let id = map.territory(offer).continent();
    let members = map.continent(id).territories();
    let rest = || members.iter().copied().filter(|&at| at != offer);
    let staying = float(rules.combat.garrison());
    let losses =
        rest().map(|at| (DEFENDER_HITS as f32 * float(board.armies(at))).round() + staying);
    // The last attack needs one army more than it loses.
    let cost = losses.sum::<f32>() + 1.0 - (float(rules.start_armies) - staying);
    let turns = cost.max(0.0) / float(rules.income.of(view.starts, 0).max(1));
    let steps = steps_to(map, &[offer]);
    let depth = rest().map(|at| steps[at.index()]).max().unwrap_or(0) as f32;
    let turns = turns.midpoint(turns.ceil().max(depth));
    let is_entrance = |&&at: &&TerritoryId| {
        map.approaches(at).iter().any(|&from| map.territory(from).continent() != id)
    };
    let entrances = members.iter().filter(is_entrance).count() as f32;
    let delay = weights.pick_delay * turns + weights.pick_entrance * entrances;
    map.continent(id).bonus() as f32 / (1.0 + delay / 8.0).powi(8)
}
